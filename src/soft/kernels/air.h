// Drag and lift. With u the air's velocity past a face of area A, and n its normal:
//
//     drag = q A C_drag |u.n| u        lift = q A C_lift (u.n) (|u| n - (u.n) u / |u|)
//
// where q is half the density of air. Equal coefficients give a force along the normal.
#ifndef SUP_SOFT_KERNELS_AIR_H
#define SUP_SOFT_KERNELS_AIR_H

#include "core/wide/wind.h"
#include "soft/kernels/kernels.h"

static void meet_air(const sup_air_job *job, const sup_wind *wind, const sup_float4 *points) {
    for (uint32_t v = 0; v < job->count; v += WIDE_LANES) {
        wide4 point = wide4_load(points + v);
        wide3 blowing = wind_at(wind, point.xyz), normal = wide4_load(job->faces + v).xyz;
        if (job->line_velocity) { // a line faces whichever way the air crosses it
            wide3 past = wide3_sub(blowing, wide4_load(job->line_velocity + v).xyz);
            normal = wide3_sub(past, wide3_scale(normal, wide3_dot(past, normal)));
        }
        wide4_store(job->wind + v, blowing, wide_zero());
        wide4_store(job->faces + v, wide3_scale(normal, wide_inverse(wide3_length(normal))),
                    wide_mul(point.w, wide_load(job->area + v)));
    }
}

static void blow(const sup_air_job *job, sup_float4 *velocities) {
    const sup_air_job j = *job;
    for (uint32_t v = 0; v < j.count; v += WIDE_LANES) {
        wide4 face = wide4_load(j.faces + v);
        wide3 velocity = wide4_load(velocities + v).xyz, wind = wide4_load(j.wind + v).xyz;
        wide3 past = wide3_sub(wind, velocity);
        wide speed = wide3_length(past), head_on = wide3_dot(past, face.xyz);
        wide drag = wide_mul(wide_set(j.drag), wide_abs(head_on));
        wide lift = wide_mul(wide_set(j.lift), speed);
        wide share =
            wide_min(face.w, wide_div(wide_set(SUP_MAX_AIR_SHARE),
                                      wide_add(wide_add(drag, lift), wide_set(WIDE_TINY))));
        wide slant = wide_div(head_on, speed);
        wide along = wide_sub(drag, wide_mul(lift, wide_mul(slant, slant)));
        // Lift turns the flow and does no work: this takes back what a straight step would add.
        wide turn = wide_mul(wide_mul(share, lift), slant);
        wide gain = wide_mul(wide_mul(turn, turn), wide_sub(wide_set(1), wide_mul(slant, slant)));
        wide3 change =
            wide3_add_scaled(wide3_scale(face.xyz, wide_mul(turn, speed)), past,
                             wide_add_mul(wide_mul(share, along), gain, wide_set(0.55F)));
        wide4_store(velocities + v, wide3_add(velocity, change), wide_zero());
    }
}

#endif
