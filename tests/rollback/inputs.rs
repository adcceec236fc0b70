//! A game's random inputs. They depend on the frame's seed and on what the game knows, and ask the library nothing.

use std::ptr::from_ref;

use tween::*;

use crate::building::clips;
use crate::features::Feature::*;
use crate::host::{CELLS, Host, Made, OWNERS, Value};

/// Makes a call on an animation, given by its number, and notes it with its arguments and status.
/// A pointer comes after a semicolon, and is not noted.
macro_rules! command {
    ($host:expr, $function:ident($number:expr $(, $argument:ident)* $(; $pointer:expr)?)) => {{
        let status = $function($host.made($number).id $(, $argument)* $(, $pointer)?);
        let arguments = [format!("#{}", $number) $(, format!("{} {:?}", stringify!($argument), $argument))*];
        $host.note(format!("{}({}) = {status}", stringify!($function), arguments.join(", ")));
        $host.meddle();
        status
    }};
}
pub(crate) use command;

impl Host {
    pub fn below(&self, limit: u32) -> u32 {
        self.inputs.borrow_mut().u32(..limit)
    }

    pub fn one_in(&self, count: u32) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub fn between(&self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.inputs.borrow_mut().f64()
    }

    /// Half of these are whole sixteenths, so that boundaries meet each other and the ends of frames.
    pub fn some_time(&self, limit: f64) -> f64 {
        let time = self.between(0.0, limit);
        if self.one_in(2) { (time * 16.0).round() / 16.0 } else { time }
    }

    pub fn some_value(&self, (value_type, count): (u32, u32)) -> Value {
        let mut words = [0; 6];
        let (low, high) = match value_type {
            TWEEN_TYPE_COLOR => (0.0, 1.0),
            TWEEN_TYPE_DEGREES | TWEEN_TYPE_I32 => (-400.0, 400.0),
            _ => (-10.0, 10.0),
        };
        let numbers: Vec<_> = (0..count).map(|_| self.between(low, high)).collect();
        let length = numbers.iter().map(|number| number * number).sum::<f64>().sqrt();
        for (index, number) in numbers.into_iter().enumerate() {
            match value_type {
                TWEEN_TYPE_F64 => [words[2 * index], words[2 * index + 1]] = bytemuck::cast(number),
                TWEEN_TYPE_I32 => words[index] = number as i32 as u32,
                TWEEN_TYPE_COLOR8 => words[0] = words[0] << 8 | self.below(256),
                TWEEN_TYPE_QUATERNION => words[index] = ((number / length) as f32).to_bits(),
                _ => words[index] = (number as f32).to_bits(),
            }
        }
        Value(words)
    }

    /// The first few get half of the attention, so that tweens meet on them.
    pub fn some_cell(&self) -> usize {
        self.below(if self.one_in(2) { 5 } else { CELLS.len() as u32 }) as usize
    }

    /// A clock with a name for the record.
    pub fn some_clock(&self) -> (TweenClock, String) {
        let created = &self.knowledge.borrow().clocks;
        match self.below(created.len() as u32 + 2) as usize {
            0 => (TWEEN_CLOCK_SIMULATION, "simulation".into()),
            1 => (TWEEN_CLOCK_WALL, "wall".into()),
            index => (created[index - 2], format!("clock {}", index - 2)),
        }
    }

    pub fn made(&self, number: usize) -> Made {
        self.knowledge.borrow().made[number]
    }

    pub fn act_at_random(&self) {
        for _ in 0..self.below(6) {
            self.act();
            self.meddle();
        }
    }

