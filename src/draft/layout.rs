//! Working out where a timeline's steps go, and how long it lasts. This is no change of state, so queries may do it.

use super::{Anchor, Content, Draft, Drafts, Step};
use crate::error::{Error, Result, ensure, error};
use crate::math::timing::{lesser, tie};
use crate::motion::Courses;
use crate::tree::{Body, Flags, Kind, NodeId, Tree, UNENDING};

const OFFSET_HINT: &str = "; an offset is written with += or -=";

#[cold]
pub fn unknown_label(name: &str, hint: &str) -> Error {
    error!(TWEEN_ERROR_UNKNOWN_LABEL, "the timeline has no label {name:?}{hint}")
}

/// Keeps sums and products of nested lengths far from overflowing.
const LONGEST: f64 = 1e30;

/// Refuses a timeline, once it has been measured, that cannot repeat as it is set to.
pub fn check_loop(tree: &Tree, id: NodeId) -> Result {
    let repeat = tree.repeat(id);
    let has_length = !repeat.endless || tree[id].duration + repeat.gap > 0.0;
    ensure!(has_length, TWEEN_ERROR_ENDLESS, "an endless loop has no length; it needs a duration or a gap");
    let never_repeats = repeat.last > 0 && tree.ends_in_endless_child(id);
    ensure!(!never_repeats, TWEEN_ERROR_ENDLESS, "a timeline that ends in an endless child cannot repeat");
    Ok(())
}

/// Where an anchor is, or the step that has to be placed to tell.
enum Base {
    At(f64),
    Awaits(u32),
}

pub struct Layout<'a> {
    pub drafts: &'a mut Drafts,
    pub tree: &'a mut Tree,
    pub courses: &'a mut Courses,
}

impl Layout<'_> {
    fn draft(&mut self, timeline: NodeId) -> &mut Draft {
        &mut self.drafts.drafts[self.tree.draft(timeline)]
    }

    fn steps(&mut self, timeline: NodeId) -> &mut [Step] {
        let steps = self.draft(timeline).steps;
        &mut self.drafts.steps[steps]
    }

    /// Brings an animation's duration up to date. On failure a timeline's is that of the part that was placed.
    pub fn measure(&mut self, id: NodeId) -> Result {
        match self.tree[id].body {
            _ if self.tree[id].is(Flags::COMPILED) || self.tree[id].is_queue() => {}
            Body::Timeline(_) if self.tree.draft_of(id).is_some_and(|draft| !self.drafts[draft].is_measured) => {
                return self.lay_out(id);
            }
            Body::Tween(tween) if matches!(tween.kind(), Kind::FromTo | Kind::By) => self.measure_way(id),
            _ => {}
        }
        Ok(())
    }

    /// Brings an animation's duration and start up to date. A child that has been placed keeps the length that it had.
    pub fn measure_in_parent(&mut self, id: NodeId) {
        let parent = self.tree[id].parent().filter(|&parent| !self.tree[parent].is_queue());
        // A layout that fails is reported when the root first moves, and may be mended before then.
        let _ = self.measure(parent.unwrap_or(id));
    }

    /// Gives a tween that has a pace or a rest distance the duration that its way takes.
    pub fn measure_way(&mut self, id: NodeId) {
        if let Some(course) = self.tree.extra(id).course.filter(|&course| self.courses[course].times_itself()) {
            self.tree[id].duration = self.courses.measure(course);
        }
    }

    fn lay_out(&mut self, id: NodeId) -> Result {
        let (count, placed, mut outcome) = (self.steps(id).len(), self.draft(id).placed as usize, Ok(()));
        for number in placed..count {
            self.steps(id)[number].start = None;
            if let Content::Child(child) = self.steps(id)[number].content {
                outcome = outcome.and(self.measure(child).and_then(|()| check_loop(self.tree, child)));
            }
        }
        let is_complete = outcome.is_ok();
        let mut is_settled = is_complete;
        for number in placed..count {
            match self.place(id, number) {
                Ok(looked_ahead) => is_settled &= !looked_ahead,
                Err(error) => return outcome.and(Err(error)),
            }
            if is_settled {
                self.draft(id).placed = number as u32 + 1;
            }
        }
        let is_endless = self.tree[id].duration == UNENDING && self.drafts[self.tree.draft(id)].is_open_ended;
        self.tree.summary_mut(id).ends_in_endless_child = is_endless;
        ensure!(
            self.tree[id].duration <= LONGEST || is_endless,
            TWEEN_ERROR_LIMIT,
            "the timeline would last longer than {LONGEST:e}"
        );
        self.draft(id).is_measured = is_complete;
        outcome
    }

    fn length_in_parent(&self, child: NodeId) -> f64 {
        (self.tree.extra(child).delay + self.tree.open_total(child)) / self.tree.extra(child).speed
    }

    /// Places a step, all those before it being placed. Returns whether that took a later step.
    #[inline(never)]
    fn place(&mut self, id: NodeId, number: usize) -> Result<bool> {
        let Step { mut cursor, mut extent, .. } =
            number.checked_sub(1).map_or_else(Step::default, |before| self.steps(id)[before]);
        self.tree[id].duration = duration(cursor, extent);
        let looked_ahead = self.resolve_start(id, number as u32)?;

        let step = self.steps(id)[number];
        match step.content {
            Content::Label(_) => {}
            Content::Gap(length) if self.draft(id).is_parallel => extent = extent.max(length),
            Content::Gap(length) => cursor = sum(cursor, length),
            Content::Child(child) => {
                let (start, extra) = (step.start.unwrap_or(0.0), *self.tree.extra(child));
                self.tree[child].set_start(start + extra.delay / extra.speed);
                let end = start + self.length_in_parent(child);
                extent = extent.max(end);
                cursor = match step.anchor {
                    Anchor::Cursor => end,
                    Anchor::LastStep => cursor.max(end),
                    _ => cursor.max(extent),
                };
            }
        }
        self.steps(id)[number] = Step { cursor, extent, ..step };
        self.tree[id].duration = duration(cursor, extent);
        Ok(looked_ahead)
    }

    /// Follows the chain of steps that one depends on, and gives each its start.
    fn resolve_start(&mut self, id: NodeId, number: u32) -> Result<bool> {
        let (mut current, mut looked_ahead) = (number, false);
        self.drafts.waiting.clear();
        loop {
            let step = self.steps(id)[current as usize];
            match self.base(id, &step, number)? {
                Base::At(base) => {
                    ensure!(base.is_finite(), TWEEN_ERROR_ENDLESS, "nothing can come after an endless child");
                    self.steps(id)[current as usize].start = Some(sum(base, step.offset).max(0.0));
                    let Some(dependent) = self.drafts.waiting.pop() else { return Ok(looked_ahead) };
                    current = dependent;
                }
                Base::Awaits(other) => {
                    self.drafts.waiting.push(current);
                    if other == number || self.drafts.waiting.len() > self.steps(id).len() {
                        return Err(self.circular(id));
                    }
                    (current, looked_ahead) = (other, true);
                }
            }
        }
    }

    /// `frontier` is the first step whose cursor is not known.
    fn base(&mut self, id: NodeId, step: &Step, frontier: u32) -> Result<Base> {
        let other = match step.anchor {
            Anchor::Zero => None,
            Anchor::Label(label) => {
                let name = || self.drafts.labels.name(label);
                let unknown = || unknown_label(name(), if name().contains(['+', '-']) { OFFSET_HINT } else { "" });
                Some(self.drafts.labels[label].step.ok_or_else(unknown)?)
            }
            _ => step.relative_to.checked_sub(1),
        };
        let Some(number) = other else { return Ok(Base::At(0.0)) };
        let other = self.steps(id)[number as usize];
        Ok(match (step.anchor, other.start, other.content) {
            (Anchor::Cursor | Anchor::End, ..) if number >= frontier => Base::Awaits(frontier),
            (Anchor::Cursor, ..) => Base::At(other.cursor),
            (Anchor::End, ..) => Base::At(other.cursor.max(other.extent)),
            (_, None, _) => Base::Awaits(number),
            (Anchor::LastChildEnd, Some(start), Content::Child(child)) => {
                Base::At(start + self.length_in_parent(child))
            }
            (_, Some(start), _) => Base::At(start),
        })
    }

    #[cold]
    fn circular(&mut self, id: NodeId) -> Error {
        let steps = self.draft(id).steps;
        let mut anchors = self.drafts.waiting.iter().rev().map(|&step| self.drafts.steps[steps][step as usize].anchor);
        let label = anchors.find_map(|anchor| if let Anchor::Label(label) = anchor { Some(label) } else { None });
        let name = label.map_or("", |label| self.drafts.labels.name(label));
        error!(TWEEN_ERROR_CIRCULAR_LABEL, "the time of the label {name:?} depends on itself")
    }

    pub fn label_time(&mut self, timeline: NodeId, name: &str) -> Result<f64> {
        let (labels, draft) = (&self.drafts.labels, self.tree.draft(timeline));
        let step = labels
            .find(draft, name.trim())
            .and_then(|label| labels[label].step)
            .ok_or_else(|| unknown_label(name, ""))?;
        let measured = self.measure(timeline);
        self.steps(timeline)[step as usize].start.map_or_else(|| measured.map(|()| 0.0), Ok)
    }
}

