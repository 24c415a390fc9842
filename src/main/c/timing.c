// Times commands on the device. An event costs up to 10 µs on a GPU, so where commands are frequent
// only a random sample gets one. The commands of a site are taken in blocks. One command of each
// block is timed, and stands for the whole block: the block's size is its weight.
#include <stdlib.h>

#include "recorder.h"

enum {
  // An event for each millisecond costs about 1 % of the time.
  NS_PER_EVENT = 1000000,
  // The event of a blocking transfer costs more, and the call's own time already says much.
  NS_PER_BLOCKING_EVENT = 10000000,
  LARGEST_BLOCK = 256,
  // A site's first commands are all timed, and its blocks grow slowly, as far as an allowance goes.
  EARLY_COMMANDS = 16,
  ALLOWANCE_EVENTS = 2048,
  NS_PER_ALLOWED_EVENT = 2000000,
  // Only commands that are timed together show whether queues overlap.
  BURST_COMMANDS = 64,
  NS_BETWEEN_BURSTS = 128000000,
  MOST_IN_FLIGHT = 1 << 20,
};

struct timed_command {
  struct timed_command *next;
  cl_event event;
  struct site *site;
  uint64_t enqueued_at, launches;
  uint32_t weight;  // 0 if it is timed only as part of a burst
};

static uint32_t random_below(uint32_t bound) {
  recorder->random = recorder->random * UINT64_C(6364136223846793005) + 1442695040888963407;
  return (uint32_t)((recorder->random >> 32) * bound >> 32);
}

static bool take_from_allowance(uint64_t time) {
  uint64_t span = (uint64_t)ALLOWANCE_EVENTS * NS_PER_ALLOWED_EVENT;
  if (recorder->allowance_at < time) recorder->allowance_at = time;
  if (recorder->allowance_at >= time + span) return false;
  recorder->allowance_at += NS_PER_ALLOWED_EVENT;
  return true;
}

// A command is timed more often the longer it takes, the more it varies, and the rarer commands are.
static uint32_t next_block_size(const struct site *site, uint64_t time) {
  uint64_t mean_ns = site->weight ? (uint64_t)(site->weighted_ns / (double)site->weight) : 0;
  uint64_t for_spread = 4 * site->usual_step_ns < 3 * mean_ns ? 4 * site->usual_step_ns : 3 * mean_ns;
  uint64_t pace = mean_ns + for_spread;
  // Between rare commands the host does other work. An event then finds its caches cold, and costs
  // about three times as much, so there is one for every 4 ms.
  if (pace < recorder->command_gap / 4) pace = recorder->command_gap / 4;
  uint64_t spacing = site->key.flags & BLOCKING ? NS_PER_BLOCKING_EVENT : NS_PER_EVENT;
  uint64_t size = 1 + spacing / (pace + 1);
  if (size > LARGEST_BLOCK) size = LARGEST_BLOCK;
  uint64_t early_size = site->count < EARLY_COMMANDS ? 1 : 2 * site->count / EARLY_COMMANDS;
  return (uint32_t)(early_size < size && take_from_allowance(time) ? early_size : size);
}

// Returns the command's weight, which is 0 unless it is the one of its block.
static uint32_t draw(struct site *site, uint64_t time) {
  if (recorder->every_launch) return 1;
  uint64_t gap = time > recorder->last_command_at ? time - recorder->last_command_at : 0;
  if (gap > 8 * (uint64_t)NS_PER_EVENT) gap = 8 * (uint64_t)NS_PER_EVENT;
  recorder->command_gap = (31 * recorder->command_gap + gap) / 32;
  recorder->last_command_at = time;
  if (site->block_position == site->block_size) {
    site->block_size = next_block_size(site, time);
    site->block_choice = random_below(site->block_size);
    site->block_position = 0;
  }
  return site->block_position++ == site->block_choice ? site->block_size : 0;
}

