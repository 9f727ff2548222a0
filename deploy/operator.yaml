# Generated from deploy/chart with no values: mvn -Dquick test -Dtest=ChartIT -Dupdate
---
# Source: topicwarden/templates/deployment.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: topicwarden
  namespace: "topicwarden"
  labels:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: topicwarden
      app.kubernetes.io/instance: "topicwarden"
---
# Source: topicwarden/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: topicwarden
  namespace: "topicwarden"
  labels:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
---
# Source: topicwarden/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: topicwarden
  labels:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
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
  # To keep the webhook's caBundle current.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [topicwarden]
    verbs: [get, update]
---
# Source: topicwarden/templates/user-roles.yaml
# Without the status, which holds the record of ownership and of spent approvals.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: topicwarden-topic-editor
  labels:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
rules:
  - apiGroups: [topicwarden.io]
    resources: [kafkatopics]
    verbs: [get, list, watch, create, update, patch, delete]
---
# Source: topicwarden/templates/user-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: topicwarden-topic-viewer
  labels:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
rules:
  - apiGroups: [topicwarden.io]
    resources: [kafkatopics]
    verbs: [get, list, watch]
---
# Source: topicwarden/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: topicwarden
  labels:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: topicwarden
subjects:
  - kind: ServiceAccount
    name: topicwarden
    namespace: "topicwarden"
---
# Source: topicwarden/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: topicwarden
  namespace: "topicwarden"
  labels:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
rules:
  # The credentials that connections name.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list, watch]
  # The webhook's certificate. Kubernetes cannot limit create to a name.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [topicwarden-webhook-tls]
    verbs: [get, update]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [topicwarden]
    verbs: [get, update]
---
# Source: topicwarden/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: topicwarden
  namespace: "topicwarden"
  labels:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: topicwarden
subjects:
  - kind: ServiceAccount
    name: topicwarden
    namespace: "topicwarden"
---
# Source: topicwarden/templates/webhook.yaml
apiVersion: v1
kind: Service
metadata:
  name: topicwarden
  namespace: "topicwarden"
  labels:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
spec:
  selector:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
  ports:
    - name: webhook
      port: 443
      targetPort: webhook
---
# Source: topicwarden/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: topicwarden
  namespace: "topicwarden"
  labels:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: topicwarden
      app.kubernetes.io/instance: "topicwarden"
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: topicwarden
        app.kubernetes.io/name: topicwarden
    spec:
      serviceAccountName: topicwarden
      enableServiceLinks: false
      securityContext:
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: operator
          image: "topicwarden:0.1.0"
          imagePullPolicy: IfNotPresent
          args:
            - operator
            - --http=:8080
            # Also for one replica: during an update there are two.
            - --leader-elect
            - --lease=topicwarden
            - "--scan-interval=10s"
            - --log-format=text
            - --webhook=:9443
            - --webhook-host=topicwarden.$(POD_NAMESPACE).svc
            - --webhook-secret=topicwarden-webhook-tls
            - --webhook-configuration=topicwarden
          env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          ports:
            - name: metrics
              containerPort: 8080
            - name: webhook
              containerPort: 9443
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
            limits:
              memory: 512Mi
            requests:
              cpu: 100m
              memory: 256Mi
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
      volumes:
        - name: tmp
          emptyDir: {}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: topicwarden
              app.kubernetes.io/instance: "topicwarden"
---
# Source: topicwarden/templates/webhook.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: topicwarden
  labels:
    app.kubernetes.io/name: topicwarden
    app.kubernetes.io/instance: "topicwarden"
webhooks:
  - name: validate.topicwarden.io
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    timeoutSeconds: 5
    clientConfig:
      service:
        name: topicwarden
        namespace: "topicwarden"
        path: /validate
    rules:
      - apiGroups: [topicwarden.io]
        apiVersions: [v1]
        resources: [kafkatopics, topicpolicies]
        operations: [CREATE, UPDATE]
