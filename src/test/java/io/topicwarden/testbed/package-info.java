/**
 * Real Kafka brokers, a Kubernetes API and the operator on loopback, for the integration tests and
 * the demo. Whatever is started here ends with the JVM. Only {@link io.topicwarden.testbed.Needs}
 * uses JUnit.
 */
package io.topicwarden.testbed;
