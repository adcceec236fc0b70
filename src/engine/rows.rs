//! Writing running tweens: as rows of the batch while their root is tied to a clock, otherwise one at a time.

use bytemuck::cast;

use super::Engine;
use crate::animation::{Flags, Id, TweenFlags};
use crate::batch::{Form, Mix, Outgoing, Rank, Row, Writer};
use crate::handle::Key;
use crate::memory::prefetch_item;
use crate::path::{Block, Joint};
use crate::store::Span;
use crate::target::Sink;
use crate::timing::{Phase, Style};
use crate::value::{Quad, Type, quaternion};

impl Engine {
    /// Gives a running tween of a MOVING root its row, or brings that up to date.
    #[inline(never)]
    pub(super) fn add_row(&mut self, id: Id) {
        let (animation, tween, extra) = (&self[id], self.tween(id), self.extra(id));
        if animation.is(Flags::SILENT)
            || tween.is(TweenFlags::ADDITIVE)
            || tween.sink == Sink::Value
            || animation.duration == 0.0
        {
            return;
        }
        let mut repeat = extra.repeat;
        let swapped = repeat.style == Style::YoyoSameEase && repeat.is_returning();
        if swapped {
            repeat.style = Style::Restart;
        }
        let (frame, root) = self.frame_in_root(id);
        let (begin, rate) = self[root].timing_of(repeat.frame(animation.duration).then(frame), animation.duration);
        let [first_parameter, second_parameter] = self.parameters(id);
        let mut row = Row {
            begin,
            rate,
            address: tween.address,
            ends: cast(tween.inline),
            form: Form { mix: Mix::Lerp, count: tween.format.count() as u8, sink: Form::MEMORY },
            ease: tween.ease,
            clock: self.clock_number(root),
            first_parameter,
            second_parameter,
            arc: 0.5,
            property: extra.property,
            id,
        };
        let usual = tween.is(TweenFlags::PLAIN) && tween.sink == Sink::Memory && tween.format.kind != Type::Quaternion;
        if swapped || !usual {
            self.specialise(&mut row, swapped);
        }
        self.set_row(&row, animation.rank());
    }

    #[inline(always)]
    pub(super) fn set_row(&mut self, row: &Row, rank: Rank) {
        let animations = &self.state.animations;
        self.state.batch.set(row, rank, |other| animations[other.index()].rank());
    }

    fn specialise(&self, row: &mut Row, swapped: bool) {
        let (tween, accessor) = (self.tween(row.id), self.extra(row.id).accessor);
        let kind = tween.format.kind;
        row.form.sink = match tween.sink {
            Sink::Memory => Form::MEMORY,
            Sink::Accessor if self.accessor(accessor).takes_batches() && kind != Type::Color => accessor,
            _ => Form::ENGINE,
        };
        if !tween.is(TweenFlags::PLAIN) {
            let shape = self.shape(row.id);
            let on_path = kind == Type::F32 && !swapped && self.has_standard_timing(row.id) && !shape.even_speed;
            row.form.mix = match shape.joint {
                _ if !on_path => Mix::General,
                Joint::CatmullRom => Mix::Spline,
                Joint::Linear => Mix::Lines,
            };
            row.ends = Row::path_ends(shape.points);
            return;
        }
        if swapped {
            row.ends.reverse();
        }
        if kind == Type::Quaternion {
            (row.ends, row.arc) = quaternion::short_way(row.ends);
            row.form.mix = Mix::Slerp;
        }
    }

    /// Gives a root that has been tied to its clock its rows, and its UPDATE events.
    #[inline]
    pub(super) fn add_rows(&mut self, root: Id) {
        if self[root].phase.is_active() {
            self.with_active(root, |engine, active| {
                for &id in &*active {
                    engine.watch(id);
                    if engine.is_running_tween(id) {
                        engine.add_row(id);
                    }
                }
            });
        }
    }

    pub(super) fn remove_rows(&mut self, root: Id) {
        self.with_active(root, |engine, active| active.iter().for_each(|&id| engine.state.batch.remove(id)));
    }

    pub(super) fn is_running_tween(&self, id: Id) -> bool {
        self[id].phase == Phase::Running && self[id].as_tween().is_some()
    }

    /// Writes a root's running tweens as they are at its own time `time`.
    pub(super) fn write_running(&mut self, root: Id, time: f64) {
        self.with_active(root, |engine, active| {
            active.retain(|&id| engine.is_running_tween(id));
            engine.sort_by_rank(active);
            active.iter().for_each(|&id| engine.write_at(id, engine.moment_at(id, time)));
        });
    }

    #[inline]
    pub fn has_hosted_tweens(&self) -> bool {
        self.state.tally.hosted > 0
    }

    /// Lists the tweens whose values the host has to supply before [`Engine::write_rows`].
    pub fn list_hosted_rows(&self, list: &mut Vec<Key>) {
        let hosted =
            self.state.batch.general_rows().filter(|&id| self.tween(id).is(TweenFlags::HOSTED) && self.is_ticking(id));
        list.extend(hosted.map(|id| self.key(id)));
    }

    pub fn write_rows(&mut self) {
        self.agenda.rows_unwritten = false;
        if self.state.batch.is_idle() {
            return;
        }
        // The batch calls back into the engine, so what it works with is taken out meanwhile.
        let (mut batch, mut times) = (std::mem::take(&mut self.state.batch), std::mem::take(&mut self.scratch.times));
        let mut weights = self.scratch.weights.take().unwrap_or_default();
        times.clear();
        times.extend(self.state.clocks.times());
        batch.write(self.simd, &times, &mut weights, self);
        (self.state.batch, self.scratch.times, self.scratch.weights) = (batch, times, Some(weights));
    }
}

impl Writer for Engine {
    #[inline(always)]
    fn points(&self, span: Span) -> &[Block] {
        &self.state.blocks[span]
    }

    #[inline(always)]
    fn outgoing(&mut self, accessor: u16) -> &mut Outgoing {
        self.desk.batches.outgoing(accessor)
    }

    fn prefetch(&self, ids: impl Iterator<Item = Id> + Clone) {
        ids.clone().for_each(|id| prefetch_item(&self[id]));
        ids.clone().for_each(|id| prefetch_item(self.extra(id)));
        ids.clone().for_each(|id| prefetch_item(self.shape(id)));
        ids.for_each(|id| self.state.blocks[self.shape(id).points].first().into_iter().for_each(prefetch_item));
    }

    fn write_mixed(&mut self, id: Id, value: &[Quad]) {
        self.write_now(id, value);
    }

    fn write_general(&mut self, id: Id) {
        let tween = self.tween(id);
        let value =
            if tween.is(TweenFlags::HOSTED) { self.hosted_value(id) } else { Some(self.value_at(id, self.moment(id))) };
        if let Some(value) = value {
            self.write_now(id, value.quads(tween.format));
        }
    }
}
