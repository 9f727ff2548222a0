{{- if .Values.networkPolicy.enabled -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "topicwarden.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "topicwarden.labels" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports:
        - port: metrics
      {{- with .Values.networkPolicy.metricsFrom }}
      from:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    {{- if .Values.webhook.enabled }}
    # No selector can name the API server.
    - ports:
        - port: webhook
    {{- end }}
  egress:
    {{- with .Values.networkPolicy.egress }}
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
    {{- toYaml . | nindent 4 }}
    {{- else }}
    - {}
    {{- end }}
{{- end }}
