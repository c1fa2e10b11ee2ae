#include "io/scene/suggest.h"

#include "io/support/spelling.h"
#include <string.h>

enum {
    LONGEST_COMPARED = 64,
    MOST_LISTED = 30,
    MOST_GLANCED = 24,
    MOST_SUGGESTED = 3,
    SHORTEST_PART = 3
};

int io_find_name(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (io_same_name(names[i], name))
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
// Wildcards in `a` cost nothing.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            cost[i][j] = i + j;
            if (i > 0 && a[i - 1] == '*')
                cost[i][j] = j > 0 ? smaller(cost[i - 1][j], cost[i][j - 1]) : cost[i - 1][j];
            else if (i > 0 && j > 0)
                cost[i][j] =
                    smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                            cost[i - 1][j - 1] + (a[i - 1] != b[j - 1] && a[i - 1] != '?'));
            else if (i > 0)
                cost[i][j] = cost[i - 1][j] + 1;
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

// SIZE_MAX unless the folded `word` looks like a slip for `name`, or like its start.
static size_t slip_distance(const char *word, size_t length, const char *name) {
    char folded[LONGEST_COMPARED];
    size_t folded_length = fold(name, folded), shared = smaller(length, folded_length);
    size_t distance = edit_distance(word, length, folded, folded_length), letters = 0;
    for (size_t i = 0; i < length; i++)
        letters += word[i] != '*' && word[i] != '?';
    bool is_cut_short = shared >= SHORTEST_PART && memcmp(word, folded, shared) == 0;
    return distance <= (letters + 1) / 3 || is_cut_short ? distance : SIZE_MAX;
}

// The first few of the names that are equally near, and then null.
static void find_nearest(const char *word, const char *const *names,
                         const char *nearest[MOST_SUGGESTED + 1]) {
    char folded[LONGEST_COMPARED];
    size_t length = fold(word, folded), least = SIZE_MAX, count = 0;
    nearest[0] = NULL;
    for (; *names; names++) {
        size_t distance = slip_distance(folded, length, *names);
        if (distance == SIZE_MAX || distance > least)
            continue;
        count = distance < least ? 0 : count;
        least = distance;
        nearest[count] = NULL;
        if (count < MOST_SUGGESTED && io_find_name(nearest, *names) < 0)
            nearest[count++] = *names;
        nearest[count] = NULL;
    }
}

const char *io_nearest_name(const char *word, const char *const *names) {
    const char *nearest[MOST_SUGGESTED + 1];
    find_nearest(word, names, nearest);
    return nearest[0];
}

// Of a term's rows, the first whose key the object takes counts.
static const struct {
    const char *term, *key;
} terms[] = {{"plane", "grid"},
             {"quad", "grid"},
             {"sphere", "icosphere"},
             {"cube", "box"},
             {"cylinder", "tube"},
             {"cylinder", "capsule"},
             {"floor", "plane"},
             {"ground", "plane"},
             {"cloth", "soft_bodies"},
             {"bodies", "soft_bodies"},
             {"ropes", "soft_bodies"},
             {"particles", "emitters"},
             {"effects", "emitters"},
             {"hair", "chains"},
             {"objects", "nodes"},
             {"animation", "clip"},
             {"animations", "clips"},
             {"translation", "position"},
             {"location", "position"},
             {"bone", "parent"},
             {"bone", "node"},
             {"bones", "roots"},
             {"material", "preset"},
             {"preset", "material"},
             {"stiffness", "frequency"},
             {"bounce", "restitution"},
             {"bounciness", "restitution"},
             {"lifetime", "life"},
             {"opacity", "alpha"}};

const char *io_key_for_term(const char *word, const char *const *keys) {
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        if (strcmp(word, terms[i].term) == 0 && io_find_name(keys, terms[i].key) >= 0)
            return terms[i].key;
    return NULL;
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
    const char *nearest[MOST_SUGGESTED + 1];
    find_nearest(word, names, nearest);
    // A list too long to read at a glance is searched for parts too: "head" in "J_Bip_C_Head".
    size_t count = 0;
    while (count <= MOST_GLANCED && names[count])
        count++;
    if (!nearest[0] && count > MOST_GLANCED && strlen(word) >= SHORTEST_PART)
        find_nearest(io_arena_print(arena, "*%s*", word), names, nearest);
    if (nearest[0])
        return io_arena_print(arena, "did you mean %s?", io_list_names(arena, nearest));
    if (!names[0])
        return "there are none";
    return io_arena_print(arena, "expected %s", io_list_names(arena, names));
}
