/* Fails the nth allocation, for every n, of a scene that uses every feature. */

#include "attempts.h"
#include "scene.h"

enum { CROWD = 24 };

/* Runs under an emulator define this, and fail a sample of the allocations. */
#ifndef ALLOCATION_STRIDE
#define ALLOCATION_STRIDE 1
#endif

static struct {
    float x[16], crowd[CROWD], point[3], wide[16], color[4], turn[4], angle;
    int32_t score;
    double fine;
    uint64_t heard;
} world;

static struct {
    uint32_t setter, batch;
    TweenClock slow, inner;
    TweenId spring, shake, story, manual, queue, crowd[CROWD];
} cast;

/* What the allocator was asked for by the calls that callbacks made. */
static long requests_of_callbacks;

static uint64_t hash(uint64_t sum, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) sum = (sum ^ ((const uint8_t *)data)[i]) * 0x100000001b3u;
    return sum;
}

static uint64_t hash_world(void) { return hash(hash(1, &world, sizeof world), scene.values, sizeof scene.values); }

static void hear(const TweenEvent *event, void *user) {
    const uint64_t facts[] = {event->kind, event->tag, event->reason, event->iteration};
    (void)user;
    world.heard = hash(world.heard + 1, facts, sizeof facts);
}

static void hear_polled(void) {
    TweenEvent event;
    while (tween_manager_poll_events(manager, &event, 1, sizeof event)) hear(&event, NULL);
}

static void play(int frames, double dt) {
    for (int frame = 0; frame < frames; frame++) {
        hear_polled();
        long expected = heap.requests - requests_of_callbacks;
        step(dt);
        CHECK_INT(heap.requests - requests_of_callbacks, expected);
    }
    hear_polled();
}

static double squared(double progress, void *user) { return (void)user, progress * progress; }

static void bulge(double t, const void *start, const void *end, void *value, uint32_t count, void *user) {
    (void)start, (void)end, (void)count, (void)user;
    *(float *)value += (float)(t * (1 - t));
}

static uint32_t owner_alive(uint64_t owner, void *user) { return (void)user, owner >= OBJECTS || !scene.gone[owner]; }

static void start_another(const TweenEvent *event, void *user) {
    TweenId id = 0;
    long requests = heap.requests;
    (void)event, (void)user;
    run.in_callback = 1;
    GET(id, tween_by(manager, FLOAT(&world.x[0]), FLOATS(1), 0.5, TWEEN_FLAG_REPLACE));
    DO(tween_add_callback(id, TWEEN_EVENT_ANY, hear, gift(), take_back));
    GET(id, tween_shake(manager, PROPERTY(cast.batch, 2, 0), FLOATS(1), 0.5, 7, 1, 0));
    DO(tween_seek(id, 0.25, TWEEN_SEEK_FIRE));
    DO(tween_restart(cast.manual));
    run.in_callback = 0;
    requests_of_callbacks += heap.requests - requests;
}

static void set_the_stage(void) {
    GET(cast.setter, ACCESSOR(.get = scene_get, .set = scene_set, .user = gift(), .release = take_back));
    GET(cast.batch, ACCESSOR(.get = scene_get, .set_batch = scene_set_batch, .user = gift(), .release = take_back));
    GET(cast.slow, tween_clock_create(manager, TWEEN_CLOCK_SIMULATION));
    GET(cast.inner, tween_clock_create(manager, cast.slow));
    DO(tween_clock_set_max_step(manager, cast.inner, 0.1));
}

static void cast_curves(void) {
    static const TweenKey keys[] = {{.time = 0}, {.time = 0.5f, .value = 0.8f}, {.time = 1, .value = 1}};
    static const char *const texts[] = {"ease", "back.out(2)", "steps(4)", "linear(0, .8 25%, 1)"};
    TweenId id = 0;
    for (uint32_t i = 0; i < COUNT(texts); i++) {
        GET(id, to(&world.x[i], 8, 1));
        DO(tween_set_ease_text(id, texts[i]));
    }
    DO(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_KEYS, .keys = keys, .count = COUNT(keys))));
    GET(id, tween_from(manager, FLOAT(&world.x[4]), FLOATS(-3), 1, 0));
    DO(tween_set_curve(id,
                       CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = squared, .user = gift(), .release = take_back)));
    DO(tween_set_path_function(id, bulge, gift(), take_back));
    DO(tween_set_delay(id, 0.3));
    DO(tween_apply_first_value(id));
    GET(cast.spring, tween_to(manager, FLOAT(&world.x[5]), FLOATS(8), 1, TWEEN_FLAG_KEEP));
    DO(tween_set_spring(cast.spring, 0.4, 0.2));
    GET(id, tween_to(manager, MEMORY(TWEEN_TYPE_F64, 1, &world.fine), DOUBLES(8), 1, 0));
    DO(tween_set_spring_physics(id, 200, 20));
}

