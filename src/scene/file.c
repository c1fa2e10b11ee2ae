#include "scene/file.h"

#include "core/error.h"
#include <string.h>
#include <supple/scene.h>

// That of zlib and PNG, eight bytes at a time (Kounavis and Berry 2005).
uint32_t sup_file_checksum(const uint8_t *file, size_t size) {
    uint32_t tables[8][256], sum = UINT32_MAX;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t value = byte;
        for (int bit = 0; bit < 64; bit++)
            tables[bit / 8][byte] = value = value >> 1 ^ (value & 1 ? 0xEDB88320U : 0);
    }
    size_t at = offsetof(sup_file_header, size);
    for (; at + 8 <= size; at += 8) {
        uint32_t words[2];
        memcpy(words, file + at, sizeof words);
        uint32_t low = words[0] ^ sum, high = words[1];
        sum = tables[7][low & 255] ^ tables[6][low >> 8 & 255] ^ tables[5][low >> 16 & 255] ^
              tables[4][low >> 24] ^ tables[3][high & 255] ^ tables[2][high >> 8 & 255] ^
              tables[1][high >> 16 & 255] ^ tables[0][high >> 24];
    }
    for (; at < size; at++)
        sum = sum >> 8 ^ tables[0][(sum ^ file[at]) & 255];
    return ~sum;
}

sup_status sup_file_check_host(sup_error *error) {
    const uint32_t one = 1;
    return *(const uint8_t *)&one == 1 ? SUP_OK
                                       : SUP_FAIL(error, SUP_ERROR_UNSUPPORTED,
                                                  ".sup files need a little-endian processor");
}

sup_status sup_file_open(const uint8_t *file, size_t size, sup_file_header *header,
                         sup_error *error) {
    SUP_TRY(sup_file_check_host(error));
    if (memcmp(file, SUP_FILE_MAGIC, size < 4 ? size : 4) != 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA,
                        "it is not a .sup file; `supple cook` makes one from a scene");
    if (size < sizeof *header)
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "it is cut short, at %u bytes", (uint32_t)size);
    memcpy(header, file, sizeof *header);
    if (memcmp(header->magic, SUP_FILE_MAGIC, sizeof header->magic) != 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA,
                        "it is damaged: its line ends were changed, as if it were text");
    if (header->format > SUP_SCENE_FORMAT)
        return SUP_FAIL(error, SUP_ERROR_UNSUPPORTED,
                        "it is of format %u, and Supple %s reads up to format %u; use a later "
                        "version, or cook it again with this one",
                        header->format, sup_version(), SUP_SCENE_FORMAT);
    if (header->size > size)
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "it is cut short, at %u of its %u bytes",
                        (uint32_t)size, header->size);
    // More may follow it, such as the padding of an archive.
    if (header->format == 0 || header->size > SUP_MOST_FILE_BYTES ||
        header->caches_offset < sizeof *header || header->caches_offset > header->size ||
        header->caches_offset % 8 != 0 ||
        header->record_count > (header->caches_offset - sizeof *header) / sizeof(sup_record_header))
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "it is damaged: its header makes no sense");
    if (sup_file_checksum(file, header->size) != header->checksum)
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "it is damaged: its checksum does not match");
    return SUP_OK;
}
