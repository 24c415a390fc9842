// What happens to every call: it is timed, counted under its site, and put on the timeline.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "recorder.h"

#define AS_INFO(name, arguments, result, hook) {#name, arguments, result, hook},
const struct function_info functions[FUNCTION_COUNT] = {ALL_FUNCTIONS(AS_INFO)};

struct recorder *recorder;
static bool has_tried_to_start;
static pthread_mutex_t start_lock = PTHREAD_MUTEX_INITIALIZER;

enum { MOST_THREADS = 4096, POLL_NS = 1000000 };

static _Thread_local struct {
  bool in_recorder;
  const struct call *in_driver;
  int error_number;
  const struct recorder *registered_with;
  struct thread_record *record;
  uint16_t number;
} thread __attribute__((tls_model("initial-exec")));

uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

void wait_for_lock(void) {
  for (int tries = 1; __atomic_load_n(&recorder->locked, __ATOMIC_RELAXED) ||
                      __atomic_exchange_n(&recorder->locked, true, __ATOMIC_ACQUIRE);
       tries++) {
    // The holder may be writing the timeline, or may have lost its core.
    if (tries > 20000) nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
  }
}

// The child must not write into its parent's files.
static void forget_parent(void) {
  recorder = NULL;
  has_tried_to_start = false;
  pthread_mutex_init(&start_lock, NULL);
}

__attribute__((constructor)) static void prepare_process(void) {
  pthread_atfork(NULL, NULL, forget_parent);
  // Before Java 20, a process that Java starts has SIGQUIT blocked.
  const char *launcher = getenv("CLGAUGE_LAUNCHER");
  char parent[16];
  (void)snprintf(parent, sizeof parent, "%d", (int)getppid());
  if (launcher && strcmp(launcher, parent) == 0) {
    sigset_t quit;
    sigemptyset(&quit);
    sigaddset(&quit, SIGQUIT);
    sigprocmask(SIG_UNBLOCK, &quit, NULL);
  }
}

// Each function has a site from the start, so that counting never needs more room.
static void write_functions(void) {
#define AS_NAME(name, ...) #name "\0"
  static const char names[] = ALL_FUNCTIONS(AS_NAME);
  describe(FUNCTION_NAMES, (uint64_t[FACTS]){0}, names, sizeof names - 1);
  for (enum function function = 0; function < FUNCTION_COUNT; function++) {
    recorder->plain_sites[function] = new_record(SITE, sizeof(struct site));
    recorder->plain_sites[function]->key.function = function;
  }
}

// Files are made at the first call, so a process that never uses OpenCL leaves none.
static bool is_recording(void) {
  if (__atomic_load_n(&has_tried_to_start, __ATOMIC_ACQUIRE)) return recorder != NULL;
  if (!has_driver()) return false;
  pthread_mutex_lock(&start_lock);
  if (!has_tried_to_start) {
    struct recorder *fresh = aligned_alloc(_Alignof(struct recorder), sizeof *fresh);
    if (fresh) memset(fresh, 0, sizeof *fresh);
    if (fresh && open_files(fresh)) {
      fresh->random = fresh->header->first_call_at = now();
      recorder = fresh;
      write_functions();
    } else {
      free(fresh);
    }
    __atomic_store_n(&has_tried_to_start, true, __ATOMIC_RELEASE);
  }
  pthread_mutex_unlock(&start_lock);
  return recorder != NULL;
}

struct site *site_of(const struct site_key *key) {
  struct site *plain = recorder->plain_sites[key->function];
  if (memcmp(key, &plain->key, sizeof *key) == 0) return plain;
  uint32_t *bucket = &recorder->site_buckets[checksum(0, key, sizeof *key) % SITE_BUCKETS];
  for (uint32_t id = *bucket; id;) {
    struct site *site = record_at(id);
    if (memcmp(key, &site->key, sizeof *key) == 0) return site;
    id = site->next_in_bucket;
  }
  struct site *site = new_record(SITE, sizeof *site);
  if (!site) {
    recorder->header->calls_without_detail++;
    return plain;
  }
  site->key = *key;
  site->next_in_bucket = *bucket;
  *bucket = id_of(site);
  return site;
}

// A clock that runs n times slower while n calls are under way. By it, the calls of all threads
// add up to the wall time during which any call was under way.
static uint64_t shared_clock(uint64_t time) {
  if (time > recorder->shared_clock_at) {
    uint32_t calls = recorder->calls_under_way;
    if (calls) recorder->shared_clock += (time - recorder->shared_clock_at) / calls;
    recorder->shared_clock_at = time;
  }
  return recorder->shared_clock;
}

