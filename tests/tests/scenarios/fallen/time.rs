//! Hit-stop, slow motion and pauses.

use fyrox::scene::rigidbody::RigidBodyType;
use game::Gait;
use hit_react::{Falloff, Hit, Impulse, Posture, Radial, Role};
use tests::{actors::*, cast::*, *};

const TICK: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug)]
enum Clock {
    /// Ticks of this share of the usual length.
    Ticks(f32),
    /// Physics steps of this share of the tick.
    Steps(f32),
    PhysicsOff,
}

const PAUSES: [Clock; 3] = [Clock::Ticks(0.0), Clock::Ticks(1e-5), Clock::PhysicsOff];

impl Clock {
    fn run(self, stage: &mut Stage, ticks: usize, mut each: impl FnMut(&mut Stage)) {
        match self {
            Self::Ticks(share) => stage.dt = TICK * share,
            Self::Steps(share) => {
                stage.graph_mut().physics.integration_parameters.dt = Some(TICK * share)
            }
            Self::PhysicsOff => *stage.graph_mut().physics.enabled = false,
        }
        for _ in 0..ticks {
            stage.tick();
            each(stage);
        }
        stage.dt = TICK;
        let physics = &mut stage.graph_mut().physics;
        (physics.integration_parameters.dt, *physics.enabled) = (None, true);
    }
}

#[test]
fn time_scale_slows_a_flinch_and_at_zero_holds_it() {
    let flinch = |scale: f32| {
        let mut stage = Stage::with_floor();
        let pair = stage.robots(Gait::Idle);
        *stage.orders(pair.hit).time_scale = scale;
        stage.hit(pair.hit, &punch("melee", "chest", 4.0)).unwrap();
        let mut peak = 0.0_f32;
        let seconds = stage.until(9.0, |stage| {
            peak = peak.max(stage.deflection(pair, Role::Chest));
            !stage.reacting(pair.hit).is_reacting()
        });
        (peak, seconds)
    };
    let (usual, slow) = (flinch(1.0), flinch(0.25));
    assert_in!(slow.0 / usual.0, 0.9..1.1);
    assert_in!(slow.1 / usual.1, 3.8..4.2);

    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::zeros());
    let standing = stage.places(one);
    stage.hit(one, &punch("melee", "chest", 4.0)).unwrap();
    stage.run(0.1);
    *stage.orders(one).time_scale = 0.0;
    let held = stage.places(one);
    assert_in!(stage.moved_from(one, &standing), 0.1..1.0);
    assert_in!(
        stage.peak(3.0, |stage| stage.moved_from(one, &held)),
        0.0..1e-4
    );
    *stage.orders(one).time_scale = 1.0;
    stage.until(2.0, |stage| stage.moved_from(one, &standing) < 1e-4);
}

#[test]
fn time_scale_slows_a_get_up_and_at_zero_it_waits() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::zeros());
    *stage.orders(one).time_scale = 0.0;
    stage.orders(one).knock_down.get_up_style = hit_react::GetUpStyle::Blend;
    stage.fell(one);
    stage.run(7.0);
    assert_eq!(stage.posture(one), Posture::Down);
    assert_in!(stage.place_of(one, Role::Head).y, 0.0..0.5);
    *stage.orders(one).time_scale = 0.5;
    let rest = stage.until(3.0, |stage| stage.posture(one) == Posture::GettingUp);
    let rise = stage.until(3.0, |stage| stage.posture(one) == Posture::Standing);
    assert_in!(rest, 0.95..1.1);
    assert_in!(rise, 1.55..1.65);
}

#[test]
fn a_pause_at_any_moment_of_a_flinch_a_fall_or_a_get_up_changes_nothing() {
    let play = |pause: Option<(Clock, usize)>| {
        let mut stage = Stage::with_floor();
        let one = stage.character(Build::Person, Vec3::zeros());
        stage.hit(one, &punch("melee", "head", 3.0)).unwrap();
        let (mut ticks, mut fastest, mut in_the_air) = (0, 0.0_f32, Vec3::zeros());
        let mut fallen_for = 0;
        while ticks <= 20 || stage.posture(one) != Posture::Standing {
            if ticks == 20 {
                stage.fell(one);
            }
            if let Some((clock, _)) = pause.filter(|pause| pause.1 == ticks) {
                clock.run(&mut stage, 1, |_| {});
                let (held, posture) = (stage.places(one), stage.posture(one));
                clock.run(&mut stage, 600, |stage| {
                    assert_in!(stage.moved_from(one, &held), 0.0..0.005, "{pause:?}");
                    assert_eq!(stage.posture(one), posture, "{pause:?}");
                });
            }
            stage.tick();
            ticks += 1;
            fastest = fastest.max(stage.fastest_limb(one));
            // The bodies may take over in a pause, so the fall's own ticks are counted.
            let pelvis = &stage.graph()[stage.bodies(one)[0]];
            fallen_for += usize::from(ticks > 20 && pelvis.body_type() == RigidBodyType::Dynamic);
            if fallen_for == 19 {
                in_the_air = stage.place_of(one, Role::Pelvis);
            }
            assert_in!(ticks, 0..480, "{pause:?}");
        }
        (ticks, fastest, in_the_air)
    };
    let (ticks, fastest, in_the_air) = play(None);
    for at in [0, 5, 20, 21, 22, 23, 35, 70, ticks - 55, ticks - 20] {
        for clock in PAUSES {
            let paused = play(Some((clock, at)));
            assert_in!(paused.1 / fastest, 0.7..1.4, "{clock:?} at {at}");
            assert_in!(
                (paused.2 - in_the_air).norm(),
                0.0..0.06,
                "{clock:?} at {at}"
            );
        }
    }
}

