# Generated from the Java types by: mvn test -Dtest=CrdsTest -Dupdate
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "kafkaconnections.topicwarden.io"
spec:
  group: "topicwarden.io"
  names:
    kind: "KafkaConnection"
    categories:
    - "topicwarden"
    plural: "kafkaconnections"
    singular: "kafkaconnection"
  scope: "Cluster"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".spec.bootstrapServers"
      name: "Servers"
      type: "string"
    - jsonPath: ".status.clusterId"
      name: "Cluster"
      type: "string"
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
        description: "The way to one Kafka cluster, and who may use it."
        properties:
          spec:
            description: "Where the cluster is, how to log in, and what is off limits."
            properties:
              bootstrapServers:
                description: "Brokers to start from, as host:port, separated by commas."
                maxLength: 4096
                minLength: 1
                type: "string"
              clusterId:
                description: "The cluster id to expect. If absent, the first one seen.\
                  \ When another answers, all work stops until this field names it."
                maxLength: 128
                type: "string"
              config:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                description: "Further client settings from a list of harmless ones,\
                  \ such as request.timeout.ms."
                maxProperties: 100
                type: "object"
              ignoreConfig:
                description: "Keys that the cluster's provider owns, on every topic.\
                  \ '*' stands for any text."
                items:
                  type: "string"
                maxItems: 200
                type: "array"
              namespaceSelector:
                description: "The namespaces whose KafkaTopics may use this connection.\
                  \ Absent: only the operator's own. Empty: all."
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
              protectedTopics:
                description: "Topics that no resource may manage, in place of __*,\
                  \ _schemas and _confluent*. Kafka's own internal topics are always\
                  \ protected."
                items:
                  type: "string"
                maxItems: 1000
                type: "array"
              reassignment:
                description: "The limits on copying, when a replication factor is\
                  \ raised."
                properties:
                  maxPartitions:
                    description: "The most partitions that are copied at once; 20\
                      \ if absent."
                    maximum: 500.0
                    minimum: 1.0
                    type: "integer"
                  throttle:
                    description: "The bytes a second that each broker may send, and\
                      \ receive, to fill new replicas: a size such as 50Mi, or 'unlimited'.\
                      \ 20Mi if absent."
                    x-kubernetes-preserve-unknown-fields: true
                type: "object"
              sasl:
                description: "How to log in."
                properties:
                  aws:
                    description: "For AWS_MSK_IAM: a role to assume. If absent, the\
                      \ pod's own identity is used."
                    properties:
                      roleArn:
                        description: "The role's ARN."
                        maxLength: 2048
                        type: "string"
                      stsRegion:
                        description: "The region of the STS endpoint to ask."
                        maxLength: 64
                        type: "string"
                    required:
                    - "roleArn"
                    type: "object"
                  mechanism:
                    description: "PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, OAUTHBEARER\
                      \ or AWS_MSK_IAM."
                    enum:
                    - "PLAIN"
                    - "SCRAM-SHA-256"
                    - "SCRAM-SHA-512"
                    - "OAUTHBEARER"
                    - "AWS_MSK_IAM"
                    type: "string"
                  oauth:
                    description: "For OAUTHBEARER: where tokens come from."
                    properties:
                      ca:
                        description: "The authorities that sign the endpoint's certificate.\
                          \ If absent, those that Java trusts."
                        properties:
                          key:
                            description: "The key with the certificates, as PEM. If\
                              \ absent, ca.crt and every ca-*.crt."
                            maxLength: 253
                            type: "string"
                          secretName:
                            description: "A Secret in the operator's namespace."
                            maxLength: 253
                            minLength: 1
                            type: "string"
                        required:
                        - "secretName"
                        type: "object"
                      extensions:
                        additionalProperties:
                          type: "string"
                        description: "SASL extensions to send to the brokers, such\
                          \ as logicalCluster."
                        maxProperties: 20
                        type: "object"
                      scope:
                        description: "The scope to ask for."
                        maxLength: 2048
                        type: "string"
                      tokenUrl:
                        description: "The token endpoint, as an https or http URL."
                        maxLength: 2048
                        type: "string"
                    required:
                    - "tokenUrl"
                    type: "object"
                  passwordKey:
                    description: "The key with the password. If absent, password or\
                      \ clientSecret."
                    maxLength: 253
                    type: "string"
                  secretName:
                    description: "The Secret in the operator's namespace with the\
                      \ password or OAuth client secret."
                    maxLength: 253
                    minLength: 1
                    type: "string"
                  username:
                    description: "The user or OAuth client id. If absent, it comes\
                      \ from the Secret."
                    maxLength: 1024
                    minLength: 1
                    type: "string"
                  usernameKey:
                    description: "The key with the user. If absent, username or clientId,\
                      \ or else the user in sasl.jaas.config."
                    maxLength: 253
                    type: "string"
                required:
                - "mechanism"
                type: "object"
              scan:
                description: "The budget for reading one topic's records before a\
                  \ change."
                properties:
                  maxKeys:
                    description: "The most distinct keys to compare, at 9 bytes of\
                      \ heap each; 7,000,000 if absent."
                    maximum: 1.0E9
                    minimum: 1.0
                    type: "integer"
                  maxRecords:
                    description: "The most records to read; 20,000,000 if absent."
                    maximum: 1.0E15
                    minimum: 1.0
                    type: "integer"
                  maxSeconds:
                    description: "The longest time to read for, in seconds; 300 if\
                      \ absent."
                    maximum: 86400.0
                    minimum: 1.0
                    type: "integer"
                type: "object"
              tls:
                description: "Switches TLS on. Empty: with the authorities that Java\
                  \ trusts."
                properties:
                  ca:
                    description: "The authorities that sign the brokers' certificates.\
                      \ If absent, those that Java trusts."
                    properties:
                      key:
                        description: "The key with the certificates, as PEM. If absent,\
                          \ ca.crt and every ca-*.crt."
                        maxLength: 253
                        type: "string"
                      secretName:
                        description: "A Secret in the operator's namespace."
                        maxLength: 253
                        minLength: 1
                        type: "string"
                    required:
                    - "secretName"
                    type: "object"
                  clientCertificate:
                    description: "The operator's own certificate, for mutual TLS."
                    properties:
                      certificateKey:
                        description: "The key with the certificate chain, as PEM.\
                          \ If absent, tls.crt or user.crt."
                        maxLength: 253
                        type: "string"
                      privateKeyKey:
                        description: "The key with the private key, as PEM. If absent,\
                          \ tls.key or user.key."
                        maxLength: 253
                        type: "string"
                      secretName:
                        description: "A Secret in the operator's namespace."
                        maxLength: 253
                        minLength: 1
                        type: "string"
                    required:
                    - "secretName"
                    type: "object"
                type: "object"
            required:
            - "bootstrapServers"
            type: "object"
          status:
            default:
              observedGeneration: -1
            description: "What the operator found there."
            properties:
              brokers:
                description: "The brokers that were up when the cluster last answered."
                items:
                  properties:
                    id:
                      description: "Its node id."
                      type: "integer"
                    rack:
                      description: "Its rack, if it has one."
                      type: "string"
                  type: "object"
                type: "array"
              clusterId:
                description: "The id of the cluster that this connection is bound\
                  \ to."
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
              observedGeneration:
                description: "The generation that this status speaks of; -1 until\
                  \ it is seen."
                type: "integer"
              reassignment:
                description: "The moves under way, and the settings to put back after\
                  \ them."
                properties:
                  clusterId:
                    description: "The cluster that this record is about."
                    type: "string"
                  moves:
                    description: "The topics whose factor is changing. Those queued\
                      \ are not listed."
                    items:
                      properties:
                        from:
                          description: "The factor before; going back to it needs\
                            \ no approval."
                          maximum: 2.147483647E9
                          minimum: 1.0
                          type: "integer"
                        partitions:
                          description: "The partitions in flight."
                          items:
                            properties:
                              followerThrottle:
                                description: "The entries added to follower.replication.throttled.replicas."
                                items:
                                  type: "string"
                                type: "array"
                              from:
                                description: "Its brokers before."
                                items:
                                  type: "integer"
                                type: "array"
                              leaderThrottle:
                                description: "The entries added to leader.replication.throttled.replicas."
                                items:
                                  type: "string"
                                type: "array"
                              partition:
                                description: "Its number."
                                maximum: 2.147483647E9
                                minimum: 0.0
                                type: "integer"
                              to:
                                description: "Its brokers after."
                                items:
                                  type: "integer"
                                type: "array"
                            required:
                            - "from"
                            - "partition"
                            - "to"
                            type: "object"
                          type: "array"
                        peak:
                          description: "The highest factor on the way."
                          maximum: 2.147483647E9
                          minimum: 1.0
                          type: "integer"
                        pin:
                          description: "The temporary min.insync.replicas, if there\
                            \ is one."
                          properties:
                            earlier:
                              description: "The value before."
                              maximum: 2.147483647E9
                              minimum: 1.0
                              type: "integer"
                            inherited:
                              description: "Whether that value was inherited from\
                                \ the brokers."
                              type: "boolean"
                            value:
                              description: "The value while replicas are filled."
                              maximum: 2.147483647E9
                              minimum: 1.0
                              type: "integer"
                          required:
                          - "earlier"
                          - "inherited"
                          - "value"
                          type: "object"
                        resource:
                          description: "The KafkaTopic, as namespace/name."
                          type: "string"
                        stopped:
                          description: "True once the move was given up, and has nothing\
                            \ left in Kafka."
                          type: "boolean"
                        to:
                          description: "The factor to reach."
                          maximum: 2.147483647E9
                          minimum: 1.0
                          type: "integer"
                        topic:
                          description: "The topic's name."
                          type: "string"
                        topicId:
                          description: "The topic's id."
                          type: "string"
                      required:
                      - "from"
                      - "peak"
                      - "resource"
                      - "to"
                      - "topic"
                      - "topicId"
                      type: "object"
                    type: "array"
                  rates:
                    description: "The broker rates that the operator set, and will\
                      \ put back."
                    items:
                      properties:
                        broker:
                          description: "The broker's id."
                          maximum: 2.147483647E9
                          minimum: 0.0
                          type: "integer"
                        earlier:
                          description: "The value before, if it had one."
                          type: "string"
                        key:
                          description: "The broker setting."
                          type: "string"
                        set:
                          description: "The values that it was given, the latest last."
                          items:
                            type: "string"
                          minItems: 1
                          type: "array"
                      required:
                      - "broker"
                      - "key"
                      - "set"
                      type: "object"
                    type: "array"
                required:
                - "clusterId"
                - "moves"
                - "rates"
                type: "object"
            type: "object"
            x-kubernetes-map-type: "atomic"
        required:
        - "spec"
        type: "object"
    served: true
    storage: true
    subresources:
      status: {}
