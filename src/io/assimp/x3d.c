// Decides what becomes of each element.
#include "io/assimp/x3d_writer.h"

#include "io/assimp/checks.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 256 };

// Lists of names have a space on both sides of each.
static const char kept[] =
    " X3D Scene Transform Group Switch Shape Appearance ImageTexture TextureTransform "
    "IndexedFaceSet IndexedTriangleSet IndexedTriangleStripSet IndexedTriangleFanSet TriangleSet "
    "TriangleStripSet TriangleFanSet IndexedLineSet LineSet ElevationGrid Extrusion Box Sphere "
    "Cylinder Cone Rectangle2D Disk2D TriangleSet2D Polyline2D Circle2D Arc2D ArcClose2D ";
static const char like_transform[] =
    " StaticGroup Anchor Billboard Collision CADAssembly CADLayer "
    "CADPart CADFace HAnimHumanoid HAnimJoint HAnimSegment HAnimSite ";
static const char missed[] = " Inline ProtoInstance Text QuadSet IndexedQuadSet NurbsPatchSurface "
                             "NurbsTrimmedSurface NurbsSweptSurface NurbsSwungSurface PixelTexture "
                             "MultiTexture PositionInterpolator OrientationInterpolator "
                             "CoordinateInterpolator ";
static const char numeric[] =
    " translation rotation scale scaleOrientation center whichChoice diffuseColor emissiveColor "
    "shininess transparency index coordIndex colorIndex stripCount fanCount vertexCount size "
    "radius "
    "bottomRadius height xDimension zDimension xSpacing zSpacing crossSection spine orientation "
    "innerRadius outerRadius vertices lineSegments startAngle endAngle ";
static const char textual[] =
    " DEF USE ccw colorPerVertex normalPerVertex beginCap endCap side top "
    "bottom closureType ";

typedef struct simplifier {
    x3d_writer w;
    const char *open[MAX_DEPTH]; // the end tag that each open element owes, or ""
    size_t depth;
    size_t skipped_depth;   // within an element that is left out
    double metres, radians; // in the file's units
    bool has_appearance, is_in_face_set;
    x3d_face_set face_set;
    x3d_numbers *data; // of every Coordinate and the like, for USE
    size_t data_count;
    json_t *data_by_name, *warned;
    const io_log *log;
} simplifier;

