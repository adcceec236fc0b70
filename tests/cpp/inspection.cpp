#include <memory_resource>

#include "fixture.hpp"

using Animations = std::vector<Animation>;

static void what_plays_is_listed_and_described() {
    Linear tweens;
    Vec2 position{2, 0};
    const auto slide = tweens->to(position, {6, 8}, 2).ease("back.out(2)").set_owner(7).set_tag(1);
    const auto nudge = tweens->to(position.y, 1, 1).set_owner(7);
    const Timeline timeline = tweens->timeline().label("go", 0.5).add(nudge, "go+=1").label("over");
    const int line = __LINE__ + 1;
    timeline.name_after_line();
    tweens->update(1.75);

    CHECK_TEXT(timeline.name().c_str(), ("inspection.cpp:" + std::to_string(line)).c_str());
    CHECK(tweens->find_all({{}, 0, timeline.name()}) == Animations{timeline});
    CHECK((tweens->find_all({7}) == Animations{slide, nudge}) && tweens->find_all({7, 1}) == Animations{slide});
    CHECK((tweens->tweens_on(position) == Animations{slide, nudge}) && tweens->tweens_on(position.x).size() == 1);
    CHECK(nudge.root() == timeline && slide.root() == slide && nudge.info()->start == 1.5);
    const auto labels = timeline.labels();
    CHECK(labels.size() == 2 && labels[0].name == "go" && labels[1].name == "over" && labels[1].time == 2.5);
    CHECK(slide.target()->memory == &position && !timeline.target() && slide.labels().empty());
    CHECK(slide.ease_text() == "Back.Out(2)" && slide.ends()->first.x == 2 && slide.ends()->second.y == 8);
    CHECK(slide.value_at(0.5)->x == 6.5f && tweens->dump().find("\"Back.Out(2)\"") != std::string::npos);

    const Clock slow = *tweens->create_clock(Clock::Wall);
    CHECK((tweens->clocks() == std::vector{Clock::Simulation, Clock::Wall, slow}));
    CHECK_INT(tweens->clock_info(slow)->parent, TWEEN_CLOCK_WALL);
}

static void memory_comes_from_the_allocator_and_a_refusal_is_an_error() {
    struct Counting {
        std::size_t held = 0;
        bool refuses = false;

        void *allocate(std::size_t size, std::size_t alignment) {
#if TWEEN_DETAIL_EXCEPTIONS
            if (refuses) throw std::bad_alloc();
#endif
            if (refuses) return nullptr;
            held += size;
            return std::pmr::new_delete_resource()->allocate(size, alignment);
        }

        void deallocate(void *block, std::size_t size, std::size_t alignment) {
            held -= size;
            std::pmr::new_delete_resource()->deallocate(block, size, alignment);
        }
    } counting;
    {
        ManagerOptions options;
        options.allocator = Allocator::from(counting);
        Linear tweens(options);
        float x = 0;
        tweens->to(x, 4, 1);
        CHECK(counting.held > 0 && counting.held == tweens->stats().bytes);
        counting.refuses = true;
        CHECK(tweens->reserve(1000) == Status::OutOfMemory && tweens.logged(Status::OutOfMemory));
        tweens->update(0.5);
        CHECK_EXACT(x, 2);
    }
    CHECK_INT(counting.held, 0);
}

int main() {
    what_plays_is_listed_and_described();
    memory_comes_from_the_allocator_and_a_refusal_is_an_error();
    return checks_failed();
}
