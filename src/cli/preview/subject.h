// Works out what a preview is of, and how the camera must travel to stay with it.
#ifndef CLI_PREVIEW_SUBJECT_H
#define CLI_PREVIEW_SUBJECT_H

#include "cli/preview/moments.h"
#include "cli/preview/pose.h"

// Empty if `low` is above `high`.
typedef struct cli_box {
    pv_vec low, high;
} cli_box;

typedef enum cli_role {
    CLI_ROLE_SCENERY, // too big or too far off to frame
    CLI_ROLE_PROP,    // framed with the leads
    CLI_ROLE_LEAD     // what the camera follows, else bodies and what has chains, else everything
} cli_role;

// The boxes hold the whole action, less the travel.
typedef struct cli_subject {
    cli_role *roles; // [actor]
    pv_vec *travel;  // [moment]
    cli_box leads, framed;
} cli_subject;

// The arrays belong to `arena`.
cli_subject cli_find_subject(cli_pose *pose, cli_moments moments, io_arena *arena);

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
