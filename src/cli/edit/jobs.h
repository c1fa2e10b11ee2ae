// Runs each call in a process of its own, so that a file which hangs or crashes a reader harms
// nothing else. What it prints is the response, and closing the connection cancels it.
#ifndef CLI_EDIT_JOBS_H
#define CLI_EDIT_JOBS_H

#include "cli/edit/calls.h"
#include <microhttpd.h>
#include <sys/select.h>

enum { EDIT_MAX_JOBS = 16 };

typedef struct edit_job {
    struct MHD_Connection *connection; // null if the slot is free
    pid_t process;                     // 0 once it has ended
    int output, socket;
    bool is_waiting; // its connection is suspended
    bool is_cancelled;
    bool has_more_to_read; // the client has sent its next request, so it has not left
} edit_job;

// `jobs` has EDIT_MAX_JOBS slots. Null if none is free, or no process can start.
struct MHD_Response *edit_start_job(edit_job *jobs, struct MHD_Connection *connection,
                                    const edit_route *route, edit_call *call);

// Before and after select().
void edit_watch_jobs(const edit_job *jobs, fd_set *reads, int *highest);
void edit_wake_jobs(edit_job *jobs, const fd_set *reads);

void edit_forget_process(edit_job *jobs, pid_t ended);

// Returns once their processes, and so their temporary files, are gone.
void edit_end_jobs(edit_job *jobs);

#endif
