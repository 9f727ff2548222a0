# Generated from the Java types by: mvn test -Dtest=CrdsTest -Dupdate
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "kafkatopics.topicwarden.io"
spec:
  group: "topicwarden.io"
  names:
    kind: "KafkaTopic"
    categories:
    - "topicwarden"
    plural: "kafkatopics"
    singular: "kafkatopic"
  scope: "Namespaced"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".status.topicName"
      name: "Topic"
      type: "string"
    - jsonPath: ".status.partitions"
      name: "Partitions"
      type: "integer"
    - jsonPath: ".status.replicationFactor"
      name: "Factor"
      type: "integer"
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].status"
      name: "Ready"
      type: "string"
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
      name: "Reason"
      type: "string"
    - jsonPath: ".metadata.creationTimestamp"
      name: "Age"
      type: "date"
    name: "v1"
    schema:
      openAPIV3Schema:
        description: "A Kafka topic, kept as its spec declares it."
        properties:
          spec:
            description: "The topic as it should be. Every field is optional."
            properties:
              approvals:
                description: "Leave for held changes, copied from status.held[].approval.\
                  \ Each covers one hazard at one target, expires, and is spent once\
                  \ used."
                items:
                  type: "string"
                maxItems: 100
                type: "array"
              cleanupPolicy:
                description: "cleanup.policy: 'delete', 'compact' or 'compact,delete'."
                maxLength: 64
                pattern: "^(?i)\\s*(compact|delete)([,\\s]+(compact|delete))*\\s*$"
                type: "string"
              config:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                description: "Any topic-level key, under Kafka's name. Durations and\
                  \ sizes may have units. An override that the spec does not declare\
                  \ is removed."
                maxProperties: 200
                type: "object"
              connection:
                description: "The KafkaConnection to use; 'default' if absent. Cannot\
                  \ be changed."
                maxLength: 253
                minLength: 1
                type: "string"
              deletionPolicy:
                description: "What removing this resource does to the topic: Retain\
                  \ (the default) or Delete."
                enum:
                - "Retain"
                - "Delete"
                type: "string"
              ignoreConfig:
                description: "Keys that someone else owns, which are never set, removed\
                  \ or reported. '*' stands for any text."
                items:
                  type: "string"
                maxItems: 200
                type: "array"
              keyed:
                description: "Whether records carry keys that matter. Compaction requires\
                  \ true. With false, partitions grow without a look at the keys."
                type: "boolean"
              minInSyncReplicas:
                description: "min.insync.replicas: the replicas that must have an\
                  \ acks=all write. At most the replication factor."
                maximum: 32767.0
                minimum: 1.0
                type: "integer"
              mode:
                description: "Manage (the default); Observe reports the plan and changes\
                  \ nothing; Paused does not even look."
                enum:
                - "Manage"
                - "Observe"
                - "Paused"
                type: "string"
              partitions:
                description: "The number of partitions, which can only grow. If absent,\
                  \ the policy's or broker's default at creation, and then left alone."
                maximum: 100000.0
                minimum: 1.0
                type: "integer"
              replicationFactor:
                description: "The replicas of each partition; a change moves data.\
                  \ If absent, the policy's or broker's default at creation, and then\
                  \ left alone."
                maximum: 32767.0
                minimum: 1.0
                type: "integer"
              retention:
                description: "How much to keep: retention.ms as time, and retention.bytes\
                  \ as size, per partition. Either, or the whole field, may be 'unlimited'."
                properties:
                  size:
                    description: "A size such as 512Mi, 50Gi or 1GB."
                    x-kubernetes-preserve-unknown-fields: true
                  time:
                    description: "A duration such as 7d, 12h or P7D."
                    x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-preserve-unknown-fields: true
              segment:
                description: "When to start a new segment: segment.ms and segment.bytes."
                properties:
                  size:
                    description: "A size such as 512Mi, 50Gi or 1GB."
                    x-kubernetes-preserve-unknown-fields: true
                  time:
                    description: "A duration such as 7d, 12h or P7D."
                    x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-preserve-unknown-fields: true
              topicName:
                description: "The name in Kafka; metadata.name if absent. Cannot be\
                  \ changed."
                maxLength: 249
                pattern: "^(\\.{0,2}[a-zA-Z0-9_-]|\\.{3})[a-zA-Z0-9._-]*$"
                type: "string"
            type: "object"
            x-kubernetes-validations:
            - fieldPath: ".minInSyncReplicas"
              message: "it is above replicationFactor; lower it, or raise replicationFactor"
              rule: "!has(self.minInSyncReplicas) || !has(self.replicationFactor)\
                \ || self.minInSyncReplicas <= self.replicationFactor"
            - fieldPath: ".keyed"
              message: "compaction deletes records that have no key; set keyed: true\
                \ if every record has one"
              rule: "!has(self.cleanupPolicy) || !self.cleanupPolicy.lowerAscii().contains('compact')\
                \ || (has(self.keyed) && self.keyed)"
          status:
            default:
              observedGeneration: -1
            description: "The topic as it is, and what stands between that and the\
              \ spec."
            properties:
              claimedBy:
                description: "The resource that had the topic when this one met a\
                  \ Conflict."
                type: "string"
              clusterId:
                description: "The id of the cluster that has the topic."
                type: "string"
              conditions:
                description: "Ready; and Reconciling or Stalled while one applies."
                items:
                  properties:
                    lastTransitionTime:
                      description: "When the status last changed."
                      type: "string"
                    message:
                      description: "The cause and what to do about it."
                      type: "string"
                    reason:
                      description: "The cause, in one word."
                      type: "string"
                    status:
                      description: "True or False."
                      type: "string"
                    type:
                      description: "Ready, Reconciling or Stalled."
                      type: "string"
                  type: "object"
                type: "array"
              held:
                description: "Changes that wait for an approval."
                items:
                  properties:
                    approval:
                      description: "The text to add to spec.approvals; absent if a\
                        \ policy denies it."
                      type: "string"
                    hazard:
                      description: "The kind of harm."
                      type: "string"
                    message:
                      description: "What the change would do to the records."
                      type: "string"
                  type: "object"
                type: "array"
              observedGeneration:
                description: "The generation that this status speaks of; -1 until\
                  \ it is seen."
                type: "integer"
              owned:
                description: "The operator's memory of the topic that this resource\
                  \ owns."
                properties:
                  clusterId:
                    description: "The id of the owned topic's cluster."
                    type: "string"
                  compacts:
                    description: "Whether it is compacted."
                    type: "boolean"
                  creating:
                    description: "A create was begun under a policy that forbids adoption."
                    type: "boolean"
                  defaults:
                    additionalProperties:
                      type: "string"
                    description: "The policy defaults that it was given."
                    type: "object"
                  lostTopicId:
                    description: "The id of an earlier topic of this name that was\
                      \ lost."
                    type: "string"
                  partitions:
                    description: "Its partitions, should it have to be created again."
                    maximum: 2.147483647E9
                    minimum: 0.0
                    type: "integer"
                  replicationFactor:
                    description: "Its replication factor, should it have to be created\
                      \ again."
                    maximum: 2.147483647E9
                    minimum: 0.0
                    type: "integer"
                  spentApprovals:
                    description: "Approvals that cannot be used again."
                    items:
                      type: "string"
                    type: "array"
                  topicId:
                    description: "The id of the owned topic."
                    type: "string"
                type: "object"
              partitions:
                description: "The partitions that Kafka has."
                maximum: 2.147483647E9
                minimum: 0.0
                type: "integer"
              pending:
                description: "Changes that are planned and not yet made."
                items:
                  type: "string"
                type: "array"
              replicationFactor:
                description: "The replicas that Kafka has, in the partition with fewest."
                maximum: 2.147483647E9
                minimum: 0.0
                type: "integer"
              topicId:
                description: "The topic's id in Kafka."
                type: "string"
              topicName:
                description: "The topic's name in Kafka."
                type: "string"
              warnings:
                description: "What is legal, but worth a look."
                items:
                  type: "string"
                type: "array"
            type: "object"
            x-kubernetes-map-type: "atomic"
        type: "object"
        x-kubernetes-validations:
        - message: "spec.topicName: Kafka cannot rename a topic; make a new KafkaTopic\
            \ for another name"
          rule: "(has(self.spec) && has(self.spec.topicName) ? self.spec.topicName\
            \ : self.metadata.name) == (has(oldSelf.spec) && has(oldSelf.spec.topicName)\
            \ ? oldSelf.spec.topicName : self.metadata.name)"
        - message: "spec.connection: a topic cannot change clusters; make a new KafkaTopic\
            \ for another"
          rule: "(has(self.spec) && has(self.spec.connection) ? self.spec.connection\
            \ : 'default') == (has(oldSelf.spec) && has(oldSelf.spec.connection) ?\
            \ oldSelf.spec.connection : 'default')"
        - message: "metadata.name: a topic name has at most 249 characters; set spec.topicName"
          rule: "size(self.metadata.name) <= 249 || (has(self.spec) && has(self.spec.topicName))"
    served: true
    storage: true
    subresources:
      status: {}
