// Moves up to eight neighbouring points of one row between memory and a vector, for `real`. In
// lanes.h the lanes are eight lines; here they are the points k to k + 7, or -k to -(k + 7).

typedef struct {
    uint k, count; // the first point, and how many of the eight are wanted
    uint length;   // of the row
} Run;

INLINE uint negative(uint k, uint length) {
    return k ? length - k : 0;
}

// Point 0 is its own negative, so the first run goes point by point, like one that is cut short.
INLINE bool is_whole(Run run) {
    return run.count >= 8 && run.k > 0;
}

INLINE uint run_index(Run run, uint lane, bool negated) {
    return negated ? negative(run.k + lane, run.length) : run.k + lane;
}

INLINE point load_run(global const ulong *row, Run run, const bool negated) {
    if (is_whole(run)) {
        ulong8 v =
            ((global const Eight *)(row + (negated ? run.length - run.k - 7 : run.k)))->points;
        return to_point(as_float16(negated ? v.s76543210 : v), -1);
    }
    ulong v[8] = {0};
    for (uint lane = 0; lane < min(run.count, 8u); lane++)
        v[lane] = row[run_index(run, lane, negated)];
    return to_point(as_float16(vload8(0, v)), -1);
}

INLINE void store_run(global ulong *row, Run run, const bool negated, point a) {
    ulong8 points = as_ulong8(from_point(a, -1, 1));
    if (is_whole(run)) {
        ((global Eight *)(row + (negated ? run.length - run.k - 7 : run.k)))->points =
            negated ? points.s76543210 : points;
        return;
    }
    ulong v[8];
    vstore8(points, 0, v);
    for (uint lane = 0; lane < min(run.count, 8u); lane++)
        row[run_index(run, lane, negated)] = v[lane];
}
