//! What holds for every timeline, tried on seeded random ones. TWEEN_SEEDS=N tries more of them.
#![allow(unsafe_code)]

mod plan;
mod world;

use plan::{Motion, Plan, Planner, Variety};
use tween::*;
use world::{World, ok};

const PLAIN: Variety = Variety { extras: false, tangled: true, heard: 0.3 };
const UNHEARD: Variety = Variety { heard: 0.0, ..PLAIN };
const EVERYTHING: Variety = Variety { extras: true, ..PLAIN };

/// Runs `property` on each seed's plan, and names the seed that fails.
fn for_each_plan(variety: Variety, property: impl Fn(&mut Planner, &Plan)) {
    let seeds = std::env::var("TWEEN_SEEDS").map_or(300, |count| count.parse().expect("TWEEN_SEEDS is a number"));
    for seed in 0..seeds {
        let mut planner = Planner::new(seed, variety);
        let plan = planner.root();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| property(&mut planner, &plan)));
        assert!(outcome.is_ok(), "seed {seed} fails on {plan:?}");
    }
}

#[track_caller]
fn assert_close(a: &World, b: &World) {
    let (a, b) = (a.values(), b.values());
    assert!(a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 1e-4 * a.abs().max(10.0)), "{a:?} is not {b:?}");
}

/// A root's own time, within its run, that is a boundary's as often as not.
fn some_time(planner: &mut Planner, world: &World, root: TweenId) -> f64 {
    let time = planner.random.f64() * world.info(root).total;
    if planner.random.bool() { (time * 2.0).floor() / 2.0 } else { time }
}

#[test]
fn splitting_an_update_changes_nothing() {
    for variety in [PLAIN, EVERYTHING, Variety { heard: 0.0, ..EVERYTHING }] {
        for_each_plan(variety, |planner, plan| {
            let ((whole, root), (split, _)) = (World::playing(plan), World::playing(plan));
            let time = (plan.delay + some_time(planner, &whole, root) * 1.5) / plan.speed;
            for (dt, goes_back) in [(time, false), (-time * planner.random.f64(), true)] {
                whole.update(dt);
                let mut cuts: Vec<_> =
                    (0..planner.random.u8(1..20)).map(|_| planner.random.f64()).chain([0.0, 1.0]).collect();
                cuts.sort_by(f64::total_cmp);
                cuts.windows(2).for_each(|cut| split.update(dt * (cut[1] - cut[0])));
                assert_eq!(whole.record.events, split.record.events, "going back: {goes_back}");
                assert_close(&whole, &split);
            }
        });
    }
}

#[test]
fn seeking_equals_playing() {
    for_each_plan(EVERYTHING, |planner, plan| {
        let ((played, root), (sought, its_root)) = (World::playing(plan), World::playing(plan));
        let time = some_time(planner, &played, root);
        if time < played.info(root).total {
            played.update((plan.delay + time) / plan.speed);
            ok(tween_seek(its_root, time, TWEEN_SEEK_FIRE));
            assert_eq!(played.record.events, sought.record.events);
            assert_close(&played, &sought);
        }
    });
}

#[test]
fn seeking_back_equals_playing_again() {
    // Undoing a tween gives back its reading, which is not what a sibling that overlaps it may have left since.
    for_each_plan(Variety { tangled: false, ..EVERYTHING }, |planner, plan| {
        let ((played, root), (sought, its_root)) = (World::playing(plan), World::playing(plan));
        let time = some_time(planner, &played, root);
        ok(tween_complete(root));
        ok(tween_restart(root));
        played.update((plan.delay + time) / plan.speed);
        ok(tween_complete(its_root));
        ok(tween_seek(its_root, time, 0));
        assert_close(&played, &sought);
    });
}

#[test]
fn loaded_playback_goes_on_as_the_saved_root_does() {
    // A load shows what playing forward leaves, which where siblings overlap is not what turning round does.
    for (variety, turns) in [(EVERYTHING, false), (Variety { tangled: false, ..EVERYTHING }, true)] {
        for_each_plan(variety, |planner, plan| {
            let (saved, root) = World::playing(plan);
            saved.update((plan.delay + some_time(planner, &saved, root) * 1.25) / plan.speed);
            if turns && planner.random.bool() {
                ok(tween_reverse(root));
                saved.update(some_time(planner, &saved, root) / 2.0);
            }
            let (loaded, its_root) = saved.reloaded(root, plan);
            saved.record.events.take();
            for _ in 0..6 {
                assert_eq!(saved.record.events, loaded.record.events);
                assert_eq!(saved.info(root).state, loaded.info(its_root).state);
                assert_close(&saved, &loaded);
                let dt = planner.random.f64();
                [&saved, &loaded].iter().for_each(|world| world.update(dt));
            }
        });
    }
}

/// Less than any iteration. A root that reads a target while another skips iterations on it can tell the difference.
const TOO_SHORT_TO_SKIP: f64 = 0.03;

/// Listeners rule out the short cuts and the skipping of iterations, so the heard world takes the general path.
fn assert_listening_changes_no_bit(roots: &[&Plan], mut next_dt: impl FnMut() -> f64) {
    let [quiet, mut heard] = [(); 2].map(|()| {
        let mut world = World::new();
        roots.iter().for_each(|plan| _ = world.build(plan));
        world
    });
    heard.listen_to_all(TWEEN_EVENT_ANY);
    for frame in 0..200 {
        let dt = next_dt();
        quiet.update(dt);
        heard.update(dt);
        assert_eq!(quiet.values(), heard.values(), "in frame {frame} of {roots:?}");
    }
}

