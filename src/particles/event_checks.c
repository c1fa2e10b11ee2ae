// Checks and copies events and zones.
#include "core/error.h"
#include "particles/build.h"

sup_status sup_zone_adopt(sup_zone *zone, const char *name, sup_pool *pool, sup_error *error) {
    if ((uint32_t)zone->kind > SUP_ZONE_SPHERE || (uint32_t)zone->plane > SUP_PLANE_YZ ||
        zone->reserved)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the %s has an unknown kind or plane, or its reserved field is not 0",
                        name);
    sup_vec3 size = zone->size;
    bool is_sized = size.x >= 0 && size.y >= 0 && size.z >= 0 && zone->radius >= 0 &&
                    max_f(v3_largest(size), zone->radius) <= SUP_FARTHEST;
    if (!is_sized || !(fabs(zone->center.x) + fabs(zone->center.y) + fabs(zone->center.z) <= 1e12))
        return SUP_FAIL(
            error, SUP_ERROR_OUT_OF_RANGE,
            "the %s needs a centre within 1e12 m, and a size and a radius from 0 to 1e9 m", name);
    if (zone->kind != SUP_ZONE_POLYGON)
        return SUP_OK;
    if (zone->point_count < 3 || zone->point_count > SUP_MAX_ZONE_POINTS || !zone->points)
        return SUP_FAIL(error,
                        zone->point_count > SUP_MAX_ZONE_POINTS ? SUP_ERROR_LIMIT
                                                                : SUP_ERROR_INVALID_ARGUMENT,
                        "the %s's polygon has %u points; expected 3 to %u", name,
                        zone->points ? zone->point_count : 0, SUP_MAX_ZONE_POINTS);
    for (uint32_t i = 0; i < 2 * zone->point_count; i++)
        if (!(fabsf(zone->points[i]) <= SUP_FARTHEST))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                            "point %u of the %s holds %g; expected a number within 1e9 m", i / 2,
                            name, zone->points[i]);
    zone->points = sup_pool_copy(pool, zone->points, zone->point_count, sizeof(float[2]));
    return zone->points ? SUP_OK : SUP_FAIL_MEMORY(error);
}

static sup_status check_event_number(uint32_t index, const char *name, float value, float min,
                                     float max, sup_error *error) {
    return value >= min && value <= max
               ? SUP_OK
               : SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "event %u: %s is %g; expected %g to %g",
                          index, name, value, min, max);
}

// Why it could never do what it says, or null.
static const char *fault_of(const sup_live_emitter *emitter, const sup_particle_event *event) {
    bool has_target = event->spawn.emitter.id || event->spawn.part;
    if ((uint32_t)event->when > SUP_WHEN_OUTSIDE ||
        !words_are_zero(event->reserved, sizeof event->reserved))
        return "its test is unknown, or its reserved fields are not zeros";
    if (event->states >> emitter->state_count || (event->goes && event->go >= emitter->state_count))
        return "it names a state that the emitter does not have";
    if (event->spawn.emitter.id && event->spawn.part)
        return "it spawns into both an emitter and a part";
    if (!has_target && (event->spawn.count || event->spawn.rate > 0))
        return "it has no emitter to spawn into";
    if (event->goes && event->when == SUP_WHEN_DEATH &&
        !(behaviour_of(emitter, event->go)->redraws & SUP_REDRAWS_LIFE))
        return "a particle can go to a state at death only if that state gives it a life";
    if (event->when < SUP_WHEN_INSIDE)
        return event->zone.kind ? "only the tests inside and outside take a zone" : NULL;
    for (uint32_t s = 0; !event->zone.kind && s < emitter->state_count; s++)
        if ((!event->states || event->states >> s & 1) &&
            !behaviour_of(emitter, s)->def.region.kind)
            return "it has no zone, and the emitter has no region";
    return NULL;
}

sup_status sup_event_adopt(const sup_live_emitter *emitter, const sup_particle_event *given,
                           uint32_t index, sup_pool *pool, sup_particle_event *event,
                           sup_error *error) {
    *event = *given;
    SUP_TRY(check_event_number(index, "value", event->value, 0, 1e9F, error));
    SUP_TRY(check_event_number(index, "spawn.count", (float)event->spawn.count, 0,
                               SUP_MAX_PARTICLES, error));
    SUP_TRY(check_event_number(index, "spawn.rate", event->spawn.rate, 0, 1e6F, error));
    SUP_TRY(check_event_number(index, "spawn.inherit_velocity", event->spawn.inherit_velocity, -100,
                               100, error));
    SUP_TRY(
        check_event_number(index, "spawn.inherit_color", event->spawn.inherit_color, 0, 1, error));
    const char *fault = fault_of(emitter, event);
    if (fault)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "event %u: %s", index, fault);
    event->states = event->states ? event->states : UINT32_MAX;
    return sup_zone_adopt(&event->zone, "event's zone", pool, error);
}
