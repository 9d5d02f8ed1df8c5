// Kernels whose counts can be worked by hand. simulate.sh has the answers.
#define KERNEL(name) kernel void name(global uint *a, global uint *b, uint n)
#define ID get_global_id(0)

KERNEL(strided) {
    b[ID * n] = a[ID * n];
}

KERNEL(shifted) {
    b[ID + n] = a[ID + n];
}

KERNEL(broadcast) {
    b[ID] = a[n];
}

KERNEL(vectors) {
    ((global uint4 *)b)[ID] = (uint4)(n, ID, n + 1, ID + 1);
}

// A store to a row of a tile whose rows are n words apart, and a load from a column.
KERNEL(tile) {
    local uint words[32 * 34];
    uint x = get_local_id(0) % 32, y = get_local_id(0) / 32;
    words[y * n + x] = a[ID];
    barrier(CLK_LOCAL_MEM_FENCE);
    b[ID] = words[x * n + y];
}

KERNEL(local_broadcast) {
    local uint words[32];
    words[get_local_id(0)] = a[ID];
    barrier(CLK_LOCAL_MEM_FENCE);
    b[ID] = words[n];
}

// One lane in n takes the long branch.
KERNEL(branch) {
    uint value = ID;
    if (ID % n == 0)
        for (uint i = 0; i < 1000 * n; i++)
            value = value * value + i;
    b[ID] = value;
}

// Lane k goes round (k + 1) n times, so the mean of 32 lanes is 16.5 of them.
KERNEL(unequal) {
    uint value = ID;
    for (uint i = 0; i < (ID % 32 + 1) * n; i++)
        value = value * value + i;
    b[ID] = value;
}

// Lane k is there for the rounds up to k, in each of which the warp reads adjacent words.
KERNEL(staircase) {
    for (uint i = 0; i <= ID; i++)
        b[i * n + ID] = i;
}

KERNEL(counts) {
    atomic_inc(&b[ID % n]);
}

KERNEL(greedy) {
    local uint words[10240];
    words[get_local_id(0) + n] = a[ID];
    barrier(CLK_LOCAL_MEM_FENCE);
    b[ID] = words[get_local_id(0)];
}

KERNEL(spills) {
    uint words[256] = {0};
    for (uint i = 0; i < n; i++)
        words[(ID * 7 + i * i) % 256] += i;
    b[ID] = words[a[ID] % 256];
}

KERNEL(endless) {
    while (((volatile global uint *)a)[0] < n)
        b[ID]++;
}

KERNEL(racing) {
    b[0] = ID;
}

KERNEL(stray) {
    b[ID] = a[ID + n];
}
