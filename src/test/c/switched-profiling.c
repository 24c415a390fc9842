// Lets a queue's profiling be switched off and on, as NVIDIA's driver does, and takes that driver's
// name. A launch has timestamps only if profiling was on when it was enqueued. When the process
// exits, it prints how many launches had them.
//
// With SWITCH_DURING_LAUNCH=1, the program's own switch takes effect during another thread's first
// launch, and returns only after the recorder has switched profiling off at that launch's end.
#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "layer.h"

// The queues and events that are without profiling. One that loses its place counts as having it.
enum { PLACES = 1000003 };
static const void *unprofiled[PLACES];
static long profiled_launches;

enum step { AT_START, IN_LAUNCH, PROGRAM_HAS_SWITCHED, RECORDER_HAS_SWITCHED };
static enum step step;

static void advance(enum step from) {
  (void)__sync_val_compare_and_swap(&step, from, from + 1);
}

static void await(enum step wanted) {
  if (!setting("SWITCH_DURING_LAUNCH")) return;
  while (__atomic_load_n(&step, __ATOMIC_ACQUIRE) < wanted) sched_yield();
}

static void set_profiling(const void *handle, bool on) {
  __atomic_store_n(&unprofiled[(uintptr_t)handle % PLACES], on ? NULL : handle, __ATOMIC_RELAXED);
}

static bool has_profiling(const void *handle) {
  return __atomic_load_n(&unprofiled[(uintptr_t)handle % PLACES], __ATOMIC_RELAXED) != handle;
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                            size_t *needed) {
  if (name != CL_PLATFORM_NAME) return next->clGetPlatformInfo(platform, name, size, value, needed);
  return answer_query("NVIDIA CUDA", sizeof "NVIDIA CUDA", size, value, needed);
}

static cl_int set_property(cl_command_queue queue, cl_command_queue_properties properties,
                           cl_bool on, cl_command_queue_properties *old) {
  if (properties != CL_QUEUE_PROFILING_ENABLE) return CL_INVALID_QUEUE_PROPERTIES;
  // Only the program asks for the old properties.
  if (old) {
    await(IN_LAUNCH);
    *old = has_profiling(queue) ? CL_QUEUE_PROFILING_ENABLE : 0;
  }
  set_profiling(queue, on);
  advance(old ? IN_LAUNCH : PROGRAM_HAS_SWITCHED);
  if (old) await(RECORDER_HAS_SWITCHED);
  return CL_SUCCESS;
}

static cl_int release_queue(cl_command_queue queue) {
  set_profiling(queue, true);
  return next->clReleaseCommandQueue(queue);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local, cl_uint waits,
                     const cl_event *wait_list, cl_event *event) {
  advance(AT_START);
  await(PROGRAM_HAS_SWITCHED);
  cl_int status = next->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                               waits, wait_list, event);
  bool on = has_profiling(queue);
  if (status == CL_SUCCESS && event) set_profiling(*event, on);
  if (on) __atomic_add_fetch(&profiled_launches, 1, __ATOMIC_RELAXED);
  return status;
}

static cl_int timestamp(cl_event event, cl_profiling_info name, size_t size, void *value,
                        size_t *needed) {
  if (!has_profiling(event)) return CL_PROFILING_INFO_NOT_AVAILABLE;
  return next->clGetEventProfilingInfo(event, name, size, value, needed);
}

static void install(void) {
  ours.clGetPlatformInfo = platform_info;
  ours.clSetCommandQueueProperty = set_property;
  ours.clReleaseCommandQueue = release_queue;
  ours.clEnqueueNDRangeKernel = launch;
  ours.clGetEventProfilingInfo = timestamp;
}

__attribute__((destructor)) static void report(void) {
  if (profiled_launches) (void)fprintf(stderr, "%ld launches had profiling\n", profiled_launches);
}
