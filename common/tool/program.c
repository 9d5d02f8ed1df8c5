#include "program.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_KERNELS = 32 };

struct Program {
    const char *file;
    bool from_user; // the file is a --kernel path, not one of kernel_files
    char options[512];
    Device *device;
    cl_uint count;
    cl_kernel kernels[MAX_KERNELS];
    char names[MAX_KERNELS][256];
    cl_ulong local_bytes[MAX_KERNELS];
    Program *next;
};

static Program *programs; // all that have been built

// Warnings are for the author of a kernel, so only a --kernel file gets them.
static void compile(const Device *device, Program *program) {
    char *source = program->from_user ? user_source(program->file) : embedded_source(program->file);
    char *options =
        format_text("%s-cl-std=CL1.2 %s", program->from_user ? "" : "-w ", program->options);
    cl_program handle = device_build(device, program->file, source, options);
    free(options);
    free(source);
    cl_int status =
        clCreateKernelsInProgram(handle, MAX_KERNELS, program->kernels, &program->count);
    if (status != CL_INVALID_PROGRAM_EXECUTABLE) // Rusticl's word for a text without kernels
        CHECK_STATUS(clCreateKernelsInProgram, status);
    CHECK(clReleaseProgram(handle)); // it lasts as long as its kernels
    for (cl_uint i = 0; i < program->count; i++) {
        CHECK(clGetKernelInfo(program->kernels[i], CL_KERNEL_FUNCTION_NAME, sizeof *program->names,
                              program->names[i], NULL));
        CHECK(clGetKernelWorkGroupInfo(program->kernels[i], device->id, CL_KERNEL_LOCAL_MEM_SIZE,
                                       sizeof(cl_ulong), &program->local_bytes[i], NULL));
    }
}

static Program *find_or_build(Run *run, const Program *wanted) {
    for (Program *built = programs; built; built = built->next)
        if (strcmp(built->file, wanted->file) == 0 && strcmp(built->options, wanted->options) == 0)
            return built;

    Program *program = allocate(1, sizeof *program);
    *program = *wanted;
    program->device = run->device;
    program->next = programs;
    programs = program;
    run_phase(run, BUILD);
    compile(run->device, program);
    run_phase(run, SETUP);
    return program;
}

Program *program_build(Run *run, const char *options, ...) {
    Program wanted = {.file = run->kernel_path ? run->kernel_path : run->step->file,
                      .from_user = run->kernel_path != NULL};
    va_list args;
    va_start(args, options);
    vsnprintf(wanted.options, sizeof wanted.options, options, args);
    va_end(args);
    return find_or_build(run, &wanted);
}

Program *program_shared(Run *run, const char *file) {
    return find_or_build(run, &(Program){.file = file});
}

bool program_allows(const Program *program, size_t group) {
    for (cl_uint i = 0; i < program->count; i++)
        if (!device_allows(program->device, program->kernels[i], group))
            return false;
    return true;
}

bool program_has(const Program *program, const char *name) {
    for (cl_uint i = 0; i < program->count; i++)
        if (strcmp(program->names[i], name) == 0)
            return true;
    return false;
}

cl_kernel program_kernel(const Program *program, const char *name) {
    const Device *device = program->device;
    for (cl_uint i = 0; i < program->count; i++) {
        if (strcmp(program->names[i], name) != 0)
            continue;
        size_t bytes = program->local_bytes[i];
        if (bytes > device->max_local + (device->is_nvidia ? 16 : 0)) // whose driver adds a few
            fail("%s: '%s' needs %zu bytes of local memory, but %s has %zu; try another --variant",
                 program->file, name, bytes, device->name, device->max_local);
        return program->kernels[i];
    }
    fail("%s has no kernel named '%s', which this step launches", program->file, name);
}

void programs_release(void) {
    while (programs) {
        Program *program = programs;
        programs = program->next;
        for (cl_uint i = 0; i < program->count; i++)
            CHECK(clReleaseKernel(program->kernels[i]));
        free(program);
    }
}
