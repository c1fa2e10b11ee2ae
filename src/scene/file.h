// The frame of a .sup file: a header, the records, and the caches of their soft assets.
#ifndef SUP_SCENE_FILE_H
#define SUP_SCENE_FILE_H

#include <supple/base.h>

// As PNG's: it shows a transfer that has changed line ends or dropped the top bit.
#define SUP_FILE_MAGIC "\x89SUP\r\n\x1a\n"

#define SUP_MOST_FILE_BYTES ((uint32_t)INT32_MAX)

typedef struct sup_file_header {
    char magic[8];
    uint32_t format;
    uint32_t cache_version;
    uint32_t checksum;      // CRC-32 of all that follows it
    uint32_t size;          // of the file
    uint32_t caches_offset; // where the records end; a multiple of 8
    uint32_t record_count;
} sup_file_header;

// Each record starts with this. A cache starts with its size in 8 bytes, and is padded to 8.
typedef struct sup_record_header {
    uint32_t kind, size; // of the fields that follow
} sup_record_header;

uint32_t sup_file_checksum(const uint8_t *file, size_t size);

// Fails on a big-endian processor, since arrays are used where they lie.
sup_status sup_file_check_host(sup_error *error);

// Checks all but the records and the caches.
sup_status sup_file_open(const uint8_t *file, size_t size, sup_file_header *header,
                         sup_error *error);

#endif
