// Draws the points and the fitted curve on logarithmic axes, as SVG.
#include "plot.h"

#include <math.h>

enum { WIDTH = 640, HEIGHT = 440, LEFT = 100, RIGHT = 610, TOP = 50, BOTTOM = 380 };
enum { PIECES = 64 };    // the straight lines that stand for a curve
enum { FARTHEST = 100 }; // a logarithm: between sizes that lie far apart, a curve may swing wide

typedef struct {
    double low, high; // the logarithms at its two ends
    double from, to;  // where those are in the picture
} Axis;

static double place(const Axis *axis, double logarithm) {
    return axis->from +
           (logarithm - axis->low) / (axis->high - axis->low) * (axis->to - axis->from);
}

static void line(FILE *file, double x1, double y1, double x2, double y2, const char *colour) {
    fprintf(file, "<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" stroke=\"%s\"/>\n", x1, y1,
            x2, y2, colour);
}

// The axes end at powers of 2, and up to nine such powers are marked on each.
static Axis draw_axis(FILE *file, double least, double most, bool upright) {
    int low = (int)ceil(log2(least)) - 1, high = (int)floor(log2(most)) + 1;
    Axis axis = {low * M_LN2, high * M_LN2, upright ? BOTTOM : LEFT, upright ? TOP : RIGHT};
    for (int power = MAX(low, 0); power <= high; power += (high - low + 7) / 8) {
        double at = place(&axis, power * M_LN2);
        if (upright)
            line(file, LEFT, at, RIGHT, at, "#ddd");
        else
            line(file, at, TOP, at, BOTTOM, "#ddd");
        fprintf(file, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%.0f</text>\n",
                upright ? LEFT - 6 : at, upright ? at + 4 : BOTTOM + 18, upright ? "end" : "middle",
                exp2(power));
    }
    return axis;
}

void plot_fit(FILE *file, const char *measure, const Points *points, const Curve *curve) {
    const Sizes *sizes = &points->sizes;
    size_t pieces = curve->longer ? PIECES : 1;
    double first = log(sizes->at[0]), last = log(sizes->at[sizes->count - 1]);
    double at[PIECES + 1], fitted[PIECES + 1], least = INFINITY, most = 0;
    for (size_t i = 0; i <= pieces; i++) {
        at[i] = i < pieces ? first + (last - first) * (double)i / (double)pieces : last;
        fitted[i] = fmin(fmax(curve_at(curve, at[i]), -FARTHEST), FARTHEST);
        least = fmin(least, exp(fitted[i]));
        most = fmax(most, exp(fitted[i]));
    }
    for (size_t i = 0; i < sizes->count; i++) {
        least = fmin(least, points->measures[i]);
        most = fmax(most, points->measures[i]);
    }

    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "font-family=\"sans-serif\" font-size=\"12\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            WIDTH, HEIGHT);
    Axis x = draw_axis(file, sizes->at[0], sizes->at[sizes->count - 1], false);
    Axis y = draw_axis(file, least, most, true);
    line(file, LEFT, TOP, LEFT, BOTTOM, "black");
    line(file, LEFT, BOTTOM, RIGHT, BOTTOM, "black");
    for (size_t i = 0; i < pieces; i++)
        line(file, place(&x, at[i]), place(&y, fitted[i]), place(&x, at[i + 1]),
             place(&y, fitted[i + 1]), "#c33");
    for (size_t i = 0; i < sizes->count; i++)
        fprintf(file, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" fill=\"#247\"/>\n",
                place(&x, log(sizes->at[i])), place(&y, log(points->measures[i])));
    fprintf(file,
            "<g text-anchor=\"middle\" font-size=\"14\">\n"
            "<text x=\"%d\" y=\"30\">dimension %.5f, r2 %.5f</text>\n"
            "<text x=\"%d\" y=\"%d\">size in pixels</text>\n"
            "<text transform=\"translate(18 %d) rotate(-90)\">%s</text>\n</g>\n</svg>\n",
            (LEFT + RIGHT) / 2, curve->dimension, curve->r2, (LEFT + RIGHT) / 2, BOTTOM + 44,
            (TOP + BOTTOM) / 2, measure);
}
