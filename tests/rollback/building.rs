//! Makes random animations. Each is tagged with its number, which is its place in the list of what has been made.

use std::ffi::c_void;
use std::ptr::{from_ref, null_mut};
use std::sync::OnceLock;

use tween::*;

use crate::features::Feature::*;
use crate::host::{CELLS, Host, Made, OWNERS, Route, Value, bulge, ease, forget, hear, release};
use crate::inputs::command;

const KEYS: [TweenKey; 3] = [key(0.0, 0.0), key(0.4, 1.2), key(1.0, 0.9)];

const fn key(time: f32, value: f32) -> TweenKey {
    TweenKey { time, value, in_tangent: 1.0, out_tangent: 0.5, in_weight: 0.0, out_weight: 0.0 }
}

/// Two versions of a clip with one number for a slot.
pub fn clips() -> &'static [TweenClip; 2] {
    static PARSED: OnceLock<[TweenClip; 2]> = OnceLock::new();
    let versions = [
        "{slot: 'x', from: 1, to: 4, duration: 0.25}, {signal: 'hit'}, {slot: 'x', by: 2, duration: 0.3, movement: true}",
        "{slot: 'x', to: -3, duration: 0.4}, {signal: 'hit', at: 0.5},
         {slot: 'x', repeat: 'forever', keys: [{time: 0.1, value: 1}, {time: 0.25, value: 0}]}",
    ];
    PARSED.get_or_init(|| {
        versions.map(|steps| {
            let text = format!("{{version: 1, slots: [{{name: 'x', type: 'number'}}], steps: [{steps}]}}");
            // SAFETY: the text has that length, and no message is asked for.
            let clip = unsafe { tween_clip_parse(text.as_ptr().cast(), text.len() as u32, null_mut(), 0) };
            assert_ne!(clip, 0);
            clip
        })
    })
}

fn pointer(value: &Value) -> *const c_void {
    from_ref(value).cast()
}

impl Host {
    pub fn start_root(&self) {
        let Some(root) = self.build(0) else { return };
        let mut knowledge = self.knowledge.borrow_mut();
        knowledge.made[root].is_root = true;
        knowledge.active.push(root);
        drop(knowledge);
        if self.one_in(4) {
            let (flags, enabled) = (TWEEN_FLAG_KEEP, 1);
            command!(self, tween_set_flags(root, flags, enabled));
        } else if !self.one_in(4) {
            // The others stay unheard, which keeps them on the library's short cuts.
            tween_add_callback(self.made(root).id, TWEEN_EVENT_FINISHED, Some(forget), self.gift(), Some(release));
        }
        if self.one_in(6) {
            let style = self.pick(&[0, 1, 3, TWEEN_REPEAT_AFRESH]) | self.pick(&[0, TWEEN_REPEAT_BOTH_WAYS]);
            let (repeats, gap) = (TWEEN_FOREVER, 0.0625);
            command!(self, tween_set_repeat(root, repeats, gap, style));
        }
        if self.has(Clocks) && self.one_in(3) {
            self.put_on_a_clock(root);
        }
    }

    /// Adds to the oldest queue that is left, or starts one.
    pub fn feed_queue(&self) {
        let is_queue = |&root: &usize| {
            let mut info = TweenInfo { size: size_of::<TweenInfo>() as u32, ..TweenInfo::default() };
            // SAFETY: the struct has the size that it states.
            unsafe { tween_get_info(self.made(root).id, &mut info) == TWEEN_OK && info.flags & TWEEN_FLAG_QUEUE != 0 }
        };
        let active = self.knowledge.borrow().active.clone();
        let Some(queue) = active.into_iter().find(is_queue) else {
            let id = tween_timeline_create_with(self.manager(), TWEEN_FLAG_QUEUE);
            if let Some(queue) = self.register(id, "tween_timeline_create_with(QUEUE)".into(), None, true) {
                tween_add_callback(id, TWEEN_EVENT_END, Some(hear), self.gift(), Some(release));
                let mut knowledge = self.knowledge.borrow_mut();
                knowledge.made[queue].is_root = true;
                knowledge.active.push(queue);
            }
            return;
        };
        let Some(step) = self.build(1) else { return };
        let (step, gap) = (self.made(step).id, self.some_time(0.1));
        match self.below(6) {
            0 => command!(self, tween_timeline_add_gap(queue, gap)),
            1 | 2 => command!(self, tween_timeline_join(queue; step)),
            _ => command!(self, tween_timeline_append(queue; step)),
        };
    }

