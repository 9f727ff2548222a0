/** The commands, one class each, and the reading and printing that they share. */
@NullMarked
package io.topicwarden.cli;

import org.jspecify.annotations.NullMarked;
