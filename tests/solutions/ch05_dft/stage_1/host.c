#include "calls.h"

void walsh_hadamard(Device *device, const int32_t *in, size_t rows, size_t length, int32_t *out) {
    cl_kernel kernel = new_kernel(device, "transform");
    size_t bytes = rows * length * sizeof *in;
    cl_mem data = new_buffer(device, bytes, in, bytes);
    cl_uint butterflies = (cl_uint)(rows * length / 2);
    for (cl_uint span = 1; span < length; span *= 2)
        launch(device, kernel, XY(divide_up(butterflies, 256), 1), XY(256, 1),
               ARGS(ARG(data), ARG(butterflies), ARG(span)));
    download(device, data, 0, bytes, out);
    release((cl_mem[]){data, NULL}, (cl_kernel[]){kernel, NULL});
}
