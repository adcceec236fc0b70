//! Additive tweens, as layers in one stack for each target.
//!
//! Before playheads move, each stack is *lifted*: its target gets its base back, so that other tweens read and write
//! that. Afterwards it is *applied* again: the offsets are summed and written on top. A stack remembers its base, so
//! lifting restores the very bits. A layer whose tween has ended is *settled* into a sum, and costs nothing more.
//! When its root completes it is *baked*: its last offset becomes part of the base.

use bytemuck::cast;

use super::{read_directly, write_directly};
use crate::handle::Key;
use crate::math::hash::Digest;
use crate::math::value::{Block, Format, Numbers, Raw, Type, Value, specialise};
use crate::schedule::{Clocks, Cursor, Entry, Roster};
use crate::store::{Archive, Fit, Grown, Heap, Id, Pool, Record, Slab, Span, Usage};
use crate::target::{Place, PlaceIndex, Sink, Target};

pub type LayerId = Id<Layer>;
pub type StackId = Id<Stack>;

// A layer and a stack each have three values: a sum of offsets, and a target's value without and with that.
const OFFSET: usize = 0;
const BASE: usize = 1;
const WRITTEN: usize = 2;
const SLOTS: usize = 3;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Off,
    Running,
    /// Its tween has ended, but it is a rotation that has to be applied after one that is running.
    Ended,
    Settled,
    Baked,
}

#[derive(Clone, Copy, Default)]
pub struct Layer {
    values: Span,
    format: Format,
    state: State,
    host_adds: bool,
    next: Option<LayerId>,
    previous: Option<LayerId>,
    stack: StackId,
    tween: Key,
}

impl Record for Layer {
    fn digest(&self, digest: &mut Digest) {
        let Self { state, values: _, format: _, host_adds: _, next: _, previous: _, stack: _, tween: _ } = *self;
        digest.words([state as u64]);
    }
}

#[derive(Clone, Copy, Default)]
struct Chain {
    first: Option<LayerId>,
    last: Option<LayerId>,
}

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Stack {
    /// It is that of its entry in the roster, or 0.
    order: u64,
    values: Span,
    /// It lists the layers that are summed each time, oldest first.
    running: Chain,
    /// If it takes a host function, this is some member's, and gives only the format.
    target: Target,
    is_applied: bool,
    /// What has changed the target since it was applied is an addition, as opposed to an assignment.
    host_adds: bool,
    /// It has been put on some thread's list of those to apply again, and has not been applied since.
    is_queued: bool,
    /// Its getter or setter is being called, and if it is stale, a layer has been killed meanwhile.
    is_busy: bool,
    is_stale: bool,
    members: u32,
    settled: Chain,
    /// It was last reached through this tween's functions.
    reached_by: Key,
    place: Option<Place>,
}

impl Stack {
    fn has_layers(&self) -> bool {
        self.running.first.is_some() || self.settled.first.is_some()
    }
}

impl Record for Stack {
    fn digest(&self, digest: &mut Digest) {
        let Self {
            is_applied,
            host_adds,
            order: _,
            values: _,
            running: _,
            target: _,
            is_queued: _,
            is_busy: _,
            is_stale: _,
            members: _,
            settled: _,
            reached_by: _,
            place: _,
        } = *self;
        digest.flags([is_applied, is_applied && host_adds]);
    }
}

pub struct Layers {
    layers: Slab<Layer, 16>,
    stacks: Slab<Stack, 8>,
    values: Pool<Raw>,
    by_place: PlaceIndex,
    /// It lists the stacks that have layers or are applied.
    roster: Roster<StackId>,
    /// It counts the layers that are in a stack's chains.
    active: usize,
    /// An update has lifted the stacks that are awake, and will apply them.
    pub are_lifted: bool,
    /// A layer has left its stack since the roster last had nothing idle in it.
    may_have_idle: bool,
}

impl Layers {
    pub fn new(heap: Heap) -> Self {
        let (layers, stacks, values) = (Slab::new(heap), Slab::new(heap), Pool::new(heap));
        Self {
            layers,
            stacks,
            values,
            by_place: PlaceIndex::new(heap),
            roster: Roster::new(heap),
            active: 0,
            are_lifted: false,
            may_have_idle: false,
        }
    }

