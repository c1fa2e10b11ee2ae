// Prints "NAME HASH" for operations of the wide type on every pair of awkward numbers: NEON's on
// AArch64, and elsewhere the scalar ones that define them. The host's mode is not the default.
#ifdef __aarch64__
#include "core/wide/neon.h"
#else
#include "core/wide/scalar.h"
#endif

#include "core/float_mode.h"
#include "core/wide/wide.h"
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const float numbers[] = {0,       -0.0F,    1,        -1,       1 + FLT_EPSILON, -1 / 3.0F,
                                FLT_MIN, -FLT_MIN, 1e-40F,   -1e-45F,  FLT_MAX,         -FLT_MAX,
                                1e-20F,  NAN,      INFINITY, -INFINITY};
enum { COUNT = sizeof numbers / sizeof *numbers };

static const char *const names[] = {"add",   "sub",  "mul",     "div",      "add_mul", "sqrt",
                                    "abs",   "min",  "max",     "select",   "bits",    "any",
                                    "atan2", "ints", "zip_low", "zip_high", "spread_w"};
enum { OPERATIONS = sizeof names / sizeof *names };

// Processors differ in the sign of a NaN that they make.
static uint64_t with_lanes(uint64_t hash, wide result) {
    _Alignas(16) float lanes[WIDE_LANES];
    wide_store(lanes, result);
    for (int i = 0; i < WIDE_LANES; i++) {
        uint32_t bits = UINT32_MAX;
        if (!isnan(lanes[i]))
            memcpy(&bits, &lanes[i], sizeof bits);
        hash = (hash ^ hash >> 29 ^ bits) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

static void add_results(uint64_t *hashes, size_t first, size_t second) {
    _Alignas(16) float lanes[WIDE_LANES];
    _Alignas(16) uint32_t bits[WIDE_LANES];
    for (size_t i = 0; i < WIDE_LANES; i++)
        lanes[i] = numbers[(first + i) % COUNT];
    memcpy(bits, lanes, sizeof bits);
    wide a = wide_load(lanes), b = wide_set(((const volatile float *)numbers)[second]);
    wide_mask less = wide_less(a, b);
    wide_int product = wide_int_mul(wide_int_load(bits), wide_int_set(0x85EBCA6BU));
    const wide results[OPERATIONS] = {wide_add(a, b),
                                      wide_sub(a, b),
                                      wide_mul(a, b),
                                      wide_div(a, b),
                                      wide_add_mul(b, a, a),
                                      wide_sqrt(a),
                                      wide_abs(a),
                                      wide_min(a, b),
                                      wide_max(a, b),
                                      wide_select(less, b, a),
                                      wide_set((float)wide_bits(less)),
                                      wide_set(wide_any(less)),
                                      wide_atan2(a, b),
                                      wide_of_int(wide_int_and(product, wide_int_set(0xFFF0FFFFU))),
                                      wide_zip_low(a, b),
                                      wide_zip_high(a, b),
                                      wide_spread_w(a)};
    for (size_t i = 0; i < OPERATIONS; i++)
        hashes[i] = with_lanes(hashes[i], results[i]);
}

int main(void) {
#ifdef __aarch64__
    sup_float_mode_leave(1U << 24); // flush to zero
#endif
    if (fesetround(FE_UPWARD) != 0)
        return 1;
    uint64_t hashes[OPERATIONS] = {0}, host_mode = sup_float_mode_enter();
    for (size_t i = 0; i < (size_t)COUNT * COUNT; i++)
        add_results(hashes, i / COUNT, i % COUNT);
    sup_float_mode_leave(host_mode);
    for (size_t i = 0; i < OPERATIONS; i++)
        printf("%s %" PRIx64 "\n", names[i], hashes[i]);
    return fegetround() != FE_UPWARD;
}