static void mark_thread(const struct call *call) {
  if (thread.registered_with != recorder) {
    thread.registered_with = recorder;
    thread.record =
        recorder->threads < MOST_THREADS ? new_record(THREAD, sizeof *thread.record) : NULL;
    thread.number = thread.record ? (uint16_t)++recorder->threads : 0;
    if (thread.record) thread.record->id = (uint64_t)syscall(SYS_gettid);
  }
  if (!thread.record) return;
  thread.record->function = call ? call->function : 0;
  thread.record->in_call_since = call ? call->start : 0;
}

static union word invoke(any_function real, const union word *arg) {
  return real(arg[0], arg[1], arg[2], arg[3], arg[4], arg[5], arg[6], arg[7], arg[8], arg[9],
              arg[10], arg[11], arg[12], arg[13]);
}

void call_driver(struct call *call) {
  const struct function_info *info = &functions[call->function];
  cl_int own_status = CL_SUCCESS;
  bool gives_object = info->result == OBJECT;
  union word *status = &call->arg[gives_object ? info->arguments - 1 : 0];
  if (gives_object && !status->pointer) status->pointer = &own_status;

  const struct call *outer = thread.in_driver;
  // A hook may try again with other arguments, and that is still one call.
  if (!call->start) {
    call->start = now();
    lock();
    call->shared_start = shared_clock(call->start);
    recorder->calls_under_way++;
    mark_thread(call);
    unlock();
  }

  thread.in_driver = call;
  thread.in_recorder = false;
  errno = thread.error_number;
  call->result = invoke(call->real, call->arg);
  thread.error_number = errno;
  thread.in_recorder = true;
  thread.in_driver = outer;
  call->end = now();

  if (info->result == STATUS) call->key.status = call->result.status;
  if (gives_object) call->key.status = *(cl_int *)status->pointer;
  if (status->pointer == &own_status) status->pointer = NULL;
}

// Returns whether it is time to look for timed commands that have ended.
static bool count(const struct call *call) {
  struct header *header = recorder->header;
  uint64_t duration = call->end - call->start;
  lock();
  struct site *site = call->site && succeeded(call) ? call->site : site_of(&call->key);
  site->wall_ns += shared_clock(call->end) - call->shared_start;
  recorder->calls_under_way--;
  mark_thread(thread.in_driver);
  if (site->count++ == 0) site->first_ns = duration;
  site->host_ns += duration;
  site->bytes += call->bytes;
  header->last_calls[header->calls++ % LAST_CALLS] = id_of(site);
  if (call->queue && call->end > header->last_work_at) header->last_work_at = call->end;
  add_to_timeline((struct timeline_entry){id_of(site) | (thread.in_driver ? NESTED : 0),
                                          call->queue ? call->queue->number : 0, thread.number,
                                          call->start, duration, call->bytes});
  bool is_due = recorder->timed_in_flight && call->end > recorder->last_poll_at + POLL_NS;
  if (is_due) recorder->last_poll_at = call->end;
  unlock();
  return is_due;
}

static void add_recorder_time(uint64_t duration) {
  lock();
  if (recorder->header->first_command_at) recorder->header->recorder_ns += duration;
  unlock();
}

// A call during another comes from one of the program's callbacks, or from the loader or a wrapper
// library that is passing the first call on.
static bool is_passed_on(enum function function, const void *caller) {
  return thread.in_driver &&
         (thread.in_driver->function == function || is_loader_or_recorder(caller));
}

union word intercept(enum function function, any_function real, union word *arg,
                     const void *caller) {
  if (thread.in_recorder || is_passed_on(function, caller)) return invoke(real, arg);
  thread.in_recorder = true;
  thread.error_number = errno;
  struct call call = {.function = function, .real = real, .arg = arg, .key.function = function};
  bool records = is_recording();
  if (records) {
    // Only timing every launch takes long enough to be mistaken for the program's own work.
    uint64_t entered_at = recorder->every_launch && !thread.in_driver ? now() : 0;
    if (recorder->has_plan) {
      follow(&call, thread.in_driver);
    } else {
      functions[function].hook(&call);
    }
    // A callback may run while the driver holds its own locks.
    if (count(&call) && !thread.in_driver) collect_times(NULL);
    if (entered_at) add_recorder_time(now() - entered_at - (call.end - call.start));
  }
  errno = thread.error_number;
  thread.in_recorder = false;
  return records ? call.result : invoke(real, arg);
}
