// Queues and waits. Every queue is made with profiling, which costs something only for commands
// that have an event. The program still sees the properties that it asked for.
#include <stdlib.h>
#include <string.h>

#include "recorder.h"

enum { MOST_QUEUES = 4096 };

static struct queue *unused_queue(cl_device_id device, uint32_t device_id, uint64_t properties) {
  for (struct queue *queue = recorder->queues; queue; queue = queue->next) {
    if (!queue->in_use && queue->device == device && queue->record->properties == properties) {
      return queue;
    }
  }
  struct queue *queue = recorder->queue_count < MOST_QUEUES ? calloc(1, sizeof *queue) : NULL;
  struct queue_record *record = queue ? new_record(QUEUE, sizeof *record) : NULL;
  if (!record) {
    free(queue);
    return NULL;
  }
  record->device = device_id;
  record->properties = properties;
  *queue = (struct queue){.next = recorder->queues, .record = record, .device = device,
                          .number = (uint16_t)++recorder->queue_count};
  recorder->queues = queue;
  return queue;
}

// On NVIDIA's driver, profiling also adds several µs to each of the program's own events. That
// driver still lets a queue's profiling be switched, as in OpenCL 1.0; others crash on the call.
static bool can_switch_profiling(uint32_t device_id) {
  const struct description *device = record_at(device_id);
  return device_id && strcmp(device->text, "NVIDIA CUDA") == 0;
}

// The driver only sets a bit, so this may be called with the lock.
static bool switch_profiling(cl_command_queue handle, cl_bool on) {
  return driver.clSetCommandQueueProperty(handle, CL_QUEUE_PROFILING_ENABLE, on, NULL) == CL_SUCCESS;
}

void begin_timed_enqueue(const struct call *call) {
  if (call->queue->timed_enqueues++ == 0 && call->queue->switches_profiling) {
    switch_profiling(call->arg[0].pointer, CL_TRUE);
  }
}

void end_timed_enqueue(const struct call *call) {
  if (--call->queue->timed_enqueues == 0 && call->queue->switches_profiling) {
    switch_profiling(call->arg[0].pointer, CL_FALSE);
  }
}

