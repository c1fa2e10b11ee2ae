// What is common to all defs: defaults, range checks and growth, all from a table of parameters.
#ifndef SUP_CORE_DEF_H
#define SUP_CORE_DEF_H

#include <supple/param.h>

typedef struct sup_def_table {
    const char *name;        // of the struct
    size_t size;             // of the struct in this version
    size_t first_size;       // and in the first version that had it
    size_t transform_offset; // 0 if it has none
    const sup_param *rows;
    uint32_t count;
    size_t layers_offset; // of a `collides_with`, which starts with every bit; or 0
} sup_def_table;

#define SUP_ROW(def, field, type) #field, SUP_PARAM_##type, offsetof(def, field)
#define SUP_ROWS(rows) rows, sizeof(rows) / sizeof *(rows)
#define SUP_KEYABLE (SUP_PARAM_LIVE | SUP_PARAM_KEYED)

// The size of a struct whose last field this was. Fields added later start past any padding after
// it, so that they change the size.
// NOLINTNEXTLINE(bugprone-sizeof-expression): the field may be a pointer
#define SUP_SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

const sup_param *sup_def_find(const sup_def_table *table, const char *name);

// Fills a def of this version's size.
void sup_def_fill(const sup_def_table *table, void *def);

// Copies a def from a program built for this or an earlier version into `def`. The fields that it
// lacks take their defaults.
sup_status sup_def_widen(const sup_def_table *table, const void *given, void *def,
                         sup_error *error);

// The same, and checks its parameters and its transform.
sup_status sup_def_adopt(const sup_def_table *table, const void *given, void *def,
                         sup_error *error);

// Checks the `size` that such a program's struct starts with.
sup_status sup_check_size(const void *given, const char *name, size_t first_size, size_t size,
                          sup_error *error);

// Copies the checked struct `given` over the start of `whole`, but for its size.
void sup_read_sized(void *whole, const void *given);

// Copies as much of `whole` as the checked struct `given` has room for.
void sup_write_sized(void *given, const void *whole);

static inline uint32_t param_width(const sup_param *param) {
    return param->type == SUP_PARAM_VEC3 ? 3 : param->type == SUP_PARAM_RANGE ? 2 : 1;
}

static inline bool param_is_floats(const sup_param *param) {
    return param->type == SUP_PARAM_FLOAT || param_width(param) > 1;
}

void sup_param_read(const sup_param *param, const void *def, float *value);

sup_status sup_param_check(const sup_param *param, const float *value, sup_error *error);

// Returns whether that changed the def.
bool sup_param_write(const sup_param *param, void *def, const float *value);

sup_status sup_transform_check(const sup_transform *transform, sup_error *error);
sup_status sup_time_check(const char *name, double time, sup_error *error);

// For `reserved` fields: a later version can only use those that every program has left zeroed.
static inline bool words_are_zero(const uint32_t *words, size_t bytes) {
    uint32_t any = 0;
    for (size_t i = 0; i < bytes / sizeof *words; i++)
        any |= words[i];
    return any == 0;
}

sup_status sup_check_reserved(const uint32_t *words, size_t bytes, const char *name,
                              sup_error *error);
#define SUP_CHECK_RESERVED(given, error)                                                           \
    sup_check_reserved((given)->reserved, sizeof(given)->reserved, #given, error)

#endif
