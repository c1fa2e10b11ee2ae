// cmocka, and the few checks and files that every test folder wants.
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define TEST(name) static void name(void **state __attribute__((unused)))

// Fails on NaN too.
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (double)(expected) - (tolerance), (double)(expected) + (tolerance))
#define assert_below(value, limit) assert_between(value, -INFINITY, limit)
#define assert_above(value, limit) assert_between(value, limit, INFINITY)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_between(double value, double low, double high, const char *expression, const char *file,
                   int line);
void check_contains(const char *text, const char *part, const char *file, int line);

// The next of a seeded sequence, from `low` to `high`.
double random_between(uint64_t *seed, double low, double high);

// Paths returned below last until the program ends.

// A file under ../shared/assets. Skips the test if that folder is absent.
const char *shared_asset(const char *name);

// A path in a temporary folder that is removed when the program ends.
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const void *data, size_t size);
const char *scratch_text(const char *name, const char *text);

#endif
