// The 2-opt method: while turning a stretch round shortens the way, do so.
#include "io/scene/tour.h"

#include <math.h>

#define WORTHWHILE 0.999 // a change must bring what it replaces below this share

static double distance(const io_tour_stop *a, const io_tour_stop *b) {
    if (!a || !b)
        return 0;
    double x = a->place.x - b->place.x, y = a->place.y - b->place.y, z = a->place.z - b->place.z;
    return sqrt(x * x + y * y + z * z);
}

static void reverse(io_tour_stop *first, io_tour_stop *end) {
    for (; first + 1 < end; first++, end--) {
        io_tour_stop held = *first;
        *first = end[-1];
        end[-1] = held;
    }
}

static bool untangle(io_tour_stop *stops, uint32_t count, bool is_loop) {
    bool is_shorter = false;
    for (uint32_t i = is_loop; i < count; i++) {
        for (uint32_t j = i + 1; j < count; j++) {
            const io_tour_stop *before = i > 0 ? &stops[i - 1] : NULL;
            const io_tour_stop *after = j + 1 < count ? &stops[j + 1] : is_loop ? stops : NULL;
            if (distance(before, &stops[j]) + distance(&stops[i], after) <
                WORTHWHILE * (distance(before, &stops[i]) + distance(&stops[j], after))) {
                reverse(stops + i, stops + j + 1);
                is_shorter = true;
            }
        }
    }
    return is_shorter;
}

static void open_at_widest_gap(io_tour_stop *stops, uint32_t count) {
    uint32_t start = 0;
    double widest = distance(&stops[count - 1], stops);
    for (uint32_t i = 1; i < count; i++) {
        if (WORTHWHILE * distance(&stops[i - 1], &stops[i]) > widest) {
            widest = distance(&stops[i - 1], &stops[i]);
            start = i;
        }
    }
    reverse(stops, stops + start);
    reverse(stops + start, stops + count);
    reverse(stops, stops + count);
}

void io_shorten_tour(io_tour_stop *stops, uint32_t count, bool is_loop) {
    while (untangle(stops, count, true))
        continue;
    if (is_loop || count < 3)
        return;
    open_at_widest_gap(stops, count);
    while (untangle(stops, count, false))
        continue;
}
