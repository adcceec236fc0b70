/* A cutscene that can be watched, skipped or scrubbed. */

#include "../fixture.h"

typedef struct {
    float camera, door;
} Stage;

static TweenId cutscene(Stage *stage) {
    TweenId timeline = SEQUENCE(to(&stage->camera, 30, 25), to(&stage->camera, -7.7f, 15));
    OK(tween_timeline_insert(timeline, to(&stage->door, 90, 2), 5));
    OK(tween_timeline_insert(timeline, call("sound", TWEEN_FLAG_SKIPPABLE), 6));
    OK(tween_timeline_insert(timeline, tween_hold(manager, 0), 12));
    OK(tween_timeline_insert(timeline, call("item", 0), 30));
    return watch_finish(timeline, "cutscene");
}

static void play(int seconds) {
    for (int frame = 0; frame < seconds * 30; frame++) step(1.0f / 30);
}

static void skipping_ends_where_watching_does(void) {
    Stage watched = {0}, skipped = {0};
    TweenId timeline = cutscene(&watched);
    play(60);
    CHECK_NEAR(info(timeline).time, 12);
    CHECK_EVENTS("sound");
    OK(tween_resume(timeline));
    play(28);
    CHECK_EVENTS("item cutscene:completed");
    CHECK(watched.camera == -7.7f && watched.door == 90);

    timeline = cutscene(&skipped);
    play(3);
    OK(tween_complete(timeline));
    play(1);
    CHECK_EVENTS("item cutscene:completed");
    CHECK(skipped.camera == watched.camera && skipped.door == watched.door);
}

static void scrubbing_grants_nothing(void) {
    Stage stage = {0};
    TweenId timeline = cutscene(&stage);
    OK(tween_pause(timeline));
    const double times[] = {35, 2, 30, 40, 12, 6};
    for (uint32_t i = 0; i < COUNT(times); i++) {
        OK(tween_seek(timeline, times[i], 0));
        play(1);
    }
    CHECK_NEAR(stage.door, 45);
    CHECK_EVENTS("");
}

int main(void) {
    RUN(skipping_ends_where_watching_does);
    RUN(scrubbing_grants_nothing);
    return checks_failed();
}
