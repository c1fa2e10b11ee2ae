#include "particles/show/vertices.h"

#include "core/def.h"
#include "core/error.h"
#include "core/strided.h"
#include "particles/draws.h"

sup_status sup_drawing_begin(sup_drawing *drawing, const sup_particle_render *render,
                             const sup_particle_query *query, sup_particle_vertices *vertices,
                             sup_error *error) {
    SUP_TRY(sup_check_size(vertices, "sup_particle_vertices",
                           SUP_SIZE_THROUGH(sup_particle_vertices, indices), sizeof *vertices,
                           error));
    if (vertices->reserved)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the vertices' reserved field must be 0");
    if (render->as == SUP_AS_MESH)
        return SUP_FAIL(
            error, SUP_ERROR_INVALID_ARGUMENT,
            "particles that are meshes have no vertices of their own; read them as instances");
    vertices->vertex_count = vertices->index_count = 0;
    *drawing = (sup_drawing){sup_viewer_of(query), *render, {0}};
    sup_read_sized(&drawing->out, vertices);
    drawing->viewer.order = query->order ? query->order : render->sort;
    return SUP_OK;
}

static bool has_room(const sup_particle_vertices *out, uint32_t vertices, uint32_t indices) {
    return out->vertex_capacity - out->vertex_count >= vertices &&
           (!out->indices || out->index_capacity - out->index_count >= indices);
}

// What the vertices of a particle share.
typedef struct face {
    const sup_particle *particle;
    sup_vec3 normal;
    float corner[2], span[2]; // of its frame in the sheet
} face;

static face face_of(const sup_drawing *drawing, const sup_particle *particle) {
    const sup_viewer *viewer = &drawing->viewer;
    const sup_particle_render *render = &drawing->render;
    uint32_t columns = render->frames.columns, rows = render->frames.rows;
    face f = {particle, viewer->back, {0, 0}, {1, 1}};
    if (columns > 1 || rows > 1) {
        uint32_t row = particle->frame / columns % rows;
        f.span[0] = 1 / (float)columns;
        f.span[1] = 1 / (float)rows;
        f.corner[0] = (float)(particle->frame % columns) * f.span[0];
        f.corner[1] = (float)row * f.span[1];
    }
    if (render->flat)
        f.normal = quat_rotate(particle->orientation, v3(0, 0, 1));
    else if (!viewer->orthographic && (render->as == SUP_AS_STREAK || render->as == SUP_AS_RIBBON))
        f.normal = v3_normalize_or(v3_sub(viewer->eye, particle->position), viewer->back);
    return f;
}

static inline void add_vertex(sup_particle_vertices *out, const face *f, sup_vec3 position, float u,
                              float v) {
    uint32_t at = out->vertex_count++;
    const float uv[2] = {f->corner[0] + u * f->span[0], f->corner[1] + v * f->span[1]};
    if (out->positions.data)
        buffer_put_vec3(out->positions, at, position);
    if (out->normals.data)
        buffer_put_vec3(out->normals, at, f->normal);
    if (out->uvs.data)
        buffer_put(out->uvs, at, uv, sizeof uv);
    if (out->colors.data)
        buffer_put(out->colors, at, f->particle->color, sizeof f->particle->color);
    if (out->sizes.data)
        buffer_put(out->sizes, at, &f->particle->size, sizeof(float));
}

// A quad's vertices are its left end's bottom and top, and then its right end's.
static void add_indices(sup_particle_vertices *out, uint32_t first, uint32_t count) {
    static const uint32_t quad[] = {0, 2, 1, 1, 2, 3};
    for (uint32_t i = 0; out->indices && i < count; i++)
        out->indices[out->index_count + i] = first + (count == 6 ? quad[i] : i);
    out->index_count += count;
}

static void add_end(sup_particle_vertices *out, const face *f, sup_vec3 middle, sup_vec3 up,
                    float u) {
    add_vertex(out, f, v3_sub(middle, up), u, 1);
    add_vertex(out, f, v3_add(middle, up), u, 0);
}

