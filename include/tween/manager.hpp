// The manager, which makes and moves animations.

#ifndef TWEEN_MANAGER_HPP
#define TWEEN_MANAGER_HPP

#include "chain.hpp"
#include "clip.hpp"
#include "inertia.hpp"
#include "options.hpp"
#include "snapshot.hpp"
#include "timeline.hpp"
#include "track.hpp"

namespace tween {

/// What all the animations that Manager::find_all() lists have. What is left out may be anything.
struct Filter {
    Key owner{};
    std::uint64_t tag = 0;
    std::optional<std::string> name{};
};

/// Owns a set of animations, and ends them when it is destroyed.
class Manager {
    using Motion = detail::Motion;
    template <class Where>
    using Value = detail::ValueOf<Where>;

public:
    Manager() : Manager(ManagerOptions()) {}

    explicit Manager(ManagerOptions options) : context_(std::make_shared<detail::Context>()) {
        if (options.log) log_ = std::make_shared<detail::Log>(std::move(options.log));
        context_->log = log_;
        const TweenManagerOptions c = detail::Hooks::lend(context_, std::move(options), log_);
        context_->manager = tween_manager_create(&c);
    }

    /// A view of a manager that was made in C, which it does not destroy.
    static Manager borrow(TweenManager id) { return Manager(id); }

    Manager(Manager &&other) noexcept = default;

    Manager &operator=(Manager &&other) noexcept {
        Manager old(std::move(other));
        std::swap(context_, old.context_);
        std::swap(log_, old.log_);
        return *this;
    }

    ~Manager() {
        if (context_ && !context_->is_borrowed) detail::dispose(context_, tween_manager_destroy, id());
    }

    /// For the C API. 0 if the manager could not be made.
    TweenManager id() const { return detail::manager_of(context_); }

    /// Moves time on, writes the targets and runs the callbacks.
    Status update(double dt) { return command(tween_manager_update, dt); }
    Status update(double simulation_dt, double wall_dt) {
        return command(tween_manager_update_clocks, simulation_dt, wall_dt);
    }

    /// Moves one clock and those under it. See tween_clock_update().
    Status update_clock(Clock clock, double dt) { return command(tween_clock_update, detail::raw(clock), dt); }

    // Timelines. Like all animations, they first move on the next update.

    Chain create(Flags flags = Flags::None) {
        const bool plain = flags == Flags::None;
        return {context_, plain ? tween_timeline_create(id()) : tween_timeline_create_with(id(), detail::raw(flags))};
    }

    /// A chain that ends with its owner. See kill_owner().
    Chain create_for(Key owner, Flags flags = Flags::None) { return create(flags).set_owner(owner); }

    [[nodiscard]] Timeline timeline(const TimelineOptions &options = {}) {
        Timeline made(context_, tween_timeline_create_with(id(), TWEEN_FLAG_KEEP | TWEEN_FLAG_PAUSED));
        tween_set_repeat(made.id(), options.loop, 0, options.alternate ? TWEEN_REPEAT_YOYO : TWEEN_REPEAT_RESTART);
        made.set_speed_scale(options.playback_rate).set_clock(options.time_source).set_paused(!options.autoplay);
        return made;
    }

    /// A timeline that takes children at any time, and frees each when it is done. See TWEEN_FLAG_QUEUE.
    [[nodiscard]] Timeline queue() { return {context_, tween_timeline_create_with(id(), TWEEN_FLAG_QUEUE)}; }

    /// A timeline that takes over a range of handles and starts them `spacing` apart. On failure they are killed.
    template <class Range = std::initializer_list<Animation>>
    Animation stagger(const Range &children, double spacing, Stagger order = Stagger::FromStart,
                      Flags flags = Flags::None) {
        std::vector<TweenId> ids;
        for (const auto &child : children) ids.push_back(child.id());
        const Animation made = find(tween_timeline_stagger(id(), ids.data(), detail::count_of(ids.size()), spacing,
                                                           detail::raw(order), detail::raw(flags)));
        if (!made.id())
            for (const auto &child : children) detail::discard(child, made);
        return made;
    }

    // Clips.

    /// Makes an instance of a clip. See tween_clip_play().
    Instance play(const Clip &clip, const Bindings &bindings = {}, Flags flags = Flags::None) {
        return clip.play(context_, bindings, flags);
    }

