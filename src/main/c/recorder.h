// The recorder is preloaded into a program, and writes down its OpenCL calls (see records.h).
//
// A call arrives in entry.c, and intercept() hands it to the function's hook (see functions.h).
// The hook may change the arguments, calls call_driver() once, and notes what the call was about.
// One lock guards all state. It is never held during a call to the driver that could wait.
#pragma once
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#include <CL/cl.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "functions.h"
#include "records.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

#define AS_ID(name, ...) ID_##name,
enum function { ALL_FUNCTIONS(AS_ID) FUNCTION_COUNT };

// Every argument and result in OpenCL is an integer or a pointer. x86-64 and arm64 pass each in one
// 64-bit word and let a function ignore extra arguments, so one signature serves all functions.
union word {
  void *pointer;
  size_t size;  // also the 64-bit flags
  cl_uint number;
  cl_int status;
};
enum { MOST_ARGUMENTS = 14 };
#define WORDS                                                                               \
  union word a, union word b, union word c, union word d, union word e, union word f,       \
      union word g, union word h, union word i, union word j, union word k, union word l,   \
      union word m, union word n
typedef union word (*any_function)(WORDS);

struct call {
  enum function function;
  any_function real;
  union word *arg;
  union word result;
  struct site_key key;  // its status is set by call_driver()
  uint64_t bytes;
  uint64_t start, end, shared_start;
  struct queue *queue;
  bool timeable;      // whether its queue has profiling
  struct site *site;  // if the hook has looked it up
};

enum result_kind { STATUS, OBJECT, OTHER };
struct function_info {
  const char *name;
  int arguments;
  enum result_kind result;
  void (*hook)(struct call *);
};
extern const struct function_info functions[FUNCTION_COUNT];

#define AS_HOOK(name, arguments, result, hook) void hook(struct call *call);
ALL_FUNCTIONS(AS_HOOK)

// The loader's functions that the recorder calls for itself. Those calls are not recorded.
#define OWN_CALLS(X)                                                                     \
  X(clGetPlatformInfo) X(clGetDeviceIDs) X(clGetDeviceInfo) X(clGetCommandQueueInfo)     \
  X(clGetMemObjectInfo) X(clGetImageInfo) X(clGetProgramInfo) X(clGetKernelInfo)         \
  X(clGetKernelWorkGroupInfo) X(clGetEventInfo) X(clGetEventProfilingInfo)               \
  X(clGetProgramBuildInfo) X(clRetainEvent) X(clReleaseEvent)                            \
  X(clGetSamplerInfo) X(clCreateBuffer) X(clReleaseMemObject) X(clEnqueueReadBuffer)     \
  X(clEnqueueReadImage) X(clEnqueueCopyBuffer) X(clEnqueueCopyImageToBuffer) X(clFlush)  \
  X(clWaitForEvents) X(clCreateProgramWithSource) X(clBuildProgram) X(clReleaseProgram)  \
  X(clCreateKernel) X(clSetKernelArg) X(clReleaseKernel) X(clSetCommandQueueProperty)
#define AS_POINTER(name) __typeof__(name) *(name);
extern struct driver {
  OWN_CALLS(AS_POINTER)
} driver;

// A command queue's launches and timed commands. A later queue takes over that of a released one.
struct queue {
  struct queue *next;
  struct queue_record *record;
  uint16_t number;
  bool in_use, collecting;
  bool switches_profiling;  // whether its profiling is on only while timed commands are enqueued
  uint32_t timed_enqueues;  // that are under way
  cl_device_id device;
  cl_event last_event;  // of the last command, if the program asked for it
  struct timed_command *oldest, *newest;
};

// What is known of one of the program's handles, or of a pointer that the driver gave it.
struct object {
  struct object *next;
  const void *handle;
  enum object_kind {
    A_DEVICE, A_QUEUE, A_MEMORY, A_MAPPING, A_SVM, A_PROGRAM, A_KERNEL,
    A_KEPT_PROGRAM, A_KEPT_KERNEL, A_SAMPLER  // only with a plan (see follow.h)
  } kind;
  uint32_t references;
  union {
    uint32_t device;  // its record
    void *kept;
    struct {
      struct queue *state;
      bool timeable, hides_profiling;
      cl_queue_properties asked[16];  // the program's own list
      size_t asked_bytes;
    } queue;
    struct {
      uint64_t bytes, allocated_bytes, element_bytes;
      bool pinned, imported, used;
    } memory;
    struct {
      uint64_t source, build;  // checksums
      bool from_binary;
    } program;
    struct {
      uint64_t build, identity;  // checksums of its build, and of that with its name
      bool has_unused_buffer;
    } kernel;
  };
};

