// A system that refuses every thread, as WebAssembly does. A pool of one never waits.
#ifndef SUP_THREADS_SYSTEM_NONE_H
#define SUP_THREADS_SYSTEM_NONE_H

#include <supple/base.h>

typedef struct system_thread {
    void (*main)(void *user);
    void *user;
} system_thread;

typedef char system_gate;

#define start_thread(thread) ((void)(thread), false)
#define join_thread(thread) (void)(thread)
#define make_gate(gate) (void)(gate)
#define free_gate(gate) (void)(gate)
#define lock_gate(gate) (void)(gate)
#define unlock_gate(gate) (void)(gate)
#define await_gate(gate) (void)(gate)
#define signal_gate(gate) (void)(gate)
#define count_cores() 1U
#define yield_core() (void)0
#define microseconds() 0U

#endif
