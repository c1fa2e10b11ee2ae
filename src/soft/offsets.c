#include "soft/offsets.h"

#include "soft/maps.h"
#include "soft/skinned.h"
#include "soft/tear/tearing.h"

// Of an output, in a mesh that is not posed. Riders come in order, and `rider` counts them.
static sup_vec3 rest_position(const sup_soft_asset *mesh, uint32_t input, uint32_t *rider) {
    if (mesh->detail)
        return mesh->detail->positions[input];
    if (mesh->vertex_of_input[input] != SUP_NONE)
        return mesh->positions[mesh->vertex_of_input[input]];
    const sup_rider *found = &mesh->riders[(*rider)++];
    return v3_add(mesh->positions[found->corners[0]], found->offset);
}

void sup_body_subtract_pose(const sup_live_body *body, sup_vec3 *positions) {
    const sup_soft_asset *mesh = body_painted_asset(body);
    const sup_skin_shape *shape = skinned_now(body);
    const uint32_t *split_from = sup_tearing_topology(body).split_from;
    for (uint32_t i = 0, rider = 0, count = body_output_count(body); i < count; i++) {
        uint32_t input = i;
        while (input >= mesh->output_count)
            input = split_from[input - mesh->output_count];
        sup_vec3 home = shape ? shape->positions[input] : rest_position(mesh, input, &rider);
        positions[i] = v3_sub(positions[i], matrix_direction(&body->mount->matrix, home));
    }
}
