// Launches a checked variant in place of the program's own. The program's kernel object is never
// changed, so its other launches run as they always did.
#include <stdlib.h>
#include <unistd.h>

#include "follow.h"

static char *read_text(const struct request *request, const char *ending) {
  char name[24];
  (void)snprintf(name, sizeof name, "%zu", number_of(request));
  int file = open_file(name, ending, 0);
  if (file < 0) return NULL;
  off_t bytes = lseek(file, 0, SEEK_END);
  char *text = bytes < 0 ? NULL : calloc((size_t)bytes + 1, 1);
  if (text && pread(file, text, (size_t)bytes, 0) != bytes) *text = 0;
  close(file);
  return text;
}

static cl_program build(const struct launch *launch, const struct request *request) {
  cl_context context = NULL;
  driver.clGetCommandQueueInfo(launch->queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
  char *source = read_text(request, ".cl"), *options = read_text(request, ".options");
  cl_program program =
      source && options
          ? driver.clCreateProgramWithSource(context, 1, (const char **)&source, NULL, NULL)
          : NULL;
  if (program && driver.clBuildProgram(program, 1, &launch->device, options, NULL, NULL)) {
    driver.clReleaseProgram(program);
    program = NULL;
  }
  free(source);
  free(options);
  return program;
}

// It is built once for each of the program's own, which may have a new kernel for every launch.
static cl_program program_for(const struct launch *launch, const struct request *request) {
  cl_program own = NULL;
  if (!request->new_build) {
    driver.clGetKernelInfo(launch->call->arg[1].pointer, CL_KERNEL_PROGRAM, sizeof(cl_program), &own,
                           NULL);
    return own;
  }
  struct kept_program *program = launch->kernel->program;
  if (!program) return NULL;
  lock();
  struct substitute *known = program->substitutes;
  while (known && (known->request != request || known->device != launch->device)) known = known->next;
  unlock();
  if (known) return known->program;
  known = malloc(sizeof *known);
  if (!known) return NULL;
  *known = (struct substitute){NULL, request, launch->device, build(launch, request)};
  lock();
  known->next = program->substitutes;
  program->substitutes = known;
  unlock();
  return known->program;
}

void drop_substitute(struct kept_kernel *kernel) {
  if (!kernel->substitute) return;
  lock();
  release_object(kernel->substitute, A_KERNEL, NULL);
  unlock();
  driver.clReleaseKernel(kernel->substitute);
  kernel->substitute = NULL;
}

static cl_kernel substitute_for(const struct launch *launch, const struct request *request) {
  struct kept_kernel *kernel = launch->kernel;
  if (kernel->substitute_for != request || kernel->substitute_on != launch->device) {
    drop_substitute(kernel);
    kernel->substitute_for = request;
    kernel->substitute_on = launch->device;
    cl_program program = program_for(launch, request);
    kernel->substitute = program ? driver.clCreateKernel(program, request->new_kernel, NULL) : NULL;
    lock();
    if (kernel->substitute) {
      add_kernel(kernel->substitute, request->new_build ? request->new_build : kernel->build,
                 request->new_kernel);
    }
    unlock();
  }
  for (cl_uint at = 0; kernel->substitute && at < kernel->argument_count; at++) {
    const struct argument *argument = &kernel->arguments[at];
    size_t bytes = argument->bytes;
    if (at < MOST_ARGUMENTS_RESIZED && request->new_local_bytes[at]) {
      bytes = request->new_local_bytes[at];
    }
    if (driver.clSetKernelArg(kernel->substitute, at, bytes, argument->value)) return NULL;
  }
  return kernel->substitute;
}

static bool needs_substitute(const struct request *request) {
  bool needs = request->new_build || strcmp(request->kernel, request->new_kernel) != 0;
  for (int at = 0; at < MOST_ARGUMENTS_RESIZED; at++) needs = needs || request->new_local_bytes[at];
  return needs;
}

void replace_launch(const struct launch *launch, struct request *request) {
  struct call *call = launch->call;
  const struct site_key key = call->key;
  union word own[MOST_ARGUMENTS];
  memcpy(own, call->arg, sizeof own);
  cl_kernel kernel = needs_substitute(request) ? substitute_for(launch, request) : own[1].pointer;
  bool is_task = call->function == ID_clEnqueueTask;
  if (kernel && (!is_task || (request->new_global[0] == 1 && !request->new_global[1]))) {
    call->arg[1].pointer = kernel;
    if (!is_task) {
      call->arg[4].pointer = request->new_global;
      call->arg[5].pointer = request->new_local[0] ? request->new_local : NULL;
    }
    on_launch(call);
    if (succeeded(call)) return;
  }
  add_to_count(request, FAILED);
  memcpy(call->arg, own, sizeof own);
  call->key = key;
  on_launch(call);
}
