# Copy to .github/workflows/. It checks the manifests in a pull request, and posts the plan on it.
# Variables: TOPICWARDEN_URL, where your copy of the release archive is; KAFKA_BOOTSTRAP_SERVERS.
# Secret: KAFKA_CLIENT_PROPERTIES, for a user that may only read.
name: Kafka topics
on:
  pull_request:
    paths: ["topics/**"] # policies, connections and namespaces in this folder apply too
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: topics-${{ github.event.pull_request.number }}
  cancel-in-progress: true
jobs:
  plan:
    # Forks get no secrets, and should not reach a runner that can reach Kafka.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: self-hosted # one that reaches the brokers, and has curl and gh
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - name: Install Topicwarden
        env:
          URL: ${{ vars.TOPICWARDEN_URL }}
        run: |
          mkdir -p "$RUNNER_TEMP/topicwarden"
          curl -fsSL "$URL" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/topicwarden"
          echo "$RUNNER_TEMP/topicwarden/bin" >> "$GITHUB_PATH"
      - name: Validate
        run: topicwarden validate topics --output github
      - name: Plan
        env:
          SERVERS: ${{ vars.KAFKA_BOOTSTRAP_SERVERS }}
          CLIENT_PROPERTIES: ${{ secrets.KAFKA_CLIENT_PROPERTIES }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
          GH_TOKEN: ${{ github.token }}
        run: |
          code=0
          topicwarden plan topics --bootstrap-server "$SERVERS" --output markdown \
            --command-config <(printenv CLIENT_PROPERTIES) > "$RUNNER_TEMP/plan.md" || code=$?
          if [ -s "$RUNNER_TEMP/plan.md" ]; then
            gh pr comment "$PULL_REQUEST" --edit-last --create-if-none --body-file "$RUNNER_TEMP/plan.md"
          fi
          # Changes (2) pass. An error (1) or a held change (3) fails the check.
          [ "$code" = 0 ] || [ "$code" = 2 ]
