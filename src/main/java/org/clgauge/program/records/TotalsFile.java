package org.clgauge.program.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.clgauge.results.BadInputException;
import org.jspecify.annotations.Nullable;

/** Reads a process's totals, whose layout is in {@code records.h}. */
final class TotalsFile {
  static final String ENDING = ".totals";

  private static final long MAGIC = 0x3130636572676c63L;
  private static final int MOST_BYTES = 32 << 20;
  private static final int RING = 16;
  private static final int FACTS = 12;

  private enum Kind {
    NONE,
    FUNCTION_NAMES,
    SITE,
    THREAD,
    QUEUE,
    DEVICE,
    KERNEL
  }

  private final ByteBuffer content;
  private final @Nullable Site[] sitesById;
  private final List<String> functions = new ArrayList<>();
  private final List<Activity> activities = new ArrayList<>();
  private final List<Site> sites = new ArrayList<>();
  private final List<RecordedProcess.HostThread> threads = new ArrayList<>();
  private final List<ByteBuffer> queues = new ArrayList<>();
  private final Map<Long, RecordedDevice> devices = new HashMap<>();
  private final Map<Long, Site.Kernel> kernels = new HashMap<>();

  private TotalsFile(byte[] bytes) {
    content = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    sitesById = new Site[bytes.length / 8];
  }

