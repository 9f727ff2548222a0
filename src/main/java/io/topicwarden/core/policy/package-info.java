/** What a platform team sets for topics: defaults, limits, quotas and how hazards are handled. */
@NullMarked
package io.topicwarden.core.policy;

import org.jspecify.annotations.NullMarked;
