/** Results as text, JSON, Markdown and GitHub annotations. Users' text stays text in each. */
@NullMarked
package io.topicwarden.cli.print;

import org.jspecify.annotations.NullMarked;