static void cast_values(void) {
    static const float sixteen[16] = {1, 2, 3, [15] = 4};
    TweenId id = 0;
    GET(id, tween_to(manager, MEMORY(TWEEN_TYPE_F32, 3, world.point), FLOATS(9, 9, 9), 1, 0));
    DO(tween_add_waypoints(id, FLOATS(1, 5, 2, 7, 0, 3), 2));
    DO(tween_add_waypoints(id, FLOATS(4, 4, 4), 1));
    DO(tween_set_path(id, TWEEN_PATH_EVEN_SPEED));
    DO(tween_set_pace(id, 20));
    GET(id, tween_by(manager, MEMORY(TWEEN_TYPE_F32, 16, world.wide), sixteen, 0.3, 0));
    DO(tween_set_repeat(id, 3, 0.1, TWEEN_REPEAT_INCREMENTAL));
    DO(tween_retarget(id, sixteen));
    GET(id, tween_to(manager, MEMORY(TWEEN_TYPE_COLOR, 4, world.color), FLOATS(1, 0.5f, 0, 1), 1, 0));
    DO(tween_set_color_mode(id, TWEEN_COLOR_OKLAB));
    GET(id, tween_from_to(manager, MEMORY(TWEEN_TYPE_QUATERNION, 4, world.turn), FLOATS(0, 0, 0, 1), FLOATS(0, 1, 0, 0),
                          1, 0));
    GET(id, tween_to(manager, MEMORY(TWEEN_TYPE_DEGREES, 1, &world.angle), FLOATS(300), 1, 0));
    DO(tween_set_angle_mode(id, TWEEN_ANGLE_INCREASING));
    GET(id, tween_to(manager, MEMORY(TWEEN_TYPE_I32, 1, &world.score), &(int32_t){1000}, 1, 0));
    GET(id, tween_to(manager, TARGET(.kind = TWEEN_TARGET_VALUE, .count = 1), FLOATS(1), 1, 0));
    DO(tween_add_polling(id, TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED | TWEEN_EVENT_UPDATE));
    GET(id, tween_to(manager, SCALE_OF(cast.slow), DOUBLES(0.5), 1, 0));
    DO(tween_set_clock(id, TWEEN_CLOCK_WALL));
    GET(id, tween_to(manager,
                     FUNCTIONS(.object = 3, .get = scene_get, .set = scene_set, .user = gift(), .release = take_back),
                     FLOATS(8), 1, 0));
}

static void cast_offsets(void) {
    TweenId id = 0;
    GET(cast.shake, tween_shake(manager, FLOAT(&world.point[1]), FLOATS(1), 3, 7, 1, 0));
    GET(id, tween_punch(manager, PROPERTY(cast.setter, 1, 0), FLOATS(2), 1, 3, TWEEN_FLAG_HOST_ADDS));
    DO(tween_set_clock(id, cast.inner));
    GET(id, tween_by(manager, PROPERTY(cast.batch, 2, 0), FLOATS(2), 0.5, 0));
    DO(tween_set_flags(id, TWEEN_FLAG_ADDITIVE | TWEEN_FLAG_KEEP, 1));
    DO(tween_set_delay(id, 0.2));
}

