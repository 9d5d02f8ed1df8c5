#include "program.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_KERNELS = 32 };

struct Program {
    const char *file;
    char options[512];
    Device *device;
    Program *next;
    cl_uint count;
    cl_kernel kernels[MAX_KERNELS];
    char names[MAX_KERNELS][256];
    cl_ulong local_bytes[MAX_KERNELS];
};

static Program *programs; // all that have been built

// Warnings are for the author of a kernel, so only a user's file gets them.
static Program *find_or_build(Run *run, const char *file, const char *macros, bool from_user) {
    for (Program *built = programs; built; built = built->next)
        if (strcmp(built->file, file) == 0 && strcmp(built->options, macros) == 0)
            return built;

    run_phase(run, BUILD);
    Program *new = allocate(1, sizeof *new);
    *new = (Program){file, "", run->device, programs};
    programs = new;
    snprintf(new->options, sizeof new->options, "%s", macros);
    cl_program handle = source_build(run->device, file, from_user, macros);
    cl_int status = clCreateKernelsInProgram(handle, MAX_KERNELS, new->kernels, &new->count);
    if (status != CL_INVALID_PROGRAM_EXECUTABLE) // Rusticl's word for a text without kernels
        CHECK_STATUS(clCreateKernelsInProgram, status);
    CHECK(clReleaseProgram(handle)); // it lasts as long as its kernels
    for (cl_uint i = 0; i < new->count; i++) {
        CHECK(clGetKernelInfo(new->kernels[i], CL_KERNEL_FUNCTION_NAME, 256, new->names[i], NULL));
        CHECK(clGetKernelWorkGroupInfo(new->kernels[i], run->device->id, CL_KERNEL_LOCAL_MEM_SIZE,
                                       sizeof(cl_ulong), &new->local_bytes[i], NULL));
    }
    run_phase(run, SETUP);
    return new;
}

Program *program_build(Run *run, const char *options, ...) {
    char macros[sizeof programs->options];
    va_list args;
    va_start(args, options);
    vsnprintf(macros, sizeof macros, options, args);
    va_end(args);
    const char *own = run->kernel_path;
    return find_or_build(run, own ? own : run->step->file, macros, own);
}

Program *program_shared(Run *run, const char *file) {
    return find_or_build(run, file, "", false);
}

bool program_allows(const Program *program, size_t group) {
    for (cl_uint i = 0; i < program->count; i++)
        if (!device_allows(program->device, program->kernels[i], group))
            return false;
    return true;
}

cl_kernel program_kernel(const Program *program, const char *name) {
    const Device *device = program->device;
    cl_uint i = 0;
    while (i < program->count && strcmp(program->names[i], name) != 0)
        i++;
    if (i == program->count)
        fail_with(CL_INVALID_KERNEL_NAME, "%s has no kernel named '%s', which this step launches",
                  program->file, name);
    size_t bytes = program->local_bytes[i];
    if (bytes > device->max_local + (device->is_nvidia ? 16 : 0)) // whose driver adds a few
        fail_with(TOO_MUCH_LOCAL_MEMORY,
                  "%s: '%s' needs %zu bytes of local memory, but %s has %zu; try another --variant",
                  program->file, name, bytes, device->name, device->max_local);
    return program->kernels[i];
}

void programs_release(void) {
    for (Program *program; (program = programs); free(program)) {
        programs = program->next;
        for (cl_uint i = 0; i < program->count; i++)
            CHECK(clReleaseKernel(program->kernels[i]));
    }
}
