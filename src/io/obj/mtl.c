// Reads the materials that an OBJ file uses from its MTL libraries.
#include "io/obj/contents.h"

#include "io/model/finish.h"
#include "io/model/image.h"
#include "io/support/decimal_comma.h"
#include "io/support/spelling.h"
#include <stdlib.h>
#include <string.h>

typedef struct material {
    io_finish finish;
    bool is_defined;
    bool has_opacity, has_roughness; // `d` overrules `Tr`, and `Pr` overrules `Ns`
} material;

typedef struct library_reader {
    const char *obj_path;
    const json_t *used;
    material *materials;
    bool has_uvs, has_unread_library;
    json_t *textures; // the index of each file read so far
    io_arena scratch;
    io_model *model;
    const io_log *log;
} library_reader;

// Blender writes a normal map as `map_Bump`, where others put a grey height map that glTF lacks.
static bool is_grey_image(const char *path) {
    io_bytes file;
    io_pixels pixels = {0};
    bool is_grey =
        io_read_file(path, &file, NULL) && io_decode_image(file.data, file.size, &pixels, NULL);
    long long excess_blue = 0;
    size_t count = (size_t)pixels.width * pixels.height;
    for (size_t i = 0; i < count; i++)
        excess_blue += pixels.rgba[4 * i + 2] - pixels.rgba[4 * i];
    free(pixels.rgba);
    free(file.data);
    return is_grey && excess_blue < 32 * (long long)count; // a flat normal map has 127 a pixel
}

static uint32_t find_texture(library_reader *r, const char *path, bool may_be_heights) {
    const json_t *known = json_object_get(r->textures, path);
    if (known)
        return (uint32_t)json_integer_value(known);
    const char *as_heights = io_arena_print(&r->scratch, "\n%s", path);
    if (may_be_heights && (json_object_get(r->textures, as_heights) || is_grey_image(path))) {
        json_object_set_new_nocheck(r->textures, as_heights, json_null());
        return IO_NONE;
    }
    uint32_t texture = io_model_add_texture_file(r->model, path, r->log);
    json_object_set_new_nocheck(r->textures, path, json_integer(texture));
    return texture;
}

// Returns false if what comes next is not an option, and so is the file's name.
static bool read_texture_option(obj_scanner *scanner, io_texture_use *use) {
    static const char *const options[] = {"-o",       "-s",    "-t",      "-mm",        "-bm",
                                          "-boost",   "-cc",   "-clamp",  "-blendu",    "-blendv",
                                          "-imfchan", "-type", "-texres", "-colorspace"};
    size_t length = strcspn(scanner->at, " \t");
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        if (strlen(options[i]) != length || strncmp(options[i], scanner->at, length) != 0)
            continue;
        (void)obj_next_word(scanner);
        float values[3] = {0};
        int count = 0;
        while (count < 3 && obj_accept_number(scanner, &values[count]))
            count++;
        if (io_decimal_comma_length(scanner->at) > 0)
            return false;
        if (count == 0)
            (void)obj_next_word(scanner); // such as "on"
        else if (i < 2)
            memcpy(i == 0 ? use->offset : use->scale, values, (count > 1 ? 2 : 1) * sizeof(float));
        return true;
    }
    return false;
}

// A name may hold anything, but some exporters put options or a comment after it.
static const char *find_image(library_reader *r, const char *library, const char *name) {
    const char *path = io_find_texture(&r->scratch, library, name), *dot = strchr(name, '.');
    for (const char *at = io_exists(path) ? NULL : dot; at && (at = strpbrk(at + 1, " \t"));) {
        const char *next = at + strspn(at, " \t");
        if (*next == '#' || (*next == '-' && next[1] >= 'a' && next[1] <= 'z'))
            return io_find_texture(&r->scratch, library,
                                   io_arena_print(&r->scratch, "%.*s", (int)(at - name), name));
        at = next - 1;
    }
    return path;
}

static bool read_texture(library_reader *r, obj_scanner *scanner, io_texture_use *use,
                         bool may_be_heights) {
    while (read_texture_option(scanner, use)) {
    }
    size_t length = io_decimal_comma_length(scanner->at);
    if (length > 0 && strspn(scanner->at + length, " \t") > 0)
        return obj_read_numbers(scanner, &(float){0}, 1, 1, true); // which says what is wrong
    const char *name = obj_rest(scanner);
    if (*name && strcmp(name, ".") != 0 && r->has_uvs) // Blender writes "." for a packed image
        use->texture = find_texture(r, find_image(r, scanner->path, name), may_be_heights);
    return true;
}

// One number is a grey.
static bool read_color(obj_scanner *scanner, float *rgb) {
    float values[4];
    int count = obj_read_numbers(scanner, values, 1, 4, true);
    for (int i = 0; i < 3 && count > 0; i++)
        rgb[i] = values[count < 3 ? 0 : i];
    return count > 0;
}

static bool is(const char *keyword, const char *wanted) {
    return io_same_letters(keyword, wanted);
}

