// The report as a person reads it.
#include "cli/info_parts.h"

#include "cli/terminal.h"
#include <string.h>

enum { MOST_INDENTS = 24, WRAP_COLUMN = 96, LABEL_WIDTH = 14 };

static long long count_of(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static bool is_true(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

// "  #3 NAME", with the name `depth` steps in.
static void print_heading(long long index, long long depth, const char *name, FILE *out) {
    fprintf(out, *name ? "  #%-3lld %*s" : "  #%lld", index,
            2 * (int)(depth < MOST_INDENTS ? depth : MOST_INDENTS), "");
    cli_print_escaped(name, out);
}

static void print_label(int indent, const char *label, FILE *out) {
    fprintf(out, "%*s%-*s", indent, "", LABEL_WIDTH, label);
}

// Prints nothing for an empty list. An unnamed item shows as its index.
static void print_list(int indent, const char *label, const json_t *list, FILE *out) {
    size_t column = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        size_t width = json_string_length(item) + strlen(", ");
        if (i == 0 || column + width > WRAP_COLUMN) {
            fputs(i ? ",\n" : "", out);
            print_label(indent, i ? "" : label, out);
            column = (size_t)indent + LABEL_WIDTH;
        } else {
            fputs(", ", out);
        }
        column += width;
        if (json_is_integer(item))
            fprintf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(item));
        else if (json_string_length(item) > 0)
            cli_print_escaped(json_string_value(item), out);
        else
            fprintf(out, "#%zu", i);
    }
    fputs(json_array_size(list) ? "\n" : "", out);
}

// Prints ", 3 things", or nothing for none.
static void print_any(long long count, const char *thing, FILE *out) {
    if (count > 0)
        fprintf(out, ", %lld %s%s", count, thing, count == 1 ? "" : "s");
}

static void print_surface(int indent, const json_t *mesh, FILE *out) {
    print_label(indent, "Vertices", out);
    fprintf(out, "%lld in the file, %lld simulated\n", count_of(mesh, "vertices"),
            count_of(mesh, "simulated_vertices"));
    print_label(indent, "Faces", out);
    fprintf(out, "%lld", count_of(mesh, "faces"));
    if (count_of(mesh, "triangles") != count_of(mesh, "faces"))
        fprintf(out, " (%lld triangles)", count_of(mesh, "triangles"));
    print_any(count_of(mesh, "lines"), "line segment", out);
    fputc('\n', out);
    if (count_of(mesh, "parts") == 0)
        return;
    print_label(indent, "Surface", out);
    fputs(is_true(mesh, "closed") ? "closed" : "open", out);
    print_any(count_of(mesh, "parts"), "part", out);
    if (!is_true(mesh, "closed") && count_of(mesh, "closed_parts") > 0)
        fprintf(out, " (%lld closed)", count_of(mesh, "closed_parts"));
    print_any(count_of(mesh, "boundary_edges"), "boundary edge", out);
    print_any(count_of(mesh, "non_manifold_edges"), "non-manifold edge", out);
    print_any(count_of(mesh, "flipped_triangles"), "flipped triangle", out);
    print_any(count_of(mesh, "dropped_triangles"), "empty or repeated triangle", out);
    fputc('\n', out);
}

static void print_meshes(const json_t *report, FILE *out) {
    static const char *const maps[][2] = {{"color", "Colour maps"},
                                          {"uv", "UV sets"},
                                          {"attribute", "Attributes"},
                                          {"group", "Groups"},
                                          {"joint", "Joints"}};
    const json_t *meshes = json_object_get(report, "meshes");
    for (size_t m = 0; m < json_array_size(meshes); m++) {
        const json_t *mesh = json_array_get(meshes, m);
        fputs(m ? "" : "\nMeshes\n", out);
        print_heading((long long)m, 0, text_of(mesh, "name"), out);
        fputs(is_true(mesh, "skinned") ? "  (skinned)\n" : "\n", out);
        if (json_array_size(meshes) > 1 ||
            count_of(mesh, "vertices") != count_of(report, "vertices"))
            print_surface(7, mesh, out);
        for (size_t i = 0; i < sizeof maps / sizeof *maps; i++)
            print_list(7, maps[i][1], json_object_get(json_object_get(mesh, "maps"), maps[i][0]),
                       out);
        print_list(7, "Morphs", json_object_get(mesh, "morphs"), out);
    }
}

