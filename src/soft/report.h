// The contacts of a body's latest step, kept for the host.
#ifndef SUP_SOFT_REPORT_H
#define SUP_SOFT_REPORT_H

#include "core/lanes.h"
#include "core/memory.h"
#include <supple/contact.h>

typedef struct sup_report {
    uint32_t count, room;
    sup_body_contact *each; // their `vertex` is the simulated one
    uint32_t *latest;       // for each vertex: the index of its latest contact plus 1, or 0
    uint32_t *earlier;      // for each contact: likewise, the one before it at its vertex
    sup_float4 *taken;      // for each vertex: scratch for the kernels, and otherwise 0
} sup_report;

// Marks the pool as failed if memory runs out.
sup_report *sup_report_make(uint32_t vertices, sup_pool *pool);

void sup_report_clear(sup_report *report);

// Adds it to the contact between the same two things, or else keeps it if there is room.
void sup_report_add(sup_report *report, const sup_body_contact *contact);

#endif
