// A hash table of the program's live objects, with the program's own count of references to each.
#include <stdlib.h>

#include "recorder.h"

static struct object **bucket_of(const void *handle) {
  return &recorder->objects[checksum(0, &handle, sizeof handle) & (recorder->object_buckets - 1)];
}

// The link that points to the object, or the NULL at the end of its bucket.
static struct object **link_to(const void *handle, enum object_kind kind) {
  struct object **link = bucket_of(handle);
  while (*link && ((*link)->handle != handle || (*link)->kind != kind)) link = &(*link)->next;
  return link;
}

static void grow(void) {
  struct object **old = recorder->objects;
  size_t old_buckets = recorder->object_buckets;
  size_t buckets = old ? 4 * old_buckets : 256;
  struct object **larger = calloc(buckets, sizeof(struct object *));
  if (!larger) return;
  recorder->objects = larger;
  recorder->object_buckets = buckets;
  for (size_t bucket = 0; old && bucket < old_buckets; bucket++) {
    while (old[bucket]) {
      struct object *moved = old[bucket];
      old[bucket] = moved->next;
      moved->next = *bucket_of(moved->handle);
      *bucket_of(moved->handle) = moved;
    }
  }
  free(old);
}

struct object *find_object(const void *handle, enum object_kind kind) {
  return recorder->objects ? *link_to(handle, kind) : NULL;
}

// Released objects are used again. Many programs create and release some in every frame, often on
// different threads, and malloc is slow at that.
static struct object *new_object(void) {
  struct object *spare = recorder->spare_objects;
  if (!spare) return calloc(1, sizeof *spare);
  recorder->spare_objects = spare->next;
  spare->next = NULL;
  return spare;
}

struct object *add_object(const void *handle, enum object_kind kind) {
  if (recorder->object_count >= recorder->object_buckets) grow();
  if (!recorder->objects) return NULL;
  struct object **link = link_to(handle, kind);
  if (!*link) {
    *link = new_object();
    if (!*link) return NULL;
    recorder->object_count++;
  }
  struct object *next = (*link)->next;
  **link = (struct object){.next = next, .handle = handle, .kind = kind, .references = 1, .queue = {0}};
  return *link;
}

// Call it before the driver releases the object, since another thread may then get the same handle.
bool release_object(const void *handle, enum object_kind kind, struct object *last_state) {
  struct object **link = recorder->objects ? link_to(handle, kind) : NULL;
  struct object *object = link ? *link : NULL;
  if (!object) return false;
  if (last_state) *last_state = *object;
  if (--object->references > 0) return false;
  *link = object->next;
  recorder->object_count--;
  object->next = recorder->spare_objects;
  recorder->spare_objects = object;
  return true;
}

static enum object_kind kind_counted_by(enum function function) {
  switch (function) {
    case ID_clRetainCommandQueue:
      return A_QUEUE;
    case ID_clRetainMemObject:
      return A_MEMORY;
    case ID_clRetainProgram:
    case ID_clReleaseProgram:
      return A_PROGRAM;
    default:
      return A_KERNEL;
  }
}

void on_retain(struct call *call) {
  call_driver(call);
  lock();
  struct object *object = find_object(call->arg[0].pointer, kind_counted_by(call->function));
  if (object && succeeded(call)) object->references++;
  unlock();
}

void on_release(struct call *call) {
  lock();
  release_object(call->arg[0].pointer, kind_counted_by(call->function), NULL);
  unlock();
  call_driver(call);
}
