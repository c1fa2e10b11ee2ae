// Walks the rows of a triangle. Two triangles that share an edge work it out from the same numbers
// in the same order, so every sample along it belongs to exactly one of them.
#ifndef PREVIEW_SCAN_H
#define PREVIEW_SCAN_H

#include "preview/vector.h"

// In doubles, since a corner cut by the near plane can lie millions of pixels away.
typedef struct pv_scan {
    int first_row, end_row;
    double top_x, top_y, top_value, middle_x, middle_y;
    double long_slope, upper_slope, lower_slope; // x for each y
    double value_by_x, value_by_y;
    bool middle_is_left;
} pv_scan;

typedef struct pv_span {
    int first, end;
    float value, step; // at `first`, and for each further sample
} pv_span;

// The least whole number from `low` to `high` that is not under `x`.
static inline int pv_ceiling_within(double x, int low, int high) {
    x = x > low ? x : low;
    x = x < high ? x : high;
    int whole = (int)x;
    return whole + (whole < x);
}

static inline void pv_order_by_y(pv_vec *upper, pv_vec *lower) {
    pv_vec a = *upper, b = *lower;
    pv_ints swap = pv_splat(a[1]) > pv_splat(b[1]);
    *upper = pv_select(swap, b, a);
    *lower = pv_select(swap, a, b);
}

// A corner is x, y and a value that varies linearly. Row r is sampled at y = r + 0.5. Returns
// whether any of the rows [first_row, end_row) is crossed.
static inline bool pv_scan_begin(pv_scan *scan, pv_vec top, pv_vec middle, pv_vec bottom,
                                 int first_row, int end_row) {
    pv_order_by_y(&top, &middle);
    pv_order_by_y(&middle, &bottom);
    pv_order_by_y(&top, &middle);
    scan->first_row = pv_ceiling_within(top[1] - 0.5, first_row, end_row);
    scan->end_row = pv_ceiling_within(bottom[1] - 0.5, first_row, end_row);
    if (scan->first_row >= scan->end_row)
        return false;
    scan->top_x = top[0];
    scan->top_y = top[1];
    scan->top_value = top[2];
    scan->middle_x = middle[0];
    scan->middle_y = middle[1];
    double mx = middle[0] - scan->top_x, my = middle[1] - scan->top_y;
    double bx = bottom[0] - scan->top_x, by = bottom[1] - scan->top_y;
    double area = mx * by - bx * my;
    if (area == 0)
        return false;
    double rest = bottom[1] - scan->middle_y;
    scan->long_slope = bx / by;
    scan->upper_slope = my > 0 ? mx / my : 0;
    scan->lower_slope = rest > 0 ? (bottom[0] - scan->middle_x) / rest : 0;
    scan->middle_is_left = area < 0;
    double m_value = middle[2] - scan->top_value, b_value = bottom[2] - scan->top_value;
    double per_area = 1 / area;
    scan->value_by_x = (m_value * by - b_value * my) * per_area;
    scan->value_by_y = (b_value * mx - m_value * bx) * per_area;
    return true;
}

// Sample i of the row lies at x = i + `offset`.
static inline pv_span pv_scan_row(const pv_scan *scan, int row, double offset, int width) {
    double y = row + 0.5, down = y - scan->top_y;
    double long_x = scan->top_x + down * scan->long_slope;
    double short_x = y < scan->middle_y ? scan->top_x + down * scan->upper_slope
                                        : scan->middle_x + (y - scan->middle_y) * scan->lower_slope;
    int first = pv_ceiling_within((scan->middle_is_left ? short_x : long_x) - offset, 0, width);
    int end = pv_ceiling_within((scan->middle_is_left ? long_x : short_x) - offset, 0, width);
    double value = scan->top_value + down * scan->value_by_y +
                   (first + offset - scan->top_x) * scan->value_by_x;
    return (pv_span){first, end, (float)value, (float)scan->value_by_x};
}

#endif
