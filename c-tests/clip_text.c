/* A clip's text means what the same calls mean, and a fault in it is named with its place. */

#include "clip_fixture.h"

enum { FRAMES = 60 };

/* Plays the steps beside a timeline that was built on `built`, and compares the bits in each frame. */
static void check_same(TweenClip clip, uint32_t type, uint32_t count, float built[8], TweenId timeline) {
    float played[8];
    memcpy(played, built, sizeof played);
    TweenId id = tween_clip_play(manager, clip, TARGETS(*MEMORY(type, count, played), *MEMORY(type, count, &played[4])),
                                 2, TWEEN_FLAG_KEEP);
    CHECK_EXACT(info(id).duration, info(timeline).duration);
    for (int frame = 0; frame < FRAMES; frame++) {
        step(0.07);
        if (memcmp(played, built, sizeof played) != 0) FAIL("frame %d has %g, not %g", frame, played[0], built[0]);
    }
    OK(tween_manager_kill_all(manager));
}

static TweenId eased(TweenId id, const char *ease) {
    OK(tween_set_ease_text(id, ease));
    return id;
}

static void positions_groups_and_timing(void) {
    float v[8] = {1, 0, 0, 0, 2};
    OK(tween_manager_set_default_ease(manager, TWEEN_FAMILY_BOUNCE, TWEEN_MODE_IN));
    TweenId timeline = SEQUENCE(eased(to(v, 8, 0.5), "quad.inOut"));
    OK(tween_timeline_insert_at(timeline, eased(tween_from(manager, FLOAT(&v[4]), FLOATS(5), 0.4, 0), "ease"),
                                "late-=0.1"));
    OK(tween_timeline_add_label(timeline, "late", "0.3"));
    OK(tween_timeline_add_gap(timeline, -0.1));
    TweenId group = tween_timeline_begin_group(timeline, TWEEN_FLAG_PARALLEL);
    TweenId inner = eased(tween_by(manager, FLOAT(v), FLOATS(0.1f), 0.3, 0), "steps(3)");
    OK(tween_set_repeat(inner, 2, 0.1, TWEEN_REPEAT_INCREMENTAL));
    OK(tween_timeline_append(timeline, inner));
    OK(tween_timeline_append(timeline, tween_assign(manager, FLOAT(&v[4]), FLOATS(9), 0)));
    OK(tween_timeline_end_group(timeline));
    OK(tween_set_repeat(group, 1, 0.2, TWEEN_REPEAT_YOYO));
    OK(tween_set_delay(group, 0.25));
    OK(tween_set_speed(group, 1.5));
    check_same(XY("{'slot': 'x', 'to': 'goal', 'duration': 0.5},"
                  "{'slot': 'y', 'from': 5, 'duration': 0.4, 'ease': 'ease', 'at': 'late-=0.1'},"
                  "{'label': 'late', 'at': 0.3}, {'wait': -0.1},"
                  "{'repeat': 1, 'gap': 0.2, 'yoyo': true, 'delay': 0.25, 'speed': 1.5, 'parallel': ["
                  "  {'slot': 'x', 'by': 0.1, 'duration': 0.3, 'ease': 'steps(3)', 'repeat': 2, 'gap': 0.1,"
                  "   'incremental': true}, {'slot': 'y', 'set': 9}]}"),
               TWEEN_TYPE_F32, 1, v, timeline);
}

#define TWO(type, steps) parse(CLIP_TEXT(SLOT("x", type) "," SLOT("y", type), "", steps))

static void springs_paths_offsets_and_staggers(void) {
    float v[8] = {0};
    const TweenTarget *x = MEMORY(TWEEN_TYPE_F32, 2, v), *y = MEMORY(TWEEN_TYPE_F32, 2, &v[4]);
    TweenId spring = tween_to(manager, x, FLOATS(4, 5), 0, 0), path = tween_from_to(manager, y, v, FLOATS(9, 0), 0, 0);
    OK(tween_set_spring(spring, 0.3, 0.25));
    OK(tween_add_waypoints(path, FLOATS(1, 4, 5, 5), 2));
    OK(tween_set_path(path, TWEEN_PATH_LINEAR | TWEEN_PATH_EVEN_SPEED));
    OK(tween_set_pace(path, 20));
    const TweenId shakes[] = {tween_shake(manager, x, FLOATS(1, 2), 0.5, 6, 7, 0),
                              tween_shake(manager, y, FLOATS(1, 2), 0.5, 6, 8, 0)};
    TweenId timeline =
        SEQUENCE(spring, path, tween_timeline_stagger(manager, shakes, 2, 0.2, TWEEN_STAGGER_FROM_END, 0),
                 eased(tween_punch(manager, x, FLOATS(0, 3), 0.4, 2, 0), "quad.in"),
                 tween_by(manager, y, FLOATS(1, 1), 0.3, TWEEN_FLAG_ADDITIVE));
    check_same(TWO("vec2", "{'slot': 'x', 'to': [4, 5], 'spring': {'duration': 0.3, 'bounce': 0.25}},"
                           "{'slot': 'y', 'from': [0, 0], 'to': [9, 0], 'through': [[1, 4], [5, 5]], 'path': 'linear',"
                           " 'even_speed': true, 'pace': 20, 'ease': 'linear'},"
                           "{'slot': ['x', 'y'], 'shake': [1, 2], 'duration': 0.5, 'frequency': 6, 'seed': 7,"
                           " 'stagger': {'each': 0.2, 'from': 'end'}},"
                           "{'slot': 'x', 'punch': [0, 3], 'duration': 0.4, 'frequency': 2, 'ease': 'quad.in'},"
                           "{'slot': 'y', 'by': [1, 1], 'duration': 0.3, 'ease': 'linear', 'additive': true}"),
               TWEEN_TYPE_F32, 2, v, timeline);
}

