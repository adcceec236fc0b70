//! Lifting additive offsets off their targets, and putting them back. See `engine::layers`.

use super::Driver;
use crate::animation::{Id, TweenFlags};
use crate::engine::{Engine, Reason};
use crate::error::Result;
use crate::handle::Key;

impl Driver<'_> {
    /// What has changed a baked target since is the host's own doing, and is kept.
    pub(super) fn lift(&mut self, tween: Key, baked: bool) -> Option<()> {
        let engine = self.engine();
        engine.find_sounding(tween).filter(|&id| engine.tween(id).is(TweenFlags::APPLIED))?;
        let (id, present) = self.get(tween)?;
        let [under, over] = self.engine().take_applied(id)?;
        let engine = self.engine();
        let base = present.lifted(engine.tween(id).format, &under, &over, baked || engine.has_been_added_to(id));
        self.put(tween, &base)
    }

    fn apply(&mut self, tween: Key) -> Option<()> {
        let id = self.engine().find_unapplied(tween)?;
        let moment = self.engine().moment(id);
        let (eased, value) = self.sample(tween, moment)?;
        let (_, under) = self.get(tween)?;
        let engine = self.engine();
        let id = engine.find_unapplied(tween)?;
        let over = under.offset_by(engine.tween(id).format, &engine.offset_with(id, moment, eased, &value));
        engine.note_applied(id, &under, &over);
        self.put(tween, &over)?;
        // A setter may round or clamp, and that must not pass for an assignment by the host.
        let (id, kept) = self.get(tween)?;
        if kept != over && self.engine().tween(id).is(TweenFlags::APPLIED) {
            self.engine().note_applied(id, &under, &kept);
        }
        Some(())
    }

    pub(super) fn bake(&mut self, tween: Key) -> Option<()> {
        self.lift(tween, false);
        self.apply(tween);
        self.engine().find(tween).map(|id| self.engine().drop_layer(id))
    }

    /// Lifts the layers that `list` names, leaving it on the desk to apply them again.
    pub(super) fn lift_listed(&mut self, list: impl FnOnce(&mut Engine, &mut Vec<Key>)) {
        let engine = self.engine();
        let mut layers = std::mem::take(&mut engine.desk.keys);
        list(engine, &mut layers);
        engine.sort_layers(&mut layers);
        for &layer in layers.iter().rev() {
            self.lift(layer, false);
        }
        self.desk().unapplied.append(&mut layers);
        self.desk().keys = layers;
    }

    /// Lifts the layers on an animation's targets.
    pub(super) fn lift_around(&mut self, animation: Key) {
        let engine = self.engine();
        if let Some(id) = engine.find(animation).filter(|_| engine.has_layers()) {
            self.lift_listed(|engine, layers| engine.list_layers_around(id, layers));
        }
    }

    /// Applies those on the desk, unless an update is going to apply them all.
    pub(super) fn apply_layers(&mut self) {
        let engine = self.engine();
        let mut layers = std::mem::take(&mut engine.desk.keys);
        layers.append(&mut engine.desk.unapplied);
        if !engine.layers_lifted {
            engine.sort_layers(&mut layers);
            layers.iter().for_each(|&layer| _ = self.apply(layer));
        }
        layers.clear();
        self.desk().keys = layers;
    }

    #[inline]
    pub fn kill(&mut self, id: Id) -> Result {
        let animation = self.engine().key(id);
        if self.engine().may_have_layers(id) {
            self.ensure_shallow()?;
            self.lift_around(animation);
            self.send_batches();
        }
        if let Some(id) = self.engine().find(animation) {
            self.engine().kill(id, Reason::Killed);
        }
        Ok(())
    }
}
