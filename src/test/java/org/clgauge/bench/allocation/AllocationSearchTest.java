package org.clgauge.bench.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class AllocationSearchTest {
  @Property(seed = "4", tries = 500)
  void findsTheLargestBufferThatHoldsItsData(
      @ForAll @LongRange(min = 1, max = 200_000) long cap,
      @ForAll @LongRange(max = 200_000) long accepted,
      @ForAll @LongRange(max = 200_000) long real,
      @ForAll @LongRange(min = 100, max = 200_000) long reported) {
    FakeMemory memory = new FakeMemory(cap, accepted, real);
    AllocationSearch.Result found =
        AllocationSearch.largest(memory, new Obstacle.Cap(cap, ""), reported);

    assertThat(found.usableMib()).isEqualTo(Math.min(cap, Math.min(accepted, real)));
    assertThat(found.stoppedBy()).isInstanceOf(obstacle(cap, accepted, real));
    assertThat(memory.held).isZero();
  }

  @Property(seed = "5", tries = 500)
  void findsTheTotalThatHoldsItsData(
      @ForAll @LongRange(min = 1, max = 200_000) long cap,
      @ForAll @LongRange(max = 200_000) long accepted,
      @ForAll @LongRange(max = 200_000) long real,
      @ForAll @LongRange(min = 100, max = 50_000) long piece) {
    FakeMemory memory = new FakeMemory(cap, accepted, real);

    AllocationSearch.Result found =
        AllocationSearch.total(memory, new Obstacle.Cap(cap, ""), piece);

    assertThat(found.usableMib()).isEqualTo(Math.min(cap, Math.min(accepted, real)));
    assertThat(found.stoppedBy()).isInstanceOf(obstacle(cap, accepted, real));
    assertThat(memory.held).isZero();
  }

  @Property(seed = "6", tries = 200)
  void findsALimitOnOneBufferThatIsNeitherTheReportedOneNorTheTotal(
      @ForAll @LongRange(min = 1, max = 80_000) long largest) {
    FakeMemory memory = new FakeMemory(81_000, 80_000, 80_000);
    memory.largest = largest;
    assertThat(AllocationSearch.largest(memory, new Obstacle.Cap(81_000, ""), 20_000).usableMib())
        .isEqualTo(largest);
  }

  @Property(seed = "7", tries = 5)
  void aBufferJustLargerThanTheTotalIsFoundWithoutBisecting(
      @ForAll @LongRange(max = 1) long overhead) {
    FakeMemory memory = new FakeMemory(81_000, 80_548, 80_548);
    memory.overhead = overhead;
    assertThat(AllocationSearch.largest(memory, new Obstacle.Cap(81_000, ""), 20_269).usableMib())
        .isEqualTo(80_548);
    assertThat(memory.nearlyAllAccepted).isEqualTo(1);
  }

  private static Class<?> obstacle(long cap, long accepted, long real) {
    return real < Math.min(cap, accepted)
        ? Obstacle.WrongReadBack.class
        : accepted < cap ? Obstacle.DriverError.class : Obstacle.Cap.class;
  }

  /** It accepts so much in all, and keeps the data of only so much. */
  private static final class FakeMemory implements Memory {
    private final long cap;
    private final long accepted;
    private final long real;
    private long largest = Long.MAX_VALUE;
    private long overhead;
    private long held;
    private long buffers;
    private int nearlyAllAccepted;

    FakeMemory(long cap, long accepted, long real) {
      this.cap = cap;
      this.accepted = accepted;
      this.real = real;
    }

    @Override
    public Optional<Obstacle> accepts(long mib) {
      assertThat(held + mib).as("what the search asks for").isBetween(1L, cap);
      boolean fits = held + buffers * overhead + mib <= accepted && mib <= largest;
      nearlyAllAccepted += fits && mib > accepted / 2 ? 1 : 0;
      return fits ? Optional.empty() : Optional.of(new Obstacle.DriverError("no"));
    }

    @Override
    public Optional<Obstacle> hold(long mib) {
      Optional<Obstacle> refusal = accepts(mib);
      held += refusal.isEmpty() ? mib : 0;
      buffers += refusal.isEmpty() ? 1 : 0;
      return refusal;
    }

    @Override
    public AllocationSearch.Checked checkAndRelease() {
      long checked = held;
      held = 0;
      buffers = 0;
      return new AllocationSearch.Checked(
          Math.min(checked, real),
          checked > real ? Optional.of(new Obstacle.WrongReadBack("lost")) : Optional.empty());
    }
  }
}
