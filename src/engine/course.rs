//! A tween's course: the values that it passes through, worked out once it has its reading.

use bytemuck::cast;

use super::Engine;
use crate::abi::TWEEN_MAX_TIME;
use crate::animation::{Id, Motion, Tween, TweenFlags};
use crate::curve::Parameters;
use crate::path::{Block, Path};
use crate::timing::{Phase, Style};
use crate::value::{ColorMode, Lanes, Space, Turn, Type, Value, mixes_plainly, quaternion};

impl Engine {
    /// The reading, or one of the given values after it.
    pub(super) fn stored(&self, id: Id, index: usize) -> Value {
        let tween = self.tween(id);
        let size = tween.format.quads();
        let quads = if tween.is(TweenFlags::POOLED) { &self.state.quads[self.extra(id).values] } else { &tween.inline };
        Value::from_quads(&quads[index * size..][..size])
    }

    /// Its two ends and its waypoints.
    #[inline]
    pub(super) fn stop_count(&self, id: Id) -> usize {
        let tween = self.tween(id);
        if !tween.is(TweenFlags::POOLED) {
            return 2;
        }
        self.extra(id).values.len() / tween.format.quads() - usize::from(tween.motion == Motion::FromTo)
    }

    pub(super) fn stop(&self, id: Id, index: usize) -> Value {
        let (tween, goal, is_last) = (self.tween(id), self.shape(id).goal, index + 1 == self.stop_count(id));
        match tween.motion {
            _ if is_last && !goal.is_empty() => Value::from_quads(&self.state.quads[goal]),
            Motion::To | Motion::By if index == 0 => self.reading(id),
            Motion::From if is_last => self.reading(id),
            Motion::To => self.stored(id, index),
            Motion::By => self.reading(id).plus(tween.format, &self.stored(id, index)),
            Motion::From | Motion::FromTo => self.stored(id, index + 1),
        }
    }

    pub fn ends(&self, id: Id) -> [Value; 2] {
        [self.stop(id, 0), self.stop(id, self.stop_count(id) - 1)]
    }

    #[inline(always)]
    pub(super) fn parameters(&self, id: Id) -> Parameters {
        self.extra(id).parameters.unwrap_or_else(|| self.tween(id).ease.default_parameters())
    }

    /// Whether one of the batch's eases says how far along its path the tween is.
    pub(super) fn has_standard_timing(&self, id: Id) -> bool {
        let shape = self.shape(id);
        !self.tween(id).is(TweenFlags::HOSTED | TweenFlags::ADDITIVE)
            && self.repeat(id).style != Style::Incremental
            && shape.curve.is_none()
            && shape.spring.is_none()
            && shape.detour.is_none()
    }

    /// Makes a tween READY.
    #[inline(always)]
    pub(super) fn prepare(&mut self, id: Id) {
        let tween = self.tween(id);
        if self[id].extra == 0 && !tween.is(TweenFlags::ADDITIVE) && mixes_plainly(tween.format.kind, &tween.inline) {
            self.tween_mut(id).flags |= TweenFlags::READY | TweenFlags::PLAIN;
        } else {
            self.prepare_any(id);
        }
    }

    #[inline(never)]
    fn prepare_any(&mut self, id: Id) {
        let format = self.tween(id).format;
        let simple = format.quads() == 1 && self.stop_count(id) == 2 && self.shape(id).color == ColorMode::default();
        let ends = (simple && self.has_standard_timing(id)).then(|| self.ends(id).map(|end| end.0[0]));
        let ends = ends.filter(|ends| mixes_plainly(format.kind, ends));
        let tween = self.tween_mut(id);
        tween.flags |= TweenFlags::READY;
        tween.flags.set(TweenFlags::PLAIN, ends.is_some());
        match ends {
            Some(ends) => tween.inline = ends,
            None => self.plot(id),
        }
        if self.shape(id).pace.is_some() && self[id].phase == Phase::Before && self[id].parent().is_none() {
            self.measure_pace(id);
        }
    }

