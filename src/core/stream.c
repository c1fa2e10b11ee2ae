#include "core/stream.h"

#include "core/hash.h"

void sup_stream_bytes(sup_stream *s, void *data, size_t size) {
    if (s->to && size > 0)
        memcpy(s->to + s->at, data, size);
    if (s->from && size > 0 && (!s->compares || memcmp(data, s->from + s->at, size) != 0)) {
        memcpy(data, s->from + s->at, size);
        s->differs |= s->compares;
    }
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
    bool differed = s->differs;
    STREAM(s, head);
    s->differs = differed || head[0] != digest;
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

static void survey(sup_driven *driven) {
    driven->fixed_digest = 1;
    for (uint32_t row = 0; row < driven->table->count; row++) {
        const sup_param *param = &driven->table->rows[row];
        if (param->flags & SUP_PARAM_LIVE)
            driven->live_size += size_of(param);
        else
            driven->fixed_digest = sup_hash_bytes(
                driven->fixed_digest, (char *)driven->def + param->offset, size_of(param));
    }
}

// Returns a bit for each row that is kept and differs, as in `changed`.
static uint64_t stream_rows(sup_stream *s, sup_driven *driven) {
    const sup_param *rows = driven->table->rows, *end = rows + driven->table->count;
    uint64_t kept = 0;
    for (const sup_param *param = rows; param < end; param++) {
        if (!(param->flags & SUP_PARAM_LIVE))
            continue;
        // Unless they may be kept, rows that lie side by side go at once.
        size_t offset = param->offset, size = size_of(param);
        while (!s->keeps_settings && param + 1 < end && param[1].flags & SUP_PARAM_LIVE &&
               param[1].offset == offset + size)
            size += size_of(++param);
        if (sup_stream_setting(s, (char *)driven->def + offset, size))
            kept |= (uint64_t)1 << (param - rows < 63 ? param - rows : 63);
    }
    return kept;
}

bool sup_stream_params(sup_stream *s, sup_driven *driven) {
    if (!driven->fixed_digest)
        survey(driven);
    sup_stream_fixed(s, driven->fixed_digest);
    uint64_t kept = stream_drivers(s, driven) ? 0 : UINT64_MAX;
    if (s->from || s->to)
        kept |= stream_rows(s, driven);
    else
        s->at += driven->live_size;
    STREAM(s, driven->changed);
    driven->changed |= kept;
    return kept != 0;
}
