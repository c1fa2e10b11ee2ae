// A box on the world's axes.
#ifndef CLI_PREVIEW_BOX_H
#define CLI_PREVIEW_BOX_H

#include "preview/scene.h"

// Empty if `low` is above `high`.
typedef struct cli_box {
    pv_vec low, high;
} cli_box;

#define CLI_EMPTY_BOX                                                                              \
    ((cli_box){{INFINITY, INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, -INFINITY, 0}})

static inline bool cli_box_is_empty(cli_box box) {
    return box.low[0] > box.high[0];
}

static inline cli_box cli_boxes_joined(cli_box a, cli_box b) {
    return (cli_box){pv_lower(a.low, b.low), pv_higher(a.high, b.high)};
}

static inline pv_vec cli_box_center(cli_box box) {
    return (box.low + box.high) / 2;
}

static inline float cli_box_diagonal(cli_box box) {
    return pv_length(box.high - box.low);
}

static inline pv_focus cli_box_focus(cli_box box) {
    pv_vec center = cli_box_center(box);
    // Any smaller, and floats could not tell the camera from its target.
    return (pv_focus){center, pv_max(cli_box_diagonal(box) / 2, 1e-5F * pv_length(center) + 1e-6F)};
}

#endif
