// The public calls that write offset textures.
#include "core/error.h"
#include "core/float_mode.h"
#include "soft/offsets.h"
#include "texture/write.h"
#include "world/deformers.h"
#include "world/jiggles.h"

static sup_buffer offsets_room(const sup_offset_texture *texture) {
    return (sup_buffer){texture->offsets ? &texture->layout->offsets->x : NULL, 0};
}

static sup_buffer normals_room(const sup_offset_texture *texture) {
    return (sup_buffer){texture->normals ? &texture->layout->normals->x : NULL, 0};
}

sup_status sup_soft_body_read_texture(sup_world *world, sup_soft_body body,
                                      const sup_offset_texture *texture, sup_error *error) {
    sup_live_body *found;
    sup_offset_texture whole;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    SUP_TRY(sup_texture_adopt(texture, body_output_count(found), &whole, error));
    const sup_matrix *matrix = &found->mount->matrix;
    uint64_t host_mode = sup_float_mode_enter();
    sup_surroundings surroundings = sup_world_surroundings(world);
    sup_body_read(found, &surroundings, matrix->origin, offsets_room(&whole), normals_room(&whole));
    if (whole.offsets)
        sup_body_subtract_pose(found, whole.layout->offsets);
    sup_texture_write(&whole, body_output_count(found), matrix);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_jiggle_read_texture(sup_world *world, sup_jiggle jiggle,
                                   const sup_offset_texture *texture, sup_error *error) {
    sup_live_jiggle *found;
    sup_offset_texture whole;
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    SUP_TRY(sup_texture_adopt(texture, found->count, &whole, error));
    if (whole.normals)
        SUP_TRY(sup_jiggle_read(world, jiggle, (sup_buffer){0}, normals_room(&whole), error));
    if (whole.offsets)
        SUP_TRY(sup_jiggle_read_offsets(world, jiggle, offsets_room(&whole), error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_texture_write(&whole, found->count, &found->mount->matrix);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_deformer_read_texture(sup_world *world, sup_deformer deformer,
                                     const sup_offset_texture *texture, sup_error *error) {
    sup_live_deformer *found;
    sup_offset_texture whole;
    SUP_TRY(sup_world_find_deformer(world, deformer, &found, error));
    SUP_TRY(sup_texture_adopt(texture, found->mesh.vertex_count, &whole, error));
    const sup_matrix *matrix = &found->mount->matrix;
    uint64_t host_mode = sup_float_mode_enter();
    sup_deform_read(found, world->def.isa, &world->def.scheduler, matrix->origin,
                    offsets_room(&whole), normals_room(&whole), (sup_buffer){0});
    if (whole.offsets)
        sup_deform_subtract_pose(found, whole.layout->offsets);
    sup_texture_write(&whole, found->mesh.vertex_count, matrix);
    return leave_with(host_mode, SUP_OK);
}
