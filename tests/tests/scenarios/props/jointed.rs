//! Doors, drawers, wheels and ropes, and loose props that are taken by a point.

use fyrox::scene::{
    joint::{Joint, JointBuilder, JointParams, RevoluteJoint},
    rigidbody::RigidBodyType,
};
use knockabout_support::scene::space::point;
use tests::{mechanisms::*, props::*, stage::add_box, *};
use whalium::{GloveIntent::*, *};

const RATES: [f32; 3] = [30.0, 60.0, 120.0];

fn stage_at(rate: f32) -> Stage {
    let mut stage = Stage::with_floor();
    stage.dt = 1.0 / rate;
    stage
}

fn pull_at(stage: &mut Stage, wearer: Wearer, place: Vec3) {
    stage.run(0.2);
    stage.look_at(wearer, place);
    stage.tell(wearer, StartPull);
}

/// In degrees, towards -Z.
fn opening(stage: &Stage, door: Prop) -> f32 {
    let along = stage.drawn(door.to_base()).rotation * Vec3::x();
    (-along.z).atan2(along.x).to_degrees()
}

#[test]
fn a_door_that_is_pulled_by_its_handle_comes_towards_the_hand_and_never_away() {
    for (rate, distance) in RATES
        .into_iter()
        .flat_map(|rate| [(rate, 1.0), (rate, 5.0)])
    {
        let mut stage = stage_at(rate);
        let door = add_door(stage.graph_mut(), Vec3::zeros());
        let wearer = stage.wearer(v(0.8, 0.0, -distance));
        pull_at(&mut stage, wearer, v(0.8, 1.1, 0.0));
        let away = stage.peak(2.0, |stage| -opening(stage, door));
        assert_in!(away, -5.0..0.5, "from {distance} m at {rate} Hz");
        assert_in!(
            opening(&stage, door),
            25.0..81.0,
            "from {distance} m at {rate} Hz"
        );
        assert_in!(
            stage.speed(door),
            0.0..0.05,
            "from {distance} m at {rate} Hz"
        );
        assert_in!(
            stage.speed(wearer.body),
            0.0..0.2,
            "from {distance} m at {rate} Hz"
        );
    }
}

#[test]
fn a_held_door_follows_the_hand_both_ways_and_stops_at_its_limits() {
    let mut stage = stage_at(60.0);
    let door = add_door(stage.graph_mut(), Vec3::zeros());
    let wearer = stage.wearer(v(0.3, 0.0, -1.6));
    pull_at(&mut stage, wearer, v(0.8, 1.4, 0.0));
    stage.until(0.2, |stage| stage.holds(wearer, door));
    stage.tell(wearer, StopPull);
    stage.run(1.0);
    assert_in!(opening(&stage, door), 0.0..8.0);
    for degrees in [40.0_f32, 120.0, 10.0, -50.0] {
        // The hand goes round the hinge, as a player's would.
        let from = opening(&stage, door);
        for step in 1..=90 {
            let angle = (from + (degrees - from) * (step as f32 / 45.0).min(1.0)).to_radians();
            let place = v(0.8 * angle.cos(), 1.4, -0.8 * angle.sin());
            let (origin, held) = (
                stage.position(wearer.glove),
                stage.glove(wearer).hold_point().unwrap(),
            );
            stage.look_at(wearer, place);
            stage.tell(
                wearer,
                Reach((place - origin).norm() - (held - origin).norm()),
            );
            stage.tick();
        }
        assert_in!(
            opening(&stage, door) - degrees.min(80.0),
            -3.0..3.0,
            "towards {degrees}°"
        );
        assert_in!(stage.position(door).xz().norm(), 0.44..0.46);
    }
}

