#version 300 es
// A pass of a jiggle, drawn over the whole of its textures: see include/supple/jiggle_gpu.h.
// It is the step of src/jiggle/kernels/table.h, with a vertex in each texel.
precision highp float;

const float RESTART = 0.0, STEP = 1.0, SHOW_STEP = 2.0; // or else it shows the clock's time
const float TINY = 1e-30;

// Vectors are on the world's axes, and points are relative to the pivot.
layout(std140) uniform SuppleJiggle {
    mat4x3 to_arm, to_velocity, to_last_velocity; // of a place
    mat3 last_axes, turn_offsets, turn_rates;
    vec4 gravity, center, spin, fling, drift_velocity, drift_spin;
    vec4 lows, highs;         // of the frequency, the damping ratio, keep_length and max_offset
    vec2 gravity_scale, mask; // each from low to high
    float seconds, size, speed_limit, centrifugal; // a negative limit is none
    float kind, is_waking, has_extras, had_extras;
};

uniform highp sampler2D supple_places;
uniform highp sampler2DArray supple_weights;

// The offset, its rate, and the velocity that a skin or `local_depth` adds to its place. Their
// alphas hold that place.
uniform highp sampler2D supple_state[3];
layout(location = 0) out vec4 result[3];

struct Particle {
    vec3 offset, rate;
};

struct Vertex {
    vec3 arm, gravity;
    float stiffness, damping, keep, most;
};

float length_of(vec3 a) {
    return sqrt(dot(a, a) + TINY);
}

vec3 unit(vec3 a) {
    return a / length_of(a);
}

vec3 capped(vec3 a, float most) {
    return a * min(most / length_of(a), 1.0);
}

// The response to a unit velocity after a step, and its integral: a series over a short part of
// the step, which is then doubled up.
vec2 reach_and_fall(Vertex v) {
    float h = seconds;
    int halvings = 0;
    for (; (sqrt(v.stiffness) + v.damping) * h > 0.25 && halvings < 32; halvings++)
        h *= 0.5;
    float reach = 0.0, fall = 0.0, before = 0.0, term = h;
    for (float n = 1.0; n <= 7.0; n++) {
        reach += term;
        fall += term * h / (n + 1.0);
        float next = -h * (v.damping * term + v.stiffness * h * before / n) / (n + 1.0);
        before = term;
        term = next;
    }
    for (; halvings > 0; halvings--) {
        float held = 1.0 - v.stiffness * fall;
        fall += fall * held + reach * reach;
        reach *= 2.0 * held - v.damping * reach;
    }
    return vec2(reach, fall);
}

void oscillate(inout Particle p, Vertex v, float reach, float fall, vec3 push) {
    vec3 pull = push - v.stiffness * p.offset;
    p.offset += reach * p.rate + fall * pull;
    p.rate = (1.0 - v.stiffness * fall - v.damping * reach) * p.rate + reach * pull;
}

// What to take off an offset for its vertex to be as far from the pivot as its place is.
vec3 off_length(vec3 arm, vec3 offset) {
    vec3 swung = arm + offset;
    float reach = length_of(swung);
    return swung * (dot(offset, arm + swung) / (TINY + (reach + length_of(arm)) * reach));
}

// An implicit spring along the arm, which leaves 1 - keep of a steady stretch.
void hold_length(inout Particle p, Vertex v, float reach, float fall) {
    float lost = v.stiffness * fall + v.damping * reach;
    float firmness =
        v.stiffness * seconds * (reach * reach + fall * lost) / (seconds * lost + abs(reach));
    firmness = v.keep * max(firmness, 1e-20);
    vec3 excess = off_length(v.arm, p.offset) * (firmness / (firmness + (1.0 - v.keep)));
    p.offset -= excess;
    p.rate -= excess / seconds;
}

void limit_speed(inout Particle p, vec3 start, vec3 velocity) {
    vec3 moved = velocity * seconds;
    p.offset = start + capped(p.offset - start + moved, speed_limit * seconds) - moved;
    p.rate = capped(p.rate + velocity, speed_limit) - velocity;
}