    /// Has a new version take over this manager's instances of a clip. An empty one changes nothing.
    Status reload(const Clip &clip, const Clip &new_version) {
        return command(tween_clip_reload, clip.id(), new_version.id());
    }

    // Tweens. A target is a variable or a Target, and is read when the tween begins.

    template <class Where>
    Tween<Value<Where>> to(Where &&target, const Value<Where> &end, double duration, Flags flags = Flags::None) {
        return make<Motion::To>(std::forward<Where>(target), end, end, duration, flags);
    }

    template <class Where>
    Tween<Value<Where>> from(Where &&target, const Value<Where> &start, double duration, Flags flags = Flags::None) {
        return make<Motion::From>(std::forward<Where>(target), start, start, duration, flags);
    }

    template <class Where>
    Tween<Value<Where>> from_to(Where &&target, const Value<Where> &start, const Value<Where> &end, double duration,
                                Flags flags = Flags::None) {
        return make<Motion::FromTo>(std::forward<Where>(target), start, end, duration, flags);
    }

    template <class Where>
    Tween<Value<Where>> by(Where &&target, const Value<Where> &offset, double duration, Flags flags = Flags::None) {
        return make<Motion::By>(std::forward<Where>(target), offset, offset, duration, flags);
    }

    /// A to() of no length, for any type that can be copied.
    template <class Where>
    Tween<Value<Where>> set(Where &&target, const Value<Where> &value, Flags flags = Flags::None) {
        return make<Motion::Set>(std::forward<Where>(target), value, value, 0, flags);
    }

    /// Goes through the keys of a track, which are copied.
    template <class Where>
    Tween<Value<Where>> track(Where &&target, const Track<Value<Where>> &keys, Flags flags = Flags::None) {
        const auto place = detail::locate(std::forward<Where>(target));
        const detail::Shared context = context_;
        return detail::with_mode(context, keys.create(id(), detail::lend(context, place), flags), place);
    }

    /// Glides on from a release, and comes to rest. See tween_inertia().
    template <class Where>
    Tween<Value<Where>> inertia(Where &&target, const Inertia<detail::Codec<Value<Where>>::count> &release,
                                Flags flags = Flags::None) {
        static_assert(detail::Codec<Value<Where>>::numeric, "inertia needs a type made of numbers");
        const TweenInertia described = release.describe();
        const TweenTarget c = detail::lend(context_, detail::locate(std::forward<Where>(target)));
        return {context_, tween_inertia(id(), &c, &described, detail::raw(flags))};
    }

    /// Hands each value to `setter`, which may return false to end the tween.
    template <class T, class Setter, std::enable_if_t<!std::is_same_v<Setter, Flags>, int> = 0>
    Tween<T> value(const T &start, const T &end, double duration, Setter setter, Flags flags = Flags::None) {
        return from_to(Target<T>(detail::place_of_setter<T>(std::move(setter))), start, end, duration, flags);
    }

    /// Writes nowhere: ask the tween for its value().
    template <class T>
    Tween<T> value(const T &start, const T &end, double duration, Flags flags = Flags::None) {
        static_assert(detail::Codec<T>::numeric, "a type that is only lerped needs a setter");
        return from_to(Target<T>(detail::Place<T>(TWEEN_TARGET_VALUE)), start, end, duration, flags);
    }

    /// Fading noise on top of whatever else moves the target. See tween_shake().
    template <class Where>
    Tween<Value<Where>> shake(Where &&target, const Value<Where> &amplitude, double duration, double frequency,
                              std::uint64_t seed = 0, Flags flags = Flags::None) {
        const auto construct = [&](const TweenTarget *c, const void *packed) {
            return tween_shake(id(), c, packed, duration, frequency, seed, detail::raw(flags));
        };
        return detail::make_wobble(context_, detail::locate(std::forward<Where>(target)), amplitude, construct);
    }

    /// A fading swing on top of whatever else moves the target. See tween_punch().
    template <class Where>
    Tween<Value<Where>> punch(Where &&target, const Value<Where> &amplitude, double duration, double frequency,
                              Flags flags = Flags::None) {
        const auto construct = [&](const TweenTarget *c, const void *packed) {
            return tween_punch(id(), c, packed, duration, frequency, detail::raw(flags));
        };
        return detail::make_wobble(context_, detail::locate(std::forward<Where>(target)), amplitude, construct);
    }

