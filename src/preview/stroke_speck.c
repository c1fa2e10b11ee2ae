// Pixels would hit or miss something this small by chance. So it is cut into pieces, and each is
// shared among the four pixels about it: the sum is its area times its colour, wherever it falls.
#include "preview/stroke.h"

#define SIDE (PV_SPECK_SIDE + 3)
#define LONGEST_PIECE 0.75F // pixels

typedef struct blot {
    int left, top;
    pv_vec inks[SIDE][SIDE];
} blot;

// A power of two, as the sizes of a cell are, so that the pieces fall on its texels.
static int count_pieces(pv_vec edge) {
    float squared = edge[0] * edge[0] + edge[1] * edge[1];
    int count = 1;
    while (count < 4 && squared > LONGEST_PIECE * LONGEST_PIECE * (float)(count * count))
        count *= 2;
    return count;
}

static void spread(blot *b, pv_vec place, pv_vec ink) {
    float x = pv_clamp(place[0] - 0.5F - (float)b->left, 0, SIDE - 1.001F);
    float y = pv_clamp(place[1] - 0.5F - (float)b->top, 0, SIDE - 1.001F);
    int i = (int)x, j = (int)y;
    pv_vec right = ink * (x - (float)i), left = ink - right;
    float down = y - (float)j;
    b->inks[j][i] += left * (1 - down);
    b->inks[j][i + 1] += right * (1 - down);
    b->inks[j + 1][i] += left * down;
    b->inks[j + 1][i + 1] += right * down;
}

static void spread_pieces(blot *b, const pv_stroke *stroke) {
    const pv_vec *corners = stroke->projected;
    pv_vec along_s = corners[1] - corners[0], along_t = corners[2] - corners[0];
    int columns = count_pieces(along_s), rows = count_pieces(along_t);
    bool is_triangle = stroke->patch->shape == PV_TRIANGLE;
    pv_cell cell =
        pv_sprite_cell(stroke->patch->sprite, stroke->patch->cell, (float)columns, (float)rows);
    float area = fabsf(along_s[0] * along_t[1] - along_s[1] * along_t[0]) / (float)(columns * rows);
    for (int j = 0; j < rows; j++) {
        float t = ((float)j + 0.5F) / (float)rows, width = is_triangle ? 1 - t : 1;
        pv_vec s = (pv_vec){0.5F, 1.5F, 2.5F, 3.5F} * (width / (float)columns);
        pv_vec u = pv_stroke_uv(stroke, 0, s, pv_splat(t));
        pv_vec v = pv_stroke_uv(stroke, 1, s, pv_splat(t));
        for (int i = 0; i < columns; i++)
            spread(b, corners[0] + along_s * s[i] + along_t * t,
                   pv_cell_sample(&cell, u[i], v[i]) * (area * width));
    }
}

void pv_stroke_speck(const pv_stroke *stroke) {
    const pv_film *film = stroke->film;
    blot b = {.left = pv_floor(stroke->low[0] - 0.5F), .top = pv_floor(stroke->low[1] - 0.5F)};
    spread_pieces(&b, stroke);
    pv_film_depth depth = {pv_splat(stroke->high[2]), stroke->per_softness};
    int right = pv_floor(stroke->high[0] + 0.5F), bottom = pv_floor(stroke->high[1] + 0.5F);
    for (int y = b.top > film->top ? b.top : film->top; y <= bottom && y < film->end; y++) {
        for (int x = b.left > 0 ? b.left : 0; x <= right && x < film->raster->view->width; x++) {
            pv_vec ink = b.inks[y - b.top][x - b.left];
            if (ink[3] > 0)
                pv_film_lay_at(film, x, y, stroke->inks[0] * ink / pv_max(ink[3], 1), &depth);
        }
    }
}
