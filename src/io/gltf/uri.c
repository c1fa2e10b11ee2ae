#include "io/gltf/uri.h"

#include "io/gltf/budget.h"
#include "io/support/data_uri.h"
#include <string.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

static bool load_data(gltf_item uri, const char *text, gltf_span *bytes) {
    io_bytes data;
    sup_error error;
    if (!io_read_data_uri(&uri.reader->scratch, text, &data, &error))
        return GLTF_FAIL(uri, "%s", error.message);
    *bytes = (gltf_span){data.data, data.size};
    return true;
}

// Some exporters escape nothing, so a name with a % in it is also tried as written.
static const char *find_file(gltf_reader *reader, const char *reference) {
    size_t size;
    const char *name = io_percent_decode(&reader->scratch, reference, &size);
    const char *path =
        io_find_companion(&reader->scratch, reader->path, strlen(name) == size ? name : reference);
    if (io_exists(path) || !strchr(reference, '%'))
        return path;
    const char *as_written = io_find_companion(&reader->scratch, reader->path, reference);
    return io_exists(as_written) ? as_written : path;
}

static bool load_file(gltf_item uri, const char *reference, gltf_span *bytes) {
    gltf_reader *reader = uri.reader;
    const char *path = find_file(reader, reference);
    const json_t *known = json_object_get(reader->file_indices, path);
    if (known) {
        *bytes = reader->files[json_integer_value(known)];
        return true;
    }
    io_bytes file;
    if (!io_read_file(path, &file, reader->error))
        return GLTF_BLAME(uri);
    *bytes = (gltf_span){io_arena_adopt(&reader->scratch, file.data), file.size};
    json_object_set_new_nocheck(reader->file_indices, path, json_integer(reader->file_count));
    *IO_APPEND(reader->files, reader->file_count) = *bytes;
    reader->bytes_read += file.size;
    return gltf_spend(uri, file.size);
}

// A single letter before the colon is a Windows drive.
static bool is_remote(const char *text) {
    size_t scheme = strspn(text, LETTERS "0123456789+-.");
    if (strncmp(text, "file:", strlen("file:")) == 0)
        return false;
    return strncmp(text, "//", 2) == 0 || (scheme > 1 && strncmp(text + scheme, "://", 3) == 0);
}

bool gltf_load_uri(gltf_item uri, gltf_span *bytes) {
    const char *text = json_string_value(uri.json);
    if (!text || !*text)
        return GLTF_FAIL(uri, "expected a file name or a data: URI");
    if (strncmp(text, "data:", 5) == 0)
        return load_data(uri, text, bytes);
    if (is_remote(text))
        return GLTF_FAIL_AS(SUP_ERROR_UNSUPPORTED, uri,
                            "\"%.200s\" is not a local file, and Supple downloads nothing; save it "
                            "beside the model and put its name here",
                            text);
    return load_file(uri, text, bytes);
}