    pub fn update_at_random(&self) {
        let dt = match self.below(16) {
            0 => 0.0,
            1 => -self.some_time(0.2),
            2 => self.some_time(1.0),
            3..9 => 1.0 / 16.0,
            _ => 1.0 / 60.0,
        };
        let wall_dt = if self.has(Clocks) && self.one_in(4) { self.some_time(0.1) } else { dt };
        if self.has(Clocks) && self.one_in(8) {
            let (clock, name) = self.some_clock();
            self.note(format!("update {name} by {dt} = {}", tween_clock_update(self.manager(), clock, dt)));
        }
        self.note(format!("update by {dt} and {wall_dt}"));
        assert_eq!(tween_manager_update_clocks(self.manager(), dt, wall_dt), TWEEN_OK);
    }

    pub fn act(&self) {
        match self.below(30) {
            0..8 => self.start_root(),
            8..15 if self.has(Controls) => self.control_root(),
            15..17 if self.has(Controls) => self.change_recent(),
            17..19 if self.has(Assignments) => self.assign(),
            19 if self.has(Gone) => self.kill_or_revive_object(),
            20 if self.has(Owners) => self.end_owner(),
            21..23 if self.has(Clocks) => self.change_clock(),
            23 if self.has(Controls) => self.change_manager(),
            26..30 if self.has(Queues) => self.feed_queue(),
            24 if self.has(Clips) => {
                let old = self.below(2) as usize;
                let status = tween_clip_reload(self.manager(), clips()[old], clips()[1 - old]);
                self.note(format!("tween_clip_reload({old}) = {status}"));
            }
            25 if self.has(ReducedMotion) => {
                let reduced = self.below(2);
                let status = tween_manager_set_reduced_motion(self.manager(), reduced);
                self.note(format!("tween_manager_set_reduced_motion({reduced}) = {status}"));
            }
            _ => {}
        }
    }

    fn control_root(&self) {
        let active = self.knowledge.borrow().active.clone();
        if active.is_empty() {
            return;
        }
        let root = self.pick(&active);
        let (time, flags) = (self.some_time(1.0), self.pick(&[0, TWEEN_SEEK_FIRE]));
        let speed = self.pick(&[-1.0, 0.0, 0.5, 1.0, 1.7]);
        let stop = self.below(3);
        match self.below(16) {
            14 => command!(self, tween_play_forward(root)),
            15 => command!(self, tween_play_backward(root)),
            13 => command!(self, tween_stop_repeating(root, stop)),
            0 => command!(self, tween_pause(root)),
            1 | 2 => command!(self, tween_resume(root)),
            3 => command!(self, tween_reverse(root)),
            4 => command!(self, tween_restart(root)),
            5 | 6 => command!(self, tween_seek(root, time, flags)),
            7 => command!(self, tween_complete(root)),
            8 => command!(self, tween_set_speed(root, speed)),
            9 if self.has(Clocks) => self.put_on_a_clock(root),
            10 if self.has(Clocks) => {
                let (clock, dt) = (TWEEN_CLOCK_NONE, time - 0.2);
                command!(self, tween_set_clock(root, clock));
                command!(self, tween_advance(root, dt))
            }
            11 if self.made(root).is_timeline => {
                let duration = 0.25 + time;
                command!(self, tween_timeline_stretch(root, duration))
            }
            _ => {
                self.knowledge.borrow_mut().active.retain(|&other| other != root);
                command!(self, tween_kill(root))
            }
        };
    }

    pub fn put_on_a_clock(&self, root: usize) -> TweenStatus {
        let (clock, name) = self.some_clock();
        self.note(format!("  on {name}:"));
        command!(self, tween_set_clock(root; clock))
    }

    /// Changes a root or a child, which may have been freed.
    fn change_recent(&self) {
        let count = self.knowledge.borrow().made.len();
        let Some(number) = count.checked_sub(1 + self.below(12) as usize) else { return };
        let (family, mode, owner) = (self.below(12), self.below(4), self.below(OWNERS as u32 + 1).into());
        match (self.below(8), self.made(number).format) {
            (0..3, Some(format)) => {
                let end = self.some_value(format);
                self.note(format!("  to {end:?}:"));
                // SAFETY: the value is in the tween's format.
                unsafe { command!(self, tween_retarget(number; from_ref(&end).cast())) }
            }
            (3, Some(_)) => command!(self, tween_set_ease(number, family, mode)),
            (4, _) => command!(self, tween_apply_first_value(number)),
            (5, _) if self.has(Owners) => command!(self, tween_set_owner(number, owner)),
            (6, _) if !self.made(number).is_root => command!(self, tween_kill(number)),
            _ => command!(self, tween_invalidate(number)),
        };
    }

