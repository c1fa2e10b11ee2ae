#include "rollback.h"

#include <string.h>

enum { TURNS_AWAY = 8, TURNS_AGAIN = 14 };

saved save(sup_world *world) {
    size_t size = sup_world_snapshot_size(world);
    saved made = {malloc(size), size};
    assert_ok(sup_world_snapshot, world, made.bytes, size);
    return made;
}

// The host's calls and its steps take turns, so that some snapshots fall between the two.
static void play_turn(const stage *s, stage_kind kind, uint64_t seed, int turn) {
    seed = (seed * 1000003 + (uint64_t)turn) * 0x9E3779B97F4A7C15U;
    seed ^= seed >> 32;
    double chance = random_between(&seed, 0, 1), pace = kind == STAGE_BEDROOM ? 8 : 2;
    if (turn % 2 == 1)
        assert_ok(sup_world_step, s->world, STEP * (chance < 0.3 ? 1 : (chance - 0.3) * pace));
    else if (kind != STAGE_BEDROOM || chance < 0.03)
        stage_meddle(s, seed);
}

// Reads do some of the next step's work, so some turns go without.
static bool is_read(int turn) {
    return turn % 5 != 2;
}

static void assert_sight(const stage *s, const sight *expected, uint64_t seed, int from, int turn) {
    sight seen = stage_look(s);
    for (size_t at = 0; at < sizeof seen; at += sizeof seen.world)
        if (memcmp((char *)&seen + at, (const char *)expected + at, sizeof seen.world) != 0)
            fail_msg("seed %d, restored to turn %d: digest %d differs at turn %d", (int)seed, from,
                     (int)(at / sizeof seen.world), turn);
}

void assert_rollback(stage_kind kind, uint64_t seed, int frames, int jumps) {
    int turns = 2 * frames;
    stage both[2] = {stage_make(kind, NULL),
                     stage_make_for(kind, NULL, seed % 2 ? SUP_ISA_AUTO : SUP_ISA_SCALAR)};
    saved *snapshots = calloc((size_t)turns, sizeof *snapshots);
    sight *sights = calloc((size_t)turns, sizeof *sights);
    for (int turn = 0; turn < turns; turn++) {
        snapshots[turn] = save(both->world);
        if (is_read(turn))
            sights[turn] = stage_look(both);
        play_turn(both, kind, seed, turn);
    }
    uint64_t dice = seed;
    for (int jump = 0; jump < jumps; jump++) {
        const stage *s = &both[jump % 2];
        const saved *other = &snapshots[(int)random_between(&dice, 0, turns)];
        if (jump % 3 == 2) // a future that mixes the settings of one moment with another's state
            assert_ok(sup_world_restore, s->world, other->bytes, other->size,
                      SUP_RESTORE_KEEP_SETTINGS);
        for (int turn = (int)random_between(&dice, 0, TURNS_AWAY); jump != 1 && turn-- > 0;)
            play_turn(s, kind == STAGE_BEDROOM ? STAGE_PARADE : kind, seed + 1 + jump, turn);
        int from = jump == 2 ? 0 : (int)random_between(&dice, 0, turns);
        assert_ok(sup_world_restore, s->world, snapshots[from].bytes, snapshots[from].size,
                  SUP_RESTORE_ALL);
        for (int turn = from; turn < turns && turn < from + TURNS_AGAIN; turn++) {
            if (is_read(turn))
                assert_sight(s, &sights[turn], seed, from, turn);
            play_turn(s, kind, seed, turn);
        }
    }
    for (int turn = 0; turn < turns; turn++)
        free(snapshots[turn].bytes);
    free(snapshots);
    free(sights);
    stage_free(&both[0]);
    stage_free(&both[1]);
}
