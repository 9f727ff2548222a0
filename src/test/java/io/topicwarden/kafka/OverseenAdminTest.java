package io.topicwarden.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

class OverseenAdminTest {
  @Test
  void everyAdminCallThatIsNoReadPassesTheGate() {
    List<String> writes =
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("io.topicwarden.kafka")
                .stream()
                .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                .filter(call -> call.getTargetOwner().isEquivalentTo(Admin.class))
                .map(call -> call.getName())
                .filter(name -> !name.matches("describe.*|list.*|close"))
                .toList();

    assertThat(writes)
        .contains("createTopics")
        .isSubsetOf(
            Stream.of(OverseenAdmin.class.getDeclaredMethods()).map(Method::getName).toList());
  }
}
