#include "plot.h"

#include "io/support/output_file.h"
#include "log.h"
#include <math.h>
#include <string.h>

// Pixels.
enum { WIDTH = 760, HEIGHT = 480, LEFT = 64, RIGHT = 620, TOP = 64, BOTTOM = 424, LINE = 22 };

#define MOST_STRETCH 10.0 // %: beyond it, cloth has blown up

// Okabe and Ito's, which the colour-blind can tell apart.
static const char *const colours[] = {"#d55e00", "#666666", "#0072b2",
                                      "#56b4e9", "#009e73", "#cc79a7"};

// A logarithmic scale, from `least` at pixel `from` to `most` at pixel `to`.
typedef struct axis {
    double least, most, from, to;
} axis;

static double pixel(axis a, double value) {
    return a.from + (a.to - a.from) * log(value / a.least) / log(a.most / a.least);
}

static void widen(axis *a, double value) {
    a->least = fmin(a->least, value / 1.25);
    a->most = fmax(a->most, value * 1.25);
}

static double percent_of(const bench_run *run) {
    return 100 * run->quality.values[BENCH_MEAN_STRETCH];
}

static double ms_of(const bench_run *run) {
    return 1000 * run->best_seconds;
}

static bool is_shown(const bench_run *run) {
    return percent_of(run) > 0 && percent_of(run) < MOST_STRETCH && ms_of(run) > 0;
}

static void draw_grid(FILE *out, axis x, axis y) {
    for (int tick = -24; tick < 24; tick++) {
        const double steps[] = {1, 2, 5};
        double value = steps[(tick + 24) % 3] * pow(10, floor(tick / 3.0));
        if (value >= x.least && value <= x.most)
            fprintf(out,
                    "<path d='M%.1f %dV%d' stroke='#e4e4e4'/><text x='%.1f' y='%d'>%g%%</text>\n",
                    pixel(x, value), TOP, BOTTOM, pixel(x, value), BOTTOM + 18, value);
        if (value >= y.least && value <= y.most)
            fprintf(out,
                    "<path d='M%d %.1fH%d' stroke='#e4e4e4'/>"
                    "<text x='%d' y='%.1f' text-anchor='end'>%g</text>\n",
                    LEFT, pixel(y, value), RIGHT, LEFT - 8, pixel(y, value) + 4, value);
    }
    fprintf(out, "<path d='M%d %dV%dH%d' fill='none' stroke='#888'/>\n", LEFT, TOP, BOTTOM, RIGHT);
    fprintf(out, "<text x='%d' y='%d'>Mean stretch</text>\n", (LEFT + RIGHT) / 2, HEIGHT - 14);
    fprintf(out, "<text transform='translate(20 %d) rotate(-90)'>Milliseconds a frame</text>\n",
            (TOP + BOTTOM) / 2);
}

static void draw_engine(FILE *out, axis x, axis y, const bench_run *first, const bench_run *end,
                        uint32_t index) {
    const char *colour = colours[index % (sizeof colours / sizeof *colours)];
    fprintf(out, "<g fill='%s'>\n<polyline fill='none' stroke='%s' stroke-width='2' points='",
            colour, colour);
    for (const bench_run *run = first; run < end; run++)
        if (is_shown(run))
            fprintf(out, "%.1f,%.1f ", pixel(x, percent_of(run)), pixel(y, ms_of(run)));
    fputs("'/>\n", out);
    for (const bench_run *run = first; run < end; run++)
        if (is_shown(run))
            fprintf(out,
                    "<g transform='translate(%.1f %.1f)'><circle r='8'/>"
                    "<text y='3.5' font-size='10' fill='#fff'>%u</text></g>\n",
                    pixel(x, percent_of(run)), pixel(y, ms_of(run)), run->substeps);
    fprintf(out,
            "<g transform='translate(%d %u)'><circle r='6'/>"
            "<text x='12' y='4' text-anchor='start' fill='#222'>%s</text></g>\n</g>\n",
            RIGHT + 24, TOP + 8 + LINE * index, first->engine->name);
}

static void draw_title(FILE *out, const char *scene_name) {
    fprintf(out, "<text x='%d' y='28' text-anchor='start' font-size='16' font-weight='bold'>",
            LEFT);
    fputs("Time against stretch: ", out);
    for (const char *c = scene_name; *c; c++)
        fprintf(out, strchr("<&>", *c) ? "&#%d;" : "%c", *c);
    fprintf(out,
            "</text>\n<text x='%d' y='48' text-anchor='start' fill='#555'>"
            "Down and left is better. Each dot gives its substeps.</text>\n",
            LEFT);
}

static void draw(FILE *out, const char *scene_name, const bench_run *runs, uint32_t count) {
    axis x = {INFINITY, 0, LEFT, RIGHT}, y = {INFINITY, 0, BOTTOM, TOP};
    for (const bench_run *run = runs; run < runs + count; run++)
        if (is_shown(run)) {
            widen(&x, percent_of(run));
            widen(&y, ms_of(run));
        }
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='13' text-anchor='middle' fill='#222'>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/>\n",
            WIDTH, HEIGHT, WIDTH, HEIGHT);
    draw_title(out, scene_name);
    draw_grid(out, x, y);
    for (uint32_t first = 0, end = 0, index = 0; first < count; first = end) {
        while (end < count && runs[end].engine == runs[first].engine)
            end++;
        draw_engine(out, x, y, runs + first, runs + end, index++);
    }
    fputs("</svg>\n", out);
}

bool bench_plot(const char *path, const char *scene_name, const bench_run *runs, uint32_t count) {
    io_output_file file = {0};
    sup_error error;
    bool ok = io_output_open(&file, path, &error);
    if (ok)
        draw(file.stream, scene_name, runs, count);
    ok = ok && io_output_close(&file, &error) && io_output_commit(&file, &error);
    io_output_release(&file);
    return ok || BENCH_FAIL("%s", error.message);
}
