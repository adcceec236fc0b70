//! Clocks. Each takes its step from its parent, and has a queue of the roots that it drives.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::{Engine, Reason};
use crate::abi::*;
use crate::animation::{Flags, Id, Seat};
use crate::error::{Result, at_most, broken, ensure, length, signed};
use crate::handle::Key;
use crate::queue::Queue;
use crate::store::clone_reusing_buffers;
use crate::target::Place;
use crate::timing::Direction;

/// The built-in clocks' numbers, and their handles by number. A root starts on clock 0.
pub const SIMULATION: u16 = 0;
pub const WALL: u16 = 1;
pub const NO_CLOCK: u16 = 2;
const BUILT_IN: [TweenClock; 3] = [TWEEN_CLOCK_SIMULATION, TWEEN_CLOCK_WALL, TWEEN_CLOCK_NONE];

#[derive(Clone, Copy, Default)]
pub struct Dial {
    /// None for the built-in clocks, and for a vacant place.
    pub key: Option<Key>,
    pub parent: u16,
    pub children: u32,
    pub scale: f64,
    /// 0 is no cap.
    pub max_step: f64,
    pub paused: bool,
    /// When the latest update began, neither it nor a clock above it was paused.
    pub ticking: bool,

    /// An update takes `now` from `began` to `goal`, a boundary at a time. Between updates `now` is `goal`.
    pub began: f64,
    pub now: f64,
    pub goal: f64,
    pub step: f64,
    /// That of `step`. The queue's times are measured along it.
    pub heading: Direction,
    /// The size of the last step before this one that was not 0.
    pub stride: f64,
    /// This update has yet to pass its roots' boundaries.
    pub pending: bool,
}

impl Dial {
    fn new(key: Option<Key>, parent: u16) -> Self {
        Self { key, parent, scale: 1.0, stride: 1.0, ..Self::default() }
    }
}

#[derive(Default)]
pub struct Clock {
    pub dial: Dial,
    pub queue: Queue,
}
clone_reusing_buffers!(Clock { dial, queue });

pub struct Clocks {
    clocks: Vec<Clock>,
    /// Those that updates move, oldest first, so that a parent comes before its children.
    pub order: Vec<u16>,
    vacant: Vec<u16>,
    numbers: FxHashMap<Key, u16>,
}
clone_reusing_buffers!(Clocks { clocks, order, vacant, numbers });

