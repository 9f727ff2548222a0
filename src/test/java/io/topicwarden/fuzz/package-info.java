/** Seeded makers of odd manifests, and the loop that feeds them to a test. */
package io.topicwarden.fuzz;
