/* Updates that run on fibers, whose callbacks yield and may be resumed on another thread. It needs ucontext. */

#define _GNU_SOURCE
#include <pthread.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include "../scene.h"

typedef struct {
    ucontext_t context, resumer;
    TweenManager manager;
    int done;
    char stack[1 << 20];
} Fiber;

static Fiber fibers[2], *const fiber = fibers;

static void update_on_fiber(int index) {
    Fiber *self = &fibers[index];
    OK(tween_manager_update(self->manager, 0.25));
    self->done = 1;
    setcontext(&self->resumer);
}

static void *resume(void *which) {
    Fiber *resumed = which;
    CHECK_INT(swapcontext(&resumed->resumer, &resumed->context), 0);
    return NULL;
}

static void yield(const TweenEvent *event, void *which) {
    Fiber *self = which;
    (void)event;
    CHECK_INT(swapcontext(&self->context, &self->resumer), 0);
}

static void prepare(Fiber *prepared, TweenManager updated) {
    prepared->manager = updated, prepared->done = 0;
    CHECK_INT(getcontext(&prepared->context), 0);
    prepared->context.uc_stack = (stack_t){.ss_sp = prepared->stack, .ss_size = sizeof prepared->stack};
    makecontext(&prepared->context, (void (*)(void))update_on_fiber, 1, (int)(prepared - fibers));
}

/* Returns in the middle of an update, whose first call has yielded. */
static void suspend_an_update(TweenCallback callback) {
    tween_call(manager, callback, fiber, NULL, 0);
    prepare(fiber, manager);
    resume(fiber);
    CHECK(!fiber->done);
}

static void on_another_thread(void *(*work)(void *), void *argument) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, argument) != 0) abort();
    pthread_join(thread, NULL);
}

/* A compiler may keep pthread_self()'s result across a switch of thread, so this asks the kernel. */
static void note_place(const TweenEvent *event, void *name) {
    char text[64];
    (void)event;
    snprintf(text, sizeof text, "%s@%s", (const char *)name, syscall(SYS_gettid) == getpid() ? "main" : "other");
    note(text);
}

/* A timer that notes on which thread it is finished. */
static TweenId timer(char *name, double delay) {
    TweenId id = tween_mark(manager, 0);
    OK(tween_set_delay(id, delay));
    OK(tween_add_callback(id, TWEEN_EVENT_FINISHED, note_place, name, NULL));
    return id;
}

/* No thread is left counting as inside a callback. */
static void check_at_rest(void) {
    CHECK(fiber->done);
    OK(tween_kill(timer("afterwards", 9)));
    CHECK_EVENTS("afterwards@main");
    OK(tween_snapshot_destroy(tween_snapshot_create(manager)));
    step(0);
}

static void *check_busy(void *snapshot) {
    uint64_t sum;
    REFUSED(tween_manager_update(manager, 1), TWEEN_BUSY, "update");
    REFUSED_ZERO(tween_snapshot_create(manager), TWEEN_BUSY, "update");
    REFUSED(tween_snapshot_save(*(TweenSnapshot *)snapshot), TWEEN_BUSY, "update");
    REFUSED(tween_snapshot_restore(*(TweenSnapshot *)snapshot), TWEEN_BUSY, "update");
    REFUSED(tween_manager_get_checksum(manager, &sum), TWEEN_BUSY, "update");
    REFUSED(tween_manager_trim(manager), TWEEN_BUSY, "");
    return NULL;
}

static void the_update_is_under_way_while_its_callback_has_yielded(void) {
    float x = 0;
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    to(&x, 8, 1);
    suspend_an_update(yield);
    check_busy(&snapshot);
    on_another_thread(check_busy, &snapshot);
    resume(fiber);
    CHECK_EXACT(x, 2);
    check_at_rest();
}

static float sought;
static TweenId to_seek, to_kill;

static void *seek_and_kill(void *unused) {
    OK(tween_seek(to_seek, 0.5, 0));
    OK(tween_kill(to_kill));
    CHECK(!tween_is_running(to_kill));
    return unused;
}

static void make_subjects(void) {
    sought = 0;
    to_seek = tween_to(manager, FLOAT(&sought), FLOATS(8), 1, TWEEN_FLAG_PAUSED);
    to_kill = timer("killed", 9);
}

static void calls_on_the_callbacks_thread_count_as_inside_it(void) {
    float x = 0;
    make_subjects();
    suspend_an_update(yield);
    seek_and_kill(NULL);
    CHECK(tween_is_running(to(&x, 8, 1)));
    CHECK_EXACT(sought, 0);
    CHECK_EVENTS("");
    resume(fiber);
    CHECK(sought == 4 && x == 0);
    CHECK_EVENTS("killed@main");
    check_at_rest();
}

