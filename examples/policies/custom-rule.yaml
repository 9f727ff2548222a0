# A rule that a TopicPolicy cannot express, as a ValidatingAdmissionPolicy (Kubernetes 1.30 or
# later). The API server checks it on the manifest as written: it sees no default or inherited value.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: personal-data-expires
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [topicwarden.io]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [kafkatopics]
    objectSelector:
      matchLabels:
        data: personal
  matchConditions:
    # Leaves the operator's finalizer, and a resource that is being removed, alone.
    - name: spec-or-labels-change
      expression: >-
        !has(object.metadata.deletionTimestamp) && (oldObject == null
        || object.?spec != oldObject.?spec || object.metadata.?labels != oldObject.metadata.?labels)
  validations:
    - expression: >-
        object.?spec.?cleanupPolicy.orValue('').lowerAscii().contains('delete')
        && 'example.com/data-owner' in object.metadata.?annotations.orValue({})
      message: >-
        a topic labelled data=personal needs a cleanupPolicy that deletes, and the annotation
        example.com/data-owner
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: personal-data-expires
spec:
  policyName: personal-data-expires
  validationActions: [Deny]
