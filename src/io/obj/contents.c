#include "io/obj/contents.h"

#include "io/model/corner_normals.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME_BYTES = 4096 };

typedef enum warning {
    WARN_UNKNOWN,
    WARN_FREE_FORM,
    WARN_BAD_UV,
    WARN_PAINT,
    WARNING_COUNT
} warning;

typedef struct parser {
    obj_scanner *scanner;
    obj_contents *contents;
    const io_log *log;
    const char *object, *group, *material; // the material may be null
    bool is_in_part;
    uint32_t smoothing_group;
    obj_color *paint; // from #MRGB lines since the last vertex
    uint32_t paint_count;
    // An index may name an item that comes later, so the highest is checked at the end.
    struct {
        uint32_t number;
        size_t line;
    } highest[OBJ_LIST_COUNT];
    bool has_warned[WARNING_COUNT];
} parser;

static const char *const list_keywords[] = {"v", "vt", "vn"};

static void warn_once(parser *p, warning kind, const char *keyword, const char *cause) {
    if (!p->has_warned[kind])
        io_say(p->log, IO_WARNING, "%s:%zu: \"%.40s\" %s", p->scanner->path, p->scanner->line,
               keyword, cause);
    p->has_warned[kind] = true;
}

static bool add_item(parser *p, obj_list list, const float *xyz) {
    obj_contents *c = p->contents;
    uint32_t limit = list == OBJ_POSITIONS ? SUP_MAX_MESH_VERTICES : SUP_MAX_MESH_CORNERS;
    if (c->counts[list] == limit)
        return obj_fail(p->scanner, SUP_ERROR_LIMIT, "more than the limit of %u \"%s\" lines",
                        limit, list_keywords[list]);
    *IO_APPEND(c->lists[list], c->counts[list]) = (sup_vec3){xyz[0], xyz[1], xyz[2]};
    return true;
}

static void set_color(obj_contents *c, uint32_t vertex, obj_color color) {
    while (c->color_count <= vertex)
        IO_APPEND(c->colors, c->color_count)->is_given = false;
    c->colors[vertex] = color;
}

// ZBrush writes each tool's colours after its vertices.
static void apply_paint(parser *p) {
    uint32_t vertices = p->contents->counts[OBJ_POSITIONS];
    if (p->paint_count > vertices)
        warn_once(p, WARN_PAINT, "#MRGB",
                  "lines hold more colours than there are vertices; skipped");
    else
        for (uint32_t i = 0; i < p->paint_count; i++)
            set_color(p->contents, vertices - p->paint_count + i, p->paint[i]);
    p->paint_count = 0;
}

// Eight hexadecimal digits a vertex: mask, red, green, blue.
static bool read_paint(parser *p) {
    const char *digits = obj_rest(p->scanner);
    size_t length = strlen(digits);
    if (length % 8 != 0 || strspn(digits, "0123456789abcdefABCDEF") != length) {
        warn_once(p, WARN_PAINT, "#MRGB", "needs 8 hexadecimal digits a vertex; skipped");
        return true;
    }
    for (; *digits && p->paint_count <= SUP_MAX_MESH_VERTICES; digits += 8) {
        obj_color color = {{0, 0, 0, 1}, true};
        for (int i = 0; i < 3; i++) {
            const char pair[] = {digits[2 * i + 2], digits[2 * i + 3], '\0'};
            color.rgba[i] = (float)strtoul(pair, NULL, 16) / 255;
        }
        *IO_APPEND(p->paint, p->paint_count) = color;
    }
    return true;
}

static bool read_position(parser *p) {
    float n[7] = {[6] = 1};
    int count = obj_read_numbers(p->scanner, n, 3, 7, true);
    if (count == 5)
        return obj_fail(p->scanner, SUP_ERROR_BAD_DATA,
                        "found 5 numbers; a vertex is \"x y z\" or \"x y z r g b\"");
    apply_paint(p);
    if (count >= 6)
        set_color(p->contents, p->contents->counts[OBJ_POSITIONS],
                  (obj_color){{n[3], n[4], n[5], n[6]}, true});
    return count > 0 && add_item(p, OBJ_POSITIONS, n);
}

static bool read_uv(parser *p) {
    float uvw[3] = {0};
    if (!obj_read_numbers(p->scanner, uvw, 1, 3, false))
        return false;
    if (!isfinite(uvw[0]) || !isfinite(uvw[1])) {
        warn_once(p, WARN_BAD_UV, "vt", "is not finite; taken as 0 0");
        uvw[0] = uvw[1] = 0;
    }
    return add_item(p, OBJ_UVS, uvw);
}

// Exporters write NaN for a face without area; such a normal is made again from the faces.
static bool read_normal(parser *p) {
    float xyz[3];
    return obj_read_numbers(p->scanner, xyz, 3, 3, false) && add_item(p, OBJ_NORMALS, xyz);
}

