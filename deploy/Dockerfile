# From the project's root, after `mvn package`:
#   docker build -f deploy/Dockerfile -t topicwarden:VERSION .
# The base needs Java 17 or later, a shell, and glibc for Kafka's compression libraries.
ARG BASE=eclipse-temurin:17-jre
FROM ${BASE}
COPY target/lib /opt/topicwarden/lib
COPY target/topicwarden-runner.jar /opt/topicwarden/topicwarden-runner.jar
COPY bin/topicwarden /opt/topicwarden/bin/topicwarden
COPY LICENSE /opt/topicwarden/LICENSE
RUN /opt/topicwarden/bin/topicwarden warm-up
USER 65532:65532
EXPOSE 8080 9443
ENTRYPOINT ["/opt/topicwarden/bin/topicwarden"]
CMD ["operator", "--http=:8080"]
