// Does what a recorder could disturb or lose. Usage: behaviours WHAT [COUNT]
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "program.h"

enum { ITEMS = 64, BYTES = 4096, THREADS = 4 };
static long count;

static void describe_queue(cl_command_queue described) {
  cl_command_queue_properties bits = 0;
  cl_queue_properties list[8] = {0};
  size_t bytes = 0;
  check(clGetCommandQueueInfo(described, CL_QUEUE_PROPERTIES, sizeof bits, &bits, NULL));
  status = clGetCommandQueueInfo(described, CL_QUEUE_PROPERTIES_ARRAY, sizeof list, list, &bytes);
  cl_event event;
  cl_ulong time;
  check(launch(described, new_kernel("work"), new_buffer(BYTES), ITEMS, ITEMS, 1, &event));
  check(clFinish(described));
  check(clReleaseCommandQueue(described));
  printf("properties %lu, list %d %zu %lu %lu, profiling %d\n", (unsigned long)bits, status, bytes,
         (unsigned long)list[0], (unsigned long)list[1],
         clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
}

// Prints all that a program can see of its queues, its streams and its signals.
static void surroundings(void) {
  char line[256];
  FILE *own = fopen("/proc/self/status", "r");
  while (own && fgets(line, sizeof line, own)) {
    if (!strncmp(line, "SigBlk", 6) || !strncmp(line, "SigIgn", 6)) printf("%s", line);
  }
  if (own) (void)fclose(own);
  start();
  describe_queue(new_queue());
  describe_queue(clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL));
  describe_queue(clCreateCommandQueueWithProperties(context, device, NULL, NULL));
  for (cl_queue_properties bits = 0; bits < 4; bits++) {
    cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, bits, 0};
    describe_queue(clCreateCommandQueueWithProperties(context, device, list, NULL));
  }
  errno = EDOM;
  printf("a bad release gives %d, errno %d\n", clReleaseMemObject(NULL), errno);
  int files = 0;
  DIR *open_files = opendir("/proc/self/fd");
  while (open_files && readdir(open_files)) files++;
  printf("%d open files\n", files);
  while (fgets(line, sizeof line, stdin)) printf("read %s", line);
  (void)fputs("to standard error\n", stderr);
}

static void CL_CALLBACK release_event(cl_event event, cl_int state, void *done) {
  check(clReleaseEvent(event));
  __atomic_add_fetch((long *)done, 1, __ATOMIC_RELEASE);
}

static void *work(void *unused) {
  cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
  long done = 0;
  for (long round = 0; round < count; round++) {
    cl_kernel kernel = new_kernel("work");
    cl_mem data = new_buffer(BYTES);
    cl_event event;
    cl_command_queue chosen = round % 2 ? own : queue;
    check(launch(chosen, kernel, data, ITEMS, ITEMS, 1, &event));
    check(clFinish(chosen));
    check(clSetEventCallback(event, CL_COMPLETE, release_event, &done));
    check(clReleaseMemObject(data));
    check(clReleaseKernel(kernel));
  }
  while (__atomic_load_n(&done, __ATOMIC_ACQUIRE) < count) usleep(1000);
  check(clReleaseCommandQueue(own));
  return NULL;
}

// Each thread makes COUNT launches, and then a forked child makes COUNT queries.
static void threads(void) {
  start();
  check(launch(queue, new_kernel("work"), new_buffer(BYTES), ITEMS, ITEMS, 1, NULL));
  check(clFinish(queue));
  pthread_t all[THREADS];
  for (int at = 0; at < THREADS; at++) pthread_create(&all[at], NULL, work, NULL);
  for (int at = 0; at < THREADS; at++) pthread_join(all[at], NULL);
  if (fork() == 0) {
    cl_uint platforms;
    for (long round = 0; round < count; round++) check(clGetPlatformIDs(0, NULL, &platforms));
    _exit(0);
  }
  wait(NULL);
}

static void *launch_once(void *event) {
  check(launch(queue, new_kernel("work"), new_buffer(BYTES), ITEMS, ITEMS, 1, event));
  return NULL;
}