    fn register(&self, id: TweenId, call: String, format: Option<(u32, u32)>, is_timeline: bool) -> Option<usize> {
        self.note(format!("{call} = {}", if id == 0 { "refused" } else { "made" }));
        let made = &mut self.knowledge.borrow_mut().made;
        let number = (id != 0).then_some(made.len())?;
        made.push(Made { id, format, is_timeline, is_root: false });
        self.note(format!("  as #{number}"));
        assert_eq!(tween_set_tag(id, number as u64), TWEEN_OK);
        Some(number)
    }

    fn build(&self, depth: u32) -> Option<usize> {
        let number = match self.below(12) {
            0..3 if depth < 2 && self.has(Timelines) => self.build_timeline(depth),
            3 => self.build_instant(),
            4 if depth > 0 => self.build_instant(),
            5 if self.has(Clips) => self.build_instance(),
            _ => self.build_tween(),
        }?;
        let (delay, speed, owner) =
            (self.some_time(0.3), self.pick(&[0.5, 1.5]), (1 + self.below(OWNERS as u32)).into());
        let styles = if self.made(number).format.is_some() { 4 } else { 2 };
        let (repeats, gap, style) = (1 + self.below(2) as i32, self.pick(&[0.0, 0.0625]), self.below(styles));
        let style = if self.one_in(5) { TWEEN_REPEAT_AFRESH } else { style };
        let events = self.pick(&[
            0,
            TWEEN_EVENT_ANY,
            TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED | TWEEN_EVENT_SIGNAL,
            TWEEN_EVENT_UPDATE,
        ]);
        if self.one_in(4) {
            command!(self, tween_set_delay(number, delay));
        }
        if self.one_in(4) {
            command!(self, tween_set_repeat(number, repeats, gap, style));
        }
        if self.one_in(8) {
            command!(self, tween_set_speed(number, speed));
        }
        if self.has(ReducedMotion) && self.one_in(2) {
            let (flags, enabled) = (TWEEN_FLAG_MOVEMENT, 1);
            command!(self, tween_set_flags(number, flags, enabled));
        }
        if self.has(Owners) && self.one_in(3) {
            command!(self, tween_set_owner(number, owner));
        }
        if self.one_in(6) {
            command!(self, tween_add_polling(number, events));
        }
        if self.one_in(4) {
            let status = tween_add_callback(self.made(number).id, events, Some(hear), self.gift(), Some(release));
            self.note(format!("tween_add_callback(#{number}, events {events}) = {status}"));
        }
        Some(number)
    }

    fn build_instance(&self) -> Option<usize> {
        let ((target, name), version) = (self.some_target(), self.below(2) as usize);
        // SAFETY: the target has the size that it states and outlives the manager.
        let id = unsafe { tween_clip_play(self.manager(), clips()[version], &target, 1, 0) };
        self.register(id, format!("tween_clip_play({version}, {name})"), None, true)
    }

    fn build_instant(&self) -> Option<usize> {
        let (manager, flags) = (self.manager(), self.pick(&[0, TWEEN_FLAG_BOTH_WAYS, TWEEN_FLAG_SKIPPABLE]));
        let (id, call) = match self.below(6) {
            0 => (tween_mark(manager, 0), "tween_mark()".into()),
            1 => (tween_hold(manager, 0), "tween_hold()".into()),
            _ => (tween_call(manager, Some(hear), self.gift(), Some(release), flags), format!("tween_call({flags})")),
        };
        self.register(id, call, None, false)
    }

    fn build_timeline(&self, depth: u32) -> Option<usize> {
        let children: Vec<_> = (0..1 + self.below(4)).filter_map(|_| self.build(depth + 1)).collect();
        if self.one_in(6) {
            let ids: Vec<_> = children.iter().map(|&child| self.made(child).id).collect();
            let (spacing, order) = (self.some_time(0.1), self.below(3));
            // SAFETY: there are that many children.
            let id =
                unsafe { tween_timeline_stagger(self.manager(), ids.as_ptr(), ids.len() as u32, spacing, order, 0) };
            return self.register(id, format!("tween_timeline_stagger({children:?}, {spacing}, {order})"), None, true);
        }
        let flags = self.pick(&[0, 0, TWEEN_FLAG_OPEN_ENDED, TWEEN_FLAG_PARALLEL]);
        let id = tween_timeline_create_with(self.manager(), flags);
        let timeline = self.register(id, format!("tween_timeline_create_with({flags})"), None, true)?;
        for child in children {
            let (child_id, time) = (self.made(child).id, self.some_time(0.4));
            let position = self.pick(&[c"label", c"label+=0.125", c"<+=0.1", c"-=0.05"]);
            let (how, status) = match self.below(8) {
                0 => ("join".into(), tween_timeline_join(id, child_id)),
                1 => (format!("at {time}"), tween_timeline_insert(id, child_id, time)),
                // SAFETY: the position is a string.
                2 => (format!("at {position:?}"), unsafe { tween_timeline_insert_at(id, child_id, position.as_ptr()) }),
                _ => ("append".into(), tween_timeline_append(id, child_id)),
            };
            self.note(format!("place(#{timeline}, #{child}, {how}) = {status}"));
            self.meddle();
            if self.one_in(8) {
                command!(self, tween_timeline_add_gap(timeline, time));
            }
        }
        // SAFETY: both are strings.
        assert_eq!(unsafe { tween_timeline_add_label(id, c"label".as_ptr(), c"0.25".as_ptr()) }, TWEEN_OK);
        Some(timeline)
    }