impl Default for Clocks {
    fn default() -> Self {
        let clock = |number| Clock { dial: Dial::new(None, number), queue: Queue::default() };
        let clocks = [SIMULATION, WALL, NO_CLOCK].map(clock).into();
        Self { clocks, order: vec![SIMULATION, WALL], vacant: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl Index<u16> for Clocks {
    type Output = Clock;

    #[inline(always)]
    fn index(&self, number: u16) -> &Clock {
        self.clocks.get(usize::from(number)).unwrap_or_else(|| broken())
    }
}

impl IndexMut<u16> for Clocks {
    #[inline(always)]
    fn index_mut(&mut self, number: u16) -> &mut Clock {
        self.clocks.get_mut(usize::from(number)).unwrap_or_else(|| broken())
    }
}

impl Clocks {
    pub fn len(&self) -> usize {
        self.clocks.len()
    }

    pub fn reserve(&mut self, roots: usize) {
        self.clocks[..=NO_CLOCK.into()].iter_mut().for_each(|clock| clock.queue.reserve(roots));
    }

    pub fn find(&self, key: Key) -> Option<u16> {
        self.numbers.get(&key).copied()
    }

    /// By number; None for one whose roots this update does not write.
    pub fn times(&self) -> impl Iterator<Item = Option<f64>> {
        self.clocks.iter().map(|clock| clock.dial.ticking.then_some(clock.dial.goal))
    }

    pub fn copy_scales(&mut self, source: &Self) {
        for (clock, source) in self.clocks.iter_mut().zip(&source.clocks).filter(|(a, b)| a.dial.key == b.dial.key) {
            clock.dial.scale = source.dial.scale;
        }
    }

    /// Has the next write cover every clock's roots, paused or not.
    pub fn wake_all(&mut self) {
        self.clocks.iter_mut().for_each(|clock| clock.dial.ticking = true);
    }

    /// Every root that has a slot in a queue, as all that are sealed do.
    pub fn roots(&self) -> impl Iterator<Item = Id> {
        self.clocks.iter().flat_map(|clock| clock.queue.roots())
    }
}

impl Engine {
    #[inline(always)]
    pub(super) fn clock_number(&self, root: Id) -> u16 {
        self[root].clock()
    }

    #[inline(always)]
    pub(super) fn dial(&self, root: Id) -> &Dial {
        &self.state.clocks[self.clock_number(root)].dial
    }

    pub(super) fn is_ticking(&self, id: Id) -> bool {
        self.dial(self.root_of(id)).ticking
    }

    pub(super) fn clock_handle(&self, number: u16) -> TweenClock {
        self.state.clocks[number].dial.key.map_or_else(|| BUILT_IN[usize::from(number)], |key| self.handles.handle(key))
    }

    fn clock_of(&self, handle: TweenClock) -> Result<u16> {
        if let Some(number) = BUILT_IN.iter().position(|&built_in| built_in == handle) {
            return Ok(number as u16);
        }
        let found = self.handles.key(handle).and_then(|key| self.state.clocks.find(key));
        found.ok_or_else(|| self.misdirected(handle, "a clock"))
    }

    fn updated_clock(&self, handle: TweenClock) -> Result<u16> {
        ensure!(handle != TWEEN_CLOCK_NONE, TWEEN_ERROR_UNSUPPORTED, "TWEEN_CLOCK_NONE stands for no clock");
        self.clock_of(handle)
    }

    pub(super) fn scalable_clock(&self, handle: TweenClock) -> Result<u16> {
        ensure!(handle != TWEEN_CLOCK_WALL, TWEEN_ERROR_UNSUPPORTED, "the wall clock is never scaled");
        self.updated_clock(handle)
    }

    pub fn create_clock(&mut self, parent: TweenClock) -> Result<TweenClock> {
        let parent = self.updated_clock(parent)?;
        at_most!(TWEEN_MAX_CLOCKS, self.state.clocks.numbers.len() + 1, "clocks");
        let key = self.issue_key()?;
        let clocks = &mut self.state.clocks;
        let number = clocks.vacant.pop().unwrap_or_else(|| {
            clocks.clocks.push(Clock::default());
            clocks.clocks.len() as u16 - 1
        });
        clocks[number].dial = Dial::new(Some(key), parent);
        clocks[parent].dial.children += 1;
        clocks.order.push(number);
        clocks.numbers.insert(key, number);
        Ok(self.handles.handle(key))
    }

    pub fn destroy_clock(&mut self, handle: TweenClock) -> Result {
        ensure!(!BUILT_IN.contains(&handle), TWEEN_ERROR_UNSUPPORTED, "a built-in clock cannot be destroyed");
        let doomed = self.clock_of(handle)?;
        let Dial { parent, children, .. } = self.state.clocks[doomed].dial;
        self.state.clocks[parent].dial.children -= 1;
        self.vacate_clock(doomed);
        let mut order = std::mem::take(&mut self.state.clocks.order);
        order.remove(order.iter().position(|&number| number == doomed).unwrap_or_else(|| broken()));
        if children > 0 {
            order.retain(|&number| {
                let parent = self.state.clocks[number].dial.parent;
                let is_orphan = parent > NO_CLOCK && self.state.clocks[parent].dial.key.is_none();
                if is_orphan {
                    self.vacate_clock(number);
                }
                !is_orphan
            });
        }
        self.state.clocks.order = order;
        self.agenda.clocks_changed();
        Ok(())
    }

    fn vacate_clock(&mut self, number: u16) {
        self.kill_listed(Reason::OwnerGone, |engine, roots| roots.extend(engine.state.clocks[number].queue.roots()));
        self.kill_place(Place::keyed(Place::CLOCKS, number.into(), 0), Reason::OwnerGone);
        let key = std::mem::take(&mut self.state.clocks[number].dial).key.expect("a created clock has a key");
        self.keys.retire(key);
        self.state.clocks.numbers.remove(&key);
        self.state.clocks.vacant.push(number);
    }

    pub fn clock_scale(&self, handle: TweenClock) -> Result<f64> {
        self.updated_clock(handle).map(|number| self.state.clocks[number].dial.scale)
    }

    pub fn set_clock_scale(&mut self, handle: TweenClock, scale: f64) -> Result {
        let number = self.scalable_clock(handle)?;
        self.state.clocks[number].dial.scale = signed("the scale", scale)?;
        Ok(())
    }

    pub fn set_clock_max_step(&mut self, handle: TweenClock, max_step: f64) -> Result {
        let number = self.updated_clock(handle)?;
        self.state.clocks[number].dial.max_step = length("the largest step", max_step)?;
        Ok(())
    }

    pub fn set_clock_paused(&mut self, handle: TweenClock, paused: bool) -> Result {
        let number = self.updated_clock(handle)?;
        self.state.clocks[number].dial.paused = paused;
        Ok(())
    }

    pub fn set_clock(&mut self, root: Id, handle: TweenClock) -> Result {
        self.ensure_root(root, "set the clock of")?;
        let clock = self.clock_of(handle)?;
        if clock != self.clock_number(root) {
            self.steer(root, |engine| {
                engine.leave_queue(root);
                engine.join_queue(root, clock);
            });
        }
        Ok(())
    }

    /// A root has a slot in its clock's queue once it is sealed, and from the start on a created clock,
    /// which has to find all its roots when it is destroyed.
    #[inline(always)]
    pub(super) fn is_queued(&self, root: Id) -> bool {
        self[root].is(Flags::SEALED) || self.clock_number(root) > NO_CLOCK
    }

    #[inline(always)]
    pub(super) fn join_queue(&mut self, root: Id, clock: u16) {
        self[root].seat = Seat::Root { clock, slot: 0 };
        if self.is_queued(root) {
            self[root].seat = Seat::Root { clock, slot: self.state.clocks[clock].queue.insert(root) };
        }
    }

    #[inline(always)]
    pub(super) fn leave_queue(&mut self, root: Id) {
        if let Seat::Root { clock, slot } = self[root].seat
            && self.is_queued(root)
        {
            self.state.clocks[clock].queue.remove(slot);
        }
    }
}