  static Optional<RecordedProcess> read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES);
      if (bytes.length == 0) {
        throw new BadInputException(
            "a process of the program could not be recorded, because %s had no room for its records (a full disk, or ulimit -f). Name another folder with JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=DIR"
                .formatted(System.getProperty("java.io.tmpdir")));
      }
      return new TotalsFile(bytes).process(file);
    } catch (IOException
        | BufferUnderflowException
        | IndexOutOfBoundsException
        | IllegalArgumentException damaged) {
      throw new BadInputException(
          "the record file %s is cut or damaged, so the program's calls cannot be counted. Make sure that nothing else changes the temporary folder, and run it again"
              .formatted(file),
          damaged);
    }
  }

  /** Empty if the process ended before it had begun its first call. */
  private Optional<RecordedProcess> process(Path file) {
    require(content.getLong() == MAGIC);
    long used = amount(content);
    long pid = amount(content);
    long firstCallAt = amount(content);
    long firstCommandAt = amount(content);
    long lastWorkAt = amount(content);
    long recorderNanos = amount(content);
    content.getLong();
    long peakBytes = content.getLong();
    long entries = amount(content);
    boolean stopped = content.getLong() != 0;
    boolean lacksDetail = content.getLong() != 0;
    long calls = amount(content);
    int[] lastCalls = ring(content);
    byte[] newest = new byte[Timeline.NEWEST_ENTRIES * Timeline.ENTRY_BYTES];
    content.get(newest);
    require(used >= content.position() && used <= content.limit());
    while (content.position() < used) {
      readRecord();
    }
    if (threads.isEmpty() && calls == 0) {
      return Optional.empty();
    }
    String name = String.valueOf(file.getFileName()).replace(ENDING, Timeline.ENDING);
    return Optional.of(
        new RecordedProcess(
            pid,
            firstCallAt,
            firstCommandAt,
            lastWorkAt,
            recorderNanos,
            Math.max(0, peakBytes),
            lacksDetail,
            List.copyOf(sites),
            latest(lastCalls, calls, calls),
            List.copyOf(threads),
            queues.stream().map(this::queue).toList(),
            new Timeline(file.resolveSibling(name), entries, newest, stopped, sitesById)));
  }

  private void readRecord() {
    int id = content.position();
    Kind kind = Kind.values()[content.getInt()];
    int length = content.getInt();
    require(length >= 8 && length % 8 == 0);
    ByteBuffer record = content.slice(id + 8, length - 8).order(ByteOrder.nativeOrder());
    content.position(id + length);
    switch (kind) {
      case FUNCTION_NAMES -> {
        facts(record);
        texts(record).stream().filter(name -> !name.isEmpty()).forEach(functions::add);
        functions.forEach(name -> activities.add(Activity.of(name)));
      }
      case SITE -> {
        Site site = site(record);
        sitesById[id / 8] = site;
        if (site.count() > 0) {
          sites.add(site);
        }
      }
      case THREAD -> {
        long thread = amount(record);
        long since = amount(record);
        int function = (int) record.getLong();
        threads.add(
            new RecordedProcess.HostThread(
                thread, since, functions.get(function), activities.get(function)));
      }
      case QUEUE -> queues.add(record);
      case DEVICE -> {
        long[] facts = facts(record);
        List<String> texts = texts(record);
        devices.put((long) id, RecordedDevice.of(facts, texts));
      }
      case KERNEL -> {
        long[] facts = facts(record);
        kernels.put(
            (long) id,
            new Site.Kernel(texts(record).get(0), facts[0], facts[1], facts[2], facts[3]));
      }
      case NONE -> require(false);
    }
  }

  private Site site(ByteBuffer record) {
    int function = record.getInt();
    int status = record.getInt();
    int bits = record.getInt();
    Set<Site.Flag> flags = EnumSet.allOf(Site.Flag.class);
    flags.removeIf(flag -> (bits >> bitOf(flag) & 1) == 0);
    RecordedDevice device = devices.get((long) record.getInt());
    long subject = record.getLong();
    List<Long> global = sizes(record);
    List<Long> local = sizes(record);
    Activity activity = activities.get(function);
    Site.Kernel kernel = activity == Activity.LAUNCH ? kernels.get(subject) : null;
    return new Site(
        functions.get(function),
        activity,
        status,
        flags,
        device,
        subject,
        kernel == null ? null : new Site.Launch(kernel, global, local),
        amount(record),
        amount(record),
        amount(record),
        amount(record),
        Math.max(0, record.getLong()),
        new Site.Sample(
            amount(record), amount(record), amount(record), estimate(record), estimate(record)));
  }

  @SuppressWarnings("EnumOrdinal") // The order is that of the file's format.
  private static int bitOf(Site.Flag flag) {
    return flag.ordinal();
  }

  private RecordedProcess.Queue queue(ByteBuffer record) {
    RecordedDevice device = devices.get(record.getLong());
    boolean outOfOrder = (record.getLong() & 1) != 0;
    long launched = amount(record);
    long unfinished = Math.max(0, launched - amount(record));
    return new RecordedProcess.Queue(
        device, outOfOrder, unfinished, latest(ring(record), launched, unfinished));
  }

  /** The last sites of a ring, oldest first. */
  private List<Site> latest(int[] ring, long position, long wanted) {
    return LongStream.range(position - Math.min(RING, wanted), position)
        .mapToObj(at -> sitesById[ring[(int) (at % RING)] / 8])
        .filter(Objects::nonNull)
        .toList();
  }

  private static int[] ring(ByteBuffer record) {
    int[] ring = new int[RING];
    record.asIntBuffer().get(ring);
    record.position(record.position() + RING * Integer.BYTES);
    return ring;
  }

  private static List<Long> sizes(ByteBuffer record) {
    return LongStream.of(record.getLong(), record.getLong(), record.getLong())
        .takeWhile(size -> size > 0)
        .boxed()
        .toList();
  }

  private static long[] facts(ByteBuffer record) {
    return LongStream.generate(record::getLong).limit(FACTS).toArray();
  }

  private static List<String> texts(ByteBuffer record) {
    return List.of(UTF_8.decode(record).toString().split("\0", -1));
  }

  /** A count or a time, which is small enough for sums not to overflow. */
  private static long amount(ByteBuffer record) {
    long value = record.getLong();
    require(value >= 0 && value < Timeline.LONGEST_NANOS);
    return value;
  }

  private static double estimate(ByteBuffer record) {
    double value = record.getDouble();
    require(value >= 0 && value < 1e40);
    return value;
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException("a value cannot be right");
    }
  }
}
