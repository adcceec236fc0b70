// Snapshots, for rollback.

#ifndef TWEEN_SNAPSHOT_HPP
#define TWEEN_SNAPSHOT_HPP

#include "context.hpp"

namespace tween {

/// Owns a copy of a manager's animations and clocks. Made by Manager::snapshot().
class Snapshot {
public:
    Snapshot() = default;
    Snapshot(detail::Shared context, TweenSnapshot id) : context_(std::move(context)), id_(id) {}
    Snapshot(Snapshot &&other) noexcept : context_(std::move(other.context_)), id_(std::exchange(other.id_, 0)) {}

    Snapshot &operator=(Snapshot &&other) noexcept {
        Snapshot old(std::move(other));
        std::swap(context_, old.context_);
        std::swap(id_, old.id_);
        return *this;
    }

    ~Snapshot() { detail::dispose(context_, tween_snapshot_destroy, id_); }

    /// For the C API. 0 if the snapshot could not be made.
    TweenSnapshot id() const { return id_; }
    /// Replaces the contents by the manager's present state, reusing the buffers.
    Status save() { return detail::drive(context_, tween_snapshot_save, id_); }
    /// See tween_snapshot_restore().
    Status restore() const { return detail::drive(context_, tween_snapshot_restore, id_); }

private:
    detail::Shared context_;
    TweenSnapshot id_ = 0;
};

} // namespace tween

#endif
