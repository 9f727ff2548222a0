{{- $name := include "topicwarden.name" . -}}
{{- $mountsCertificate := and .Values.webhook.enabled .Values.webhook.certSecret -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "topicwarden.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      {{- include "topicwarden.labels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "topicwarden.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $name }}
      enableServiceLinks: false
      securityContext:
        {{- toYaml .Values.podSecurityContext | nindent 8 }}
      containers:
        - name: operator
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - operator
            - --http=:8080
            # Also for one replica: during an update there are two.
            - --leader-elect
            - --lease={{ $name }}
            - {{ printf "--scan-interval=%s" .Values.scanInterval | quote }}
            - --log-format={{ .Values.logFormat }}
            {{- with .Values.connectionSelector }}
            - {{ printf "--connection-selector=%s" . | quote }}
            {{- end }}
            {{- if .Values.webhook.enabled }}
            - --webhook=:9443
            {{- end }}
            {{- if $mountsCertificate }}
            - --webhook-cert-dir=/etc/topicwarden/webhook
            {{- else if .Values.webhook.enabled }}
            - --webhook-host={{ $name }}.$(POD_NAMESPACE).svc
            - --webhook-secret={{ $name }}-webhook-tls
            - --webhook-configuration={{ $name }}
            {{- end }}
          env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            {{- with .Values.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - name: metrics
              containerPort: 8080
            {{- if .Values.webhook.enabled }}
            - name: webhook
              containerPort: 9443
            {{- end }}
          startupProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            # Kafka's compression libraries unpack there before records are read.
            - name: tmp
              mountPath: /tmp
            {{- if $mountsCertificate }}
            - name: webhook-certificate
              mountPath: /etc/topicwarden/webhook
              readOnly: true
            {{- end }}
            {{- with .Values.volumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {}
        {{- if $mountsCertificate }}
        - name: webhook-certificate
          secret:
            secretName: {{ .Values.webhook.certSecret | quote }}
        {{- end }}
        {{- with .Values.volumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "topicwarden.labels" . | nindent 14 }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field, $value := pick .Values "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- if $value }}
      {{- dict $field $value | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
{{- if gt (int .Values.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "topicwarden.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "topicwarden.labels" . | nindent 6 }}
{{- end }}
