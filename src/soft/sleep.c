#include "soft/sleep.h"

#include "soft/pieces/pieces.h"
#include <string.h>

#define SPELL 0.5F          // s
#define EARTH_GRAVITY 9.81F // m/s^2
#define LEAST_SHARE 0.01F   // of the limit, which is what counts as quite still

enum { SHORTEST_SPELL = 9 }; // steps

uint32_t sup_spell_steps(float step) {
    return max_u((uint32_t)(SPELL / step + 0.5F), SHORTEST_SPELL);
}

void sup_sleep_begin_spell(sup_live_body *body) {
    uint32_t count = body->asset->vertex_count;
    memcpy(body->marks, body->position, count * sizeof *body->marks);
    for (uint32_t v = 0; body->pieces && v < count; v++) {
        sup_quat q = body->pieces->each[v].rotation;
        body->marks[count + v] = (sup_float4){q.x, q.y, q.z, q.w};
    }
}

// What is small is seen from close by, and what falls slowly does all else slowly: speeds under
// gravity go as its root.
float sup_sleep_limit(const sup_live_body *body, bool is_held) {
    float pace = is_held ? sqrtf(body->plan.gravity / EARTH_GRAVITY) : 0;
    float size = body->pieces ? max_f(body->size, 2 * body->pieces->radius) : body->size;
    return body->def.sleep_speed * min_f(size, 1) * clamp_f(pace, LEAST_SHARE, 1);
}

static float rim_travel(const sup_live_body *body, uint32_t piece) {
    sup_float4 mark = body->marks[body->asset->vertex_count + piece];
    sup_quat turn = quat_multiply(body->pieces->each[piece].rotation,
                                  (sup_quat){-mark.x, -mark.y, -mark.z, mark.w});
    return 2 * v3_length(v3(turn.x, turn.y, turn.z)) * body->pieces->radius;
}

sup_stray sup_sleep_stray(const sup_live_body *body) {
    float most = 0, sum = 0;
    sup_vec3 drift = {0, 0, 0};
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        sup_vec3 move = v3_sub(xyz(body->position[v]), xyz(body->marks[v]));
        float gone = v3_length(move) + (body->pieces ? rim_travel(body, v) : 0);
        drift = v3_add(drift, move);
        most = max_f(most, gone);
        sum += gone;
    }
    uint32_t loose = max_u(body->asset->vertex_count - body->paths.pin_count, 1);
    return (sup_stray){most, sum / (float)loose, v3_length(drift) / (float)loose};
}

void sup_sleep_fall(sup_live_body *body) {
    body->sleep->is_asleep = true;
    // These are what carry it on to the clock.
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        body->move[v] = (sup_float4){.w = body->move[v].w};
        if (body->pieces)
            body->pieces->each[v].momentum = v3_all(0);
    }
}
