// The built-in pool, apart from any world.
#include "ledger.h"
#include "rig.h"
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

enum { MOST_ITEMS = 200 };

static sup_thread_pool *pool_of(uint32_t threads) {
    sup_thread_pool *pool = NULL;
    assert_int_equal(sup_thread_pool_create(threads, NULL, &pool, NULL), SUP_OK);
    return pool;
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void nap(long microseconds) {
    nanosleep(&(struct timespec){0, 1000 * microseconds}, NULL);
}

typedef struct tally {
    sup_scheduler scheduler;
    uint32_t rounds;
    bool nests;
    uint32_t visits[MOST_ITEMS]; // not atomic, so that ThreadSanitizer checks the pool's ordering
    atomic_uint mistakes;
} tally;

static void *play_rounds(void *user);

static void visit(uint32_t begin, uint32_t end, void *user) {
    tally *t = user;
    t->mistakes += begin >= end;
    for (uint32_t i = begin; i < end; i++)
        t->visits[i]++;
    if (t->nests) {
        tally inner = {.scheduler = t->scheduler, .rounds = 3};
        play_rounds(&inner);
        t->mistakes += inner.mistakes;
    }
}

static void *play_rounds(void *user) {
    tally *t = user;
    for (uint32_t round = 0; round < t->rounds; round++) {
        uint32_t count = round % 3 ? round * 37 % MOST_ITEMS : round % 7;
        t->scheduler.run(visit, t, count, t->scheduler.user);
        for (uint32_t i = 0; i < MOST_ITEMS; i++) {
            if (t->visits[i] != (i < count))
                t->mistakes++;
            t->visits[i] = 0;
        }
        if (round % 500 == 499)
            nap(400); // about when the threads fall asleep
    }
    return NULL;
}

TEST(each_item_is_done_once_by_any_number_of_threads) {
    const uint32_t sizes[] = {2, 3, 17};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        sup_thread_pool *pool = pool_of(sizes[i]);
        assert_int_equal(sup_thread_pool_size(pool), sizes[i]);
        tally t = {.scheduler = sup_thread_pool_scheduler(pool), .rounds = 3000};
        play_rounds(&t);
        assert_int_equal(t.mistakes, 0);
        sup_thread_pool_destroy(pool);
    }
}

TEST(threads_may_share_it_and_tasks_may_call_it) {
    sup_thread_pool *pool = pool_of(3);
    tally tallies[3];
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) {
        tallies[i] =
            (tally){.scheduler = sup_thread_pool_scheduler(pool), .rounds = 1000, .nests = i > 0};
        assert_int_equal(pthread_create(&threads[i], NULL, play_rounds, &tallies[i]), 0);
    }
    for (int i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(tallies[i].mistakes, 0);
    }
    sup_thread_pool_destroy(pool);
}

typedef struct meeting {
    uint32_t expected;
    atomic_uint present, met;
    pthread_t threads[MOST_ITEMS];
} meeting;

// Each item waits for all the others to start, which takes a thread for each.
static void meet(uint32_t begin, uint32_t end, void *user) {
    meeting *m = user;
    m->threads[begin] = pthread_self();
    m->present++;
    for (double start = seconds_on(CLOCK_MONOTONIC);
         m->present < m->expected && seconds_on(CLOCK_MONOTONIC) < start + 20;)
        nap(100);
    m->met += m->present == m->expected && end == begin + 1;
}

TEST(sleeping_threads_all_wake_and_each_gets_the_same_item_again) {
    sup_thread_pool *pool = pool_of(8);
    sup_scheduler scheduler = sup_thread_pool_scheduler(pool);
    meeting meetings[2] = {{.expected = 8}, {.expected = 8}};
    for (int i = 0; i < 2; i++) {
        nap(50000);
        scheduler.run(meet, &meetings[i], 8, scheduler.user);
        assert_int_equal(meetings[i].met, 8);
    }
    assert_true(pthread_equal(meetings[0].threads[0], pthread_self()));
    for (int i = 0; i < 8; i++)
        assert_true(pthread_equal(meetings[0].threads[i], meetings[1].threads[i]));
    sup_thread_pool_destroy(pool);
}

static void hold_the_first(uint32_t begin, uint32_t end, void *user) {
    meeting *m = user;
    for (double start = seconds_on(CLOCK_MONOTONIC);
         begin == 0 && m->present + end < m->expected && seconds_on(CLOCK_MONOTONIC) < start + 20;)
        nap(100);
    if (begin == 0)
        m->met = m->present;
    m->present += end - begin;
}

TEST(others_take_over_from_a_thread_that_is_held_up) {
    sup_thread_pool *pool = pool_of(2);
    sup_scheduler scheduler = sup_thread_pool_scheduler(pool);
    meeting m = {.expected = 8};
    scheduler.run(hold_the_first, &m, 8, scheduler.user);
    assert_int_equal(m.met, 7);
    sup_thread_pool_destroy(pool);
}

TEST(it_burns_no_core_between_frames) {
    sup_thread_pool *pool = pool_of(4);
    tally t = {.scheduler = sup_thread_pool_scheduler(pool), .rounds = 10};
    play_rounds(&t);
    double before = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    nap(100000);
    assert_true(seconds_on(CLOCK_PROCESS_CPUTIME_ID) - before < 0.02);
    sup_thread_pool_destroy(pool);
}

TEST(a_pool_of_one_is_no_scheduler) {
    sup_thread_pool *one = pool_of(1), *all = pool_of(0);
    assert_null(sup_thread_pool_scheduler(one).run);
    assert_null(sup_thread_pool_scheduler(NULL).run);
    assert_in_range(sup_thread_pool_size(all), 1, SUP_MAX_THREADS);
    sup_thread_pool_destroy(one);
    sup_thread_pool_destroy(all);
    sup_thread_pool_destroy(NULL);
}

TEST(it_refuses_bad_arguments_and_survives_each_failed_allocation) {
    sup_thread_pool *pool = NULL;
    assert_fails(SUP_ERROR_LIMIT, "thread_count is 1025", sup_thread_pool_create, 1025, NULL,
                 &pool);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "pool", sup_thread_pool_create, 2, NULL, NULL);
    for (long fail_at = 1; !pool; fail_at++) {
        ledger book = {.fail_at = fail_at};
        sup_allocator allocator = ledger_allocator(&book);
        sup_status status = sup_thread_pool_create(3, &allocator, &pool, NULL);
        assert_int_equal(status, book.calls >= fail_at ? SUP_ERROR_OUT_OF_MEMORY : SUP_OK);
        assert_true(book.calls > 0);
        sup_thread_pool_destroy(pool);
        assert_int_equal(book.held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_is_done_once_by_any_number_of_threads),
        cmocka_unit_test(threads_may_share_it_and_tasks_may_call_it),
        cmocka_unit_test(sleeping_threads_all_wake_and_each_gets_the_same_item_again),
        cmocka_unit_test(others_take_over_from_a_thread_that_is_held_up),
        cmocka_unit_test(it_burns_no_core_between_frames),
        cmocka_unit_test(a_pool_of_one_is_no_scheduler),
        cmocka_unit_test(it_refuses_bad_arguments_and_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