    /// A target with a name for the record.
    fn some_target(&self) -> (TweenTarget, String) {
        let cell = Some(self.some_cell()).filter(|&cell| CELLS[cell].0 != Route::Unreadable || self.has(Unreadable));
        let (cell, size) = (cell.unwrap_or(0), size_of::<TweenTarget>() as u32);
        let (target, single) = (self.target(cell), TweenTarget { size, count: 1, ..TweenTarget::default() });
        let active = self.knowledge.borrow().active.clone();
        match self.below(26) {
            24.. if self.has(Playheads) && !active.is_empty() => {
                let root = self.pick(&active);
                let (kind, value_type, object) = (TWEEN_TARGET_PLAYHEAD, TWEEN_TYPE_F64, self.made(root).id);
                (TweenTarget { kind, value_type, object, ..single }, format!("the playhead of #{root}"))
            }
            0 => (single, "a value".into()),
            1 if self.has(Clocks) => {
                let (object, name) = self.some_clock();
                (TweenTarget { kind: TWEEN_TARGET_CLOCK_SCALE, value_type: TWEEN_TYPE_F64, object, ..single }, name)
            }
            2..10 if cell == 1 => {
                let memory = target.memory.wrapping_byte_add(4);
                (TweenTarget { memory, count: 1 + self.below(2), ..target }, "the middle of cell 1".into())
            }
            _ if target.kind == TWEEN_TARGET_FUNCTIONS => {
                (TweenTarget { user: self.gift(), release: Some(release), ..target }, format!("cell {cell}"))
            }
            _ => (target, format!("cell {cell}")),
        }
    }

    fn build_tween(&self) -> Option<usize> {
        let (manager, (target, name)) = (self.manager(), self.some_target());
        let (format, duration) = ((target.value_type, target.count), 0.0625 + self.some_time(0.8));
        let values = [(); 2].map(|()| self.some_value(format));
        let [first, second] = values.each_ref().map(pointer);
        let is_unreadable = target.kind == TWEEN_TARGET_FUNCTIONS && target.get.is_none();
        let may_add = self.has(Additive) && !is_unreadable;
        let adds = self.pick(&[0, 0, TWEEN_FLAG_HOST_ADDS]);
        let flags = match self.below(12) {
            0..3 if may_add => TWEEN_FLAG_ADDITIVE | adds,
            3..5 => TWEEN_FLAG_REPLACE,
            5 => TWEEN_FLAG_PAUSED,
            _ => 0,
        };
        let (motion, seed) = (if is_unreadable { 0 } else { self.below(12) }, self.below(100).into());
        // SAFETY: the target has the size that it states and outlives the manager, and the values are in its format.
        let (function, id, flags) = unsafe {
            match motion {
                0 | 1 => ("from_to", tween_from_to(manager, &target, first, second, duration, flags), flags),
                2 => ("from", tween_from(manager, &target, first, duration, flags), flags),
                3 | 4 => ("by", tween_by(manager, &target, first, duration, flags), flags),
                5 => ("assign", tween_assign(manager, &target, first, flags), flags),
                6 | 7 if may_add => ("shake", tween_shake(manager, &target, first, duration, 7.0, seed, adds), adds),
                8 if may_add => ("punch", tween_punch(manager, &target, first, duration, 3.0, adds), adds),
                9 if self.has(Shapes) => {
                    let (size, times) = (size_of::<TweenTrack>() as u32, [duration / 2.0, duration]);
                    let bytes = format.1 as usize * component_size(format.0);
                    let keys = [first, second].map(|key| std::slice::from_raw_parts(key.cast::<u8>(), bytes)).concat();
                    let (times, values) = (times.as_ptr(), keys.as_ptr().cast());
                    let track = TweenTrack { size, count: 2, times, values, ..TweenTrack::default() };
                    ("track", tween_track(manager, &target, &track, flags), flags)
                }
                _ => ("to", tween_to(manager, &target, first, duration, flags), flags),
            }
        };
        let call = format!("tween_{function}({name}, {values:?}, duration {duration}, flags {flags})");
        let tween = self.register(id, call, Some(format), false)?;
        self.shape(tween, format);
        Some(tween)
    }

