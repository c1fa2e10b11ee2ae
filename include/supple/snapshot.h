// Saves the state of a world, and puts it back: for rollback, replays and scrubbing.
//
// A snapshot is bytes without pointers, of any alignment. It holds what changes as a world plays,
// and not what the world is made of: its objects, their meshes, and their keys and maps.
#ifndef SUPPLE_SNAPSHOT_H
#define SUPPLE_SNAPSHOT_H

#include "base.h"

// Bytes for a snapshot of the world as it is now. It changes with the particles that are alive,
// contacts and tears, and is larger between a change to a soft body and the next step.
SUP_API size_t sup_world_snapshot_size(sup_world *world);

// Writes that many bytes to `buffer`, which has room for `size`. Fails with SUP_ERROR_LIMIT if that
// is too few. Allocates nothing.
SUP_API sup_status sup_world_snapshot(sup_world *world, void *buffer, size_t size,
                                      sup_error *error);

// Settings are parameters with their keys and maps, pins, mass maps, rest shapes, events, clips and
// paths. Transforms, poses and suspensions are not, and always go back.
typedef enum sup_restore_mode {
    // The same calls then give the same bits as they did. Numbers, pins and mass maps go back. It
    // fails if keys, maps, rest shapes, events, clips or paths have come, gone or been replaced.
    SUP_RESTORE_ALL = 0,
    // Settings stay as they now are, and act as if changed at the snapshot's time. If none has been
    // changed, this is the same as the above.
    SUP_RESTORE_KEEP_SETTINGS
} sup_restore_mode;

// Takes the world to the moment of a snapshot, earlier or later. `size` may be more than the
// snapshot's. The world must have the objects that it had then, so destroy any that you have made
// since; another world that the same calls have built will do too.
//
// Fails with SUP_ERROR_INVALID_ARGUMENT if the world does not match, and with SUP_ERROR_BAD_DATA if
// the bytes are cut, damaged or from another version of Supple. A checksum finds damage but not
// forgery, so restore only what you trust. In the world that it was taken of, it allocates only
// if an emitter needs more room for settings that are kept.
SUP_API sup_status sup_world_restore(sup_world *world, const void *snapshot, size_t size,
                                     sup_restore_mode mode, sup_error *error);

#endif