// `number` counts from 1, or back from the latest item if negative.
static bool resolve_index(parser *p, obj_list list, long long number, uint32_t *index) {
    uint32_t count = p->contents->counts[list];
    if (number == 0 && list == OBJ_POSITIONS)
        return obj_fail(p->scanner, SUP_ERROR_BAD_DATA,
                        "vertex 0 does not exist; OBJ counts from 1");
    if (number < -(long long)count || number > SUP_MAX_MESH_CORNERS)
        return obj_fail(p->scanner, SUP_ERROR_BAD_DATA,
                        "index %lld is out of range: %u \"%s\" lines come before it", number, count,
                        list_keywords[list]);
    if (number > p->highest[list].number) {
        p->highest[list].number = (uint32_t)number;
        p->highest[list].line = p->scanner->line;
    }
    *index = number == 0 ? IO_NONE : (uint32_t)(number < 0 ? count + number : number - 1);
    return true;
}

static bool parse_corner(parser *p, const char *word, obj_corner *corner) {
    *corner = (obj_corner){{IO_NONE, IO_NONE, IO_NONE}};
    const char *at = word;
    for (obj_list list = OBJ_POSITIONS; list < OBJ_LIST_COUNT; list++) {
        char *end;
        long long number = strtoll(at, &end, 10);
        bool is_last = *end == '\0' || *end == '#';
        if (end == word || (!is_last && *end != '/'))
            break;
        if (*end == '#')
            (void)obj_rest(p->scanner);
        if (!resolve_index(p, list, number, &corner->index[list]))
            return false;
        if (is_last)
            return true;
        at = end + 1;
    }
    return obj_fail(p->scanner, SUP_ERROR_BAD_DATA,
                    "\"%.40s\" is not a corner such as 1, 1/2, 1//3 or 1/2/3", word);
}

static io_part *current_part(parser *p) {
    obj_contents *c = p->contents;
    if (p->is_in_part)
        return &c->parts[c->part_count - 1];
    p->is_in_part = true;
    if (p->material && !json_object_get(c->materials, p->material))
        json_object_set_new(c->materials, p->material,
                            json_integer((json_int_t)json_object_size(c->materials)));
    const json_t *material = p->material ? json_object_get(c->materials, p->material) : NULL;
    io_part *part = IO_APPEND(c->parts, c->part_count);
    *part = (io_part){.object = p->object,
                      .group = p->group,
                      .material = material ? (uint32_t)json_integer_value(material) : IO_NONE,
                      .first_face = c->face_count,
                      .first_line = c->line_end_count / 2};
    return part;
}

// Appends the statement's corners to the contents' own, and counts them.
static bool read_corners(parser *p, uint32_t *count) {
    obj_contents *c = p->contents;
    *count = 0;
    for (const char *word; (word = obj_next_word(p->scanner)); ++*count) {
        if (c->corner_count + c->line_end_count >= SUP_MAX_MESH_CORNERS)
            return obj_fail(p->scanner, SUP_ERROR_LIMIT, "more than the limit of %u corners",
                            SUP_MAX_MESH_CORNERS);
        if (!parse_corner(p, word, IO_APPEND(c->corners, c->corner_count)))
            return false;
    }
    return true;
}

// Turns the last `count` corners into line segments.
static void add_polyline(parser *p, uint32_t count) {
    obj_contents *c = p->contents;
    c->corner_count -= count;
    for (uint32_t i = c->corner_count + 1; i < c->corner_count + count; i++) {
        current_part(p)->line_count++;
        *IO_APPEND(c->line_ends, c->line_end_count) = c->corners[i - 1].index[OBJ_POSITIONS];
        *IO_APPEND(c->line_ends, c->line_end_count) = c->corners[i].index[OBJ_POSITIONS];
    }
}

static bool read_line(parser *p) {
    uint32_t count;
    if (!read_corners(p, &count))
        return false;
    add_polyline(p, count);
    return count >= 2 ||
           obj_fail(p->scanner, SUP_ERROR_BAD_DATA, "a line needs 2 vertices or more");
}

static bool read_face(parser *p) {
    obj_contents *c = p->contents;
    uint32_t count;
    if (!read_corners(p, &count))
        return false;
    if (count == 2 && p->scanner->next) { // how old versions of Blender write a loose edge
        add_polyline(p, count);
        return true;
    }
    if (count < 3)
        return obj_fail(p->scanner, SUP_ERROR_BAD_DATA, "a face needs 3 corners or more, not %u%s",
                        count, p->scanner->next ? "" : "; the file may be cut short");
    if (count > SUP_MAX_FACE_CORNERS)
        return obj_fail(p->scanner, SUP_ERROR_LIMIT, "this face has %u corners; the limit is %u",
                        count, SUP_MAX_FACE_CORNERS);
    current_part(p)->face_count++;
    c->smoothing_groups = io_grow(c->smoothing_groups, c->face_count, sizeof(uint32_t));
    c->smoothing_groups[c->face_count] = p->smoothing_group;
    *IO_APPEND(c->face_sizes, c->face_count) = count;
    return true;
}

