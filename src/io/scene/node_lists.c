#include "io/scene/node_lists.h"

#include "io/model/lineage.h"
#include "io/scene/names.h"
#include "io/scene/patterns.h"
#include "io/support/spelling.h"
#include <stdlib.h>
#include <string.h>

typedef struct scene_candidate {
    const char *name, *full_name; // without and with "OWNER/"
    uint32_t node;
} candidate;

typedef struct search {
    scene_loader *loader;
    scene_node_list allowed; // none for all
    bool *is_listed;
    candidate *candidates; // in order; made when first needed
    uint32_t candidate_count;
    scene_node_list list;
} search;

scene_node_list scene_list_below(const scene_loader *loader, const uint32_t *tops, uint32_t count) {
    scene_node_list list = {0};
    bool *is_top = IO_ALLOCATE(bool, loader->node_count);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_top[tops[i]])
            *IO_APPEND(list.nodes, list.count) = tops[i];
        is_top[tops[i]] = true;
    }
    for (uint32_t i = 0; i < list.count; i++)
        for (uint32_t n = loader->nodes[list.nodes[i]].first_child; n;
             n = loader->nodes[n].next_sibling)
            if (!is_top[n])
                *IO_APPEND(list.nodes, list.count) = n;
    free(is_top);
    if (list.count > 0)
        qsort(list.nodes, list.count, sizeof *list.nodes, io_compare_nodes);
    return list;
}

uint32_t scene_place_among(scene_node_list list, uint32_t node) {
    const uint32_t *found =
        list.count ? bsearch(&node, list.nodes, list.count, sizeof node, io_compare_nodes) : NULL;
    return found ? (uint32_t)(found - list.nodes) : IO_NONE;
}

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    int order = io_compare_naturally(a->full_name, b->full_name);
    return order != 0 ? order : (a->node > b->node) - (a->node < b->node);
}

static candidate make_candidate(scene_loader *loader, uint32_t node) {
    const io_node *nodes = loader->scene->stage.nodes;
    const char *name = io_composed(&loader->reader->arena, nodes[node].name);
    if (loader->nodes[node].owner == IO_NONE)
        return (candidate){name, name, node};
    const char *owner = io_composed(&loader->reader->arena, nodes[loader->nodes[node].owner].name);
    size_t length = strlen(owner);
    if (strncmp(name, owner, length) == 0 && name[length] == '/')
        return (candidate){name + length + 1, name, node};
    return (candidate){name, io_arena_print(&loader->reader->arena, "%s/%s", owner, name), node};
}

static void list_candidates(search *s) {
    scene_loader *loader = s->loader;
    if (!s->candidates && !s->allowed.nodes) {
        s->candidates = loader->candidates;
        s->candidate_count = loader->candidate_count;
    }
    if (s->candidates)
        return;
    uint32_t count = s->allowed.nodes ? s->allowed.count : loader->node_count;
    s->candidates = IO_ALLOCATE(candidate, count);
    for (uint32_t i = 0; i < count; i++) {
        candidate next = make_candidate(loader, s->allowed.nodes ? s->allowed.nodes[i] : i);
        if (*next.name)
            s->candidates[s->candidate_count++] = next;
    }
    qsort(s->candidates, s->candidate_count, sizeof *s->candidates, compare_candidates);
    if (!s->allowed.nodes) {
        loader->candidates = io_arena_adopt(&loader->reader->arena, s->candidates);
        loader->candidate_count = s->candidate_count;
    }
}

static void take(search *s, uint32_t node) {
    if (!s->is_listed[node])
        *IO_APPEND(s->list.nodes, s->list.count) = node;
    s->is_listed[node] = s->loader->nodes[node].is_used = true;
}

static void refuse_unmatched(const search *s, const scene_value *item, const char *pattern) {
    scene_loader *loader = s->loader;
    const char **names = IO_ALLOCATE(const char *, s->candidate_count + 1);
    for (uint32_t i = 0; i < s->candidate_count; i++) {
        const candidate *at = &s->candidates[i];
        names[i] = strchr(pattern, '/') ? at->full_name : at->name;
    }
    scene_unknown(loader->reader, item, s->allowed.nodes ? "node of this model" : "node", pattern,
                  names);
    free(names);
}

static void take_matches(search *s, const scene_value *item, const char *pattern) {
    scene_loader *loader = s->loader;
    list_candidates(s);
    pattern = io_composed(&loader->reader->arena, pattern);
    bool is_matched = false, is_qualified = strchr(pattern, '/') != NULL;
    uint32_t owner = IO_NONE; // of the matches whose names other nodes have too
    for (const candidate *at = s->candidates; at < s->candidates + s->candidate_count; at++) {
        bool by_name = io_matches_pattern(at->name, pattern);
        if (!by_name && !(is_qualified && io_matches_pattern(at->full_name, pattern)))
            continue;
        if (by_name && scene_look_up_node(loader, at->name) == SCENE_SEVERAL_NODES) {
            if (owner != IO_NONE && owner != loader->nodes[at->node].owner) {
                scene_error(loader->reader, item,
                            "several models have a node called \"%.200s\"; write NODE/%.200s, "
                            "where NODE has the model",
                            at->name, pattern);
                return;
            }
            owner = loader->nodes[at->node].owner;
        }
        take(s, at->node);
        is_matched = true;
    }
    if (!is_matched && !loader->lacks_names)
        refuse_unmatched(s, item, pattern);
}

static void take_item(search *s, const scene_value *item) {
    const char *name = scene_string(s->loader->reader, item);
    if (!name)
        return;
    uint32_t node = scene_look_up_node(s->loader, name);
    if (node < s->loader->node_count &&
        (!s->allowed.nodes || scene_place_among(s->allowed, node) != IO_NONE))
        take(s, node);
    else if (s->allowed.nodes || io_is_pattern(name))
        take_matches(s, item, name);
    else
        scene_find_node(s->loader, item); // for its error
}

scene_node_list scene_find_nodes(scene_loader *loader, const scene_value *value, uint32_t within) {
    uint32_t count = scene_list(loader->reader, value);
    if (count == 0)
        return (scene_node_list){0};
    search s = {.loader = loader,
                .allowed = scene_list_below(loader, &within, within != IO_NONE),
                .is_listed = IO_ALLOCATE(bool, loader->node_count)};
    for (uint32_t i = 0; i < count; i++)
        take_item(&s, &value->items[i]);
    free(s.is_listed);
    if (s.allowed.nodes)
        free(s.candidates);
    free(s.allowed.nodes);
    s.list.nodes = io_arena_adopt(&loader->reader->arena,
                                  io_resize(s.list.nodes, s.list.count + 1, sizeof(uint32_t)));
    return s.list;
}