static void add_sprite(sup_drawing *drawing, const face *f) {
    const sup_particle *p = f->particle;
    sup_vec3 right, up;
    if (drawing->render.flat) {
        right = quat_rotate(p->orientation, v3(1, 0, 0));
        up = v3_cross(f->normal, right);
    } else {
        const sup_viewer *viewer = &drawing->viewer;
        sup_azimuth turn = bearing_in_degrees(p->rotation);
        right = v3_add_scaled(v3_scale(viewer->right, turn.cosine), viewer->up, turn.sine);
        up = v3_add_scaled(v3_scale(viewer->up, turn.cosine), viewer->right, -turn.sine);
    }
    right = v3_scale(right, p->size / 2);
    up = v3_scale(up, p->size / 2 * drawing->render.aspect);
    if (drawing->render.as == SUP_AS_SPRITE) {
        add_end(&drawing->out, f, v3_sub(p->position, right), up, 0);
        add_end(&drawing->out, f, v3_add(p->position, right), up, 1);
        return;
    }
    static const float corners[3][2] = {{0, 1}, {-0.8660254F, -0.5F}, {0.8660254F, -0.5F}};
    for (int i = 0; i < 3; i++) {
        float x = corners[i][0], y = corners[i][1];
        add_vertex(&drawing->out, f, v3_add_scaled(v3_add_scaled(p->position, right, x), up, y),
                   (1 + x) / 2, (1 - y) / 2);
    }
}

// Across `way` in the face, so that the two and the normal are right-handed.
static sup_vec3 side_of(const face *f, sup_vec3 way, sup_vec3 otherwise) {
    return v3_normalize_or(v3_cross(f->normal, way), otherwise);
}

// Its tail reaches no farther back than its birth.
static void add_streak(sup_drawing *drawing, const face *f) {
    const sup_particle *p = f->particle;
    sup_vec3 up = v3_scale(side_of(f, p->velocity, v3_across(f->normal)), p->size / 2),
             ahead = v3_cross(up, f->normal);
    sup_vec3 tail =
        v3_add_scaled(p->position, p->velocity, -min_f(drawing->render.stretch, p->age));
    add_end(&drawing->out, f, v3_sub(tail, ahead), up, 0);
    add_end(&drawing->out, f, v3_add(p->position, ahead), up, 1);
}

static bool add_particle(sup_drawing *drawing, const sup_particle *particle) {
    sup_particle_form as = drawing->render.as;
    uint32_t vertices = as == SUP_AS_POINT      ? 1
                        : as == SUP_AS_TRIANGLE ? 3
                                                : 4,
             indices = vertices == 4 ? 6 : vertices;
    if (!has_room(&drawing->out, vertices, indices))
        return false;
    face f = face_of(drawing, particle);
    add_indices(&drawing->out, drawing->out.vertex_count, indices);
    if (as == SUP_AS_POINT)
        add_vertex(&drawing->out, &f, particle->position, 0.5F, 0.5F);
    else if (as == SUP_AS_STREAK)
        add_streak(drawing, &f);
    else
        add_sprite(drawing, &f);
    return true;
}

// The vertices go strand by strand. Each quad is then drawn in the turn of its older end.
static bool add_ribbons(sup_drawing *drawing, const sup_particle *particles, uint32_t count,
                        sup_keyed *order) {
    sup_particle_vertices *out = &drawing->out;
    sup_order_by_strand(particles, count, order);
    sup_keyed *quads = order + count;
    uint32_t drawn = 0, quad_count = 0;
    sup_vec3 side = drawing->viewer.up;
    for (; drawn < count; drawn++) {
        const sup_particle *p = &particles[order[drawn].item];
        const sup_particle *older = &particles[order[drawn - (drawn > 0)].item],
                           *newer = &particles[order[drawn + (drawn + 1 < count)].item];
        older = older->strand == p->strand ? older : p;
        newer = newer->strand == p->strand ? newer : p;
        if (!has_room(out, 2, 6 * (quad_count + (older != p))))
            break;
        if (older != p)
            quads[quad_count++] = (sup_keyed){
                sup_drawing_key(&drawing->viewer, older, particles->birth), out->vertex_count - 2};
        face f = face_of(drawing, p);
        side = side_of(&f, v3_sub(newer->position, older->position), side);
        add_end(out, &f, p->position, v3_scale(side, p->size / 2),
                p->life > 0 ? clamp_f(p->age / p->life, 0, 1) : 1);
    }
    if (drawing->viewer.order != SUP_ORDER_NONE)
        sup_sort(quads, order, quad_count);
    for (uint32_t i = 0; i < quad_count; i++)
        add_indices(out, quads[i].item, 6);
    return drawn == count;
}

bool sup_draw_particles(sup_drawing *drawing, const sup_particle *particles, uint32_t count,
                        sup_keyed *order) {
    if (count == 0)
        return true;
    if (drawing->render.as == SUP_AS_RIBBON)
        return add_ribbons(drawing, particles, count, order);
    bool sorts = drawing_sorts(drawing);
    if (sorts)
        sup_order_for_drawing(&drawing->viewer, particles, count, order);
    for (uint32_t i = 0; i < count; i++)
        if (!add_particle(drawing, &particles[sorts ? order[i].item : i]))
            return false;
    return true;
}
