//! Reading, writing and sampling tweens, through the host where that takes it.
//!
//! Each of these returns None if the tween has died or gone silent, before or during a host call.

use super::Driver;
use crate::abi::*;
use crate::animation::{Id, TweenFlags};
use crate::engine::{Reason, Route};
use crate::error::{Error, Result, error};
use crate::handle::Key;
use crate::target::Place;
use crate::timing::Moment;
use crate::value::Value;

impl Driver<'_> {
    #[inline]
    pub(super) fn send_batches(&mut self) {
        while let Some((accessor, mut outgoing)) = self.desk().batches.take() {
            let functions = self.engine().accessor(accessor);
            if self.unlocked(|| functions.set_batch(outgoing.writes())) == TWEEN_GONE {
                for write in outgoing.writes().iter().filter(|write| write.gone != 0) {
                    let object = Place::keyed(accessor.into(), write.object, TWEEN_ANY_PROPERTY);
                    self.engine().kill_place(object, Reason::OwnerGone);
                }
            }
            self.desk().batches.recycle(accessor, outgoing);
        }
    }

    /// Calls a target's getter or setter, after the batches that it could see, and returns its answer.
    #[inline]
    fn access(&mut self, tween: Key, host: impl FnOnce(&Route) -> i32) -> Option<i32> {
        self.send_batches();
        let id = self.engine().find_sounding(tween)?;
        let route = self.engine().route(id);
        let answer = self.unlocked(|| host(&route));
        if let Some(key) = route.pinned {
            self.engine().unpin_host(key);
        }
        if answer == TWEEN_GONE {
            self.engine().kill_place(route.place.whole_object(), Reason::OwnerGone);
        }
        Some(answer)
    }

    pub(super) fn put(&mut self, tween: Key, value: &Value) -> Option<()> {
        let engine = self.engine();
        let id = engine.find_sounding(tween)?;
        if engine.needs_setter_call(id) {
            self.access(tween, |route| route.functions.set(route, value))?;
        } else {
            engine.write_now(id, value.quads(engine.tween(id).format));
        }
        Some(())
    }

    pub(super) fn get(&mut self, tween: Key) -> Option<(Id, Value)> {
        let engine = self.engine();
        let id = engine.find_sounding(tween)?;
        let (format, mut value) = (engine.tween(id).format, Value::default());
        if engine.read_now(id, &mut value.0[..format.quads()]) {
            return Some((id, value));
        }
        let count = self.access(tween, |route| route.functions.get(route, &mut value))?;
        let engine = self.engine();
        let id = engine.find_sounding(tween)?;
        if count as usize == format.count() {
            return Some((id, value));
        }
        let error =
            error!(TWEEN_ERROR_GETTER, "the getter returned {count} components, and the target has {}", format.count());
        let error = engine.about(id, error);
        engine.kill(id, Reason::Killed);
        self.log(&error);
        None
    }

    /// A tween's eased progress and its value. It may be silent, and then no host function is asked.
    pub(super) fn sample(&mut self, tween: Key, moment: Moment) -> Option<(f64, Value)> {
        let engine = self.engine();
        let id = engine.find(tween)?;
        if !engine.tween(id).flags.contains(TweenFlags::HOSTED | TweenFlags::READY)
            || engine.find_sounding(tween).is_none()
        {
            let eased = engine.eased(id, moment);
            return Some((eased, engine.value_with(id, moment, eased)));
        }
        let (progress, [ease, _]) = (engine.progress(id, moment), engine.host_functions(id));
        let eased = match ease {
            Some(ease) => self.with_pinned(ease, |ease| ease.ease(progress)),
            None => engine.eased(id, moment),
        };
        let engine = self.engine();
        let id = engine.find_sounding(tween)?;
        let mut value = engine.value_with(id, moment, eased);
        if let [_, Some(path)] = engine.host_functions(id) {
            let (along, ends, format) = (engine.along(id, moment, eased), engine.ends(id), engine.tween(id).format);
            self.with_pinned(path, |path| path.place(along, &ends, format, &mut value));
        }
        let id = self.engine().find_sounding(tween)?;
        self.engine().keep_hosted(id, eased, &value);
        Some((eased, value))
    }

    pub fn current_value(&mut self, id: Id) -> Result<Value> {
        self.ensure_shallow()?;
        let (tween, moment) = (self.engine().key(id), self.engine().moment(id));
        self.sample(tween, moment).map(|(_, value)| value).ok_or(Error::GONE)
    }

    pub fn apply_first_value(&mut self, id: Id) -> Result {
        self.ensure_shallow()?;
        self.engine().ensure_unbegun(id)?;
        let tween = self.engine().key(id);
        self.check_owners(Some(id));
        self.lift_around(tween);
        if let Some(id) = self.engine().find_sounding(tween) {
            self.engine().read_ahead(id);
            self.do_jobs();
        }
        if let Some(id) = self.engine().find_sounding(tween) {
            self.engine().write_at(id, Moment::default());
            self.do_jobs();
            self.send_batches();
        }
        Ok(())
    }
}
