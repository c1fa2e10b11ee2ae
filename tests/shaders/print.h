// Prints, as JSON, what a shader is given and what the CPU makes of it.
#ifndef TESTS_SHADERS_PRINT_H
#define TESTS_SHADERS_PRINT_H

#include "core/meshes.h"
#include "core/posed.h"

// Ends the program if the call fails.
#define MUST(function, ...) must(function(__VA_ARGS__, &last_error))
extern sup_error last_error;
void must(sup_status status);

// Each prints a member of an object, and a comma. Null `values` is null.
void print_floats(const char *key, const float *values, size_t count);
void print_rows(const char *key, const float *values, size_t count, size_t width);

sup_node add_node(sup_world *world, sup_node parent, sup_transform transform);

// The layout by index, whose size and lookup UVs it prints.
sup_texture_layout *print_layout(uint32_t vertex_count);

// Each prints the members of a case, chosen by name.
void print_deformer(const char *method, const char *pose);
void print_jiggle(const char *name);

#endif