    fn assign(&self) {
        let cell = self.some_cell();
        let (_, value_type, count) = CELLS[cell];
        let mut value = self.some_value((value_type, count));
        if value_type == TWEEN_TYPE_F32 && self.one_in(2) {
            value = self.cells[cell].get();
            value.0[0] = (f32::from_bits(value.0[0]) + 1.0).to_bits();
        }
        self.note(format!("assign {value:?} to cell {cell}"));
        self.cells[cell].set(value);
    }

    fn kill_or_revive_object(&self) {
        let (object, gone) = (self.pick(&[1, 2, 3, 4, 7]), &mut self.knowledge.borrow_mut().gone);
        *gone = std::array::from_fn(|other| if other == object { !gone[other] } else { gone[other] && self.one_in(2) });
        self.note(format!("gone objects: {gone:?}"));
    }

    fn end_owner(&self) {
        let owner = 1 + self.below(OWNERS as u32) as usize;
        if self.one_in(2) {
            let (verb, function) = self.pick(&[
                ("kill", tween_manager_kill_owner as extern "C" fn(TweenManager, u64) -> TweenStatus),
                ("pause", tween_manager_pause_owner),
                ("resume", tween_manager_resume_owner),
                ("complete", tween_manager_complete_owner),
            ]);
            let status = function(self.manager(), owner as u64);
            self.note(format!("tween_manager_{verb}_owner({owner}) = {status}"));
        } else {
            self.knowledge.borrow_mut().dead_owners = std::array::from_fn(|other| other == owner);
            self.note(format!("only owner {owner} is dead"));
        }
    }

    fn change_clock(&self) {
        let (manager, (clock, name)) = (self.manager(), self.some_clock());
        let (scale, paused) = (self.pick(&[-0.5, 0.0, 0.3, 1.0, 2.0]), self.one_in(2));
        let (function, number, status) = match self.below(10) {
            0..2 => {
                let created = tween_clock_create(manager, clock);
                self.knowledge.borrow_mut().clocks.extend((created != 0).then_some(created));
                ("create", 0.0, if created == 0 { TWEEN_GONE } else { TWEEN_OK })
            }
            2 => {
                self.knowledge.borrow_mut().clocks.retain(|&other| other != clock);
                ("destroy", 0.0, tween_clock_destroy(manager, clock))
            }
            3 => ("set_max_step", 0.05, tween_clock_set_max_step(manager, clock, 0.05)),
            4..6 => ("set_scale", scale, tween_clock_set_scale(manager, clock, scale)),
            _ => ("set_paused", paused.into(), tween_clock_set_paused(manager, clock, paused.into())),
        };
        self.note(format!("tween_clock_{function}({name}, {number}) = {status}"));
    }

    fn change_manager(&self) {
        let (manager, cell, family) = (self.manager(), self.some_cell(), self.below(12));
        let (function, number, status) = match self.below(16) {
            0 => ("kill_all", 0, tween_manager_kill_all(manager)),
            1 => ("set_paused", 1, tween_manager_set_paused(manager, 1)),
            2..7 => ("set_paused", 0, tween_manager_set_paused(manager, 0)),
            7..9 => ("set_default_ease", family, tween_manager_set_default_ease(manager, family, TWEEN_MODE_OUT)),
            // SAFETY: the target has the size that it states.
            _ => ("kill_target", cell as u32, unsafe { tween_manager_kill_target(manager, &self.target(cell)) }),
        };
        self.note(format!("tween_manager_{function}({number}) = {status}"));
    }
}
