//! A glove on lifts and trains, through teleports, and while time is slowed or stopped.

use fyrox::scene::rigidbody::RigidBodyType;
use tests::{mechanisms::add_door, props::*, stage::add_box, *};
use whalium::{GloveIntent::*, *};

/// A wearer and a crate on a deck with a wall 2.5 m ahead, all at one velocity.
struct Ride {
    stage: Stage,
    wearer: Wearer,
    prop: Prop,
    deck: Prop,
    velocity: Vec3,
}

const VELOCITIES: [Vec3; 5] = [
    Vec3::new(0.0, 5.0, 0.0),
    Vec3::new(0.0, -5.0, 0.0),
    Vec3::new(0.0, 0.0, 20.0),
    Vec3::new(0.0, 0.0, -20.0),
    Vec3::new(20.0, 0.0, 0.0),
];

impl Ride {
    fn new(velocity: Vec3, mass: Mass) -> Self {
        let mut stage = Stage::void();
        let kind = RigidBodyType::KinematicVelocityBased;
        let deck = add_box(
            stage.graph_mut(),
            "Deck",
            v(0.0, -0.5, 0.0),
            v(60.0, 1.0, 60.0),
            kind,
        );
        let wall = add_box(
            stage.graph_mut(),
            "Wall",
            v(0.0, 1.5, 2.55),
            v(2.0, 3.0, 0.1),
            kind,
        );
        let (wearer, prop) = (stage.wearer(Vec3::zeros()), stage.prop(-2.5, 3.0, mass));
        for body in [deck, wall, wearer.body, prop] {
            stage.launch(body, velocity);
        }
        stage.run(0.1);
        stage.aim_at(wearer, prop);
        stage.tell(wearer, StartPull);
        stage.run(0.4);
        stage.point(wearer, Vec3::z());
        stage.until(3.0, |stage| stage.holds(wearer, prop));
        stage.run(1.5);
        Self {
            stage,
            wearer,
            prop,
            deck,
            velocity,
        }
    }

    /// Where the crate is, from the wearer's feet.
    fn place(&self) -> Vec3 {
        self.stage.position(self.prop) - self.stage.position(self.wearer.body)
    }

    fn own_velocity(&self) -> Vec3 {
        self.stage.graph()[self.prop].lin_vel() - self.velocity
    }
}

#[test]
fn a_hold_a_drop_a_push_and_a_throw_on_a_lift_or_a_train_are_as_on_the_ground() {
    let outcome = |velocity, mass| {
        let mut ride = Ride::new(velocity, mass);
        let (wearer, held) = (ride.wearer, ride.place());
        ride.stage.point(wearer, -Vec3::x());
        ride.stage.run(2.0);
        let landing = ride
            .stage
            .graph()
            .try_get_script_of::<Glove>(wearer.glove)
            .unwrap()
            .landing(ride.stage.graph());
        assert_eq!(landing.map(|landing| landing.on), Some(ride.deck));
        let foreseen = landing.unwrap().position - ride.stage.position(wearer.body);
        ride.stage.tell(wearer, Drop);
        ride.stage.run(1.5);
        let dropped = ride.place();
        assert_in!((foreseen - dropped).norm(), 0.0..0.03, "at {velocity:?}");
        ride.stage.aim_at(wearer, ride.prop);
        ride.stage.tell(wearer, Push);
        ride.stage.tick();
        let pushed = ride.own_velocity();
        ride.stage.tell(wearer, Grab(ride.prop));
        ride.stage.point(wearer, -Vec3::x());
        ride.stage.run(1.0);
        ride.stage.tell(wearer, Throw);
        ride.stage.tick();
        [held, dropped, pushed / 10.0, ride.own_velocity() / 10.0]
    };
    for mass in [Mass::Light, Mass::Medium] {
        let still = outcome(Vec3::zeros(), mass);
        assert_in!((still[0] - v(0.0, 1.4, 2.0)).norm(), 0.0..0.01);
        for velocity in VELOCITIES {
            for (index, (moving, still)) in
                outcome(velocity, mass).into_iter().zip(still).enumerate()
            {
                assert_in!(
                    (moving - still).norm(),
                    0.0..0.02,
                    "step {index} with {mass:?} at {velocity:?}"
                );
            }
        }
    }
}

#[test]
fn a_prop_that_is_pressed_against_the_wall_of_a_train_rests_there() {
    for velocity in VELOCITIES {
        let mut ride = Ride::new(velocity, Mass::Light);
        ride.stage.tell(ride.wearer, Reach(2.0));
        ride.stage.run(1.0);
        assert_in!(ride.place().z, 2.1..2.26, "at {velocity:?}");
        let (pressed, (prop, body)) = (ride.place(), (ride.prop, ride.wearer.body));
        let moved = ride.stage.peak(1.0, |stage| {
            (stage.position(prop) - stage.position(body) - pressed).norm()
        });
        assert_in!(moved, 0.0..0.01, "at {velocity:?}");
    }
}

