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

sup_body_contact *sup_report_find(sup_report *report, uint32_t vertex, uint64_t collider,
                                  uint64_t body) {
    for (uint32_t link = report->latest[vertex]; link; link = report->earlier[link - 1]) {
        sup_body_contact *kept = &report->each[link - 1];
        if (kept->collider.id == collider && kept->body.id == body)
            return kept;
    }
    if (report->count == report->room)
        return NULL;
    sup_body_contact *made = &report->each[report->count];
    *made = (sup_body_contact){.collider = {collider}, .body = {body}, .vertex = vertex};
    report->earlier[report->count++] = report->latest[vertex];
    report->latest[vertex] = report->count;
    return made;
}
