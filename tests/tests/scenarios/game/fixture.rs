//! A version 1 scene with each of the game's scripts still opens whole.

use fyrox::script::Script;
use game::*;
use tests::{project, *};

/// What the fixture was written from: every setting differs from its default.
fn scripts() -> Vec<Script> {
    fn with<T: fyrox::script::ScriptTrait + Default>(set: impl FnOnce(&mut T)) -> Script {
        let mut script = T::default();
        set(&mut script);
        Script::new(script)
    }
    let (node, size) = (Handle::new(1, 1), v(1.0, 2.0, 3.0));
    vec![
        with(|s: &mut Player| {
            (
                *s.model,
                *s.camera,
                *s.glove,
                *s.speed,
                *s.jump_height,
                *s.pearls,
            ) = (node, node, node, 3.0, 0.5, Pearls::Neither)
        }),
        with(|s: &mut Patrol| {
            (*s.model, *s.waypoints, *s.speed, *s.pause, *s.arms) =
                (node, vec![node], 2.0, 4.0, Arms::BothOut)
        }),
        with(|s: &mut PressurePlate| (*s.needs, *s.lights) = (7.0, node)),
        with(|s: &mut Door| {
            (*s.plates, *s.travel, *s.time, *s.stays_open) = (vec![node], size, 3.0, true)
        }),
        with(|s: &mut Shuttle| {
            (*s.travel, *s.started_by, *s.stopped_by) = (size, node, node);
            [
                *s.rest_time,
                *s.out_time,
                *s.far_time,
                *s.back_time,
                *s.delay,
            ] = [2.0, 3.0, 4.0, 5.0, 6.0];
        }),
        with(|s: &mut Socket| (*s.takes, *s.radius, *s.lights) = (TokenKind::Orb, 2.0, node)),
        with(|s: &mut Token| *s.kind = TokenKind::Core),
        with(|s: &mut Cargo| *s.anchor = "Tray".into()),
        with(|s: &mut Marker| (*s.marker, *s.height) = (node, 2.0)),
        with(|s: &mut Checkpoint| {
            (*s.size, *s.pearls, *s.returns, *s.route) =
                (size, Pearls::Pulling, vec![node], "a.route".into())
        }),
        with(|s: &mut Hint| (*s.text, *s.until) = ("Press {Jump}".into(), node)),
        with(|s: &mut Landmark| (*s.size, *s.waits_for) = (size, node)),
        with(|s: &mut Spare| *s.kind = TokenKind::Core),
        with(|s: &mut Exit| *s.radius = 3.0),
    ]
}

/// Its fields as text, without the engine's notes on which were modified.
fn values(script: &Script) -> String {
    let text = format!("{script:?}");
    text.split(['(', ')'])
        .filter(|part| !part.starts_with("flags:"))
        .collect()
}

#[test]
fn a_version_1_scene_keeps_every_script_of_the_game_and_its_settings() {
    let path = project::workspace().join("tests/fixtures/v1.game.rgs");
    let scene = Stage::void()
        .headless
        .load_bytes(&std::fs::read(path).unwrap())
        .unwrap();
    let (_, node) = scene.graph.find_by_name_from_root("Scripts").unwrap();
    assert_eq!(node.scripts().count(), scripts().len());
    for (loaded, written) in node.scripts().zip(scripts()) {
        assert_eq!(values(loaded), values(&written));
    }
}
