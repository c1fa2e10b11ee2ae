// What the statements of an OBJ file say, before it becomes a mesh.
#ifndef IO_OBJ_CONTENTS_H
#define IO_OBJ_CONTENTS_H

#include "io/model/model.h"
#include "io/obj/scanner.h"

typedef enum obj_list { OBJ_POSITIONS, OBJ_UVS, OBJ_NORMALS, OBJ_LIST_COUNT } obj_list;

typedef struct obj_corner {
    uint32_t index[OBJ_LIST_COUNT]; // from 0; a UV or a normal may be IO_NONE
} obj_corner;

typedef struct obj_color {
    float rgba[4]; // sRGB, up to 1 or up to 255
    bool is_given;
} obj_color;

// Every index is in range, unless its list is empty. Parts' names point into the scanner's text.
typedef struct obj_contents {
    sup_vec3 *lists[OBJ_LIST_COUNT];
    uint32_t counts[OBJ_LIST_COUNT];
    obj_color *colors; // of the first `color_count` positions
    obj_corner *corners;
    uint32_t *face_sizes, *smoothing_groups;
    uint32_t *line_ends;
    io_part *parts;
    uint32_t color_count, corner_count, face_count, line_end_count, part_count;
    json_t *materials; // the index of each name that a part uses, in that order
    json_t *libraries; // its keys are what follows each `mtllib`
} obj_contents;

// Free `contents` whether or not this succeeds.
bool obj_read_contents(obj_scanner *scanner, obj_contents *contents, const io_log *log);
void obj_contents_free(obj_contents *contents);

// Gives `model` one material for each that `contents` uses. A fault in a library is a warning.
void obj_add_materials(const char *path, const obj_contents *contents, bool has_uvs,
                       io_model *model, const io_log *log);

#endif
