#include "curve.h"

#include <math.h>

Curve straight_line(const Points *points) {
    Fit fit = fit_line(points);
    return (Curve){fabs(fit.slope), fit.r2, {fit.intercept, fit.slope}};
}

static double term(const Curve *curve, int number, double log_size) {
    double size = exp(log_size), share = curve->longer ? size / curve->longer : 0;
    return (double[TERMS]){1, log_size, 1 / size, share, share * share}[number];
}

double curve_at(const Curve *curve, double log_size) {
    double sum = 0;
    for (int t = 0; t < TERMS; t++)
        sum += curve->factors[t] * term(curve, t, log_size);
    return sum;
}

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

// Least squares by the modified Gram-Schmidt method. Each term is a column, and ln MEASURE is the
// last. Every column is taken out of those after it, which leaves the residual in the last.
Curve fit_curve(const Points *points) {
    Curve curve = {.r2 = 1, .factors = {log(points->measures[0])}, .longer = points->longer};
    size_t count = points->sizes.count;
    double columns[TERMS + 1][MAX_SIZES], *residual = columns[TERMS];
    bool constant = true;
    for (size_t i = 0; i < count; i++) {
        for (int t = 0; t < TERMS; t++)
            columns[t][i] = term(&curve, t, log(points->sizes.at[i]));
        residual[i] = log(points->measures[i]);
        constant &= points->measures[i] == points->measures[0];
    }
    if (constant)
        return curve;

    double whole[TERMS], shares[TERMS][TERMS + 1], variation = 0;
    for (int t = 0; t < TERMS; t++)
        whole[t] = dot(columns[t], columns[t], count);
    for (int t = 0; t < TERMS; t++) {
        double square = dot(columns[t], columns[t], count);
        if (!(square > 1e-20 * whole[t]))
            return (Curve){NAN};
        for (int later = t + 1; later <= TERMS; later++) {
            shares[t][later] = dot(columns[t], columns[later], count) / square;
            for (size_t i = 0; i < count; i++)
                columns[later][i] -= shares[t][later] * columns[t][i];
        }
        if (t == 0) // the first term has taken out the mean
            variation = dot(residual, residual, count);
    }
    for (int t = TERMS - 1; t >= 0; t--) {
        curve.factors[t] = shares[t][TERMS];
        for (int later = t + 1; later < TERMS; later++)
            curve.factors[t] -= shares[t][later] * curve.factors[later];
    }
    curve.dimension = -curve.factors[1];
    curve.r2 = variation > 0 ? 1 - dot(residual, residual, count) / variation : 1;
    return curve;
}
