//! Tweens' names, and finding tweens by their bound node or by a group's name.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use godot::prelude::*;
use tween::{TweenId, tween_set_name};

use super::playback::Playback;
use super::schedule::NodeKey;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Node(NodeKey),
    Named(Rc<str>),
}

#[derive(Default)]
pub struct Groups {
    /// By group and then by age.
    members: RefCell<BTreeMap<(Group, u64), Weak<Playback>>>,
    /// Nodes are filed from the first time that one is asked for, so that games that never ask never pay.
    has_nodes: Cell<bool>,
}

impl Groups {
    #[inline]
    pub fn move_node(&self, tween: &Rc<Playback>, from: NodeKey, to: NodeKey) {
        if self.has_nodes.get() {
            self.remove(Group::Node(from), tween);
            if to != NodeKey::NONE {
                self.add(Group::Node(to), tween);
            }
        }
    }

    fn add(&self, group: Group, tween: &Rc<Playback>) {
        self.members.borrow_mut().insert((group, tween.serial), Rc::downgrade(tween));
    }

    fn remove(&self, group: Group, tween: &Playback) {
        self.members.borrow_mut().remove(&(group, tween.serial));
    }

    /// Oldest first. `all` gives every tween.
    pub fn members(&self, group: Group, all: impl FnOnce() -> Vec<Rc<Playback>>) -> Vec<Rc<Playback>> {
        if matches!(group, Group::Node(_)) && !self.has_nodes.replace(true) {
            all().iter().for_each(|tween| self.move_node(tween, NodeKey::NONE, tween.node()));
        }
        let members = self.members.borrow();
        members.range((group.clone(), 0)..=(group, u64::MAX)).filter_map(|(_, tween)| tween.upgrade()).collect()
    }
}

/// One tween's name and named groups. Few tweens have either.
#[derive(Default)]
pub struct Membership(RefCell<Option<Box<Names>>>);

#[derive(Default)]
struct Names {
    own: GString,
    groups: Vec<Rc<str>>,
}

impl Membership {
    pub fn name(&self) -> GString {
        self.0.borrow().as_ref().map(|names| names.own.clone()).unwrap_or_default()
    }

    pub fn set_name(&self, name: GString, root: TweenId) {
        self.0.borrow_mut().get_or_insert_default().own = name;
        self.name_root(root);
    }

    /// Has the library's messages about the root name it.
    #[inline]
    pub fn name_root(&self, root: TweenId) {
        if let Some(name) = self.0.borrow().as_ref().map(|names| crate::c_text(&names.own)) {
            // SAFETY: the name is a C string that outlives the call.
            unsafe { tween_set_name(root, name.as_ptr()) };
        }
    }

    pub fn join(&self, tween: &Rc<Playback>, group: Rc<str>) {
        self.0.borrow_mut().get_or_insert_default().groups.push(group.clone());
        tween.runtime.groups.add(Group::Named(group), tween);
    }

    pub fn leave_all(&self, tween: &Playback) {
        for group in self.0.borrow_mut().iter_mut().flat_map(|names| names.groups.drain(..)) {
            tween.runtime.groups.remove(Group::Named(group), tween);
        }
    }
}
