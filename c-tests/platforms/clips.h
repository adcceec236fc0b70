/* The clips of the large scene: one parsed and one made of a timeline, played and reloaded. */

#ifndef CLIPS_H
#define CLIPS_H

#include "cast.h"

#define CLIP_WITH(duration)                                                                                            \
    "{'version': 1, 'slots': [{'name': 'place', 'type': 'vec2'}, {'name': 'tint', 'type': 'color'}],"                  \
    " 'parameters': {'rest': [0.1, 7]}, 'steps': ["                                                                    \
    "{'slot': 'place', 'from': [-300, 0.3], 'to': 'rest', 'duration': " duration ", 'ease': 'back.out(2.1)'},"         \
    "{'signal': 'landed', 'at': '-=0.07'}, {'slot': 'place', 'shake': [3, 4], 'frequency': 9, 'duration': 0.7},"       \
    "{'slot': 'tint', 'repeat': 'forever', 'yoyo': true, 'color_space': 'oklab', 'keys': ["                            \
    "{'time': 0, 'value': '#ff8000'}, {'time': 0.3, 'value': [0.1, 0.2, 0.9, 0.5], 'ease': 'sine.inOut'}]}]}"

static TweenClip versions[2];

static void cast_clips(void) {
    static const char first[] = CLIP_WITH("0.9"), second[] = CLIP_WITH("1.3");
    versions[0] = tween_clip_parse(first, sizeof first - 1, NULL, 0);
    versions[1] = tween_clip_parse(second, sizeof second - 1, NULL, 0);
    TweenClipInfo facts = {.size = sizeof facts};
    TweenClipItem signal = {.size = sizeof signal};
    MUST(tween_clip_get_info(versions[0], &facts));
    MUST(tween_clip_get_item(versions[0], TWEEN_CLIP_SIGNALS, 0, &signal));
    EXPECT(signal.signal == tween_signal_id("landed") && tween_clip_find_slot(versions[0], "tint") == 1);
    record(signal.signal), record(facts.animations);

    for (uint32_t i = 0; i < 16; i++) {
        Cell *place = new_cell(TYPES[i % 4]), *tint = new_cell(i % 3 ? TWEEN_TYPE_COLOR : TWEEN_TYPE_COLOR8);
        place->count = 2;
        const TweenTarget targets[] = {target_of(place), target_of(tint)};
        const TweenClipArgument rest = {{between(-9, 9), 2}, 2, 0, "rest"};
        TweenId id = observed(tween_clip_play_with(stage.manager, versions[0], targets, 2, &rest, i % 2, 0), place);
        MUST(tween_add_polling(id, TWEEN_EVENT_SIGNAL));
        if (i % 4 == 0)
            MUST(tween_timeline_append(tween_timeline_create_with(stage.manager, TWEEN_FLAG_OPEN_ENDED), id));
    }

    Cell *model = new_cell(TWEEN_TYPE_F32), *copy = new_cell(TWEEN_TYPE_F64);
    copy->count = model->count;
    const TweenTarget slot = target_of(model), target = target_of(copy);
    const Value end = random_value(model);
    TweenId source = tween_timeline_create(stage.manager);
    MUST(tween_timeline_append(source, timed(eased(tween_to(stage.manager, &slot, &end, 0.8, 0)), 4)));
    TweenClip made = tween_clip_from_timeline(source, &slot, (const char *const[]){"value"}, 1);
    observed(tween_clip_play(stage.manager, made, &target, 1, 0), copy);
    MUST(tween_clip_destroy(made));
}

static void reload_clips(void) {
    MUST(tween_clip_reload(stage.manager, versions[0], versions[1]));
    for (uint32_t i = 0; i < LENGTH(versions); i++) MUST(tween_clip_destroy(versions[i]));
}

#endif
