// Writes the full mesh from its proxy. Each simulated vertex gets the mean deformation gradient of
// its triangles, and cooking has worked out how to blend those.
#include "core/strided.h"
#include "soft/detail.h"

enum { BLOCK = 64 }; // vertices blended at a time

// The body's scale, as its triangles need it.
typedef struct scaling {
    float size;         // the largest along an axis
    float side;         // -1 if it mirrors
    sup_vec3 metric[3]; // the inverse of transpose(pose) * pose, over size squared
    bool is_flat;
} scaling;

static void cofactors(const sup_vec3 axes[3], sup_vec3 result[3]) {
    for (int k = 0; k < 3; k++)
        result[k] = v3_cross(axes[(k + 1) % 3], axes[(k + 2) % 3]);
}

static scaling scaling_of(const sup_matrix *pose) {
    scaling s = {.size = max_f(v3_largest(matrix_scales(pose)), 1e-30F)};
    sup_vec3 axes[3], rows[3];
    matrix_store_axes(axes, pose);
    for (int k = 0; k < 3; k++)
        axes[k] = v3_scale(axes[k], 1 / s.size);
    cofactors(axes, rows);
    float determinant = v3_dot(axes[0], rows[0]);
    s.side = determinant < 0 ? -1.0F : 1.0F;
    s.is_flat = !(fabsf(determinant) > 1e-12F);
    for (int k = 0; k < 3 && !s.is_flat; k++)
        s.metric[k] = v3_scale(
            v3(v3_dot(rows[k], rows[0]), v3_dot(rows[k], rows[1]), v3_dot(rows[k], rows[2])),
            1 / (determinant * determinant));
    return s;
}

// What stood off the triangle keeps its height, and the lean that an uneven scale gave it.
static sup_vec3 carried_normal(const sup_carrier *t, const scaling *s, sup_vec3 u, sup_vec3 v) {
    sup_vec3 lean = v3_combine(s->metric, t->normal), across = v3_cross(u, v);
    float squeeze = v3_dot(lean, t->normal);
    sup_vec3 along =
        v3_add_scaled(v3_scale(u, v3_dot(lean, t->duals[0])), v, v3_dot(lean, t->duals[1]));
    float height = s->side * s->size / sqrtf(squeeze);
    return v3_add_scaled(v3_scale(v3_normalize_or(across, v3(0, 0, 0)), height), along,
                         -1 / squeeze);
}

static void add_triangle(const sup_carrier *t, const scaling *s, const sup_float4 *points,
                         sup_detail_frame *frames) {
    sup_vec3 first = xyz(points[t->corners[0]]);
    sup_vec3 u = v3_sub(xyz(points[t->corners[1]]), first);
    sup_vec3 v = v3_sub(xyz(points[t->corners[2]]), first), n = carried_normal(t, s, u, v);
    const float now[3][4] = {{u.x, u.y, u.z, 0}, {v.x, v.y, v.z, 0}, {n.x, n.y, n.z, 0}};
    const sup_vec3 *d = t->duals;
    float gradient[3][4];
    for (int c = 0; c < 4; c++) {
        gradient[0][c] = now[0][c] * d[0].x + now[1][c] * d[1].x + now[2][c] * t->normal.x;
        gradient[1][c] = now[0][c] * d[0].y + now[1][c] * d[1].y + now[2][c] * t->normal.y;
        gradient[2][c] = now[0][c] * d[0].z + now[1][c] * d[1].z + now[2][c] * t->normal.z;
    }
    for (int k = 0; k < 3; k++) {
        sup_detail_frame *frame = &frames[t->corners[k]];
        float weight = t->weights[k];
        for (int axis = 0; axis < 3; axis++)
            for (int c = 0; c < 4; c++)
                frame->axes[axis][c] += gradient[axis][c] * weight;
    }
}

static void load_axes(const sup_detail_frame *frame, sup_vec3 axes[3]) {
    for (int k = 0; k < 3; k++)
        axes[k] = v3_load(frame->axes[k]);
}

// Makes a pinned vertex's frame agree with its edges to other pins, which then do not bow.
static void follow_pins(const sup_drawing *d, uint32_t vertex, sup_detail_frame *frame) {
    const sup_soft_asset *asset = d->asset;
    for (uint32_t i = asset->first_neighbor[vertex]; i < asset->first_neighbor[vertex + 1]; i++) {
        uint32_t other = asset->neighbors[i];
        if (d->rest[other].w > 0)
            continue;
        sup_vec3 edge = v3_sub(asset->positions[other], asset->positions[vertex]), axes[3];
        load_axes(frame, axes);
        sup_vec3 miss = v3_sub(matrix_direction(&d->pose, edge), v3_combine(axes, edge));
        sup_vec3 dual = v3_scale(edge, 1 / v3_dot(edge, edge));
        v3_store(frame->axes[0], v3_add_scaled(axes[0], miss, dual.x));
        v3_store(frame->axes[1], v3_add_scaled(axes[1], miss, dual.y));
        v3_store(frame->axes[2], v3_add_scaled(axes[2], miss, dual.z));
    }
}

