// A square cloth with no rows: the Delaunay triangles of scattered points (Bowyer and Watson,
// 1981).
#include "io/support/memory.h"
#include "io/support/output_file.h"
#include "jobs.h"
#include "log.h"
#include <stdlib.h>

// Coordinates are whole numbers, so that every test is exact.
enum {
    SIDE_POINTS = 64,
    POINTS = SIDE_POINTS * SIDE_POINTS,
    SPACING = 128, // along the border, and on average inside it
    WIDTH = SPACING * (SIDE_POINTS - 1),
    LEAST_GAP = SPACING * 7 / 10,
    MAX_TRIANGLES = 2 * POINTS
};

#define METRES 2.0 // wide

typedef struct point {
    int64_t x, z;
} point;

typedef struct triangle {
    uint32_t corners[3];
} triangle;

typedef struct cloth {
    point points[POINTS];
    triangle triangles[MAX_TRIANGLES], cavity[MAX_TRIANGLES];
    uint32_t triangle_count;
} cloth;

static point minus(point a, point b) {
    return (point){a.x - b.x, a.z - b.z};
}

static int64_t squared(point a) {
    return a.x * a.x + a.z * a.z;
}

// Positive if the turn from a to b is anticlockwise, seen from above.
static int64_t turn(point a, point b) {
    return a.z * b.x - a.x * b.z;
}

static int64_t draw(uint32_t *random) {
    *random = *random * 1664525U + 1013904223U;
    return LEAST_GAP + (*random >> 8) % (WIDTH - 2 * LEAST_GAP);
}

static int compare_depths(const void *left, const void *right) {
    point apart = minus(*(const point *)left, *(const point *)right);
    return (int)(apart.z ? apart.z : apart.x);
}

// They end in order from the pinned edge, which suits the solvers that take links as they come.
static void scatter(point *points) {
    uint32_t count = 0, random = 1;
    for (int64_t along = 0; along < WIDTH; along += SPACING) {
        points[count++] = (point){along, 0};
        points[count++] = (point){WIDTH, along};
        points[count++] = (point){WIDTH - along, WIDTH};
        points[count++] = (point){0, WIDTH - along};
    }
    while (count < POINTS) {
        points[count].x = draw(&random);
        points[count].z = draw(&random);
        uint32_t clear = 0;
        while (squared(minus(points[clear], points[count])) >= (int64_t)LEAST_GAP * LEAST_GAP)
            clear++;
        count += clear == count;
    }
    qsort(points, POINTS, sizeof *points, compare_depths);
}

static bool circle_holds(const point *points, triangle t, point p) {
    point a = minus(points[t.corners[0]], p), b = minus(points[t.corners[1]], p),
          c = minus(points[t.corners[2]], p);
    return squared(a) * turn(b, c) + squared(b) * turn(c, a) + squared(c) * turn(a, b) > 0;
}

static bool has_side(const triangle *triangles, uint32_t count, uint32_t from, uint32_t to) {
    for (const triangle *t = triangles; t < triangles + count; t++)
        for (int k = 0; k < 3; k++)
            if (t->corners[k] == from && t->corners[(k + 1) % 3] == to)
                return true;
    return false;
}

// Takes out the triangles whose circles hold the point, and joins it to the rim of the hole.
static void insert(cloth *c, uint32_t index) {
    point p = c->points[index];
    uint32_t removed = 0;
    for (uint32_t t = c->triangle_count; t-- > 0;)
        if (circle_holds(c->points, c->triangles[t], p)) {
            c->cavity[removed++] = c->triangles[t];
            c->triangles[t] = c->triangles[--c->triangle_count];
        }
    for (const triangle *t = c->cavity; t < c->cavity + removed; t++)
        for (int k = 0; k < 3; k++) {
            uint32_t a = t->corners[k], b = t->corners[(k + 1) % 3];
            if (!has_side(c->cavity, removed, b, a) &&
                turn(minus(c->points[a], p), minus(c->points[b], p)) > 0)
                c->triangles[c->triangle_count++] = (triangle){{a, b, index}};
        }
}

bool bench_write_irregular_mesh(const char *path) {
    cloth *c = IO_ALLOCATE(cloth, 1);
    scatter(c->points);
    c->triangles[c->triangle_count++] = (triangle){{0, POINTS - SIDE_POINTS, POINTS - 1}};
    c->triangles[c->triangle_count++] = (triangle){{0, POINTS - 1, SIDE_POINTS - 1}};
    for (uint32_t i = 0; i < POINTS; i++)
        insert(c, i); // a corner is inside no circle, and so is passed over

    io_output_file file = {0};
    sup_error error;
    bool ok = io_output_open(&file, path, &error);
    for (const point *p = c->points; ok && p < c->points + POINTS; p++)
        fprintf(file.stream, "v %.6f 0 %.6f\n", METRES * ((double)p->x / WIDTH - 0.5),
                METRES * ((double)p->z / WIDTH - 0.5));
    for (const triangle *t = c->triangles; ok && t < c->triangles + c->triangle_count; t++)
        fprintf(file.stream, "f %u %u %u\n", t->corners[0] + 1, t->corners[1] + 1,
                t->corners[2] + 1);
    ok = ok && io_output_close(&file, &error) && io_output_commit(&file, &error);
    io_output_release(&file);
    free(c);
    return ok || BENCH_FAIL("%s", error.message);
}
