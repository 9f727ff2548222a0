# Adds the health script to argocd-cm. List this folder under `components` where you install Argo CD.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: argocd-cm
    behavior: merge
    files:
      - resource.customizations.health.topicwarden.io_KafkaTopic=health.lua
      - resource.customizations.health.topicwarden.io_KafkaConnection=health.lua
      - resource.customizations.health.topicwarden.io_TopicPolicy=health.lua
    options:
      disableNameSuffixHash: true
