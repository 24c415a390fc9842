// Kernels and their launches.
#include <stdlib.h>
#include <string.h>

#include "recorder.h"

enum {
  NAME_BYTES = 4096,
  // Further sizes of a kernel share one site, so that its totals stay small.
  MOST_SIZES = 64,
  SPILL_BYTES_INTEL = 0x4109,
  VENDOR_FACT = 9,
  NVIDIA = 0x10de,
  INTEL = 0x8086,
};

// One kernel of one build on one device. A program may create any number of objects for it.
struct known_kernel {
  struct known_kernel *next;
  uint64_t identity;
  uint32_t record, size_count;
  uint32_t sizes[MOST_SIZES];  // checksums
};

static bool read_name(cl_kernel kernel, char name[NAME_BYTES]) {
  return driver.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, NAME_BYTES, name, NULL) == CL_SUCCESS;
}

void add_kernel(cl_kernel kernel, uint64_t build, const char *name) {
  struct object *object = add_object(kernel, A_KERNEL);
  if (!object) return;
  object->kernel.build = build;
  object->kernel.identity = checksum(build, name, strlen(name));
}

// OpenCV creates a kernel for each launch, so the driver is asked for the name only if the call
// does not give it.
static void add_created_kernel(cl_kernel kernel, const struct call *creation) {
  char own_name[NAME_BYTES];
  bool gives_name = creation->function == ID_clCreateKernel;
  if (!gives_name && !read_name(kernel, own_name)) return;
  const char *name = gives_name ? creation->arg[1].pointer : own_name;
  const void *origin = creation->arg[0].pointer;
  lock();
  const struct object *program = find_object(origin, A_PROGRAM);
  const struct object *original = find_object(origin, A_KERNEL);
  uint64_t build = program ? program->program.build : original ? original->kernel.build : 0;
  add_kernel(kernel, build, name);
  unlock();
}

void on_create_kernel(struct call *call) {
  call_driver(call);
  if (succeeded(call)) add_created_kernel(call->result.pointer, call);
}

void on_create_kernels(struct call *call) {
  cl_uint own_count = 0;
  const cl_kernel *kernels = call->arg[2].pointer;
  cl_uint *count = call->arg[3].pointer ? call->arg[3].pointer : &own_count;
  call->arg[3].pointer = count;
  call_driver(call);
  call->arg[3].pointer = NULL;
  for (cl_uint at = 0; succeeded(call) && kernels && at < *count; at++) {
    add_created_kernel(kernels[at], call);
  }
}

void on_set_argument(struct call *call) {
  call_driver(call);
  if (!succeeded(call) || call->arg[2].size != sizeof(cl_mem) || !call->arg[3].pointer) return;
  const void *value;
  memcpy(&value, call->arg[3].pointer, sizeof value);
  lock();
  struct object *kernel = is_first_use(value) ? find_object(call->arg[0].pointer, A_KERNEL) : NULL;
  if (kernel) kernel->kernel.has_unused_buffer = true;
  unlock();
}

static uint64_t number(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name) {
  uint64_t value = 0;
  driver.clGetKernelWorkGroupInfo(kernel, device, name, sizeof value, &value, NULL);
  return value;
}

// This and the next need the lock.
static struct known_kernel *known_by_identity(uint64_t identity) {
  struct known_kernel *known = recorder->kernels[identity % LENGTH(recorder->kernels)];
  while (known && known->identity != identity) known = known->next;
  return known;
}

static bool has_room_for_size(struct known_kernel *known, const struct site_key *key) {
  uint32_t size = (uint32_t)checksum(checksum(0, key->global, sizeof key->global), key->local,
                                     sizeof key->local);
  for (uint32_t at = 0; at < known->size_count; at++) {
    if (known->sizes[at] == size) return true;
  }
  if (known->size_count == MOST_SIZES) return false;
  known->sizes[known->size_count++] = size;
  return true;
}

static struct known_kernel *add_known_kernel(cl_kernel kernel, const struct queue *queue,
                                             uint64_t build, uint64_t identity) {
  char name[NAME_BYTES];
  if (!read_name(kernel, name)) return NULL;
  uint64_t device = queue->record->device;
  uint64_t vendor = device ? ((struct description *)record_at(device))->facts[VENDOR_FACT] : 0;
  uint64_t facts[FACTS] = {
      build,
      number(kernel, queue->device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
      number(kernel, queue->device, CL_KERNEL_PRIVATE_MEM_SIZE),
      vendor == INTEL ? number(kernel, queue->device, SPILL_BYTES_INTEL) : 0,
  };
  lock();
  uint32_t record = describe(KERNEL, facts, name, strlen(name) + 1);
  struct known_kernel *known = record ? malloc(sizeof *known) : NULL;
  if (known) {
    struct known_kernel **bucket = &recorder->kernels[identity % LENGTH(recorder->kernels)];
    *known = (struct known_kernel){.next = *bucket, .identity = identity, .record = record};
    *bucket = known;
  }
  unlock();
  if (known && vendor == NVIDIA) save_binary(kernel, queue->device, build);
  return known;
}

static void note_sizes(struct call *call) {
  if (call->function == ID_clEnqueueTask) {
    call->key.global[0] = call->key.local[0] = 1;
    return;
  }
  cl_uint dimensions = call->arg[2].number;
  const size_t *global = call->arg[4].pointer, *local = call->arg[5].pointer;
  for (cl_uint at = 0; dimensions <= 3 && at < dimensions; at++) {
    call->key.global[at] = global ? global[at] : 0;
    call->key.local[at] = local ? local[at] : 0;
  }
}

void on_launch(struct call *call) {
  cl_kernel kernel = call->arg[1].pointer;
  note_sizes(call);
  lock();
  find_queue(call);
  const struct queue *queue = call->queue;
  struct object *object = find_object(kernel, A_KERNEL);
  struct known_kernel *known = NULL;
  if (object && queue) {
    if (object->kernel.has_unused_buffer) call->key.flags |= FIRST_USE;
    object->kernel.has_unused_buffer = false;
    uint64_t build = object->kernel.build;
    uint64_t identity = object->kernel.identity + queue->record->device;
    known = known_by_identity(identity);
    if (!known) {
      unlock();
      known = add_known_kernel(kernel, queue, build, identity);
      lock();
    }
  }
  if (known) call->key.subject = known->record;
  if (!known || !has_room_for_size(known, &call->key)) {
    memset(call->key.global, 0, sizeof call->key.global);
    memset(call->key.local, 0, sizeof call->key.local);
  }
  enqueue(call, true);
}