    /// It counts the layers, or the stacks if one has outlived its last layer.
    pub fn len(&self) -> usize {
        self.layers.len().max(self.stacks.len())
    }

    pub fn active_count(&self) -> usize {
        self.active
    }

    pub fn roster(&self) -> &Roster<StackId> {
        &self.roster
    }

    /// `reserved` of the layers also get room for their values, as long as they have up to four components.
    pub fn fit(&mut self, total: usize, reserved: usize, fit: Fit) -> Grown {
        self.layers.fit(total, fit)?;
        self.stacks.fit(total, fit)?;
        self.by_place.fit(total, self.stacks.id_bound(), fit)?;
        self.roster.fit(total, fit)?;
        self.values.fit(Usage { lists: 2 * reserved, items: 2 * reserved * SLOTS }, fit, |visit| {
            self.layers.for_each_mut(|layer| visit(&mut layer.values));
            self.stacks.for_each_mut(|stack| visit(&mut stack.values));
        })
    }

    /// Makes room for the values of one more layer.
    pub fn reserve(&mut self, format: Format) -> Grown {
        self.values.reserve_new(2, SLOTS * format.width())
    }

    pub fn insert(&mut self, tween: Key, target: Target, place: Option<Place>, host_adds: bool) -> LayerId {
        let (format, mut found) = (target.format(), None);
        if let Some(place) = place {
            self.by_place.any_near(place, &[0], |id| {
                let stack: &Stack = &self.stacks[id];
                found = (stack.place == Some(place) && stack.target.format() == format).then_some(id);
                found.is_some()
            });
        }
        let stack = found.unwrap_or_else(|| {
            let values = self.new_values(format);
            let id = self.stacks.insert(Stack { values, target, place, ..Stack::default() });
            place.into_iter().for_each(|place| self.by_place.insert(place, 0, id));
            id
        });
        self.stacks[stack].members += 1;
        let values = self.new_values(format);
        self.layers.insert(Layer { values, format, host_adds, stack, tween, ..Layer::default() })
    }

    fn new_values(&mut self, format: Format) -> Span {
        let values = self.values.allocate(SLOTS * format.width());
        self.values[values][..format.width()].fill(cast(format.kind().no_offset()));
        values
    }

    /// An offset that is on the target stays there, as part of the base, unless a lift of it has been asked for.
    pub fn remove(&mut self, id: LayerId) {
        let Layer { values, format, state, stack: stack_id, .. } = self.layers[id];
        if format.kind() == Type::Quaternion && self.take_out_of_sum(id) {
            self.express_before_older_rotations(id);
        }
        self.deactivate(id);
        let stack = self.stacks[stack_id];
        if stack.is_applied && !stack.is_stale && !matches!(state, State::Off | State::Baked) {
            for block in 0..format.width() {
                let offset = cast(self.values[values][block]);
                let base = &mut self.values[stack.values][BASE * format.width() + block];
                *base = format.kind().offset(*base, offset);
            }
            self.stacks[stack_id].is_applied = stack.has_layers();
            // Those that overlap it must not take the difference for an assignment by the host.
            let (place, stacks) = (stack.place.unwrap_or_default(), &mut self.stacks);
            self.by_place.any_near(place, &[0], |other| {
                let overlaps = other != stack_id && stacks[other].place.is_some_and(|its| place.overlaps(its));
                stacks[other].host_adds |= overlaps;
                false
            });
        }
        self.values.free(values);
        self.layers.remove(id);
        self.stacks[stack_id].members -= 1;
        self.free_if_unused(stack_id);
    }

    /// Rotations do not commute, so one that joins the base has to be changed for the target to stay as it is.
    /// The layer must be in its stack's running chain.
    fn express_before_older_rotations(&mut self, id: LayerId) {
        let (kind, Layer { values, stack, previous, .. }) = (Type::Quaternion, self.layers[id]);
        let older = std::iter::successors(previous, |&layer| self.layers[layer].previous);
        let spans = older.map(|layer| self.layers[layer].values).chain([self.stacks[stack].values]);
        let turn = spans.fold(cast(self.values[values][OFFSET]), |turn, span| {
            let before = cast(self.values[span][OFFSET]);
            kind.combine(kind.combine(before, turn), kind.opposite(before))
        });
        self.values[values][OFFSET] = cast(turn);
    }

