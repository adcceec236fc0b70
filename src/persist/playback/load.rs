//! Loading saved playback into a root that has not moved. The driver serves the host between the steps.

use super::format::{self, Coder, Entry, Header, ensure_possible};
use super::{format_of, has_own_length, structure};
use crate::abi::TWEEN_MAX_TIME;
use crate::capacity::{Counts, admit};
use crate::edit::{ensure_root, ensure_unmoved, queue, shape};
use crate::error::{Result, ensure};
use crate::host::Job;
use crate::math::timing::{Edge, Loop, Style};
use crate::motion::{self, Dimensions};
use crate::persist::ensure_at_rest;
use crate::play::resume::{self, Place, Standing};
use crate::play::{finish, reading, with_list};
use crate::tree::{Flags, NodeId, TweenFlags, UNENDING};
use crate::world::World;

/// Bytes that fit their root.
pub struct Playback<'a> {
    header: Header,
    entries: &'a [u8],
    /// The root was made with TWEEN_FLAG_KEEP.
    is_kept: bool,
}

impl<'a> Playback<'a> {
    /// Makes every check, and room for all that the other steps need. It changes nothing that shows.
    pub fn admit(world: &mut World, root: NodeId, bytes: &'a [u8]) -> Result<Self> {
        ensure_root(&world.tree, root, "load playback into")?;
        queue::refuse(&world.tree, root, "load playback into")?;
        ensure_at_rest(world, "load playback")?;
        ensure_unmoved(&world.tree, root, "load playback")?;
        let (mut header, mut coder) = (Header::default(), Coder::Reading(format::open(bytes)?));
        header.code(&mut coder)?;
        let Coder::Reading(entries) = coder else { unreachable!() };
        let playback = Self { header, entries, is_kept: world.tree[root].is(Flags::KEEP) };
        world.layout().measure(root)?;
        playback.ensure_fits(world, root)?;
        check_header(&header)?;

        let mut courses = 0;
        playback.for_each(world, root, &mut |world, id, entry| {
            ensure_possible(header.has_moved || entry.last_iteration.is_none(), "an iteration")?;
            courses += usize::from(needs_course(entry) && world.tree.extra(id).course.is_none());
            check_entry(world, id, entry)
        })?;
        admit(world, Counts { extras: courses + 1, courses, ..Counts::NONE })?;
        world.courses.reserve_many(courses, Dimensions::MOST_FOR_PLAIN)?;
        world.host.reserve_command()?;
        with_list(world, header.animations as usize, |_, _| Ok(playback))
    }

    fn ensure_fits(&self, world: &World, root: NodeId) -> Result {
        let (saved, count) = (self.header.animations as usize, world.tree.subtree(root).count());
        ensure!(
            saved == count,
            TWEEN_ERROR_MISMATCH,
            "the playback is of {saved} animations, and this root has {count}"
        );
        ensure!(
            self.header.structure == structure(world, root),
            TWEEN_ERROR_MISMATCH,
            "the playback was saved from a root whose kinds, types, times or repeats differ from this one's"
        );
        Ok(())
    }

    fn for_each(
        &self,
        world: &mut World,
        root: NodeId,
        action: &mut dyn FnMut(&mut World, NodeId, &Entry) -> Result,
    ) -> Result {
        let (mut coder, mut walk) = (Coder::Reading(self.entries), world.tree.walk(root));
        while let Some(id) = walk.next(&world.tree) {
            let mut entry = Entry::default();
            entry.code(&mut coder, format_of(world, id))?;
            action(world, id, &entry)?;
        }
        ensure_possible(coder.is_finished(), "its length")
    }

    fn place(&self, world: &World, root: NodeId) -> Place {
        let next = self.header.next.and_then(|next| {
            let edge = [Edge::Begin, Edge::Start, Edge::End, Edge::Complete][usize::from(next.edge)];
            Some((world.tree.subtree(root).nth(next.animation as usize)?, edge, next.time))
        });
        Place { time: self.header.time, next }
    }

    /// Gives the animations what they need to play as they did, and sets out for where they were.
    pub fn set_out(&self, world: &mut World, root: NodeId) -> Result {
        with_list(world, self.header.animations as usize, |world, layered| {
            self.for_each(world, root, &mut |world, id, entry| {
                if let Some((layer, values)) = world.tree.extra(id).layer.zip(entry.under_offsets) {
                    layered.extend(world.layers.expect_offsets(layer, &values).then_some(id));
                }
                teach(world, id, entry)
            })?;
            // Offsets that were left in one target come off it in the opposite order.
            layered.iter().rev().for_each(|&id| world.host.push_job(Job::LiftSaved(world.tree.key(id))));
            Ok(())
        })?;
        if self.header.has_moved {
            let duration = has_own_length(world, root).then_some(self.header.duration);
            resume::set_out(world, root, duration, self.place(world, root))?;
        }
        Ok(())
    }

    /// Adds what playing on the way would have undone, and has the root written where it stands.
    pub fn arrive(&self, world: &mut World, root: NodeId) -> Result {
        // A setter may have reloaded a clip meanwhile.
        self.ensure_fits(world, root)?;
        self.for_each(world, root, &mut |world, id, entry| {
            if world.tree[id].as_tween().is_some() && !world.tree[id].is_dead() {
                remind(world, id, entry);
            }
            Ok(())
        })?;
        if self.header.has_moved {
            resume::arrive(world, root, self.place(world, root))?;
        }
        Ok(())
    }

