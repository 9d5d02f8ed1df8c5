#include "opencl.h"

#include <string.h>

cl_int exit_cause;

// The errors that the calls of this project can return.
#define NAMED(error) [-(error)] = #error
// clang-format off
static const char *const error_names[] = {
    NAMED(CL_DEVICE_NOT_FOUND), NAMED(CL_DEVICE_NOT_AVAILABLE), NAMED(CL_COMPILER_NOT_AVAILABLE),
    NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE), NAMED(CL_OUT_OF_RESOURCES), NAMED(CL_MAP_FAILURE),
    NAMED(CL_OUT_OF_HOST_MEMORY), NAMED(CL_MEM_COPY_OVERLAP), NAMED(CL_BUILD_PROGRAM_FAILURE),
    NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST), NAMED(CL_INVALID_VALUE),
    NAMED(CL_INVALID_PLATFORM), NAMED(CL_INVALID_DEVICE), NAMED(CL_INVALID_CONTEXT),
    NAMED(CL_INVALID_COMMAND_QUEUE), NAMED(CL_INVALID_HOST_PTR), NAMED(CL_INVALID_MEM_OBJECT),
    NAMED(CL_INVALID_BUILD_OPTIONS), NAMED(CL_INVALID_PROGRAM), NAMED(CL_INVALID_KERNEL),
    NAMED(CL_INVALID_PROGRAM_EXECUTABLE), NAMED(CL_INVALID_KERNEL_NAME), NAMED(CL_INVALID_ARG_SIZE),
    NAMED(CL_INVALID_ARG_INDEX), NAMED(CL_INVALID_ARG_VALUE), NAMED(CL_INVALID_KERNEL_ARGS),
    NAMED(CL_INVALID_WORK_DIMENSION), NAMED(CL_INVALID_WORK_GROUP_SIZE),
    NAMED(CL_INVALID_WORK_ITEM_SIZE), NAMED(CL_INVALID_GLOBAL_OFFSET), NAMED(CL_INVALID_OPERATION),
    NAMED(CL_INVALID_BUFFER_SIZE), NAMED(CL_INVALID_GLOBAL_WORK_SIZE)};
// clang-format on

void device_check(cl_int status, const char *call, const char *file, int line) {
    if (status == CL_SUCCESS)
        return;
    bool named = status < 0 && status > -(int)COUNT(error_names) && error_names[-status];
    bool full = status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
                status == CL_OUT_OF_HOST_MEMORY;
    fail_with(status, "%s:%d: %.*s failed with %s (%d)%s", file, line, (int)strcspn(call, "("),
              call, named ? error_names[-status] : "an error of the driver", status,
              full ? "; memory may be short, so try another --device or --variant" : "");
}
