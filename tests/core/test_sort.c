// The radix sort, on lists that fit in the cache and lists that do not.
#include "core/sort.h"
#include "support/testing.h"
#include <stdlib.h>

static void assert_sorts(uint32_t count, uint64_t mask) {
    sup_keyed *entries = calloc(2 * (size_t)count + 1, sizeof *entries);
    assert_non_null(entries);
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (sup_keyed){i * 0x9E3779B97F4A7C15U & mask, i};
    sup_sort(entries, entries + count, count);
    uint32_t wrong = 0;
    for (const sup_keyed *e = entries; e < entries + count; e++) {
        wrong += e->item >= count || e->key != (e->item * 0x9E3779B97F4A7C15U & mask);
        if (e > entries)
            wrong += e[-1].key > e->key || (e[-1].key == e->key && e[-1].item >= e->item);
    }
    assert_int_equal(wrong, 0);
    free(entries);
}

TEST(keys_rise_and_ties_keep_their_order) {
    const uint32_t counts[] = {0, 1, 2, 300, 40000};
    const uint64_t masks[] = {0, 0x6, 0x8000000000000001U, 0x0003FFFF000001F0U, UINT64_MAX};
    for (size_t c = 0; c < COUNT_OF(counts); c++)
        for (size_t m = 0; m < COUNT_OF(masks); m++)
            assert_sorts(counts[c], masks[m]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(keys_rise_and_ties_keep_their_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
