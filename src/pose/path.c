// The curve is a centripetal Catmull-Rom spline, which neither loops nor overshoots between points
// however they are spaced (Yuksel and others 2011).
#include "pose/path.h"

#include "core/error.h"
#include "core/hash.h"

#define LEAST_GAP 1e-9         // m: points nearer than this are one
#define LONGEST_PIECE 0x1p-2   // of a span
#define SHORTEST_PIECE 0x1p-16 // likewise
#define TOLERANCE 1e-7         // of a piece's length
enum { MOST_GUESSES = 50 };

#define ROW(field, type) SUP_ROW(sup_path_def, field, type)

// clang-format off
static const sup_param rows[] = {
    {ROW(speed, FLOAT), 0, "m/s", 0, 1e6F, {1}, NULL, "Along the curve, in the parent's space"},
    {ROW(closed, BOOL), 0, "", 0, 1, {0}, NULL, "Join the last point to the first, and go round and round"},
    {ROW(align, BOOL), 0, "", 0, 1, {0}, NULL, "Turn the node so that +Z leads and X stays level"},
};
// clang-format on

const sup_def_table sup_path_table = {.name = "sup_path_def",
                                      .size = sizeof(sup_path_def),
                                      .first_size = SUP_SIZE_THROUGH(sup_path_def, start),
                                      .rows = SUP_ROWS(rows)};

// From one point to the next: c[0] + c[1] t + c[2] t^2 + c[3] t^3, for t from 0 to 1.
typedef struct span {
    sup_dvec3 c[4];
} span;

// A part of a span, smooth enough for arc_length().
typedef struct piece {
    const span *span;
    double from, to;         // its t
    double distance, length; // m: along the path to its start, and its own
} piece;

typedef struct sup_path {
    sup_pool pool;
    span *spans;
    piece *pieces;
    uint32_t span_count, piece_count;
    double length;
    double start, speed;
    bool closed, align;
    uint64_t digest; // of its def, by which a snapshot knows it
} sup_path;

static sup_dvec3 combine(sup_dvec3 a, double of_a, sup_dvec3 b, double of_b) {
    return (sup_dvec3){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b};
}

static double length_of(sup_dvec3 a) {
    return sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
}

static sup_dvec3 point_at(const span *s, double t) {
    return combine(s->c[0], 1, combine(s->c[1], 1, combine(s->c[2], 1, s->c[3], t), t), t);
}

static sup_dvec3 velocity_at(const span *s, double t) {
    return combine(s->c[1], 1, combine(s->c[2], 2, s->c[3], 3 * t), t);
}

// By Gauss and Legendre's rule of five points.
static double arc_length(const span *s, double from, double to) {
    static const double places[] = {-0.9061798459386640, -0.5384693101056831, 0, 0.5384693101056831,
                                    0.9061798459386640};
    static const double weights[] = {0.2369268850561891, 0.4786286704993665, 0.5688888888888889,
                                     0.4786286704993665, 0.2369268850561891};
    double half = (to - from) / 2, sum = 0;
    for (int i = 0; i < 5; i++)
        sum += weights[i] * length_of(velocity_at(s, from + half * (1 + places[i])));
    return sum * half;
}

// The velocity at one end of a span, given its chord and that of the span beyond that end.
static sup_dvec3 end_velocity(sup_dvec3 own, sup_dvec3 other) {
    double a = sqrt(length_of(own)), b = sqrt(length_of(other));
    return combine(own, b / (a + b), other, a * a / (b * (a + b)));
}

// Past its ends, an open path carries straight on.
static sup_dvec3 chord(const sup_dvec3 *points, uint32_t count, bool closed, int64_t index) {
    uint32_t from = closed ? (uint32_t)(index + count) % count
                           : min_u(index < 0 ? 0 : (uint32_t)index, count - 2);
    return dv3_sub(points[(from + 1) % count], points[from]);
}

static void fit_spans(sup_path *path, const sup_dvec3 *points, uint32_t count) {
    for (int64_t i = 0; i < path->span_count; i++) {
        sup_dvec3 own = chord(points, count, path->closed, i);
        sup_dvec3 leaving = end_velocity(own, chord(points, count, path->closed, i - 1));
        sup_dvec3 arriving = end_velocity(own, chord(points, count, path->closed, i + 1));
        path->spans[i] =
            (span){{points[i], leaving, combine(own, 3, combine(leaving, 2, arriving, 1), -1),
                    combine(own, -2, combine(leaving, 1, arriving, 1), 1)}};
    }
}

static bool is_smooth(const span *s, double from, double size) {
    double whole = arc_length(s, from, from + size), middle = from + size / 2;
    double halves = arc_length(s, from, middle) + arc_length(s, middle, from + size);
    return fabs(whole - halves) <= TOLERANCE * halves;
}

// Pieces are shorter in tight bends. Counts them, and fills `pieces` if that is not null.
static void cut_pieces(sup_path *path) {
    path->piece_count = 0;
    path->length = 0;
    for (const span *s = path->spans; s < path->spans + path->span_count; s++) {
        double from = 0, size = LONGEST_PIECE;
        while (from < 1) {
            size = min_d(min_d(2 * size, LONGEST_PIECE), 1 - from);
            while (size > SHORTEST_PIECE && !is_smooth(s, from, size))
                size /= 2;
            piece made = {s, from, from + size, path->length, arc_length(s, from, from + size)};
            if (path->pieces)
                path->pieces[path->piece_count] = made;
            path->piece_count++;
            path->length += made.length;
            from = made.to;
        }
    }
}

static bool are_apart(sup_dvec3 a, sup_dvec3 b) {
    return length_of(dv3_sub(a, b)) >= LEAST_GAP;
}