static void add_queue(cl_command_queue handle, bool hides_profiling,
                      const cl_queue_properties *asked, size_t asked_bytes) {
  cl_device_id device = NULL;
  cl_command_queue_properties properties = 0;
  driver.clGetCommandQueueInfo(handle, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
  driver.clGetCommandQueueInfo(handle, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
  if (!device) return;
  uint32_t device_id = device_record(device);
  uint64_t added = hides_profiling ? CL_QUEUE_PROFILING_ENABLE : 0;
  bool switches =
      hides_profiling && can_switch_profiling(device_id) && switch_profiling(handle, CL_FALSE);
  lock();
  struct object *object = add_object(handle, A_QUEUE);
  if (object) {
    object->queue.timeable = properties & CL_QUEUE_PROFILING_ENABLE;
    object->queue.hides_profiling = hides_profiling;
    object->queue.asked_bytes = asked_bytes;
    if (asked_bytes) memcpy(object->queue.asked, asked, asked_bytes);
    object->queue.state = unused_queue(device, device_id, properties & ~added);
    if (object->queue.state) {
      object->queue.state->in_use = true;
      object->queue.state->switches_profiling = switches;
      recorder->queues_in_use++;
    }
  }
  unlock();
}

void on_create_queue(struct call *call) {
  union word asked = call->arg[2];
  cl_queue_properties list[LENGTH(((struct object *)NULL)->queue.asked) + 2] = {0};
  size_t asked_bytes = 0;
  bool adds;
  if (call->function == ID_clCreateCommandQueue) {
    adds = !(asked.size & CL_QUEUE_PROFILING_ENABLE);
    call->arg[2].size |= CL_QUEUE_PROFILING_ENABLE;
  } else {
    const cl_queue_properties *given = asked.pointer;
    size_t length = 0, bits = 0;
    for (; given && given[length] && length + 4 < LENGTH(list); length += 2) {
      memcpy(&list[length], &given[length], 2 * sizeof *list);
      if (given[length] == CL_QUEUE_PROPERTIES) bits = length + 1;
    }
    if (!bits) {
      list[length] = CL_QUEUE_PROPERTIES;
      bits = length + 1;
    }
    adds = !(given && given[length]) &&
           !(list[bits] & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE));
    list[bits] |= CL_QUEUE_PROFILING_ENABLE;
    if (adds) call->arg[2].pointer = list;
    if (adds && given) asked_bytes = (length + 1) * sizeof *list;
  }
  call_driver(call);
  call->arg[2] = asked;
  if (adds && call->key.status == CL_INVALID_QUEUE_PROPERTIES) {
    adds = false;
    call_driver(call);
  }
  if (succeeded(call)) add_queue(call->result.pointer, adds, asked.pointer, asked_bytes);
}

// A queue from a function that is not recorded is taken as it is when it is first used.
void find_queue(struct call *call) {
  cl_command_queue handle = call->arg[0].pointer;
  const struct object *object = find_object(handle, A_QUEUE);
  if (!object && handle) {
    unlock();
    add_queue(handle, false, NULL, 0);
    lock();
    object = find_object(handle, A_QUEUE);
  }
  call->queue = object ? object->queue.state : NULL;
  call->timeable = object && object->queue.timeable;
}

// The object stays in the table, because the queue's events may outlive it.
void on_release_queue(struct call *call) {
  collect_times(NULL);
  lock();
  struct object *object = find_object(call->arg[0].pointer, A_QUEUE);
  if (object && object->references && --object->references == 0 && object->queue.state) {
    object->queue.state->in_use = false;
    recorder->queues_in_use--;
  }
  unlock();
  call_driver(call);
}

void on_release_context(struct call *call) {
  collect_times(NULL);
  call_driver(call);
}

static bool hides_profiling(const void *handle, struct object *copy) {
  lock();
  const struct object *object = find_object(handle, A_QUEUE);
  bool hides = object && object->queue.hides_profiling;
  if (hides && copy) *copy = *object;
  unlock();
  return hides;
}

void on_queue_info(struct call *call) {
  struct object object;
  bool hides = hides_profiling(call->arg[0].pointer, &object);
  cl_command_queue_info name = call->arg[1].number;
  size_t room = call->arg[2].size, *needed = call->arg[4].pointer;
  void *value = call->arg[3].pointer;
  bool answers_list = hides && name == CL_QUEUE_PROPERTIES_ARRAY;
  if (answers_list) call->arg[3].pointer = NULL;
  call_driver(call);
  if (!hides || !succeeded(call)) return;
  if (name == CL_QUEUE_PROPERTIES && value) {
    *(cl_command_queue_properties *)value &= ~(cl_command_queue_properties)CL_QUEUE_PROFILING_ENABLE;
  } else if (answers_list && value && room < object.queue.asked_bytes) {
    call->result.status = call->key.status = CL_INVALID_VALUE;
  } else if (answers_list) {
    if (value) memcpy(value, object.queue.asked, object.queue.asked_bytes);
    if (needed) *needed = object.queue.asked_bytes;
  }
}

// OpenCL 1.0 lets a program turn profiling on and off later.
void on_set_queue_property(struct call *call) {
  call_driver(call);
  lock();
  struct object *object = find_object(call->arg[0].pointer, A_QUEUE);
  if (object && succeeded(call)) {
    cl_command_queue_properties *old = call->arg[3].pointer;
    if (old && object->queue.hides_profiling) *old &= ~(uint64_t)CL_QUEUE_PROFILING_ENABLE;
    if (call->arg[1].size & CL_QUEUE_PROFILING_ENABLE) {
      object->queue.hides_profiling = false;
      object->queue.timeable = call->arg[2].number;
      if (object->queue.state && object->queue.state->switches_profiling) {
        object->queue.state->switches_profiling = false;
        // Another thread's timed enqueue may have just undone the program's choice.
        switch_profiling(call->arg[0].pointer, call->arg[2].number);
      }
    }
  }
  unlock();
}

static union word profiling_not_available() {
  return (union word){.status = CL_PROFILING_INFO_NOT_AVAILABLE};
}

void on_profiling_info(struct call *call) {
  cl_command_queue queue = NULL;
  if (call->arg[0].pointer) {
    driver.clGetEventInfo(call->arg[0].pointer, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue),
                          &queue, NULL);
  }
  if (hides_profiling(queue, NULL)) call->real = profiling_not_available;
  call_driver(call);
}

void queue_has_finished(struct queue *queue, uint64_t launches) {
  lock();
  if (launches > queue->record->finished) queue->record->finished = launches;
  bool has_timed_commands = queue->oldest;
  unlock();
  if (has_timed_commands) collect_times(queue);
}

void on_finish(struct call *call) {
  lock();
  find_queue(call);
  uint64_t launches = call->queue ? call->queue->record->launched : 0;
  unlock();
  call_driver(call);
  if (!call->queue || !succeeded(call)) return;
  queue_has_finished(call->queue, launches);
}

// When the last command of an in-order queue has ended, so have all its launches.
static void events_have_ended(struct call *call, const cl_event *events, cl_uint count) {
  lock();
  for (struct queue *queue = recorder->queues; queue; queue = queue->next) {
    if (queue->record->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) continue;
    for (cl_uint event = 0; event < count; event++) {
      if (events[event] != queue->last_event) continue;
      queue->record->finished = queue->record->launched;
      call->queue = queue;
    }
  }
  if (call->end > recorder->header->last_work_at) recorder->header->last_work_at = call->end;
  unlock();
  collect_times(NULL);
}

void on_wait_for_events(struct call *call) {
  call_driver(call);
  if (succeeded(call)) events_have_ended(call, call->arg[1].pointer, call->arg[0].number);
}

void on_event_info(struct call *call) {
  call_driver(call);
  const cl_int *status = call->arg[3].pointer;
  if (succeeded(call) && call->arg[1].number == CL_EVENT_COMMAND_EXECUTION_STATUS && status &&
      *status == CL_COMPLETE) {
    cl_event event = call->arg[0].pointer;
    events_have_ended(call, &event, 1);
  }
}
