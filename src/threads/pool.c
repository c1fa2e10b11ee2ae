// A job is dealt out in equal shares, always in the same order, so that a thread finds its items in
// its own caches. A thread works through its share from the front, and then helps the others from
// the back. The caller waits for items, never for threads, so one that is late holds nobody up.
#define _GNU_SOURCE // NOLINT: the name is the C library's

#include "core/error.h"
#include "core/memory.h"
#include "threads/system.h"
#include <stdatomic.h>
#include <supple/threads.h>

// Microseconds of waiting after which a thread offers its core to others, and goes to sleep. The
// gaps within a step are shorter, and those between frames far longer.
enum { YIELDS_AFTER = 20, SLEEPS_AFTER = 200 };

enum { SPINS_A_GLANCE = 32 }; // at the clock

// A thread takes this fraction of a share at a time, which leaves the rest to be helped with.
enum { BITES = 4 };

typedef struct sleeper {
    _Alignas(64) atomic_bool is_asleep;
    system_gate gate;
} sleeper;

// One for each thread. The first is the caller's.
typedef struct seat {
    _Alignas(64) _Atomic uint64_t share; // the items left: begin, and end in the high half
    atomic_uint deals;                   // changes with each share
    atomic_uint players;                 // seats that have one of this job
    sup_task *task;                      // these two may be read only by one who holds an item
    void *job;
    sleeper sleeper;
    system_thread thread;
    sup_thread_pool *pool;
    uint32_t index;
} seat;

struct sup_thread_pool {
    sup_pool memory;
    seat *seats;
    uint32_t size;
    atomic_bool is_ending;
    _Alignas(64) atomic_bool is_busy;
    uint32_t items_dealt, jobs_dealt; // ever, modulo 2^32
    _Alignas(64) atomic_uint items_done;
};

static bool is_met(const atomic_uint *counter, uint32_t value, bool equals) {
    return (atomic_load_explicit(counter, memory_order_acquire) == value) == equals;
}

static bool spin_until(const atomic_uint *counter, uint32_t value, bool equals) {
    for (uint64_t start = 0;;) {
        for (int i = 0; i < SPINS_A_GLANCE; i++) {
            if (is_met(counter, value, equals))
                return true;
            relax_core();
        }
        uint64_t now = microseconds();
        start = start ? start : now;
        if (now - start >= SLEEPS_AFTER)
            return false;
        if (now - start >= YIELDS_AFTER)
            yield_core();
    }
}

// Until the counter `equals` the value, or does not. Whoever changes it then calls wake(). Both
// exchange the flag, so either this sees the change or that sees the sleeper.
static void wait_until(sleeper *self, const atomic_uint *counter, uint32_t value, bool equals) {
    while (!spin_until(counter, value, equals)) {
        lock_gate(&self->gate);
        atomic_exchange(&self->is_asleep, true);
        while (!is_met(counter, value, equals) && atomic_load(&self->is_asleep))
            await_gate(&self->gate);
        atomic_exchange(&self->is_asleep, false);
        unlock_gate(&self->gate);
    }
}

static void wake(sleeper *other) {
    if (!atomic_exchange(&other->is_asleep, false))
        return;
    lock_gate(&other->gate); // it is now either waiting or gone
    unlock_gate(&other->gate);
    signal_gate(&other->gate);
}

static uint64_t share_of(uint32_t begin, uint32_t end) {
    return (uint64_t)end << 32 | begin;
}

// Returns the number of items done. A share that was read during an earlier job does no harm: the
// exchange succeeds only if the present one has the same items left.
static uint32_t work_through(seat *owner, bool from_front) {
    uint32_t done = 0;
    uint64_t share = atomic_load_explicit(&owner->share, memory_order_relaxed);
    for (uint32_t begin, end; (begin = (uint32_t)share) < (end = (uint32_t)(share >> 32));) {
        uint32_t bite = (end - begin - 1) / BITES + 1, first = from_front ? begin : end - bite;
        uint64_t rest = from_front ? share_of(begin + bite, end) : share_of(begin, first);
        if (!atomic_compare_exchange_weak(&owner->share, &share, rest))
            continue;
        owner->task(first, first + bite, owner->job);
        done += bite;
        share = rest;
    }
    return done;
}