#[test]
fn a_holder_that_is_moved_by_position_keeps_its_prop_too() {
    let mut stage = Stage::with_floor();
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
    );
    stage.grab(wearer, prop);
    stage.graph_mut()[wearer.body].set_body_type(RigidBodyType::KinematicPositionBased);
    let (mut x, mut speed) = (0.0, 0.0_f32);
    stage.watch(3.0, |stage| {
        speed = (speed + 15.0 * stage.dt).min(20.0);
        x += speed * stage.dt;
        stage.graph_mut()[wearer.body].set_position(v(x, 0.0, 0.0));
    });
    let drawn = |node: Handle<Node>| stage.drawn(node).translation.vector;
    assert_in!(
        (drawn(prop.to_base()) - drawn(wearer.glove) - v(0.0, 0.0, 2.0)).norm(),
        0.0..0.02
    );
}

#[test]
fn a_teleport_brings_the_prop_along_or_drops_it_and_never_sends_it_flying() {
    for on_teleport in [
        OnTeleport::BringIfInReach,
        OnTeleport::BringAlong,
        OnTeleport::Drop,
    ] {
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop(0.0, 3.0, Mass::Light),
        );
        stage.glove(wearer).hold.on_teleport = on_teleport;
        stage.grab(wearer, prop);
        let bystander = stage.capsule(v(3.0, 0.0, 2.0));
        stage.graph_mut()[wearer.body].set_position(v(6.0, 0.0, 0.0));
        stage.point(wearer, Vec3::x());
        let fastest = stage.peak(1.5, |stage| {
            stage.graph()[prop]
                .lin_vel()
                .xz()
                .norm()
                .max(stage.speed(bystander))
        });
        assert_in!(fastest, 0.0..0.2);
        let comes = on_teleport != OnTeleport::Drop;
        let place = if comes {
            v(8.0, 1.4, 0.0)
        } else {
            v(0.0, 0.25, 2.0)
        };
        assert_eq!(stage.holds(wearer, prop), comes);
        assert_in!((stage.position(prop) - place).norm(), 0.0..0.03);
    }
}

#[test]
fn a_teleport_leaves_a_prop_on_this_side_of_a_wall_and_a_door_on_its_hinge() {
    let mut stage = Stage::with_floor();
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
    );
    stage.glove(wearer).hold.on_teleport = OnTeleport::BringAlong;
    stage.wall(v(20.0, 2.0, 1.2), v(4.0, 4.0, 0.1));
    let door = add_door(stage.graph_mut(), v(19.5, 0.0, -1.5));
    stage.grab(wearer, prop);
    stage.graph_mut()[wearer.body].set_position(v(20.0, 0.0, 0.0));
    stage.tick();
    assert_in!((stage.position(prop) - v(20.0, 1.4, 0.9)).norm(), 0.0..0.03);
    stage.tell(wearer, Drop);
    stage.tell(wearer, Grab(door));
    stage.run(0.5);
    assert!(stage.holds(wearer, door));
    stage.graph_mut()[wearer.body].set_position(v(24.0, 0.0, -4.0));
    assert_in!(stage.peak(0.5, |stage| stage.speed(door)), 0.0..0.05);
    assert!(!stage.holds(wearer, door));
}

#[test]
fn a_held_prop_gathers_no_speed_while_the_physics_is_off() {
    let mut stage = Stage::with_floor();
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
    );
    stage.grab(wearer, prop);
    *stage.graph_mut().physics.enabled = false;
    stage.point(wearer, Vec3::x());
    assert_in!(stage.peak(1.0, |stage| stage.speed(prop)), 0.0..0.01);
    *stage.graph_mut().physics.enabled = true;
    stage.run(1.0);
    assert_in!((stage.position(prop) - v(2.0, 1.4, 0.0)).norm(), 0.0..0.02);
}

#[test]
fn with_a_short_physics_step_a_prop_spins_as_a_plain_body_does() {
    let mut stage = Stage::void();
    *stage.graph_mut().physics.gravity = Vec3::zeros();
    stage.graph_mut().physics.integration_parameters.dt = Some(1.0 / 240.0);
    let plain = add_box(
        stage.graph_mut(),
        "Plain",
        Vec3::x() * 5.0,
        Vec3::repeat(0.5),
        RigidBodyType::Dynamic,
    );
    let bodies = [stage.prop_with(Vec3::zeros(), |_| {}), plain];
    for body in bodies {
        stage.graph_mut()[body].set_ang_vel(Vec3::y() * 5.0);
    }
    stage.run(1.0);
    for body in bodies {
        assert_in!(
            stage.graph()[body]
                .local_transform()
                .rotation()
                .angle()
                .to_degrees(),
            71.0..72.5
        );
    }
}

#[test]
fn in_slow_motion_a_pull_and_a_pearl_take_the_same_way_as_at_full_speed() {
    let [usual, slowed] = [1.0_f32, 4.0].map(|slower| {
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop(0.0, 6.0, Mass::Medium),
        );
        let pearl = stage.pearl(PearlKind::Pull, v(20.0, 2.0, 0.0));
        stage.graph_mut().physics.integration_parameters.dt = Some(stage.dt / slower);
        stage.script::<Pearl>(pearl).send(PearlIntent::Recall);
        stage.tell(wearer, Pull(prop));
        stage.tick();
        stage
            .script::<Pearl>(pearl)
            .send(PearlIntent::Throw(v(1.0, 1.0, 0.0)));
        stage.run(0.5 * slower);
        [stage.position(prop), stage.position(pearl)]
    });
    assert_in!(6.0 - usual[0].z, 1.5..4.0);
    assert_in!((usual[0] - slowed[0]).norm(), 0.0..0.2);
    assert_in!((usual[1] - slowed[1]).norm(), 0.0..0.01);
}
