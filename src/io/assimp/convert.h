// Turns assimp's scene into a model. Errors here name no file.
#ifndef IO_ASSIMP_CONVERT_H
#define IO_ASSIMP_CONVERT_H

#include "io/model/model.h"
#include <assimp/scene.h>

typedef enum ai_format { AI_FBX, AI_DAE, AI_X3D, AI_PLY, AI_STL } ai_format;

typedef struct ai_converter {
    const char *path;
    ai_format format;
    const struct aiScene *scene;
    io_model *model;
    io_arena scratch;
    json_t *nodes_by_name;
    json_t *textures_by_path;
    uint32_t *materials; // the model's index for each of the scene's, plus 1; 0 until it is used
    const io_log *log;
    sup_error *error;
} ai_converter;

// Fills all but `path`, `format`, `scene`, `model`, `log` and `error` itself.
bool ai_convert(ai_converter *c);

// As UTF-8, in the model's arena.
const char *ai_name(const ai_converter *c, const struct aiString *name);

// The first node of that name, or IO_NONE.
uint32_t ai_find_node(const ai_converter *c, const char *name);

// Returns false if it is not finite.
bool ai_matrix(const struct aiMatrix4x4 *from, sup_matrix *matrix);

// Joins the meshes of `from`, which assimp split by material, and gives them to `node`.
bool ai_add_mesh(ai_converter *c, const struct aiNode *from, uint32_t node);

// Fills the joints and weights of `mesh`, whose vertices are those of `from`'s meshes in turn.
bool ai_add_skin(ai_converter *c, const struct aiNode *from, uint32_t node, io_mesh *mesh);

// Makes `mesh`, in `arena`, from `raw`, which may have a vertex for each corner. Vertices that move
// alike become one source unless `keeps_vertices`. Faces and parts are shared with `raw`.
bool ai_weld(const io_mesh *raw, bool keeps_vertices, io_arena *arena, io_mesh *mesh,
             sup_error *error);

// The model's material for one of the scene's meshes, or IO_NONE.
uint32_t ai_material_of(ai_converter *c, const struct aiMesh *mesh);

bool ai_add_clips(ai_converter *c);

#endif
