# What the API server demands of metadata, which a CRD does not describe.
description: The resource's name, namespace, labels and annotations.
type: object
required: [name]
properties:
  name:
    description: >-
      Use lower-case letters, digits, '-' and '.', with a letter or digit at each end and beside
      each dot. A topic with another kind of name gives it in spec.topicName.
    type: string
    maxLength: 253
    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
  namespace:
    description: Use lower-case letters, digits and '-', with a letter or digit at each end.
    type: string
    maxLength: 63
    pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$'
  labels:
    type: object
    propertyNames: &qualifiedName
      description: >-
        Use up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end, after
        an optional prefix such as example.com/.
      type: string
      maxLength: 317
      pattern: '^((?=[^/]{1,253}/)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'
    additionalProperties:
      description: Use letters, digits, '-', '_' and '.', with a letter or digit at each end.
      type: string
      maxLength: 63
      pattern: '^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$'
  annotations:
    type: object
    propertyNames:
      <<: *qualifiedName
      pattern: '^((?=[^/]{1,253}/)[A-Za-z0-9]([-A-Za-z0-9]*[A-Za-z0-9])?(\.[A-Za-z0-9]([-A-Za-z0-9]*[A-Za-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'
    additionalProperties: {type: string}
  finalizers:
    type: array
    items: *qualifiedName
  ownerReferences:
    type: array
    items:
      type: object
      required: [apiVersion, kind, name, uid]
      properties:
        apiVersion: {type: string, minLength: 1}
        kind: {type: string, minLength: 1}
        name: {type: string, minLength: 1}
        uid: {type: string, minLength: 1}
        controller: {type: boolean}
        blockOwnerDeletion: {type: boolean}
  generateName: {type: string}
  uid: {type: string}
  selfLink: {type: string}
  resourceVersion: {type: string}
  generation: {type: integer}
  creationTimestamp: &time
    description: Use a time such as 2030-01-31T12:00:00Z.
    type: string
    pattern: '^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)$'
  deletionTimestamp: *time
  deletionGracePeriodSeconds: {type: integer}
  managedFields:
    type: array
    items: {type: object, x-kubernetes-preserve-unknown-fields: true}
