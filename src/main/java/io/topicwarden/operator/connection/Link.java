package io.topicwarden.operator.connection;

import io.topicwarden.api.KafkaConnection;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.kafka.KafkaCluster;

/** A connection that works: its clients, and the cluster as last described. */
public record Link(KafkaConnection resource, KafkaCluster kafka, Cluster cluster) {}