static void find_frames(const sup_drawing *d, sup_detail_frame *frames) {
    const sup_detail *detail = d->asset->detail;
    scaling s = scaling_of(&d->pose);
    memset(frames, 0, d->asset->vertex_count * sizeof *frames);
    for (uint32_t t = 0; t < detail->carrier_count && !s.is_flat; t++)
        add_triangle(&detail->carriers[t], &s, d->points, frames);
    for (uint32_t v = 0; v < d->asset->vertex_count; v++) {
        sup_vec3 axes[3], normal_axes[3];
        if (s.is_flat) {
            v3_store(frames[v].axes[0], d->pose.x);
            v3_store(frames[v].axes[1], d->pose.y);
            v3_store(frames[v].axes[2], d->pose.z);
        } else if (d->rest[v].w == 0) {
            follow_pins(d, v, &frames[v]);
        }
        v3_store(frames[v].axes[3], xyz(d->points[v]));
        load_axes(&frames[v], axes);
        for (int k = 0; k < 3; k++)
            axes[k] = v3_scale(axes[k], 1 / s.size);
        cofactors(axes, normal_axes);
        for (int k = 0; k < 3; k++)
            v3_store(frames[v].normal_axes[k], v3_scale(normal_axes[k], s.side));
    }
}

static float placed(const sup_detail_frame *f, int k, const sup_float4 *r) {
    return (f->axes[0][k] * r->x + f->axes[1][k] * r->y) +
           (f->axes[2][k] * r->z + f->axes[3][k] * r->w);
}

static float turned(const sup_detail_frame *f, int k, const sup_vec3 *n) {
    return f->normal_axes[0][k] * n->x + f->normal_axes[1][k] * n->y + f->normal_axes[2][k] * n->z;
}

// Both blends work on four numbers at a time, and only store them, so that a compiler can use one
// instruction for the four.
static void blend_points(const sup_carried *at, uint32_t count, const sup_detail_frame *frames,
                         float sums[restrict][4]) {
    for (uint32_t i = 0; i < count; i++, at++) {
        const sup_detail_frame *a = &frames[at->corners[0]], *b = &frames[at->corners[1]];
        const sup_detail_frame *c = &frames[at->corners[2]];
        for (int k = 0; k < 4; k++)
            sums[i][k] = placed(a, k, &at->reach[0]) + placed(b, k, &at->reach[1]) +
                         placed(c, k, &at->reach[2]);
    }
}

static void blend_normals(const sup_carried *at, uint32_t count, const sup_detail_frame *frames,
                          float sums[restrict][4]) {
    for (uint32_t i = 0; i < count; i++, at++) {
        const sup_detail_frame *a = &frames[at->corners[0]], *b = &frames[at->corners[1]];
        const sup_detail_frame *c = &frames[at->corners[2]];
        for (int k = 0; k < 4; k++)
            sums[i][k] = turned(a, k, &at->normal) * at->shares[0] +
                         turned(b, k, &at->normal) * at->shares[1] +
                         turned(c, k, &at->normal) * at->shares[2];
    }
}

static sup_vec3 unit_normal(sup_vec3 normal) {
    float squared = v3_dot(normal, normal);
    if (squared > 1e-30F && squared < 1e30F)
        return v3_scale(normal, 1 / sqrtf(squared));
    return v3_normalize_or(normal, v3(0, 1, 0));
}

void sup_detail_draw(const sup_drawing *drawing, sup_buffer positions, sup_buffer normals) {
    const sup_carried *carried = drawing->asset->detail->carried;
    sup_detail_frame *frames = (void *)drawing->group_normals;
    sup_dvec3 shift = drawing->shift;
    float sums[BLOCK][4];
    find_frames(drawing, frames);
    for (uint32_t first = 0; first < drawing->asset->output_count; first += BLOCK) {
        uint32_t count = min_u(drawing->asset->output_count - first, BLOCK);
        if (positions.data) {
            blend_points(carried + first, count, frames, sums);
            for (uint32_t i = 0; i < count; i++)
                buffer_put_vec3(positions, first + i,
                                dv3_round(dv3_offset(shift, v3_load(sums[i]))));
        }
        if (normals.data) {
            blend_normals(carried + first, count, frames, sums);
            for (uint32_t i = 0; i < count; i++)
                buffer_put_vec3(normals, first + i, unit_normal(v3_load(sums[i])));
        }
    }
}
