//! Clips: timelines that have been laid out once, with named slots in place of targets.
//!
//! A clip is immutable, lives on the C heap and belongs to no manager. Playing it copies its steps into an *instance*,
//! which is an ordinary timeline but for having no draft.

pub mod capture;
mod instances;
mod names;
mod template;
#[cfg(feature = "clip-text")]
pub mod text;

use std::ops::Range;
use std::sync::Arc;

pub use instances::{Argument, BoundSlot, InstanceId, Instances, SavedClips};
pub use names::{Named, name_id};
pub use template::{Operand, Template, Values};

use crate::abi::*;
use crate::error::{Error, Result, ensure};
use crate::math::timing::Loop;
use crate::math::track::family;
use crate::math::value::{Block, Format, Type};
use crate::tree::UNENDING;

pub type SharedClip = Arc<Clip>;

#[derive(Clone, Copy)]
pub struct Slot {
    pub format: Format,
    /// Some step moves it.
    pub is_moved: bool,
}

impl Slot {
    pub fn new(format: Format) -> Self {
        Self { format, is_moved: false }
    }

    /// Refuses a target that the slot's values cannot be converted for. A colour's target may leave out the alpha.
    #[inline]
    pub fn ensure_fits(self, target: Format) -> Result {
        let (kind, count) = (self.format.kind(), self.format.count());
        let has_components = || target.count() == count || (family(kind) == Type::Color && target.count() < count);
        ensure!(
            target == self.format || (family(target.kind()) == family(kind) && has_components()),
            TWEEN_ERROR_UNSUPPORTED,
            "it takes {count} of {}, and the target is {} of {:?}",
            match family(kind) {
                Type::F64 => "F32, F64, I32 or I64".into(),
                Type::Color => "Color or Color8".into(),
                other => format!("{other:?}"),
            },
            target.count(),
            target.kind()
        );
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub default: Block,
    pub count: usize,
    /// Its default is written in hexadecimal.
    pub is_colour: bool,
}

/// The settings of a step that take an [`Extra`](crate::tree::Extra).
#[derive(Clone, Copy)]
pub struct Timing {
    pub delay: f64,
    pub speed: f64,
    pub repeat: Loop,
}

pub struct Group {
    /// They are the numbers of its steps.
    pub children: Range<usize>,
    pub height: u8,
    pub is_sequential: bool,
    pub ends_in_endless_child: bool,
}

pub enum Action {
    Group(Group),
    Tween(Template),
    Mark,
    Hold,
    /// It has the signal's number among the clip's.
    Signal(usize),
}

/// One animation of each instance.
pub struct Step {
    pub action: Action,
    /// It is its parent's time at its own time 0.
    pub start: f64,
    pub duration: f64,
    /// They are the TWEEN_FLAG_ bits that it was built with.
    pub flags: u32,
    pub timing: Option<Timing>,
}

#[derive(Default)]
pub struct Clip {
    pub slots: Named<Slot>,
    pub parameters: Named<Parameter>,
    pub labels: Named<f64>,
    pub signals: Named<()>,
    /// The first is the timeline itself.
    pub steps: Vec<Step>,
    /// It lists the numbers of the steps that are not groups, in the order in which they first begin.
    pub in_order: Vec<usize>,
    pub groups: usize,
    /// It counts the steps that may need an extra.
    pub extras: usize,
    pub has_replacing: bool,
    /// It is a hash of the layout, which an instance does not show in a checksum until it has moved.
    pub fingerprint: u64,
}

impl Clip {
    pub fn root(&self) -> &Group {
        let Action::Group(root) = &self.steps[0].action else { unreachable!("a clip is made from a timeline") };
        root
    }

    pub fn duration(&self) -> f64 {
        self.steps[0].duration
    }

    /// Puts the name of a slot at the head of a message about it.
    #[cold]
    pub fn about_slot(&self, slot: usize, error: Error) -> Error {
        error.about(format_args!("the slot {:?}", self.slots.name(slot)))
    }

    pub fn info(&self) -> TweenClipInfo {
        let duration = if self.duration() == UNENDING { f64::INFINITY } else { self.duration() };
        let repeat = self.steps[0].timing.map_or(Loop::ONCE, |timing| timing.repeat);
        TweenClipInfo {
            size: 0,
            slots: self.slots.len() as u32,
            parameters: self.parameters.len() as u32,
            labels: self.labels.len() as u32,
            signals: self.signals.len() as u32,
            animations: self.steps.len() as u32,
            duration,
            total: if duration.is_finite() { repeat.total(duration) } else { duration },
        }
    }

    /// `list` is a TWEEN_CLIP_ constant.
    pub fn item(&self, list: u32, index: usize) -> Result<TweenClipItem> {
        match list {
            TWEEN_CLIP_SLOTS => self.slots.describe("slots", index, |slot, item| {
                (item.value_type, item.count) = (slot.format.kind() as u32, slot.format.count() as u32);
            }),
            TWEEN_CLIP_PARAMETERS => self.parameters.describe("parameters", index, |parameter, item| {
                (item.value, item.count) = (parameter.default, parameter.count as u32);
                item.value_type = if parameter.is_colour { TWEEN_TYPE_COLOR } else { TWEEN_TYPE_F64 };
            }),
            TWEEN_CLIP_LABELS => self.labels.describe("labels", index, |&time, item| item.time = time),
            TWEEN_CLIP_SIGNALS => {
                self.signals.describe("signals", index, |(), item| item.signal = self.signals.id(index))
            }
            _ => Err(crate::error::error!(
                TWEEN_ERROR_UNKNOWN_CONSTANT,
                "{list} is not one of the TWEEN_CLIP_ constants"
            )),
        }
    }
}