/* It is large enough to make tables grow, and most of it begins, replaces or ends in one update. */
static void cast_a_crowd(void) {
    TweenId id = 0;
    for (int i = 0; i < CROWD; i++) {
        const TweenTarget *target = i % 3 ? FLOAT(&world.crowd[i / 2]) : PROPERTY(cast.batch, 4 + i % 4, 1);
        GET(id, tween_to(manager, target, FLOATS(i), 0.5, i % 4 == 1 ? TWEEN_FLAG_REPLACE : 0));
        DO(tween_set_ease(id, i % 12, i % 4));
        DO(tween_set_owner(id, 4 + i));
        DO(tween_set_tag(id, i));
        DO(i % 2 ? tween_add_polling(id, TWEEN_EVENT_FINISHED) : tween_add_callback(id, 0, hear, gift(), take_back));
        cast.crowd[i] = id;
    }
    GET(id, tween_timeline_stagger(manager, cast.crowd, CROWD / 2, 0.01, TWEEN_STAGGER_FROM_CENTER, 0));
}

static void cast_a_story(void) {
    TweenId id = 0, group = 0;
    GET(cast.story, tween_timeline_create_with(manager, TWEEN_FLAG_KEEP));
    DO(tween_set_name(cast.story, "a name that is too long to be stored in place"));
    GET(id, to(&world.x[6], 8, 0.3));
    DO(tween_timeline_append(cast.story, id));
    GET(id, tween_by(manager, FLOAT(&world.x[6]), FLOATS(1), 0.2, TWEEN_FLAG_ADDITIVE));
    DO(tween_timeline_join(cast.story, id));
    DO(tween_timeline_add_gap(cast.story, 0.1));
    DO(tween_timeline_add_label(cast.story, "middle", "<+=0.1"));
    GET(id, tween_call(manager, hear, gift(), take_back, TWEEN_FLAG_BOTH_WAYS));
    DO(tween_timeline_insert_at(cast.story, id, "middle+=0.1"));
    GET(id, tween_assign(manager, FLOAT(&world.x[7]), FLOATS(5), 0));
    DO(tween_timeline_insert_at(cast.story, id, "late"));
    DO(tween_timeline_add_label(cast.story, "late", "0.45"));
    GET(id, tween_hold(manager, 0));
    DO(tween_timeline_insert(cast.story, id, 0.55));
    GET(group, tween_timeline_begin_group(cast.story, TWEEN_FLAG_PARALLEL));
    GET(id, to(&world.x[6], -8, 0.3));
    DO(tween_timeline_append(cast.story, id));
    GET(id, tween_mark(manager, 0));
    DO(tween_timeline_append(cast.story, id));
    DO(tween_timeline_end_group(cast.story));
    DO(tween_set_repeat(group, 1, 0, TWEEN_REPEAT_YOYO));
    DO(tween_add_callback(cast.story, TWEEN_EVENT_ANY | TWEEN_EVENT_UPDATE, hear, gift(), take_back));

    GET(cast.manual, tween_to(manager, FLOAT(&world.x[8]), FLOATS(8), 1, TWEEN_FLAG_KEEP));
    DO(tween_set_clock(cast.manual, TWEEN_CLOCK_NONE));
    GET(id, tween_call(manager, start_another, gift(), take_back, 0));
    DO(tween_set_repeat(id, 2, 0.3, TWEEN_REPEAT_RESTART));
}

#define FLOURISH(more)                                                                                                 \
    "{version: 1, slots: [{name: 'a', type: 'number'}, {name: 'b', type: 'number'}], parameters: {far: 2}, steps: ["   \
    "{slot: 'a', from: 1, to: 'far', duration: 0.4, movement: true}, {signal: 'hit'}, {parallel: ["                    \
    "{slot: ['a', 'b'], stagger: 0.1, shake: 1, frequency: 5, duration: 0.3}," more                                    \
    "{slot: 'b', repeat: 1, keys: [{time: 0, value: 0}, {time: 0.2, value: 'far'}]}]}]}"

/* A clip is on the C heap, so it is parsed once. */
static TweenClip flourish(int version) {
    static const char *const texts[] = {FLOURISH(""), FLOURISH("{slot: 'a', by: 3, through: [7], duration: 1},")};
    static TweenClip clips[2];
    if (!clips[version]) clips[version] = tween_clip_parse(texts[version], (uint32_t)strlen(texts[version]), NULL, 0);
    return clips[version];
}

static TweenId play_flourish(int nth) {
    const TweenTarget targets[] = {
        *FLOAT(&world.x[9 + nth]),
        *FUNCTIONS(.object = 5 + nth, .get = scene_get, .set = scene_set, .user = gift(), .release = take_back)};
    return tween_clip_play_with(manager, flourish(0), targets, 2, &(TweenClipArgument){{4}, 1, 0, "far"}, nth, 0);
}

