{{- $name := include "topicwarden.name" . -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "topicwarden.metadata" . | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- include "topicwarden.labels" . | nindent 4 }}
rules:
  # patch is for finalizers, here and on connections.
  - apiGroups: [topicwarden.io]
    resources: [kafkatopics]
    verbs: [list, watch, patch]
  - apiGroups: [topicwarden.io]
    resources: [kafkatopics/status]
    verbs: [update]
  - apiGroups: [topicwarden.io]
    resources: [kafkaconnections]
    verbs: [get, list, watch, patch]
  - apiGroups: [topicwarden.io]
    resources: [topicpolicies]
    verbs: [list, watch]
  - apiGroups: [topicwarden.io]
    resources: [kafkaconnections/status, topicpolicies/status]
    verbs: [patch]
  # Connections and policies select namespaces by label.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  # No topic is deleted while the CRD itself is being removed.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [kafkatopics.topicwarden.io]
    verbs: [get]
  {{- if include "topicwarden.ownCertificate" . }}
  # To keep the webhook's caBundle current.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [{{ $name }}]
    verbs: [get, update]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "topicwarden.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: {{ $name }}
    namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "topicwarden.metadata" . | nindent 2 }}
rules:
  # The credentials that connections name.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list, watch]
  {{- if include "topicwarden.ownCertificate" . }}
  # The webhook's certificate. Kubernetes cannot limit create to a name.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [{{ $name }}-webhook-tls]
    verbs: [get, update]
  {{- end }}
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [{{ $name }}]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "topicwarden.metadata" . | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: {{ $name }}
    namespace: {{ .Release.Namespace | quote }}