    fn free_if_unused(&mut self, id: StackId) {
        let Stack { members, is_busy, values, place, .. } = self.stacks[id];
        if members == 0 && !is_busy {
            place.into_iter().for_each(|place| self.by_place.remove(place, 0, id));
            self.values.free(values);
            self.stacks.remove(id);
        }
    }

    pub fn set_host_adds(&mut self, id: LayerId, host_adds: bool) {
        self.layers[id].host_adds = host_adds;
    }

    fn chain_of(&mut self, id: LayerId) -> &mut Chain {
        let stack = &mut self.stacks[self.layers[id].stack];
        if self.layers[id].state == State::Settled { &mut stack.settled } else { &mut stack.running }
    }

    #[inline(never)]
    fn unlink(&mut self, id: LayerId) {
        let Layer { previous, next, .. } = self.layers[id];
        *(if let Some(previous) = previous { &mut self.layers[previous].next } else { &mut self.chain_of(id).first }) =
            next;
        *(if let Some(next) = next { &mut self.layers[next].previous } else { &mut self.chain_of(id).last }) = previous;
    }

    /// Puts a layer first or last in the chain for a state.
    #[inline(never)]
    fn link(&mut self, id: LayerId, state: State, as_first: bool) {
        self.layers[id].state = state;
        let chain = *self.chain_of(id);
        let (previous, next) = if as_first { (None, chain.first) } else { (chain.last, None) };
        (self.layers[id].previous, self.layers[id].next) = (previous, next);
        *(if let Some(previous) = previous { &mut self.layers[previous].next } else { &mut self.chain_of(id).first }) =
            Some(id);
        *(if let Some(next) = next { &mut self.layers[next].previous } else { &mut self.chain_of(id).last }) = Some(id);
    }

    /// Adds a layer's offset to its stack's settled sum, or takes it out.
    #[inline(never)]
    fn change_sum(&mut self, id: LayerId, is_added: bool) {
        let Layer { values, format, stack, .. } = self.layers[id];
        let (kind, stack) = (format.kind(), &self.stacks[stack]);
        for block in 0..format.width() {
            let offset = cast(self.values[values][block]);
            let sum = &mut self.values[stack.values][block];
            let changed = kind.combine(cast(*sum), if is_added { offset } else { kind.opposite(offset) });
            // An empty sum starts afresh, so rounding leaves nothing behind.
            *sum = cast(if stack.settled.first.is_some() { changed } else { kind.no_offset() });
        }
    }

    /// Rotations do not commute, so those that were settled after this one are taken out of the sum too.
    #[inline(never)]
    fn unsettle(&mut self, id: LayerId) {
        while self.layers[id].state == State::Settled {
            let is_rotation = self.layers[id].format.kind() == Type::Quaternion;
            let layer = self.chain_of(id).last.filter(|_| is_rotation).unwrap_or(id);
            self.unlink(layer);
            self.change_sum(layer, false);
            self.link(layer, State::Ended, true);
        }
    }

    /// Returns whether the layer is active.
    fn take_out_of_sum(&mut self, id: LayerId) -> bool {
        self.unsettle(id);
        matches!(self.layers[id].state, State::Running | State::Ended)
    }

    /// Has a layer's offset count from now on. Returns its stack's entry, unless that has no target.
    pub fn activate(&mut self, id: LayerId) -> Option<Entry<StackId>> {
        if self.take_out_of_sum(id) {
            self.layers[id].state = State::Running;
        } else {
            self.link(id, State::Running, false);
            self.active += 1;
        }
        let item = self.layers[id].stack;
        self.stacks[item].place?;
        if self.stacks[item].order == 0 {
            let stacks = &self.stacks;
            self.stacks[item].order = self.roster.join(item, |entry| Self::counts(stacks, entry));
        }
        Some(Entry { order: self.stacks[item].order, item })
    }

    pub fn deactivate(&mut self, id: LayerId) {
        if self.take_out_of_sum(id) {
            self.unlink(id);
            self.layers[id].state = State::Off;
            (self.active, self.may_have_idle) = (self.active - 1, true);
            self.settle_rotations(self.layers[id].stack);
        }
    }

