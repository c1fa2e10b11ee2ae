// Writers of baked files. Errors give the cause; the caller adds the file's name.
#ifndef IO_OUTPUT_WRITE_H
#define IO_OUTPUT_WRITE_H

#include "io/output/recording.h"
#include <stdio.h>

// `object` is one of the recording's. For .glb and .csv, IO_NONE means everything; for
// a point cache, which takes no emitter, the only body or chain. A failed write shows in the
// stream's error flag, not in the result.
typedef bool io_writer(FILE *stream, const io_recording *recording, uint32_t object,
                       const io_log *log, sup_error *error);

io_writer io_write_glb;
io_writer io_write_csv;
io_writer io_write_pc2;
io_writer io_write_mdd;

// Each fails if objects of that size, moving in every frame, would not fit in its kind of file.
// For asking before they are simulated.
bool io_check_csv_size(io_frame_size size, uint32_t frame_count, sup_error *error);
bool io_check_glb_size(io_frame_size size, uint32_t frame_count, sup_error *error);

#endif
