// From `private` on, a step gives each work-item one long run of pixels. It ends where the
// next item's starts, and starts at a multiple of 32.
size_t run_start(size_t item, uint length) {
    return item == get_global_size(0) ? length
                                      : (ulong)length * item / get_global_size(0) / 32 * 32;
}
