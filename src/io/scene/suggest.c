#include "io/scene/suggest.h"

#include <string.h>

enum { LONGEST_COMPARED = 64, MOST_LISTED = 30, SHORTEST_PREFIX = 3 };

int io_find_name(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Lower case, without the marks between words, so that "maxStrain" equals "max_strain".
static size_t fold(const char *text, char *folded) {
    size_t length = 0;
    for (; *text && length < LONGEST_COMPARED; text++)
        if (!strchr("_- ", *text))
            folded[length++] = (char)(*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text);
    return length;
}

// The fewest insertions, deletions, changes and swaps of neighbours that turn one into the other.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            cost[i][j] = i + j;
            if (i > 0 && j > 0)
                cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                     cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

const char *io_nearest_name(const char *word, const char *const *names) {
    char a[LONGEST_COMPARED], b[LONGEST_COMPARED];
    size_t a_length = fold(word, a), least = SIZE_MAX;
    const char *nearest = NULL;
    for (; *names; names++) {
        size_t b_length = fold(*names, b), shared = smaller(a_length, b_length);
        size_t distance = edit_distance(a, a_length, b, b_length);
        bool is_cut_short = shared >= SHORTEST_PREFIX && memcmp(a, b, shared) == 0;
        if (distance < least && (distance <= (a_length + 1) / 3 || is_cut_short)) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}

const char *io_list_names(io_arena *arena, const char *const *names) {
    const char *list = "";
    for (size_t i = 0; names[i]; i++) {
        if (i == MOST_LISTED)
            return io_arena_print(arena, "%s and others", list);
        const char *between = names[i + 1] ? ", " : " or ";
        list = io_arena_print(arena, "%s%s\"%.60s\"", list, i ? between : "", names[i]);
    }
    return list;
}

const char *io_suggest(io_arena *arena, const char *word, const char *const *names) {
    const char *nearest = io_nearest_name(word, names);
    if (nearest)
        return io_arena_print(arena, "did you mean \"%s\"?", nearest);
    if (!names[0])
        return "there are none";
    return io_arena_print(arena, "expected %s", io_list_names(arena, names));
}
