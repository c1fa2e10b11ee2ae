#ifndef SUP_THREADS_SYSTEM_POSIX_H
#define SUP_THREADS_SYSTEM_POSIX_H

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <supple/base.h>
#include <time.h>
#include <unistd.h>

typedef struct system_thread {
    void (*main)(void *user);
    void *user;
    pthread_t handle;
} system_thread;

typedef struct system_gate {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
} system_gate;

static inline void *enter_thread(void *user) {
    const system_thread *thread = user;
    thread->main(thread->user);
    return NULL;
}

// Signals go to the host's own threads, but for the faults that its crash handler must see.
static inline bool start_thread(system_thread *thread) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, (size_t)4 << 20); // some systems give only 128 kB
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    bool started = pthread_create(&thread->handle, &attributes, enter_thread, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

static inline void join_thread(system_thread *thread) {
    pthread_join(thread->handle, NULL);
}

static inline void make_gate(system_gate *gate) {
    pthread_mutex_init(&gate->mutex, NULL);
    pthread_cond_init(&gate->condition, NULL);
}

static inline void free_gate(system_gate *gate) {
    pthread_cond_destroy(&gate->condition);
    pthread_mutex_destroy(&gate->mutex);
}

static inline void lock_gate(system_gate *gate) {
    pthread_mutex_lock(&gate->mutex);
}

static inline void unlock_gate(system_gate *gate) {
    pthread_mutex_unlock(&gate->mutex);
}

static inline void await_gate(system_gate *gate) {
    pthread_cond_wait(&gate->condition, &gate->mutex);
}

static inline void signal_gate(system_gate *gate) {
    pthread_cond_signal(&gate->condition);
}

static inline uint32_t count_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (uint32_t)cores : 1;
}

static inline void yield_core(void) {
    sched_yield();
}

static inline uint64_t microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

#endif
