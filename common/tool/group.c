#include "group.h"

bool device_allows(Device *device, cl_kernel kernel, size_t group) {
    size_t most = group;
    if (!device->is_nvidia) // whose driver says 256, whatever the kernel
        CHECK(clGetKernelWorkGroupInfo(kernel, device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof most,
                                       &most, NULL));
    if (group > MAX(most, 1))
        device->max_group = MIN(device->max_group, MAX(most, 1));
    return group <= MAX(most, 1);
}

size_t group_width(const Run *run, size_t usual) {
    const Device *device = run->device;
    const size_t *group = run->group;
    if (!group[0])
        return device_group(device, usual);
    if (group[0] > device->max_group / group[1] || group[1] > device->max_height)
        fail_with(CL_INVALID_WORK_GROUP_SIZE,
                  "--group %zux%zu: %s allows this step at most %zu work-items in a work-group, "
                  "and a height of %zu",
                  group[0], group[1], device->name, device->max_group, device->max_height);
    return group[0];
}

size_t group_height(const Run *run, size_t width, size_t usual) {
    const Device *device = run->device;
    return run->group[0] ? run->group[1]
                         : MIN(usual, MIN(device->max_group / width, device->max_height));
}

char *group_fault(const Step *step, const size_t group[2]) {
    const Groups *free_in = &step->groups;
    if (free_in->dimensions == 0)
        return format_text("the design of '%s' fixes the size of its work-groups", step->name);
    if (free_in->dimensions == 1 && group[1] > 1)
        return format_text("the work-groups of '%s' have one dimension, so give a width alone",
                           step->name);
    for (int side = 0; side < 2; side++) {
        const char *name = side ? "height" : "width";
        if (free_in->sizes == POWERS_OF_2 && (group[side] & (group[side] - 1)))
            return format_text("the kernels of '%s' need a %s that is a power of 2", step->name,
                               name);
        if (free_in->most[side] && group[side] > free_in->most[side])
            return format_text("the kernels of '%s' need a %s of at most %zu", step->name, name,
                               free_in->most[side]);
    }
    return NULL;
}

bool group_parse(const char *text, size_t group[2]) {
    char *end;
    group[0] = strtoul(text, &end, 10);
    group[1] = *end == 'x' || *end == 'X' ? strtoul(end + 1, &end, 10) : 1;
    return !*end && MIN(group[0], group[1]) >= 1 && MAX(group[0], group[1]) <= 1 << 20;
}