    fn shape(&self, tween: usize, format: (u32, u32)) {
        let (id, family, mode) = (self.made(tween).id, self.below(12), self.below(4));
        let blank = TweenCurve { size: size_of::<TweenCurve>() as u32, ..TweenCurve::default() };
        let set_curve = |curve: TweenCurve| {
            // SAFETY: the curve has the size that it states, and what it points to is constant or the host.
            let status = unsafe { tween_set_curve(id, &curve) };
            self.note(format!("tween_set_curve(#{tween}, kind {}) = {status}", curve.kind));
        };
        match self.below(20) {
            0 if self.has(Hosted) => {
                let (function, user) = (Some(ease as _), self.gift());
                set_curve(TweenCurve { kind: TWEEN_CURVE_FUNCTION, function, user, release: Some(release), ..blank });
            }
            1 if self.has(Hosted) && format.0 == TWEEN_TYPE_F32 => {
                let status = tween_set_path_function(id, Some(bulge), self.gift(), Some(release));
                self.note(format!("tween_set_path_function(#{tween}) = {status}"));
            }
            2 if self.has(Shapes) => {
                set_curve(TweenCurve { kind: TWEEN_CURVE_KEYS, keys: KEYS.as_ptr(), count: 3, ..blank })
            }
            3 if self.has(Shapes) => {
                let text = self.pick(&[c"ease", c"steps(3)", c"back.out(2)", c"linear(0, .8 25%, 1)"]);
                self.note(format!("  to {text:?}:"));
                // SAFETY: the text is a string.
                unsafe { command!(self, tween_set_ease_text(tween; text.as_ptr())) };
            }
            4 | 5 if self.has(Shapes) => {
                let (duration, bounce) = (self.between(0.1, 0.5), self.between(-0.3, 0.5));
                command!(self, tween_set_spring(tween, duration, bounce));
                let (rest_distance, flags) = (self.pick(&[0.0, 0.0, 0.1]), self.below(2));
                command!(self, tween_set_spring_limits(tween, rest_distance, flags));
                if self.below(2) == 0 {
                    let velocity = [self.between(-30.0, 30.0); TWEEN_MAX_COMPONENTS as usize];
                    // SAFETY: there is a number for each component.
                    unsafe { command!(self, tween_set_velocity(tween; velocity.as_ptr())) };
                }
            }
            6 | 7 if self.has(Shapes) => {
                let waypoint = self.some_value(format);
                // SAFETY: it is one value in the tween's format.
                let status = unsafe { tween_add_waypoints(id, pointer(&waypoint), 1) };
                self.note(format!("tween_add_waypoints(#{tween}, {waypoint:?}) = {status}"));
                let path = self.below(3) | self.pick(&[0, TWEEN_PATH_EVEN_SPEED]) | self.pick(&[0, TWEEN_PATH_CLOSED]);
                command!(self, tween_set_path(tween, path));
            }
            8 if self.has(Shapes) => {
                let pace = self.between(10.0, 40.0);
                let path = self.pick(&[0, TWEEN_PATH_KEEP_PACE]);
                command!(self, tween_set_pace(tween, pace));
                command!(self, tween_set_path(tween, path));
            }
            9..14 => _ = command!(self, tween_set_ease(tween, family, mode)),
            _ => {}
        }
        if format.0 == TWEEN_TYPE_DEGREES {
            command!(self, tween_set_angle_mode(tween, mode));
        } else if matches!(format.0, TWEEN_TYPE_COLOR | TWEEN_TYPE_COLOR8) {
            let mode = self.below(3) | self.pick(&[0, TWEEN_COLOR_PREMULTIPLIED]);
            command!(self, tween_set_color_mode(tween, mode));
        }
    }
}

fn component_size(value_type: u32) -> usize {
    match value_type {
        TWEEN_TYPE_F64 | TWEEN_TYPE_I64 => 8,
        TWEEN_TYPE_COLOR8 => 1,
        _ => 4,
    }
}
