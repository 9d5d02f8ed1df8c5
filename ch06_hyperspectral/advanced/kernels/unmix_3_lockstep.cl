// Idea: predication. In `solve`, each pixel branches in its own way, so a GPU's work-items diverge
// and a CPU cannot use its vectors. Here every pixel does the same arithmetic in every round: a
// material that is out is multiplied by 0, and a choice is a select. That is more arithmetic, but
// all its indices are constants, and a CPU does it for eight pixels at once.
// Launch: as unmix_2_vectors.cl, with `solve_lockstep` in place of `solve`. A work-item takes
// ITEM_HEIGHT pixels.
#include "unmix_2_vectors.cl"

INLINE lanes take_out_lanes(lanes *from, const lanes *q, lanes inverse_square, int length) {
    lanes times = 0;
    EACH(i, 0, length)
        times += from[i] * q[i];
    times *= inverse_square;
    EACH(i, 0, length)
        from[i] -= times * q[i];
    return times;
}

// A material that is out has an inverse square of 0, so that nothing is taken out along it. Each
// column is taken out of all the later ones at once, since those sums need not wait for each other.
INLINE void fit_lanes(global const float *triangle, const flags *in, lanes *z, lanes *rest) {
    lanes q[COLUMN(MATERIALS)], times[COLUMN(MATERIALS)], inverse_squares[MATERIALS];
    EACH(j, 0, MATERIALS)
        EACH(i, 0, j + 1)
            q[COLUMN(j) + i] = triangle[j * MATERIALS + i];
    EACH(i, 0, MATERIALS) {
        lanes *own = q + COLUMN(i), square = 0;
        EACH(row, 0, i + 1)
            square += own[row] * own[row];
        inverse_squares[i] = in[i] ? 1 / square : 0;
        EACH(j, i + 1, MATERIALS)
            times[COLUMN(j) + i] = take_out_lanes(q + COLUMN(j), own, inverse_squares[i], i + 1);
        z[i] = take_out_lanes(rest, own, inverse_squares[i], i + 1);
    }
    EACH(back, 0, MATERIALS) {
        int j = MATERIALS - 1 - back;
        z[j] += take_out_lanes(rest, q + COLUMN(j), inverse_squares[j], j + 1);
        EACH(i, 0, j)
            z[i] -= z[j] * times[COLUMN(j) + i];
    }
}

// A pixel that is `done` keeps its coefficients, while the others of its vector go on.
INLINE flags advance_lanes(lanes *a, const lanes *z, flags *in, flags done) {
    lanes reach[MATERIALS], step = 2;
    EACH(k, 0, MATERIALS) {
        lanes part = a[k] > 0 ? a[k] / (a[k] - z[k]) : 0;
        reach[k] = (in[k] & (z[k] <= 0)) ? part : 2;
        step = reach[k] < step ? reach[k] : step;
    }
    flags arrived = step == 2;
    EACH(k, 0, MATERIALS) {
        in[k] &= arrived | (reach[k] > step);
        lanes moved = arrived ? z[k] : a[k] + step * (z[k] - a[k]);
        a[k] = done ? a[k] : (in[k] & (moved > 0)) ? moved : 0;
    }
    return arrived;
}

INLINE flags steepest_lanes(global const float *triangle, const flags *in, const lanes *rest,
                            lanes whole) {
    lanes most = 0, square = 0;
    flags best = -1;
    EACH(j, 0, MATERIALS) {
        lanes slope = 0;
        EACH(i, 0, j + 1)
            slope += triangle[j * MATERIALS + i] * rest[i];
        flags better = ~in[j] & (slope > most);
        most = better ? slope : most;
        best = select(best, (flags)j, better);
        square += rest[j] * rest[j];
    }
    return square > ROUNDING * whole ? best : -1;
}

kernel void solve_lockstep(Strip strip, global const lanes *y, global const float *triangle,
                           global lanes *shares) {
    if (get_global_id(0) * ITEM_HEIGHT >= strip.end)
        return;
    lanes a[MATERIALS], z[MATERIALS], rest[MATERIALS], whole = LANES_OF(y, WHOLE);
    flags in[MATERIALS], valid = whole > 0, done = 0, newest = -1;
    fit_all(strip, y, triangle, z); // the first round needs no factorization
    EACH(k, 0, MATERIALS)
        in[k] = z[k] > 0, a[k] = 0;
    for (int round = 0; round < MOST_ROUNDS && !ALL(done); round++) {
        EACH(k, 0, MATERIALS)
            rest[k] = LANES_OF(y, k);
        fit_lanes(triangle, in, z, rest);
        EACH(k, 0, MATERIALS)
            done |= (newest == k) & (z[k] <= 0);
        flags arrived = advance_lanes(a, z, in, done);
        flags best = steepest_lanes(triangle, in, rest, whole);
        newest = arrived ? best : -1;
        done |= arrived & (best < 0);
        EACH(k, 0, MATERIALS)
            in[k] |= newest == k;
    }

    lanes sum = 0, square = LANES_OF(y, OUTSIDE);
    EACH(i, 0, MATERIALS) {
        lanes miss = LANES_OF(y, i);
        EACH(j, i, MATERIALS)
            miss -= triangle[j * MATERIALS + i] * a[j];
        square += miss * miss;
        sum += a[i];
    }
    EACH(k, 0, MATERIALS)
        LANES_OF(shares, k) = valid ? (sum > 0 ? a[k] / sum : 0) : NAN;
    LANES_OF(shares, MATERIALS) = valid ? sqrt(square / whole) : NAN;
}
