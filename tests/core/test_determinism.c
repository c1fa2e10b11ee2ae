// One hash on every instruction set, schedule and floating-point mode.
#include "reference_scene.h"
#include "rig.h"
#include <fenv.h>
#include <pthread.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

TEST(every_instruction_set_gives_the_same_bits) {
    uint64_t scalar = reference_scene_hash(SUP_ISA_SCALAR, NULL, false);
    assert_int_not_equal(scalar, 0);
    for (sup_isa isa = SUP_ISA_SSE2; sup_isa_name(isa); isa++) {
        if (!sup_isa_available(isa)) {
            sup_world_def def = sup_world_def_default();
            def.isa = isa;
            assert_fails(SUP_ERROR_UNSUPPORTED, sup_isa_name(isa), sup_world_create, &def,
                         &(sup_world *){NULL});
            continue;
        }
        print_message("%s\n", sup_isa_name(isa));
        assert_int_equal(reference_scene_hash(isa, NULL, false), scalar);
    }
}

typedef struct share {
    sup_task *task;
    void *job;
    uint32_t begin, end;
} share;

static void *run_share(void *argument) {
    const share *own = argument;
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | 0x8040); // flush to zero, as a game's workers may
#endif
    assert_int_equal(fesetround(FE_UPWARD), 0);
    own->task(own->begin, own->end, own->job);
    assert_int_equal(fegetround(), FE_UPWARD);
    return NULL;
}

static void run_on_threads(sup_task *task, void *job, uint32_t count, void *calls) {
    enum { MOST = 4 };
    pthread_t threads[MOST];
    share shares[MOST];
    uint32_t used = count < MOST ? count : MOST;
    for (uint32_t i = used; i-- > 0;) {
        shares[i] = (share){task, job, count * i / used, count * (i + 1) / used};
        assert_int_equal(pthread_create(&threads[i], NULL, run_share, &shares[i]), 0);
    }
    for (uint32_t i = 0; i < used; i++)
        pthread_join(threads[i], NULL);
    ++*(int *)calls;
}

TEST(threads_and_their_rounding_modes_change_nothing) {
    int calls = 0;
    assert_int_equal(
        reference_scene_hash(SUP_ISA_AUTO, &(sup_scheduler){run_on_threads, &calls}, false),
        reference_scene_hash(SUP_ISA_AUTO, NULL, false));
    assert_true(calls >= 40); // the scene's steps
}

TEST(the_hash_sees_the_smallest_change) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        rig r = rig_make(grid_mesh(3, 3, 1, 1), SUP_MATERIAL_COTTON);
        r.def.velocity.x = i ? 1 : nextafterf(1, 2);
        rig_start(&r);
        hashes[i] = sup_world_hash(r.world);
        rig_free(&r);
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(threads_and_their_rounding_modes_change_nothing),
        cmocka_unit_test(the_hash_sees_the_smallest_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