// As far as it keeps its length, an offset goes back round the pivot to get shorter.
void limit_offset(inout Particle p, Vertex v) {
    float share = v.most / length_of(p.offset);
    if (size == 0.0 || share >= 1.0)
        return;
    vec3 outward = unit(v.arm), away = unit(p.offset);
    float radial = dot(p.offset, outward);
    vec3 across = unit(p.offset - radial * outward);
    radial *= share * mix(1.0, share, v.keep);
    p.offset = radial * outward + sqrt(max(v.most * v.most - radial * radial, 0.0)) * across;
    p.rate -= max(dot(p.rate, away), 0.0) * away;
}

// `last` and `velocity` are its place's, as felt in the step before and in this one.
Particle take_step(Particle p, Vertex v, vec3 last, vec3 velocity) {
    vec3 start = p.offset, arm = v.arm - center.xyz;
    if (is_waking == 0.0)
        p.rate += last - velocity;
    vec2 response = reach_and_fall(v);
    vec3 push = v.gravity + centrifugal * (fling.xyz - cross(spin.xyz, cross(spin.xyz, arm)));
    oscillate(p, v, response.x, response.y, push);
    if (speed_limit >= 0.0)
        limit_speed(p, start, velocity);
    hold_length(p, v, response.x, response.y);
    limit_offset(p, v);
    return p;
}

// Goes on to the clock by a series that stays bounded however stiff the spring is.
vec3 lead(Particle p, Vertex v) {
    vec3 pull = v.gravity - v.stiffness * p.offset;
    vec3 stretch = off_length(v.arm, p.offset) * (v.keep < 1.0 ? v.keep : 0.0);
    float slowing = 1.0 + 0.5 * seconds * (v.damping + v.stiffness * seconds);
    p.offset += (p.rate + 0.5 * seconds * pull) * (seconds / slowing);
    p.offset += stretch - v.keep * off_length(v.arm, p.offset);
    limit_offset(p, v);
    return p.offset;
}

void write_state(Particle p, vec3 extra, vec3 place) {
    result[0] = vec4(p.offset, place.x);
    result[1] = vec4(p.rate, place.y);
    result[2] = vec4(extra, place.z);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec3 place = texelFetch(supple_places, texel, 0).xyz;
    write_state(Particle(vec3(0.0), vec3(0.0)), vec3(0.0), place);
    if (kind == RESTART)
        return;

    vec4 state[3] =
        vec4[](texelFetch(supple_state[0], texel, 0), texelFetch(supple_state[1], texel, 0),
               texelFetch(supple_state[2], texel, 0));
    vec4 values = lows + (highs - lows) * texelFetch(supple_weights, ivec3(texel, 0), 0);
    vec3 weights = texelFetch(supple_weights, ivec3(texel, 1), 0).xyz; // gravity, mask, depth
    float rate = 6.28318531 * values.x;
    Vertex v = Vertex(to_arm * vec4(place, 1.0),
                      gravity.xyz * mix(gravity_scale.x, gravity_scale.y, weights.x), rate * rate,
                      2.0 * values.y * rate, values.z, values.w * size);
    Particle p = Particle(turn_offsets * state[0].xyz, turn_rates * state[1].xyz);
    if (kind != STEP) {
        vec3 offset = kind == SHOW_STEP ? p.offset : lead(p, v);
        result[0] = vec4(offset * mix(mask.x, mask.y, weights.y), 1.0);
        return;
    }

    vec3 before = vec3(state[0].w, state[1].w, state[2].w);
    vec3 drift =
        (drift_velocity.xyz + cross(drift_spin.xyz, v.arm - center.xyz)) * (1.0 - weights.z);
    vec3 extra = has_extras * (last_axes * (place - before) / seconds - drift);
    vec3 last = to_last_velocity * vec4(before, 1.0) + had_extras * (turn_rates * state[2].xyz);
    p = take_step(p, v, last, to_velocity * vec4(place, 1.0) + extra);
    if (abs(dot(p.offset, p.rate)) < 1e38) // else it has overflowed, and starts again
        write_state(p, extra, place);
}
