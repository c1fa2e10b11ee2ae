// Each target gives any bytes to one reader, and aborts if that breaks a promise. They run in a
// folder of samples, which the bytes may name, and reach no file outside it.
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "io/support/file.h"

typedef void fuzz_function(const uint8_t *data, size_t size);

fuzz_function fuzz_scene, fuzz_obj, fuzz_gltf, fuzz_x3d_ply_stl, fuzz_effect, fuzz_cooked,
    fuzz_snapshot, fuzz_editor;

// Call it once. Ends the program if there is no such target.
fuzz_function *start_target(const char *name);

#define REQUIRE(condition) ((condition) ? (void)0 : break_promise(#condition, __FILE__, __LINE__))
_Noreturn void break_promise(const char *promise, const char *file, int line);

// Returns `name`.
const char *write_input(const char *name, const void *data, size_t size);

// If it is not `ok`, the error must have a status and name the file.
bool is_read(bool ok, const sup_error *error, const char *path);

#endif