static void cast_clips(void) {
    TweenId id = 0, timeline = 0;
    GET(id, play_flourish(0));
    DO(tween_add_callback(id, TWEEN_EVENT_SIGNAL, hear, gift(), take_back));
    DO(tween_set_owner(id, 99));
    GET(id, play_flourish(1));
    GET(timeline, tween_timeline_create_with(manager, TWEEN_FLAG_MOVEMENT));
    DO(tween_timeline_append(timeline, id));
}

static void feed_the_queue(void) {
    TweenId id = 0;
    for (int i = 0; i < 5; i++) {
        GET(id, tween_by(manager, FLOAT(&world.x[11]), FLOATS(1), 0.05, i == 3 ? TWEEN_FLAG_ADDITIVE : 0));
        DO(tween_add_callback(id, TWEEN_EVENT_FINISHED, hear, gift(), take_back));
        DO(i < 3 ? tween_timeline_append(cast.queue, id) : tween_timeline_join(cast.queue, id));
        if (i == 0) DO(tween_timeline_add_gap(cast.queue, 0.05));
    }
}

static void cast_a_queue(void) {
    GET(cast.queue, tween_timeline_create_with(manager, TWEEN_FLAG_QUEUE));
    feed_the_queue();
}

static void cast_driven_loops(void) {
    TweenId id = 0, loop = 0;
    for (int i = 0; i < 3; i++) {
        GET(loop, tween_timeline_create(manager));
        GET(id, tween_from(manager, PROPERTY(cast.setter, 1, i % 2), FLOATS(1), 0.1, 0));
        DO(tween_timeline_append(loop, id));
        DO(tween_apply_first_value(loop));
        if (loop && i < 2) GET(id, tween_to(manager, PLAYHEAD_OF(loop), DOUBLES(0.1), 0.5, 0));
    }
    DO(tween_set_repeat(loop, 5, 0.01, TWEEN_REPEAT_AFRESH));
}

static void ask_questions(void) {
    TweenId ids[8];
    TweenInfo facts = {.size = sizeof facts};
    uint64_t answer;
    double number;
    float value;
    GET(answer, tween_manager_get_roots(manager, ids, COUNT(ids)));
    GET(answer, tween_timeline_get_children(cast.story, ids, COUNT(ids)));
    GET(answer, tween_manager_is_animating(manager, FLOAT(&world.point[1])));
    DO(tween_manager_get_checksum(manager, &answer));
    DO(tween_get_info(cast.story, &facts));
    DO(tween_timeline_get_label(cast.story, "late", &number));
    DO(tween_get_value(cast.spring, &value));
    DO(tween_get_velocity(cast.spring, &number));
    DO(tween_get_direction(cast.spring, &number));
}

static void direct(void) {
    TweenSnapshot snapshot = 0;
    DO(tween_seek(cast.story, 0.25, TWEEN_SEEK_FIRE));
    DO(tween_advance(cast.manual, 0.25));
    play(2, 0.125);
    GET(snapshot, tween_snapshot_create(manager));
    DO(tween_retarget(cast.spring, FLOATS(-4)));
    DO(tween_clip_reload(manager, flourish(0), flourish(1)));
    DO(tween_manager_complete_owner(manager, 99));
    feed_the_queue();
    DO(tween_timeline_stretch(cast.story, 2));
    DO(tween_set_speed(cast.story, 2));
    DO(tween_set_clock(cast.story, cast.inner));
    DO(tween_clock_set_paused(manager, cast.inner, 1));
    scene.gone[4] = 1;
    SURELY(tween_pause(cast.shake));
    SURELY(tween_manager_kill_owner(manager, 4 + CROWD - 1));
    SURELY(tween_manager_kill_target(manager, FLOAT(&world.x[1])));
    play(6, 0.125);
    SURELY(tween_resume(cast.shake));
    DO(tween_manager_trim(manager));
    DO(tween_snapshot_restore(snapshot));
    ask_questions();
    DO(tween_manager_reserve(manager, 200, 20, 100));
    cast_a_crowd();
    DO(tween_snapshot_save(snapshot));
    play(2, 0.125);
    SURELY(tween_resume(cast.story));
    DO(tween_complete(cast.story));
    DO(tween_reverse(cast.story));
    play(2, 0.125);
    play(1, -0.125);
    DO(tween_invalidate(cast.story));
    DO(tween_restart(cast.story));
    SURELY(tween_kill(cast.shake));
    DO(tween_complete(cast.manual));
    SURELY(tween_snapshot_destroy(snapshot));
}

