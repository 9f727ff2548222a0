/** Which of several processes does the work, and for how long it may go on writing. */
@NullMarked
package io.topicwarden.operator.leader;

import org.jspecify.annotations.NullMarked;
