// Recordings made in code, and a GLB reader that shares nothing with the writer.
#ifndef TESTS_IO_WRITE_FIXTURE_H
#define TESTS_IO_WRITE_FIXTURE_H

#include "io/output/write.h"
#include "support/testing.h"

typedef struct fixture {
    io_model stage;
    io_recording recording;
    sup_error error;
    char said[4096]; // every message of the latest write
    char *bytes;     // of the latest write, followed by a NUL
    size_t size;
    json_t *json; // of the latest GLB
    const char *binary;
} fixture;

// Frames are 0.1 s apart. There is room for FIXTURE_NODES nodes, which stand at the identity.
enum { FIXTURE_NODES = 8 };
fixture *fixture_new(uint32_t frame_count);
void fixture_free(fixture *f);

sup_transform *fixture_transform(fixture *f, uint32_t frame, uint32_t node);

// A square metre of quads in the XZ plane.
io_mesh *fixture_grid(fixture *f, uint32_t side);

// On a new node. In every frame it lies as its mesh does, with normals along +Y.
io_recorded_body *fixture_body(fixture *f, const char *name, const io_mesh *mesh);

// Moves every vertex of every frame after the first by its own small amount, and turns its normal.
void fixture_shake(fixture *f, io_recorded_body *body);

bool fixture_write(fixture *f, io_writer *writer, uint32_t body);

// Asserts that it succeeds, checks the container, and fills `json` and `binary`.
void fixture_write_glb(fixture *f, uint32_t body);

// Follows a printf-style path such as "meshes/%d/name". Null if nothing is there.
json_t *glb_at(const fixture *f, const char *format, ...) IO_PRINTF(2);
#define glb_index(...) ((int)json_integer_value(glb_at(__VA_ARGS__)))
#define glb_count(...) json_array_size(glb_at(__VA_ARGS__))
#define glb_text(...) json_string_value(glb_at(__VA_ARGS__))

// The node of that name, or -1.
int glb_node(const fixture *f, const char *name);

// An accessor's components in turn.
const double *glb_read(fixture *f, const json_t *accessor, size_t *count);

// A node's "translation", "rotation", "scale" or "weights" at a time, as a player has them.
const double *glb_sample(fixture *f, int node, const char *path, double time);

// The morphed "POSITION" or "NORMAL" of one primitive of a node's mesh, in the node's space.
const double *glb_morphed(fixture *f, int node, int primitive, const char *attribute, double time,
                          size_t *count);

#endif
