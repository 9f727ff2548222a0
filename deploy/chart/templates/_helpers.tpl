{{/* The name of an install's objects. A Service's has no dot, and at most 63 characters. */}}
{{- define "topicwarden.name" -}}
{{- $name := .Release.Name | replace "." "-" -}}
{{- if hasPrefix "topicwarden" $name }}{{ $name }}{{ else }}{{ printf "topicwarden-%s" $name | trunc 63 | trimSuffix "-" }}{{ end -}}
{{- end }}

{{- define "topicwarden.labels" -}}
app.kubernetes.io/name: topicwarden
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* The metadata of an object in the install's namespace, with its labels last. */}}
{{- define "topicwarden.metadata" -}}
name: {{ include "topicwarden.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "topicwarden.labels" . | nindent 2 }}
{{- end }}

{{/* Not empty where the operator makes the webhook's certificate itself. */}}
{{- define "topicwarden.ownCertificate" -}}
{{- if and .Values.webhook.enabled (not .Values.webhook.certSecret) }}true{{ end -}}
{{- end }}
