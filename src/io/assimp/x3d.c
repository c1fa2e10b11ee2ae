// Decides what becomes of each element.
#include "io/assimp/x3d_writer.h"

#include "io/assimp/checks.h"
#include "io/assimp/x3d_names.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 256 };

// What USEs may repeat: groups that each use the last twice would double without end.
enum { REPEATED_MIB = 64, REPEATED_PER_BYTE = 50 };

// A node that assimp passes over. An empty group would make it lose its place in the tree.
#define FILLER "<WorldInfo/>"

typedef struct open_element {
    const char *end_tag; // "" if it owes none
    const char *def;     // or null
    long start;          // in the output
} open_element;

typedef struct simplifier {
    x3d_writer w;
    char *output;
    size_t output_size;
    open_element open[MAX_DEPTH];
    size_t depth;
    size_t skipped_depth;   // within an element that is left out
    double metres, radians; // in the file's units
    bool has_appearance, is_in_face_set;
    x3d_face_set face_set;
    x3d_numbers *data; // of every Coordinate and the like, for USE
    size_t data_count;
    json_t *data_by_name, *warned;
    json_t *spans_by_name;          // where each other DEF starts and ends in the output
    double repeated, most_repeated; // bytes
    const io_log *log;
} simplifier;

static void write_attributes(simplifier *s, const char **attributes) {
    for (const char **at = attributes; *at; at += 2) {
        const char *name = strcmp(*at, "baseColor") == 0 ? "diffuseColor" : *at;
        if (x3d_is_in(x3d_text_fields, name)) {
            x3d_write_text(&s->w, name, at[1]);
        } else if (strcmp(name, "url") == 0) {
            x3d_write_url(&s->w, at[1]);
        } else if (x3d_is_in(x3d_numeric_fields, name)) {
            x3d_numbers numbers = x3d_read_numbers(&s->w, attributes, *at);
            if (x3d_is_in(" rotation scaleOrientation orientation ", name))
                x3d_tidy_rotations(numbers, s->radians);
            x3d_write_numbers(&s->w, name, numbers);
        }
    }
}

static void read_unit(simplifier *s, const char **attributes) {
    const char *category = x3d_attribute(attributes, "category");
    x3d_numbers factor = x3d_read_numbers(&s->w, attributes, "conversionFactor");
    if (!category || factor.count != 1 || !(factor.values[0] > 0))
        x3d_fail(&s->w, "a unit needs a category, and a conversionFactor above 0");
    else if (strcmp(category, "length") == 0)
        s->metres = factor.values[0];
    else if (strcmp(category, "angle") == 0)
        s->radians = factor.values[0];
}

// Returns false if the element is not one that holds points, UVs, normals or colours.
static bool take_data(simplifier *s, const char *name, const char **attributes) {
    static const struct {
        const char *name, *field;
        x3d_role role;
        size_t width;
    } kinds[] = {
        {"Coordinate", "point", X3D_POINTS, 3},     {"CoordinateDouble", "point", X3D_POINTS, 3},
        {"TextureCoordinate", "point", X3D_UVS, 2}, {"Normal", "vector", X3D_NORMALS, 3},
        {"Color", "color", X3D_COLORS, 3},          {"ColorRGBA", "color", X3D_COLORS, 4}};
    size_t k = 0;
    while (strcmp(kinds[k].name, name) != 0)
        if (++k == sizeof kinds / sizeof *kinds)
            return false;
    const char *use = x3d_attribute(attributes, "USE");
    const char *def = x3d_attribute(attributes, "DEF");
    const json_t *known = use ? json_object_get(s->data_by_name, use) : NULL;
    x3d_numbers data = known ? s->data[json_integer_value(known)]
                             : x3d_read_numbers(&s->w, attributes, kinds[k].field);
    data.width = kinds[k].width;
    if (use && !known)
        x3d_fail(&s->w, "%s: USE names \"%.60s\", which no earlier DEF does", name, use);
    if (data.count % data.width != 0)
        x3d_fail(&s->w, "%s: has %zu numbers, not a multiple of %zu", name, data.count, data.width);
    if (def) {
        json_object_set_new(s->data_by_name, def, json_integer((json_int_t)s->data_count));
        *IO_APPEND(s->data, s->data_count) = data;
    }
    if (s->is_in_face_set)
        s->face_set.data[kinds[k].role] = data;
    else if (x3d_is_in(
                 " IndexedTriangleSet IndexedTriangleStripSet IndexedTriangleFanSet TriangleSet "
                 "TriangleFanSet IndexedLineSet LineSet ElevationGrid ",
                 s->open[s->depth - 1].end_tag))
        x3d_write_data(&s->w, kinds[k].role, data);
    return true;
}