static void calls_on_other_threads_are_ordinary(void) {
    make_subjects();
    suspend_an_update(yield);
    on_another_thread(seek_and_kill, NULL);
    CHECK_EXACT(sought, 4);
    CHECK_EVENTS("killed@other");
    resume(fiber);
    check_at_rest();
}

static void the_rest_of_the_update_runs_where_the_callback_returns(void) {
    float x = 0;
    to(&x, 8, 1);
    timer("later", 0.125);
    make_subjects();
    suspend_an_update(yield);
    seek_and_kill(NULL);
    on_another_thread(resume, fiber);
    CHECK(x == 2 && sought == 4);
    CHECK_EVENTS("killed@other later@other");
    check_at_rest();
}

static void yield_then_seek_and_kill(const TweenEvent *event, void *which) {
    yield(event, which);
    seek_and_kill(NULL);
    note_number(sought);
}

static void a_callback_that_has_moved_makes_ordinary_calls(void) {
    make_subjects();
    suspend_an_update(yield_then_seek_and_kill);
    on_another_thread(resume, fiber);
    CHECK_EVENTS("killed@other 4");
    check_at_rest();
}

static void the_next_callback_belongs_to_the_new_thread(void) {
    make_subjects();
    OK(tween_set_delay(tween_call(manager, yield, fiber, NULL, 0), 0.125));
    suspend_an_update(yield);
    on_another_thread(resume, fiber);
    CHECK(!fiber->done);
    seek_and_kill(NULL);
    CHECK_EXACT(sought, 4);
    CHECK_EVENTS("killed@main");
    /* The thread that this callback started on has ended by now. */
    resume(fiber);
    check_at_rest();
}

static void two_managers_callbacks_may_return_in_the_order_they_began(void) {
    TweenManager other = tween_manager_create(NULL);
    TweenId theirs = tween_mark(other, TWEEN_FLAG_PAUSED);
    OK(tween_add_callback(theirs, TWEEN_EVENT_FINISHED, note_place, "theirs", NULL));
    tween_call(other, yield, &fibers[1], NULL, 0);
    suspend_an_update(yield);
    prepare(&fibers[1], other);
    resume(&fibers[1]);
    resume(fiber);
    check_at_rest();
    OK(tween_kill(theirs));
    CHECK_EVENTS("");
    resume(&fibers[1]);
    CHECK_EVENTS("theirs@main");
    OK(tween_manager_destroy(other));
}

static void note_release(void *which) { note(((Fiber *)which)->done ? "released late" : "released"); }

static void a_manager_destroyed_meanwhile_keeps_the_callbacks_data(void) {
    float x = 0;
    to(&x, 8, 1);
    tween_call(manager, yield, fiber, note_release, 0);
    prepare(fiber, manager);
    resume(fiber);
    OK(tween_manager_destroy(manager));
    x = -1;
    CHECK_EVENTS("");
    on_another_thread(resume, fiber);
    CHECK(fiber->done && x == -1);
    CHECK_EVENTS("released");
}

static TweenStatus yield_then_set(uint64_t object, uint32_t property, const void *value, uint32_t count, void *which) {
    yield(NULL, which);
    return scene_set(object, property, value, count, NULL);
}

static void setters_may_change_thread_at_every_write(void) {
    int moves = 0;
    uint32_t accessor = ACCESSOR(.get = scene_get, .set = yield_then_set, .user = fiber);
    for (int i = 0; i < OBJECTS; i++) tween_to(manager, PROPERTY(accessor, i, 0), FLOATS(i), 0.25, 0);
    for (prepare(fiber, manager); !fiber->done; moves++) {
        if (moves % 2) on_another_thread(resume, fiber);
        if (moves % 2 == 0) resume(fiber);
    }
    CHECK(moves > OBJECTS);
    for (int i = 0; i < OBJECTS; i++) CHECK_EXACT(scene.values[i][0], i);
    check_at_rest();
}

int main(void) {
    RUN(the_update_is_under_way_while_its_callback_has_yielded);
    RUN(calls_on_the_callbacks_thread_count_as_inside_it);
    RUN(calls_on_other_threads_are_ordinary);
    RUN(the_rest_of_the_update_runs_where_the_callback_returns);
    RUN(a_callback_that_has_moved_makes_ordinary_calls);
    RUN(the_next_callback_belongs_to_the_new_thread);
    RUN(two_managers_callbacks_may_return_in_the_order_they_began);
    RUN(a_manager_destroyed_meanwhile_keeps_the_callbacks_data);
    RUN(setters_may_change_thread_at_every_write);
    return checks_failed();
}
