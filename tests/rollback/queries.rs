//! Calls that must change no result. They have their own source of chance, and their answers are thrown away.

use fastrand::Rng;
use tween::*;

use crate::features::Feature::{Queries, Trims};
use crate::host::{CELLS, Host};

impl Host {
    pub fn start_meddling(&self, random: Rng) {
        self.meddling.replace(Some(random));
    }

    /// This is called between any two calls of the game's, and from its callbacks, where some of it is refused.
    pub fn meddle(&self) {
        let Some(mut random) = self.meddling.borrow_mut().as_mut().map(Rng::fork) else { return };
        match random.u8(..24) {
            0 if self.has(Trims) => self.say(format_args!("trim: {}", tween_manager_trim(self.manager()))),
            1 if self.has(Trims) => {
                let status =
                    tween_manager_reserve(self.manager(), random.u32(..100), random.u32(..20), random.u32(..50));
                self.say(format_args!("reserve: {status}"));
            }
            2..5 if self.has(Queries) => self.ask_manager(&mut random),
            5..14 if self.has(Queries) => self.ask_animation(&mut random),
            _ => {}
        }
    }

    fn ask_manager(&self, random: &mut Rng) {
        let (manager, target) = (self.manager(), self.target(random.usize(..CELLS.len())));
        let mut stats = TweenStats { size: size_of::<TweenStats>() as u32, ..TweenStats::default() };
        let filter = TweenFilter { size: size_of::<TweenFilter>() as u32, target: &target, ..TweenFilter::default() };
        // SAFETY: each output is a local with the room that the call is told of, and the target states its size.
        let (function, answer): (_, i64) = unsafe {
            match random.u8(..8) {
                0 => ("get_stats", tween_manager_get_stats(manager, &mut stats).into()),
                1 => ("get_roots", tween_manager_get_roots(manager, [0; 8].as_mut_ptr(), 8).into()),
                2 => ("is_animating", tween_manager_is_animating(manager, &target).into()),
                3 => ("get_scale", tween_clock_get_scale(manager, TWEEN_CLOCK_SIMULATION, &mut 0.0).into()),
                4 => ("find", tween_manager_find(manager, &filter, [0; 8].as_mut_ptr(), 8).into()),
                5 => ("get_clocks", tween_manager_get_clocks(manager, [0; 8].as_mut_ptr(), 8).into()),
                6 => ("dump", tween_manager_dump(manager, [0; 8].as_mut_ptr(), 8).into()),
                _ => ("get_checksum", tween_manager_get_checksum(manager, &mut 0).into()),
            }
        };
        self.say(format_args!("{function}: {answer}"));
    }

    fn ask_animation(&self, random: &mut Rng) {
        let count = self.knowledge.borrow().made.len();
        let back = if random.bool() { random.usize(..2) } else { random.usize(..20) };
        let Some(number) = count.checked_sub(1 + back) else { return };
        let (id, mut numbers) = (self.made(number).id, [0.0; TWEEN_MAX_COMPONENTS as usize]);
        let mut info = TweenInfo { size: size_of::<TweenInfo>() as u32, ..TweenInfo::default() };
        // SAFETY: each output is a local with enough room, and the label is a string.
        let (function, answer): (_, i64) = unsafe {
            match (random.u8(..9), self.made(number).is_timeline) {
                (0, _) => ("is_running", tween_is_running(id).into()),
                (1, _) => ("get_name", tween_get_name(id, [0; 8].as_mut_ptr(), 8).into()),
                (2 | 3, _) => ("get_info", tween_get_info(id, &mut info).into()),
                (4, true) => ("get_children", tween_timeline_get_children(id, [0; 4].as_mut_ptr(), 4).into()),
                (5, true) => ("get_labels", tween_timeline_get_labels(id, [0; 8].as_mut_ptr(), 8).into()),
                (_, true) => ("get_label", tween_timeline_get_label(id, c"label".as_ptr(), &mut 0.0).into()),
                (4, _) => ("get_value", tween_get_value(id, numbers.as_mut_ptr().cast()).into()),
                (5, _) => ("get_velocity", tween_get_velocity(id, numbers.as_mut_ptr()).into()),
                (6, _) => ("get_value_at", tween_get_value_at(id, 0.3, numbers.as_mut_ptr().cast()).into()),
                (7, _) => {
                    ("get_ends", tween_get_ends(id, numbers.as_mut_ptr().cast(), numbers.as_mut_ptr().cast()).into())
                }
                _ => ("get_direction", tween_get_direction(id, numbers.as_mut_ptr()).into()),
            }
        };
        self.say(format_args!("{function} of #{number}: {answer}"));
    }
}
