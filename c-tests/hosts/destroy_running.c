/* A manager destroyed with everything still running gives back every block and all host data. It needs glibc. */

#include "../check.h"
#include "../platforms/cast.h"

static long blocks;

void *__libc_malloc(size_t size), *__libc_calloc(size_t count, size_t size), __libc_free(void *block);
void *__libc_realloc(void *block, size_t size), *__libc_memalign(size_t alignment, size_t size);

void *malloc(size_t size) { return blocks++, __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return blocks++, __libc_calloc(count, size); }
void *realloc(void *block, size_t size) { return blocks += block == NULL, __libc_realloc(block, size); }
void free(void *block) { blocks -= block != NULL, __libc_free(block); }

int posix_memalign(void **block, size_t alignment, size_t size) {
    blocks++;
    *block = __libc_memalign(alignment, size);
    return *block == NULL;
}

static void ignore(const TweenEvent *event, void *user) { (void)event, (void)user; }

static void destroy(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    OK(tween_manager_destroy(stage.manager));
}

/* The host data here is heap blocks, so one that is never released is counted too. */
static void fill_a_manager(void) {
    open_stage(0);
    cast_every_ease();
    cast_every_curve();
    cast_paths();
    cast_springs();
    cast_tracks();
    cast_rivals();
    cast_timelines();
    TweenAccessor accessor = {.size = sizeof accessor, .set = set_cell, .user = malloc(1), .release = free};
    CHECK(tween_manager_add_accessor(stage.manager, &accessor));
    TweenId only_in_snapshot = tween_call(stage.manager, ignore, malloc(1), free, TWEEN_FLAG_PAUSED);
    CHECK(tween_snapshot_create(stage.manager));
    OK(tween_kill(only_in_snapshot));

    TweenId unfinished = tween_timeline_create_with(stage.manager, TWEEN_FLAG_PAUSED);
    CHECK(tween_timeline_begin_group(unfinished, 0));
    OK(tween_timeline_insert_at(unfinished, tween_call(stage.manager, ignore, malloc(1), free, 0), "not yet added"));
    OK(tween_set_clock(unfinished, tween_clock_create(stage.manager, TWEEN_CLOCK_WALL)));
    OK(tween_manager_update(stage.manager, 0.1));
    record_frame();
    record_state();
    /* This leaves events unpolled. */
    OK(tween_manager_update(stage.manager, 0.2));
    CHECK(tween_snapshot_create(stage.manager));
    if (stage.failure) FAIL("the scene failed at %s", stage.failure);
}

int main(void) {
    for (int from_a_callback = 0; from_a_callback < 2; from_a_callback++) {
        long before = blocks;
        fill_a_manager();
        CHECK(blocks > before + 3);
        if (from_a_callback) {
            OK(tween_set_delay(tween_call(stage.manager, destroy, malloc(1), free, 0), 0.1));
            tween_manager_update(stage.manager, 0.2);
        } else {
            OK(tween_manager_destroy(stage.manager));
        }
        CHECK_INT(blocks - before, 0);
    }
    return checks_failed();
}