static void print_nodes(const json_t *nodes, FILE *out) {
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        const char *name = text_of(node, "name");
        fputs(i ? "" : "\nNodes\n", out);
        print_heading(count_of(node, "index"), count_of(node, "depth"), *name ? name : "(unnamed)",
                      out);
        if (json_is_integer(json_object_get(node, "mesh")))
            fprintf(out, "  (mesh #%lld%s)", count_of(node, "mesh"),
                    is_true(node, "hidden") ? ", hidden" : "");
        fputc('\n', out);
    }
}

static void print_clips(const json_t *clips, FILE *out) {
    for (size_t i = 0; i < json_array_size(clips); i++) {
        const json_t *clip = json_array_get(clips, i);
        fputs(i ? "" : "\nClips\n", out);
        print_heading((long long)i, 0, text_of(clip, "name"), out);
        fprintf(out, "  (%.4g s)\n", json_number_value(json_object_get(clip, "duration")));
    }
}

static void print_twins(const json_t *twins, FILE *out) {
    for (size_t i = 0; i < json_array_size(twins); i++) {
        const json_t *twin = json_array_get(twins, i);
        fputs(i ? "  " : "\nTwins\n  ", out);
        cli_print_escaped(text_of(twin, "name"), out);
        fputs("  weighs ", out);
        cli_print_escaped(text_of(twin, "original"), out);
        fprintf(out, "  (mesh #%lld, within %.2g m)\n", count_of(twin, "mesh"),
                json_number_value(json_object_get(twin, "distance")));
    }
}

static void print_spring_bones(const json_t *bones, FILE *out) {
    if (!json_is_object(bones))
        return;
    const json_t *springs = json_object_get(bones, "springs");
    fprintf(out, "\nSpring bones (VRM %s", text_of(bones, "version"));
    print_any(count_of(bones, "colliders"), "collider", out);
    fputs(json_array_size(springs) ? ")\n" : "): none\n", out);
    for (size_t i = 0; i < json_array_size(springs); i++) {
        const json_t *spring = json_array_get(springs, i);
        print_heading((long long)i, 0, text_of(spring, "name"), out);
        fputc('\n', out);
        print_list(7, "Roots", json_object_get(spring, "roots"), out);
        print_list(7, "Joints", json_object_get(spring, "joints"), out);
    }
}

static double item_of(const json_t *object, const char *key, size_t index) {
    return json_number_value(json_array_get(json_object_get(object, key), index));
}

static void print_effect(const json_t *report, FILE *out) {
    const json_t *duration = json_object_get(report, "duration");
    print_label(2, "Effect", out);
    fprintf(out, "for %s, in %s mode\n", text_of(report, "player"), text_of(report, "mode"));
    print_label(2, "Births", out);
    fprintf(out, "%g a second, for ", json_number_value(json_object_get(report, "rate")));
    if (json_is_null(duration))
        fputs("ever", out);
    else
        fprintf(out, "%.4g s", json_number_value(duration));
    fprintf(out, "; at most %lld alive\n", count_of(report, "max_particles"));
    print_label(2, "Life", out);
    if (item_of(report, "life", 0) != item_of(report, "life", 1))
        fprintf(out, "%.4g to ", item_of(report, "life", 0));
    fprintf(out, "%.4g s\n", item_of(report, "life", 1));
    print_label(2, "Sprite", out);
    if (json_is_null(json_object_get(report, "texture")))
        fputs("the default", out);
    else
        fprintf(out, "%g x %g pixels", item_of(report, "texture", 0),
                item_of(report, "texture", 1));
    fprintf(out, ", with the blend \"%s\"\n", text_of(report, "blend"));
    fputs("`supple bake EFFECT --save-scene FILE.json` writes all its settings\n", out);
}

void info_print_text(const json_t *report, FILE *out) {
    cli_print_escaped(text_of(report, "file"), out);
    fputc('\n', out);
    if (text_of(report, "player")) {
        print_effect(report, out);
        return;
    }
    if (count_of(report, "vertices") > 0) {
        const json_t *size = json_object_get(report, "size");
        print_label(2, "Size", out);
        for (size_t axis = 0; axis < 3; axis++)
            fprintf(out, "%.4g%s", json_number_value(json_array_get(size, axis)),
                    axis < 2 ? " x " : " m\n");
        print_surface(2, report, out);
    }
    print_meshes(report, out);
    print_nodes(json_object_get(report, "nodes"), out);
    print_clips(json_object_get(report, "clips"), out);
    print_twins(json_object_get(report, "twins"), out);
    print_spring_bones(json_object_get(report, "spring_bones"), out);
}
