package io.topicwarden.faults;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.testbed.Install;
import io.topicwarden.testbed.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** A short fault run: each kind of fault once. */
@Isolated
class FaultsIT {

  @Test
  void nothingIsLostOrLeftBehindUnlessAGuardIsSwitchedOff() {
    Needs.realApiServer();
    try (FaultRun run = new FaultRun(1)) {
      run.strike(Fault.values().length);
      System.out.println(run.check());

      run.switchOff(Hazard.RETENTION_CUT);
      Install.eventually()
          .untilAsserted(
              () -> {
                run.editForAMoment();
                assertThatThrownBy(run::assertNoRecordIsLost)
                    .hasMessageContaining("lost without approval");
              });
    }
  }
}
