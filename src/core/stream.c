#include "core/stream.h"

#include "core/hash.h"

void sup_stream_bytes(sup_stream *s, void *data, size_t size) {
    if (s->to && size > 0)
        memcpy(s->to + s->at, data, size);
    if (s->from && size > 0)
        memcpy(data, s->from + s->at, size);
    s->at += size;
}

bool sup_stream_setting(sup_stream *s, void *data, size_t size) {
    if (!s->keeps_settings) {
        sup_stream_bytes(s, data, size);
        return false;
    }
    s->at += size;
    return memcmp(data, s->from + s->at - size, size) != 0;
}

uint32_t sup_stream_count(sup_stream *s, uint32_t count) {
    STREAM(s, count);
    return count;
}

void sup_stream_fixed(sup_stream *s, uint64_t word) {
    s->build = hash_word(s->build, word);
}

size_t sup_stream_begin_bound(sup_stream *s, uint64_t digest) {
    uint64_t head[2] = {digest, 0}; // the second is where it ends
    STREAM(s, head);
    s->bindings = hash_word(s->bindings, digest);
    if (head[0] == digest)
        return s->at;
    s->at = (size_t)head[1];
    return 0;
}

void sup_stream_end_bound(sup_stream *s, size_t start) {
    uint64_t end = s->at;
    if (s->to)
        memcpy(s->to + start - sizeof end, &end, sizeof end);
}

static size_t size_of(const sup_param *param) {
    return param->type == SUP_PARAM_BOOL ? sizeof(bool) : param_width(param) * sizeof(float);
}

// What keys have set is state, and goes back even while settings are kept.
static bool stream_drivers(sup_stream *s, sup_driven *driven) {
    uint64_t digest = 0;
    for (const sup_driver *driver = driven->drivers; driver; driver = driver->next)
        digest = hash_word(digest, driver->digest);
    size_t start = sup_stream_begin_bound(s, digest);
    if (!start)
        return false;
    for (sup_driver *driver = driven->drivers; driver; driver = driver->next) {
        STREAM_FIELDS(s, driver->from, driver->to);
        if (s->from)
            sup_param_write(driver->param, driven->def, driver->to);
    }
    sup_stream_end_bound(s, start);
    return true;
}

bool sup_stream_params(sup_stream *s, sup_driven *driven) {
    uint64_t kept = stream_drivers(s, driven) ? 0 : UINT64_MAX;
    for (uint32_t row = 0; row < driven->table->count; row++) {
        const sup_param *param = &driven->table->rows[row];
        char *field = (char *)driven->def + param->offset;
        if (!(param->flags & SUP_PARAM_LIVE))
            s->build = hash_bytes(s->build, field, size_of(param));
        else if (sup_stream_setting(s, field, size_of(param)))
            kept |= (uint64_t)1 << (row < 63 ? row : 63);
    }
    STREAM(s, driven->changed);
    driven->changed |= kept;
    return kept != 0;
}
