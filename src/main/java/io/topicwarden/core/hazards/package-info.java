/** Legal changes that would harm stored records: the evidence each needs, and its verdict. */
@NullMarked
package io.topicwarden.core.hazards;

import org.jspecify.annotations.NullMarked;
