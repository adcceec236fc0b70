/* Nested timelines, built in every way that there is. */

#include "script.h"

static Animation *create_child(int depth) {
    if (depth < 2 && chance(20)) return create_timeline(depth + 1);
    return sometimes(CALLS, 30) ? create_instant(false) : create_tween(false);
}

static void adopt(Animation *timeline, Animation *child) {
    child->parent = timeline;
    timeline->is_additive |= child->is_additive;
    timeline->calls += child->calls;
}

/* Returns whether the child's place depends on the label. */
static bool place(Animation *timeline, Animation *child, bool labels) {
    static const char *const positions[] = {"a", "a+=0.25", "a-=0.1", "0.5", "+=0.1", "-=0.2", "<", "<+=0.25", NULL};
    TweenId outer = timeline->id, inner = child->id;
    int a = timeline->number, b = child->number, way = below(10), index = labels ? below(9) : 3 + below(6);
    TweenStatus status;
    if (way < 5) {
        status = COMMAND(timeline_append, (outer, inner), "#%d #%d", a, b);
    } else if (way < 7) {
        status = COMMAND(timeline_join, (outer, inner), "#%d #%d", a, b);
    } else if (way < 8) {
        double time = some_time();
        status = COMMAND(timeline_insert, (outer, inner, time), "#%d #%d %.17g", a, b, time);
    } else {
        const char *at = positions[index];
        status = COMMAND(timeline_insert_at, (outer, inner, at), "#%d #%d %s", a, b, at ? at : "NULL");
    }
    if (status == TWEEN_OK) adopt(timeline, child);
    return way >= 8 && index < 3;
}

static void add_group(Animation *timeline) {
    uint32_t flags = chance(60) ? TWEEN_FLAG_PARALLEL : 0;
    Animation *group =
        remember(CREATE(timeline_begin_group, (timeline->id, flags), "#%d %#x", timeline->number, flags));
    group->is_timeline = true, group->parent = timeline;
    for (int left = 1 + below(2); left--;) place(timeline, create_child(2), false);
    COMMAND(timeline_end_group, (timeline->id), "#%d", timeline->number);
}

static Animation *create_sequence(int depth, uint32_t flags) {
    if (chance(25)) flags |= TWEEN_FLAG_PARALLEL;
    Animation *timeline = remember(CREATE(timeline_create_with, (game.manager, flags), "flags %#x", flags));
    bool has_label = false, needs_label = false;
    for (int left = 1 + below(5 - depth); left--;) {
        if (chance(12)) {
            double gap = chance(25) ? -0.1 : some_time() / 2;
            COMMAND(timeline_add_gap, (timeline->id, gap), "#%d %.17g", timeline->number, gap);
        }
        if (!has_label && !needs_label && chance(20))
            has_label = !COMMAND(timeline_add_label, (timeline->id, "a", NULL), "#%d a", timeline->number);
        if (chance(8)) add_group(timeline);
        needs_label |= place(timeline, create_child(depth), true);
    }
    if (needs_label && !has_label && !sometimes(MISTAKES, 20))
        COMMAND(timeline_add_label, (timeline->id, "a", "0.3"), "#%d a 0.3", timeline->number);
    return timeline;
}

static Animation *create_stagger(uint32_t flags) {
    Animation *children[4];
    TweenId ids[4];
    int count = 1 + below(4);
    for (int i = 0; i < count; i++) children[i] = create_child(2), ids[i] = children[i]->id;
    double spacing = some_time() / 2;
    uint32_t order = below(3);
    if (chance(30)) order |= TWEEN_STAGGER_TOTAL;
    Animation *timeline =
        remember(CREATE(timeline_stagger, (game.manager, ids, count, spacing, order, flags),
                        "the last %d, spacing %.17g, order %#x, flags %#x", count, spacing, order, flags));
    for (int i = 0; i < count && timeline->id; i++) adopt(timeline, children[i]);
    return timeline;
}

/* A root has depth 0. */
Animation *create_timeline(int depth) {
    uint32_t flags = some_flags(depth == 0);
    /* Intended difference 15. */
    if (game.uses[REPLACE]) flags &= ~(uint32_t)TWEEN_FLAG_KEEP;
    Animation *timeline = chance(15) ? create_stagger(flags) : create_sequence(depth, flags);
    timeline->is_timeline = true;
    if (chance(8)) {
        double duration = between(0.5, 2);
        COMMAND(timeline_stretch, (timeline->id, duration), "#%d %.17g", timeline->number, duration);
    }
    add_options(timeline, depth == 0, false);
    return timeline;
}
