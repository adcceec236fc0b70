#include "fixture.hpp"

static const char *const SLIDE = R"({
  "version": 1,
  "slots": [{"name": "position", "type": "vec2"}, {"name": "turn", "type": "degrees"}, {"name": "alpha", "type": "number"}],
  "parameters": {"rest": [0, 0]},
  "steps": [
    {"slot": "position", "from": [-8, 0], "to": "rest", "duration": 1, "ease": "linear"},
    {"slot": "turn", "to": 10, "duration": 1, "ease": "linear", "at": "<"},
    {"slot": "alpha", "set": 1},
    {"label": "shown"}, {"signal": "landed"}, {"signal": "other"}
  ]
})";

static void slots_and_parameters_are_given_by_name() {
    Tweens tweens;
    const Clip clip = Clip::parse(SLIDE);
    CHECK(clip && clip.error().empty() && clip.info().duration == 1);
    CHECK_TEXT(clip.slots()[1].name, "turn");
    CHECK(clip.parameters()[0].count == 2 && clip.labels()[0].time == 1 && clip.signals().size() == 2);

    Vec2 position{};
    float turn = 350;
    int landed = 0;
    const auto through_lambdas = property([&] { return position; }, [&](Vec2 value) { position = value; });
    const Instance instance =
        tweens->play(clip, Bindings().bind("turn", turn).bind("position", through_lambdas).set("rest", Vec2{8, 4}))
            .on_signal("landed", [&] { ++landed; });
    tweens->update(0.75);
    CHECK(position.x == 4 && position.y == 3 && landed == 0 && instance.label_time("shown") == 1.0);
    CHECK_NEAR(turn, 5);
    tweens->update(1);
    CHECK(landed == 1 && !instance.is_running());

    CHECK(!tweens->play(clip, Bindings().bind("trun", turn)).id() && tweens.logged(Status::Range, "\"trun\""));
    CHECK(!tweens->play(clip, Bindings().bind("turn", position)).id() && tweens.logged(Status::Unsupported, "turn"));
}

static void a_timeline_becomes_a_clip_and_another_version_takes_over() {
    Linear tweens;
    float model = 0, x = 0;
    const auto place = property([&] { return &model; });
    const auto moving_to = [&](float end) {
        return Clip::from(tweens->timeline().add(tweens->to(place, end, 1)), Bindings().bind("x", place));
    };
    const Clip first = moving_to(8), second = moving_to(16), broken = Clip::parse("{\n\"version\": 2}");
    tweens->play(first, Bindings().bind("x", x));
    tweens->update(0.25);
    CHECK(!broken && broken.error().find("line 2") == 0);
    CHECK(tweens->reload(first, broken) == Status::Gone && x == 2);
    CHECK(tweens->reload(first, second) == Status::Ok && x == 4 && model == 0);
}

int main() {
    slots_and_parameters_are_given_by_name();
    a_timeline_becomes_a_clip_and_another_version_takes_over();
    return checks_failed();
}
