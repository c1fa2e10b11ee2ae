#include "io/assimp/lone_file.h"

#include <assimp/cfileio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct folder {
    struct aiFileIO calls; // first, so that the two share an address
    char name[32];
    io_bytes file;
} folder;

typedef struct stream {
    struct aiFile calls; // likewise
    io_bytes file;
    size_t at;
} stream;

static size_t read_items(struct aiFile *calls, char *to, size_t size, size_t count) {
    stream *s = (stream *)calls;
    size_t left = size ? (s->file.size - s->at) / size : 0;
    count = count < left ? count : left;
    if (count > 0)
        memcpy(to, s->file.data + s->at, count * size);
    s->at += count * size;
    return count;
}

static size_t tell(struct aiFile *calls) {
    return ((stream *)calls)->at;
}

static size_t measure(struct aiFile *calls) {
    return ((stream *)calls)->file.size;
}

static aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    stream *s = (stream *)calls;
    size_t at = origin == aiOrigin_END   ? s->file.size - offset
                : origin == aiOrigin_CUR ? s->at + offset
                                         : offset;
    if (at > s->file.size)
        return aiReturn_FAILURE;
    s->at = at;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_stream(struct aiFileIO *calls, const char *name, const char *mode) {
    const folder *f = (const folder *)calls;
    if (strcmp(name, f->name) != 0 || *mode != 'r')
        return NULL;
    stream *s = IO_ALLOCATE(stream, 1);
    s->calls = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek};
    s->file = f->file;
    return &s->calls;
}

static void close_stream(struct aiFileIO *calls, struct aiFile *opened) {
    (void)calls;
    free(opened);
}

const struct aiScene *ai_import_alone(io_bytes file, const char *extension,
                                      const struct aiPropertyStore *settings) {
    folder f = {.calls = {.OpenProc = open_stream, .CloseProc = close_stream}, .file = file};
    (void)snprintf(f.name, sizeof f.name, AI_LONE_NAME "%s", extension);
    return aiImportFileExWithProperties(f.name, 0, &f.calls, settings);
}
