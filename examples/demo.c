/* One timeline, drawn in the terminal: a title is typed, eight eases race, and then it all plays backward.
 * When the output is not a terminal, it prints a frame for each half second instead, without waiting. */

#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <stdio.h>
#include <tween.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <time.h>
#include <unistd.h>
#endif

enum { LANES = 8, ROWS = LANES + 4, TRACK = 40, MARGIN = 10, FRAMES_PER_SECOND = 60 };

static const char TITLE[] = "libtween: one timeline, there and back";
static const char *const EASES[LANES] = {"linear",   "sine.inOut", "quint.out",   "expo.in",
                                         "steps(6)", "back.inOut", "elastic.out", "bounce.out"};

typedef struct {
    float position;
    uint8_t color[3];
} Runner;

typedef struct {
    int32_t letters_typed;
    Runner runners[LANES];
    const char *caption;
} Scene;

static TweenId tween_memory(TweenManager manager, void *memory, uint32_t type, uint32_t count, const void *end,
                            double duration) {
    const TweenTarget target = {
        .size = sizeof target, .kind = TWEEN_TARGET_MEMORY, .value_type = type, .count = count, .memory = memory};
    return tween_to(manager, &target, end, duration, 0);
}

/* A runner crosses the track while it turns from blue to orange. */
static TweenId create_lane(TweenManager manager, Runner *runner, const char *ease) {
    const float finish = TRACK;
    const uint8_t orange[3] = {255, 150, 30};
    *runner = (Runner){.color = {70, 140, 255}};

    TweenId run = tween_to_floats(manager, &runner->position, 1, &finish, 1.4);
    tween_set_ease_text(run, ease);
    TweenId tint = tween_memory(manager, runner->color, TWEEN_TYPE_COLOR8, 3, orange, 1.4);
    tween_set_color_mode(tint, TWEEN_COLOR_OKLAB);

    TweenId lane = tween_timeline_create(manager);
    tween_timeline_append(lane, run);
    tween_timeline_join(lane, tint);
    return lane;
}

static void update_caption(const TweenEvent *event, void *user) {
    Scene *scene = user;
    scene->caption = event->kind == TWEEN_EVENT_COMPLETE ? "done" : event->iteration ? "backward" : "forward";
}

static TweenId create_show(TweenManager manager, Scene *scene) {
    const int32_t letters = sizeof TITLE - 1;
    TweenId typing = tween_memory(manager, &scene->letters_typed, TWEEN_TYPE_I32, 1, &letters, 0.8);

    TweenId lanes[LANES];
    for (int i = 0; i < LANES; i++) lanes[i] = create_lane(manager, &scene->runners[i], EASES[i]);
    TweenId race = tween_timeline_stagger(manager, lanes, LANES, 0.12, TWEEN_STAGGER_FROM_START, 0);

    TweenId show = tween_timeline_create_with(manager, TWEEN_FLAG_KEEP);
    tween_timeline_append(show, typing);
    tween_timeline_insert_at(show, race, "-=0.3");
    tween_set_repeat(show, 1, 0.5, TWEEN_REPEAT_YOYO);
    tween_add_callback(show, TWEEN_EVENT_START | TWEEN_EVENT_COMPLETE, update_caption, scene, NULL);
    return show;
}

static void draw_runner(const Runner *runner, const char *ease, int in_color) {
    const long cell = lroundf(runner->position);
    printf("  %-11s", ease);
    /* The margins leave room for the eases that overshoot. */
    for (int column = -MARGIN / 2; column <= TRACK + 2 * MARGIN; column++) {
        if (column != cell)
            putchar(column == 0 || column == TRACK ? '|' : column > 0 && column < TRACK ? '.' : ' ');
        else if (in_color)
            printf("\033[1;38;2;%d;%d;%dm@\033[0m", runner->color[0], runner->color[1], runner->color[2]);
        else
            putchar('@');
    }
    putchar('\n');
}

static void draw(const Scene *scene, TweenId show, int in_color) {
    TweenInfo info = {.size = sizeof info};
    tween_get_info(show, &info);
    printf("  %-*.*s\n\n", (int)sizeof TITLE, (int)scene->letters_typed, TITLE);
    for (int i = 0; i < LANES; i++) draw_runner(&scene->runners[i], EASES[i], in_color);
    printf("\n  %.2f of %.2f s  %-8s\n", info.time, info.total, scene->caption);
    fflush(stdout);
}

/* Whether the output is a terminal that understands escape sequences. */
static int open_terminal(void) {
#ifdef _WIN32
    DWORD mode;
    HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
#else
    return isatty(STDOUT_FILENO);
#endif
}

static void wait_a_frame(void) {
#ifdef _WIN32
    Sleep(1000 / FRAMES_PER_SECOND);
#else
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / FRAMES_PER_SECOND}, NULL);
#endif
}

int main(void) {
    const int is_terminal = open_terminal();
    TweenManager manager = tween_manager_create(NULL);
    Scene scene = {.caption = ""};
    TweenId show = create_show(manager, &scene);

    draw(&scene, show, is_terminal);
    while (tween_is_running(show)) {
        tween_manager_update(manager, is_terminal ? 1.0 / FRAMES_PER_SECOND : 0.5);
        if (is_terminal) {
            wait_a_frame();
            printf("\033[%dA", ROWS);
        }
        draw(&scene, show, is_terminal);
    }
    return tween_manager_destroy(manager) != TWEEN_OK;
}
