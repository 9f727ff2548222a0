# To uninstall, use `kubectl delete -f deploy/operator.yaml`: -k would take the CRDs along.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../crds
  - namespace.yaml
  - operator.yaml
