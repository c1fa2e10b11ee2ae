// The named values of a .plist or a .pex, which Particle Designer writes from one model. A .pex's
// are named as a .plist's are: <gravity x="1"/> is "gravityx". Letter case never matters.
#ifndef IO_EFFECT_FIELDS_H
#define IO_EFFECT_FIELDS_H

#include "io/support/memory.h"
#include <jansson.h>

typedef enum io_field_syntax { IO_PLIST, IO_PEX } io_field_syntax;

typedef struct io_fields {
    const char *path;
    json_t *by_name; // [text, line]; release it with json_decref()
    sup_error *error;
    bool has_failed; // `error` has the first fault
} io_fields;

bool io_read_fields(const char *path, io_field_syntax syntax, io_fields *fields, sup_error *error);

// Without the white space around it. Null if it is absent or empty.
const char *io_field_text(const io_fields *fields, const char *name);

// "FILE:LINE", or "FILE" if that is binary.
const char *io_field_place(io_arena *arena, const io_fields *fields, const char *name);

// 0 if it is absent, or has failed by being no number or farther from 0 than `limit`.
double io_field_number(io_fields *fields, const char *name, double limit);

// Fails with "FILE:LINE: NAME: "TEXT" CAUSE".
void io_refuse_field(io_fields *fields, const char *name, const char *cause);

#endif
