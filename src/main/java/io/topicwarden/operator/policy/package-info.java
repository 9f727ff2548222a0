/**
 * TopicPolicies in the cluster: which select a topic, what quotas have left, and their statuses.
 */
@NullMarked
package io.topicwarden.operator.policy;

import org.jspecify.annotations.NullMarked;
