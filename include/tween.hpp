// libtween for C++17: a header-only wrapper over tween.h. docs/cpp.md is its guide.
//
//     tween::Manager tweens;
//     tweens.create().to(panel.x, 0.f, 0.4).trans(tween::Transition::Back).ease(tween::Ease::Out)
//                    .call([] { play_sound(); });
//     tweens.update(dt);  // once a frame
//
// Handles   are copyable values that stay safe after their animation or manager is gone. Like pointers, they are
//           const while what they reach changes. Manager, Timeline, Scoped and Snapshot own, and only move.
// Errors    go to the manager's log, as in C. A command also returns a Status; a failed constructor gives an
//           empty handle. The wrapper throws nothing of its own but std::bad_alloc.
// Lambdas   are moved in and destroyed once. What one throws comes out of the call that made it run.
//
// Include only this file, and tween/imgui.hpp for the inspector. How the rest is split up, and everything in
// tween::detail, may change.

#ifndef TWEEN_HPP
#define TWEEN_HPP

#include "tween/await.hpp"
#include "tween/easing.hpp"
#include "tween/manager.hpp"

#endif
