#include "io/output/recording.h"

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

void io_recorded_points(const io_recorded_body *body, uint32_t frame, sup_vec3 *points) {
    bool is_rigid = io_is_rigid(body);
    sup_matrix matrix = is_rigid ? sup_matrix_from_transform(io_piece_transform(body, frame, 0))
                                 : sup_matrix_identity();
    for (uint32_t i = 0; i < body->mesh->source_count; i++)
        points[i] = is_rigid ? point_of_piece(body, &matrix, i) : io_recorded_point(body, frame, i);
}
