/** Checks that need no records. A rule refuses a spec; a caution only warns about it. */
@NullMarked
package io.topicwarden.core.rules;

import org.jspecify.annotations.NullMarked;
