// Where a touch's points lie, and how they answer impulses. That holds until it is listed again.
#include "soft/pieces/touch_axes.h"

// Adds a mover's share of the motion that each part of an impulse gives: press first, then shear.
static void add_responses(const sup_touch *touch, const sup_mover *mover, sup_vec3 arm,
                          motion responses[6]) {
    static const struct {
        int axis;
        bool is_couple;
    } parts[6] = {{0, false}, {1, true}, {2, true}, {1, false}, {2, false}, {0, true}};
    for (int k = 0; k < 6; k++) {
        sup_vec3 unit = v3_scale(touch->axes[parts[k].axis], mover->inverse_mass);
        sup_vec3 turn =
            v3_combine(mover->inverse_inertia, parts[k].is_couple ? unit : v3_cross(arm, unit));
        sup_vec3 travel = v3_cross(turn, arm);
        motion own = split(touch, parts[k].is_couple ? travel : v3_add(travel, unit), turn);
        responses[k].press = v3_add(responses[k].press, own.press);
        responses[k].shear = v3_add(responses[k].shear, own.shear);
    }
}

// False if the points lie about in a line.
static bool fit_face(sup_touch *touch, const motion to[3]) {
    float share = 1 / (float)touch->count, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    EACH_POINT (point, touch) {
        x += point->x * share;
        y += point->y * share;
    }
    EACH_POINT (point, touch) {
        xx += (point->x - x) * (point->x - x);
        xy += (point->x - x) * (point->y - y);
        yy += (point->y - y) * (point->y - y);
    }
    float spread = xx * yy - xy * xy;
    if (!(spread > 1e-3F * (xx + yy) * (xx + yy)))
        return false;
    EACH_POINT (point, touch) {
        float along_x = (yy * (point->x - x) - xy * (point->y - y)) / spread;
        float along_y = (xx * (point->y - y) - xy * (point->x - x)) / spread;
        point->fit = v3(share - along_x * x - along_y * y, along_y, -along_x);
    }
    float inverse = 1 / v3_dot(to[0].press, v3_cross(to[1].press, to[2].press));
    for (int k = 0; k < 3; k++)
        touch->press_mass[k] =
            v3_scale(v3_cross(to[(k + 1) % 3].press, to[(k + 2) % 3].press), inverse);
    return inverse > 0 && inverse < INFINITY;
}

static void weigh(sup_touch *touch) {
    motion to[6] = {0};
    add_responses(touch, touch->a, touch->arms[0], to);
    if (touch->b)
        add_responses(touch, touch->b, touch->arms[1], to);
    for (int k = 0; k < 3; k++)
        touch->coupling[k] = to[k].shear;
    touch->is_face = touch->count > 2 && fit_face(touch, to);
    EACH_POINT (point, touch) {
        sup_vec3 *r = point->responses;
        r[0] = v3_add_scaled(v3_add_scaled(to[0].press, to[1].press, point->y), to[2].press,
                             -point->x);
        r[1] = v3_add_scaled(to[3].shear, to[5].shear, -point->y);
        r[2] = v3_add_scaled(to[4].shear, to[5].shear, point->x);
        point->push_mass = 1 / press_at(point, r[0]);
        // One mass for both tangents keeps sliding friction straight against the slide.
        float u = r[1].x - point->y * r[1].z, v = r[2].y + point->x * r[2].z;
        point->rub_mass = 1 / (max_f(u, v) + fabsf(r[1].y + point->x * r[1].z) / 2);
    }
}

// A far heavier piece drives a tied one off its ties, and a bounce would feed on their pull.
static bool is_overborne(const sup_mover *mover, const sup_mover *by) {
    return mover->inverse_mass > 2 * by->inverse_mass && by->inverse_mass > 0 &&
           pieces_are_tied(mover->body);
}

void sup_touch_measure(sup_touch *touch) {
    sup_touch_memory *memory = touch->memory;
    const sup_mover *a = touch->a, *b = touch->b;
    const sup_soft_body_def *def = &a->body->def;
    const sup_collider_def *collider = b ? NULL : &touch->near->collider->def;
    touch->friction = sqrtf(def->friction * (b ? b->body->def.friction : collider->friction));
    touch->restitution =
        max_f(def->restitution, b ? b->body->def.restitution : collider->restitution);
    if (b && (is_overborne(a, b) || is_overborne(b, a)))
        touch->restitution = 0;
    touch->slop = SUP_SLOP * mover_radius(a);
    touch->count = memory->count;

    sup_vec3 normal = b ? quat_rotate(mover_rotation(b), memory->normal) : memory->normal;
    sup_vec3 from_other = b ? movers_span(b, a) : a->position, first = {0, 0, 0};
    touch->axes[0] = normal;
    touch->axes[1] = v3_across(normal);
    touch->axes[2] = v3_cross(normal, touch->axes[1]);
    memory->gap = INFINITY;
    for (uint32_t i = 0; i < touch->count; i++) {
        sup_touch_point *point = &touch->points[i];
        sup_vec3 arm = quat_rotate(mover_rotation(a), memory->anchors[i]);
        first = i ? first : arm;
        point->x = v3_dot(v3_sub(arm, first), touch->axes[1]);
        point->y = v3_dot(v3_sub(arm, first), touch->axes[2]);
        point->gap = v3_dot(v3_add(from_other, arm), normal) - memory->heights[i] + memory->closer;
        point->carried = in_axes(touch, point->carried);
        memory->gap = min_f(point->gap, memory->gap);
    }
    // Two pieces are pushed at one place, which keeps their angular momentum.
    touch->arms[0] =
        b ? v3_add_scaled(first, normal, (memory->closer - touch->points->gap) / 2) : first;
    touch->arms[1] = v3_add(from_other, touch->arms[0]);
    weigh(touch);
}

void sup_touch_advance(sup_touch *touch) {
    sup_vec3 press = MOTION_OF(touch, moved, turned).press;
    EACH_POINT (point, touch)
        point->gap += press_at(point, press);
}