/* Whatever has been accepted ends by itself, unless it is paused or waits for tween_advance(). */
static void play_out(void) {
    for (int round = 0; round < 3; round++) {
        tween_resume(cast.story);
        play(1, 100);
    }
    if (cast.inner) SURELY(tween_clock_destroy(manager, cast.inner));
    for (int i = 0; i < CROWD; i++) CHECK(!tween_is_running(cast.crowd[i]));
    CHECK(!tween_is_running(cast.spring) && !tween_is_running(cast.story));
}

/* A timeline that was given up half built is killed as the first update finds it. */
static void log_unless_half_built(TweenStatus status, const char *message, void *user) {
    int is_half_built = status == TWEEN_ERROR_UNBALANCED || status == TWEEN_ERROR_UNKNOWN_LABEL;
    if (!is_half_built || !run.left_out_from) record_log(status, message, user);
}

/* Returns the last state. The caller has set up `run`. */
static State play_scene(long refuse_from, long refuse_to) {
    TweenManagerOptions options = heap_options();
    options.owner_alive = owner_alive, options.log = log_unless_half_built;
    reset_heap();
    memset(&world, 0, sizeof world), memset(&cast, 0, sizeof cast), memset(&scene, 0, sizeof scene);
    heap.refuse_from = refuse_from, heap.refuse_to = refuse_to;
    manager = tween_manager_create(&options);
    if (!manager) {
        CHECK_LOGGED(TWEEN_ERROR_OUT_OF_MEMORY, "memory");
        CHECK(heap.blocks == 0 && heap.released == 1);
        run.refusals++, heap.released = 0;
        refuse_nothing();
        manager = tween_manager_create(&options);
    }
    set_the_stage();
    cast_curves();
    cast_values();
    cast_offsets();
    cast_a_crowd();
    cast_a_story();
    cast_clips();
    cast_a_queue();
    cast_driven_loops();
    ask_questions();
    direct();
    play_out();
    State last = present_state();
    SURELY(tween_manager_kill_all(manager));
    SURELY(tween_manager_destroy(manager));
    CHECK(heap.blocks == 0 && heap.released == 1 && run.held == 0 && logged.count == 0);
    return last;
}

enum { ONCE, UNTIL_RETRIED, FOR_GOOD };

static void new_run(void) { memset(&run, 0, sizeof run); }

static void fail_every_allocation(int shortage) {
    int refusals = 0, failures_before = failures;
    new_run();
    run.is_reference = 1;
    const State whole = play_scene(0, 0);
    for (long n = 1; failures == failures_before; n += ALLOCATION_STRIDE) {
        new_run();
        run.gives_up = shortage == FOR_GOOD;
        State expected = whole, last = play_scene(n, shortage == ONCE ? n : INT32_MAX);
        int left_out_from = run.left_out_from, was_reached = heap.requests >= n;
        refusals += run.refusals;
        if (left_out_from) {
            new_run();
            run.left_out_from = left_out_from;
            expected = play_scene(0, 0);
        }
        if (difference(last, expected)) FAIL("the scene ends with a difference in %s", difference(last, expected));
        if (failures != failures_before) printf("    with allocation %ld refused\n", n);
        if (!was_reached) break;
    }
    CHECK(refusals >= 20);
}

static void a_call_refused_once_changes_nothing_and_can_be_repeated(void) { fail_every_allocation(ONCE); }

static void so_can_one_that_is_refused_all_it_asks_for(void) { fail_every_allocation(UNTIL_RETRIED); }

static void what_was_accepted_plays_out_with_no_more_memory(void) { fail_every_allocation(FOR_GOOD); }

int main(void) {
    RUN(a_call_refused_once_changes_nothing_and_can_be_repeated);
    RUN(so_can_one_that_is_refused_all_it_asks_for);
    RUN(what_was_accepted_plays_out_with_no_more_memory);
    return checks_failed();
}
