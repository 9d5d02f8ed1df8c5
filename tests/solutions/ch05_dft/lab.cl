// One trip through memory. A block of 4,096 values is one row or several, and has twelve bits of
// index. Three radix-16 passes take four bits each, in registers, and leave out the stages that a
// shorter row does not have. The stages commute, so they may come in any order.
//
// The host pads the data to whole blocks. The type is unsigned, since the padding may overflow.
enum { BLOCK = 4096 };

// The four stages on v[16], whose neighbours are `stride` apart in the row.
#define RADIX_16(type, v, stride)                                                                  \
    _Pragma("unroll") for (uint span = 1; span < 16; span *= 2) {                                  \
        if (span * (stride) < length) {                                                            \
            _Pragma("unroll") for (uint k = 0; k < 8; k++) {                                       \
                uint i = 2 * k - (k & (span - 1));                                                 \
                type a = (v)[i], b = (v)[i + span];                                                \
                (v)[i] = a + b;                                                                    \
                (v)[i + span] = a - b;                                                             \
            }                                                                                      \
        }                                                                                          \
    }
#define EACH(j)                                                                                    \
    _Pragma("unroll") for (uint j = 0; j < 16; j++) // NOLINT(bugprone-macro-parentheses)

// A word of padding after every 16 avoids bank conflicts.
static uint padded(uint i) {
    return i + i / 16;
}

// Launch: a work-group of 256 work-items for each block. They exchange values through local
// memory.
kernel void transform_gpu(global uint *data, uint length) {
    local uint exchange[BLOCK + BLOCK / 16];
    global uint *block = data + get_group_id(0) * BLOCK;
    uint item = get_local_id(0), middle = item / 16 * 256 + item % 16, v[16];
    EACH(j)
        v[j] = block[item + 256 * j];
    RADIX_16(uint, v, 256)
    EACH(j)
        exchange[padded(item + 256 * j)] = v[j];
    barrier(CLK_LOCAL_MEM_FENCE);

    EACH(j)
        v[j] = exchange[padded(16 * item + j)];
    RADIX_16(uint, v, 1)
    EACH(j)
        exchange[padded(16 * item + j)] = v[j];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); // `block` is about to be overwritten

    EACH(j)
        v[j] = exchange[padded(middle + 16 * j)];
    RADIX_16(uint, v, 16)
    EACH(j)
        block[middle + 16 * j] = v[j];
}

// The four stages within a vector. Each lane adds its partner to itself, or to its own negative.
static uint16 across_lanes(uint16 v, uint length) {
    int16 lane = (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    if (length > 1)
        v = v.s1032547698badcfe + ((lane & 1) != 0 ? -v : v);
    if (length > 2)
        v = v.s23016745ab89efcd + ((lane & 2) != 0 ? -v : v);
    if (length > 4)
        v = v.s45670123cdef89ab + ((lane & 4) != 0 ? -v : v);
    if (length > 8)
        v = v.s89abcdef01234567 + ((lane & 8) != 0 ? -v : v);
    return v;
}

// Launch: one work-item for each block, which stays in the cache between its two passes.
kernel void transform_cpu(global uint16 *data, uint length) {
    global uint16 *block = data + get_global_id(0) * (BLOCK / 16);
    uint16 v[16];
    for (uint part = 0; part < 16; part++) {
        EACH(j)
            v[j] = across_lanes(block[16 * part + j], length);
        RADIX_16(uint16, v, 16)
        EACH(j)
            block[16 * part + j] = v[j];
    }
    for (uint part = 0; part < 16 && length > 256; part++) {
        EACH(j)
            v[j] = block[part + 16 * j];
        RADIX_16(uint16, v, 256)
        EACH(j)
            block[part + 16 * j] = v[j];
    }
}