static bool is_left_out(simplifier *s, const char *name, const char **attributes) {
    const char *field = x3d_attribute(attributes, "containerField");
    if (strcmp(name, "unit") == 0)
        read_unit(s, attributes);
    if (x3d_is_in(x3d_missed_nodes, name) && !json_object_get(s->warned, name)) {
        json_object_set_new(s->warned, name, json_null());
        io_say(s->log, IO_WARNING, "%s:%zu: %s nodes are not read", s->w.path,
               (size_t)XML_GetCurrentLineNumber(s->w.parser), name);
    }
    if (strcmp(name, "ImageTexture") == 0)
        return field && !x3d_is_in(" texture diffuseTexture baseTexture ", field);
    if (field && x3d_is_in(" proxy joints segments sites backMaterial ", field))
        return true;
    return take_data(s, name, attributes) || s->is_in_face_set ||
           !(x3d_is_in(x3d_kept_nodes, name) || x3d_is_in(x3d_transform_nodes, name) ||
             x3d_is_in(" head LOD Material PhysicalMaterial ", name));
}

// Returns the name of the end tag that it owes, or "".
static const char *write_start(simplifier *s, const char *name, const char **attributes) {
    FILE *out = s->w.out;
    if (strcmp(name, "head") == 0)
        return "";
    if (strcmp(name, "Scene") == 0) {
        fprintf(out, "<Scene><Transform scale=\"%.9g %.9g %.9g\">" FILLER, s->metres, s->metres,
                s->metres);
        return "Transform></Scene";
    }
    bool is_material = x3d_is_in(" Material PhysicalMaterial ", name);
    bool is_detail = strcmp(name, "LOD") == 0;
    name = is_material                            ? "Material"
           : is_detail                            ? "Switch"
           : x3d_is_in(x3d_transform_nodes, name) ? "Transform"
                                                  : io_arena_print(&s->w.arena, "%s", name);
    fprintf(out, "<%s%s", name, is_detail ? " whichChoice=\"0\"" : "");
    if (strcmp(name, "IndexedFaceSet") == 0) {
        s->face_set = x3d_begin_face_set(&s->w, attributes);
        s->is_in_face_set = true;
        return name;
    }
    write_attributes(s, attributes);
    // A material is closed at once, which puts X3D 4's textures beside it, where assimp looks.
    fputs(is_material ? "/>" : ">", out);
    if (x3d_is_in(" Transform Group Switch ", name))
        fputs(FILLER, out);
    return is_material ? "" : name;
}

static bool is_open(const simplifier *s, const char *def) {
    for (size_t i = 0; i < s->depth; i++)
        if (s->open[i].def && strcmp(s->open[i].def, def) == 0)
            return true;
    return false;
}

