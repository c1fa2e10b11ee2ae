// Contact between the faces and edges of an island's bodies, and between those and what is rigid:
// pieces, and colliders that have corners or are smaller than a face. docs/solver.md explains it.
#ifndef SUP_SOFT_CONTACTS_CONTACTS_H
#define SUP_SOFT_CONTACTS_CONTACTS_H

#include "soft/contacts/surface.h"

// What an island's memory has room for.
typedef struct sup_contact_room {
    uint32_t slots; // for the bodies' vertices
    uint32_t contacts;
} sup_contact_room;

// A point of something rigid, which has a slot for as long as it is near.
typedef struct sup_guest {
    sup_live_body *body;     // that it is near to
    sup_near_collider *near; // the collider that it is of, or null
    sup_live_body *owner;    // or else the body whose piece it is of
    uint32_t piece, vertex;
    sup_vec3 home;   // at the start of the step, or in the piece's axes
    sup_vec3 travel; // of a collider's, in each substep
} sup_guest;

// One contact, apart from the lanes.
typedef struct sup_row {
    uint32_t slots[4];
    float weights[4];
    sup_vec3 normal;
    float gap, most[2], least, friction; // as in sup_rows
    sup_vec3 impulse;
} sup_row;

// Where an edge passes through a triangle.
typedef struct sup_crossing {
    uint32_t slots[5];
    float weights[3]; // of the triangle's corners
    sup_vec3 way;     // in which the edge should move against the triangle
    bool is_firm;     // that is out of a solid
    bool is_cut;      // or draws a piece back; otherwise it is one term of a sum
    float speed;      // m/s
} sup_crossing;

// Bits for a point in a tangle. One that is crossed lets others that are through it, one that is
// strained is not pulled on, and one that is snagged lets every body through.
enum { SUP_CROSSED = 1, SUP_STRAINED = 2, SUP_SNAGGED = 4 };

enum { SUP_TRIAGE_BINS = 32 };

// Keeps the most pressing when there are too many. That takes two more passes: one counts them by
// depth, and the other picks.
typedef struct sup_triage {
    uint32_t room, offered, pass;
    uint32_t counts[SUP_TRIAGE_BINS];
    uint32_t last_bin, left_in_last;
} sup_triage;

// Points have slots: first the bodies' vertices, then the guests. Places are in the frame of the
// first body, and masses in its unit.
typedef struct sup_contacts {
    sup_live_body *first;
    const sup_kernels *kernels;
    bool is_on, checks_crossings, is_checking;
    bool is_violent; // in this substep, some point goes farther than an edge or a body is long
    uint32_t substep;
    float least_gap, widest_gap, shortest_edge; // m, among the bodies
    uint32_t contact_room, dropped;

    uint32_t first_guest, guest_count, kept_guests, guest_room;
    sup_float4 *start, *travel; // in this substep; the second's w is the inverse mass
    sup_float4 *path; // until pairs are next found, less `drift`; w is how far it may stray
    sup_guest *guests;
    uint32_t *guest_table; // hashed: a guest's number plus 1, or 0
    bool has_table;        // that holds the guests that there are
    uint64_t *colors;
    uint8_t *is_loose; // 0, or why

    sup_vec3 drift; // the bodies' mean travel in a substep
    uint32_t span;  // substeps that the pairs were found for
    float pairs_left,
        rows_left;      // m that points may still move against `drift` before each is stale
    float most_push;    // m that a row makes up of its gap in a substep
    float pushed;       // the largest push since rows were last looked for, over its gap
    uint32_t pairs_end; // the substep at which the pairs are stale anyway

    uint32_t pair_count, pair_room; // of batches
    sup_pairs *pairs;
    uint32_t row_count, row_room; // likewise
    sup_rows *rows;
    uint32_t piece_row_count, crossing_count, side_room;
    sup_row *piece_rows;
    sup_crossing *crossings;
} sup_contacts;

// contacts.c

// What a body adds to the room of its island.
sup_contact_room sup_contact_room_of(const sup_live_body *body);

// A multiple of 64. The sum for two rooms is no less than that for both together.
size_t sup_contacts_size(sup_contact_room room);

// For the bodies listed from `first`, whose steps have begun.
void sup_contacts_begin(sup_contacts *c, sup_live_body *first, sup_contact_room room, void *memory);

// Pushes the points apart, and returns whether any went far enough to call for another round.
bool sup_contacts_solve(sup_contacts *c, uint32_t substep, uint32_t round);

// Ends a substep: undoes some of the overlap that is left, which gives no speed.
void sup_contacts_ease(sup_contacts *c);
void sup_contacts_end(sup_contacts *c);

#endif