    /// For a layer whose tween has ended on an offset that is not zero.
    pub fn settle(&mut self, id: LayerId) {
        let Layer { state, format, stack, .. } = self.layers[id];
        if matches!(state, State::Running | State::Ended) {
            self.layers[id].state = State::Ended;
            if format.kind() == Type::Quaternion { self.settle_rotations(stack) } else { self.move_to_sum(id) }
        }
    }

    fn settle_rotations(&mut self, stack: StackId) {
        while let Some(first) =
            self.stacks[stack].running.first.filter(|&first| self.layers[first].state == State::Ended)
        {
            self.move_to_sum(first);
        }
    }

    fn move_to_sum(&mut self, id: LayerId) {
        self.unlink(id);
        self.link(id, State::Settled, false);
        self.change_sum(id, true);
    }

    pub fn is_active(&self, id: LayerId) -> bool {
        !matches!(self.layers[id].state, State::Off | State::Baked)
    }

    pub fn is_baked(&self, id: LayerId) -> bool {
        self.layers[id].state == State::Baked
    }

    /// Leaves a baked offset in its target for good.
    pub fn forget_baking(&mut self, id: LayerId) {
        if self.is_baked(id) {
            self.layers[id].state = State::Off;
        }
    }

    #[inline(always)]
    pub(super) fn set_running_offset(&mut self, id: LayerId, block: usize, offset: Block) {
        // A checksum sees the sign of a zero, which depends on how the offset was computed.
        self.values[self.layers[id].values][block] = cast(offset.map(|part| part + 0.0));
    }

    pub fn set_offset(&mut self, id: LayerId, offset: &Numbers) {
        let was_settled = self.layers[id].state == State::Settled;
        self.unsettle(id);
        (0..self.layers[id].format.width()).for_each(|block| self.set_running_offset(id, block, offset[block]));
        if was_settled {
            self.settle(id);
        }
    }

    #[inline(never)]
    fn load(&self, values: Span, format: Format, slot: usize) -> Value {
        Value::from_blocks(self.values[values][slot * format.width()..][..format.width()].iter().copied())
    }

    #[inline(never)]
    fn store(&mut self, values: Span, format: Format, slot: usize, value: &Value) {
        self.values[values][slot * format.width()..][..format.width()].copy_from_slice(&value.0[..format.width()]);
    }

    /// Returns what the target is to hold, given its base.
    pub fn bake(&mut self, id: LayerId, base: &Value) -> Value {
        let Layer { values, format, .. } = self.layers[id];
        let offset = self.load(values, format, OFFSET);
        let baked = Value::from_blocks(
            (0..format.width()).map(|block| format.kind().offset(base.0[block], cast(offset.0[block]))),
        );
        self.deactivate(id);
        self.layers[id].state = State::Baked;
        self.store(values, format, BASE, base);
        self.note_baked(id, &baked);
        baked
    }

    /// A setter may round or clamp, and that must not pass for a change by the host.
    pub fn note_baked(&mut self, id: LayerId, kept: &Value) {
        self.store(self.layers[id].values, self.layers[id].format, WRITTEN, kept);
    }

    /// Returns the target's value without a baked offset. What has changed it since is the host's doing, and is kept.
    pub fn without_baked(&self, id: LayerId, now: &Value) -> Value {
        self.without_offsets(id, now, true)
    }

    fn without_offsets(&self, id: LayerId, now: &Value, host_adds: bool) -> Value {
        let Layer { values, format, .. } = self.layers[id];
        let [base, written] = [BASE, WRITTEN].map(|slot| self.load(values, format, slot));
        Value::from_blocks(
            (0..format.width())
                .map(|block| format.kind().without_offset(now.0[block], base.0[block], written.0[block], host_adds)),
        )
    }

    /// What a layer's target held without its offsets and with them. Of the layers on one stack whose tweens
    /// `is_saved` accepts, only the first answers.
    pub fn under_offsets(&self, id: LayerId, is_saved: impl Fn(Key) -> bool) -> Option<[Value; 2]> {
        let Layer { values, format, stack, tween, .. } = self.layers[id];
        let is_first = || self.is_active(id) && self.tweens(stack).find(|&other| is_saved(other)) == Some(tween);
        let values = match self.is_baked(id) {
            true => values,
            false => (self.is_applied(stack) && is_first()).then_some(self.stacks[stack].values)?,
        };
        Some([BASE, WRITTEN].map(|slot| self.load(values, format, slot)))
    }