static void colours_angles_and_tracks(void) {
    float v[8] = {1, 0, 0, 1};
    TweenId tint = tween_to(manager, MEMORY(TWEEN_TYPE_COLOR, 4, v), FLOATS(0, 0.2f, 1, 1), 1, 0);
    OK(tween_set_color_mode(tint, TWEEN_COLOR_OKLAB | TWEEN_COLOR_PREMULTIPLIED));
    check_same(TWO("color", LINEAR("x", "'to': '#0033ff', 'color_space': 'oklab', 'premultiplied': true", 1)),
               TWEEN_TYPE_COLOR, 4, v, SEQUENCE(tint));

    const TweenTrack keys = {.size = sizeof keys,
                             .count = 4,
                             .times = DOUBLES(0, 0.5, 1, 2),
                             .values = FLOATS(10, 350, 20, 90),
                             .eases = (const char *[]){NULL, "back.out", NULL, "linear"},
                             .tangents = DOUBLES(0, 0, 0, 40, -7, 0, 0, 0)};
    TweenId track = tween_track(manager, MEMORY(TWEEN_TYPE_DEGREES, 1, v), &keys, 0);
    OK(tween_set_angle_mode(track, TWEEN_ANGLE_UNWRAPPED));
    check_same(TWO("degrees", "{'slot': 'x', 'angle': 'unwrapped', 'keys': [{'time': 0, 'value': 10},"
                              "{'time': 0.5, 'value': 350, 'ease': 'back.out', 'out_tangent': 40},"
                              "{'time': 1, 'value': 20, 'in_tangent': -7}, {'time': 2, 'value': 90}]}"),
               TWEEN_TYPE_DEGREES, 1, v, SEQUENCE(track));
}

static void check_refused(const char *text, const char *cause) {
    if (try_parse(text) || !strstr(parse_error, cause)) FAIL("expected \"%s\", not \"%s\"", cause, parse_error);
}

static void a_fault_is_named_with_its_place_and_what_is_allowed(void) {
#define STEPS(steps) CLIP_TEXT(SLOT("x", "vec2") "," SLOT("c", "color"), "'one': 1", "\n" steps)
    static const char *const cases[][2] = {
        {"", "line 1: the text is empty"},
        {"{'version': 1,\r\n'steps': [}", "line 2, column 11"},
        {"{'version': 1, 'steps': []}\n\xff", "line 2: the text is not UTF-8"},
        {"{'novel': 0, 'version': 2}", "version: it is 2; it must be 1"},
        {"{'steps': []}", "\"version\" is missing"},
        {CLIP_TEXT(SLOT("x", "vec5"), "", ""), "slots[0].type: it is the text \"vec5\"; it must be one of \"number\""},
        {CLIP_TEXT(SLOT("x", "vec2") "," SLOT("x", "vec3"), "", ""),
         "slots[1].name: the clip has a slot \"x\" already"},
        {CLIP_TEXT("", "'a': 1, 'a': 2", ""), "parameter \"a\" already"},
        {STEPS("{'wait': 1}, {'parallel': [{'slot': 'x', 'to': [1, 2], 'durration': 1}]}"),
         "line 2, steps[1].parallel[0].durration: unknown key \"durration\"; a step with \"to\" takes \"slot\""},
        {STEPS("{'wait': 1, 'wait': 2}"), "\"wait\" is repeated"},
        {STEPS("{'slt': 'x'}"), "this has \"slt\""},
        {STEPS("{'slot': 'y', 'set': 1}"), "steps[0].slot: the clip has no slot \"y\"; it has \"x\", \"c\""},
        {STEPS("{'slot': 'x', 'set': 'two'}"), "no parameter \"two\"; it has \"one\""},
        {STEPS("{'slot': 'x', 'set': 'one'}"), "it has 1 components, and the slot \"x\" takes 2"},
        {STEPS("{'slot': 'x', 'set': [1, 1e39]}"), "infinite"},
        {STEPS("{'slot': 'c', 'set': [255, 0, 0]}"), "from 0 to 1"},
        {STEPS("{'slot': 'c', 'set': '#f00'}"), "\"#rrggbb\""},
        {STEPS("{'slot': 'x', 'to': [1, 2]}"), "\"duration\" is missing"},
        {STEPS("{'slot': 'x', 'to': [1, 2], 'by': [1, 2], 'duration': 1}"), "cannot go together"},
        {STEPS("{'slot': 'x', 'to': [1, 2], 'duration': '0,4'}"),
         "duration: it is the text \"0,4\"; it must be a finite"},
        {STEPS("{'slot': 'x', 'to': [1, 2], 'duration': 1, 'ease': 'wobbly'}"), "ease: cannot read the ease"},
        {STEPS("{'slot': 'x', 'to': [1, 2], 'pace': 1}"), "instances share one layout"},
        {STEPS("{'slot': 'x', 'keys': [{'time': 1, 'value': [0, 0]}, {'time': 0, 'value': [0, 0]}]}"), "keys[1].time"},
        {STEPS("{'label': 'shown'}, {'signal': 'a', 'at': 'shwon'}"),
         "steps[1]: the timeline has no label \"shwon\"; its list of steps has \"shown\""},
        {STEPS("{'sequence': [{'wait': 1}], 'repeat': 'forever'}, {'signal': 'a'}"),
         "steps[1]: nothing can come after"},
        {STEPS("{'sequence': [], 'repeat': 'forever'}"), "steps[0]: an endless loop has no length"},
        {STEPS("{'wait': 1, 'a\\nb%s': 1}"), "unknown key \"a\\nb%s\""},
    };
    for (uint32_t i = 0; i < COUNT(cases); i++) check_refused(cases[i][0], cases[i][1]);
}

