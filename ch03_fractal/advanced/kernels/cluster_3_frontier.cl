// Idea: work efficiency. `dilate` visits the whole window at every step, so its work grows with the
// cube of the size. Only the bits that the last step gained can reach anything new: they are the
// frontier of a breadth-first search. So list the words that hold such bits, and spread only those.
// A small window is quicker without lists, and there the host launches `grow` of `dilate`.
// Launch: a few work-groups for each compute unit, which take the seeds in turn. Each has `room`
// uints of scratch, six for each word of a window. bits.h lists the macros.
#include "cluster_2_dilate.cl"

// On a CPU the work-item is alone, and an atomic would only cost time.
INLINE uint fetch_or(global uint *word, uint bits) {
    if (GROUP > 1)
        return atomic_or(word, bits);
    uint old = *word;
    *word = old | bits;
    return old;
}

INLINE uint fetch_add(local uint *count, uint more) {
    return GROUP > 1 ? atomic_add(count, more) : (*count += more) - more;
}

typedef struct {
    uint seen, fresh[2]; // the cluster's bits; those gained in an even and in an odd step
} Cell;

// A list holds a word's place in the window, as y << shift | x.
typedef struct {
    global const uint *mask; // from the window's corner on
    uint pitch, columns, rows, shift;
    global Cell *cells;
    global uint *touched; // the cells to clear for the next seed
    local uint *touched_count;
} Window;

// Takes the new ones of `bits` into the cluster and the next frontier. Returns how many there are.
INLINE uint visit(const Window *w, uint x, uint y, uint bits, uint side, global uint *list,
                  local uint *count) {
    bits &= w->mask[y * w->pitch + x];
    global Cell *cell = &w->cells[y * w->columns + x];
    if (!(GROUP > 1 ? bits : bits & ~cell->seen))
        return 0;
    uint old = fetch_or(&cell->seen, bits);
    if (old == 0)
        w->touched[fetch_add(w->touched_count, 1)] = y * w->columns + x;
    bits &= ~old;
    if (bits && fetch_or(&cell->fresh[side], bits) == 0)
        list[fetch_add(count, 1)] = y << w->shift | x;
    return popcount(bits);
}

// Spreads one word of the frontier to its three rows. Only its end bits reach the words beside it.
INLINE uint spread_word(const Window *w, uint place, uint side, global uint *list,
                        local uint *count) {
    uint y = place >> w->shift, x = place - (y << w->shift), gained = 0;
    global uint *fresh = &w->cells[y * w->columns + x].fresh[!side];
    uint bits = *fresh, wide = bits | bits << 1 | bits >> 1;
    *fresh = 0;
#pragma unroll
    for (uint k = 0; k < 3; k++)
        if (y + k - 1 < w->rows) // -1 wraps round
            gained += visit(w, x, y + k - 1, wide, side, list, count);
    if (bits & 0x80000001) {
        for (uint row = sub_sat(y, 1u); row < min(y + 2, w->rows); row++) {
            if ((bits & 1) && x > 0)
                gained += visit(w, x - 1, row, 1u << 31, side, list, count);
            if (bits >> 31 && x + 1 < w->columns)
                gained += visit(w, x + 1, row, 1, side, list, count);
        }
    }
    return gained;
}

#define BOTH_FENCES (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

kernel void search(global const uint *mask, uint width, uint height, global const uint2 *seeds,
                   uint seed_count, global const uint *sizes, uint size_count, global uint *scratch,
                   ulong room, global uint *reached) {
    local uint counts[2], touched_count, total; // `counts` are the lengths of the two lists
    uint item = get_local_id(0), pitch = divide_up(width, 32), radius = sizes[size_count - 1] / 2;
    size_t most = room / 6;
    global uint *own = scratch + get_group_id(0) * room, *lists = own + 4 * most;
    for (size_t word = item; word < 3 * most; word += GROUP)
        own[word] = 0;

    for (size_t i = get_group_id(0); i < seed_count; i += get_num_groups(0)) {
        uint2 seed = seeds[i];
        uint left = sub_sat(seed.x, radius) / 32, top = sub_sat(seed.y, radius);
        uint columns = min(seed.x + radius, width - 1) / 32 + 1 - left;
        Window w = {mask + top * pitch + left,
                    pitch,
                    columns,
                    min(seed.y + radius + 1, height) - top,
                    32 - clz(columns - 1),
                    (global Cell *)own,
                    own + 3 * most,
                    &touched_count};
        barrier(BOTH_FENCES); // the cells are clear
        if (item == 0) {
            counts[0] = counts[1] = touched_count = 0;
            total = visit(&w, seed.x / 32 - left, seed.y - top, 1u << seed.x % 32, 1, lists + most,
                          &counts[1]);
        }
        barrier(BOTH_FENCES);

        uint s = 0;
        for (uint steps = 0, length = 1; steps < radius && length > 0; steps++) {
            uint side = steps % 2, gained = 0;
            if (item == 0) {
                counts[side] = 0;
                if (sizes[s] / 2 == steps)
                    reached[i * size_count + s] = total;
            }
            s += sizes[s] / 2 == steps;
            barrier(CLK_LOCAL_MEM_FENCE);
            for (uint k = item; k < length; k += GROUP)
                gained += spread_word(&w, lists[!side * most + k], side, lists + side * most,
                                      &counts[side]);
            if (gained)
                fetch_add(&total, gained);
            barrier(BOTH_FENCES);
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): item 0 has set it
            length = counts[side];
        }
        for (; s < size_count && item == 0; s++)
            reached[i * size_count + s] = total;
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): item 0 has set it
        for (uint k = item; k < touched_count; k += GROUP)
            w.cells[w.touched[k]] = (Cell){0};
    }
}