    // Animations of no length.

    template <class Function>
    Animation call(Function callback, Flags flags = Flags::None) {
        return detail::make_call(context_, std::move(callback), flags);
    }

    /// Does nothing. With a delay, it is a timer.
    Animation mark(Flags flags = Flags::None) { return find(tween_mark(id(), detail::raw(flags))); }
    /// Pauses its root until play().
    Animation hold(Flags flags = Flags::None) { return find(tween_hold(id(), detail::raw(flags))); }

    // Accessors last as long as the manager. K is an integer, an enum or a pointer.

    /// `T *address_of(K)` returns null for an object that is gone.
    template <class K, class Find>
    auto add_accessor(Find address_of) {
        return detail::add_accessor<K>(context_, detail::ByAddress<Find, K>{std::move(address_of)});
    }

    /// `T get(K)` and `void set(K, const T &)`, which say that an object is gone as those of property() do.
    template <class K, class Get, class Set>
    auto add_accessor(Get getter, Set setter) {
        return detail::add_accessor<K>(context_,
                                       detail::ByFunctions<Get, Set, K>{std::move(getter), std::move(setter)});
    }

    // Ending animations without their handles.

    Status kill_all() { return command(tween_manager_kill_all); }
    /// Kills the owner's roots. Its steps in other timelines go silent.
    Status kill_owner(Key owner) { return command(tween_manager_kill_owner, owner.number()); }
    /// These three act on the owner's roots only.
    Status pause_owner(Key owner) { return command(tween_manager_pause_owner, owner.number()); }
    Status resume_owner(Key owner) { return command(tween_manager_resume_owner, owner.number()); }
    Status complete_owner(Key owner) { return command(tween_manager_complete_owner, owner.number()); }

    /// A variable may be a whole object, which covers the tweens that write its members directly.
    template <class Where>
    Status kill_target(Where &&target) {
        Status status = Status::Ok;
        const detail::Shared context = context_;
        for_each_match(std::forward<Where>(target), [&](const TweenTarget &c) {
            status = detail::drive(context, tween_manager_kill_target, detail::manager_of(context), &c);
        });
        return status;
    }

    template <class Where>
    bool is_animating(Where &&target) const {
        bool found = false;
        for_each_match(std::forward<Where>(target),
                       [&](const TweenTarget &c) { found = found || tween_manager_is_animating(id(), &c); });
        return found;
    }

    // Clocks. The simulation clock's scale is the game's time scale.

    /// Empty on failure.
    std::optional<Clock> create_clock(Clock parent = Clock::Simulation) {
        const TweenClock clock = tween_clock_create(id(), detail::raw(parent));
        return clock ? std::optional<Clock>(Clock{clock}) : std::nullopt;
    }

    Status destroy_clock(Clock clock) { return command(tween_clock_destroy, detail::raw(clock)); }
    Status set_clock_scale(Clock clock, double scale) {
        return command(tween_clock_set_scale, detail::raw(clock), scale);
    }
    Status set_clock_paused(Clock clock, bool paused) {
        return command(tween_clock_set_paused, detail::raw(clock), paused);
    }
    /// 0 is no cap.
    Status set_clock_max_step(Clock clock, double max_step) {
        return command(tween_clock_set_max_step, detail::raw(clock), max_step);
    }

    std::optional<double> clock_scale(Clock clock) const {
        double scale = 0;
        if (tween_clock_get_scale(id(), detail::raw(clock), &scale) != TWEEN_OK) return std::nullopt;
        return scale;
    }

    /// Each comes after its parent.
    std::vector<Clock> clocks() const {
        std::vector<Clock> found;
        for (const TweenClock clock : detail::handles(tween_manager_get_clocks, id())) found.push_back(Clock{clock});
        return found;
    }

    std::optional<ClockInfo> clock_info(Clock clock) const {
        auto c = detail::sized<ClockInfo>();
        return tween_clock_get_info(id(), detail::raw(clock), &c) == TWEEN_OK ? std::optional(c) : std::nullopt;
    }

    // The manager as a whole.

    Status set_paused(bool paused) { return command(tween_manager_set_paused, paused); }
    /// Stills the animations that have Flags::Movement. See tween_manager_set_reduced_motion().
    Status set_reduced_motion(bool reduced) { return command(tween_manager_set_reduced_motion, reduced); }

