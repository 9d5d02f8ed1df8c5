#include "calls.h"

size_t keep_range(Device *device, const int32_t *values, size_t count, int32_t low, int32_t high,
                  int32_t *kept) {
    cl_kernel tally = new_kernel(device, "tally");
    cl_kernel scan = new_kernel(device, "scan");
    cl_kernel scatter = new_kernel(device, "scatter");
    cl_uint length = (cl_uint)count, tiles = (cl_uint)divide_up(count, 4096), total;
    cl_mem in = new_buffer(device, sizeof *values * 4096 * tiles, values, count * sizeof *values);
    cl_mem out = new_buffer(device, count * sizeof *kept, NULL, 0);
    cl_mem starts = new_buffer(device, sizeof total * (tiles + 1), NULL, 0);
    launch(device, tally, XY(tiles, 1), XY(256, 1),
           ARGS(ARG(in), ARG(length), ARG(low), ARG(high), ARG(starts)));
    launch(device, scan, XY(1, 1), XY(256, 1), ARGS(ARG(starts), ARG(tiles)));
    launch(device, scatter, XY(tiles, 1), XY(256, 1),
           ARGS(ARG(in), ARG(length), ARG(low), ARG(high), ARG(starts), ARG(out)));
    download(device, starts, tiles * sizeof total, sizeof total, &total);
    download(device, out, 0, total * sizeof *kept, kept);
    release((cl_mem[]){in, out, starts, NULL}, (cl_kernel[]){tally, scan, scatter, NULL});
    return total;
}
