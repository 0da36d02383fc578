//! What makes each puzzle one: the short cuts fail, and the twists hold.

use super::harness::*;
use fyrox::scene::rigidbody::RigidBodyType;
use whalium::{GloveIntent, Highlight, Moveability};

#[test]
fn each_plate_wants_its_own_weight_or_more() {
    let mut level = Level::at(1);
    let crates = ["Light crate", "Medium crate", "Heavy crate"].map(|name| level.node(name));
    for (needs, name) in ["Light plate", "Medium plate", "Heavy plate"]
        .into_iter()
        .enumerate()
    {
        let plate = level.node(name);
        for (weight, prop) in crates.into_iter().enumerate() {
            level.put(prop, level.place_of(plate) + v(0.0, 0.6, 0.0));
            level.stage.graph_mut()[prop].as_rigid_body_mut().wake_up();
            level.stage.run(1.0);
            assert_eq!(
                level.stage.script::<PressurePlate>(plate).is_pressed(),
                weight >= needs,
                "{weight} on {name}"
            );
            level.stage.script::<Whalium>(prop).request_reset();
            level.stage.run(1.0);
        }
    }
}

#[test]
fn standing_on_the_first_plate_does_not_raise_the_bridge() {
    let mut level = Level::at(1);
    let (plate, bridge) = (level.node("Light plate"), level.node("Bridge"));
    level.put(level.player, level.place_of(plate));
    level.stage.run(1.0);
    assert_eq!(level.stage.script::<Door>(bridge).openness(), 0.0);
    *level.stage.script::<PressurePlate>(plate).ignores_player = false;
    level.stage.run(0.2);
    assert!(level.stage.script::<PressurePlate>(plate).is_pressed());
}

#[test]
fn the_ferry_has_the_player_across_within_12_seconds_of_the_orb() {
    let (mut level, mut ticks) = (Level::at(4), 0);
    let socket = level.node("Socket");
    level.solve(|level, _| {
        let is_waiting = level.place_of(level.player).z < 26.0;
        ticks += u16::from(is_waiting && level.stage.script::<Socket>(socket).is_filled());
    });
    assert_in!(f32::from(ticks) / 60.0, 5.0..12.0);
}

#[test]
fn the_ranges_stairs_and_lift_lead_to_its_ledge_and_its_door_swings() {
    let mut level = Level::of(game::project::RANGE, 1);
    let named = |level: &Level, name| level.stage.named(level.stage.graph().get_root(), name);
    let (robot, door) = (
        named(&level, "Robot on the ledge"),
        named(&level, "Swing door"),
    );
    level.put(level.player, v(-7.0, 0.0, 4.0));
    level.intents().movement = [0.0, -1.0].into();
    level.stage.run(2.0);
    level.intents().movement.fill(0.0);
    for node in [level.player, robot] {
        assert_in!(level.place_of(node).y, 1.58..1.65);
    }
    let lift = named(&level, "Lift");
    level.put(level.player, level.place_of(lift) + v(0.0, 0.2, 0.0));
    let player = level.player;
    assert_in!(
        level.stage.peak(9.0, |stage| stage.position(player).y),
        1.58..1.8
    );

    let shut = level.place_of(door);
    level.put(player, v(6.5, 0.0, 3.0));
    level.intents().movement = [0.0, 0.5].into();
    level.stage.run(2.0);
    assert_in!(level.place_of(player).z, 5.5..9.0);
    assert_in!(level.place_of(door).z - shut.z, 0.4..0.7);
}

#[test]
fn a_prop_that_is_thrown_at_a_window_or_the_roof_stays_in_the_hall() {
    let mut level = Level::at(1);
    let prop = level.node("Light crate");
    for velocity in [
        v(20.0, 4.0, 0.0),
        v(-20.0, 4.0, 0.0),
        v(6.0, 19.0, 0.0),
        v(0.0, 20.0, 0.0),
    ] {
        level.put(prop, v(0.0, 2.0, 6.0));
        let body = level.stage.graph_mut()[prop].as_rigid_body_mut();
        body.set_lin_vel(velocity);
        body.wake_up();
        level.stage.watch(2.0, |stage| {
            let at = stage.position(prop);
            assert!(at.x.abs() < 8.3 && at.y < 10.0, "{at:?} after {velocity:?}");
        });
    }
}

#[test]
fn no_prop_but_the_core_can_be_thrown_out_through_a_door() {
    for (room, length) in (1..).zip([27.0, 30.0, 30.0, 32.0, 28.0, 36.0, 29.0, 32.0]) {
        let mut level = Level::at(room);
        let is_loose = |node: &Node| {
            let simulates = node
                .cast::<RigidBody>()
                .is_some_and(|body| body.body_type() == RigidBodyType::Dynamic);
            let script = node.try_get_script::<Whalium>();
            let is_hinged = node.name() == "Turnstile" || node.name() == "Booth door";
            simulates
                && !is_hinged
                && script.is_some_and(|script| {
                    !*script.travel_between_streaming_levels && !*script.is_constraint
                })
        };
        let props = level.stage.graph().traverse_iter(level.room());
        let props: Vec<_> = props
            .filter(|(_, node)| is_loose(node))
            .map(|(prop, _)| prop)
            .collect();
        // Room 6 has only the core and a frozen crate.
        assert_eq!(props.is_empty(), room == 6, "room {room}");
        for prop in props {
            level.put(prop, v(0.0, 1.0, length + 1.3));
            level.stage.run(1.5);
            let name = level.stage.graph()[prop].name();
            assert_in!(level.place_of(prop).z, 0.0..length, "{name} in room {room}");
        }
    }
}

