// Clips: animations written once and played on anything. docs/clips.md describes them.

#ifndef TWEEN_CLIP_HPP
#define TWEEN_CLIP_HPP

#include <algorithm>
#include <string_view>

#include "motion.hpp"

namespace tween {

/// What one playing of a clip is given, by name. A slot that is left out is unbound.
class Bindings {
public:
    /// Binds a slot to a variable or a Target. Floats take the slot's type, so they need no degrees() or color().
    template <class Where>
    Bindings &bind(std::string slot, Where &&target) {
        static_assert(detail::Codec<detail::ValueOf<Where>>::numeric, "a slot needs a type made of numbers");
        const auto place = detail::locate(std::forward<Where>(target));
        const auto lend = [place](const detail::Shared &context) { return detail::lend(context, place); };
        slots_.push_back({std::move(slot), place.raw, lend});
        return *this;
    }

    /// Gives a parameter a value in place of its default. A colour of bytes is scaled to go from 0 to 1.
    template <class T>
    Bindings &set(std::string parameter, const T &value) {
        using Codec = detail::Codec<T>;
        static_assert(Codec::count <= 4, "a parameter has at most four components");
        const auto packed = Codec::pack(value);
        TweenClipArgument argument{};
        argument.count = Codec::count;
        for (std::uint32_t part = 0; part < Codec::count; ++part)
            argument.value[part] = static_cast<double>(packed[part]) / (Codec::type == TWEEN_TYPE_COLOR8 ? 255 : 1);
        arguments_.emplace_back(std::move(parameter), argument);
        return *this;
    }

private:
    friend class Clip;

    struct Slot {
        std::string name;
        TweenTarget raw;
        std::function<TweenTarget(const detail::Shared &)> lend;
    };

    std::vector<Slot> slots_;
    std::vector<std::pair<std::string, TweenClipArgument>> arguments_;
};

/// A handle of one playing of a clip. Made by Manager::play().
class Instance : public detail::Settings<Instance> {
public:
    using Settings::Settings;

    /// Runs `callback`, which takes nothing, whenever playing forward reaches a signal of this name.
    template <class Function>
    Instance on_signal(const std::string &name, Function callback) const {
        const std::uint64_t signal = signal_id(name.c_str());
        return on(EventKind::Signal, [signal, own = std::move(callback)](const Event &event) mutable {
            if (event.signal == signal) own();
        });
    }

    /// A label's time within one iteration. Empty if there is no such label.
    std::optional<double> label_time(const std::string &name) const { return detail::label_time(id_, name); }
};

/// Owns a clip, which belongs to no manager. Its instances play on after it is destroyed.
class Clip {
public:
    /// See TweenClipItem. Its `name` lasts as long as the clip.
    using Item = TweenClipItem;

    Clip() = default;
    /// Takes over a clip that was made in C.
    explicit Clip(TweenClip id) : id_(id) {}
    Clip(Clip &&other) noexcept : id_(std::exchange(other.id_, 0)), error_(std::move(other.error_)) {}

    Clip &operator=(Clip &&other) noexcept {
        Clip old(std::move(other));
        std::swap(id_, old.id_);
        std::swap(error_, old.error_);
        return *this;
    }

    ~Clip() { tween_clip_destroy(id_); }

    /// On failure the clip is empty, and error() names the line and the cause.
    static Clip parse(std::string_view text) {
        char error[1024];
        Clip clip(tween_clip_parse(text.data(), detail::count_of(text.size()), error, sizeof error));
        clip.error_ = error;
        return clip;
    }

    /// Copies a timeline that has not moved, whose targets become the slots that they are bound to, in that order.
    /// On failure the clip is empty, and the cause goes to the manager's log. See tween_clip_from_timeline().
    static Clip from(const Animation &timeline, const Bindings &slots) {
        std::vector<TweenTarget> targets;
        std::vector<const char *> names;
        for (const auto &slot : slots.slots_) {
            targets.push_back(slot.raw);
            // A target is known by its object, and its setter is only checked for being there.
            if (slot.raw.kind == TWEEN_TARGET_FUNCTIONS) targets.back().set = never_called;
            names.push_back(slot.name.c_str());
        }
        return Clip(
            tween_clip_from_timeline(timeline.id(), targets.data(), names.data(), detail::count_of(names.size())));
    }

    /// For the C API. 0 in an empty clip.
    TweenClip id() const { return id_; }
    explicit operator bool() const { return id_ != 0; }
    const std::string &error() const { return error_; }

    /// All zero for an empty clip.
    TweenClipInfo info() const {
        auto facts = detail::sized<TweenClipInfo>();
        tween_clip_get_info(id_, &facts);
        return facts;
    }

    std::vector<Item> slots() const { return items(TWEEN_CLIP_SLOTS, info().slots); }
    std::vector<Item> parameters() const { return items(TWEEN_CLIP_PARAMETERS, info().parameters); }
    std::vector<Item> labels() const { return items(TWEEN_CLIP_LABELS, info().labels); }
    std::vector<Item> signals() const { return items(TWEEN_CLIP_SIGNALS, info().signals); }

private:
    friend class Manager;

    static TweenStatus never_called(std::uint64_t, std::uint32_t, const void *, std::uint32_t, void *) {
        return TWEEN_GONE;
    }

    std::vector<Item> items(std::uint32_t list, std::uint32_t count) const {
        std::vector<Item> found(count, detail::sized<Item>());
        for (std::uint32_t index = 0; index < count; ++index) tween_clip_get_item(id_, list, index, &found[index]);
        return found;
    }

    Instance play(const detail::Shared &context, const Bindings &given, Flags flags) const {
        if (!id_ || !context) return {};
        const std::vector<Item> own = slots();
        std::vector<const Bindings::Slot *> bound(own.size());
        for (const auto &slot : given.slots_) {
            const std::int32_t index = tween_clip_find_slot(id_, slot.name.c_str());
            if (index < 0) {
                context->report(Status::Range, ("the clip has no slot \"" + slot.name + '"').c_str());
                return {};
            }
            bound[static_cast<std::size_t>(index)] = &slot;
        }
        std::vector<TweenClipArgument> arguments;
        for (const auto &[name, argument] : given.arguments_) {
            arguments.push_back(argument);
            arguments.back().name = name.c_str();
        }
        std::vector<TweenTarget> targets(own.size(), detail::sized<TweenTarget>());
        for (std::size_t index = 0; index < own.size(); ++index) {
            if (!bound[index]) continue;
            TweenTarget &target = targets[index] = bound[index]->lend(context);
            if (target.value_type == TWEEN_TYPE_F32 && own[index].value_type >= TWEEN_TYPE_QUATERNION)
                target.value_type = std::min<std::uint32_t>(own[index].value_type, TWEEN_TYPE_COLOR);
        }
        const std::uint32_t count = detail::count_of(targets.size());
        if (arguments.empty())
            return {context, tween_clip_play(context->manager, id_, targets.data(), count, detail::raw(flags))};
        return {context, tween_clip_play_with(context->manager, id_, targets.data(), count, arguments.data(),
                                              detail::count_of(arguments.size()), detail::raw(flags))};
    }

    TweenClip id_ = 0;
    std::string error_;
};

} // namespace tween

#endif
