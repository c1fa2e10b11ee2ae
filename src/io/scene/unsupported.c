#include "io/scene/unsupported.h"

#include <string.h>

typedef struct unsupported_key {
    const char *path;
    const char *accepted; // the JSON value that turns the feature off
} unsupported_key;

static const unsupported_key unsupported_keys[] = {
    {"emitters", "[]"},
};

static const unsupported_key *find_key(scene_reader *reader, const scene_value *member) {
    if (strchr(member->key, '.'))
        return NULL;
    const char *path = scene_key_path(&reader->arena, member, false);
    for (size_t i = 0; i < sizeof unsupported_keys / sizeof *unsupported_keys; i++)
        if (strcmp(unsupported_keys[i].path, path) == 0)
            return &unsupported_keys[i];
    return NULL;
}

bool scene_is_unsupported(scene_reader *reader, const scene_value *member) {
    return find_key(reader, member) != NULL;
}

bool scene_refuse_unsupported(scene_reader *reader, const scene_value *member) {
    const unsupported_key *key = find_key(reader, member);
    if (!key)
        return false;
    json_t *accepted = json_loads(key->accepted, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (!json_equal(accepted, member->json))
        scene_error(reader, member, "not supported in this version of Supple, which takes only %s",
                    key->accepted);
    json_decref(accepted);
    return true;
}
