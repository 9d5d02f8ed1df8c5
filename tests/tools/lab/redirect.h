// compile.sh puts this before a student's host.c. It takes transfers, builds and the making of
// objects off the clock, and sends some calls to watch.h.
#include "watch.h"

#define OFF_STATUS(call) (watch_pause(), resume_status(call))
#define OFF_OBJECT(call) (watch_pause(), resume_object(call))
#define WAITING(call) (watch_wait(), resume_status(call))

#define clCreateBuffer(...) OFF_OBJECT(watched_buffer(__VA_ARGS__))
#define clCreateSubBuffer(...) OFF_OBJECT(watched_part(__VA_ARGS__))
#define clCreateImage(...) OFF_OBJECT(watched_object(clCreateImage(__VA_ARGS__)))
#define clCreateImage2D(...) OFF_OBJECT(watched_object(clCreateImage2D(__VA_ARGS__)))
#define clRetainMemObject(...) OFF_STATUS(watched_retain(__VA_ARGS__))
#define clReleaseMemObject(...) OFF_STATUS(watched_release(__VA_ARGS__))

#define clEnqueueWriteBuffer(...) OFF_STATUS(watched_write(__VA_ARGS__))
#define clEnqueueWriteBufferRect(...) OFF_STATUS(clEnqueueWriteBufferRect(__VA_ARGS__))
#define clEnqueueWriteImage(...) OFF_STATUS(clEnqueueWriteImage(__VA_ARGS__))
#define clEnqueueReadBuffer(...) OFF_STATUS(clEnqueueReadBuffer(__VA_ARGS__))
#define clEnqueueReadBufferRect(...) OFF_STATUS(clEnqueueReadBufferRect(__VA_ARGS__))
#define clEnqueueReadImage(...) OFF_STATUS(clEnqueueReadImage(__VA_ARGS__))
#define clEnqueueMapBuffer(...) OFF_OBJECT(watched_map(__VA_ARGS__))
#define clEnqueueUnmapMemObject(...) OFF_STATUS(watched_unmap(__VA_ARGS__))

#define clCreateCommandQueue(...) OFF_OBJECT(clCreateCommandQueue(__VA_ARGS__))
#define clReleaseCommandQueue(...) OFF_STATUS(clReleaseCommandQueue(__VA_ARGS__))
#define clCreateProgramWithSource(...) OFF_OBJECT(clCreateProgramWithSource(__VA_ARGS__))
#define clBuildProgram(...) OFF_STATUS(clBuildProgram(__VA_ARGS__))
#define clReleaseProgram(...) OFF_STATUS(clReleaseProgram(__VA_ARGS__))
#define clCreateKernel(...) OFF_OBJECT(clCreateKernel(__VA_ARGS__))
#define clCreateKernelsInProgram(...) OFF_STATUS(clCreateKernelsInProgram(__VA_ARGS__))
#define clReleaseKernel(...) OFF_STATUS(clReleaseKernel(__VA_ARGS__))
#define device_build(...) OFF_OBJECT(device_build(__VA_ARGS__))

#define clEnqueueNDRangeKernel(...) WAITING(watched_launch(__VA_ARGS__))
#define clEnqueueTask(...) WAITING(watched_task(__VA_ARGS__))
#define clFinish(...) WAITING(clFinish(__VA_ARGS__))
#define clWaitForEvents(...) WAITING(clWaitForEvents(__VA_ARGS__))
