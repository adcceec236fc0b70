// Which types can be tweened, how they are recognised, and the kinds of target.

#include <chrono>

#include "fixture.hpp"

namespace engine {

struct Rect {
    Vec2 origin, size;
};

struct Point {
    Point(float across = 0, float down = 0) : x(across), y(down) {}
    float x, y;
};

struct Rotor {
    float w, x, y, z;
    Rotor conjugate() const { return {w, -x, -y, -z}; }
};

struct Rgba8 {
    std::uint8_t r, g, b, a;
};

struct Tagged {
    float x, y;
    int tag;
};

/// Not trivially copyable, and with no default constructor.
struct Typed {
    explicit Typed(std::string letters) : text(std::move(letters)) {}
    std::string text;
};

Typed lerp(const Typed &from, const Typed &to, float t) {
    const auto changed = static_cast<std::size_t>(t * static_cast<float>(to.text.size()));
    return Typed(to.text.substr(0, changed) + from.text.substr(changed));
}

struct Zoom {
    float factor;
};

} // namespace engine
using namespace engine;

template <>
struct tween::ValueTraits<Tagged> : Components<float, 2> {};

template <>
struct tween::ValueTraits<Zoom> {
    static Zoom lerp(const Zoom &from, const Zoom &to, double t) {
        return {static_cast<float>(from.factor * pow(to.factor / from.factor, t))};
    }
};

struct Mixed {
    float x;
    int y;
};

static_assert(is_batched<float>(TWEEN_TYPE_F32, 1) && is_batched<double>(TWEEN_TYPE_F64, 1));
static_assert(is_batched<std::int32_t>(TWEEN_TYPE_I32, 1) && is_batched<long long>(TWEEN_TYPE_I64, 1));
static_assert(is_batched<Vec3>(TWEEN_TYPE_F32, 3) && is_batched<Rect>(TWEEN_TYPE_F32, 4));
static_assert(is_batched<Point>(TWEEN_TYPE_F32, 2) && is_batched<Rotor>(TWEEN_TYPE_QUATERNION, 4));
static_assert(is_batched<std::array<double, 16>>(TWEEN_TYPE_F64, 16) && is_batched<float[3]>(TWEEN_TYPE_F32, 3));
static_assert(is_batched<Rgba8>(TWEEN_TYPE_COLOR8, 4));
static_assert(!detail::Codec<Mixed>::numeric && !detail::Codec<std::optional<float>>::numeric);
static_assert(!detail::Codec<std::array<float, 17>>::numeric && !detail::Codec<Zoom>::numeric);

static void numbers_and_aggregates() {
    Linear tweens;
    Rect rect{{0, 0}, {2, 2}};
    Point point;
    Tagged tagged{0, 0, 7};
    float array[3] = {0, 0, 0};
    std::int64_t score = 3000000000;
    Rgba8 pixel{0, 0, 0, 255};
    tweens->to(rect, {{2, 4}, {6, 8}}, 1);
    tweens->to(point, {2, 4}, 1);
    tweens->to(tagged, {2, 4, 9}, 1);
    tweens->to(array, {2, 4, 6}, 1);
    tweens->by(score, 2, 1);
    tweens->to(pixel, {200, 100, 0, 255}, 1);
    tweens->update(0.5);
    CHECK(rect.origin.y == 2 && rect.size.y == 5 && point.y == 2 && array[2] == 3);
    CHECK(tagged.y == 2 && tagged.tag == 7 && score == 3000000001 && pixel.r == 100 && pixel.a == 255);
}

static void other_integers_round_and_saturate() {
    Linear tweens;
    std::uint8_t byte = 0;
    unsigned count = 10;
    std::size_t size = 0;
    tweens->to(byte, 255, 1).ease(Transition::Back, Ease::Out);
    tweens->to(count, 0, 1).ease(Transition::Back, Ease::Out);
    tweens->to(size, 11, 1);
    tweens->update(0.625);
    CHECK(byte == 255 && count == 0 && size == 7);
}

static void lerped_types() {
    Linear tweens;
    Typed line("....");
    Zoom zoom{1};
    std::chrono::duration<double> time{0};
    tweens->to(line, Typed("abcd"), 1);
    tweens->from(zoom, {16}, 1);
    tweens->to(time, std::chrono::seconds(8), 1);
    tweens->update(0.25);
    CHECK(line.text == "a..." && zoom.factor == 8 && time.count() == 2 && tweens->is_animating(line));
    tweens->kill_target(time);
    tweens->update(0.75);
    CHECK(line.text == "abcd" && zoom.factor == 1 && time.count() == 2);

    CHECK(!tweens->to(zoom, {2}, 1, Flags::Additive).is_running());
    CHECK(tweens.logged(Status::Unsupported, "only lerped"));
}

