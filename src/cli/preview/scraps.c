#include "cli/preview/scraps.h"

#include "io/model/posing.h"
#include <stdlib.h>

// In diagonals of the whole body, from its middle.
#define FRAMED_WITHIN 1.0F
#define LOST_BEYOND 4.0F

static cli_reach find_reach(const io_recording *recording, const io_recorded_body *body,
                            const sup_matrix *matrices) {
    if (!body->is_torn)
        return (cli_reach){0};
    body = io_simulated(body);
    const sup_matrix *matrix = &matrices[body->node];
    sup_vec3 low, high;
    io_mesh_bounds(body->mesh, &low, &high);
    pv_vec middle = (pv_from_vec3(low) + pv_from_vec3(high)) / 2;
    pv_vec from = pv_from_dvec3(sup_matrix_point(matrix, low));
    pv_vec to = pv_from_dvec3(sup_matrix_point(matrix, high));
    float diagonal = pv_length(to - from);
    bool some_stay = false, some_are_lost = false;
    for (uint32_t v = 0; v < body->mesh->source_count; v++) {
        pv_vec point = pv_from_vec3(io_recorded_point(body, recording->frame_count - 1, v));
        float distance = pv_length(point - (from + to) / 2);
        some_stay |= distance <= FRAMED_WITHIN * diagonal;
        some_are_lost |= distance > LOST_BEYOND * diagonal;
    }
    return (cli_reach){body->node,
                       {middle[0], middle[1], middle[2]},
                       some_stay && some_are_lost ? FRAMED_WITHIN * diagonal : 0};
}

cli_reach *cli_find_reaches(const io_recording *recording) {
    const io_model *stage = recording->stage;
    cli_reach *reaches = IO_ALLOCATE(cli_reach, recording->body_count);
    sup_matrix *matrices = IO_ALLOCATE(sup_matrix, stage->node_count);
    size_t last = recording->frame_count - 1;
    if (recording->body_count > 0)
        io_model_world_matrices(stage, recording->transforms + last * stage->node_count, matrices);
    for (uint32_t i = 0; i < recording->body_count; i++)
        reaches[i] = find_reach(recording, &recording->bodies[i], matrices);
    free(matrices);
    return reaches;
}
