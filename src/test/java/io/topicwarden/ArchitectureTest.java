package io.topicwarden;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

  @Test
  void theBordersHold() {
    JavaClasses product =
        new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.topicwarden");

    classes()
        .that()
        .resideInAPackage("io.topicwarden.core..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "io.topicwarden.core..",
            "org.jspecify..",
            "com.google.re2j",
            "java.lang..",
            "java.math",
            "java.time..",
            "java.util..",
            "")
        .check(product);
    noClasses()
        .that()
        .resideInAPackage("io.topicwarden.core..")
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(System.class, Clock.class, Thread.class)
        .check(product);
    Map.of(
            "org.apache.kafka..", "io.topicwarden.kafka..",
            "io.javaoperatorsdk..", "io.topicwarden.operator..")
        .forEach(
            (library, onlyUser) ->
                noClasses()
                    .that()
                    .resideOutsideOfPackage(onlyUser)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(library)
                    .check(product));
    noClasses()
        .that()
        .resideInAnyPackage("io.topicwarden.api..", "io.topicwarden.kafka..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.topicwarden.operator..", "io.topicwarden.admission..", "io.topicwarden.cli..")
        .check(product);
  }
}
