/* Calls from several threads. Threads meet at stages, never by waiting a while, so no result depends on timing. */

#include <pthread.h>

#include "fixture.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

enum { IDLE, INSIDE, MAY_RETURN };

static int stage;

static void announce(int reached) {
    pthread_mutex_lock(&mutex);
    stage = reached;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);
}

static void await(int wanted) {
    pthread_mutex_lock(&mutex);
    while (stage != wanted) pthread_cond_wait(&changed, &mutex);
    pthread_mutex_unlock(&mutex);
}

static pthread_t spawn(void *(*work)(void *), void *argument) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, argument) != 0) abort();
    return thread;
}

static void *update_once(void *unused) {
    step(0.25);
    return unused;
}

static void linger(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    announce(INSIDE);
    await(MAY_RETURN);
    note("returning");
}

static void note_release(void *name) { note(name); }

static pthread_t updater;

/* Returns while another thread is in the middle of an update, inside the call that is returned. */
static TweenId begin_update_elsewhere(void) {
    TweenId id = tween_call(manager, linger, "released", note_release, 0);
    announce(IDLE);
    updater = spawn(update_once, NULL);
    await(INSIDE);
    return id;
}

static void end_update_elsewhere(void) {
    announce(MAY_RETURN);
    pthread_join(updater, NULL);
}

static void during_an_update_only_a_second_update_is_busy(void) {
    float x = 0, y = 0;
    TweenManager other = tween_manager_create(NULL);
    begin_update_elsewhere();
    REFUSED(tween_manager_update(manager, 1), TWEEN_BUSY, "update");
    TweenId id = tween_to(manager, FLOAT(&x), FLOATS(8), 1, TWEEN_FLAG_PAUSED);
    OK(tween_set_delay(id, 1));
    CHECK_EXACT(info(id).delay, 1);
    tween_to_floats(other, &y, 1, FLOATS(8), 1);
    OK(tween_manager_update(other, 0.5));
    CHECK_NEAR(y, 4);
    end_update_elsewhere();
    OK(tween_resume(id));
    step(1.25);
    CHECK_NEAR(x, 2);
    OK(tween_manager_destroy(other));
}

static void a_kill_holds_at_once_and_release_waits_for_the_callback(void) {
    float x = 0;
    TweenId id = to(&x, 8, 1);
    OK(tween_kill(begin_update_elsewhere()));
    OK(tween_kill(id));
    x = -1;
    end_update_elsewhere();
    CHECK_EXACT(x, -1);
    CHECK_EVENTS("returning released");
}

static void another_thread_can_destroy_a_manager_in_an_update(void) {
    float x = 0;
    to(&x, 8, 1);
    begin_update_elsewhere();
    OK(tween_manager_destroy(manager));
    x = -1;
    end_update_elsewhere();
    CHECK_EXACT(x, -1);
    CHECK_EVENTS("returning released");
}

static void note_thread(const TweenEvent *event, void *thread) {
    (void)event;
    note(pthread_equal(pthread_self(), *(pthread_t *)thread) ? "here" : "elsewhere");
}

static void a_callback_runs_on_the_thread_that_caused_it(void) {
    float x = 0;
    pthread_t self = pthread_self();
    TweenId id = to(&x, 8, 1);
    OK(tween_add_callback(id, TWEEN_EVENT_FINISHED, note_thread, &self, NULL));
    begin_update_elsewhere();
    OK(tween_kill(id));
    CHECK_EVENTS("here");
    end_update_elsewhere();
}

enum { ROUNDS = 500, WORKERS = 3 };

static void count_under_lock(void *counter) {
    pthread_mutex_lock(&mutex);
    ++*(int *)counter;
    pthread_mutex_unlock(&mutex);
}

static int finishes, releases, workers_done;

static void count_finish(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    count_under_lock(&finishes);
}

/* Valgrind sees any write to a target after its kill has returned. */
static void *build_play_and_free(void *unused) {
    for (int round = 0; round < ROUNDS; round++) {
        float *x = calloc(1, sizeof *x);
        TweenId timeline = tween_timeline_create_with(manager, TWEEN_FLAG_PAUSED | TWEEN_FLAG_KEEP);
        OK(tween_timeline_append(timeline, tween_to(manager, FLOAT(x), FLOATS(8), 1e9, TWEEN_FLAG_PAUSED)));
        OK(tween_add_callback(timeline, TWEEN_EVENT_FINISHED, count_finish, &releases, count_under_lock));
        OK(tween_resume(timeline));
        if (round % 2) OK(tween_seek(timeline, 1, 0));
        OK(tween_kill(timeline));
        free(x);
    }
    count_under_lock(&workers_done);
    return unused;
}

static void threads_build_and_kill_while_another_updates(void) {
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++) workers[i] = spawn(build_play_and_free, NULL);
    for (int done = 0; done < WORKERS;) {
        step(0.01);
        pthread_mutex_lock(&mutex);
        done = workers_done;
        pthread_mutex_unlock(&mutex);
    }
    for (int i = 0; i < WORKERS; i++) pthread_join(workers[i], NULL);
    CHECK_INT(finishes, WORKERS * ROUNDS);
    CHECK_INT(releases, WORKERS * ROUNDS);
    CHECK_INT(stats().animations, 0);
}

static void touch_other_manager(const TweenEvent *event, void *other) {
    (void)event;
    OK(tween_kill(tween_mark(*(TweenManager *)other, TWEEN_FLAG_PAUSED | TWEEN_FLAG_KEEP)));
    count_under_lock(&finishes);
}

static void *update_many_times(void *which) {
    for (int round = 0; round < ROUNDS; round++) OK(tween_manager_update(*(TweenManager *)which, 1));
    return NULL;
}

/* A lock held during callbacks, even a re-entrant one, would deadlock here. */
static void two_managers_callbacks_can_call_each_other(void) {
    TweenManager pair[2] = {manager, tween_manager_create(NULL)};
    pthread_t threads[2];
    finishes = 0;
    for (int i = 0; i < 2; i++) {
        TweenId id = tween_call(pair[i], touch_other_manager, &pair[1 - i], NULL, 0);
        OK(tween_set_repeat(id, ROUNDS - 1, 1, TWEEN_REPEAT_RESTART));
    }
    for (int i = 0; i < 2; i++) threads[i] = spawn(update_many_times, &pair[i]);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    CHECK_INT(finishes, 2 * ROUNDS);
    OK(tween_manager_destroy(pair[1]));
}

int main(void) {
    RUN(during_an_update_only_a_second_update_is_busy);
    RUN(a_kill_holds_at_once_and_release_waits_for_the_callback);
    RUN(another_thread_can_destroy_a_manager_in_an_update);
    RUN(a_callback_runs_on_the_thread_that_caused_it);
    RUN(threads_build_and_kill_while_another_updates);
    RUN(two_managers_callbacks_can_call_each_other);
    return checks_failed();
}