fn duration(cursor: f64, extent: f64) -> f64 {
    let end = cursor.max(extent);
    if end.is_finite() { lesser(end, UNENDING.next_down()) } else { UNENDING }
}

/// It is exactly 0 where the two cancel but for rounding, since nothing but 0 ties with 0.
fn sum(a: f64, b: f64) -> f64 {
    if tie(a, -b) { 0.0 } else { a + b }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::Position;
    use crate::store::{Fit, Heap, Usage};

    #[test]
    fn a_label_may_be_used_before_it_is_defined_but_not_by_itself() {
        for (label_position, wanted) in [("2", Ok(3.5)), ("+=1", Err(crate::abi::TWEEN_ERROR_CIRCULAR_LABEL))] {
            let heap = Heap::with_budget(0);
            let (mut tree, mut drafts, mut courses) =
                (crate::tree::tests::roomy(), Drafts::new(heap), Courses::new(heap));
            drafts.fit(1, Usage::default(), Fit::AtLeast).unwrap();
            let draft = drafts.create(false, false);
            let (timeline, child) =
                (tree.create_timeline(Some(draft), Flags::empty()), tree.create(Body::Mark, 1.0, Flags::empty()));
            let label = drafts.reserve_label(draft, "drop").unwrap();
            for (content, position) in [(Content::Child(child), "drop+=0.5"), (label, label_position)] {
                let placement = drafts.reserve(draft, Position::parse(position).unwrap()).unwrap();
                drafts.push(&tree, timeline, content, placement);
            }
            tree.adopt(timeline, &[child], 0);
            drafts.validate(&tree);
            let measured = Layout { drafts: &mut drafts, tree: &mut tree, courses: &mut courses }.measure(timeline);
            assert_eq!(measured.map(|()| tree[timeline].duration).map_err(|error| error.status), wanted);
        }
    }
}
