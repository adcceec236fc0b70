//! A hash of the state that peers can compare. Nothing in it depends on where things are stored.

use super::Engine;
use crate::animation::{Body, Flags, Id, Seat, Shape};
use crate::error::Result;
use crate::hash::Digest;
use crate::timeline::Content;

/// The flags that say what an animation does, as opposed to which lists it is in.
const TELLING: Flags = Flags::all().difference(Flags::WATCHED.union(Flags::NEWCOMER));

impl Engine {
    pub fn checksum(&self) -> Result<u64> {
        self.ensure_at_rest("take a checksum")?;
        let (mut digest, tally, clocks) = (Digest::default(), &self.state.tally, &self.state.clocks);
        digest.words([tally.paused.into(), tally.default_ease.code().into()]);
        for dial in clocks.order.iter().map(|&number| &clocks[number].dial) {
            digest.words([u64::from(dial.parent) << 1 | u64::from(dial.paused)]);
            digest.numbers([dial.now, dial.scale, dial.max_step]);
        }
        // A sum, since records are stored in an order that depends on what has been rolled back.
        digest.words([self.ids().fold(0, |sum: u64, id| sum.wrapping_add(self.digest_of(id)))]);
        Ok(digest.finish())
    }

    #[inline]
    fn digest_of(&self, id: Id) -> u64 {
        let (mut digest, animation) = (Digest::default(), &self[id]);
        let seat = match animation.seat {
            Seat::Root { clock, .. } => clock.into(),
            Seat::Child { parent, step, .. } => self[parent].serial << 24 | u64::from(step),
        };
        let kind = u64::from(animation.body.kind().0) << 8 | animation.phase as u64;
        let state = kind << 32 | u64::from((animation.flags & TELLING).bits()) << 16 | u64::from(animation.listened);
        digest.words([animation.serial, animation.stamp, seat, state]);
        digest.numbers([animation.delay, animation.speed]);
        // Before sealing, a query may work these out, and that is no change of state.
        if animation.is(Flags::SEALED) {
            digest.numbers([animation.origin, animation.duration]);
        } else if animation.as_tween().is_some() && self.shape(id).pace.is_none() {
            digest.numbers([animation.duration]);
        }
        match &animation.body {
            Body::Tween(tween) => {
                let form = [tween.format.kind as u8, tween.format.count() as u8, tween.ease.code(), tween.motion as u8];
                digest.words([u64::from(u32::from_le_bytes(form)) << 16 | u64::from(tween.flags.bits())]);
                digest.words(tween.inline.as_flattened().iter().copied());
            }
            Body::Timeline(_) if !animation.is(Flags::SEALED) => self.digest_steps(id, &mut digest),
            _ => {}
        }
        if animation.extra != 0 {
            // Having one says nothing, as a tag or a name is enough for that.
            digest.words(Some(self.digest_of_extra(id)).filter(|&extra| extra != 0));
        }
        digest.finish()
    }

    fn digest_steps(&self, id: Id, digest: &mut Digest) {
        for step in self.steps(id) {
            digest.words([step.anchor.code(), self.timeline(id).parallel.into()]);
            digest.numbers([step.offset, if let Content::Gap(length) = step.content { length } else { 0.0 }]);
        }
    }

    /// 0 if everything in it is as by default.
    fn digest_of_extra(&self, id: Id) -> u64 {
        let (mut digest, extra, shape) = (Digest::default(), self.extra(id), self.shape(id));
        let repeat = &extra.repeat;
        digest.words([repeat.iteration, repeat.last, repeat.gap.to_bits(), repeat.style as u64, extra.reason.into()]);
        digest.numbers(extra.parameters.into_iter().flatten().map(f64::from));
        for span in [extra.values, shape.goal, shape.layer] {
            digest.words(self.state.quads[span].as_flattened().iter().copied());
        }
        if extra.shape != 0 {
            self.digest_shape(shape, &mut digest);
        }
        digest.unmixed()
    }

    fn digest_shape(&self, shape: &Shape, digest: &mut Digest) {
        digest.words([shape.joint as u64, shape.even_speed.into(), shape.turn as u64, shape.color.code()]);
        digest.numbers(shape.pace.into_iter().chain(shape.spring.into_iter().flat_map(|spring| spring.numbers())));
        if let Some(curve) = &shape.curve {
            digest.numbers([0.13, 0.37, 0.61, 0.89].map(|progress| curve.at(progress)));
        }
        if let Some(wobble) = shape.wobble {
            digest.words([wobble.frequency.to_bits()].into_iter().chain(wobble.seed));
        }
        if let Some(detour) = shape.detour {
            digest.words([detour.iteration, detour.time.to_bits()]);
            digest.numbers(self.state.blocks[detour.state].as_flattened().iter().copied());
        }
    }
}