enum { SITE_BUCKETS = 1 << 14, MOST_PINNED = 1024 };

// All that belongs to one process. A forked child starts a new one.
extern struct recorder {
  // What every call changes shares a cache line, which moves between the cores of its threads.
  struct {
    _Alignas(64) bool locked;
    uint32_t calls_under_way, timed_in_flight;
    uint64_t shared_clock, shared_clock_at, last_poll_at;
    size_t object_count;
  };
  bool every_launch, has_plan;
  // files.c
  bool totals_full;
  struct header *header;
  uint64_t totals_bytes;
  int64_t *bytes_left;  // shared by all processes of the program
  // objects.c
  struct object **objects;
  struct object *spare_objects;
  size_t object_buckets;
  // queues.c and timing.c
  struct queue *queues;
  uint64_t random, last_command_at, command_gap, last_burst_at, allowance_at;
  uint32_t queue_count, queues_in_use, burst_left;
  // calls.c
  uint32_t threads;
  char name[32];
  struct site *plain_sites[FUNCTION_COUNT];
  uint32_t site_buckets[SITE_BUCKETS];
  // transfers.c
  size_t pinned_count;
  struct pinned_range {
    uintptr_t start, end;
  } pinned[MOST_PINNED];
  // kernels.c
  struct known_kernel *kernels[1024];
} *recorder;

// A mutex would cost two atomic operations, and a launch takes the lock several times.
void wait_for_lock(void);
static inline void lock(void) {
  if (__atomic_exchange_n(&recorder->locked, true, __ATOMIC_ACQUIRE)) wait_for_lock();
}
static inline void unlock(void) { __atomic_store_n(&recorder->locked, false, __ATOMIC_RELEASE); }
static inline bool succeeded(const struct call *call) { return call->key.status == CL_SUCCESS; }
static inline uint64_t bit_length(uint64_t n) { return n ? 64 - (uint64_t)__builtin_clzll(n) : 0; }
static inline void *record_at(uint64_t id) { return (char *)recorder->header + id; }
static inline uint32_t id_of(const void *record) {
  return (uint32_t)((const char *)record - (const char *)recorder->header);
}

static inline uint64_t checksum(uint64_t seed, const void *data, size_t bytes) {
  for (size_t at = 0; at < bytes; at += sizeof seed) {
    uint64_t word = 0;
    if (bytes - at >= sizeof word) {
      memcpy(&word, (const char *)data + at, sizeof word);
    } else {
      memcpy(&word, (const char *)data + at, bytes - at);
    }
    seed = (seed ^ word) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    seed ^= seed >> 29;
  }
  return seed;
}

// entry.c
bool has_driver(void);
bool is_loader_or_recorder(const void *address);

// calls.c
union word intercept(enum function function, any_function real, union word *arg, const void *caller);
uint64_t now(void);
struct site *site_of(const struct site_key *key);  // with the lock

// files.c; these three need the lock
void *new_record(enum record_kind kind, size_t bytes);  // zeroed; NULL when there is no room
uint32_t describe(enum record_kind kind, const uint64_t facts[FACTS], const char *text, size_t bytes);
void add_to_timeline(struct timeline_entry entry);
// and these do not
bool open_files(struct recorder *fresh);
int open_file(const char *name, const char *ending, int flags);  // in the records' folder
bool has_room(int file, uint64_t offset, uint64_t bytes, uint64_t spare_bytes);
bool claim_file(const char *name);  // false if a process has already done so
void save_file(const char *name, const void *data, size_t bytes);

// objects.c; with the lock
struct object *find_object(const void *handle, enum object_kind kind);
struct object *add_object(const void *handle, enum object_kind kind);  // NULL without memory
bool release_object(const void *handle, enum object_kind kind, struct object *last_state);

// devices.c
uint32_t device_record(cl_device_id device);

// queues.c
void find_queue(struct call *call);  // with the lock, which it may let go of for a moment
void begin_timed_enqueue(const struct call *call);  // these two need the lock
void end_timed_enqueue(const struct call *call);
void queue_has_finished(struct queue *queue, uint64_t launches);

// timing.c
void enqueue(struct call *call, bool is_launch);  // after find_queue(); it lets go of the lock
void collect_times(struct queue *queue);  // of all queues if NULL

// kernels.c; with the lock
void add_kernel(cl_kernel kernel, uint64_t build, const char *name);

// memory.c; with the lock
bool is_first_use(const void *memory);

// follow.c
bool open_plan(void);
void follow(struct call *call, bool in_callback);  // in place of the hook, which it calls

// programs.c
void save_binary(cl_kernel kernel, cl_device_id device, uint64_t build);