// Turns profiling on while another thread launches, and then needs a timestamp.
static void profiling(void) {
  start();
  pthread_t other;
  pthread_create(&other, NULL, launch_once, NULL);
  cl_command_queue_properties old = 0;
  check(clSetCommandQueueProperty(queue, CL_QUEUE_PROFILING_ENABLE, CL_TRUE, &old));
  pthread_join(other, NULL);
  cl_event event;
  cl_ulong time;
  launch_once((void *)&event);
  check(clFinish(queue));
  printf("old properties %lu, profiling %d\n", (unsigned long)old,
         clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
}

static void transfers(void) {
  static char host[BYTES];
  start();
  cl_mem data = new_buffer(BYTES), other = new_buffer(BYTES);
  cl_mem staging = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, BYTES, NULL, NULL);
  cl_mem part = clCreateSubBuffer(data, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                  &(cl_buffer_region){0, BYTES / 2}, NULL);
  cl_mem image = clCreateImage(
      context, 0, &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8},
      &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 32, .image_height = 32},
      NULL, NULL);
  char *pinned =
      clEnqueueMapBuffer(queue, staging, CL_TRUE, CL_MAP_WRITE, 0, BYTES, 0, NULL, NULL, NULL);
  size_t origin[3] = {0}, region[3] = {16, 8, 1};
  check(clEnqueueWriteBuffer(queue, data, CL_TRUE, 0, 1000, host, 0, NULL, NULL));
  check(clEnqueueWriteBuffer(queue, data, CL_TRUE, 0, 2000, pinned + 8, 0, NULL, NULL));
  check(clEnqueueReadBufferRect(queue, data, CL_TRUE, origin, origin, region, 0, 0, 0, 0, host, 0,
                                NULL, NULL));
  check(clEnqueueWriteImage(queue, image, CL_TRUE, origin, region, 0, 0, host, 0, NULL, NULL));
  check(clEnqueueCopyBuffer(queue, part, other, 0, 0, 300, 0, NULL, NULL));
  check(clEnqueueFillBuffer(queue, other, host, 1, 0, 400, 0, NULL, NULL));
  check(clEnqueueUnmapMemObject(queue, staging, pinned, 0, NULL, NULL));
  check(clFinish(queue));
  check(clRetainMemObject(other));
  check(clReleaseMemObject(other));
  check(clReleaseMemObject(image));
  new_buffer(BYTES + 1);
  cl_kernel kernel = new_kernel("work");
  for (size_t items = 1; items <= 100; items++) check(launch(queue, kernel, data, items, 1, 1, NULL));
  check(clFinish(queue));
}

// Three launches end, and then 'wild' writes far outside its buffer.
static void crash(void) {
  start();
  cl_mem data = new_buffer(BYTES);
  cl_kernel kernel = new_kernel("work");
  for (int round = 0; round < 3; round++) check(launch(queue, kernel, data, ITEMS, ITEMS, 1, NULL));
  check(clFinish(queue));
  check(launch(queue, new_kernel("wild"), data, ITEMS, ITEMS, 1 << 20, NULL));
  check(clFinish(queue));
}

// Three launches end, and 'brief' never starts. With a COUNT the program sends itself that signal.
static void hang(void) {
  start();
  cl_mem data = new_buffer(BYTES);
  cl_kernel kernel = new_kernel("work");
  for (int round = 0; round < 3; round++) check(launch(queue, kernel, data, ITEMS, ITEMS, 1, NULL));
  check(clFinish(queue));
  cl_event never = clCreateUserEvent(context, NULL);
  check(clEnqueueBarrierWithWaitList(queue, 1, &never, NULL));
  check(launch(queue, new_kernel("brief"), data, ITEMS, ITEMS, 1, NULL));
  if (count) (void)raise((int)count);
  (void)fputs("waiting\n", stderr);
  check(clFinish(queue));
}

// COUNT calls, of which every thousandth is a launch.
static void calls(void) {
  start();
  cl_mem data = new_buffer(BYTES);
  cl_kernel kernel = new_kernel("work");
  for (long made = 0; made < count; made += 1000) {
    for (cl_uint steps = 0; steps < 996; steps++) {
      check(clSetKernelArg(kernel, 1, sizeof steps, &steps));
    }
    check(launch(queue, kernel, data, ITEMS, ITEMS, 1, NULL));
    check(made % 64000 ? clFlush(queue) : clFinish(queue));
  }
  check(clFinish(queue));
}

// A new kernel for each launch, as in OpenCV, made in each of the three ways.
static void kernels(void) {
  start();
  cl_mem data = new_buffer(BYTES);
  for (long round = 0; round < count; round++) {
    cl_kernel made[16] = {new_kernel(round % 4 ? "work" : "brief")};
    made[1] = clCloneKernel(made[0], &status);
    check(status);
    cl_uint in_program = 0;
    check(clCreateKernelsInProgram(program, 14, &made[2], &in_program));
    for (cl_uint at = 0; at < 2 + in_program; at++) {
      // Without steps, even "wild" stays inside the buffer.
      check(launch(queue, made[at], data, ITEMS, ITEMS, 0, NULL));
      check(clReleaseKernel(made[at]));
    }
  }
  check(clFinish(queue));
}

int main(int length, char **words) {
  static const struct {
    const char *name;
    void (*run)(void);
  } all[] = {{"surroundings", surroundings}, {"threads", threads}, {"transfers", transfers},
             {"crash", crash},               {"hang", hang},       {"calls", calls},
             {"profiling", profiling},       {"kernels", kernels}};
  count = length > 2 ? strtol(words[2], NULL, 10) : 0;
  for (size_t at = 0; length > 1 && at < sizeof all / sizeof *all; at++) {
    if (strcmp(all[at].name, words[1]) != 0) continue;
    all[at].run();
    return 0;
  }
  return 2;
}
