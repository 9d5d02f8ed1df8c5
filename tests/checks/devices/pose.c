// Preloaded into a program, this makes its device pose as one with limits that no setting of PoCL
// or Oclgrind gives, and refuses a launch as that device would.
//
//   POSE_GPU           it is a GPU, with memory of its own
//   POSE_KERNEL_GROUP  a kernel allows only so many work-items, though the device allows more
//   POSE_GROUP_HEIGHT  a work-group has at most so many rows
//   POSE_OLD           it has only OpenCL C 1.1
//   POSE_NO_INT64      it has the embedded profile, without 64-bit integers
//   POSE_TRUNCATES     its floats round towards zero
//   POSE_DEVICE        all this holds only for the device with that text in its name
//   POSE_MESA          it is llvmpipe of that version of Mesa
//   POSE_CUDA          it is an NVIDIA GPU with tensor cores, under PoCL's driver
//   POSE_UNKNOWN_CPU   its compiler does not know the CPU, as in PoCL 1.8
//   POSE_NAME          it has that name
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t limited(size_t size, const char *name) {
    const char *text = getenv(name);
    size_t limit = text ? strtoul(text, NULL, 10) : size;
    return size < limit ? size : limit;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret) {
    cl_int status = DRIVER(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                            param_value_size_ret);
    if (getenv("POSE_CUDA") && (param_name == CL_DEVICE_VENDOR_ID || param_name == 0x4000)) {
        *(cl_uint *)param_value = param_name == CL_DEVICE_VENDOR_ID ? 0x10DE : 9;
        return CL_SUCCESS;
    }
    if (status != CL_SUCCESS || !param_value)
        return status;
    char name[256] = "";
    DRIVER(clGetDeviceInfo)(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    const char *only = getenv("POSE_DEVICE");
    if (only && !strstr(name, only))
        return status;
    if (param_name == CL_DEVICE_PROFILE && getenv("POSE_NO_INT64"))
        snprintf(param_value, param_value_size, "EMBEDDED_PROFILE");
    if (param_name == CL_DEVICE_EXTENSIONS && getenv("POSE_NO_INT64"))
        snprintf(param_value, param_value_size, "cl_khr_byte_addressable_store");
    if (param_name == CL_DEVICE_SINGLE_FP_CONFIG && getenv("POSE_TRUNCATES"))
        *(cl_device_fp_config *)param_value = CL_FP_ROUND_TO_ZERO | CL_FP_INF_NAN;
    if (param_name == CL_DEVICE_TYPE && getenv("POSE_GPU"))
        *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU;
    if (param_name == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        ((size_t *)param_value)[1] = limited(((size_t *)param_value)[1], "POSE_GROUP_HEIGHT");
    if (param_name == CL_DEVICE_OPENCL_C_VERSION && getenv("POSE_OLD"))
        snprintf(param_value, param_value_size, "OpenCL C 1.1 ");
    const char *other = getenv("POSE_NAME");
    if (other && param_name == CL_DEVICE_NAME)
        snprintf(param_value, param_value_size, "%s", other);
    const char *mesa = getenv("POSE_MESA");
    if (mesa && (param_name == CL_DEVICE_NAME || param_name == CL_DRIVER_VERSION))
        snprintf(param_value, param_value_size, "%s",
                 param_name == CL_DEVICE_NAME ? "llvmpipe" : mesa);
    return status;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret) {
    cl_int status = DRIVER(clGetKernelWorkGroupInfo)(kernel, device, param_name, param_value_size,
                                                     param_value, param_value_size_ret);
    if (status == CL_SUCCESS && param_value && param_name == CL_KERNEL_WORK_GROUP_SIZE)
        *(size_t *)param_value = limited(*(size_t *)param_value, "POSE_KERNEL_GROUP");
    return status;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    size_t rows = work_dim > 1 ? local_work_size[1] : 1, items = local_work_size[0] * rows;
    if (limited(items, "POSE_KERNEL_GROUP") < items)
        return CL_INVALID_WORK_GROUP_SIZE;
    if (limited(rows, "POSE_GROUP_HEIGHT") < rows)
        return CL_INVALID_WORK_ITEM_SIZE;
    return DRIVER(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                          global_work_size, local_work_size,
                                          num_events_in_wait_list, event_wait_list, event);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device,
                             cl_program_build_info param_name, size_t param_value_size,
                             void *param_value, size_t *param_value_size_ret) {
    cl_int status = DRIVER(clGetProgramBuildInfo)(program, device, param_name, param_value_size,
                                                  param_value, param_value_size_ret);
    if (getenv("POSE_UNKNOWN_CPU") && param_name == CL_PROGRAM_BUILD_LOG)
        snprintf(param_value, param_value_size, "error: unknown target CPU 'generic'");
    return status;
}
