/** YAML and JSON, read as kubectl reads them and with the line of every field, and written. */
@NullMarked
package io.topicwarden.cli.yaml;

import org.jspecify.annotations.NullMarked;