    /// Gives a new layer what [`Layers::under_offsets`] gave. Returns false if its stack has a base already.
    pub fn expect_offsets(&mut self, id: LayerId, saved: &[Value; 2]) -> bool {
        let Layer { values, format, stack, .. } = self.layers[id];
        [BASE, WRITTEN].into_iter().zip(saved).for_each(|(slot, value)| self.store(values, format, slot, value));
        !self.stacks[stack].has_layers()
    }

    /// Returns the target's value without the offsets that are expected on it, if the host has put those back at all.
    pub fn without_saved(&self, id: LayerId, now: &Value) -> Value {
        let Layer { values, format, host_adds, .. } = self.layers[id];
        if *now == self.load(values, format, BASE) { *now } else { self.without_offsets(id, now, host_adds) }
    }

    fn counts(stacks: &Slab<Stack, 8>, entry: &Entry<StackId>) -> bool {
        stacks.get(entry.item).is_some_and(|stack| stack.order == entry.order)
    }

    pub fn find(&self, entry: Entry<StackId>) -> Option<StackId> {
        Self::counts(&self.stacks, &entry).then_some(entry.item)
    }

    pub fn stack_of(&self, id: LayerId) -> StackId {
        self.layers[id].stack
    }

    pub fn target(&self, id: StackId) -> Target {
        self.stacks[id].target
    }

    pub fn place(&self, id: StackId) -> Place {
        self.stacks[id].place.unwrap_or_default()
    }

    pub fn is_applied(&self, id: StackId) -> bool {
        self.stacks[id].is_applied
    }

    /// Whether it is off its target, and has something to put on it.
    pub fn wants_applying(&self, id: StackId) -> bool {
        !self.stacks[id].is_applied && self.stacks[id].has_layers()
    }

    /// A tween whose functions reach a stack's target, if it is still alive.
    pub fn member(&self, id: StackId) -> Key {
        let stack = &self.stacks[id];
        stack.running.last.or(stack.settled.last).map_or(stack.reached_by, |layer| self.layers[layer].tween)
    }

    /// The tweens of a stack's layers, in the order in which they count.
    pub fn tweens(&self, id: StackId) -> impl Iterator<Item = Key> {
        let chain = |chain: Chain| std::iter::successors(chain.first, |&layer| self.layers[layer].next);
        chain(self.stacks[id].settled).chain(chain(self.stacks[id].running)).map(|layer| self.layers[layer].tween)
    }

    /// Tries the stacks in the roster that overlap a place, in no order, until one passes the test.
    pub fn any_on_place(&self, place: Place, mut test: impl FnMut(Entry<StackId>) -> bool) -> bool {
        self.by_place.any_near(place, &[0], |item| {
            let stack: &Stack = &self.stacks[item];
            stack.order != 0
                && stack.place.is_some_and(|its| place.overlaps(its))
                && test(Entry { order: stack.order, item })
        })
    }

    pub fn is_queued(&self, id: StackId) -> bool {
        self.stacks[id].is_queued
    }

    pub fn set_queued(&mut self, id: StackId, is_queued: bool) {
        self.stacks[id].is_queued = is_queued;
    }

    pub fn wake_all(&mut self) {
        self.may_have_idle |= self.roster.any_asleep();
        self.roster.wake_all();
    }

    /// Drops the stacks that are idle from the roster, and puts those to sleep that `is_awake` rejects.
    pub fn sift(&mut self, mut is_awake: impl FnMut(Key, Place) -> bool, any_clock_is_paused: bool) {
        if !std::mem::take(&mut self.may_have_idle) && !any_clock_is_paused {
            return;
        }
        let Self { stacks, layers, roster, may_have_idle, .. } = self;
        roster.sift(|entry| {
            let stack = Self::counts(stacks, entry).then(|| &mut stacks[entry.item])?;
            if !stack.is_applied && !stack.has_layers() && !stack.is_queued && !stack.is_busy {
                stack.order = 0;
                return None;
            }
            *may_have_idle |= !stack.has_layers();
            let member = || stack.running.last.map_or(Key::default(), |layer| layers[layer].tween);
            Some(!any_clock_is_paused || is_awake(member(), stack.place.unwrap_or_default()))
        });
    }