static void the_message_is_cut_to_fit_and_is_optional(void) {
    char small[8] = "#######";
    CHECK(!tween_clip_parse("", 0, small, 5) && strcmp(small, "line") == 0 && small[5] == '#');
    CHECK(!tween_clip_parse("", 0, small, 0) && *small == 'l' && !tween_clip_parse(NULL, 9, NULL, 9));
}

static const char *repeated(const char *head, const char *opening, const char *closing, int count) {
    static char text[TWEEN_MAX_CLIP_TEXT];
    char *end = text + sprintf(text, "%s", head);
    for (int i = 0; i < 2 * count; i++) end += sprintf(end, "%s", i < count ? opening : closing);
    strcpy(end, "]}");
    return text;
}

static void limits_are_met_exactly(void) {
    const char *head = "{'version': 1, 'steps': [";
    float unused[2];
    CHECK(tween_clip_play(manager, parse(repeated(head, "{'sequence': [", "]}", TWEEN_MAX_DEPTH - 1)), NULL, 0, 0));
    check_refused(repeated(head, "{'sequence': [", "]}", TWEEN_MAX_DEPTH), "TWEEN_MAX_DEPTH");
    check_refused(repeated(head, "[", "]", 100000), "TWEEN_MAX_DEPTH");
    OK(tween_clip_destroy(parse(repeated(head, "{hold: true},", "", TWEEN_MAX_CLIP_STEPS - 1))));
    check_refused(repeated(head, "{hold: true},", "", TWEEN_MAX_CLIP_STEPS), "TWEEN_MAX_CLIP_STEPS");
    CHECK(!tween_clip_parse((char *)unused, TWEEN_MAX_CLIP_TEXT + 1, parse_error, sizeof parse_error));
    CHECK(strstr(parse_error, "TWEEN_MAX_CLIP_TEXT"));
}

static void limited_springs_and_closed_paths(void) {
    float v[8] = {1, 0, 0, 0, 2};
    TweenId limited = tween_by(manager, FLOAT(v), FLOATS(50), 0, 0), loop = eased(to(&v[4], 9, 1), "linear");
    OK(tween_set_spring(limited, 0.4, 0.5));
    OK(tween_set_spring_limits(limited, 0.5, TWEEN_SPRING_NO_OVERSHOOT));
    OK(tween_add_waypoints(loop, FLOATS(8.5f), 1));
    OK(tween_set_path(loop, TWEEN_PATH_CENTRIPETAL | TWEEN_PATH_CLOSED));
    check_same(XY("{'slot': 'x', 'by': 50, 'spring': {'duration': 0.4, 'bounce': 0.5, 'rest_distance': 0.5,"
                  "                                   'no_overshoot': true}},"
                  "{'slot': 'y', 'to': 9, 'duration': 1, 'ease': 'linear', 'through': [8.5], 'path': 'centripetal',"
                  " 'closed': true},"
                  "{'slot': 'x', 'to': 0, 'ease': 'spring(0.3, 0.2)'}"),
               TWEEN_TYPE_F32, 1, v, SEQUENCE(limited, loop, eased(to(v, 0, 0), "spring(0.3, 0.2)")));
}

int main(void) {
    RUN(limited_springs_and_closed_paths);
    RUN(positions_groups_and_timing);
    RUN(springs_paths_offsets_and_staggers);
    RUN(colours_angles_and_tracks);
    RUN(a_fault_is_named_with_its_place_and_what_is_allowed);
    RUN(the_message_is_cut_to_fit_and_is_optional);
    RUN(limits_are_met_exactly);
    return checks_failed();
}