static bool is_in_order(const struct queue *queue) {
  return !(queue->record->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

static bool is_in_burst(const struct queue *queue, uint64_t time) {
  if (recorder->queues_in_use < 2 && is_in_order(queue)) return false;
  if (time > recorder->last_burst_at + NS_BETWEEN_BURSTS) {
    recorder->last_burst_at = time;
    recorder->burst_left = BURST_COMMANDS;
  }
  if (!recorder->burst_left) return false;
  recorder->burst_left--;
  return true;
}

static union word *event_argument(const struct call *call) {
  const struct function_info *info = &functions[call->function];
  return &call->arg[info->arguments - (info->result == OBJECT ? 2 : 1)];
}

static void await(struct queue *queue, struct timed_command command) {
  struct timed_command *kept = malloc(sizeof *kept);
  if (!kept) {
    driver.clReleaseEvent(command.event);
    return;
  }
  *kept = command;
  lock();
  *(queue->oldest ? &queue->newest->next : &queue->oldest) = kept;
  queue->newest = kept;
  // Asking whether a command has ended costs time too, and a new one seldom has.
  if (recorder->timed_in_flight++ == 0) recorder->last_poll_at = command.enqueued_at;
  unlock();
}

void enqueue(struct call *call, bool is_launch) {
  union word *event = event_argument(call);
  cl_event *programs_event = event->pointer;
  if (programs_event) call->key.flags |= GIVES_EVENT;
  struct queue *queue = call->queue;
  if (!queue) {
    unlock();
    call_driver(call);
    return;
  }

  struct queue_record *record = queue->record;
  struct timed_command command = {0};
  // The time of the last call is near enough, and reading the clock has a cost.
  uint64_t time = recorder->shared_clock_at;
  if (!recorder->header->first_command_at) recorder->header->first_command_at = now();
  if (!is_launch && record->launched > record->finished) call->key.flags |= AFTER_LAUNCHES;
  call->key.device = (uint32_t)record->device;
  command.site = call->site = site_of(&call->key);
  bool is_timed = call->timeable && recorder->timed_in_flight < MOST_IN_FLIGHT;
  if (is_timed) {
    command.weight = draw(command.site, time);
    is_timed = is_in_burst(queue, time) || command.weight;
  }
  // A kernel may crash the process before its launch returns.
  if (is_launch) record->last_launches[record->launched++ % LAST_LAUNCHES] = id_of(command.site);
  command.launches = record->launched;
  queue->last_event = NULL;
  if (is_timed) begin_timed_enqueue(call);
  unlock();

  if (is_timed && !programs_event) event->pointer = &command.event;
  call_driver(call);
  event->pointer = programs_event;

  if (is_timed || programs_event || !succeeded(call)) {
    lock();
    if (is_timed) end_timed_enqueue(call);
    if (!succeeded(call) && is_launch && record->launched > record->finished) record->launched--;
    if (succeeded(call) && programs_event) queue->last_event = *programs_event;
    unlock();
  }
  if (!succeeded(call)) return;
  if (is_timed && programs_event && driver.clRetainEvent(*programs_event) == CL_SUCCESS) {
    command.event = *programs_event;
  }
  command.enqueued_at = call->start;
  if (command.event) await(queue, command);
  if (call->key.flags & BLOCKING) {
    queue_has_finished(queue, is_in_order(queue) ? command.launches : 0);
  }
}

void on_command(struct call *call) {
  lock();
  find_queue(call);
  enqueue(call, false);
}

void on_marker(struct call *call) {
  const cl_event *event = event_argument(call)->pointer;
  if (event) call->key.flags |= GIVES_EVENT;
  call_driver(call);
  lock();
  if (succeeded(call)) find_queue(call);
  if (call->queue && succeeded(call)) call->queue->last_event = event ? *event : NULL;
  unlock();
}

void on_command_buffer(struct call *call) {
  if (event_argument(call)->pointer) call->key.flags |= GIVES_EVENT;
  call_driver(call);
}

static uint64_t timestamp(cl_event event, cl_profiling_info name) {
  cl_ulong value = 0;
  return driver.clGetEventProfilingInfo(event, name, sizeof value, &value, NULL) ? 0 : value;
}

static void add_time(const struct queue *queue, const struct timed_command *command) {
  uint64_t queued = timestamp(command->event, CL_PROFILING_COMMAND_QUEUED);
  uint64_t start = timestamp(command->event, CL_PROFILING_COMMAND_START);
  uint64_t end = timestamp(command->event, CL_PROFILING_COMMAND_END);
  uint64_t elapsed = now() - command->enqueued_at, duration = end - start;
  struct site *site = command->site;
  lock();
  if (is_in_order(queue) && command->launches > queue->record->finished) {
    queue->record->finished = command->launches;
  }
  // Some drivers give zeros, reversed times, or more time than has passed.
  if (!start || end < start || duration > elapsed + elapsed / 8 + 10000) {
    site->bad_timestamps++;
  } else {
    if (command->weight) {
      // Neighbouring samples differ as much as the commands within a block do.
      double weight = command->weight;
      double step = site->timed ? (double)duration - (double)site->last_device_ns : 0;
      site->timed++;
      site->weight += command->weight;
      site->weighted_ns += weight * (double)duration;
      site->variance += weight * (weight - 1) * step * step / 2;
      site->last_device_ns = duration;
      site->usual_step_ns = (7 * site->usual_step_ns + (uint64_t)(step < 0 ? -step : step)) / 8;
    }
    // The two clocks are never compared: the delay is the device's, and is added to the host's time.
    uint64_t delay = start > queued && start - queued < elapsed ? start - queued : 0;
    add_to_timeline((struct timeline_entry){id_of(site) | ON_DEVICE, queue->number,
                                            (uint16_t)command->weight, command->enqueued_at + delay,
                                            duration, start});
  }
  unlock();
}

// It never waits. Only one thread at a time works on a queue's list.
static void collect(struct queue *queue) {
  lock();
  struct timed_command *command = queue->collecting ? NULL : queue->oldest;
  if (command) queue->collecting = true;
  unlock();
  while (command) {
    cl_int status = CL_INVALID_EVENT;
    driver.clGetEventInfo(command->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                          NULL);
    struct timed_command *ended = status <= CL_COMPLETE ? command : NULL;
    if (status == CL_COMPLETE) add_time(queue, command);
    if (ended) driver.clReleaseEvent(ended->event);
    lock();
    if (ended) {
      queue->oldest = ended->next;
      recorder->timed_in_flight--;
    }
    command = ended ? queue->oldest : NULL;
    queue->collecting = command != NULL;
    unlock();
    free(ended);
  }
}

void collect_times(struct queue *queue) {
  if (queue) {
    collect(queue);
    return;
  }
  lock();
  queue = recorder->timed_in_flight ? recorder->queues : NULL;
  unlock();
  for (; queue; queue = queue->next) collect(queue);
}
