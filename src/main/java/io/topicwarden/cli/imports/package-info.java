/** Manifests for live topics and for Strimzi's resources. */
@NullMarked
package io.topicwarden.cli.imports;

import org.jspecify.annotations.NullMarked;
