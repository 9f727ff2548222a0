# Generated from the Java types by: mvn test -Dtest=CrdsTest -Dupdate
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "topicpolicies.topicwarden.io"
spec:
  group: "topicwarden.io"
  names:
    kind: "TopicPolicy"
    categories:
    - "topicwarden"
    plural: "topicpolicies"
    singular: "topicpolicy"
  scope: "Cluster"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".status.matching"
      name: "Matching"
      type: "integer"
    - jsonPath: ".status.violating"
      name: "Violating"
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
        description: "Defaults, limits, names and quotas for the KafkaTopics that\
          \ it selects."
        properties:
          spec:
            description: "Which topics it selects, and its rules. Every field is optional."
            properties:
              allowAdoption:
                description: "Whether a resource may adopt a topic that exists; true\
                  \ if absent."
                type: "boolean"
              allowDelete:
                description: "Whether deletionPolicy may be Delete; true if absent."
                type: "boolean"
              allowTakeover:
                description: "Whether a resource may take a topic over from one in\
                  \ another namespace. One policy must say true, and none false."
                type: "boolean"
              connections:
                description: "The KafkaConnections that it applies to, by name; all\
                  \ if absent."
                items:
                  type: "string"
                maxItems: 100
                type: "array"
              defaults:
                description: "What a new topic gets where its spec is silent. It is\
                  \ remembered."
                properties:
                  cleanupPolicy:
                    description: "cleanup.policy: 'delete', 'compact' or 'compact,delete'."
                    maxLength: 64
                    pattern: "^(?i)\\s*(compact|delete)([,\\s]+(compact|delete))*\\\
                      s*$"
                    type: "string"
                  config:
                    additionalProperties:
                      x-kubernetes-preserve-unknown-fields: true
                    description: "Any topic-level key, under Kafka's name."
                    maxProperties: 200
                    type: "object"
                  minInSyncReplicas:
                    description: "min.insync.replicas."
                    maximum: 32767.0
                    minimum: 1.0
                    type: "integer"
                  partitions:
                    description: "The number of partitions."
                    maximum: 100000.0
                    minimum: 1.0
                    type: "integer"
                  replicationFactor:
                    description: "The replicas of each partition."
                    maximum: 32767.0
                    minimum: 1.0
                    type: "integer"
                  retention:
                    description: "retention.ms and retention.bytes; not for compact-only\
                      \ topics."
                    properties:
                      size:
                        description: "A size such as 512Mi, 50Gi or 1GB."
                        x-kubernetes-preserve-unknown-fields: true
                      time:
                        description: "A duration such as 7d, 12h or P7D."
                        x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-preserve-unknown-fields: true
                  rollOut:
                    description: "Whether existing topics get these defaults too,\
                      \ through the hazards. Partitions and the replication factor\
                      \ are never rolled out."
                    type: "boolean"
                  segment:
                    description: "segment.ms and segment.bytes."
                    properties:
                      size:
                        description: "A size such as 512Mi, 50Gi or 1GB."
                        x-kubernetes-preserve-unknown-fields: true
                      time:
                        description: "A duration such as 7d, 12h or P7D."
                        x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-preserve-unknown-fields: true
                type: "object"
              enforcement:
                description: "Enforce (the default) refuses what breaks a rule; Warn\
                  \ reports it."
                enum:
                - "Enforce"
                - "Warn"
                type: "string"
              hazards:
                additionalProperties:
                  type: "string"
                description: "Hold, Allow or Deny for each hazard, such as RetentionCut.\
                  \ The strictest of the policies that name a hazard wins; Hold if\
                  \ none does."
                maxProperties: 20
                type: "object"
              limits:
                description: "Bounds on effective values, whether declared or inherited."
                items:
                  properties:
                    allowed:
                      description: "The only values that are allowed."
                      items:
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 100
                      type: "array"
                    declaredOnly:
                      description: "With Warn: speak only of a value that the spec\
                        \ declares."
                      type: "boolean"
                    enforcement:
                      description: "Enforce or Warn, in place of the policy's."
                      enum:
                      - "Enforce"
                      - "Warn"
                      type: "string"
                    max:
                      description: "The highest value. Unlimited is above any other."
                      x-kubernetes-preserve-unknown-fields: true
                    min:
                      description: "The lowest value, with units as in a KafkaTopic."
                      x-kubernetes-preserve-unknown-fields: true
                    onlyFor:
                      description: "Apply only to topics that delete, or only to those\
                        \ that compact."
                      enum:
                      - "delete"
                      - "compact"
                      type: "string"
                    setting:
                      description: "A field of a KafkaTopic, such as partitions or\
                        \ retention.time, or a Kafka key."
                      maxLength: 249
                      type: "string"
                  required:
                  - "setting"
                  type: "object"
                maxItems: 200
                type: "array"
              names:
                description: "What topics may be called in Kafka."
                properties:
                  hint:
                    description: "The convention in words, which a refusal repeats."
                    maxLength: 200
                    type: "string"
                  patterns:
                    description: "RE2 regular expressions, one of which must match\
                      \ the whole name. ${namespace} stands for the resource's namespace."
                    items:
                      type: "string"
                    maxItems: 20
                    minItems: 1
                    type: "array"
                required:
                - "patterns"
                type: "object"
              namespaceSelector:
                description: "The namespaces that it applies in, by label; all if\
                  \ absent."
                properties:
                  matchExpressions:
                    description: "Requirements that must all hold."
                    items:
                      properties:
                        key:
                          description: "The label."
                          type: "string"
                        operator:
                          description: "In, NotIn, Exists or DoesNotExist."
                          enum:
                          - "In"
                          - "NotIn"
                          - "Exists"
                          - "DoesNotExist"
                          type: "string"
                        values:
                          description: "The values for In and NotIn."
                          items:
                            type: "string"
                          type: "array"
                      required:
                      - "key"
                      - "operator"
                      type: "object"
                    maxItems: 100
                    type: "array"
                  matchLabels:
                    additionalProperties:
                      type: "string"
                    description: "Labels that must all be present, with these values."
                    type: "object"
                type: "object"
              priority:
                description: "Where policies give a default for the same setting,\
                  \ the highest priority wins, and then the first name. 0 if absent."
                maximum: 1000000.0
                minimum: -1000000.0
                type: "integer"
              quota:
                description: "The most that each namespace may have of the selected\
                  \ topics."
                properties:
                  partitions:
                    description: "Partitions in all, not counting replicas."
                    maximum: 2.147483647E9
                    minimum: 0.0
                    type: "integer"
                  topics:
                    description: "Topics."
                    maximum: 2.147483647E9
                    minimum: 0.0
                    type: "integer"
                type: "object"
              requiredLabels:
                description: "Labels that each KafkaTopic must have, with a value."
                items:
                  type: "string"
                maxItems: 50
                type: "array"
              topicSelector:
                description: "The KafkaTopics that it applies to, by label; all if\
                  \ absent."
                properties:
                  matchExpressions:
                    description: "Requirements that must all hold."
                    items:
                      properties:
                        key:
                          description: "The label."
                          type: "string"
                        operator:
                          description: "In, NotIn, Exists or DoesNotExist."
                          enum:
                          - "In"
                          - "NotIn"
                          - "Exists"
                          - "DoesNotExist"
                          type: "string"
                        values:
                          description: "The values for In and NotIn."
                          items:
                            type: "string"
                          type: "array"
                      required:
                      - "key"
                      - "operator"
                      type: "object"
                    maxItems: 100
                    type: "array"
                  matchLabels:
                    additionalProperties:
                      type: "string"
                    description: "Labels that must all be present, with these values."
                    type: "object"
                type: "object"
            type: "object"
          status:
            default:
              observedGeneration: -1
            description: "Whether the policy could be read, and how the topics stand."
            properties:
              conditions:
                description: "Ready; and Stalled while a part of the spec cannot be\
                  \ read."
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
              matching:
                description: "The KafkaTopics that it selects."
                type: "integer"
              observedGeneration:
                description: "The generation that this status speaks of; -1 until\
                  \ it is seen."
                type: "integer"
              overQuota:
                description: "The first few namespaces that have more than the quota."
                items:
                  type: "string"
                type: "array"
              violating:
                description: "Those that break a rule that it enforces."
                type: "integer"
              violators:
                description: "The first few of the violating KafkaTopics, as namespace/name."
                items:
                  type: "string"
                type: "array"
              warned:
                description: "Those that break a rule that only warns."
                type: "integer"
              warnings:
                description: "What is legal in the spec, but worth a look."
                items:
                  type: "string"
                type: "array"
            type: "object"
            x-kubernetes-map-type: "atomic"
        type: "object"
    served: true
    storage: true
    subresources:
      status: {}