    pub(super) fn space(&self, id: Id) -> Space {
        let (tween, shape) = (self.tween(id), self.shape(id));
        let additive = tween.is(TweenFlags::ADDITIVE);
        Space {
            format: tween.format,
            turn: if additive || tween.motion == Motion::By { Turn::Unwrapped } else { shape.turn },
            color: if additive { ColorMode::default() } else { shape.color },
        }
    }

    /// Turns the stops into points, and measures the way through them if it is to be taken at even speed.
    pub(super) fn plot(&mut self, id: Id) {
        let (space, first, count) = (self.space(id), self.stop(id, 0), self.stop_count(id));
        let (components, width) = (space.format.count(), space.format.blocks());
        let points = self.shape(id).points;
        let points = self.state.blocks.resize(points, count * width);
        let (mut previous, mut wrapped, mut signed) = (None::<Lanes>, 0, false);
        for index in 0..count {
            let given = space.point(&self.stop(id, index), &first);
            let mut point = given;
            if let Some(previous) = &previous {
                // A retargeted angle takes its way round from where it was then.
                let detour = self.shape(id).detour.filter(|_| count == 2 && space.format.kind != Type::Quaternion);
                let from = detour.map_or(&previous[..], |detour| self.state.blocks[detour.state].as_flattened());
                space.follow(&from[..components], &mut point);
            }
            wrapped |= (0..components).fold(0, |bits, lane| bits | u16::from(point[lane] != given[lane]) << lane);
            signed |= given.iter().any(|&lane| lane < 0.0);
            self.state.blocks[points][index * width..][..width].copy_from_slice(&point.as_chunks().0[..width]);
            previous = Some(point);
        }
        let shape = self.shape_mut(id);
        (shape.points, shape.wrapped, shape.signed) = (points, wrapped, signed);

        let mut distances = std::mem::take(&mut self.scratch.numbers);
        if self.shape(id).even_speed && count > 2 {
            distances.extend(self.plotted_path(id).distances());
        }
        let ruler = self.shape(id).ruler;
        distances.resize(distances.len().next_multiple_of(4), 0.0);
        self.shape_mut(id).ruler = self.state.blocks.store(ruler, distances.as_chunks().0);
        distances.clear();
        self.scratch.numbers = distances;
    }

    #[inline]
    fn path_through<'a>(&self, id: Id, blocks: &'a [Block]) -> Path<'a> {
        let format = self.tween(id).format;
        let spherical = format.kind == Type::Quaternion;
        Path { blocks, blocks_per_point: format.blocks(), joint: self.shape(id).joint, spherical }
    }

    #[inline]
    fn plotted_path(&self, id: Id) -> Path<'_> {
        self.path_through(id, &self.state.blocks[self.shape(id).points])
    }

    /// For a tween that is READY or has just been plotted.
    #[inline]
    pub(super) fn with_path<R>(&self, id: Id, action: impl FnOnce(Path) -> R) -> R {
        let &Tween { flags, inline, format, .. } = self.tween(id);
        let plain;
        action(if flags.contains(TweenFlags::READY | TweenFlags::PLAIN) {
            let [first, last] = cast::<_, [[f32; 4]; 2]>(inline).map(|end| end.map(f64::from));
            plain = [first, if format.kind == Type::Quaternion { quaternion::aligned(first, last) } else { last }];
            self.path_through(id, &plain)
        } else {
            self.plotted_path(id)
        })
    }

    pub(super) fn measure_pace(&mut self, id: Id) {
        self.plot(id);
        let length = self.plotted_path(id).distances().last().unwrap_or(0.0);
        let duration = self.shape(id).pace.map_or(0.0, |pace| length / pace);
        self[id].duration = if duration > 0.0 { duration.min(TWEEN_MAX_TIME) } else { 0.0 };
    }
}
