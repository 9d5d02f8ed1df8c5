// The kernels that find a device's two ceilings. The host tries several values of WIDTH, the floats
// in a vector, and of CHAINS.
#define JOIN(a, b) a##b
#define VECTOR(width) JOIN(float, width)
typedef VECTOR(WIDTH) vector;

// Reads and writes each byte once.
kernel void copy(global const vector *in, global vector *out) {
    out[get_global_id(0)] = in[get_global_id(0)];
}

// Reads each byte once, and writes a 16th as much. Adjacent work-items read adjacent vectors.
kernel void add_up(global const vector *in, global vector *out) {
    size_t first = 16 * get_group_id(0) * get_local_size(0) + get_local_id(0);
    vector sum = 0;
#pragma unroll
    for (size_t i = 0; i < 16; i++)
        sum += in[first + i * get_local_size(0)];
    out[get_global_id(0)] = sum;
}

// Multiply-adds in registers. Those of one chain must wait for each other, so there are several.
kernel void multiply_add(global const vector *in, global vector *out, float one, int rounds) {
    vector step = in[get_global_id(0)], chains[CHAINS], sum = 0;
#pragma unroll
    for (int c = 0; c < CHAINS; c++)
        chains[c] = (float)c;
#pragma unroll 4
    for (int round = 0; round < rounds; round++)
#pragma unroll
        for (int c = 0; c < CHAINS; c++)
            chains[c] = fma(chains[c], one, step);
#pragma unroll
    for (int c = 0; c < CHAINS; c++)
        sum += chains[c] - (float)c;
    out[get_global_id(0)] = sum;
}
