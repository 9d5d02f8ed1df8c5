// The solution of lab 5. lab.cl explains the kernels and their blocks.
#include "calls.h"

void walsh_hadamard(Device *device, const int32_t *in, size_t rows, size_t length, int32_t *out) {
    bool on_gpu = !device->is_cpu && device->max_group >= 256;
    cl_kernel kernel = new_kernel(device, on_gpu ? "transform_gpu" : "transform_cpu");
    size_t bytes = rows * length * sizeof *in;
    cl_mem data = new_buffer(device, round_up(bytes, 4096 * sizeof *in), in, bytes);
    cl_uint row_length = (cl_uint)length;
    launch(device, kernel, XY(divide_up(rows * length, 4096), 1), XY(on_gpu ? 256 : 1, 1),
           ARGS(ARG(data), ARG(row_length)));
    download(device, data, 0, bytes, out);
    release((cl_mem[]){data, NULL}, (cl_kernel[]){kernel, NULL});
}
