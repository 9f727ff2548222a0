{{- $name := include "topicwarden.name" . -}}
# Without the status, which holds the record of ownership and of spent approvals.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-topic-editor
  labels:
    {{- include "topicwarden.labels" . | nindent 4 }}
    {{- if .Values.rbac.aggregate }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    {{- end }}
rules:
  - apiGroups: [topicwarden.io]
    resources: [kafkatopics]
    verbs: [get, list, watch, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-topic-viewer
  labels:
    {{- include "topicwarden.labels" . | nindent 4 }}
    {{- if .Values.rbac.aggregate }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    {{- end }}
rules:
  - apiGroups: [topicwarden.io]
    resources: [kafkatopics]
    verbs: [get, list, watch]
