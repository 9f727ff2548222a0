/** The validating webhook. It only gives early word: the reconciler enforces everything again. */
@NullMarked
package io.topicwarden.admission;

import org.jspecify.annotations.NullMarked;