#[test]
fn a_drawer_comes_all_the_way_out_from_close_by_and_no_pick_up_lets_it_go_with_the_pull() {
    for (rate, no_pick_up) in RATES
        .into_iter()
        .flat_map(|rate| [(rate, false), (rate, true)])
    {
        let mut stage = stage_at(rate);
        let drawer = add_drawer(stage.graph_mut(), v(0.0, 1.1, 0.8));
        *stage.script::<Whalium>(drawer).no_pick_up = no_pick_up;
        let wearer = stage.wearer(Vec3::zeros());
        pull_at(&mut stage, wearer, v(0.0, 1.1, 0.8));
        stage.run(1.0);
        assert_in!(1.05 - stage.position(drawer).z, 0.39..0.41, "at {rate} Hz");
        assert_in!(stage.speed(drawer), 0.0..0.02, "at {rate} Hz");
        stage.tell(wearer, StopPull);
        stage.tick();
        assert_eq!(stage.holds(wearer, drawer), !no_pick_up);
        assert_eq!(stage.other_events().gloves, []);
    }
}

#[test]
fn a_wheel_turns_with_a_hand_that_goes_round() {
    let mut stage = stage_at(60.0);
    let centre = v(0.0, 1.4, 1.5);
    let (wheel, wearer) = (
        add_wheel(stage.graph_mut(), centre),
        stage.wearer(Vec3::zeros()),
    );
    pull_at(&mut stage, wearer, centre + v(0.35, 0.0, 0.0));
    stage.until(0.2, |stage| stage.holds(wearer, wheel));
    stage.tell(wearer, StopPull);
    let mut angle = 0.0_f32;
    let lag = stage.peak(4.0, |stage| {
        let spoke = v(angle.cos(), angle.sin(), 0.0);
        angle += std::f32::consts::PI * stage.dt;
        stage.look_at(wearer, centre + spoke * 0.35);
        (stage.drawn(wheel.to_base()).rotation * Vec3::x()).angle(&spoke)
    });
    assert_in!(lag.to_degrees(), 0.0..25.0);
}

/// From the top of a rope, through each link's middle, in metres.
fn length(stage: &Stage, top: Vec3, links: &[Prop]) -> f32 {
    let places: Vec<_> = std::iter::once(top)
        .chain(links.iter().map(|&link| stage.position(link)))
        .collect();
    places
        .windows(2)
        .map(|pair| (pair[1] - pair[0]).norm())
        .sum()
}

#[test]
fn a_slack_rope_is_calm_in_the_hand_and_a_taut_one_is_dropped_before_it_stretches() {
    for rate in RATES {
        let (mut stage, top) = (stage_at(rate), v(0.0, 2.6, 1.5));
        let (links, wearer) = (
            add_rope(stage.graph_mut(), top),
            stage.wearer(Vec3::zeros()),
        );
        let (end, rest) = (links[9], length(&stage, top, &links));
        let fastest = |stage: &mut Stage| {
            links
                .iter()
                .map(|&link| stage.speed(link))
                .fold(0.0, f32::max)
        };
        let place = stage.position(end);
        pull_at(&mut stage, wearer, place);
        stage.until(0.5, |stage| stage.holds(wearer, end));
        stage.tell(wearer, StopPull);
        let mut height = place.y;
        let lifting = stage.peak(2.0, |stage| {
            height = (height + stage.dt).min(1.5);
            stage.look_at(wearer, v(0.4, height, 1.3));
            fastest(stage)
        });
        assert_in!(lifting, 0.5..5.5, "at {rate} Hz");
        stage.run(4.0);
        assert_in!(stage.peak(1.0, fastest), 0.0..1.0, "at {rate} Hz");
        let held = stage.glove(wearer).hold_point().unwrap();
        assert_in!(
            (stage.position(end) - held).norm(),
            0.0..0.2,
            "at {rate} Hz"
        );

        let longest = stage.peak(3.0, |stage| {
            stage.launch(wearer.body, v(0.0, 0.0, -2.0));
            length(stage, top, &links)
        });
        assert_in!(longest / rest, 0.99..1.1, "at {rate} Hz");
        assert!(!stage.holds(wearer, end));
    }
}

