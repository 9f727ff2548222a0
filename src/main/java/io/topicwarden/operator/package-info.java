/** The only user of the operator SDK. This package wires the parts together. */
@NullMarked
package io.topicwarden.operator;

import org.jspecify.annotations.NullMarked;
