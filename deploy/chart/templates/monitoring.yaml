{{- define "topicwarden.monitoringMetadata" -}}
{{ include "topicwarden.metadata" . }}
{{- with .Values.monitoring.labels }}
{{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{- if .Values.monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "topicwarden.monitoringMetadata" . | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "topicwarden.labels" . | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
{{- end }}
{{- if .Values.monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "topicwarden.monitoringMetadata" . | nindent 2 }}
spec:
  {{- .Files.Get "monitoring/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "topicwarden.monitoringMetadata" . | nindent 2 }}
    grafana_dashboard: "1"
data:
  topicwarden.json: {{ .Files.Get "monitoring/dashboard.json" | quote }}
{{- end }}
