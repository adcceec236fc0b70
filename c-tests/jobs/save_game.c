/* The player saves while a cutscene waits for a key, quits, and loads. It goes on as if nothing had happened. */

#include "../fixture.h"

typedef struct {
    float hero, camera;
} Level;

typedef struct {
    Level level;
    uint32_t length;
    unsigned char playback[256];
} SaveGame;

static TweenId cutscene(Level *level) {
    TweenId timeline = SEQUENCE(call("greeting", 0), tween_by(manager, FLOAT(&level->hero), FLOATS(100), 2, 0));
    OK(tween_timeline_join(timeline, tween_shake(manager, FLOAT(&level->camera), FLOATS(3), 2, 7.3, 1, 0)));
    OK(tween_timeline_insert(timeline, tween_hold(manager, 0), 1));
    OK(tween_timeline_insert(timeline, call("sword", 0), 1));
    return timeline;
}

static void the_hero_stays_put_and_the_call_after_the_hold_is_not_lost(void) {
    Level level = {4, 10};
    TweenId playing = cutscene(&level);
    for (int frame = 0; frame < 100; frame++) step(1.0 / 60);
    CHECK_EVENTS("greeting");
    SaveGame save = {.level = level};
    save.length = tween_save_playback(playing, save.playback, sizeof save.playback);
    CHECK(save.length > 0 && save.length < 128 && level.hero == 54 && level.camera != 10);

    use_manager((TweenManagerOptions){0});
    Level loaded = save.level;
    playing = cutscene(&loaded);
    OK(tween_load_playback(playing, save.playback, save.length));
    step(5);
    CHECK(loaded.hero == 54 && loaded.camera == save.level.camera);
    CHECK_EVENTS("");

    OK(tween_resume(playing));
    step(1);
    CHECK(loaded.hero == 104 && loaded.camera == 10);
    CHECK_EVENTS("sword");
}

int main(void) {
    RUN(the_hero_stays_put_and_the_call_after_the_hold_is_not_lost);
    return checks_failed();
}
