//! What is heard and seen beside the game itself.

use super::harness::*;
use fyrox::scene::{
    particle_system::{ParticleSystem, particle::Particle},
    sound::Sound,
};

/// Those of `cues` that are sounding now.
fn sounding(level: &Level, cues: &[Cue]) -> Vec<Cue> {
    let resources = &level.stage.headless.engine.resource_manager;
    let sounds = level
        .stage
        .graph()
        .linear_iter()
        .filter_map(|node| node.cast::<Sound>()?.buffer());
    let paths: Vec<_> = sounds
        .filter_map(|buffer| resources.resource_path(&buffer))
        .collect();
    cues.iter()
        .copied()
        .filter(|cue| paths.contains(&cue.path().into()))
        .collect()
}

fn particles(stage: &Stage) -> &[Particle] {
    let graph = stage.graph();
    graph
        .find_component::<ParticleSystem>(graph.get_root())
        .unwrap()
        .1
        .particles()
}

fn dots(stage: &Stage) -> usize {
    particles(stage).len()
}

#[test]
fn each_weight_lands_with_its_own_sound_and_sparks() {
    let cues = [Cue::LightImpact, Cue::MediumImpact, Cue::HeavyImpact];
    let mut level = Level::at(1).with_files();
    for ((name, cue), x) in ["Light crate", "Medium crate", "Heavy crate"]
        .into_iter()
        .zip(cues)
        .zip([1.5, -1.5, -4.0])
    {
        level.stage.run(3.0);
        assert_eq!((sounding(&level, &cues), dots(&level.stage)), (vec![], 0));
        let prop = level.node(name);
        level.put(prop, v(x, 2.5, 6.0));
        level.stage.graph_mut()[prop].as_rigid_body_mut().wake_up();
        level.stage.until(1.0, |stage| dots(stage) > 0);
        assert_eq!(sounding(&level, &cues), [cue]);
    }
}

#[test]
fn solving_a_room_makes_each_sound_in_it() {
    use Cue::*;
    for (room, cues) in [
        (1, &[Grab, Reset, SwitchOn, Door, Solved][..]),
        (6, &[PearlThrown, PearlStuck, PearlRecalled]),
        (7, &[Throw, Clank]),
    ] {
        let mut unheard = cues.to_vec();
        Level::at(room).with_files().solve(|level, _| {
            let heard = sounding(level, &unheard);
            unheard.retain(|cue| !heard.contains(cue));
        });
        assert_eq!(unheard, [], "in room {room}");
    }
}

#[test]
fn a_pearl_shows_its_arc_while_it_is_aimed_and_its_field_while_it_is_on() {
    let mut level = Level::at(3);
    level.put(level.player, v(-3.0, 0.0, 3.0));
    (level.intents().yaw, level.intents().aiming) = (-1.5, Some(whalium::PearlKind::Pull));
    level.stage.run(0.2);
    assert_in!(dots(&level.stage), 90..130);
    level.intents().aiming = None;
    for shown in [300..500, 0..1] {
        level.intents().pearls.push(whalium::PearlKind::Pull);
        level.stage.run(0.5);
        assert_in!(dots(&level.stage), shown);
    }
}

#[test]
fn a_beam_joins_the_glove_to_a_held_prop_which_lands_on_its_mark() {
    let mut level = Level::at(1);
    level.follow(r#"Fetch("Light crate"), Carry(1.0, 1.5, 9.0), Wait(1.5)"#);
    let (prop, stage) = (level.node("Light crate"), &level.stage);
    let places = particles(stage).iter().map(|dot| dot.position);
    let (ring, beam): (Vec<_>, Vec<_>) = places.partition(|at| at.y < 0.1);
    let glove = stage.graph()[stage.named(level.player, "Gauntlet")].global_position();
    for end in [glove, stage.position(prop)] {
        assert_in!(
            beam.iter()
                .map(|at| (at - end).norm())
                .fold(f32::MAX, f32::min),
            0.0..0.05
        );
    }
    let mark = ring.iter().sum::<Vec3>() / ring.len() as f32;
    level.follow("Drop, Wait(2.0)");
    assert_in!((level.stage.position(prop) - mark).xz().norm(), 0.0..0.1);
    assert_eq!(dots(&level.stage), 0);
}

#[test]
fn a_hit_flashes_where_it_lands_for_a_tenth_of_a_second() {
    let mut level = Level::at(5);
    let guard = level.node("Guard");
    level
        .stage
        .hit(guard, &actors::punch("melee", "chest", 2.0))
        .unwrap();
    let flash = |stage: &Stage| {
        particles(stage)
            .iter()
            .find(|dot| dot.size > 0.1)
            .map(|dot| dot.position)
    };
    level.stage.until(0.1, |stage| flash(stage).is_some());
    let chest = level
        .stage
        .position(level.stage.bone(guard, hit_react::Role::Chest));
    assert_in!((flash(&level.stage).unwrap() - chest).norm(), 0.0..0.3);
    assert_in!(
        level.stage.until(1.0, |stage| flash(stage).is_none()),
        0.05..0.12
    );
}
