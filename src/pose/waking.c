// Keeps the list of the nodes that may change, so that the rest cost nothing.
#include "pose/pose.h"

#include "core/math.h"

// One to reach its place, and one in which what rides on it is seen to stand still.
enum { STEPS_TO_SLEEP = 2 };

static sup_pose_node *next_beside(const sup_pose_node *node, const sup_pose_node *top) {
    while (node != top && !node->next_sibling)
        node = node->parent;
    return node == top ? NULL : node->next_sibling;
}

sup_pose_node *sup_pose_next_below(const sup_pose_node *node, const sup_pose_node *top) {
    return node->first_child ? node->first_child : next_beside(node, top);
}

static void append(sup_pose *pose, sup_pose_node *node) {
    node->awake = true;
    node->last_awake = pose->last_awake;
    node->next_awake = NULL;
    *(pose->last_awake ? &pose->last_awake->next_awake : &pose->first_awake) = node;
    pose->last_awake = node;
}

static void put_to_sleep(sup_pose *pose, sup_pose_node *node) {
    node->awake = false;
    *(node->last_awake ? &node->last_awake->next_awake : &pose->first_awake) = node->next_awake;
    *(node->next_awake ? &node->next_awake->last_awake : &pose->last_awake) = node->last_awake;
}

void sup_pose_wake(sup_pose_node *top) {
    top->still_steps = 0;
    for (sup_pose_node *node = top; node;) {
        if (node->awake) {
            top->pose->is_unordered |= node != top;
            node = next_beside(node, top);
        } else {
            append(top->pose, node);
            node = sup_pose_next_below(node, top);
        }
    }
}

void sup_pose_suspend(sup_pose_node *top, bool suspends) {
    if (top->suspends == suspends)
        return;
    top->suspends = suspends;
    for (sup_pose_node *node = top; suspends && node; node = sup_pose_next_below(node, top))
        node->suspended = true;
    sup_pose_wake(top);
}

void sup_pose_link(sup_pose_node *node) {
    sup_pose_node *parent = node->parent;
    if (!parent)
        return;
    parent->users++;
    node->suspended = parent->suspended;
    node->next_sibling = parent->first_child;
    if (node->next_sibling)
        node->next_sibling->last_sibling = node;
    parent->first_child = node;
    if (parent->awake)
        sup_pose_wake(node);
}

void sup_pose_unlink(sup_pose_node *node) {
    if (node->awake)
        put_to_sleep(node->pose, node);
    if (!node->parent)
        return;
    node->parent->users--;
    *(node->last_sibling ? &node->last_sibling->next_sibling : &node->parent->first_child) =
        node->next_sibling;
    if (node->next_sibling)
        node->next_sibling->last_sibling = node->last_sibling;
}

void sup_pose_order(sup_pose *pose) {
    if (!pose->is_unordered)
        return;
    sup_pose_node *tops = NULL;
    SUP_EACH_AWAKE (node, pose) {
        if (node->parent && node->parent->awake)
            continue;
        node->last_awake = tops;
        tops = node;
    }
    pose->first_awake = pose->last_awake = NULL;
    while (tops) {
        sup_pose_node *top = tops;
        tops = top->last_awake;
        for (sup_pose_node *node = top; node; node = sup_pose_next_below(node, top))
            append(pose, node);
    }
    pose->is_unordered = false;
}

// A parent is made before its children.
void sup_pose_list_awake(sup_pose *pose) {
    pose->first_awake = pose->last_awake = NULL;
    pose->is_unordered = false;
    SUP_EACH_OBJECT (sup_pose_node, node, &pose->nodes)
        if (node->awake)
            append(pose, node);
}

void sup_pose_sleep(sup_pose *pose) {
    sup_pose_order(pose);
    SUP_EACH_AWAKE (node, pose) {
        node->suspended = node->suspends || (node->parent && node->parent->suspended);
        node->still_steps = min_u(node->still_steps, STEPS_TO_SLEEP);
        if (node->parent && node->parent->awake)
            node->still_steps = min_u(node->still_steps, node->parent->still_steps);
        if (node->still_steps == STEPS_TO_SLEEP)
            put_to_sleep(pose, node);
    }
}
