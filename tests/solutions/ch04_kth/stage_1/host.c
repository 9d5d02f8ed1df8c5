#include "calls.h"

size_t keep_range(Device *device, const int32_t *values, size_t count, int32_t low, int32_t high,
                  int32_t *kept) {
    cl_kernel flag = new_kernel(device, "flag");
    cl_kernel scan = new_kernel(device, "scan");
    cl_kernel scatter = new_kernel(device, "scatter");
    cl_uint length = (cl_uint)count, total;
    size_t bytes = count * sizeof *values, groups[2] = {divide_up(count, 256), 1};
    cl_mem in = new_buffer(device, bytes, values, bytes), out = new_buffer(device, bytes, NULL, 0);
    cl_mem sums = new_buffer(device, bytes, NULL, 0), next = new_buffer(device, bytes, NULL, 0);
    launch(device, flag, groups, XY(256, 1),
           ARGS(ARG(in), ARG(length), ARG(low), ARG(high), ARG(sums)));
    for (cl_uint span = 1; span < length; span *= 2) {
        launch(device, scan, groups, XY(256, 1),
               ARGS(ARG(sums), ARG(length), ARG(span), ARG(next)));
        cl_mem done = sums;
        sums = next, next = done;
    }
    launch(device, scatter, groups, XY(256, 1),
           ARGS(ARG(in), ARG(length), ARG(low), ARG(high), ARG(sums), ARG(out)));
    download(device, sums, bytes - sizeof total, sizeof total, &total);
    download(device, out, 0, total * sizeof *kept, kept);
    release((cl_mem[]){in, out, sums, next, NULL}, (cl_kernel[]){flag, scan, scatter, NULL});
    return total;
}
