// Glyphs are strokes of a round pen, so they are smooth at any size and need no font file.
#include "preview/label.h"

#include "preview/color.h"

#define ARC_STEPS 16
#define MAX_STROKES 3
#define PEN_RADIUS 0.068F
// One is the ink, and the other a halo that keeps it legible over any subject.
#define DARK 0x232932
#define PALE 0xC9CED6

// In digit heights, with y up. A line runs from (x, y) to (x + dx, y + dy). An arc, which has
// angles in degrees, is part of the ellipse about (x, y) with radii dx and dy.
typedef struct stroke {
    float x, y, dx, dy, from, to;
} stroke;

#define LINE(x0, y0, x1, y1)                                                                       \
    { x0##F, y0##F, x1##F - x0##F, y1##F - y0##F, 0, 0 }
#define ARC(x, y, dx, dy, from, to)                                                                \
    { x##F, y##F, dx##F, dy##F, from, to }

typedef struct glyph {
    char letter;
    float advance;
    int stroke_count;
    stroke strokes[MAX_STROKES];
} glyph;

// clang-format off
static const glyph GLYPHS[] = {
    {'0', .82F, 1, {ARC(.3, .5, .3, .5, 0, 360)}},
    {'1', .82F, 2, {LINE(.38, 0., .38, 1.), LINE(.38, 1., .1, .8)}},
    {'2', .82F, 3, {ARC(.3, .73, .27, .27, 165, -40), LINE(.507, .556, .02, 0.),
                    LINE(.02, 0., .6, 0.)}},
    {'3', .82F, 2, {ARC(.29, .765, .26, .235, 155, -90), ARC(.29, .265, .3, .265, 90, -160)}},
    {'4', .82F, 3, {LINE(.47, 0., .47, 1.), LINE(.47, 1., 0., .28), LINE(0., .28, .63, .28)}},
    {'5', .82F, 3, {LINE(.54, 1., .12, 1.), LINE(.12, 1., .075, .54),
                    ARC(.28, .32, .31, .32, 132, -150)}},
    {'6', .82F, 2, {ARC(.3, .3, .29, .3, 0, 360), ARC(.5, .33, .49, .67, 90, 180)}},
    {'7', .82F, 2, {LINE(0., 1., .6, 1.), LINE(.6, 1., .2, 0.)}},
    {'8', .82F, 2, {ARC(.3, .77, .25, .23, 0, 360), ARC(.3, .27, .29, .27, 0, 360)}},
    {'9', .82F, 2, {ARC(.3, .7, .29, .3, 0, 360), ARC(.1, .67, .49, .67, -90, 0)}},
    {'.', .36F, 1, {ARC(.07, .03, .025, .025, 0, 360)}},
    {'s', .7F, 2, {ARC(.24, .54, .21, .17, 25, 270), ARC(.24, .185, .23, .185, 90, -155)}},
    {' ', .3F, 0, {LINE(0., 0., 0., 0.)}}};
// clang-format on

static const glyph *find_glyph(char letter) {
    const glyph *found = GLYPHS;
    while (found->letter != letter && found->letter != ' ')
        found++;
    return found;
}

static pv_vec stroke_point(const stroke *s, float t) {
    if (s->from == s->to)
        return (pv_vec){s->x + s->dx * t, s->y + s->dy * t};
    float angle = (s->from + (s->to - s->from) * t) * PV_DEGREE;
    return (pv_vec){s->x + s->dx * cosf(angle), s->y + s->dy * sinf(angle)};
}

typedef struct outline {
    pv_vec points[MAX_STROKES][ARC_STEPS + 1];
    int stroke_count;
} outline;

static float distance_to(const outline *shape, pv_vec point) {
    float least = INFINITY;
    for (int s = 0; s < shape->stroke_count; s++) {
        for (int i = 0; i < ARC_STEPS; i++) {
            pv_vec offset = point - shape->points[s][i];
            pv_vec along = shape->points[s][i + 1] - shape->points[s][i];
            float t = pv_clamp(pv_dot(offset, along) / pv_dot(along, along), 0, 1);
            least = pv_min(least, pv_length(offset - along * t));
        }
    }
    return least;
}

static void draw_glyph(const pv_image *image, const glyph *g, float left, float top, float size,
                       pv_vec color, bool is_halo) {
    const pv_srgb *srgb = pv_srgb_tables();
    outline shape = {.stroke_count = g->stroke_count};
    for (int s = 0; s < g->stroke_count; s++)
        for (int i = 0; i <= ARC_STEPS; i++)
            shape.points[s][i] = stroke_point(&g->strokes[s], (float)i / ARC_STEPS);
    float margin = 0.4F * size + 1;
    int end_x = (int)pv_min(left + size + margin, (float)image->width);
    int end_y = (int)pv_min(top + size + margin, (float)image->height);
    for (int y = (int)pv_max(top - margin, 0); y < end_y; y++) {
        for (int x = (int)pv_max(left - margin, 0); x < end_x; x++) {
            pv_vec point = {(float)x + 0.5F - left, top + size - (float)y - 0.5F};
            float distance = distance_to(&shape, point / size);
            float cover = is_halo ? 0.2F * pv_ease(0.25F, 0.08F, distance)
                                  : pv_ease(0.8F, -0.5F, (distance - PEN_RADIUS) * size);
            uint8_t *rgba = image->rgba + y * image->stride + 4 * (size_t)x;
            pv_encode(srgb, pv_mix(pv_decode(srgb, rgba), color, cover), rgba);
        }
    }
}

void pv_draw_label(const pv_image *image, const char *text, float left, float top, float size,
                   bool is_on_dark) {
    for (int pass = 0; pass < 2; pass++) {
        pv_vec color = pv_color((pass == 0) == is_on_dark ? DARK : PALE);
        float x = left;
        for (const char *letter = text; *letter; letter++) {
            const glyph *g = find_glyph(*letter);
            draw_glyph(image, g, x, top, size, color, pass == 0);
            x += g->advance * size;
        }
    }
}
