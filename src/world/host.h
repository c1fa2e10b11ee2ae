// What the world knows of grabs, force fields and rays.
#ifndef SUP_WORLD_HOST_H
#define SUP_WORLD_HOST_H

#include "core/def.h"
#include "core/error.h"

extern const sup_def_table sup_grab_table, sup_force_field_table, sup_ray_table;

// Comes after that of the connectors, which grabs are among.
void sup_grabs_begin_step(sup_world *world);

// For nodes that are posed at `time`.
void sup_force_fields_begin_step(sup_world *world, double time);

void sup_world_free_force_fields(sup_world *world);

// As for the position in a transform.
static inline sup_status check_position(const char *name, sup_dvec3 p, sup_error *error) {
    sup_transform transform = sup_transform_at(p.x, p.y, p.z);
    if (sup_transform_check(&transform, NULL) != SUP_OK)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "%s is (%g, %g, %g); expected a place in the world", name, p.x, p.y, p.z);
    return SUP_OK;
}

#endif
