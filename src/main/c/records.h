// The files that a recorded process writes, which org.clgauge.program.records reads. The totals are
// mapped into memory, so they hold all that was recorded even after kill -9. Times are nanoseconds of
// CLOCK_MONOTONIC.
//
//   NAME.totals    a header, and then records that are updated in place. A record's id is its offset.
//   NAME.timeline  an entry for each call and each timed command, until the size limit is reached.
//                  The newest entries are in the header, and are moved here when they fill it.
#pragma once
#include <stdint.h>

#define TOTALS_MAGIC UINT64_C(0x3130636572676c63)  // "clgrec01"

enum { LAST_CALLS = 16, LAST_LAUNCHES = 16, FACTS = 12, NEWEST_ENTRIES = 2048 };

enum { ON_DEVICE = 1, NESTED = 2 };

struct timeline_entry {
  uint32_t site;  // ids are multiples of 8, so the low bits hold ON_DEVICE and NESTED
  uint16_t queue;
  uint16_t thread_or_weight;
  uint64_t start;
  uint64_t duration;
  uint64_t bytes_or_device_start;  // for a command on the device, its start by the device's clock
};

struct header {
  uint64_t magic;
  uint64_t used_bytes;
  uint64_t pid;
  uint64_t first_call_at;
  uint64_t first_command_at;
  uint64_t last_work_at;  // when the last command or wait returned
  uint64_t recorder_ns;   // the recorder's own time between calls, if every launch is timed
  uint64_t allocated_bytes;
  uint64_t peak_bytes;
  uint64_t timeline_entries;
  uint64_t timeline_stopped_at;
  uint64_t calls_without_detail;  // not 0 if any were counted under their function alone
  uint64_t calls;
  uint32_t last_calls[LAST_CALLS];  // sites, in a ring whose position is `calls`
  struct timeline_entry newest[NEWEST_ENTRIES];  // a ring whose position is `timeline_entries`
};

enum record_kind { FUNCTION_NAMES = 1, SITE, THREAD, QUEUE, DEVICE, KERNEL };

struct record {
  uint32_t kind;
  uint32_t bytes;
};

enum site_flag {
  BLOCKING = 1,
  PINNED = 2,       // the host's side of the transfer is a mapped CL_MEM_ALLOC_HOST_PTR buffer
  FIRST_USE = 4,    // of a new buffer, which is when most drivers allocate it
  GIVES_EVENT = 8,  // the program asked for an event
  IMPORTED = 16,    // the memory object belongs to OpenGL or another API
  FROM_BINARY = 32,
  LAST_REFERENCE = 64,
  AFTER_LAUNCHES = 128,  // the transfer may have had to wait for launches before it
};

// What the calls of one site have in common.
struct site_key {
  uint32_t function;  // an index into the FUNCTION_NAMES record
  int32_t status;
  uint32_t flags;
  uint32_t device;
  uint64_t subject;  // a launch's kernel, a build's checksum, or the bit length of a size in bytes
  uint64_t global[3];
  uint64_t local[3];
};

// The totals of all calls that are alike.
struct site {
  struct record record;
  struct site_key key;
  uint64_t count;
  uint64_t host_ns;
  uint64_t wall_ns;  // as host_ns, but calls that run at the same time share that time
  uint64_t first_ns;
  uint64_t bytes;
  uint64_t timed;
  uint64_t bad_timestamps;
  uint64_t weight;     // the number of commands that the timed ones stand for
  double weighted_ns;  // their estimated time on the device
  double variance;     // of that estimate
  // The rest is the recorder's working state.
  uint64_t last_device_ns, usual_step_ns;
  uint32_t block_size, block_position, block_choice;
  uint32_t next_in_bucket;
};

struct thread_record {
  struct record record;
  uint64_t id;
  uint64_t in_call_since;  // 0 between calls
  uint64_t function;
};

struct queue_record {
  struct record record;
  uint64_t device;
  uint64_t properties;  // as the program asked for them
  uint64_t launched;
  uint64_t finished;                      // the launches that are known to have ended
  uint32_t last_launches[LAST_LAUNCHES];  // sites, in a ring whose position is `launched`
};

// FUNCTION_NAMES, DEVICE and KERNEL: numbers, and then strings that each end in a zero byte.
struct description {
  struct record record;
  uint64_t facts[FACTS];
  char text[];
};
