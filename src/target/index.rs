//! Finding what is on a place.

use super::Place;
use crate::store::{Fit, Groups, Grown, Heap, Id};

/// Members are filed apart by a small number, their class, so that a search for one does not wade through the others.
const CLASSES: u64 = 4;

pub struct PlaceIndex(Groups);

impl PlaceIndex {
    pub fn new(heap: Heap) -> Self {
        Self(Groups::new(heap))
    }

    pub fn fit(&mut self, members: usize, id_bound: usize, fit: Fit) -> Grown {
        self.0.fit(members, id_bound, fit)
    }

    pub fn insert<T>(&mut self, place: Place, class: u8, member: Id<T>) {
        self.0.insert(key(place.bucket(), class), member.index());
    }

    pub fn remove<T>(&mut self, place: Place, class: u8, member: Id<T>) {
        self.0.remove(key(place.bucket(), class), member.index());
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Tries, in no order, the members of these classes that may overlap a place, until one passes the test.
    pub fn any_near<T>(&self, place: Place, classes: &[u8], mut test: impl FnMut(Id<T>) -> bool) -> bool {
        let mut search = |key| self.0.members(key).any(|member| test(Id::at(member)));
        let (first, last) = place.buckets().into_inner();
        // A vast range of memory has more lines than there are keys.
        if last - first > 4 + self.0.len() as u64 {
            return self.0.keys().any(|key| classes.contains(&((key % CLASSES) as u8)) && search(key));
        }
        (first..=last).any(|bucket| classes.iter().any(|&class| search(key(bucket, class))))
    }

    /// `members` are all that it should hold.
    pub fn validate<T>(&self, members: impl Iterator<Item = (Place, u8, Id<T>)>) {
        self.0.validate(members.map(|(place, class, member)| (key(place.bucket(), class), member.index())));
    }
}

fn key(bucket: u64, class: u8) -> u64 {
    bucket * CLASSES + u64::from(class)
}
