{{- if .Values.webhook.enabled -}}
{{- $name := include "topicwarden.name" . -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "topicwarden.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "topicwarden.labels" . | nindent 4 }}
  ports:
    - name: webhook
      port: 443
      targetPort: webhook
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ $name }}
  labels:
    {{- include "topicwarden.labels" . | nindent 4 }}
  {{- with .Values.webhook.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
webhooks:
  - name: validate.topicwarden.io
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: {{ .Values.webhook.failurePolicy }}
    timeoutSeconds: 5
    clientConfig:
      service:
        name: {{ $name }}
        namespace: {{ .Release.Namespace | quote }}
        path: /validate
    rules:
      - apiGroups: [topicwarden.io]
        apiVersions: [v1]
        resources: [kafkatopics, topicpolicies]
        operations: [CREATE, UPDATE]
{{- end }}