#[test]
fn ticks_of_no_length_between_usual_ones_are_slow_motion() {
    let fall = |build, usual_ticks, empty_ticks| {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        stage.fell(one);
        let mut lay_at = Vec3::zeros();
        (0..usual_ticks).for_each(|_| stage.tick());
        stage.until(8.0, |stage| {
            Clock::Ticks(0.0).run(stage, empty_ticks, |_| {});
            assert_in!(stage.fastest_limb(one), 0.0..12.0, "{build:?}");
            if stage.posture(one) == Posture::Down {
                lay_at = stage.place_of(one, Role::Pelvis);
            }
            stage.posture(one) == Posture::Standing
        });
        lay_at
    };
    for build in BUILDS {
        fall(build, 0, 1);
        // A runner falls in another way if its bodies take over a tick sooner, so these begin alike.
        assert_in!(
            (fall(build, 2, 1) - fall(build, 2, 0)).norm(),
            0.0..0.1,
            "{build:?}"
        );
    }
}

/// How far a runner's pelvis gets in 0.3 s of a fall, and its fastest limb in 2 s.
fn slow_fall(clock: Clock, share: f32, hit: &Hit) -> (Vec3, f32) {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Robot, Vec3::zeros());
    let capsule = one.to_variant::<RigidBody>();
    stage.graph_mut()[capsule].set_body_type(RigidBodyType::Dynamic);
    clock.run(&mut stage, (10.0 / share).round() as usize, |stage| {
        stage.launch(capsule, v(2.0, 0.0, 0.0))
    });
    stage.orders(one).kill(hit).unwrap();
    clock.run(&mut stage, 2, |_| {});
    let (from, mut fastest) = (stage.place_of(one, Role::Pelvis), 0.0_f32);
    let mut watch = |stage: &mut Stage| fastest = fastest.max(stage.fastest_limb(one));
    clock.run(&mut stage, (18.0 / share).round() as usize, &mut watch);
    let moved = stage.place_of(one, Role::Pelvis) - from;
    clock.run(&mut stage, (102.0 / share).min(2500.0) as usize, &mut watch);
    (moved, fastest)
}

#[test]
fn in_slow_motion_a_fall_and_a_blast_are_the_same_but_slower() {
    let radial = Radial::new(
        v(0.0, 0.0, 2.0),
        9.0,
        Impulse::Velocity(5.0),
        Falloff::Constant,
    );
    for hit in [blow(120.0), Hit::default().radial(radial)] {
        let (moved, fastest) = slow_fall(Clock::Ticks(1.0), 1.0, &hit);
        for (clock, share) in [
            (Clock::Steps(0.05), 0.05),
            (Clock::Ticks(0.05), 0.05),
            (Clock::Steps(0.3), 0.3),
        ] {
            let slow = slow_fall(clock, share, &hit);
            assert_in!((slow.0 - moved).norm(), 0.0..0.15, "{clock:?}");
            assert_in!(slow.1 / fastest, 0.6..1.6, "{clock:?}");
        }
    }
}

#[test]
fn a_fall_that_begins_in_tiny_ticks_is_not_flung() {
    for (build, share) in BUILDS
        .into_iter()
        .flat_map(|build| [1e-3, 1e-2, 0.1].map(|share| (build, share)))
    {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        stage.fell(one);
        Clock::Ticks(share).run(&mut stage, 30, |_| {});
        let fastest = stage.peak(2.0, |stage| stage.fastest_limb(one));
        assert_in!(fastest, 1.0..12.0, "{build:?} at {share}");
        assert_in!(
            stage.place_of(one, Role::Pelvis).norm(),
            0.0..2.5,
            "{build:?} at {share}"
        );
    }
}

#[test]
fn a_sleeping_corpse_lies_still_through_every_kind_of_slow_motion() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Robot, Vec3::zeros());
    stage.corpse(one);
    let lying = stage.places(one);
    for clock in PAUSES
        .into_iter()
        .chain([Clock::Steps(0.05), Clock::Ticks(30.0)])
    {
        clock.run(&mut stage, 60, |stage| {
            assert_in!(stage.moved_from(one, &lying), 0.0..1e-3, "{clock:?}")
        });
    }
}

#[test]
fn a_hit_stop_of_tiny_ticks_in_mid_fall_leaves_no_limb_faster() {
    for share in [1e-4, 1e-3, 5e-3] {
        for seconds in [0.1, 0.5, 0.7, 0.85] {
            // Its muscles speed a limb up in any tick.
            let [usual, stopped] = [0, 20].map(|ticks| {
                let mut stage = Stage::with_floor();
                let one = stage.character(Build::Person, Vec3::zeros());
                stage.fell(one);
                stage.run(seconds);
                let before = stage.fastest_limb(one);
                Clock::Ticks(share).run(&mut stage, ticks, |_| {});
                stage.tick();
                stage.fastest_limb(one).max(before)
            });
            assert_in!(stopped - usual, -usual..1.0, "{share} after {seconds} s");
        }
    }
}
