#include "io/gltf/uri.h"

#include "io/gltf/budget.h"
#include "io/support/base64.h"
#include "io/support/file.h"
#include <string.h>
#include <unistd.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

static int hex_value(char digit) {
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    int letter = digit | 0x20;
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

// A % that starts no escape stands for itself.
static char *percent_decode(io_arena *arena, const char *text, size_t *size) {
    char *decoded = IO_ARENA_NEW(arena, char, strlen(text) + 1);
    for (*size = 0; *text; ++*size) {
        bool is_escape = text[0] == '%' && hex_value(text[1]) >= 0 && hex_value(text[2]) >= 0;
        decoded[*size] = (char)(is_escape ? 16 * hex_value(text[1]) + hex_value(text[2]) : text[0]);
        text += is_escape ? 3 : 1;
    }
    return decoded;
}

static bool load_data(gltf_item uri, const char *text, gltf_span *bytes) {
    const char *comma = strchr(text, ',');
    if (!comma)
        return GLTF_FAIL(uri, "a data: URI needs a comma before its data");
    size_t size, marker = strlen(";base64");
    uint8_t *data = (uint8_t *)percent_decode(&uri.reader->scratch, comma + 1, &size);
    bool is_base64 = (size_t)(comma - text) > marker && !memcmp(comma - marker, ";base64", marker);
    if (is_base64 && !io_base64_decode(data, &size))
        return GLTF_FAIL(uri, "character %zu of its data is not base64", size + 1);
    *bytes = (gltf_span){data, size};
    return true;
}

// Some exporters escape nothing, so a name with a % in it is also tried as written.
static const char *find_file(gltf_reader *reader, const char *reference) {
    size_t size;
    const char *name = percent_decode(&reader->scratch, reference, &size);
    const char *path =
        io_find_companion(&reader->scratch, reader->path, strlen(name) == size ? name : reference);
    if (access(path, F_OK) == 0 || !strchr(reference, '%'))
        return path;
    const char *as_written = io_find_companion(&reader->scratch, reader->path, reference);
    return access(as_written, F_OK) == 0 ? as_written : path;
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
    return strncmp(text, "//", 2) == 0 || (scheme > 1 && strncmp(text + scheme, "://", 3) == 0);
}

bool gltf_load_uri(gltf_item uri, gltf_span *bytes) {
    const char *text = json_string_value(uri.json);
    if (!text || !*text)
        return GLTF_FAIL(uri, "expected a file name or a data: URI");
    if (strncmp(text, "data:", 5) == 0)
        return load_data(uri, text, bytes);
    if (strncmp(text, "file:///", 8) == 0)
        text += strlen("file://");
    if (is_remote(text))
        return GLTF_FAIL_AS(SUP_ERROR_UNSUPPORTED, uri,
                            "\"%.200s\" is not a local file, and Supple downloads nothing; save it "
                            "beside the model and put its name here",
                            text);
    return load_file(uri, text, bytes);
}
