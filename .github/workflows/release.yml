# A tag such as v0.1.0 publishes the archive, the chart and, where the variable IMAGE is set, the
# image. IMAGE is a full repository name; REGISTRY_USER and the secret REGISTRY_PASSWORD log in.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-latest
    env:
      IMAGE: ${{ vars.IMAGE }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: mamba-org/setup-micromamba@v2
      - name: Build and test
        run: .ci/run
      - name: Check that the tag names this version
        run: test -f "target/topicwarden-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Publish the image
        if: env.IMAGE != ''
        env:
          REGISTRY_USER: ${{ vars.REGISTRY_USER }}
          REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
        run: |
          docker login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_PASSWORD"
          # The build runs no command, so other platforms need no emulation.
          docker buildx create --use
          docker buildx build -f deploy/Dockerfile --platform linux/amd64,linux/arm64 \
            --tag "$IMAGE:${GITHUB_REF_NAME#v}" --push .
          sed -i "s|repository: topicwarden$|repository: $IMAGE|" deploy/chart/values.yaml
      - name: Publish the archive and the chart
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir target/release
          cp target/topicwarden-*.tar.gz target/release
          "$(bin/install-test-tools)/helm" package deploy/chart --destination target/release
          (cd target/release && sha256sum topicwarden-* >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes target/release/*