#[test]
fn a_door_that_loses_its_hinge_in_the_hand_is_carried_off() {
    let mut stage = stage_at(60.0);
    let door = add_door(stage.graph_mut(), Vec3::zeros());
    let wearer = stage.wearer(v(0.8, 0.0, -1.5));
    pull_at(&mut stage, wearer, v(0.8, 1.9, 0.0));
    stage.until(0.2, |stage| stage.holds(wearer, door));
    let graph = stage.graph_mut();
    let (hinge, _) = graph
        .pair_iter()
        .find(|(_, node)| node.cast::<Joint>().is_some())
        .unwrap();
    graph.remove_node(hinge);
    stage.walk(wearer.body, v(0.0, 0.0, -2.0), 3.0);
    assert!(stage.holds(wearer, door));
    assert_in!(stage.position(door).z, -6.5..-4.5);
}

#[test]
fn a_plank_that_is_taken_by_its_end_hangs_from_it_if_the_glove_says_so() {
    for (rate, grab_at) in RATES
        .into_iter()
        .flat_map(|rate| [(rate, GrabAt::Centre), (rate, GrabAt::AimedPoint)])
    {
        let mut stage = stage_at(rate);
        let plank = add_box(
            stage.graph_mut(),
            "Plank",
            v(0.0, 0.025, 4.0),
            v(1.2, 0.05, 0.2),
            RigidBodyType::Dynamic,
        );
        stage.graph_mut()[plank].add_script(Whalium::default());
        let wearer = stage.wearer(Vec3::zeros());
        stage.glove(wearer).hold.grab_at = grab_at;
        let end = v(0.55, 0.025, 0.0);
        pull_at(&mut stage, wearer, v(0.0, 0.025, 4.0) + end);
        stage.tick();
        stage.point(wearer, Vec3::z());
        stage.until(1.0, |stage| stage.holds(wearer, plank));
        stage.run(3.0);
        let pose = stage.drawn(plank.to_base());
        let (held, up) = match grab_at {
            GrabAt::AimedPoint => (point(&pose, end), 1.0),
            _ => (pose.translation.vector, 0.0),
        };
        assert_in!(
            (held - v(0.0, 1.4, 2.0)).norm(),
            0.0..0.03,
            "{grab_at:?} at {rate} Hz"
        );
        assert_in!(
            (pose.rotation * Vec3::x()).y - up,
            -0.02..0.02,
            "{grab_at:?} at {rate} Hz"
        );
        assert_in!(stage.speed(plank), 0.0..0.05, "{grab_at:?} at {rate} Hz");
    }
}

#[test]
fn the_manuals_door_opens_by_a_pull_swings_away_by_a_push_and_comes_to_rest() {
    let mut stage = stage_at(60.0);
    let graph = stage.graph_mut();
    let wall = add_box(
        graph,
        "Wall",
        v(-1.0, 1.5, 0.0),
        v(2.0, 3.0, 0.2),
        RigidBodyType::Static,
    );
    let door = add_box(
        graph,
        "Door",
        v(0.45, 1.02, 0.0),
        v(0.9, 2.0, 0.05),
        RigidBodyType::Dynamic,
    );
    graph[door].add_script(Whalium::with_mass(Mass::Medium));
    graph[door].set_ang_damping(2.0);
    let hinge = RevoluteJoint {
        limits_enabled: true,
        limits: -1.4..1.4,
    };
    let joint = JointBuilder::new(stage::at("Hinge", Vec3::y()))
        .with_params(JointParams::RevoluteJoint(hinge))
        .with_body1(wall)
        .with_body2(door)
        .with_contacts_enabled(false)
        .build(graph);
    graph[joint].set_rotation(Quat::from_euler_angles(0.0, 0.0, 90_f32.to_radians()));
    let wearer = stage.wearer(v(0.8, 0.0, -2.0));
    pull_at(&mut stage, wearer, v(0.8, 1.1, 0.0));
    stage.run(2.0);
    assert_in!(opening(&stage, door), 45.0..81.0);
    stage.tell(wearer, Drop);
    stage.graph_mut()[wearer.body].set_position(v(2.0, 0.0, -1.5));
    stage.run(0.3);
    stage.aim_at(wearer, door);
    let before = opening(&stage, door);
    stage.tell(wearer, Push);
    stage.run(4.0);
    assert!(
        (opening(&stage, door) - before).abs() > 5.0,
        "from {before}°"
    );
    assert_in!(stage.speed(door), 0.0..0.05);
}
