/** What is wrong with a live cluster: its partitions, its brokers' settings and its disks. */
@NullMarked
package io.topicwarden.core.audit;

import org.jspecify.annotations.NullMarked;
