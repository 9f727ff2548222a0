/** Decides what to do with a topic. A plan is a value; carrying it out is someone else's job. */
@NullMarked
package io.topicwarden.core.plan;

import org.jspecify.annotations.NullMarked;
