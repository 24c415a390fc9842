// The record files. Space is reserved before it is mapped, since a write to a mapped page that a
// full disk cannot hold would kill the program. No descriptor stays open for the program to find.
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "recorder.h"

enum {
  TOTALS_STEP = 128 << 10,
  MOST_TOTALS_BYTES = 32 << 20,
  // Only totals are written into the last of the disk, which the program may need itself.
  SPARE_DISK_BYTES = 256 << 20,
};
_Static_assert(sizeof(struct header) + FUNCTION_COUNT * (sizeof(struct site) + 64) < TOTALS_STEP,
               "the first step must hold each function's name and site");

static char folder[PATH_MAX];
static bool every_launch;

// The program may clear its environment before its first call.
__attribute__((constructor)) static void read_settings(void) {
  const char *given = getenv("CLGAUGE_RECORDS");
  if (given && strlen(given) < sizeof folder) memcpy(folder, given, strlen(given) + 1);
  every_launch = getenv("CLGAUGE_EVERY_LAUNCH") != NULL;
}

int open_file(const char *name, const char *ending, int flags) {
  char path[PATH_MAX];
  int length = snprintf(path, sizeof path, "%s/%s%s", folder, name, ending);
  return length < PATH_MAX ? open(path, O_RDWR | O_CLOEXEC | flags, 0600) : -1;
}

// Growing a file past `ulimit -f` would raise SIGXFSZ.
bool has_room(int file, uint64_t offset, uint64_t bytes, uint64_t spare_bytes) {
  struct rlimit limit;
  struct statvfs disk;
  return file >= 0 && getrlimit(RLIMIT_FSIZE, &limit) == 0 && offset + bytes <= limit.rlim_cur &&
         fstatvfs(file, &disk) == 0 &&
         (disk.f_blocks == 0 || (uint64_t)disk.f_bavail * disk.f_frsize >= bytes + spare_bytes);
}

static bool reserve_totals(int file, uint64_t offset) {
  return has_room(file, offset, TOTALS_STEP, 0) &&
         posix_fallocate(file, (off_t)offset, TOTALS_STEP) == 0;
}

static void *map(int file, size_t bytes) {
  void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

static void close_file(int file) {
  if (file >= 0) close(file);
}

static bool take_from_limit(size_t bytes) {
  return recorder->bytes_left &&
         __atomic_sub_fetch(recorder->bytes_left, (int64_t)bytes, __ATOMIC_RELAXED) >= 0;
}

bool open_files(struct recorder *fresh) {
  // Another library's constructor may call OpenCL before ours has run.
  if (!*folder) read_settings();
  if (!*folder) return false;
  fresh->every_launch = every_launch;
  fresh->has_plan = open_plan();
  (void)snprintf(fresh->name, sizeof fresh->name, "%016" PRIx64 "-%d", now(), (int)getpid());
  int totals = open_file(fresh->name, ".totals", O_CREAT | O_EXCL);
  if (reserve_totals(totals, 0)) fresh->header = map(totals, MOST_TOTALS_BYTES);
  close_file(totals);
  if (!fresh->header) return false;
  fresh->totals_bytes = TOTALS_STEP;
  fresh->header->used_bytes = sizeof(struct header);
  fresh->header->pid = (uint64_t)getpid();
  fresh->header->magic = TOTALS_MAGIC;
  int limit = open_file("bytes-left", "", 0);
  if (limit >= 0) fresh->bytes_left = map(limit, sizeof *fresh->bytes_left);
  close_file(limit);
  return true;
}

static bool grow_totals(void) {
  if (recorder->totals_full || recorder->totals_bytes == MOST_TOTALS_BYTES) return false;
  int file = open_file(recorder->name, ".totals", 0);
  recorder->totals_full = !reserve_totals(file, recorder->totals_bytes);
  close_file(file);
  if (!recorder->totals_full) recorder->totals_bytes += TOTALS_STEP;
  return !recorder->totals_full;
}

void *new_record(enum record_kind kind, size_t bytes) {
  struct header *header = recorder->header;
  bytes = (bytes + 7) / 8 * 8;
  while (header->used_bytes + bytes > recorder->totals_bytes) {
    if (!grow_totals()) return NULL;
  }
  struct record *record = record_at(header->used_bytes);
  *record = (struct record){kind, (uint32_t)bytes};
  __atomic_store_n(&header->used_bytes, header->used_bytes + bytes, __ATOMIC_RELEASE);
  return record;
}

uint32_t describe(enum record_kind kind, const uint64_t facts[FACTS], const char *text,
                  size_t bytes) {
  struct description *description = new_record(kind, sizeof *description + bytes);
  if (!description) return 0;
  memcpy(description->facts, facts, sizeof description->facts);
  memcpy(description->text, text, bytes);
  return id_of(description);
}

// Writes at the end of a file, unless that would pass the size limit or take the last of the disk.
static bool append(const char *name, const char *ending, const void *data, size_t bytes) {
  int file = take_from_limit(bytes) ? open_file(name, ending, O_CREAT) : -1;
  off_t end = file < 0 ? -1 : lseek(file, 0, SEEK_END);
  bool written = end >= 0 && has_room(file, (uint64_t)end, bytes, SPARE_DISK_BYTES) &&
                 pwrite(file, data, bytes, end) == (ssize_t)bytes;
  close_file(file);
  return written;
}

void add_to_timeline(struct timeline_entry entry) {
  struct header *header = recorder->header;
  if (header->timeline_stopped_at) return;
  uint64_t entries = header->timeline_entries + 1;
  header->newest[(entries - 1) % NEWEST_ENTRIES] = entry;
  // The ring has left the cache since its last turn, and the next lock() would wait for the store.
  __builtin_prefetch(&header->newest[(entries + 4) % NEWEST_ENTRIES], 1);
  if (entries % NEWEST_ENTRIES == 0 &&
      !append(recorder->name, ".timeline", header->newest, sizeof header->newest)) {
    header->timeline_stopped_at = now();
    return;
  }
  __atomic_store_n(&header->timeline_entries, entries, __ATOMIC_RELEASE);
}

bool claim_file(const char *name) {
  int file = open_file(name, "", O_CREAT | O_EXCL);
  close_file(file);
  return file >= 0;
}

void save_file(const char *name, const void *data, size_t bytes) { append(name, "", data, bytes); }
