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

// The contact between a vertex and a collider or another body, of whose handles one is 0. A new one
// has no position, normal or impulse yet. Null if there is no room for it.
sup_body_contact *sup_report_find(sup_report *report, uint32_t vertex, uint64_t collider,
                                  uint64_t body);

#endif
