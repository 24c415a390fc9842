// A GPU whose events have an H100's costs, for kernels whose second argument is a number of steps.
// A launch takes 2 µs and 20 ns a step. An event adds 2 µs, or 3.5 µs to the first launch after a
// wait. The kernels do no step, and the host sleeps until they would have ended.
// Reading a timestamp takes the host 0.2 ms, so that the cost of timing every launch stands out.
#include <stdbool.h>
#include <time.h>

#include "layer.h"

enum { EVENTS = 4096 };
static struct {
  cl_event event;
  cl_ulong start, end;
} times[EVENTS];
static size_t timed;
static cl_uint steps;
static cl_ulong busy_until;
static bool has_waited;

// PoCL stamps its other commands by this clock.
static cl_ulong now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC_RAW, &time);
  return (cl_ulong)time.tv_sec * 1000000000 + (cl_ulong)time.tv_nsec;
}

static void sleep_until(cl_ulong time) {
  while (now() < time) nanosleep(&(struct timespec){.tv_nsec = 10000}, NULL);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  if (index == 1) memcpy(&steps, value, sizeof steps);
  return next->clSetKernelArg(kernel, index, size, value);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local, cl_uint waits,
                     const cl_event *wait_list, cl_event *event) {
  cl_ulong start = busy_until > now() ? busy_until : now();
  busy_until = start + 2000 + 20 * (cl_ulong)steps;
  if (event) busy_until += has_waited ? 3500 : 2000;
  has_waited = false;
  if (!event) return CL_SUCCESS;
  cl_int status = next->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  size_t at = timed++ % EVENTS;
  times[at].event = *event;
  times[at].start = start;
  times[at].end = busy_until;
  return status;
}

static cl_int after_wait(cl_int status) {
  sleep_until(busy_until);
  has_waited = true;
  return status;
}

static cl_int finish(cl_command_queue queue) { return after_wait(next->clFinish(queue)); }

static cl_int wait_for(cl_uint count, const cl_event *events) {
  return after_wait(next->clWaitForEvents(count, events));
}

static cl_int timestamp(cl_event event, cl_profiling_info name, size_t size, void *value,
                        size_t *needed) {
  cl_command_type type = 0;
  next->clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
  for (size_t back = 1; type == CL_COMMAND_MARKER && back <= timed; back++) {
    size_t at = (timed - back) % EVENTS;
    if (times[at].event != event) continue;
    sleep_until(times[at].end);
    sleep_until(now() + 200000);
    cl_ulong time = name == CL_PROFILING_COMMAND_END ? times[at].end : times[at].start;
    return answer_query(&time, sizeof time, size, value, needed);
  }
  return next->clGetEventProfilingInfo(event, name, size, value, needed);
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                          size_t *needed) {
  cl_device_type type = CL_DEVICE_TYPE_GPU;
  return name == CL_DEVICE_TYPE ? answer_query(&type, sizeof type, size, value, needed)
                                : next->clGetDeviceInfo(device, name, size, value, needed);
}

static void install(void) {
  ours.clSetKernelArg = set_argument;
  ours.clEnqueueNDRangeKernel = launch;
  ours.clFinish = finish;
  ours.clWaitForEvents = wait_for;
  ours.clGetEventProfilingInfo = timestamp;
  ours.clGetDeviceInfo = device_info;
}