static sup_status build(sup_path *path, const sup_path_def *def, sup_error *error) {
    sup_dvec3 *points = SUP_TAKE(&path->pool, sup_dvec3, def->point_count);
    path->spans = SUP_TAKE(&path->pool, span, def->point_count);
    if (path->pool.failed)
        return SUP_FAIL_MEMORY(error);
    uint32_t count = 0;
    for (const sup_dvec3 *p = def->points; p < def->points + def->point_count; p++) {
        sup_transform place = sup_transform_at(p->x, p->y, p->z);
        SUP_TRY(sup_transform_check(&place, error));
        if (count == 0 || are_apart(*p, points[count - 1]))
            points[count++] = *p;
    }
    while (def->closed && count > 1 && !are_apart(points[0], points[count - 1]))
        count--;
    if (count < 2)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "a path needs two points that differ");
    path->span_count = def->closed ? count : count - 1;
    fit_spans(path, points, count);
    cut_pieces(path);
    path->pieces = SUP_TAKE(&path->pool, piece, path->piece_count);
    if (!path->pieces)
        return SUP_FAIL_MEMORY(error);
    cut_pieces(path);
    return SUP_OK;
}

static sup_status make_path(const sup_path_def *def, const sup_allocator *allocator,
                            sup_path **made, sup_error *error) {
    SUP_REQUIRE(def->points, error);
    if (def->point_count > SUP_MAX_PATH_POINTS)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "the path has %u points; the limit is %u",
                        def->point_count, SUP_MAX_PATH_POINTS);
    SUP_TRY(sup_time_check("start", def->start, error));
    sup_path *path = *made = SUP_NEW_OWNER(allocator, sup_path);
    if (!path)
        return SUP_FAIL_MEMORY(error);
    *path = (sup_path){.pool = path->pool,
                       .start = def->start,
                       .speed = def->speed,
                       .closed = def->closed,
                       .align = def->align};
    const double how[] = {def->start, def->speed, 2 * def->closed + def->align};
    path->digest = sup_hash_bytes(sup_hash_bytes(1, how, sizeof how), def->points,
                                  def->point_count * sizeof *def->points);
    sup_status status = build(path, def, error);
    if (status != SUP_OK)
        sup_pool_free(&path->pool);
    return status;
}

sup_status sup_path_set(sup_pose_node *node, const sup_path_def *def,
                        const sup_allocator *allocator, sup_error *error) {
    sup_path *path = NULL;
    if (def)
        SUP_TRY(make_path(def, allocator, &path, error));
    sup_path_free(node);
    node->path = path;
    sup_pose_mark_stale(node);
    sup_pose_wake(node);
    return SUP_OK;
}

double sup_path_length(const sup_pose_node *node) {
    return node->path ? node->path->length : 0;
}

void sup_path_free(sup_pose_node *node) {
    if (node->path)
        sup_pool_free(&node->path->pool);
}

static const piece *find_piece(const sup_path *path, double distance) {
    uint32_t low = 0, high = path->piece_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(path->pieces[middle].distance <= distance ? &low : &high) = middle;
    }
    return &path->pieces[low];
}

// The t that is `wanted` metres into it: by Newton's method, or by halves where that strays.
static double solve(const piece *in, double wanted) {
    double low = in->from, high = in->to;
    double t = wanted < in->length ? low + (high - low) * wanted / in->length : high;
    for (int i = 0; i < MOST_GUESSES; i++) {
        double excess = arc_length(in->span, in->from, t) - wanted;
        double rate = length_of(velocity_at(in->span, t));
        if (fabs(excess) <= 1e-9 * in->length)
            break;
        *(excess < 0 ? &low : &high) = t;
        double next = rate > 0 ? t - excess / rate : low;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

// Where the path doubles back it has no direction, so that is taken just inside the span.
static sup_quat facing(const span *s, double t) {
    sup_dvec3 ahead = velocity_at(s, min_d(max_d(t, 1e-7), 1 - 1e-7));
    double level = sqrt(ahead.x * ahead.x + ahead.z * ahead.z), degrees = 180 / SUP_PI;
    return sup_quat_from_euler(v3((float)(sup_atan2(-ahead.y, level) * degrees),
                                  (float)(sup_atan2(ahead.x, ahead.z) * degrees), 0));
}

void sup_path_shift_origin(sup_pose_node *node, sup_dvec3 origin) {
    for (uint32_t i = 0; i < node->path->span_count; i++)
        dv3_shift(&node->path->spans[i].c[0], origin);
}

void sup_path_apply(sup_pose_node *node, double time) {
    const sup_path *path = node->path;
    double length = path->length, distance = (time - path->start) * path->speed;
    if (path->closed)
        distance -= length * floor(distance / length);
    distance = min_d(max_d(distance, 0), length);
    const piece *in = find_piece(path, distance);
    double t = solve(in, distance - in->distance);
    node->local.position = point_at(in->span, t);
    node->animated |= 1U << SUP_PROPERTY_POSITION;
    if (!path->align)
        return;
    node->local.rotation = quat_multiply(facing(in->span, t), node->local.rotation);
    node->animated |= 1U << SUP_PROPERTY_ROTATION;
}

bool sup_path_stream(sup_stream *s, sup_pose_node *node) {
    sup_path *path = node->path;
    size_t start = sup_stream_begin_bound(s, path ? path->digest : 0);
    if (!start)
        return false;
    for (uint32_t i = 0; path && i < path->span_count; i++)
        STREAM(s, path->spans[i].c[0]); // which follows the world's origin
    sup_stream_end_bound(s, start);
    return true;
}