static void lerped_types_are_read_late_and_undone() {
    Linear tweens;
    Zoom zoom{1};
    Timeline timeline = tweens->timeline();
    timeline.add(tweens->to(zoom, {4}, 1)).add(tweens->to(zoom, {16}, 1));
    timeline.add(tweens->from_to(zoom, {100}, {400}, 1), "+=1").set(zoom, {3}, "+=1");
    for (const auto &[time, factor] : {std::pair{1.5, 8}, {3.5, 200}, {5, 3}, {4.5, 400}, {2.5, 16}, {0.5, 2}}) {
        timeline.seek(time);
        CHECK_NEAR(zoom.factor, factor);
    }
}

static void anything_can_be_set_and_unset() {
    Linear tweens;
    std::string caption = "ready";
    Ease mode = Ease::In;
    const Timeline timeline = tweens->timeline().set(caption, "go", 1).set(mode, Ease::Out, 2);
    timeline.seek(2);
    CHECK(caption == "go" && mode == Ease::Out);
    timeline.seek(0.5);
    CHECK(caption == "ready" && mode == Ease::In);
}

static void angles_colours_and_rotations() {
    Linear tweens;
    float shortest = 350, spun = 0, turned = 0;
    std::array<float, 4> plain{1, 0, 0, 1}, weighted = plain;
    Quat tagged{0, 0, 0, 1};
    Rotor rotor{1, 0, 0, 0};
    tweens->to(degrees(shortest), 30, 1);
    tweens->to(degrees(spun, AngleMode::Unwrapped), 720, 1);
    tweens->to(radians(turned, AngleMode::Decreasing), 1, 1);
    tweens->to(color(plain), {0, 0, 0, 0}, 1);
    tweens->to(color(weighted, ColorMode::Srgb | ColorMode::Premultiplied), {0, 0, 0, 0}, 1);
    tweens->to(quaternion(tagged), {0, 0, 1, 0}, 1);
    tweens->to(rotor, {0, 0, 0, 1}, 1);
    tweens->update(0.5);
    CHECK_NEAR(shortest, 10);
    CHECK_NEAR(spun, 360);
    CHECK_NEAR(turned, 0.5 + acos(-1));
    CHECK(plain[0] == 0.5f && weighted[0] == 1);
    CHECK_NEAR(tagged.z, sqrt(0.5));
    CHECK_NEAR(rotor.z, sqrt(0.5));

    CHECK(!tweens->by(rotor, {0, 0, 0, 1}, 1).is_running());
    CHECK(tweens.logged(Status::Unsupported, "x, y, z, w"));
}

static void properties() {
    Linear tweens;
    std::vector<float> moving{0};
    float hidden = 2;
    const auto volume = property([&] { return hidden; }, [&](float value) { hidden = value; });
    const auto found = tweens->to(property([&] { return moving.empty() ? nullptr : &moving[0]; }), 4, 4);
    const auto older = tweens->to(volume, 6, 4);
    const auto stopped = tweens->value(0, 4, 4, [](int value) { return value < 2; });
    tweens->update(1);
    CHECK(moving[0] == 1 && hidden == 3 && stopped.is_running());
    moving.clear();
    tweens->to(volume, 0, 3, Flags::Replace);
    tweens->update(1);
    CHECK(hidden == 2 && !found.is_running() && !older.is_running() && !stopped.is_running());

    const auto named = [&](std::uint32_t number) { return property([&] { return &hidden; }).identified_by(5, number); };
    tweens->to(named(1), 0, 1);
    CHECK(tweens->is_animating(named(1)) && !tweens->is_animating(named(2)));
    tweens->kill_target(named(TWEEN_ANY_PROPERTY));
    CHECK(!tweens->is_animating(named(1)));
}

static void accessors() {
    Linear tweens;
    std::vector<Vec2> positions(3, Vec2{0, 0});
    std::vector<short> levels(1, 0);
    const Accessor<std::size_t, Vec2> position = tweens->add_accessor<std::size_t>(
        [&](std::size_t index) { return index < positions.size() ? &positions[index] : nullptr; });
    const auto level = tweens->add_accessor<unsigned>([&](unsigned index) { return levels[index]; },
                                                      [&](unsigned index, short value) { levels[index] = value; });
    for (std::size_t index = 0; index < 3; ++index) tweens->to(position(index), {4, 8}, 4);
    tweens->to(level(0), 40, 4);
    tweens->update(1);
    positions = std::vector<Vec2>(positions.begin(), positions.end() - 1);
    tweens->kill_target(position(1));
    tweens->update(1);
    CHECK(positions[0].y == 4 && positions[1].y == 2 && levels[0] == 20);
    CHECK_INT(tweens->stats().tweens, 2);
}

