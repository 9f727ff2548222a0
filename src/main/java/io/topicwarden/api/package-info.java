/**
 * The resources as they travel. The CRDs are generated from these types. They are lenient, as one
 * resource that could not be read would stop the watch for all.
 */
@NullMarked
package io.topicwarden.api;

import org.jspecify.annotations.NullMarked;
