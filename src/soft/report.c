#include "soft/report.h"

#include "core/math.h"

sup_report *sup_report_make(uint32_t vertices, sup_pool *pool) {
    sup_report report = {.room = 64 + 4 * vertices};
    report.each = SUP_TAKE(pool, sup_body_contact, report.room);
    report.latest = SUP_TAKE(pool, uint32_t, vertices);
    report.earlier = SUP_TAKE(pool, uint32_t, report.room);
    report.taken = SUP_TAKE(pool, sup_float4, vertices);
    return sup_pool_copy(pool, &report, 1, sizeof report);
}

void sup_report_clear(sup_report *report) {
    while (report->count > 0)
        report->latest[report->each[--report->count].vertex] = 0;
}

void sup_report_add(sup_report *report, const sup_body_contact *contact) {
    uint32_t *latest = &report->latest[contact->vertex];
    for (uint32_t link = *latest; link; link = report->earlier[link - 1]) {
        sup_body_contact *kept = &report->each[link - 1];
        if (kept->collider.id != contact->collider.id || kept->body.id != contact->body.id)
            continue;
        kept->position = contact->position;
        kept->normal = contact->normal;
        kept->impulse = v3_add(kept->impulse, contact->impulse);
        return;
    }
    if (report->count == report->room)
        return;
    report->earlier[report->count] = *latest;
    report->each[report->count++] = *contact;
    *latest = report->count;
}