    /// For tweens made from now on. At first it is Quad InOut.
    Status set_default_ease(Transition transition, Ease mode) {
        return Status{tween_manager_set_default_ease(id(), detail::raw(transition), detail::raw(mode))};
    }

    Status reserve(std::uint32_t tweens, std::uint32_t timelines = 0, std::uint32_t callbacks = 0) {
        return command(tween_manager_reserve, tweens, timelines, callbacks);
    }

    /// Gives back the memory that nothing alive or saved needs.
    Status trim() { return command(tween_manager_trim); }

    /// Hands `handler` each Event recorded for add_polling(), oldest first. If it throws, the later ones stay.
    template <class Handler>
    void poll_events(Handler &&handler) {
        const TweenManager manager = id();
        TweenEvent event;
        while (tween_manager_poll_events(manager, &event, 1, sizeof event)) handler(detail::typed(event));
    }

    /// A handle for an id of this manager's, such as an Event's or one from C.
    Animation find(TweenId animation) const { return {context_, animation}; }
    /// Oldest first.
    std::vector<Animation> roots() const { return detail::listed(context_, tween_manager_get_roots, id()); }

    /// Oldest first, children included.
    std::vector<Animation> find_all(const Filter &filter = {}) const {
        auto c = detail::sized<TweenFilter>();
        c.owner = filter.owner.number();
        c.tag = filter.tag;
        c.name = filter.name ? filter.name->c_str() : nullptr;
        return detail::listed(context_, tween_manager_find, id(), &c);
    }

    /// The tweens on a target, as kill_target() matches it, in the order in which they write.
    template <class Where>
    std::vector<Animation> tweens_on(Where &&target) const {
        std::vector<Animation> found;
        for_each_match(std::forward<Where>(target), [&](const TweenTarget &place) {
            auto c = detail::sized<TweenFilter>();
            c.target = &place;
            for (const TweenId tween : detail::handles(tween_manager_find, id(), &c)) found.push_back(find(tween));
        });
        return found;
    }

    /// The whole state as JSON, for a bug report.
    std::string dump() const { return detail::stored(tween_manager_dump, id()); }

    Stats stats() const {
        auto counts = detail::sized<Stats>();
        tween_manager_get_stats(id(), &counts);
        return counts;
    }

    [[nodiscard]] Snapshot snapshot() { return {context_, tween_snapshot_create(id())}; }

    /// See tween_manager_get_checksum(). Empty during an update.
    std::optional<std::uint64_t> checksum() const {
        std::uint64_t sum = 0;
        if (tween_manager_get_checksum(id(), &sum) != TWEEN_OK) return std::nullopt;
        return sum;
    }

private:
    explicit Manager(TweenManager borrowed) : context_(std::make_shared<detail::Context>()) {
        context_->is_borrowed = true;
        context_->manager = borrowed;
    }

    template <class Function, class... Arguments>
    Status command(Function function, Arguments... arguments) {
        return detail::drive(context_, function, id(), arguments...);
    }

    template <Motion motion, class Where, class T = Value<Where>>
    Tween<T> make(Where &&target, const T &first, const T &second, double duration, Flags flags) {
        return detail::make<motion, T>(context_, detail::locate(std::forward<Where>(target)), first, second, duration,
                                       flags);
    }

    /// Visits the C targets under which tweens of a variable or a Target may be filed.
    template <class Where, class Visit>
    static void for_each_match(Where &&target, Visit visit) {
        using T = Value<Where>;
        if constexpr (!std::is_same_v<std::remove_reference_t<Where>, T>) {
            visit(place_of(target).raw);
        } else {
            detail::Place<float> bytes(TWEEN_TARGET_MEMORY);
            bytes.raw.value_type = TWEEN_TYPE_COLOR8;
            bytes.raw.count = detail::count_of(sizeof(T));
            bytes.raw.memory = std::addressof(target);
            visit(bytes.raw);

            detail::Place<float> lerped(TWEEN_TARGET_FUNCTIONS);
            lerped.raw.object = Key(std::addressof(target)).number();
            lerped.raw.property = detail::variable_part;
            visit(lerped.raw);
        }
    }

    detail::Shared context_;
    /// Held here too, for an exception thrown while the library's manager is being destroyed.
    std::shared_ptr<const detail::Log> log_;
};

} // namespace tween

#endif
