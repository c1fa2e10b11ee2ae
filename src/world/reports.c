// The public call that reads a body's contacts.
#include "core/error.h"
#include "world/world.h"

sup_status sup_soft_body_get_contacts(sup_world *world, sup_soft_body body,
                                      sup_body_contact *contacts, uint32_t capacity,
                                      uint32_t *count, sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    SUP_REQUIRE(count, error);
    if (capacity > 0)
        SUP_REQUIRE(contacts, error);
    const sup_report *report = found->near.report;
    if (!report)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the soft body was not made with report_contacts");
    *count = report->count;
    for (uint32_t i = 0; i < min_u(capacity, report->count); i++) {
        contacts[i] = report->each[i];
        contacts[i].vertex = found->asset->input_of_vertex[contacts[i].vertex];
    }
    return SUP_OK;
}
