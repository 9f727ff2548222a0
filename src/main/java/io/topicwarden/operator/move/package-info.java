/** Carries out changes of the replication factor, apart from the reconciles that ask for them. */
@NullMarked
package io.topicwarden.operator.move;

import org.jspecify.annotations.NullMarked;
