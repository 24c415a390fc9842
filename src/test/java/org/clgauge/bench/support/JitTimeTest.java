package org.clgauge.bench.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JitTimeTest {
  /** Starting JUnit has given the compiler plenty to do. */
  @Test
  void theCompilersTimeIsPartOfTheProcessAndNotOfThisThread() {
    long own = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    long jit = JitTime.now().nanosSince(new JitTime(Map.of()));
    long process =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime();

    assertThat(jit).isPositive().isLessThan(process - own / 2);
  }

  @Test
  void aThreadThatHasEndedTakesNothingAway() {
    JitTime before = new JitTime(Map.of("1", 500L, "2", 70L));
    JitTime after = new JitTime(Map.of("2", 100L, "3", 4L));

    assertThat(after.nanosSince(before)).isEqualTo(34);
  }
}
