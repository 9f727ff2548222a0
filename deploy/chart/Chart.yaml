apiVersion: v2
name: topicwarden
description: Keeps Kafka topics as their manifests declare them, and looks at the records before a harmful change
version: 0.1.0
appVersion: 0.1.0