static void take_part(seat *self) {
    sup_thread_pool *pool = self->pool;
    uint32_t players = atomic_load_explicit(&self->players, memory_order_relaxed);
    // Waking is slow, so each thread wakes two more.
    for (uint32_t i = 2 * self->index + 1; i < players && i <= 2 * self->index + 2; i++)
        wake(&pool->seats[i].sleeper);
    for (uint32_t i = 0; i < players; i++) {
        uint32_t done = work_through(&pool->seats[(self->index + i) % players], i == 0);
        if (done == 0)
            continue;
        atomic_fetch_add(&pool->items_done, done);
        if (self->index > 0)
            wake(&pool->seats[0].sleeper);
    }
}

static void serve(void *user) {
    seat *self = user;
    for (uint32_t deals = 0;;) {
        wait_until(&self->sleeper, &self->deals, deals, false);
        deals = atomic_load(&self->deals);
        if (atomic_load(&self->pool->is_ending))
            return;
        take_part(self);
    }
}

static void run(sup_task *task, void *job, uint32_t count, void *user) {
    sup_thread_pool *pool = user;
    if (count <= 1 || atomic_exchange(&pool->is_busy, true)) {
        if (count > 0)
            task(0, count, job);
        return;
    }
    uint32_t players = count < pool->size ? count : pool->size;
    pool->items_dealt += count;
    pool->jobs_dealt++;
    for (uint32_t i = players; i-- > 0;) { // a thread is dealt to after those that it wakes
        seat *each = &pool->seats[i];
        each->task = task;
        each->job = job;
        atomic_store_explicit(&each->players, players, memory_order_relaxed);
        atomic_store_explicit(&each->share,
                              share_of((uint32_t)((uint64_t)count * i / players),
                                       (uint32_t)((uint64_t)count * (i + 1) / players)),
                              memory_order_release);
        atomic_store_explicit(&each->deals, pool->jobs_dealt, memory_order_release);
    }
    take_part(pool->seats);
    wait_until(&pool->seats->sleeper, &pool->items_done, pool->items_dealt, true);
    atomic_store_explicit(&pool->is_busy, false, memory_order_release);
}

static bool fill_seat(sup_thread_pool *pool, uint32_t index) {
    seat *self = &pool->seats[index];
    self->pool = pool;
    self->index = index;
    self->thread = (system_thread){.main = serve, .user = self};
    make_gate(&self->sleeper.gate);
    if (index == 0 || start_thread(&self->thread))
        return true;
    free_gate(&self->sleeper.gate);
    return false;
}

sup_status sup_thread_pool_create(uint32_t thread_count, const sup_allocator *allocator,
                                  sup_thread_pool **pool, sup_error *error) {
    SUP_REQUIRE(pool, error);
    SUP_TRY(sup_allocator_check(allocator, error));
    if (thread_count > SUP_MAX_THREADS)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "thread_count is %u; expected %u at most",
                        thread_count, (uint32_t)SUP_MAX_THREADS);
    uint32_t wanted = thread_count ? thread_count : count_cores();
    wanted = wanted < SUP_MAX_THREADS ? wanted : SUP_MAX_THREADS;
    sup_thread_pool *made = SUP_NEW_OWNER(allocator, sup_thread_pool);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    made->seats = SUP_TAKE(&made->memory, seat, wanted);
    if (!made->seats) {
        sup_pool_free(&made->memory);
        return SUP_FAIL_MEMORY(error);
    }
    while (made->size < wanted && fill_seat(made, made->size))
        made->size++;
    *pool = made;
    return SUP_OK;
}

void sup_thread_pool_destroy(sup_thread_pool *pool) {
    if (!pool)
        return;
    atomic_store(&pool->is_ending, true);
    for (uint32_t i = 1; i < pool->size; i++) {
        atomic_fetch_add(&pool->seats[i].deals, 1);
        wake(&pool->seats[i].sleeper);
    }
    for (uint32_t i = 1; i < pool->size; i++)
        join_thread(&pool->seats[i].thread);
    for (uint32_t i = 0; i < pool->size; i++)
        free_gate(&pool->seats[i].sleeper.gate);
    sup_pool_free(&pool->memory);
}

uint32_t sup_thread_pool_size(const sup_thread_pool *pool) {
    return pool ? pool->size : 1;
}

sup_scheduler sup_thread_pool_scheduler(sup_thread_pool *pool) {
    return sup_thread_pool_size(pool) > 1 ? (sup_scheduler){run, pool} : (sup_scheduler){0};
}