    /// Notes that a stack's host functions are about to be called through a tween's. Returns false if they are being
    /// called already.
    pub fn begin_access(&mut self, id: StackId, tween: Key) -> bool {
        let stack = &mut self.stacks[id];
        stack.reached_by = if stack.is_busy { stack.reached_by } else { tween };
        !std::mem::replace(&mut stack.is_busy, true)
    }

    pub fn can_be_lifted(&self, id: StackId) -> bool {
        self.stacks[id].is_applied && !self.stacks[id].is_busy
    }

    /// Leaves it to whoever is calling its stack's host functions to take away the offset of a layer that is about to go.
    pub fn note_kill(&mut self, id: LayerId) {
        let stack = &mut self.stacks[self.layers[id].stack];
        stack.is_stale |= stack.is_busy;
    }

    pub fn has_lost_a_layer(&self, id: StackId) -> bool {
        self.stacks[id].is_stale
    }

    /// For a stack that is off its target, and so has no killed layer's offset on it.
    pub fn forget_kills(&mut self, id: StackId) {
        self.stacks[id].is_stale = false;
    }

    /// Whether an access may go on, as its object has not been declared gone.
    pub fn may_access(&self, id: StackId) -> bool {
        self.stacks[id].members > 0 || self.stacks[id].is_stale
    }

    pub fn end_access(&mut self, id: StackId) {
        (self.stacks[id].is_busy, self.stacks[id].is_stale) = (false, false);
        self.free_if_unused(id);
    }

    #[inline(always)]
    fn lifted_block(&self, stack: &Stack, (kind, width): (Type, usize), block: usize, now: Raw) -> Raw {
        let values = &self.values[stack.values];
        kind.without_offset(now, values[BASE * width + block], values[WRITTEN * width + block], stack.host_adds)
    }

    /// Notes that an applied stack is being lifted, and returns its target's base, given what that holds now.
    #[inline(never)]
    pub fn lift(&mut self, id: StackId, now: &Value) -> Value {
        self.stacks[id].is_applied = false;
        let (stack, format) = (&self.stacks[id], self.target(id).format());
        Value::from_blocks(
            (0..format.width())
                .map(|block| self.lifted_block(stack, (format.kind(), format.width()), block, now.0[block])),
        )
    }

    #[inline(always)]
    fn apply_block(&mut self, id: StackId, (kind, width): (Type, usize), block: usize, base: Raw) -> Raw {
        let stack = &mut self.stacks[id];
        let mut next = stack.running.first;
        let mut sum = cast(self.values[stack.values][block]);
        stack.host_adds = next.is_none() && stack.settled.last.is_some_and(|layer| self.layers[layer].host_adds);
        while let Some(layer) = next.map(|layer| &self.layers[layer]) {
            sum = kind.combine(sum, cast(self.values[layer.values][block]));
            (next, stack.host_adds) = (layer.next, layer.host_adds);
        }
        let (written, values) = (kind.offset(base, sum), &mut self.values[stack.values]);
        (values[BASE * width + block], values[WRITTEN * width + block]) = (base, written);
        (stack.is_applied, stack.is_queued) = (true, false);
        written
    }

    /// Notes that a stack is being applied, and returns what its target is to hold, given its base.
    #[inline(never)]
    pub fn apply(&mut self, id: StackId, base: &Value) -> Value {
        let format = self.target(id).format();
        Value::from_blocks(
            (0..format.width())
                .map(|block| self.apply_block(id, (format.kind(), format.width()), block, base.0[block])),
        )
    }

    /// A setter may round or clamp, and that must not pass for an assignment by the host.
    pub fn note_written(&mut self, id: StackId, kept: &Value) {
        self.store(self.stacks[id].values, self.target(id).format(), WRITTEN, kept);
    }

