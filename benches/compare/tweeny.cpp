// The creation workload on tweeny.

#include <cstddef>
#include <cstdint>
#include <tweeny/tweeny.h>
#include <vector>

namespace {

// tweeny rounds times down to whole ticks, and a duration has 16 bits: these are the finest that reach 4.
constexpr float TICKS = 16000;

struct alignas(64) Object {
    float position[3];
};

struct Move {
    float end[3];
    float duration;
};

struct Item {
    tweeny::tween<float, float, float> tween;
    Object *object;
};

using Items = std::vector<Item>;

} // namespace

extern "C" void *create_and_update(void *objects, const void *moves, std::size_t count, float dt) {
    auto *items = new Items;
    for (std::size_t i = 0; i < count; i++) {
        Object &object = static_cast<Object *>(objects)[i];
        const Move &move = static_cast<const Move *>(moves)[i];
        items->push_back({tweeny::from(object.position[0], object.position[1], object.position[2]), &object});
        items->back()
            .tween.to(move.end[0], move.end[1], move.end[2])
            .during(static_cast<std::uint16_t>(move.duration * TICKS + 0.5f))
            .via(tweeny::easing::quadraticInOut);
    }
    for (Item &item : *items) {
        const auto &values = item.tween.step(static_cast<std::int32_t>(dt * TICKS));
        for (std::size_t axis = 0; axis < 3; axis++) item.object->position[axis] = values[axis];
    }
    return items;
}

extern "C" void destroy(void *items) { delete static_cast<Items *>(items); }
