package io.topicwarden.cli.yaml;

import io.topicwarden.core.topic.Problem;

/** Something about the way that a file is written, at a line of it. */
public record Remark(int line, boolean error, Problem problem) {}
