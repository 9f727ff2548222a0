{{- $connection := .Values.connection -}}
{{- $spec := deepCopy $connection.spec -}}
{{- with $connection.bootstrapServers -}}
{{- $_ := set $spec "bootstrapServers" (join "," .) -}}
{{- end -}}
{{- if $connection.allNamespaces -}}
{{- if $spec.namespaceSelector -}}
{{- fail "connection.allNamespaces and connection.spec.namespaceSelector disagree: set only one" -}}
{{- end -}}
{{- $_ := set $spec "namespaceSelector" dict -}}
{{- end -}}
{{- if $spec -}}
{{- $_ := required "connection.bootstrapServers is missing, and the other connection values do nothing without it" $spec.bootstrapServers -}}
apiVersion: topicwarden.io/v1
kind: KafkaConnection
metadata:
  name: {{ $connection.name | quote }}
  labels:
    {{- merge (include "topicwarden.labels" . | fromYaml) $connection.labels | toYaml | nindent 4 }}
  annotations:
    # Its status remembers the cluster's id and any replica move, which must outlast a reinstall.
    helm.sh/resource-policy: keep
spec:
  {{- toYaml $spec | nindent 2 }}
{{- end }}
