// Reading whole files, and finding the files that they name.
#ifndef IO_SUPPORT_FILE_H
#define IO_SUPPORT_FILE_H

#include "io/support/memory.h"

#define IO_MAX_FILE_BYTES ((size_t)1 << 31)

// `data` is followed by a NUL that `size` does not count. Release it with free().
typedef struct io_bytes {
    uint8_t *data;
    size_t size;
} io_bytes;

// Regular files only.
bool io_read_file(const char *path, io_bytes *bytes, sup_error *error);

// Whether this process has read the file, by this path or any other, as it may a model's texture.
bool io_was_read(const char *path);

// The files that have been read, latest first, for a child process to tell its parent of.
typedef struct io_read_mark {
    uint64_t device, inode;
    const struct io_read_mark *next;
} io_read_mark;

const io_read_mark *io_read_marks(void);
void io_mark_as_read(uint64_t device, uint64_t inode);

// Whether there is a file or a folder there, inside any fence.
bool io_exists(const char *path);

// As UTF-8 with LF line ends and no byte-order mark, from UTF-8, UTF-16 or Windows-1252. A NUL
// within it is an error.
bool io_read_text(const char *path, io_bytes *text, sup_error *error);

// The first step of that alone. A byte-order mark becomes UTF-8's. May replace `text->data`.
void io_convert_to_utf8(io_bytes *text);

// A copy of a name from a binary file as valid UTF-8: other bytes are taken as Windows-1252.
const char *io_arena_utf8(io_arena *arena, const char *text, size_t size);

// The path of `reference`, which the file at `referrer` names relative to itself. If nothing is
// there, backslashes, "file://", percent escapes, the wrong letter case and another form of an
// accent are forgiven. Never null: if it is not found, or could be either of two files, a path that
// io_read_file() refuses with the cause.
const char *io_resolve_path(io_arena *arena, const char *referrer, const char *reference);

// The same, and then by the last parts of its path near `referrer`: exporters often leave in a path
// from the artist's machine.
const char *io_find_companion(io_arena *arena, const char *referrer, const char *reference);

// The same, and then in the folders that textures are commonly kept in.
const char *io_find_texture(io_arena *arena, const char *referrer, const char *reference);

// Fails if nothing is at `path`, and two files have its name in another letter case.
bool io_check_unambiguous(const char *path, sup_error *error);

// On any system: from a root, a drive or a server, or a file: URL.
bool io_is_absolute(const char *reference);

// Whether two texts differ at most in the case of ASCII letters.
bool io_same_letters(const char *a, const char *b);

// Ignores letter case. `extension` includes its dot.
bool io_has_extension(const char *path, const char *extension);

// What follows the last slash.
const char *io_file_name(const char *path);

// The folder that holds `path`, from the root and past any links, ending in a slash. Null if there
// is no such folder.
const char *io_real_folder(io_arena *arena, const char *path);

// The file's name without its folder or last extension.
const char *io_path_stem(io_arena *arena, const char *path);

#endif
