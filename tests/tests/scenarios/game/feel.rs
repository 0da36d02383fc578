//! The camera, the player's own body, the robots' faces, and the light.

use super::harness::*;
use fyrox::scene::{mesh::Mesh, sound::Sound};
use hit_react::{Falloff, Hit, HitReact, Impulse, Posture, Radial, Role};
use whalium::PearlKind;

fn own(level: &Level, name: &str) -> Handle<Node> {
    level.stage.named(level.player, name)
}

fn between(level: &Level, [a, b]: [&str; 2]) -> f32 {
    (level.seen(own(level, a)) - level.seen(own(level, b))).norm()
}

#[test]
fn the_camera_comes_over_the_shoulder_to_aim_and_the_crosshair_stays_where_it_was() {
    let mut level = Level::at(3);
    let eye = level.stage.position(own(&level, "Glove"));
    for (aiming, boom) in [(Some(PearlKind::Pull), 1.85..2.0), (None, 3.3..3.45)] {
        level.intents().aiming = aiming;
        level.stage.run(0.6);
        assert_in!(between(&level, ["Camera", "Glove"]), boom);
        assert_in!(
            (level.stage.position(own(&level, "Glove")) - eye).norm(),
            0.0..0.01
        );
    }
}

#[test]
fn the_robot_fades_while_it_hides_what_is_aimed_at_or_fills_the_view() {
    let opacity = |level: &Level| {
        let skin = level.stage.graph()[own(level, "Skin")]
            .cast::<Mesh>()
            .unwrap();
        let material = skin.surfaces()[0].material().data_ref();
        let property = material
            .property_group_ref("properties")
            .and_then(|group| group.property_ref("opacity"));
        property
            .and_then(|opacity| opacity.as_float())
            .unwrap_or(1.0)
    };
    let mut level = Level::at(1);
    let prop = level.node("Light crate");
    level.intents().pitch = 0.15;
    for (place, wanted) in [
        (v(-0.7, 0.25, 11.5), 1.0),
        (v(0.7, 0.25, 11.5), 0.25),
        (v(-1.5, 0.25, 11.5), 1.0),
    ] {
        level.put(prop, place);
        level.stage.run(0.5);
        assert_eq!(opacity(&level), wanted, "{place:?}");
    }
    level.put(level.player, v(-4.0, 0.0, 1.0));
    level.stage.run(0.5);
    assert_eq!(opacity(&level), 0.25);
}

/// As the range's, this many metres before the player.
fn blast(level: &mut Level, distance: f32) {
    let centre = level.stage.position(level.player) + v(0.0, 0.0, distance);
    let push = Radial::new(centre, 7.0, Impulse::Velocity(9.0), Falloff::Linear);
    hit_react::blast(
        level.stage.graph_mut(),
        &Hit::new("shove", Role::Spine).radial(push),
    );
}

#[test]
fn a_blow_staggers_the_player_who_stays_upright_with_both_pearls() {
    let blows: [fn(&mut Level); 2] = [
        |level| blast(level, 3.0),
        |level| {
            let prop = level.node("Light crate");
            level.put(prop, v(0.0, 1.3, 6.0));
            let body = level.stage.graph_mut()[prop].as_rigid_body_mut();
            body.set_lin_vel(v(0.0, 0.5, -19.0));
            body.wake_up();
        },
    ];
    for blow in blows {
        let mut level = Level::at(5);
        let carried = between(&level, ["Pulling pearl", "spine_02"]);
        blow(&mut level);
        for _ in 0..150 {
            level.stage.tick();
            assert_in!(
                between(&level, ["Pulling pearl", "spine_02"]) - carried,
                -0.005..0.005
            );
            assert_in!(level.seen(own(&level, "head")).y, 1.15..1.6);
        }
        assert!(
            level
                .stage
                .hit_events()
                .contains(&hit_react::EventKind::StaggerStarted)
        );
        assert_in!(level.place_of(level.player).z, 2.0..3.7);
    }
}

#[test]
fn the_view_follows_a_felled_player_with_no_jump_and_they_are_soon_up() {
    let mut level = Level::at(5);
    level.put(level.player, v(0.0, 0.0, 11.0));
    level.stage.run(0.5);
    level
        .stage
        .script::<HitReact>(level.player)
        .knock_down()
        .unwrap();
    blast(&mut level, 1.5);
    let player = level.player;
    // As each frame works it out.
    let camera = |stage: &Stage| {
        let script: &Player = stage.graph().try_get_script_of(player).unwrap();
        script
            .camera_at(stage.graph(), stage.position(player), [0.0; 2].into())
            .translation
            .vector
    };
    level
        .stage
        .until(1.0, |stage| stage.posture(player) == Posture::Down);
    let mut last = camera(&level.stage);
    let time = level.stage.until(8.0, |stage| {
        let now = camera(stage);
        assert_in!((now - std::mem::replace(&mut last, now)).norm(), 0.0..0.25);
        assert_in!(
            (now - stage
                .drawn(stage.bone(player, Role::Pelvis))
                .translation
                .vector)
                .xz()
                .norm(),
            0.5..4.5
        );
        stage.posture(player) == Posture::Standing
    });
    assert_in!(time, 1.0..4.5);
    assert_in!(level.place_of(player).z, 2.0..10.0);
}

