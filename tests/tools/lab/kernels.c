// Builds a lab's kernels, and explains the faults of their names and arguments, for which a driver
// gives only a number.
#include "attempt.h"
#include "driver.h"
#include "harness.h"
#include "source.h"
#include "watch.h"

#include <limits.h>
#include <string.h>

typedef struct Built {
    char *key; // the file and the options
    cl_program program;
    struct Built *next;
} Built;

cl_program lab_build(const Device *own, const char *file, const char *options); // as in each lab.h

// A file is compiled once, however many cases ask for it.
cl_program lab_build(const Device *own, const char *file, const char *options) {
    static Built *all;
    watch_pause();
    char *flags = format_text("-cl-kernel-arg-info %s", options ? options : "");
    char *key = format_text("%s\n%s", file, flags);
    Built *built = all;
    while (built && strcmp(built->key, key) != 0)
        built = built->next;
    if (built) {
        free(key);
    } else {
        built = allocate(1, sizeof *built);
        *built = (Built){key, source_build(own, file, true, flags), all};
        all = built;
    }
    free(flags);
    CHECK(clRetainProgram(built->program));
    return resume_object(built->program);
}

// PoCL and Oclgrind run a group's work-items in rising order, which no GPU promises. With these
// lines in front, a kernel gets them in falling order.
static const char reversed_ids[] =
    "static size_t reversed_local_id(uint d) { return get_local_size(d) - 1 - get_local_id(d); }\n"
    "static size_t reversed_global_id(uint d) {\n"
    "    return get_global_id(d) - get_local_id(d) + reversed_local_id(d); }\n"
    "#define get_local_id reversed_local_id\n#define get_global_id reversed_global_id\n#line 1\n";

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    if (!test_state || !test_state->reverses || !strings)
        return DRIVER(clCreateProgramWithSource)(context, count, strings, lengths, errcode_ret);
    char *text = format_text("%s", reversed_ids);
    for (cl_uint i = 0; i < count; i++) {
        char *before = text;
        int length = lengths && lengths[i] ? (int)lengths[i] : INT_MAX;
        text = format_text("%s%.*s", before, length, strings[i]);
        free(before);
    }
    cl_program program =
        DRIVER(clCreateProgramWithSource)(context, 1, (const char **)&text, NULL, errcode_ret);
    free(text);
    return program;
}

// PoCL renames all that has a built-in function's name.
cl_kernel watched_kernel(cl_program program, const char *name, cl_int *status) {
    cl_int own;
    status = status ? status : &own;
    cl_kernel kernel = OFF_OBJECT(clCreateKernel(program, name, status));
    if (*status != CL_INVALID_KERNEL_NAME)
        return kernel;
    char names[1024] = "", renamed[256];
    clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof names - 1, names, NULL);
    snprintf(renamed, sizeof renamed, "_cl_%s", name);
    if (strstr(names, renamed))
        notice("'%s' is the name of a built-in function of OpenCL C; give the kernel another",
               name);
    else
        notice("the host asks for the kernel '%s', but the program has only: %s", name, names);
    return kernel;
}

// The bytes of a built-in type, such as "uint" or "float4". 0 for any other.
static size_t type_size(const char *type) {
    static const struct {
        const char *name;
        size_t bytes;
    } scalars[] = {{"char", 1}, {"short", 2}, {"int", 4}, {"long", 8}, {"float", 4}, {"double", 8}};
    type += *type == 'u';
    for (size_t i = 0; i < COUNT(scalars); i++) {
        char *end;
        size_t length = strlen(scalars[i].name);
        if (strncmp(type, scalars[i].name, length) != 0)
            continue;
        size_t elements = strtoul(type + length, &end, 10);
        return *end ? 0 : scalars[i].bytes * (elements == 3 ? 4 : MAX(elements, 1));
    }
    return 0;
}

#define ASK(what, answer) clGetKernelArgInfo(kernel, index, what, sizeof(answer), &(answer), NULL)

// Returns NULL if nothing is wrong. Without lab_build(), the driver may not know the arguments.
static char *argument_fault(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    char type[256];
    cl_kernel_arg_address_qualifier space;
    if (value && is_held(value))
        return format_text("got a cl_mem, where it needs the address of one: &buffer, not buffer");
    if (ASK(CL_KERNEL_ARG_TYPE_NAME, type) || ASK(CL_KERNEL_ARG_ADDRESS_QUALIFIER, space))
        return NULL;
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        return value ? format_text("is local memory, so it needs its size and NULL") : NULL;
    bool is_buffer = space != CL_KERNEL_ARG_ADDRESS_PRIVATE;
    size_t wanted = is_buffer ? sizeof(cl_mem) : type_size(type);
    if (wanted && size != wanted)
        return format_text("is a %s of %zu bytes, but the host passes %zu bytes%s",
                           is_buffer ? "cl_mem" : type, wanted, size,
                           wanted == 4 && size == 8 ? "; is it a size_t there?" : "");
    if (is_buffer && value && *(void *const *)value && !is_held(*(void *const *)value))
        return format_text("needs the address of a cl_mem from clCreateBuffer that is not yet "
                           "released; a kernel cannot use the host's own arrays");
    return NULL;
}

// The timed runs, which have no poisoned buffers, do not pay for this.
cl_int watched_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    char *fault = poison_buffers ? argument_fault(kernel, index, size, value) : NULL;
    if (!fault)
        return clSetKernelArg(kernel, index, size, value);
    char kernel_name[256] = "", name[256] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof kernel_name, kernel_name, NULL);
    ASK(CL_KERNEL_ARG_NAME, name);
    report_fault(BAD_ARGUMENT, "clSetKernelArg: argument %u of '%s' (%s) %s", index, kernel_name,
                 name + (strncmp(name, "_cl_", 4) ? 0 : 4), fault);
    give_up();
}
