#include "io/output/recording.h"

#include <string.h>

static sup_vec3 point_of_piece(const io_recorded_body *body, const sup_matrix *matrix,
                               uint32_t index) {
    const float *p = body->mesh->positions + 3 * (size_t)index;
    sup_dvec3 point = sup_matrix_point(matrix, (sup_vec3){p[0], p[1], p[2]});
    return (sup_vec3){(float)point.x, (float)point.y, (float)point.z};
}

sup_vec3 io_recorded_point(const io_recorded_body *body, uint32_t frame, uint32_t index) {
    if (!body->piece) {
        const float *p = io_recorded_positions(body, frame) + 3 * (size_t)index;
        return (sup_vec3){p[0], p[1], p[2]};
    }
    if (io_is_rigid(body)) {
        sup_matrix matrix = sup_matrix_from_transform(io_piece_transform(body, frame, 0));
        return point_of_piece(body, &matrix, index);
    }
    sup_dvec3 place = io_piece_transform(body, frame, index)->position;
    return (sup_vec3){(float)place.x, (float)place.y, (float)place.z};
}

static void body_points(const io_recorded_body *body, uint32_t frame, sup_vec3 *points) {
    bool is_rigid = io_is_rigid(body);
    sup_matrix matrix = is_rigid ? sup_matrix_from_transform(io_piece_transform(body, frame, 0))
                                 : sup_matrix_identity();
    for (uint32_t i = 0; i < body->mesh->source_count; i++)
        points[i] = is_rigid ? point_of_piece(body, &matrix, i) : io_recorded_point(body, frame, i);
}

const char *io_object_name(const io_recording *recording, uint32_t object) {
    const io_recorded_chain *chain = io_object_chain(recording, object);
    const io_recorded_emitter *emitter = io_object_emitter(recording, object);
    return emitter ? emitter->name : chain ? chain->name : recording->bodies[object].name;
}

bool io_is_part_of(const char *name, const char *whole) {
    size_t length = strlen(whole);
    return strncmp(name, whole, length) == 0 && (name[length] == '\0' || name[length] == '/');
}

bool io_is_chosen(const io_recording *recording, uint32_t chosen, uint32_t object) {
    const io_recorded_emitter *whole = io_object_emitter(recording, chosen);
    const io_recorded_emitter *part = io_object_emitter(recording, object);
    return chosen == IO_NONE || chosen == object ||
           (whole && part && io_is_part_of(part->name, whole->name));
}

uint32_t io_object_point_count(const io_recording *recording, uint32_t object) {
    const io_recorded_chain *chain = io_object_chain(recording, object);
    return chain ? chain->joint_count
                 : io_simulated(&recording->bodies[object])->mesh->source_count;
}

void io_object_points(const io_recording *recording, uint32_t object, uint32_t frame,
                      sup_vec3 *points) {
    const io_recorded_chain *chain = io_object_chain(recording, object);
    if (chain)
        memcpy(points, chain->points + (size_t)frame * chain->joint_count,
               chain->joint_count * sizeof *points);
    else
        body_points(io_simulated(&recording->bodies[object]), frame, points);
}

bool *io_find_characters(const io_model *stage, const io_recorded_chain *chains, uint32_t count) {
    bool *is_found = IO_ALLOCATE(bool, stage->node_count);
    for (uint32_t i = 0; i < count; i++) {
        const io_recorded_chain *chain = &chains[i];
        if (chain->owner != IO_NONE)
            is_found[chain->owner] = true;
        for (uint32_t j = 0; j < chain->joint_count; j++)
            is_found[chain->joints[j]] = true;
    }
    for (uint32_t n = 0; n < stage->node_count; n++)
        is_found[n] |= stage->nodes[n].parent != IO_NONE && is_found[stage->nodes[n].parent];
    return is_found;
}