static bool read_name(parser *p, const char **name) {
    const char *given = obj_rest(p->scanner);
    if (strlen(given) > MAX_NAME_BYTES)
        return obj_fail(p->scanner, SUP_ERROR_LIMIT,
                        "this name is longer than the limit of %d bytes", MAX_NAME_BYTES);
    p->is_in_part = p->is_in_part && *name && strcmp(*name, given) == 0;
    *name = given;
    return true;
}

static bool read_object(parser *p) {
    return read_name(p, &p->object);
}

static bool read_group(parser *p) {
    return read_name(p, &p->group);
}

static bool read_material(parser *p) {
    if (!read_name(p, &p->material))
        return false;
    if (!*p->material || strcmp(p->material, "(null)") == 0) // Blender's "no material"
        p->material = NULL;
    return true;
}

static bool read_smoothing(parser *p) {
    const char *word = obj_rest(p->scanner);
    bool is_on = strcmp(word, "on") == 0;
    p->smoothing_group = is_on ? 1 : (uint32_t)(strtoul(word, NULL, 10) % IO_SMOOTH_BY_ANGLE);
    return true;
}

static bool read_library(parser *p) {
    json_object_set_new(p->contents->libraries, obj_rest(p->scanner), json_null());
    return true;
}

static bool is_one_of(const char *keyword, const char *const *keywords) {
    while (*keywords && strcmp(*keywords, keyword) != 0)
        keywords++;
    return *keywords != NULL;
}

static bool read_statement(parser *p, const char *keyword) {
    static const struct {
        const char *keyword;
        bool (*read)(parser *);
    } readers[] = {{"v", read_position},      {"f", read_face},        {"vt", read_uv},
                   {"vn", read_normal},       {"l", read_line},        {"o", read_object},
                   {"g", read_group},         {"s", read_smoothing},   {"#MRGB", read_paint},
                   {"usemtl", read_material}, {"mtllib", read_library}};
    static const char *const free_form[] = {"vp",    "cstype", "deg",  "bmat", "step", "curv",
                                            "curv2", "surf",   "parm", "trim", "hole", "scrv",
                                            "sp",    "end",    "con",  NULL};
    static const char *const harmless[] = {"p",          "mg",        "lod",   "bevel",  "c_interp",
                                           "d_interp",   "ctech",     "stech", "maplib", "usemap",
                                           "shadow_obj", "trace_obj", NULL};
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++)
        if (strcmp(keyword, readers[i].keyword) == 0)
            return readers[i].read(p);
    if (is_one_of(keyword, free_form))
        warn_once(p, WARN_FREE_FORM, keyword,
                  "belongs to a curve or a NURBS surface, which is skipped; export it as polygons");
    else if (keyword[0] != '#' && !is_one_of(keyword, harmless))
        warn_once(p, WARN_UNKNOWN, keyword, "is not an OBJ statement; such lines are skipped");
    return true;
}

static bool check_highest_index(parser *p, obj_list list) {
    uint32_t count = p->contents->counts[list];
    if (p->highest[list].number <= count)
        return true;
    p->scanner->line = p->highest[list].line;
    if (count > 0 || list == OBJ_POSITIONS)
        return obj_fail(p->scanner, SUP_ERROR_BAD_DATA,
                        "index %u is out of range: the file has %u \"%s\" lines",
                        p->highest[list].number, count, list_keywords[list]);
    io_say(p->log, IO_WARNING, "%s:%zu: faces name \"%s\" lines, but the file has none",
           p->scanner->path, p->scanner->line, list_keywords[list]);
    return true;
}

bool obj_read_contents(obj_scanner *scanner, obj_contents *contents, const io_log *log) {
    *contents = (obj_contents){.materials = json_object(), .libraries = json_object()};
    parser p = {.scanner = scanner,
                .contents = contents,
                .log = log,
                .object = "",
                .group = "",
                .smoothing_group = IO_SMOOTH_BY_ANGLE};
    bool ok = true;
    for (const char *keyword; ok && (keyword = obj_next_statement(scanner));)
        ok = read_statement(&p, keyword);
    apply_paint(&p);
    free(p.paint);
    return ok && check_highest_index(&p, OBJ_POSITIONS) && check_highest_index(&p, OBJ_UVS) &&
           check_highest_index(&p, OBJ_NORMALS);
}

void obj_contents_free(obj_contents *contents) {
    for (int list = 0; list < OBJ_LIST_COUNT; list++)
        free(contents->lists[list]);
    free(contents->colors);
    free(contents->corners);
    free(contents->face_sizes);
    free(contents->smoothing_groups);
    free(contents->line_ends);
    free(contents->parts);
    json_decref(contents->materials);
    json_decref(contents->libraries);
}
