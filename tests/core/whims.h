// The random choices of a scene. Each is a departure from a plain one, with a name and dice of its
// own, so any can be dropped and the rest stay as they were.
#ifndef TESTS_CORE_WHIMS_H
#define TESTS_CORE_WHIMS_H

#include <supple/supple.h>

enum { MOST_WHIMS = 1024, MOST_ROWS = 160, MOST_BINDINGS = 16, WHIM_KEYS = 3 };

typedef struct whims {
    uint64_t seed, dice;
    double boldness;   // the chance that a parameter leaves its default
    double quiet_time; // s after which no key changes anything
    uint32_t taken_count, dropped_count;
    uint64_t taken[MOST_WHIMS], dropped[MOST_WHIMS];
    size_t length;
    char text[1 << 16]; // a line for each that is taken
} whims;

// Forgets those taken, and keeps those dropped.
void whims_begin(whims *w);

// Whether to take it. If so, the calls below roll its dice and add to its line.
bool whim(whims *w, const char *owner, const char *name, double chance);
__attribute__((format(printf, 2, 3))) void whim_note(whims *w, const char *format, ...);
double whim_between(whims *w, double low, double high);
double whim_magnitude(whims *w, double low, double high); // each power of ten is as likely
uint32_t whim_below(whims *w, uint32_t count);
sup_vec3 whim_vector(whims *w, double length);

// One of `count` names.
uint32_t whim_among(whims *w, const char *const *names, uint32_t count);

// Fills the times, which are before `quiet_time`.
sup_keys whim_keys(whims *w, float times[WHIM_KEYS], const float *values);

// What was drawn for a def, from its table of parameters.
typedef struct drawn {
    sup_def_kind kind;
    float most[MOST_ROWS], least[MOST_ROWS]; // magnitudes that each row takes
    bool is_keyed[MOST_ROWS];
    uint32_t binding_count;
    sup_binding bindings[MOST_BINDINGS];
    float times[MOST_BINDINGS][WHIM_KEYS], values[MOST_BINDINGS][3 * WHIM_KEYS];
} drawn;

// Draws the rows whose names start with `prefix`, often at an end of their range, and some with
// keys or a map.
void draw_params(whims *w, const char *owner, sup_def_kind kind, const char *prefix, void *def,
                 drawn *out);

double drawn_most(const drawn *d, const char *name);
double drawn_least(const drawn *d, const char *name);

// Whether any row whose name starts so has keys.
bool drawn_is_keyed(const drawn *d, const char *prefix);

#endif
