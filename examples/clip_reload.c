/* Plays a clip file over and over, and takes up each change to it as soon as it is saved.
 *
 *     cargo run --example clip_reload -- clips/slide.json
 *
 * It shows every slot's value, and plays until it is interrupted or for as many frames as a second argument says. */

#define _POSIX_C_SOURCE 199309L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tween.h>

#ifdef _WIN32
#include <windows.h>
static void wait_a_frame(void) { Sleep(33); }
#else
#include <time.h>
static void wait_a_frame(void) { nanosleep(&(struct timespec){.tv_nsec = 33333333}, NULL); }
#endif

/* Each name that any version of the file has used keeps its own value, which the instances write. */
static struct Property {
    char name[64];
    float value[4];
} properties[TWEEN_MAX_CLIP_NAMES];

static float *value_named(const char *name) {
    struct Property *property = properties, *last = &properties[TWEEN_MAX_CLIP_NAMES - 1];
    while (property < last && *property->name && strncmp(property->name, name, sizeof property->name - 1)) property++;
    snprintf(property->name, sizeof property->name, "%s", name);
    return property->value;
}

static uint32_t slot_count(TweenClip clip) {
    TweenClipInfo info = {.size = sizeof info};
    tween_clip_get_info(clip, &info);
    return info.slots;
}

static TweenClipItem slot(TweenClip clip, uint32_t index) {
    TweenClipItem item = {.size = sizeof item};
    tween_clip_get_item(clip, TWEEN_CLIP_SLOTS, index, &item);
    return item;
}

static TweenId play(TweenManager manager, TweenClip clip) {
    static TweenTarget targets[TWEEN_MAX_CLIP_NAMES];
    for (uint32_t i = 0; i < slot_count(clip); i++) {
        const TweenClipItem item = slot(clip, i);
        targets[i] = (TweenTarget){.size = sizeof(TweenTarget),
                                   .kind = TWEEN_TARGET_MEMORY,
                                   .value_type = item.value_type,
                                   .count = item.count,
                                   .memory = value_named(item.name)};
    }
    return tween_clip_play(manager, clip, targets, slot_count(clip), 0);
}

/* Returns the file's clip if its text has changed and is good, and otherwise 0. */
static TweenClip read_changes(const char *path) {
    static char text[TWEEN_MAX_CLIP_TEXT + 1], known[sizeof text];
    static size_t known_length;
    /* An editor may remove the file for a moment while it saves. */
    FILE *file = fopen(path, "rb");
    if (!file) return 0;
    const size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    if (length == known_length && memcmp(text, known, length) == 0) return 0;
    memcpy(known, text, known_length = length);

    char error[512];
    const TweenClip clip = tween_clip_parse(text, (uint32_t)length, error, sizeof error);
    if (!clip) printf("%s: %s\n", path, error);
    return clip;
}

static void show(TweenClip clip) {
    for (uint32_t i = 0; i < slot_count(clip); i++) {
        const TweenClipItem item = slot(clip, i);
        printf("%s", item.name);
        for (uint32_t part = 0; part < item.count; part++) printf(" %8.2f", value_named(item.name)[part]);
        printf("    ");
    }
    putchar('\n');
    fflush(stdout);
}

int main(int count, char **arguments) {
    TweenClip clip = count > 1 ? read_changes(arguments[1]) : 0;
    if (!clip) return fprintf(stderr, "usage: clip_reload FILE [FRAMES], with a clip that can be read\n"), 1;

    const TweenManager manager = tween_manager_create(NULL);
    const long frames = count > 2 ? atol(arguments[2]) : -1;
    TweenId instance = 0;
    for (long frame = 0; frame != frames; frame++) {
        const TweenClip edited = read_changes(arguments[1]);
        if (edited) {
            /* A slot whose type has changed no longer fits its target, so the clip starts over. */
            if (tween_clip_reload(manager, clip, edited) != TWEEN_OK) tween_kill(instance);
            tween_clip_destroy(clip);
            clip = edited;
            puts("reloaded");
        }
        if (!tween_is_running(instance)) instance = play(manager, clip);
        tween_manager_update(manager, 1.0 / 30);
        show(clip);
        wait_a_frame();
    }
    tween_manager_destroy(manager);
    tween_clip_destroy(clip);
    return 0;
}