// assimp loses its place in the tree at a group's USE, so every USE is written out in full.
static void repeat(simplifier *s, const char *name, const char *def) {
    json_int_t start = 0;
    json_int_t end = 0;
    bool is_known = json_unpack(json_object_get(s->spans_by_name, def), "[II]", &start, &end) == 0;
    s->repeated += (double)(end - start);
    if (!is_known && is_open(s, def))
        x3d_fail(&s->w, "%s: USE would make \"%.60s\" its own ancestor", name, def);
    else if (!is_known)
        x3d_fail(&s->w, "%s: USE names \"%.60s\", which no earlier DEF does", name, def);
    else if (s->repeated > s->most_repeated)
        x3d_fail(
            &s->w,
            "%s: the USEs so far repeat %.0f MiB; the limit for a file of its size is %.0f MiB",
            name, s->repeated / (1 << 20), s->most_repeated / (1 << 20));
    if (s->w.has_failed || fflush(s->w.out) != 0)
        return;
    char *copy = IO_ALLOCATE(char, (size_t)(end - start)); // the output moves as it grows
    memcpy(copy, s->output + start, (size_t)(end - start));
    fwrite(copy, 1, (size_t)(end - start), s->w.out);
    free(copy);
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    simplifier *s = user;
    if (s->depth == 0 && strcmp(name, "X3D") != 0)
        x3d_fail(&s->w, "is not an X3D file: it starts with <%.40s>", name);
    if (s->depth == MAX_DEPTH)
        x3d_fail(&s->w, "elements are nested deeper than the limit of %d", MAX_DEPTH);
    if (s->w.has_failed || s->skipped_depth > 0) {
        s->skipped_depth++;
        return;
    }
    const char *use = x3d_attribute(attributes, "USE");
    const char *def = x3d_attribute(attributes, "DEF");
    if (x3d_is_in(" Shape Appearance ", name))
        s->has_appearance = strcmp(name, "Appearance") == 0;
    s->skipped_depth = 1;
    if (is_left_out(s, name, attributes)) {
        bool is_choice = s->depth > 0 && strcmp(s->open[s->depth - 1].end_tag, "Switch") == 0;
        if (is_choice && strncmp(name, "Metadata", strlen("Metadata")) != 0)
            fputs("<Group>" FILLER "</Group>", s->w.out); // the later choices keep their numbers
    } else if (use) {
        repeat(s, name, use);
    } else {
        long start = ftell(s->w.out);
        const char *end_tag = write_start(s, name, attributes);
        s->open[s->depth++] =
            (open_element){end_tag, def ? io_arena_print(&s->w.arena, "%s", def) : NULL, start};
        s->skipped_depth = 0;
    }
}

static void XMLCALL end_element(void *user, const char *name) {
    simplifier *s = user;
    if (s->skipped_depth > 0) {
        s->skipped_depth--;
        return;
    }
    open_element element = s->open[--s->depth];
    if (s->is_in_face_set)
        x3d_write_face_set(&s->w, &s->face_set);
    s->is_in_face_set = false;
    if (strcmp(name, "Shape") == 0 && !s->has_appearance) // or it gets another's material
        fputs("<Appearance/>", s->w.out);
    if (*element.end_tag)
        fprintf(s->w.out, "</%s>", element.end_tag);
    if (element.def)
        json_object_set_new(
            s->spans_by_name, element.def,
            json_pack("[II]", (json_int_t)element.start, (json_int_t)ftell(s->w.out)));
}

bool x3d_simplify(const char *path, io_bytes *text, const io_log *log, sup_error *error) {
    simplifier s = {.w = {.path = path, .parser = io_create_xml_parser(), .error = error},
                    .spans_by_name = json_object(),
                    .most_repeated = (REPEATED_MIB << 20) + REPEATED_PER_BYTE * (double)text->size,
                    .metres = 1,
                    .radians = 1,
                    .data_by_name = json_object(),
                    .warned = json_object(),
                    .log = log};
    s.w.out = open_memstream(&s.output, &s.output_size);
    if (!s.w.out)
        io_out_of_memory();
    XML_SetUserData(s.w.parser, &s);
    XML_SetElementHandler(s.w.parser, start_element, end_element);
    bool ok = io_parse_xml(s.w.parser, path, *text, error);
    if (ferror(s.w.out) || fclose(s.w.out) != 0 || !s.output)
        io_out_of_memory();
    if (s.output_size > IO_MAX_FILE_BYTES)
        ok = IO_FAIL(error, SUP_ERROR_LIMIT, "%s: is too large to read", path);
    XML_ParserFree(s.w.parser);
    io_arena_free(&s.w.arena);
    json_decref(s.data_by_name);
    json_decref(s.spans_by_name);
    json_decref(s.warned);
    free(s.data);
    free(text->data);
    *text = (io_bytes){(uint8_t *)s.output, s.output_size};
    return ok;
}
