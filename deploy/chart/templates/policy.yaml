{{- if .Values.policy.production -}}
{{ .Files.Get "production-policy.yaml" }}
{{- end }}
