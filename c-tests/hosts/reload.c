/* Loads the library that the argument names, uses it, unloads it, and does so again, as editors do with plugins. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <tween.h>

/* check.h would link the library. */
#define REQUIRE(condition) ((condition) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define CALL(function) (__extension__(__typeof__(&function)) find(#function))

enum { LOADS = 20, WORKERS = 3, CALLS = 2000 };

static void *library;
static TweenManager manager;
static pthread_barrier_t used, unloaded;

static void *find(const char *name) {
    void *function = dlsym(library, name);
    REQUIRE(function);
    return function;
}

static void count_event(const TweenEvent *event, void *counter) { *(int *)counter += event->kind != 0; }
static void count_release(void *counter) { *(int *)counter += 10; }

/* Contends for the manager, then outlives dlclose. Its exit must not call into unmapped code. */
static void *work(void *unused) {
    __typeof__(&tween_mark) mark = CALL(tween_mark);
    __typeof__(&tween_kill) kill = CALL(tween_kill);
    for (int i = 0; i < CALLS; i++) REQUIRE(kill(mark(manager, 0)) == TWEEN_OK);
    pthread_barrier_wait(&used);
    pthread_barrier_wait(&unloaded);
    return unused;
}

static void use(void) {
    float x = 0;
    int calls = 0;
    TweenId timeline = CALL(tween_timeline_create)(manager);
    TweenId slide = CALL(tween_to_floats)(manager, &x, 1, &(float){8}, 1);
    REQUIRE(CALL(tween_set_ease_text)(slide, "linear") == TWEEN_OK);
    REQUIRE(CALL(tween_set_owner)(slide, 7) == TWEEN_OK);
    REQUIRE(CALL(tween_timeline_add_label)(timeline, "start", NULL) == TWEEN_OK);
    REQUIRE(CALL(tween_timeline_insert_at)(timeline, slide, "start") == TWEEN_OK);
    REQUIRE(CALL(tween_add_callback)(slide, TWEEN_EVENT_BEGIN, count_event, &calls, count_release) == TWEEN_OK);
    REQUIRE(CALL(tween_set_delay)(slide, -1) == TWEEN_ERROR_RANGE);
    REQUIRE(CALL(tween_manager_update)(manager, 0.5) == TWEEN_OK);
    REQUIRE(x == 4 && calls == 1);
    REQUIRE(CALL(tween_manager_destroy)(manager) == TWEEN_OK);
    REQUIRE(calls == 11);
}

static void load(const char *path) {
    REQUIRE(library = dlopen(path, RTLD_NOW | RTLD_LOCAL));
    REQUIRE(manager = CALL(tween_manager_create)(NULL));
}

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
    for (int round = 0; round < LOADS; round++) {
        load(argv[1]);
        use();
        REQUIRE(dlclose(library) == 0);
        REQUIRE(dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == NULL);
    }
    /* A thread that has waited for a manager's lock keeps the library mapped until it exits. */
    pthread_barrier_init(&used, NULL, WORKERS + 1);
    pthread_barrier_init(&unloaded, NULL, WORKERS + 1);
    for (int round = 0; round < LOADS; round++) {
        pthread_t workers[WORKERS];
        load(argv[1]);
        for (int i = 0; i < WORKERS; i++) REQUIRE(pthread_create(&workers[i], NULL, work, NULL) == 0);
        pthread_barrier_wait(&used);
        use();
        REQUIRE(dlclose(library) == 0);
        pthread_barrier_wait(&unloaded);
        for (int i = 0; i < WORKERS; i++) pthread_join(workers[i], NULL);
    }
    /* With those threads gone, the next dlclose unmaps it. */
    load(argv[1]);
    use();
    REQUIRE(dlclose(library) == 0);
    REQUIRE(dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == NULL);
    return 0;
}
