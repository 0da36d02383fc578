//! What is heard and seen beside the game itself.

use super::harness::*;
use fyrox::scene::{particle_system::ParticleSystem, sound::Sound};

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

fn dots(stage: &Stage) -> usize {
    let graph = stage.graph();
    graph
        .find_component::<ParticleSystem>(graph.get_root())
        .unwrap()
        .1
        .particles()
        .len()
}

/// Game time outruns the disk, and a sound that is still loading is left out.
fn with_sounds(room: u32) -> Level {
    let level = Level::at(room);
    let resources = level
        .stage
        .headless
        .engine
        .resource_manager
        .state()
        .resources();
    resources
        .into_iter()
        .for_each(|resource| drop(fyrox::core::futures::executor::block_on(resource)));
    level
}

#[test]
fn each_weight_lands_with_its_own_sound_and_sparks() {
    let cues = [Cue::LightImpact, Cue::MediumImpact, Cue::HeavyImpact];
    let mut level = with_sounds(1);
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
        (6, &[PearlThrown, PearlStuck, PearlRecalled, Throw, Clank]),
    ] {
        let mut unheard = cues.to_vec();
        with_sounds(room).solve(|level, _| {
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
