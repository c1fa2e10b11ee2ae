// Finds the JSON and the binary chunk, going by the file's bytes and not its extension.
#include "io/gltf/little_endian.h"
#include "io/gltf/reader.h"
#include "io/support/decimal_comma.h"
#include "io/support/file.h"
#include <stdlib.h>
#include <string.h>

#define GLB_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8

#define FAIL(reader, format, ...)                                                                  \
    IO_FAIL((reader)->error, SUP_ERROR_BAD_DATA, "%s: " format, (reader)->path, __VA_ARGS__)

static bool starts_with(gltf_span bytes, const char *start) {
    return bytes.size >= strlen(start) && memcmp(bytes.data, start, strlen(start)) == 0;
}

// Integers are read as reals, since `extras` may hold ones that are too long for 64 bits.
static bool parse(gltf_reader *reader, const char *text, const char *where) {
    json_error_t fault;
    reader->root = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (reader->root)
        return true;
    const char *comma = io_decimal_comma_before(&reader->scratch, text, (size_t)fault.position);
    return IO_FAIL(reader->error, SUP_ERROR_BAD_DATA, "%s%s:%d:%d: not valid JSON: %s%s",
                   reader->path, where, fault.line, fault.column, comma ? comma : fault.text,
                   json_error_code(&fault) == json_error_stack_overflow ? "; the most is 2048 deep"
                                                                        : "");
}

// Some writers pad with NULs, start with a byte-order mark or leave names in Windows-1252.
static bool parse_chunk(gltf_reader *reader, gltf_span chunk) {
    if (starts_with(chunk, "\xEF\xBB\xBF"))
        chunk = (gltf_span){chunk.data + 3, chunk.size - 3};
    const char *text = io_arena_utf8(&reader->scratch, (const char *)chunk.data, chunk.size);
    return parse(reader, text, ": JSON chunk");
}

static bool read_chunks(gltf_reader *reader, gltf_span file) {
    gltf_span json = {0};
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= file.size;) {
        const uint8_t *header = file.data + at;
        gltf_span chunk = {header + CHUNK_HEADER_SIZE, load_unsigned(header, 4)};
        if (chunk.size > file.size - at - CHUNK_HEADER_SIZE)
            return FAIL(reader, "the chunk at byte %zu runs past the end of the file", at);
        if (!json.data && memcmp(header + 4, "JSON", 4) == 0)
            json = chunk;
        if (!reader->binary_chunk.data && memcmp(header + 4, "BIN", 4) == 0)
            reader->binary_chunk = chunk;
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    return json.data ? parse_chunk(reader, json) : FAIL(reader, "%s", "it has no JSON chunk");
}

static bool read_glb(gltf_reader *reader, gltf_span file) {
    if (file.size < GLB_HEADER_SIZE)
        return FAIL(reader, "is cut short: it has only %zu bytes", file.size);
    uint32_t version = load_unsigned(file.data + 4, 4), size = load_unsigned(file.data + 8, 4);
    if (version != 2)
        return IO_FAIL(reader->error, SUP_ERROR_UNSUPPORTED,
                       "%s: is a version %u GLB, and only 2 is read; export it again as glTF 2.0",
                       reader->path, version);
    if (size > file.size)
        return FAIL(reader, "is cut short: it has %zu of its %u bytes", file.size, size);
    return read_chunks(reader, (gltf_span){file.data, size});
}

// Why a file that is no GLB cannot be glTF's JSON either, or null.
static const char *wrong_kind(const char *text) {
    text += strspn(text, " \t\n");
    gltf_span start = {(const uint8_t *)text, strlen(text)};
    if (start.size == 0)
        return "is empty";
    if (starts_with(start, "version https://git-lfs"))
        return "is a Git LFS pointer, not the model; run `git lfs pull`";
    if (starts_with(start, "<"))
        return "is a web page or other XML, not glTF";
    return starts_with(start, "{") ? NULL
                                   : "is not glTF: it starts with neither \"glTF\" nor \"{\"";
}

static bool read_json_file(gltf_reader *reader) {
    io_bytes text;
    if (!io_read_text(reader->path, &text, reader->error))
        return reader->error->status == SUP_ERROR_BAD_DATA &&
               FAIL(reader, "%s", "is not glTF: it is binary, but does not start with \"glTF\"");
    const char *cause = wrong_kind((const char *)text.data);
    bool ok = cause ? FAIL(reader, "%s", cause) : parse(reader, (const char *)text.data, "");
    free(text.data);
    return ok;
}

bool gltf_read_container(gltf_reader *reader) {
    io_bytes bytes;
    if (!io_read_file(reader->path, &bytes, reader->error))
        return false;
    reader->bytes_read = bytes.size;
    gltf_span file = {bytes.data, bytes.size};
    if (!starts_with(file, "glTF")) {
        free(bytes.data);
        return read_json_file(reader);
    }
    io_arena_adopt(&reader->scratch, bytes.data);
    return read_glb(reader, file);
}
