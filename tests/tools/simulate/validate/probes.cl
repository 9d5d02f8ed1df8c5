// Microbenchmarks, each of which keeps one part of a GPU busy. probes.c launches them.
// `data` starts as zeros, but the compiler cannot know that, and so cannot drop the work.
#define PROBE(name) kernel void name(global uint *data, constant uint *table, uint step, uint mask)
#define ROUNDS 1024
#define KEEP(value)                                                                                \
    if ((value) == 12345)                                                                          \
    data[0] = 1

uint scramble(uint n) {
    n = (n ^ n >> 16) * 0x9E3779B1u;
    return (n ^ n >> 15) * 0x9E3779B1u >> 8;
}

PROBE(nothing) {}

// Eight independent chains of one operation.
#define ARITHMETIC(name, type, next)                                                               \
    PROBE(name) {                                                                                  \
        type v[8], a = step, b = mask, sum = 0;                                                    \
        for (int k = 0; k < 8; k++)                                                                \
            v[k] = get_local_id(0) + k + 1;                                                        \
        _Pragma("unroll 4") for (int round = 0; round < ROUNDS / 8; round++) for (int k = 0;       \
                                                                                  k < 8; k++) {    \
            type x = v[k], y = v[k ^ 1];                                                           \
            v[k] = next;                                                                           \
        }                                                                                          \
        for (int k = 0; k < 8; k++)                                                                \
            sum += v[k];                                                                           \
        KEEP(sum);                                                                                 \
    }
ARITHMETIC(float_mad, float, x *a + b)
ARITHMETIC(int_mad, uint, x *y + b)
ARITHMETIC(int_add_xor, uint, (x + y) ^ a)
ARITHMETIC(int_divide, uint, x / (y | 1) + b)
ARITHMETIC(to_float, uint, as_uint((float)(int)x))
ARITHMETIC(to_int, float, as_float((int)x))
ARITHMETIC(float_divide, float, a / x)
ARITHMETIC(square_root, float, sqrt(x + b))
ARITHMETIC(sine, float, sin(x + b))

// Each load waits for the one before.
PROBE(chase) {
    uint at = 0;
    for (uint i = 0; i < 64 * ROUNDS; i++)
        at = (at + step + data[at]) & mask;
    KEEP(at);
}

// A work-item makes `step` loads of a byte, one after the other, stores one, and ends.
PROBE(short_life) {
    global uchar *bytes = (global uchar *)data;
    uint at = get_global_id(0);
    for (uint i = 0; i < step; i++)
        at += get_global_size(0) + bytes[at];
    bytes[at] = 0;
}

PROBE(chase_local) {
    local uint words[1024];
    for (uint i = get_local_id(0); i < 1024; i += get_local_size(0))
        words[i] = data[i];
    uint at = 0;
    for (uint i = 0; i < 64 * ROUNDS; i++) {
        if (step)
            barrier(CLK_LOCAL_MEM_FENCE);
        at = words[at];
    }
    KEEP(at);
}

// Neighbouring work-items are `step` words apart, within `mask` + 1 words.
#define LOADS(name, from)                                                                          \
    PROBE(name) {                                                                                  \
        local uint words[4096];                                                                    \
        uint private_words[64], sum = 0;                                                           \
        for (uint i = 0; i < 64; i++)                                                              \
            words[get_local_id(0) + 63 * i] = private_words[i] = i * step;                         \
        for (uint round = 0; round < ROUNDS; round += 16) {                                        \
            uint at = (get_global_id(0) * step + round * 128) & mask;                              \
            for (uint k = 0; k < 16; k++)                                                          \
                sum += from;                                                                       \
        }                                                                                          \
        KEEP(sum);                                                                                 \
    }
LOADS(load_cached, data[at + 32 * k])
LOADS(load_bytes, ((global uchar *)data)[at + 32 * k])
LOADS(load_local, words[at + 32 * k])
LOADS(load_constant, table[at + k])
LOADS(load_private, private_words[(at + round / 16 + k) & 63])

// Every load or store misses the first cache.
PROBE(read_far) {
    uint sum = 0;
    for (uint round = 0; round < 16; round++)
        sum += data[(get_global_id(0) + round * get_global_size(0)) * step & mask];
    KEEP(sum);
}

PROBE(write_far) {
    for (uint round = 0; round < 16; round++)
        data[(get_global_id(0) + round * get_global_size(0)) * step & mask] = 0;
}

// Each work-item adds to random ones of `mask` + 1 counters, which are `step` words apart.
PROBE(count_global) {
    for (uint round = 0; round < 16; round++)
        atomic_inc(&data[(scramble(16 * get_global_id(0) + round) & mask) * step]);
}

PROBE(count_in_order) {
    for (uint round = 0; round < 16; round++)
        atomic_add(&data[((get_global_id(0) + 32 * round) & mask) * step], round);
}

#define LOCAL_COUNT(name, add)                                                                     \
    PROBE(name) {                                                                                  \
        local uint words[4096];                                                                    \
        local uint *counter = &words[(get_local_id(0) & mask) * step];                             \
        for (uint round = 0; round < ROUNDS; round++)                                              \
            add;                                                                                   \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        KEEP(*counter);                                                                            \
    }
LOCAL_COUNT(increment_local, atomic_inc(counter))
LOCAL_COUNT(add_local, atomic_add(counter, round))
