/** What the reconcilers share: calls to the API server, Events, namespaces and scheduling. */
@NullMarked
package io.topicwarden.operator.kube;

import org.jspecify.annotations.NullMarked;