    /// Lifts a stack if it is applied. Returns false if that takes the host.
    #[inline(always)]
    pub fn lift_directly(&mut self, id: StackId, clocks: &mut Clocks) -> bool {
        let stack = &self.stacks[id];
        match (stack.target.sink(), stack.target.format()) {
            _ if !stack.is_applied && !stack.is_busy => {}
            (Sink::Memory(pointer), format) if format.width() == 1 => {
                let (kind, parts) = (format.kind(), || format.parts(0));
                specialise!(kind in [F32] => pointer.write_block(kind, parts(), self.lifted_block(stack, (kind, 1), 0, pointer.read_block(kind, parts()))));
                self.stacks[id].is_applied = false;
            }
            _ => return self.change_directly(id, clocks, Self::lift),
        }
        true
    }

    /// Applies a stack if it wants that. Returns false if that takes the host.
    #[inline(always)]
    pub fn apply_directly(&mut self, id: StackId, clocks: &mut Clocks) -> bool {
        let target = self.target(id);
        match (target.sink(), target.format()) {
            _ if !self.wants_applying(id) => {}
            (Sink::Memory(pointer), format) if format.width() == 1 => {
                let (kind, parts) = (format.kind(), || format.parts(0));
                specialise!(kind in [F32] => pointer.write_block(kind, parts(), self.apply_block(id, (kind, 1), 0, pointer.read_block(kind, parts()))));
            }
            _ => return self.change_directly(id, clocks, Self::apply),
        }
        true
    }

    #[inline(never)]
    fn change_directly(
        &mut self,
        id: StackId,
        clocks: &mut Clocks,
        change: fn(&mut Self, StackId, &Value) -> Value,
    ) -> bool {
        let target = self.target(id);
        read_directly(target, clocks).map(|now| write_directly(target, &change(self, id, &now), clocks)).is_some()
    }

    /// Lifts the stacks that are awake, newest first, up to one that takes the host.
    #[inline(always)]
    pub fn lift_until_host(&mut self, cursor: &mut Cursor, clocks: &mut Clocks) -> Option<StackId> {
        while let Some(entry) = self.roster.previous(cursor) {
            if self.find(entry).is_some() && !self.lift_directly(entry.item, clocks) {
                return Some(entry.item);
            }
        }
        None
    }

    /// Applies the stacks that are awake, oldest first, up to one that takes the host.
    #[inline(always)]
    pub fn apply_until_host(&mut self, cursor: &mut Cursor, clocks: &mut Clocks) -> Option<StackId> {
        while let Some(entry) = self.roster.next(cursor) {
            if self.find(entry).is_some() && !self.apply_directly(entry.item, clocks) {
                return Some(entry.item);
            }
        }
        None
    }

    pub fn clear(&mut self) {
        self.layers.clear();
        self.stacks.clear();
        self.values.clear();
        self.by_place.clear();
    }

    pub fn persist_layer(&mut self, id: LayerId, archive: &mut Archive) {
        archive.record(&mut self.layers, id);
        archive.unhashed_span(&mut self.values, &mut self.layers[id].values);
        let Layer { values, format, state, .. } = self.layers[id];
        let slots = if state == State::Off {
            0
        } else if state == State::Baked {
            SLOTS
        } else {
            1
        };
        self.values[values][..slots * format.width()].as_flattened().iter().for_each(|word| archive.implied(word));
    }

    /// `ordinal` gives a tween's place among all animations, for a checksum.
    pub fn persist_stacks(&mut self, archive: &mut Archive, ordinal: impl Fn(Key) -> u64) {
        archive.unhashed(&mut self.active);
        archive.unhashed(&mut self.may_have_idle);
        let stacks = &self.stacks;
        self.roster.persist(archive, |entry| Self::counts(stacks, entry));
        if archive.digest().is_some() {
            // Only the order of the roster is the same on every peer, and no other stack has any state.
            for id in
                self.roster.all().map(|entry| entry.item).filter(|&id| self.is_applied(id) || self.wants_applying(id))
            {
                let stack = &self.stacks[id];
                let slots = if stack.is_applied { SLOTS } else { 1 };
                archive.implied(stack);
                self.values[stack.values][..slots * stack.target.format().width()]
                    .as_flattened()
                    .iter()
                    .for_each(|word| archive.implied(word));
                self.tweens(id).for_each(|tween| archive.implied(&ordinal(tween)));
            }
            return;
        }
        let mut id = None;
        for _ in 0..archive.unhashed(&mut self.stacks.len()) {
            id = archive.unhashed(&mut self.stacks.after(id));
            let id = id.expect("the stacks were counted");
            archive.record(&mut self.stacks, id);
            archive.unhashed_span(&mut self.values, &mut self.stacks[id].values);
            if let Some(place) = self.stacks[id].place.filter(|_| archive.is_loading()) {
                self.by_place.insert(place, 0, id);
            }
        }
    }