#[test]
fn a_pearl_comes_back_to_its_place_on_the_players_back() {
    let mut level = Level::at(3);
    let pearl = own(&level, "Pulling pearl");
    let place = |level: &Level| **level.stage.graph()[pearl].local_transform().position();
    let before = place(&level);
    level.follow(r#"Pearl(Pulling, "Near leaf"), Walk(-3.0, 8.0), Recall(Pulling), Wait(0.2)"#);
    assert_eq!(place(&level), before);
}

#[test]
fn a_robots_face_shows_a_flinch_a_stagger_and_a_fall_and_then_its_smile_again() {
    let mut level = Level::at(7).with_files();
    let robot = level.node("Trainee");
    let shown = |stage: &Stage| {
        let nodes = stage.graph().traverse_iter(stage.bone(robot, Role::Head));
        let pictures = nodes.filter(|(_, node)| node.is_mesh() && node.global_visibility());
        pictures
            .map(|(_, node)| node.name_owned())
            .collect::<Vec<_>>()
    };
    assert!(shown(&level.stage).is_empty());
    level.stage.script::<HitReact>(robot).knock_down.strength = None;
    for (profile, speed, face) in [("melee", 2.0, Face::Hurt), ("shove", 3.5, Face::Alarmed)] {
        level
            .stage
            .hit(robot, &actors::punch(profile, "chest", speed))
            .unwrap();
        level.stage.run(0.25);
        assert_eq!(shown(&level.stage), [face.as_ref()]);
        level.stage.until(3.0, |stage| shown(stage).is_empty());
    }
    level.stage.script::<HitReact>(robot).knock_down().unwrap();
    level
        .stage
        .until(0.3, |stage| shown(stage) == [Face::Dazed.as_ref()]);
}

#[test]
fn one_loop_of_music_plays_and_each_room_brings_its_own_light() {
    let mut level = Level::at(8).with_files();
    let light = |level: &Level| {
        level.stage.headless.engine.scenes[level.stage.scene]
            .rendering_options
            .ambient_lighting_color
    };
    let wanted = |level: &mut Level| {
        let mood = level.node("Mood");
        *level.stage.script::<Mood>(mood).ambient
    };
    let first = light(&level);
    assert_eq!(first, wanted(&mut level));
    level.fly(|level, _| level.progress().room() == 9 && level.progress().time_in_room() > 1.6);
    assert!(light(&level) != first && light(&level) == wanted(&mut level));
    let sounds = level
        .stage
        .graph()
        .linear_iter()
        .filter_map(|node| node.cast::<Sound>());
    assert_eq!(sounds.filter(|sound| sound.is_looping()).count(), 1);
}

#[test]
fn the_line_carries_its_robots_on_for_ever_and_the_gears_turn() {
    let mut level = Level::at(9);
    let (chain, gear) = (level.node("Chain"), level.node("Gear"));
    let turn = |level: &Level| **level.stage.graph()[gear].local_transform().rotation();
    let (place, first) = (level.place_of(chain), turn(&level));
    level.stage.run(2.0);
    assert_in!((level.place_of(chain) - place).norm(), 1.19..1.21);
    assert_in!(turn(&level).angle_to(&first).to_degrees(), 39.5..40.5);
    level.stage.run(3.0);
    assert_in!((level.place_of(chain) - place).norm(), 0.0..0.01);
}

#[test]
fn a_door_that_opens_from_afar_shows_a_shutter_until_the_next_room_has_come() {
    let (mut level, mut hidden) = (Level::at(4), 0);
    let (door, shutter, next) = (
        level.node("Door"),
        level.node("Shutter"),
        level.progress().rooms()[4],
    );
    level.solve(|level, _| {
        if !level
            .stage
            .script::<whalium::StreamedRoom>(next)
            .is_loaded()
        {
            assert_eq!(level.stage.script::<Door>(shutter).openness(), 0.0);
            hidden += u32::from(level.stage.script::<Door>(door).openness() == 1.0);
        }
    });
    assert!(
        hidden > 0
            && level
                .stage
                .script::<whalium::StreamedRoom>(next)
                .is_loaded()
    );
}
