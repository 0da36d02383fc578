//! Falling, resting and getting up on floors that move, and under things that are low.

use fyrox::scene::{pivot::PivotBuilder, rigidbody::RigidBodyType};
use hit_react::{Posture, Role};
use knockabout_support::scene::space::{self, Pose, point, pose_of};
use tests::{
    cast::*,
    stage::{add_box, at},
    *,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Drive {
    Velocity,
    Position,
}

#[derive(Clone, Copy, Debug)]
struct Deck {
    drive: Drive,
    velocity: Vec3,
    /// About the vertical, in rad/s.
    spin: f32,
}

struct Ride {
    stage: Stage,
    deck: Deck,
    body: Handle<RigidBody>,
    one: Handle<Node>,
    is_child: bool,
}

const START: Vec3 = Vec3::new(2.0, 0.5, 0.0);

impl Ride {
    fn new(deck: Deck, build: Build, is_child: bool) -> Self {
        let mut stage = Stage::void();
        stage.wall(v(0.0, -90.0, 0.0), Vec3::repeat(1.0));
        let kind = match deck.drive {
            Drive::Velocity => RigidBodyType::KinematicVelocityBased,
            Drive::Position => RigidBodyType::KinematicPositionBased,
        };
        let body = add_box(
            stage.graph_mut(),
            "Deck",
            Vec3::zeros(),
            v(14.0, 1.0, 14.0),
            kind,
        );
        if deck.drive == Drive::Velocity {
            stage.launch(body, deck.velocity);
            stage.graph_mut()[body].set_ang_vel(Vec3::y() * deck.spin);
        }
        let one = stage.add(build, START);
        if is_child {
            // The script would take a rigid body that is its own parent for its capsule.
            let seat = PivotBuilder::new(at("Seat", Vec3::zeros()).with_child(one))
                .build(stage.graph_mut());
            stage.graph_mut().link_nodes(seat, body);
        }
        let mut ride = Self {
            stage,
            deck,
            body,
            one,
            is_child,
        };
        (0..20).for_each(|_| ride.tick());
        ride
    }

    /// Moves the deck, and carries a standing character on it as a controller would.
    fn tick(&mut self) {
        let Self {
            stage,
            deck,
            body,
            one,
            ..
        } = self;
        if deck.drive == Drive::Position {
            let now = pose_of(stage.graph(), *body);
            let turn = Quat::from_scaled_axis(Vec3::y() * deck.spin * stage.dt);
            let next = space::pose(
                now.translation.vector + deck.velocity * stage.dt,
                turn * now.rotation,
            );
            space::place(stage.graph_mut(), body.to_base(), &next);
        }
        if stage.posture(*one) == Posture::Standing && !self.is_child {
            let on_deck = pose_of(stage.graph(), *body) * Pose::from(START);
            space::place(stage.graph_mut(), *one, &on_deck);
        }
        stage.tick();
    }

    /// Where a node is drawn on the deck, from where the character started.
    fn on_deck(&self, node: Handle<Node>) -> Vec3 {
        let deck = self.stage.drawn(self.body.to_base());
        point(&deck.inverse(), self.stage.drawn(node).translation.vector) - START
    }

    fn pelvis(&self) -> Vec3 {
        self.on_deck(self.stage.bone(self.one, Role::Pelvis))
    }
}

fn decks() -> impl Iterator<Item = Deck> {
    let motions = [
        (v(0.0, 1.0, 0.0), 0.0),
        (v(0.0, -2.0, 0.0), 0.0),
        (v(2.0, 0.0, 0.0), 0.0),
        (v(-4.0, 0.0, 12.0), 0.0),
        (Vec3::zeros(), 0.3),
    ];
    let both = |(velocity, spin)| {
        [Drive::Velocity, Drive::Position].map(|drive| Deck {
            drive,
            velocity,
            spin,
        })
    };
    motions.into_iter().flat_map(both)
}

#[test]
fn it_falls_rests_and_gets_up_on_a_moving_floor_as_on_still_ground() {
    let riders = [
        (Build::Robot, false),
        (Build::Person, false),
        (Build::Person, true),
    ];
    for (deck, (build, is_child)) in decks().flat_map(|deck| riders.map(|rider| (deck, rider))) {
        let name = format!("{build:?} on {deck:?}, a child: {is_child}");
        let mut ride = Ride::new(deck, build, is_child);
        ride.stage.fell(ride.one);
        let (mut ticks, mut rose_at) = (0, None);
        while ride.stage.posture(ride.one) != Posture::Standing {
            ride.tick();
            ticks += 1;
            assert_in!(ticks, 0..420, "{name}");
            assert_in!(ride.pelvis().y, 0.03..1.3, "{name} in tick {ticks}");
            assert_in!(
                ride.pelvis().xz().norm(),
                0.0..2.0,
                "{name} in tick {ticks}"
            );
            if ride.stage.posture(ride.one) != Posture::Down {
                let root = ride.on_deck(ride.one);
                assert_in!(
                    (root - *rose_at.get_or_insert(root)).norm(),
                    0.0..0.02,
                    "{name}"
                );
                assert_in!(root.y, -0.02..0.04, "{name}");
            }
        }
    }
}

#[test]
fn a_corpse_rides_its_floor_frozen_or_not_and_through_a_save() {
    for (deck, is_frozen) in decks().flat_map(|deck| [(deck, false), (deck, true)]) {
        let mut ride = Ride::new(deck, Build::Person, false);
        ride.stage.orders(ride.one).kill(&blow(120.0)).unwrap();
        (0..200).for_each(|_| ride.tick());
        let lying = ride.pelvis();
        if is_frozen {
            ride.stage.orders(ride.one).freeze().unwrap();
        }
        (0..120).for_each(|_| ride.tick());
        ride.stage.orders(ride.one).thaw();
        (0..60).for_each(|_| ride.tick());
        assert_in!(
            (ride.pelvis() - lying).norm(),
            0.0..0.1,
            "{deck:?}, frozen: {is_frozen}"
        );
        ride.stage.save_and_load();
        (0..60).for_each(|_| ride.tick());
        assert_in!((ride.pelvis() - lying).norm(), 0.0..0.5, "{deck:?}, loaded");
    }
}

#[test]
fn a_sleeping_corpse_goes_with_a_lift_that_starts() {
    for drive in [Drive::Velocity, Drive::Position] {
        let mut ride = Ride::new(
            Deck {
                drive,
                velocity: Vec3::zeros(),
                spin: 0.0,
            },
            Build::Person,
            false,
        );
        ride.stage.corpse(ride.one);
        let lying = ride.pelvis();
        ride.deck.velocity = v(0.5, 1.0, 0.0);
        if drive == Drive::Velocity {
            ride.stage.launch(ride.body, ride.deck.velocity);
        }
        (0..120).for_each(|_| ride.tick());
        assert_in!((ride.pelvis() - lying).norm(), 0.0..0.1, "{drive:?}");
    }
}

#[test]
fn a_dynamic_capsule_stands_up_at_the_speed_of_its_floor() {
    let deck = Deck {
        drive: Drive::Velocity,
        velocity: v(3.0, 1.0, 0.0),
        spin: 0.0,
    };
    let Ride { mut stage, one, .. } = Ride::new(deck, Build::Robot, false);
    let capsule = one.to_variant::<RigidBody>();
    stage.graph_mut()[capsule].set_body_type(RigidBodyType::Dynamic);
    stage.launch(capsule, deck.velocity);
    stage.fell(one);
    stage.until(8.0, |stage| stage.posture(one) == Posture::Standing);
    assert_in!(
        (stage.graph()[capsule].lin_vel() - deck.velocity).norm(),
        0.0..0.25
    );
}

#[test]
fn under_a_wide_low_slab_it_waits_for_headroom_and_under_a_table_it_moves_out() {
    for (build, width) in BUILDS
        .into_iter()
        .flat_map(|build| [(build, 20.0), (build, 1.0)])
    {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        stage.orders(one).knock_down.stay_down = true;
        stage.fell(one);
        stage.run(3.0);
        let pelvis = stage.place_of(one, Role::Pelvis);
        let centre = v(pelvis.x, 1.0, pelvis.z);
        let slab = stage.wall(centre, v(width, 0.2, width));
        stage.tick();
        stage.orders(one).get_up();
        if width > 2.0 {
            // Woken to rise, it may slump once more.
            stage.watch(2.0, |stage| assert_eq!(stage.posture(one), Posture::Down));
            let lying = stage.places(one);
            stage.watch(6.0, |stage| assert_eq!(stage.posture(one), Posture::Down));
            assert_in!(stage.moved_from(one, &lying), 0.0..0.1, "{build:?}");
            stage.graph_mut().remove_node(slab);
        }
        stage.until(4.0, |stage| stage.posture(one) == Posture::Standing);
        let off = (stage.position(one) - centre).xz().amax();
        assert!(
            width > 2.0 || off > 0.6,
            "{build:?} stands {off} m from the table's middle"
        );
    }
}

#[test]
fn it_gets_up_in_a_gap_that_is_narrower_than_its_capsule() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::zeros());
    stage.orders(one).knock_down.stay_down = true;
    stage.fell(one);
    stage.run(3.0);
    let pelvis = stage.place_of(one, Role::Pelvis);
    for side in [-1.0, 1.0] {
        stage.wall(v(pelvis.x + 2.2 * side, 2.0, 0.0), v(4.0, 3.0, 20.0));
    }
    stage.tick();
    stage.orders(one).get_up();
    stage.until(4.0, |stage| stage.posture(one) == Posture::Standing);
}
