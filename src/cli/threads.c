#include "cli/threads.h"

#include "io/support/memory.h"
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { RANGES_PER_THREAD = 4 }; // so that a slow range does not leave the others idle

typedef struct pool {
    pthread_mutex_t mutex; // guards all below
    pthread_cond_t has_work, is_done;
    pthread_t *workers;
    uint32_t worker_count, most_workers;
    bool is_stopping;
    sup_task *task;
    void *job;
    uint32_t next, count, range_size, finished;
} pool;

// Holds the mutex on entry and on return.
static void take_ranges(pool *p) {
    while (p->next < p->count) {
        uint32_t begin = p->next;
        uint32_t end = p->count - begin > p->range_size ? begin + p->range_size : p->count;
        sup_task *task = p->task;
        void *job = p->job;
        p->next = end;
        pthread_mutex_unlock(&p->mutex);
        task(begin, end, job);
        pthread_mutex_lock(&p->mutex);
        p->finished += end - begin;
    }
}

static void *work(void *user) {
    pool *p = user;
    sigset_t all; // signals go to the main thread, which knows when it may be stopped
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    pthread_mutex_lock(&p->mutex);
    while (!p->is_stopping) {
        take_ranges(p);
        if (p->finished == p->count)
            pthread_cond_signal(&p->is_done);
        pthread_cond_wait(&p->has_work, &p->mutex);
    }
    pthread_mutex_unlock(&p->mutex);
    return NULL;
}

// Only as many as a job has had work for. If the system refuses one, the others do its share.
static void hire_workers(pool *p, uint32_t wanted) {
    while (p->worker_count < wanted && p->worker_count < p->most_workers) {
        if (pthread_create(&p->workers[p->worker_count], NULL, work, p) == 0)
            p->worker_count++;
        else
            p->most_workers = p->worker_count;
    }
}

static void run(sup_task *task, void *job, uint32_t count, void *user) {
    pool *p = user;
    if (count <= 1) {
        task(0, count, job);
        return;
    }
    pthread_mutex_lock(&p->mutex);
    hire_workers(p, count - 1);
    p->task = task;
    p->job = job;
    p->count = count;
    p->next = p->finished = 0;
    p->range_size = 1 + (count - 1) / (RANGES_PER_THREAD * (p->worker_count + 1));
    pthread_cond_broadcast(&p->has_work);
    take_ranges(p);
    while (p->finished < count)
        pthread_cond_wait(&p->is_done, &p->mutex);
    pthread_mutex_unlock(&p->mutex);
}

sup_scheduler cli_start_threads(uint32_t count) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (count == 0 && cores > 0)
        count = (uint32_t)cores;
    if (count <= 1)
        return (sup_scheduler){0};
    pool *p = IO_ALLOCATE(pool, 1);
    pthread_mutex_init(&p->mutex, NULL);
    pthread_cond_init(&p->has_work, NULL);
    pthread_cond_init(&p->is_done, NULL);
    p->most_workers = count - 1;
    p->workers = IO_ALLOCATE(pthread_t, p->most_workers);
    return (sup_scheduler){run, p};
}

void cli_stop_threads(sup_scheduler scheduler) {
    pool *p = scheduler.user;
    if (!p)
        return;
    pthread_mutex_lock(&p->mutex);
    p->is_stopping = true;
    pthread_cond_broadcast(&p->has_work);
    pthread_mutex_unlock(&p->mutex);
    for (uint32_t i = 0; i < p->worker_count; i++)
        pthread_join(p->workers[i], NULL);
    pthread_cond_destroy(&p->has_work);
    pthread_cond_destroy(&p->is_done);
    pthread_mutex_destroy(&p->mutex);
    free(p->workers);
    free(p);
}