static bool is_in(const char *list, const char *name) {
    size_t length = strlen(name);
    for (const char *at = strstr(list, name); at; at = strstr(at + 1, name))
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static void write_attributes(simplifier *s, const char **attributes) {
    for (const char **at = attributes; *at; at += 2) {
        const char *name = strcmp(*at, "baseColor") == 0 ? "diffuseColor" : *at;
        if (is_in(textual, name)) {
            x3d_write_text(&s->w, name, at[1]);
        } else if (strcmp(name, "url") == 0) {
            x3d_write_url(&s->w, at[1]);
        } else if (is_in(numeric, name)) {
            x3d_numbers numbers = x3d_read_numbers(&s->w, attributes, *at);
            for (size_t i = 3;
                 i < numbers.count && is_in(" rotation scaleOrientation orientation ", name);
                 i += 4)
                numbers.values[i] = (float)(numbers.values[i] * s->radians);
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
    else if (is_in(" IndexedTriangleSet IndexedTriangleStripSet IndexedTriangleFanSet TriangleSet "
                   "TriangleStripSet TriangleFanSet IndexedLineSet LineSet ElevationGrid ",
                   s->open[s->depth - 1]))
        x3d_write_data(&s->w, kinds[k].role, data);
    return true;
}

static bool is_left_out(simplifier *s, const char *name, const char **attributes) {
    const char *field = x3d_attribute(attributes, "containerField");
    if (strcmp(name, "unit") == 0)
        read_unit(s, attributes);
    if (is_in(missed, name) && !json_object_get(s->warned, name)) {
        json_object_set_new(s->warned, name, json_null());
        io_say(s->log, IO_WARNING, "%s:%zu: %s nodes are not read", s->w.path,
               (size_t)XML_GetCurrentLineNumber(s->w.parser), name);
    }
    if (strcmp(name, "ImageTexture") == 0)
        return field && !is_in(" texture diffuseTexture baseTexture ", field);
    if (field && is_in(" proxy joints segments sites backMaterial ", field))
        return true;
    return take_data(s, name, attributes) || s->is_in_face_set ||
           !(is_in(kept, name) || is_in(like_transform, name) ||
             is_in(" head LOD Material PhysicalMaterial ", name));
}

// Returns the name of the end tag that it owes, or "".
static const char *write_start(simplifier *s, const char *name, const char **attributes) {
    FILE *out = s->w.out;
    if (strcmp(name, "head") == 0)
        return "";
    if (strcmp(name, "Scene") == 0) {
        fprintf(out, "<Scene><Transform scale=\"%.9g %.9g %.9g\">", s->metres, s->metres,
                s->metres);
        return "Transform></Scene";
    }
    bool is_material = is_in(" Material PhysicalMaterial ", name);
    bool is_detail = strcmp(name, "LOD") == 0;
    name = is_material                   ? "Material"
           : is_detail                   ? "Switch"
           : is_in(like_transform, name) ? "Transform"
                                         : io_arena_print(&s->w.arena, "%s", name);
    bool is_use = x3d_attribute(attributes, "USE") != NULL;
    fprintf(out, "<%s%s", name, is_detail ? " whichChoice=\"0\"" : "");
    if (strcmp(name, "IndexedFaceSet") == 0 && !is_use) {
        if (x3d_attribute(attributes, "DEF"))
            x3d_write_text(&s->w, "DEF", x3d_attribute(attributes, "DEF"));
        s->face_set = x3d_begin_face_set(&s->w, attributes);
        s->is_in_face_set = true;
        return name;
    }
    write_attributes(s, attributes);
    if (is_in(" Shape Appearance ", name))
        s->has_appearance = strcmp(name, "Appearance") == 0;
    // A material is closed at once, which puts X3D 4's textures beside it, where assimp looks.
    fputs(is_material || is_use ? "/>" : ">", out);
    return is_material || is_use ? "" : name;
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    simplifier *s = user;
    if (s->depth == 0 && strcmp(name, "X3D") != 0)
        x3d_fail(&s->w, "is not an X3D file: it starts with <%.40s>", name);
    if (s->depth == MAX_DEPTH)
        x3d_fail(&s->w, "elements are nested deeper than the limit of %d", MAX_DEPTH);
    if (s->w.has_failed || s->skipped_depth > 0 || is_left_out(s, name, attributes)) {
        s->skipped_depth++;
        return;
    }
    const char *owed = write_start(s, name, attributes);
    s->open[s->depth++] = owed;
}

static void XMLCALL end_element(void *user, const char *name) {
    simplifier *s = user;
    if (s->skipped_depth > 0) {
        s->skipped_depth--;
        return;
    }
    const char *owed = s->open[--s->depth];
    if (s->is_in_face_set)
        x3d_write_face_set(&s->w, &s->face_set);
    s->is_in_face_set = false;
    if (*owed && strcmp(name, "Shape") == 0 && !s->has_appearance) // or it gets another's material
        fputs("<Appearance/>", s->w.out);
    if (*owed)
        fprintf(s->w.out, "</%s>", owed);
}

bool x3d_simplify(const char *path, io_bytes *text, const io_log *log, sup_error *error) {
    char *simple = NULL;
    size_t size = 0;
    simplifier s = {
        .w = {path, XML_ParserCreate("UTF-8"), open_memstream(&simple, &size), .error = error},
        .metres = 1,
        .radians = 1,
        .data_by_name = json_object(),
        .warned = json_object(),
        .log = log};
    bool ok = s.w.parser && s.w.out;
    if (ok) {
        XML_SetUserData(s.w.parser, &s);
        XML_SetElementHandler(s.w.parser, start_element, end_element);
        ok = io_parse_xml(s.w.parser, path, *text, error);
    }
    if (!s.w.parser || !s.w.out || fclose(s.w.out) != 0 || size > IO_MAX_FILE_BYTES)
        ok = IO_FAIL(error, SUP_ERROR_LIMIT, "%s: is too large to read", path);
    XML_ParserFree(s.w.parser);
    io_arena_free(&s.w.arena);
    json_decref(s.data_by_name);
    json_decref(s.warned);
    free(s.data);
    free(text->data);
    *text = (io_bytes){(uint8_t *)simple, size};
    return ok;
}
