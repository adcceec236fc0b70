// What the wrapper costs: each way to move a glm::vec3, against the C API in the same run.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <glm/glm.hpp>
#include <tween.hpp>

constexpr std::size_t count = 100000;
constexpr int rounds = 7, updates = 10;
constexpr double duration = 100;

struct Node {
    glm::vec3 position{0};
};

/// The same value, hidden from the library.
struct Lerped {
    glm::vec3 value{0};
    friend Lerped lerp(const Lerped &a, const Lerped &b, float t) { return {glm::mix(a.value, b.value, t)}; }
};

template <>
struct tween::EntityTraits<Node *> {
    static glm::vec3 *position(Node *node) { return &node->position; }
};

struct Way {
    const char *name;
    std::function<void(tween::Manager &)> start_all;
    double create = 1e9, update = 1e9;
};

template <class Action>
static double nanoseconds_per_tween(Action action) {
    const std::clock_t start = std::clock();
    action();
    return double(std::clock() - start) * 1e9 / CLOCKS_PER_SEC / count;
}

int main() {
    std::vector<Node> nodes(count);
    std::vector<Lerped> lerped(count);
    const glm::vec3 end(1, 2, 3);
    const auto each = [&](auto start) {
        return [&nodes, start](tween::Manager &tweens) {
            for (Node &node : nodes) start(tweens, node);
        };
    };
    using Tweens = tween::Manager;
    Way ways[] = {
        {"C: tween_to_floats", each([&](Tweens &tweens, Node &node) {
             tween_to_floats(tweens.id(), &node.position.x, 3, &end.x, duration);
         })},
        {"to(variable)", each([&](Tweens &tweens, Node &node) { tweens.to(node.position, end, duration); })},
        {"create().to(variable)",
         each([&](Tweens &tweens, Node &node) { tweens.create().to(node.position, end, duration); })},
        {"to(accessor(key))",
         [&](Tweens &tweens) {
             const auto position = tweens.add_accessor<Node *>([](Node *node) { return &node->position; });
             for (Node &node : nodes) tweens.to(position(&node), end, duration);
         }},
        {"create().move_to(entity)",
         each([&](Tweens &tweens, Node &node) { tweens.create().move_to(&node, end, duration); })},
        {"to(lerped variable)",
         [&](Tweens &tweens) {
             for (Lerped &value : lerped) tweens.to(value, {end}, duration);
         }},
    };

    // The ways take turns and the best time counts, so that other load on the machine cancels out.
    for (int round = 0; round < rounds; ++round) {
        for (Way &way : ways) {
            Tweens tweens;
            // Once unmeasured, so that the manager has grown.
            way.start_all(tweens);
            tweens.kill_all();
            way.create = std::min(way.create, nanoseconds_per_tween([&] { way.start_all(tweens); }));
            for (int update = 0; update < updates; ++update)
                way.update = std::min(way.update, nanoseconds_per_tween([&] { tweens.update(1.0 / 60); }));
        }
    }
    std::printf("%-26s %19s %19s\n", "per tween", "create", "update");
    for (const Way &way : ways) {
        std::printf("%-26s %7.1f ns (%5.2fx) %7.2f ns (%5.2fx)\n", way.name, way.create, way.create / ways[0].create,
                    way.update, way.update / ways[0].update);
    }
}