static bool read_scalar(obj_scanner *scanner, const char *keyword, material *m) {
    float values[3];
    if (!obj_read_numbers(scanner, values, 1, 3, true))
        return false;
    if (is(keyword, "d")) {
        m->finish.color[3] = values[0];
        m->has_opacity = true;
    } else if (is(keyword, "Pr")) {
        m->finish.roughness = values[0];
        m->has_roughness = true;
    } else if (is(keyword, "Pm")) {
        m->finish.metallic = values[0];
    } else if (is(keyword, "Ns") && !m->has_roughness) {
        m->finish.roughness = io_roughness_from_shininess(values[0]);
    } else if (is(keyword, "Tr") && !m->has_opacity && values[0] < 1) { // MeshLab's 1 is opaque
        m->finish.color[3] = 1 - values[0];
    }
    return true;
}

static bool read_property(library_reader *r, obj_scanner *scanner, const char *keyword,
                          material *m) {
    if (is(keyword, "Kd"))
        return read_color(scanner, m->finish.color);
    if (is(keyword, "Ke"))
        return read_color(scanner, m->finish.emission);
    if (is(keyword, "d") || is(keyword, "Tr") || is(keyword, "Ns") || is(keyword, "Pr") ||
        is(keyword, "Pm"))
        return read_scalar(scanner, keyword, m);
    if (is(keyword, "map_Kd"))
        return read_texture(r, scanner, &m->finish.color_map, false);
    if (is(keyword, "map_Ke"))
        return read_texture(r, scanner, &m->finish.emission_map, false);
    if (is(keyword, "norm") || is(keyword, "map_Kn"))
        return read_texture(r, scanner, &m->finish.normal_map, false);
    if ((is(keyword, "bump") || is(keyword, "map_Bump")) && m->finish.normal_map.texture == IO_NONE)
        return read_texture(r, scanner, &m->finish.normal_map, true);
    if (is(keyword, "map_d"))
        m->finish.has_texture_alpha = true;
    return true;
}

// Null if no face uses it, or if it is defined already.
static material *begin_material(library_reader *r, const char *name) {
    const json_t *index = io_get_named(r->used, name);
    material *m = index ? &r->materials[json_integer_value(index)] : NULL;
    if (!m || m->is_defined)
        return NULL;
    m->is_defined = true;
    return m;
}

static bool read_library(library_reader *r, const char *path, sup_error *error) {
    obj_scanner scanner;
    bool ok = obj_scanner_open(&scanner, path, error);
    material *current = NULL;
    bool has_warned = false;
    for (const char *keyword; ok && (keyword = obj_next_statement(&scanner));) {
        if (is(keyword, "newmtl")) {
            current = begin_material(r, obj_rest(&scanner));
        } else if (current && !read_property(r, &scanner, keyword, current) && !has_warned) {
            io_say(r->log, IO_WARNING, "%s; such lines are skipped", error->message);
            has_warned = true;
        }
    }
    obj_scanner_close(&scanner);
    return ok;
}

// A model is often renamed together with its library, and some exporters name none.
static bool read_namesake(library_reader *r) {
    sup_error ignored;
    const char *name =
        io_arena_print(&r->scratch, "%s.mtl", io_path_stem(&r->scratch, r->obj_path));
    return read_library(r, io_resolve_path(&r->scratch, r->obj_path, name), &ignored);
}

// `names` is one name with spaces in it, or several that each end in ".mtl".
static void read_libraries(library_reader *r, const char *names) {
    while (*(names += strspn(names, " \t"))) {
        const char *end = strcasestr(names, ".mtl ");
        int length = (int)(end ? (size_t)(end - names) + strlen(".mtl") : strlen(names));
        sup_error error;
        const char *path = io_find_companion(&r->scratch, r->obj_path,
                                             io_arena_print(&r->scratch, "%.*s", length, names));
        if (!read_library(r, path, &error) &&
            !(io_check_unambiguous(path, NULL) && read_namesake(r))) {
            io_say(r->log, IO_WARNING, "%s; its materials are plain grey", error.message);
            r->has_unread_library = true;
        }
        names += length;
    }
}

void obj_add_materials(const char *path, const obj_contents *contents, bool has_uvs,
                       io_model *model, const io_log *log) {
    size_t count = json_object_size(contents->materials);
    if (count == 0)
        return;
    library_reader r = {.obj_path = path,
                        .used = contents->materials,
                        .materials = IO_ALLOCATE(material, count),
                        .has_uvs = has_uvs,
                        .textures = json_object(),
                        .model = model,
                        .log = log};
    const char *name;
    json_t *value;
    json_object_foreach(contents->materials, name, value) {
        r.materials[json_integer_value(value)].finish = io_finish_default(name);
    }
    json_object_foreach(contents->libraries, name, value) {
        read_libraries(&r, name);
    }
    bool is_explained =
        r.has_unread_library || (json_object_size(contents->libraries) == 0 && !read_namesake(&r));
    for (const material *m = r.materials; m < r.materials + count; m++) {
        if (!m->is_defined && !is_explained)
            io_say(log, IO_WARNING, "%s: no library defines the material \"%s\"; it is plain grey",
                   path, m->finish.name);
        io_model_add_finish(model, &m->finish);
    }
    json_decref(r.textures);
    io_arena_free(&r.scratch);
    free(r.materials);
}
