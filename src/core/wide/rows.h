// WIDE_LANES whole vertices, as they are before they are turned into x, y, z and w. What treats the
// axes alike can be done on these.
#ifndef SUP_CORE_WIDE_ROWS_H
#define SUP_CORE_WIDE_ROWS_H

#include "core/wide/wide.h"

typedef struct wide_rows {
    wide a, b, c, d;
} wide_rows;

#ifndef WIDE_TAKES_OFFSETS
_Static_assert(WIDE_ROW == 1, "a row of several vertices needs its own functions");

WIDE_INLINE wide wide_take_row(const sup_float4 *from, const uint32_t *offset) {
    return wide_load(vertex_at(from, *offset));
}

WIDE_INLINE void wide_put_row(sup_float4 *to, const uint32_t *offset, wide row) {
    wide_store((float *)vertex_at(to, *offset), row);
}
#endif

WIDE_INLINE wide_rows rows_gather(const sup_float4 *from, const uint32_t *offset) {
    return (wide_rows){wide_take_row(from, offset), wide_take_row(from, offset + 1),
                       wide_take_row(from, offset + 2), wide_take_row(from, offset + 3)};
}

WIDE_INLINE void rows_scatter(sup_float4 *to, const uint32_t *offset, wide_rows rows) {
    wide_put_row(to, offset, rows.a);
    wide_put_row(to, offset + 1, rows.b);
    wide_put_row(to, offset + 2, rows.c);
    wide_put_row(to, offset + 3, rows.d);
}

// The same for lanes of a run (lanes.h), the first of which has this vertex.
WIDE_INLINE wide_rows rows_of_run(const sup_float4 *first) {
    return (wide_rows){wide_load_any(&first[0].x), wide_load_any(&first[4].x),
                       wide_load_any(&first[8].x), wide_load_any(&first[12].x)};
}

WIDE_INLINE void rows_store_run(sup_float4 *first, wide_rows rows) {
    wide_store_any(&first[0].x, rows.a);
    wide_store_any(&first[4].x, rows.b);
    wide_store_any(&first[8].x, rows.c);
    wide_store_any(&first[12].x, rows.d);
}

WIDE_INLINE wide_rows rows_add(wide_rows p, wide_rows q) {
    return (wide_rows){wide_add(p.a, q.a), wide_add(p.b, q.b), wide_add(p.c, q.c),
                       wide_add(p.d, q.d)};
}

WIDE_INLINE wide_rows rows_sub(wide_rows p, wide_rows q) {
    return (wide_rows){wide_sub(p.a, q.a), wide_sub(p.b, q.b), wide_sub(p.c, q.c),
                       wide_sub(p.d, q.d)};
}

WIDE_INLINE wide_rows rows_scale(wide_rows p, wide by) {
    return (wide_rows){wide_mul(p.a, by), wide_mul(p.b, by), wide_mul(p.c, by), wide_mul(p.d, by)};
}

WIDE_INLINE wide4 rows_to_lanes(wide_rows rows) {
    return wide_transpose(rows.a, rows.b, rows.c, rows.d);
}

WIDE_INLINE wide_rows rows_of_lanes(wide3 a, wide w) {
    wide4 rows = wide_transpose(a.x, a.y, a.z, w);
    return (wide_rows){rows.xyz.x, rows.xyz.y, rows.xyz.z, rows.w};
}

#endif
