// Usage: print_case deformer METHOD POSE | jiggle NAME
#include "shaders/print.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

sup_error last_error;

void must(sup_status status) {
    if (status == SUP_OK)
        return;
    (void)fprintf(stderr, "%s\n", last_error.message);
    _Exit(1);
}

static void print_list(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        printf("%c%.9g", i ? ',' : '[', (double)values[i]);
    printf("],");
}

void print_floats(const char *key, const float *values, size_t count) {
    printf("\"%s\":%s", key, values ? "" : "null,");
    if (values)
        print_list(values, count);
}

void print_rows(const char *key, const float *values, size_t count, size_t width) {
    printf("\"%s\":[", key);
    for (size_t i = 0; i < count; i++)
        print_list(values + i * width, width);
    printf("],");
}

sup_node add_node(sup_world *world, sup_node parent, sup_transform transform) {
    sup_node_def def = sup_node_def_default();
    def.parent = parent;
    def.transform = transform;
    sup_node node;
    MUST(sup_node_create, world, &def, &node);
    return node;
}

sup_texture_layout *print_layout(uint32_t vertex_count) {
    sup_texture_layout_def def = sup_texture_layout_def_default();
    def.vertex_count = vertex_count;
    sup_texture_layout *layout;
    sup_texture_layout_info info = {.size = sizeof info};
    float *uvs = calloc(vertex_count, sizeof(float[2]));
    MUST(sup_texture_layout_create, &def, &layout);
    MUST(sup_texture_layout_get_info, layout, &info);
    MUST(sup_texture_layout_read_uvs, layout, (sup_buffer){uvs, 0});
    printf("\"width\":%u,\"height\":%u,", info.width, info.height);
    print_rows("lookups", uvs, vertex_count, 2);
    free(uvs);
    return layout;
}

int main(int argc, char **argv) {
    printf("{");
    if (argc == 4 && !strcmp(argv[1], "deformer"))
        print_deformer(argv[2], argv[3]);
    else if (argc == 3 && !strcmp(argv[1], "jiggle"))
        print_jiggle(argv[2]);
    else
        return 2;
    printf("}\n");
    return 0;
}