#[test]
fn listening_changes_no_bit() {
    for_each_plan(UNHEARD, |planner, plan| {
        let roots = [&planner.root(), &planner.root(), plan];
        assert_listening_changes_no_bit(&roots, || planner.random.f64() * TOO_SHORT_TO_SKIP);
    });
}

#[test]
fn listening_changes_no_bit_of_looping_chains() {
    for_each_plan(UNHEARD, |planner, _| {
        let chains = [&planner.chain(), &planner.chain(), &planner.chain()];
        let random = &mut planner.random;
        assert_listening_changes_no_bit(&chains, || (1.25 * random.f64() - 0.25) * TOO_SHORT_TO_SKIP);
        assert_listening_changes_no_bit(&chains[..1], || match random.u8(..20) {
            0 => -0.2 * random.f64(),
            1..5 => 0.125,
            _ => 0.05 * random.f64(),
        });
    });
}

#[test]
fn finished_and_release_happen_exactly_once() {
    for_each_plan(EVERYTHING, |planner, plan| {
        let mut world = World::new();
        let root = world.build(plan);
        world.listen_to_all(TWEEN_EVENT_FINISHED);
        ok(tween_set_owner(root, 1));
        for _ in 0..planner.random.u8(..8) {
            match planner.random.u8(..12) {
                0 => tween_kill(world.built[planner.random.usize(..world.built.len())]),
                1 => tween_complete(root),
                2 => tween_reverse(root),
                3 => tween_restart(root),
                4 => tween_seek(root, planner.random.f64() * 3.0, TWEEN_SEEK_FIRE),
                5 => tween_manager_kill_owner(world.manager, 1),
                _ => tween_manager_update(world.manager, planner.random.f64() * 2.0 - 0.4),
            };
        }
        ok(tween_manager_destroy(world.manager));
        let events = world.record.events.borrow();
        let mut finished: Vec<_> = events
            .iter()
            .skip_while(|event| event.kind != TWEEN_EVENT_FINISHED)
            .map(|event| (event.tag, event.kind))
            .collect();
        finished.sort_unstable();
        assert_eq!(finished, Vec::from_iter((0..world.built.len() as u64).map(|tag| (tag, TWEEN_EVENT_FINISHED))));
        assert_eq!(world.record.releases.get(), world.gifts);
    });
}

#[test]
fn a_restored_manager_plays_the_same_bits_again() {
    for_each_plan(EVERYTHING, |planner, plan| {
        let (mut world, later) = (World::new(), planner.root());
        world.build(plan);
        world.update(planner.random.f64());
        let (snapshot, saved, built) = (tween_snapshot_create(world.manager), world.values(), world.built.len());
        let dt = planner.random.f64() * 0.4;
        let [first, second] = [(); 2].map(|()| {
            world.record.events.take();
            world.build(&later);
            let frames = [(); 8].map(|()| (world.update(dt), world.values(), world.checksum()));
            world.set_values(saved);
            ok(tween_snapshot_restore(snapshot));
            assert_eq!(world.values(), saved);
            assert!(world.built.drain(built..).all(|id| tween_is_running(id) == 0));
            (frames, world.record.events.take())
        });
        assert_eq!(first, second);
        ok(tween_manager_destroy(world.manager));
        assert_eq!(world.record.releases.get(), world.gifts);
    });
}

#[test]
fn shakes_leave_nothing_behind() {
    for_each_plan(PLAIN, |planner, plan| {
        let ((still, _), (shaken, _)) = (World::playing(plan), World::playing(plan));
        let mut shakes = Vec::new();
        for _ in 0..12 {
            let random = &mut planner.random;
            shakes.push(shaken.tween(random.usize(..plan::TARGETS), &Motion::Shake, &[3.0; 2], random.f64()));
            let dt = random.f64() * 0.3;
            still.update(dt);
            shaken.update(dt);
        }
        planner.random.shuffle(&mut shakes);
        shakes.into_iter().for_each(|shake| _ = tween_kill(shake));
        assert_eq!(still.values(), shaken.values());
    });
}

#[test]
fn retargeting_never_jumps_and_arrives_exactly() {
    for_each_plan(PLAIN, |planner, _| {
        let (world, random) = (World::new(), &mut planner.random);
        let (id, is_spring) = (world.tween(0, &Motion::To, &[5.0; 2], 1.0), random.bool());
        ok(if is_spring {
            tween_set_spring(id, 1.0, random.f64() - 0.3)
        } else {
            tween_set_ease(id, random.u32(..12), random.u32(..4))
        });
        let mut goal = 0f32;
        for _ in 0..8 {
            world.update(1.0 / 16.0);
            let before = world.values()[0];
            goal = random.f32() * 20.0 - 10.0;
            // SAFETY: the goal is one float.
            ok(unsafe { tween_retarget(id, (&raw const goal).cast()) });
            world.update(0.0);
            assert!((world.values()[0] - before).abs() < 1e-4);
        }
        world.update(if is_spring { 100.0 } else { 0.5 });
        assert_eq!((world.values()[0], tween_is_running(id)), (goal, 0));
    });
}