    pub fn release(&self, world: &mut World, root: NodeId) {
        let Header { is_paused, is_reversed, is_finished, is_replaced, speed, .. } = self.header;
        resume::release(
            world,
            root,
            Standing { is_kept: self.is_kept, is_paused, is_reversed, is_finished, is_replaced, speed },
        );
    }
}

fn check_header(header: &Header) -> Result {
    let is_speed = |speed: f64| speed == 0.0 || (1.0 / TWEEN_MAX_TIME..=TWEEN_MAX_TIME).contains(&speed.abs());
    ensure_possible(is_speed(header.speed), "the speed")?;
    ensure_possible(header.time.abs() < UNENDING && (0.0..=TWEEN_MAX_TIME).contains(&header.duration), "a time")?;
    let is_boundary =
        header.next.is_none_or(|next| next.animation < header.animations && next.edge < 4 && next.time >= 0.0);
    ensure_possible(is_boundary, "the next boundary")
}

fn needs_course(entry: &Entry) -> bool {
    entry.goal.is_some() || entry.detour.is_some()
}

fn check_entry(world: &World, id: NodeId, entry: &Entry) -> Result {
    let (node, repeat) = (&world.tree[id], world.tree.repeat(id));
    ensure_possible(!entry.is_killed || node.parent().is_some(), "a killed root")?;
    ensure_possible(entry.last_iteration.is_none_or(|last| repeat.endless && last < Loop::ENDLESS), "an iteration")?;
    let may_be_replaced = entry.is_killed && node.as_tween().is_some() && !world.tree.extra(id).is_additive;
    ensure_possible(!entry.is_replaced || may_be_replaced, "a replaced child")?;
    ensure_possible(!entry.is_stopping || entry.last_iteration.is_some(), "a stop")?;
    ensure_possible(entry.wound.is_none() || repeat.style == Style::Incremental, "an iteration")?;
    if node.as_tween().is_none() {
        return ensure_possible(entry.reading.is_none() && entry.launch.is_none() && !needs_course(entry), "a value");
    }
    let (motion, course) = (world.motion(id), world.motion(id).course());
    let takes_goal = motion.track().is_none() && course.is_none_or(motion::Course::takes_goal);
    let fits = (takes_goal || !needs_course(entry))
        && (course.is_some_and(|course| course.spring().is_some()) || entry.launch.is_none());
    ensure!(fits, TWEEN_ERROR_MISMATCH, "the playback has a goal or a velocity for a tween that takes none");
    ensure_possible(entry.goal.is_none_or(|goal| goal.check("", motion.format()).is_ok()), "a goal")?;
    ensure_possible(
        entry.launch.is_none_or(|launch| launch.as_flattened().iter().all(|part| part.is_finite())),
        "a velocity",
    )?;
    ensure_possible(entry.detour.is_none_or(|detour| (0.0..=TWEEN_MAX_TIME).contains(&detour.time)), "a time")
}

fn teach(world: &mut World, id: NodeId, entry: &Entry) -> Result {
    if let Some(last) = entry.last_iteration {
        let repeat = &mut world.tree.extra_mut(id).repeat;
        (repeat.last, repeat.is_stopping) = (last, entry.is_stopping);
    }
    if let Some((course, wound)) = world.tree.extra(id).course.zip(entry.wound) {
        world.courses.set_wound(course, wound);
    }
    if entry.is_killed && !entry.is_replaced {
        finish::kill_child(world, id);
    }
    if world.tree[id].as_tween().is_none() || world.tree[id].is(Flags::KILLED) {
        return Ok(());
    }
    if needs_course(entry) || entry.launch.is_some() {
        let course = shape::course(world, id)?;
        entry.goal.iter().for_each(|goal| world.courses.set_goal(course, goal));
        entry.launch.iter().for_each(|launch| world.courses.set_launch(course, Some(launch)));
    }
    world.tree[id].tween_mut().flags.set(TweenFlags::HAS_REPLACED, entry.has_replaced);
    give_reading(world, id, entry);
    if entry.is_replaced {
        finish::replace_child(world, id);
    }
    Ok(())
}

fn give_reading(world: &mut World, id: NodeId, entry: &Entry) {
    if let Some(value) = &entry.reading {
        motion::store_reading(&mut world.tree, &mut world.courses, id, value);
        reading::prepare(world, id);
    }
}

/// For a tween of a root that has been played to where it was.
fn remind(world: &mut World, id: NodeId, entry: &Entry) {
    // A loop that reads its targets afresh has done so on the way.
    if entry.reading.is_some_and(|reading| reading != world.motion(id).reading()) {
        give_reading(world, id, entry);
    }
    if let Some((course, detour)) = world.tree.extra(id).course.zip(entry.detour) {
        world.courses.set_detour(course, world.tree.repeat(id).style, &detour);
    }
    reading::course_changed(world, id);
    let flags = &mut world.tree[id].tween_mut().flags;
    flags.set(TweenFlags::STALE, entry.is_invalidated && flags.contains(TweenFlags::READ));
}