static void a_whole_object_is_a_target_to_kill() {
    Linear tweens;
    struct {
        std::string name;
        Vec3 position{0, 0, 0};
        double health = 0;
    } players[2];
    for (auto &player : players) tweens->create().to(player.position, {1, 1, 1}, 1).parallel().to(player.health, 1, 1);
    tweens->kill_target(players[0]);
    tweens->update(0.5);
    CHECK(!tweens->is_animating(players[0]) && tweens->is_animating(players[1]));
    CHECK(players[0].position.x == 0 && players[0].health == 0 && players[1].health == 0.5);
}

static void paths_springs_and_queries() {
    Linear tweens;
    Vec2 a{0, 0}, b{0, 0};
    float x = 0, y = 0, late = 5;
    const auto route = tweens->to(a, {4, 1}, 0).via({{0, 1}}).path(Path::Linear | Path::EvenSpeed).pace(2);
    tweens->to(b, {2, 0}, 2).path([](Vec2 start, Vec2 end, double t) { return Vec2{end.x - start.x, float(t)}; });
    const auto spring = tweens->to(x, 1, 0).spring(0.5, 0.5);
    tweens->to(y, 1, 0).spring_physics(4, 4);
    const auto own = tweens->value(Vec2{0, 0}, {8, 8}, 4);
    tweens->from(late, 1, 1).set_delay(9).apply_first_value();
    CHECK_EXACT(late, 1);
    tweens->update(1);
    CHECK_NEAR(a.x, 1);
    CHECK_NEAR(route.velocity().value()[0], 2);
    CHECK_NEAR(route.direction().value()[0], 1);
    CHECK(b.x == 2 && b.y == 0.5f && own.value().value().x == 2);
    CHECK_NEAR(y, 1 - 3 * exp(-2));
    CHECK(spring.retarget(3) == Status::Ok);
    tweens->update(100);
    CHECK_EXACT(x, 3);
}

static void shakes_leave_nothing_behind() {
    Linear tweens;
    Vec2 camera{1, 2};
    float size = 1;
    tweens->shake(camera, {1, 0}, 1, 7, 42);
    tweens->punch(property([&] { return &size; }), 1, 1, 1);
    tweens->update(0.2);
    CHECK(camera.x != 1 && camera.y == 2 && size > 1);
    tweens->update(1);
    CHECK(camera.x == 1 && size == 1);
}

static void tracks_have_eases_and_tangents() {
    Linear tweens;
    Vec2 hop{};
    double swing = 0;
    tweens->track(hop, Track<Vec2>().key(0, {0, 0}).key(1, {2, 8}, "quad.out").key(2, {4, 0}));
    tweens->track(swing, Track<double>().key(0, 0, {0}, {8}).key(1, 0, {-8}, {0}));
    tweens->update(0.5);
    CHECK(hop.x == 1.5f && hop.y == 6 && swing == 2);
    tweens->update(1);
    CHECK(hop.x == 3 && hop.y == 4);
}

static void flicks_glide_and_springs_take_a_velocity() {
    Linear tweens;
    Vec2 map{};
    float card = 100;
    Inertia<2> release{{0, 0}, {830, -100}};
    release.grid = {100, 0};
    tweens->inertia(map, release);
    auto home = tweens->to(card, 0, 0).spring(0.5, 0.4).spring_limits(0.5, Overshoot::Never).set_velocity({1000});
    tweens->update(0.02);
    CHECK(card > 100 && (*home.velocity())[0] > 0);
    tweens->update(9);
    CHECK(card == 0 && map.x == 400 && map.y == -50 && (*release.rest())[0] == 400);
    CHECK_NEAR(rubber_band(-100, 0, 10, 55), -27.5);
}

static void playback_goes_on_in_another_manager() {
    Linear before, after;
    float hero = 4;
    const auto walk = before->by(hero, 100, 2);
    before->update(1);
    const auto bytes = walk.save_playback();
    CHECK(after->by(hero, 100, 2).load_playback(bytes) == Status::Ok);
    after->update(1);
    CHECK_EXACT(hero, 104);
}

int main() {
    numbers_and_aggregates();
    other_integers_round_and_saturate();
    lerped_types();
    lerped_types_are_read_late_and_undone();
    anything_can_be_set_and_unset();
    angles_colours_and_rotations();
    properties();
    accessors();
    a_whole_object_is_a_target_to_kill();
    paths_springs_and_queries();
    shakes_leave_nothing_behind();
    tracks_have_eases_and_tangents();
    playback_goes_on_in_another_manager();
    flicks_glide_and_springs_take_a_velocity();
    return checks_failed();
}