    /// `ids` are those of all tweens.
    pub fn validate(&self, ids: impl Iterator<Item = (Key, LayerId)>) {
        self.layers.validate();
        self.stacks.validate();
        self.roster.validate();
        assert_eq!(ids.inspect(|&(tween, id)| assert_eq!(self.layers[id].tween, tween)).count(), self.layers.len());
        let (layers, stacks) =
            (|| self.layers.ids().map(|id| self.layers[id]), || self.stacks.ids().map(|id| (id, self.stacks[id])));
        self.values.validate(layers().map(|layer| layer.values).chain(stacks().map(|(_, stack)| stack.values)));
        self.by_place.validate(stacks().filter_map(|(id, stack)| Some((stack.place?, 0, id))));
        assert_eq!(self.layers.ids().filter(|&id| self.is_active(id)).count(), self.active);
        assert_eq!(stacks().flat_map(|(id, _)| self.tweens(id)).count(), self.active);
        for (id, stack) in stacks() {
            assert_eq!(layers().filter(|layer| layer.stack == id).count(), stack.members as usize);
            let is_listed = self.roster.all().any(|&entry| self.find(entry) == Some(id));
            assert!(is_listed || stack.place.is_none() || !(stack.has_layers() || stack.is_applied));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::value::quaternion;

    fn stack_of(kind: Type, offsets: &[Block]) -> (Layers, Vec<LayerId>, StackId) {
        let (mut layers, target) =
            (Layers::new(Heap::with_budget(0)), Target::new(Sink::Value, Format::new(kind, 4).unwrap()));
        layers.fit(offsets.len(), offsets.len(), Fit::AtLeast).unwrap();
        let ids: Vec<_> =
            offsets.iter().map(|_| layers.insert(Key::default(), target, Some(Place::memory(64, 16)), false)).collect();
        for (&id, &offset) in ids.iter().zip(offsets) {
            layers.activate(id);
            layers.set_offset(id, &[offset; 4]);
        }
        let stack = layers.stack_of(ids[0]);
        (layers, ids, stack)
    }

    #[test]
    fn an_offset_that_is_removed_while_applied_stays_in_the_base() {
        let (mut layers, ids, stack) = stack_of(Type::F32, &[[1.0; 4], [10.0; 4], [100.0; 4]]);
        layers.settle(ids[1]);
        let written = layers.apply(stack, &Value::from_floats([0.5; 4]));
        assert_eq!(written.floats(), [111.5; 4]);
        layers.remove(ids[1]);
        assert_eq!(layers.lift(stack, &written).floats(), [10.5; 4]);
        layers.validate([ids[0], ids[2]].into_iter().map(|id| (Key::default(), id)));
    }

    #[test]
    fn rotations_keep_their_order_whichever_settles_first() {
        let turns = [[0.6, 0.0, 0.0, 0.8], [0.0, 0.6, 0.0, 0.8], [0.0, 0.0, 0.6, 0.8]];
        let (mut layers, ids, stack) = stack_of(Type::Quaternion, &turns);
        let wanted = turns.into_iter().fold(quaternion::IDENTITY, quaternion::product);
        for (nth, settles) in [(2, true), (0, true), (1, true), (0, false), (0, true)] {
            if settles {
                layers.settle(ids[nth])
            } else {
                _ = layers.activate(ids[nth])
            }
            let turned = layers.apply(stack, &Value::from_floats([0.0, 0.0, 0.0, 1.0])).floats();
            assert!(turned.iter().zip(wanted).all(|(&part, wanted)| (f64::from(part) - wanted).abs() < 1e-6));
        }
        assert!(layers.stacks[stack].running.first.is_none());
    }
}
