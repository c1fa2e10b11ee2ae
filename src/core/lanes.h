// The data layout that kernels share, whatever their width.
#ifndef SUP_CORE_LANES_H
#define SUP_CORE_LANES_H

#include <supple/transform.h>

// Work is stored in groups of this many. A narrower kernel takes several turns over each group.
enum { SUP_LANES = 16 };

#define SUP_NONE UINT32_MAX

// One vertex. Loading these whole and transposing beats gathers from separate arrays.
typedef struct sup_float4 {
    float x, y, z, w;
} sup_float4;

typedef uint32_t sup_indices[SUP_LANES];
typedef float sup_floats[SUP_LANES];

// A run is SUP_LANES vertices that follow each other. This is the lane that has the one at `offset`
// in it, and the reverse: kernels of any width then load them whole.
static inline uint32_t lane_in_run(uint32_t offset) {
    return offset % 4 * 4 + offset / 4;
}

// Hot loops take a vertex by its offset in bytes, which saves x86 a shift for each.
static inline const float *vertex_at(const sup_float4 *all, uint32_t offset) {
    return (const float *)(const void *)((const char *)all + offset);
}

static inline void offsets_of(sup_indices *vertices, size_t row_count, sup_indices *offsets) {
    for (size_t row = 0; row < row_count; row++)
        for (size_t lane = 0; lane < SUP_LANES; lane++)
            offsets[row][lane] = vertices[row][lane] * (uint32_t)sizeof(sup_float4);
}

static inline sup_vec3 xyz(sup_float4 a) {
    return (sup_vec3){a.x, a.y, a.z};
}

static inline sup_float4 with_w(sup_vec3 a, float w) {
    return (sup_float4){a.x, a.y, a.z, w};
}

// A cell is row * SUP_LANES + lane. These give its part of a field of the rows.
#define SUP_CELL(rows, field, cell) ((rows)[(cell) / SUP_LANES].field[(cell) % SUP_LANES])
#define SUP_CELL_AT(rows, field, cell) (&(rows)[(cell) / SUP_LANES].field[0][(cell) % SUP_LANES])
#define SUP_CELL_V3(rows, field, cell) lane_vec3(SUP_CELL_AT(rows, field, cell))

static inline sup_vec3 lane_vec3(const float *x) {
    return (sup_vec3){x[0], x[SUP_LANES], x[2 * SUP_LANES]};
}

static inline sup_quat lane_quat(const float *x) {
    return (sup_quat){x[0], x[SUP_LANES], x[2 * SUP_LANES], x[3 * SUP_LANES]};
}

static inline void lane_put_vec3(float *x, sup_vec3 a) {
    x[0] = a.x;
    x[SUP_LANES] = a.y;
    x[2 * SUP_LANES] = a.z;
}

static inline void lane_put_quat(float *x, sup_quat q) {
    lane_put_vec3(x, (sup_vec3){q.x, q.y, q.z});
    x[3 * SUP_LANES] = q.w;
}

// Kernels keep a sum for each lane, so that its rounding does not depend on their width.
static inline double lanes_total(const sup_floats sums) {
    double total = 0;
    for (int lane = 0; lane < SUP_LANES; lane++)
        total += sums[lane];
    return total;
}

// Asks for the cache line that holds it.
static inline void prefetch(const void *address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

// The same for what is needed later, which would only crowd the nearest cache meanwhile.
static inline void prefetch_far(const void *address) {
#ifdef __GNUC__
    __builtin_prefetch(address, 0, 2);
#else
    (void)address;
#endif
}

static inline void prefetch_bytes(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += 64)
        prefetch_far((const char *)start + at);
}

// The same for bytes that may all be read. WebAssembly has no prefetch, so there they are.
static inline void prefetch_readable(const void *start, size_t size) {
#ifdef __wasm__
    for (size_t at = 0; at < size; at += 64)
        (void)((const volatile char *)start)[at];
#else
    prefetch_bytes(start, size);
#endif
}

// The place of the lowest bit that is set; there must be one.
static inline uint32_t lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t place = 0;
    while (!(bits >> place & 1))
        place++;
    return place;
#endif
}

static inline uint32_t highest_bit(uint64_t bits) {
#ifdef __GNUC__
    return 63 - (uint32_t)__builtin_clzll(bits);
#else
    uint32_t place = 63;
    while (!(bits >> place & 1))
        place--;
    return place;
#endif
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define EACH_BIT(lane, bits)                                                                       \
    for (uint32_t rest_##lane = (bits), lane; rest_##lane && (lane = lowest_bit(rest_##lane), 1);  \
         rest_##lane &= rest_##lane - 1)
// NOLINTEND(bugprone-macro-parentheses)

#endif
