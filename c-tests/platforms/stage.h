/* The host of the large scene: it folds all that the library writes, fires and answers into one checksum.
 * It needs no C library, so that it builds for bare WebAssembly. */

#ifndef STAGE_H
#define STAGE_H

#include <stddef.h>
#include <tween.h>

#define LENGTH(array) ((uint32_t)(sizeof(array) / sizeof(array)[0]))
/* A refused call would leave its feature out of the checksum, so it fails the scene. */
#define EXPECT(condition) expect(condition, __FILE__ ":" QUOTED(__LINE__))
#define QUOTED(number) QUOTED_AS_IS(number)
#define QUOTED_AS_IS(number) #number
#define MUST(call) EXPECT((call) == TWEEN_OK)

enum { CELLS = 4096, ROOTS = 4096, OWNERS = 40 };

typedef union Value {
    float f32[TWEEN_MAX_COMPONENTS];
    double f64[TWEEN_MAX_COMPONENTS];
    int32_t i32[TWEEN_MAX_COMPONENTS];
    int64_t i64[TWEEN_MAX_COMPONENTS];
    uint8_t u8[TWEEN_MAX_COMPONENTS * 8];
} Value;

/* One of the host's objects. Its index is its key. */
typedef struct Cell {
    Value value;
    uint32_t type, count, gone;
} Cell;

static struct {
    TweenManager manager;
    uint64_t checksum, random, dead_owner;
    const char *failure;
    uint32_t cell_count, tags, kinds_seen, reasons_seen, accessors[2];
    Cell cells[CELLS];
} stage;

static void expect(int condition, const char *place) {
    if (!condition && !stage.failure) stage.failure = place;
}

static void record(uint64_t word) {
    stage.checksum = (stage.checksum ^ word) * 0x9e3779b97f4a7c15u;
    stage.checksum ^= stage.checksum >> 29;
}

static void record_number(double number) {
    Value bits;
    bits.f64[0] = number;
    record((uint64_t)bits.i64[0]);
}

static uint32_t size_of(uint32_t type, uint32_t count) {
    return count * (type == TWEEN_TYPE_COLOR8 ? 1 : type == TWEEN_TYPE_F64 || type == TWEEN_TYPE_I64 ? 8 : 4);
}

static void record_bytes(const void *bytes, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) record(((const uint8_t *)bytes)[i]);
}

/* C leaves the order of arguments open, so no expression may draw twice. */
static uint32_t pick(uint32_t choices) {
    stage.random = stage.random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(stage.random >> 33) % choices;
}

#define ONE_OF(array) (array)[pick(LENGTH(array))]

static double between(double low, double high) { return low + (high - low) * pick(1000003) / 1000003; }

static Value random_value(const Cell *cell) {
    Value value = {.u8 = {0}};
    for (uint32_t i = 0; i < cell->count; i++) {
        double unit = between(-1, 1);
        if (cell->type == TWEEN_TYPE_F32) value.f32[i] = (float)(unit * 500);
        if (cell->type == TWEEN_TYPE_F64) value.f64[i] = unit * 1e7;
        /* Near the ends of their ranges, so that overshooting saturates. */
        if (cell->type == TWEEN_TYPE_I32) value.i32[i] = (int32_t)(unit * (i % 2 ? 2e9 : 100));
        if (cell->type == TWEEN_TYPE_I64) value.i64[i] = (int64_t)(unit * (i % 2 ? 9e18 : 1e5));
        if (cell->type == TWEEN_TYPE_QUATERNION) value.f32[i] = (float)unit;
        if (cell->type == TWEEN_TYPE_DEGREES) value.f32[i] = (float)(unit * 500 + 200);
        if (cell->type == TWEEN_TYPE_RADIANS) value.f32[i] = (float)(unit * 8 + 3);
        if (cell->type == TWEEN_TYPE_COLOR) value.f32[i] = (float)(unit * unit);
        if (cell->type == TWEEN_TYPE_COLOR8) value.u8[i] = (uint8_t)(unit * 127.9 + 128);
    }
    return value;
}

static Cell *new_cell(uint32_t type) {
    EXPECT(stage.cell_count + 1 < CELLS);
    Cell *cell = &stage.cells[++stage.cell_count % CELLS];
    cell->type = type;
    cell->count = pick(8) ? 1 + pick(4) : 5 + pick(TWEEN_MAX_COMPONENTS - 4);
    if (type == TWEEN_TYPE_COLOR || type == TWEEN_TYPE_COLOR8) cell->count = 3 + pick(2);
    if (type == TWEEN_TYPE_QUATERNION) cell->count = 4;
    cell->value = random_value(cell);
    return cell;
}