#[test]
fn a_fall_brings_back_the_player_and_the_stepping_stones() {
    let mut level = Level::at(2);
    let (slab, player) = (level.node("Slab 3"), level.player);
    let home = level.place_of(slab);
    level.put(player, v(0.5, 0.0, 24.0));
    level.follow(r#"Fetch("Slab 3"), Walk(3.0, 27.0), Drop, Wait(1.0)"#);
    assert_in!((level.place_of(slab) - home).norm(), 4.0..12.0);
    level.put(player, v(5.0, 0.0, 20.0));
    level.stage.run(2.0);
    assert_in!(
        (level.place_of(player) - v(0.0, 0.0, 4.0)).norm(),
        0.0..0.05
    );
    assert_in!((level.place_of(slab) - home).norm(), 0.0..0.01);
    assert_eq!(
        *level.stage.script::<Whalium>(slab).moveability,
        Moveability::StaticUntilInfluenced
    );
}

#[test]
fn slabs_that_come_one_at_a_time_are_swept_away() {
    let mut level = Level::at(2);
    level.put(level.player, v(-1.0, 0.0, 24.0));
    let steps = (1..=3).rev().map(|slab| {
        format!(r#"Fetch("Slab {slab}"), Carry(-5.0, 1.3, 25.4), Drop, Walk(-1.0, 24.0),"#)
    });
    let report = level.follow(&(steps.collect::<String>() + "Wait(5.0)"));
    assert!(happened(&report, |happening| matches!(
        happening,
        Happening::Reset { .. }
    )));
    assert!(!happened(&report, |happening| *happening == Happening::DoorOpened));
}

#[test]
fn the_glove_cannot_tug_the_far_leaf_over() {
    let mut level = Level::at(3);
    level.stage.wall(
        level.stage.position(level.room()) + v(0.0, -0.5, 17.0),
        v(2.0, 1.0, 2.0),
    );
    level.put(level.player, v(0.7, 0.0, 17.0));
    level.intents().pitch = -0.1;
    level.intents().glove.push(GloveIntent::StartPull);
    level.stage.run(8.0);
    assert!(level.is_holding());
    assert_in!(level.place_of(level.node("Far leaf")).z, 22.2..22.4);
}

const TO_THE_ISLAND: &str = r#"Walk(4.8, 2.5), Pearl(Pushing, "Lane target"), Wait(2.0), Recall(Pushing), Until(Near("Orb", (5.5, 0.62, 19.0), 0.2)), Wait(1.0),"#;

#[test]
fn neither_pearl_alone_gets_the_orb_from_the_island_to_its_socket() {
    for pearl in [
        r#"Pearl(Pulling, "Socket target")"#,
        r#"Pearl(Pushing, "Island target")"#,
    ] {
        let mut level = Level::at(4);
        level.follow(&format!(
            "{TO_THE_ISLAND} Walk(2.5, 8.0), {pearl}, Wait(6.0)"
        ));
        let socket = level.node("Socket");
        assert!(!level.stage.script::<Socket>(socket).is_filled(), "{pearl}");
    }
}

#[test]
fn both_pearls_get_it_there_from_wherever_the_player_stands() {
    for (x, z) in [(7.3, 9.0), (3.5, 9.3), (0.0, 9.0), (2.0, 5.0), (-3.0, 8.0)] {
        let mut level = Level::at(4);
        let both = r#"Pearl(Pulling, "Socket target"), Pearl(Pushing, "Island target"), Until(On("Socket"))"#;
        level.follow(&format!(
            "{TO_THE_ISLAND} Walk({x:.1}, 5.0), Walk({x:.1}, {z:.1}), {both}"
        ));
    }
}

#[test]
fn a_flinch_shakes_the_key_from_the_guard_but_not_the_core_from_the_waiter() {
    for (robot, cargo, [x, z], keeps) in [
        ("Guard", "Key", [3.0, 12.0], false),
        ("Waiter", "Core", [-4.0, 13.0], true),
    ] {
        let mut level = Level::at(5);
        level.follow(&format!(
            r#"Fetch("Light crate"), Walk(0.0, 9.0), Until(Near("{robot}", ({x:.1}, 0.0, {z:.1}), 0.4)),
            Throw("{robot}", 0.0), Until(Flinched("{robot}")), Until(Recovered("{robot}")), Wait(1.0)"#
        ));
        let cargo = level.node(cargo);
        assert_eq!(level.stage.script::<Cargo>(cargo).is_carried(), keeps);
        assert_in!(
            level.place_of(cargo).y,
            if keeps { 1.1..1.6 } else { 0.0..0.35 }
        );
    }
}

#[test]
fn running_into_the_waiter_does_not_fell_it() {
    let mut level = Level::at(5);
    let waiter = level.node("Waiter");
    level.put(level.player, v(-4.0, 0.0, 10.0));
    level.intents().movement = [0.0, 1.0].into();
    let shoved = level.stage.peak(3.0, |stage| {
        stage.graph()[waiter].as_rigid_body().lin_vel().z
    });
    assert_in!(shoved, 1.0..5.0);
    assert!(
        !level
            .stage
            .hit_events()
            .contains(&hit_react::EventKind::KnockedDown)
    );
}

#[test]
fn a_robot_that_walks_into_the_pit_comes_back_with_what_it_carries() {
    let mut level = Level::at(5);
    let (guard, key) = (level.node("Guard"), level.node("Key"));
    level.put(guard, v(5.5, 0.0, 5.0));
    level.stage.run(2.0);
    assert_in!(level.place_of(guard).z, 11.5..17.5);
    assert_in!(
        (level.place_of(key) - level.place_of(guard)).norm(),
        0.8..1.6
    );
}

#[test]
fn a_fallen_robot_holds_the_door_only_until_it_gets_up() {
    let mut level = Level::at(5);
    let (waiter, door) = (level.node("Waiter"), level.node("Door"));
    level.put(level.player, v(-2.0, 0.0, 20.5));
    level
        .stage
        .script::<hit_react::HitReact>(waiter)
        .knock_down()
        .unwrap();
    level.follow(r#"Wait(1.5), Fetch("Waiter"), Carry(-4.5, 0.5, 23.0), Drop, Until(On("Door"))"#);
    let open_for = level
        .stage
        .until(20.0, |stage| stage.script::<Door>(door).openness() < 1.0);
    assert_in!(open_for, 7.0..14.0);
}

#[test]
fn the_marker_floats_over_a_lit_key_and_goes_with_the_highlight() {
    let mut level = Level::at(5);
    let (guard, key) = (level.node("Guard"), level.node("Key"));
    let marker = level.stage.named(key, "Marker");
    level.put(level.player, v(1.0, 0.0, 13.0));
    level.stage.run(0.5);
    assert!(!level.stage.graph()[marker].global_visibility());
    level
        .stage
        .script::<hit_react::HitReact>(guard)
        .knock_down()
        .unwrap();
    level.stage.run(2.0);
    assert!(level.stage.script::<Whalium>(key).highlight() >= Some(Highlight::InRange));
    assert!(level.stage.graph()[marker].global_visibility());
    // The key lands upside down, which the engine misreads for a tick now and then, with all below it.
    let mut misses = Vec::new();
    level.stage.watch(0.5, |stage| {
        misses.push((stage.position(marker) - stage.position(key) - v(0.0, 0.7, 0.0)).norm())
    });
    misses.sort_by(f32::total_cmp);
    assert_in!(misses[misses.len() / 2], 0.0..0.07);
    level.put(level.player, v(-6.0, 0.0, 2.0));
    level.stage.run(0.6);
    assert!(!level.stage.graph()[marker].global_visibility());
}

#[test]
fn a_core_that_is_left_on_its_tray_follows_the_player_to_the_last_room() {
    let mut level = Level::at(5);
    let core = level.node("Core");
    level.put(level.player, v(0.0, 0.0, 29.5));
    level.stage.run(2.5);
    level.put(level.player, v(0.0, 0.0, 37.0));
    level.stage.run(2.0);
    assert_eq!(level.progress().room(), 6);
    assert_eq!(
        level
            .stage
            .graph()
            .linear_iter()
            .filter(|node| node.name() == "Core")
            .count(),
        1
    );
    assert_in!((level.place_of(core) - v(-1.0, 0.25, 7.0)).norm(), 0.0..0.3);
    level.solve(|_, _| {});
}

#[test]
fn a_piston_makes_the_player_flinch_and_knocks_them_off_the_causeway() {
    let mut level = Level::at(6);
    level.put(level.player, v(0.0, 0.0, 14.5));
    let report = level.follow("Wait(4.0)");
    assert!(happened(
        &report,
        |happening| matches!(happening, Happening::Flinched { character, by, .. } if character == "Player" && by == "Piston 1")
    ));
    assert_in!(level.place_of(level.player).z, 3.9..4.1);
}

#[test]
fn a_flying_prop_makes_the_player_flinch() {
    let mut level = Level::at(1);
    let prop = level.node("Light crate");
    level.put(prop, v(0.0, 1.4, 7.0));
    let body = level.stage.graph_mut()[prop].as_rigid_body_mut();
    body.set_lin_vel(v(0.0, 1.0, -10.0));
    body.wake_up();
    level.follow(r#"Until(Flinched("Player"))"#);
}
