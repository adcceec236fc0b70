//! Copies of a manager's state, for rollback.
#![allow(unsafe_code)]

use super::{Ages, Captures, clear, walk};
use crate::capacity::{self, Counts};
use crate::clip::SavedClips;
use crate::host::ResourceId;
use crate::motion::SavedTracks;
use crate::store::{Archive, Fit, Grown, Heap, List, Tape};
use crate::world::World;

struct Snapshot {
    number: u64,
    /// It counts the manager's saves up to the one that this holds.
    save: u64,
    tape: Tape,
    size: usize,
    /// This much room is kept, so that restoring it cannot fail.
    needs: Counts,
    /// It lists the host data that the saved state uses.
    pinned: List<ResourceId>,
    tracks: SavedTracks,
    clips: SavedClips,
    captures: Captures,
}

pub struct Snapshots {
    /// They are in the order of their numbers.
    snapshots: List<Snapshot>,
    saves: u64,
    /// A save gathers its captures here, so that a failure leaves the snapshot as it was.
    pub gathered: Captures,
    /// Likewise it walks onto this tape, which spares it a walk to measure the state first.
    walked: Tape,
}

impl Snapshots {
    pub fn new(heap: Heap) -> Self {
        Self { snapshots: List::new(heap), saves: 0, gathered: Captures::new(heap), walked: Tape::new(heap) }
    }

    fn place(&self, number: u64) -> Option<usize> {
        self.snapshots.binary_search_by_key(&number, |snapshot| snapshot.number).ok()
    }

    pub fn contains(&self, number: u64) -> bool {
        self.place(number).is_some()
    }

    pub fn newest(&self) -> Option<u64> {
        self.snapshots.last().map(|snapshot| snapshot.number)
    }

    pub fn needs(&self) -> impl Iterator<Item = Counts> {
        self.snapshots.iter().map(|snapshot| snapshot.needs)
    }

    pub fn oldest_save(&self) -> Option<u64> {
        self.snapshots.iter().map(|snapshot| snapshot.save).min()
    }

    pub fn captures(&mut self, number: u64) -> Option<&mut Captures> {
        self.place(number).map(|place| &mut self.snapshots[place].captures)
    }

    /// Adds one that holds nothing, and has to be saved or destroyed next. `number` is above every earlier one.
    pub fn add(&mut self, number: u64) -> Grown {
        let heap = self.snapshots.heap();
        let (tape, pinned, captures) = (Tape::new(heap), List::new(heap), Captures::new(heap));
        self.snapshots.try_push(Snapshot {
            number,
            save: 0,
            tape,
            size: 0,
            needs: Counts::NONE,
            pinned,
            tracks: List::new(heap),
            clips: List::new(heap),
            captures,
        })
    }

    /// Gives back the room that only a save uses.
    fn free_scratch(&mut self) {
        (self.gathered, self.walked) = (Captures::new(self.snapshots.heap()), Tape::new(self.snapshots.heap()));
    }

    pub fn trim(&mut self, fit: Fit) -> Grown {
        self.free_scratch();
        for snapshot in &mut *self.snapshots {
            snapshot.tape.trim(snapshot.size, fit);
            snapshot.pinned.fit(0, fit)?;
            snapshot.tracks.fit(0, fit)?;
            snapshot.clips.fit(0, fit)?;
            snapshot.captures.trim(fit)?;
        }
        self.snapshots.fit(0, fit)
    }
}

/// Lends a snapshot out beside the world that owns it.
fn with_snapshot<T>(world: &mut World, number: u64, action: impl FnOnce(&mut World, &mut Snapshot) -> T) -> T {
    let (place, mut snapshots) = (world.snapshots.place(number).expect("it exists"), world.snapshots.snapshots.take());
    let result = action(world, &mut snapshots[place]);
    world.snapshots.snapshots = snapshots;
    result
}

/// Walks the state onto [`Snapshots::walked`], and returns its size.
fn record_walk(world: &mut World) -> Grown<usize> {
    world.snapshots.saves += 1;
    loop {
        let mut tape = world.snapshots.walked.take();
        let mut archive = Archive::saving(&mut tape, world.snapshots.saves);
        walk(world, &mut archive, Ages::default());
        let (size, is_whole) = (archive.size(), archive.has_had_room());
        world.snapshots.walked = tape;
        if is_whole {
            return Ok(size);
        }
        world.snapshots.walked.fit(size)?;
    }
}

/// Saves the state, with the captures that have been gathered.
pub fn save(world: &mut World, number: u64) -> Grown {
    with_snapshot(world, number, |world, snapshot| {
        let size = record_walk(world)?;
        snapshot.tape.fit(size)?;
        snapshot.pinned.fit(world.resources.len(), Fit::AtLeast)?;
        snapshot.tracks.fit(world.tracks.len(), Fit::AtLeast)?;
        snapshot.clips.fit(world.instances.len(), Fit::AtLeast)?;
        snapshot.captures.fit(&world.snapshots.gathered)?;

        (snapshot.save, snapshot.size) = (world.snapshots.saves, size);
        snapshot.tape.copy_from(&world.snapshots.walked, size);
        world.tracks.save(&world.tree, &mut snapshot.tracks);
        world.instances.save_clips(&mut snapshot.clips);
        snapshot.captures.copy_from(&world.snapshots.gathered);
        world.resources.unpin_all(&snapshot.pinned, &mut world.host.releases);
        snapshot.pinned.clear();
        world.resources.pin_live(&mut snapshot.pinned);
        snapshot.needs = capacity::needs(world);
        Ok(())
    })
    .inspect_err(|_| world.snapshots.free_scratch())
}

/// It needs no memory, as the room that the saved state took has been kept.
pub fn load(world: &mut World, number: u64) {
    with_snapshot(world, number, |world, snapshot| {
        snapshot.captures.compare_with(&world.tree);
        clear(world);
        // SAFETY: `walk` saved the tape, and it picks each step only by what it has walked before, so it takes the
        // same steps now.
        walk(world, &mut unsafe { Archive::loading(&mut snapshot.tape) }, Ages::default());
        world.tracks.load(&snapshot.tracks);
        world.instances.load_clips(&snapshot.clips);
        world.resources.rewind(&snapshot.pinned, &mut world.host.releases);
    });
}

pub fn destroy_snapshot(world: &mut World, number: u64) {
    if let Some(place) = world.snapshots.place(number) {
        let snapshot = world.snapshots.snapshots.remove(place);
        world.resources.unpin_all(&snapshot.pinned, &mut world.host.releases);
    }
    if world.snapshots.newest().is_none() {
        world.snapshots.free_scratch();
    }
}