static void copy_value(void *to, const void *from, const Cell *cell) {
    for (uint32_t i = 0; i < size_of(cell->type, cell->count); i++) ((uint8_t *)to)[i] = ((const uint8_t *)from)[i];
}

static int32_t get_cell(uint64_t object, uint32_t property, void *value, uint32_t count, void *user) {
    (void)property, (void)user;
    const Cell *cell = &stage.cells[object];
    record(object);
    if (cell->gone) return TWEEN_GONE;
    copy_value(value, &cell->value, cell);
    return (int32_t)count;
}

static TweenStatus set_cell(uint64_t object, uint32_t property, const void *value, uint32_t count, void *user) {
    (void)user;
    Cell *cell = &stage.cells[object];
    record(object << 32 | property);
    record_bytes(value, size_of(cell->type, count));
    if (cell->gone) return TWEEN_GONE;
    copy_value(&cell->value, value, cell);
    return TWEEN_OK;
}

static TweenStatus set_cells(TweenWrite *writes, uint32_t count, void *user) {
    TweenStatus status = TWEEN_OK;
    for (TweenWrite *write = writes; write < writes + count; write++) {
        record(write->value_type);
        write->gone = set_cell(write->object, write->property, write->value, write->count, user) == TWEEN_GONE;
        if (write->gone) status = TWEEN_GONE;
    }
    return status;
}

/* Handles are left out, as they depend on which managers the process has had. A `user` is the tween's cell. */
static void record_event(const TweenEvent *event, void *user) {
    const Cell *cell = user;
    stage.kinds_seen |= event->kind;
    stage.reasons_seen |= 1u << event->reason;
    record(event->tag << 32 | event->kind);
    record((uint64_t)event->iteration << 32 | event->reason);
    record(event->signal);
    if (cell) record_bytes(&cell->value, size_of(cell->type, cell->count));
}

static void record_release(void *user) { record(user != NULL); }

static void record_failure(TweenStatus status, const char *message, void *user) {
    (void)message, (void)user;
    EXPECT(status != TWEEN_ERROR_INTERNAL);
    record((uint64_t)status);
}

static uint32_t owner_lives(uint64_t owner, void *user) {
    (void)user;
    return owner != stage.dead_owner;
}

static void open_stage(uint32_t flags) {
    for (uint32_t i = 0; i < sizeof stage; i++) ((uint8_t *)&stage)[i] = 0;
    stage.manager = tween_manager_create(&(TweenManagerOptions){
        .size = sizeof(TweenManagerOptions), .flags = flags, .log = record_failure, .owner_alive = owner_lives});
    TweenAccessor single = {.size = sizeof single, .get = get_cell, .set = set_cell};
    TweenAccessor batched = {.size = sizeof batched, .get = get_cell, .set_batch = set_cells};
    stage.accessors[0] = tween_manager_add_accessor(stage.manager, &single);
    stage.accessors[1] = tween_manager_add_accessor(stage.manager, &batched);
    EXPECT(stage.accessors[0] && stage.accessors[1]);
}

/* A cell is always reached the same way, and most are reached as memory. */
static TweenTarget target_of(Cell *cell) {
    uint32_t key = (uint32_t)(cell - stage.cells);
    TweenTarget target = {.size = sizeof target, .value_type = cell->type, .count = cell->count};
    if (key % 7 > 2) {
        target.kind = TWEEN_TARGET_MEMORY, target.memory = &cell->value;
        return target;
    }
    target.object = key, target.property = key % 3;
    if (key % 7 == 2) target.kind = TWEEN_TARGET_FUNCTIONS, target.get = get_cell, target.set = set_cell;
    if (key % 7 < 2) target.kind = TWEEN_TARGET_ACCESSOR, target.accessor = stage.accessors[key % 7];
    if (key % 14 == 1) target.kind = TWEEN_TARGET_BATCHED, target.user = (void *)(uintptr_t)key;
    return target;
}

static void record_frame(void) {
    for (const Cell *cell = stage.cells + 1; cell <= stage.cells + stage.cell_count % CELLS; cell++)
        for (uint32_t i = 0; i * 8 < size_of(cell->type, cell->count); i++) record((uint64_t)cell->value.i64[i]);
    TweenEvent events[64];
    for (uint32_t count; (count = tween_manager_poll_events(stage.manager, events, LENGTH(events), sizeof *events));)
        for (uint32_t i = 0; i < count; i++) record_event(&events[i], NULL);
}

static void record_state(void) {
    uint64_t state = 0;
    MUST(tween_manager_get_checksum(stage.manager, &state));
    record(state);
}

#endif
