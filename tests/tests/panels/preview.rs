//! The preview panel, judged by the scripts that it runs.

use crate::workbench::*;
use fyrox::{core::algebra::Vector2, gui::message::ButtonState};
use hit_react::{HitReact, Posture, Role};
use tests::*;

/// One of the characters that the preview runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actor {
    pub posture: Posture,
    /// The greatest among its limbs.
    pub weight: f32,
    pub head: Vec3,
    pub hand: Vec3,
}

pub fn actors(bench: &Workbench) -> Vec<Actor> {
    bench.with(|editor| {
        let mut actors = Vec::new();
        for graph in editor.engine.scenes.iter().map(|scene| &scene.graph) {
            let scripts = graph
                .linear_iter()
                .filter_map(|node| node.try_get_script::<HitReact>());
            actors.extend(scripts.filter(|script| script.is_ready()).map(|script| {
                let place = |role| graph[script.bone_of(role).unwrap()].global_position();
                Actor {
                    posture: script.posture(),
                    weight: script.limbs().map(|limb| limb.weight).fold(0.0, f32::max),
                    head: place(Role::Head),
                    hand: place(Role::HandL),
                }
            }));
        }
        actors
    })
}

/// Each of the actors' greatest weights over some ticks.
pub fn peaks(bench: &Workbench, ticks: usize) -> Vec<f32> {
    let mut peaks = vec![0.0_f32; actors(bench).len()];
    for _ in 0..ticks {
        bench.tick(1);
        peaks
            .iter_mut()
            .zip(actors(bench))
            .for_each(|(peak, actor)| *peak = peak.max(actor.weight));
    }
    peaks
}

fn open(name: &str) -> (Workbench, Widget) {
    let bench = Workbench::new(name, |stage| {
        add_character(stage, "Robot", v(3.0, 0.0, 1.0));
    });
    let panel = bench.open(PROFILES);
    (bench, panel)
}

/// Hits the chest, and counts the editor's ticks until the reaction is over.
#[track_caller]
fn reaction_ticks(bench: &Workbench, panel: Widget) -> usize {
    bench.until("the character", |bench| !actors(bench).is_empty());
    bench.press(panel, "Hit chest");
    bench.until("the reaction", |bench| actors(bench)[0].weight > 0.01);
    bench.until("its end", |bench| actors(bench)[0].weight < 0.01)
}

#[test]
fn a_reaction_is_slowed_paused_stepped_repeated_and_fired_in_a_burst() {
    let (bench, panel) = open("pace");
    let full = reaction_ticks(&bench, panel);
    assert_in!(full, 38..55);
    bench.choose(bench.list(panel, "Speed:"), "Quarter");
    assert_in!(reaction_ticks(&bench, panel), 4 * full - 4..4 * full + 24);

    bench.choose(bench.list(panel, "Speed:"), "Full");
    bench.press(panel, "Hit chest");
    bench.press(panel, "Step");
    let paused = actors(&bench);
    bench.tick(20);
    assert_eq!(actors(&bench), paused);
    bench.press(panel, "Step");
    assert_in!((actors(&bench)[0].head - paused[0].head).norm(), 1e-5..0.03);

    bench.choose(bench.list(panel, "Speed:"), "Full");
    bench.press(panel, "Restart");
    bench.choose(bench.list(panel, "Fire:"), "Burst");
    // The fifth hit comes 24 ticks after the first.
    assert_in!(reaction_ticks(&bench, panel), full + 22..full + 27);
    bench.choose(bench.list(panel, "Fire:"), "Repeat");
    reaction_ticks(&bench, panel);
    assert_in!(peaks(&bench, 40)[0], 0.6..0.71);
}

#[test]
fn two_profiles_are_compared_and_the_next_hit_uses_an_edit_and_reaches_the_plotted_peak() {
    let (bench, panel) = open("compare");
    bench.choose(bench.list(panel, "Compare:"), "Beside flop");
    let profiles = bench.open(PROFILES);
    bench.enter(bench.field(profiles, "bone_blend_rate"), "1.5");
    let shown = bench.shown(profiles);
    let plotted: f32 = shown.split_once(", reached ").unwrap().1[..4]
        .parse()
        .unwrap();
    assert_in!(plotted, 0.2..0.45);
    bench.press(panel, "Hit chest");
    let peaks = peaks(&bench, 60);
    assert_eq!(peaks.len(), 2);
    assert_in!(peaks[0], plotted - 0.02..plotted + 0.02);
    let flop = read::<hit_react::Profile>("data/profiles/flop.hitreact").max_blend_weight;
    assert_in!(peaks[1], flop - 0.1..=flop);
    let pair = actors(&bench);
    assert_in!((pair[0].head.x - pair[1].head.x).abs(), 0.8..2.0);
}

#[test]
fn a_limb_is_clicked_or_dragged_and_the_character_falls_and_gets_up() {
    let (bench, panel) = open("drag");
    bench.choose(bench.list(panel, "Clip:"), "Clip: (no clip)");
    let rest = actors(&bench)[0];
    let on_screen = |point| bench.on_screen(point);
    let head = on_screen(rest.head + Vec3::y() * 0.1);
    bench.mouse(head, Some(ButtonState::Pressed));
    bench.mouse(head, Some(ButtonState::Released));
    bench.tick(3);
    bench.assert_shows(panel, "Struck head at 4.0 m/s");

    for side in [-1.0, 1.0] {
        bench.press(panel, "Restart");
        let chest = on_screen(rest.head - Vec3::y() * 0.25);
        bench.mouse(chest, Some(ButtonState::Pressed));
        bench.mouse(
            chest + Vector2::x() * 120.0 * side,
            Some(ButtonState::Released),
        );
        bench.tick(10);
        bench.assert_shows(panel, "at 6.0 m/s");
        assert_in!(
            (on_screen(actors(&bench)[0].head) - on_screen(rest.head)).x * side,
            5.0..200.0
        );
    }

    bench.press(panel, "Knock down");
    bench.until("the fall", |bench| {
        actors(bench)[0].head.y < 0.5 * rest.head.y
    });
    bench.until("the get-up", |bench| {
        actors(bench)[0].posture == Posture::Standing
    });
    assert_in!(actors(&bench)[0].head.y - rest.head.y, -0.05..0.05);
}

#[test]
fn the_preview_follows_the_scripts_settings_and_says_why_a_hit_is_refused() {
    let (bench, panel) = open("follow");
    bench.select("Robot");
    bench.enter(bench.field(bench.window(INSPECTOR), "cooldown"), "30");
    bench.press(panel, "Hit chest");
    bench.assert_shows(panel, "Struck");
    bench.tick(10);
    bench.press(panel, "Hit chest");
    bench.assert_shows(panel, "Refused");
}

#[test]
fn a_character_with_a_shared_ragdoll_is_checked_hit_and_knocked_down() {
    let bench = Workbench::new("shared", |stage| {
        stage.extra(Vec3::zeros());
    });
    bench.select("Extra");
    bench.assert_shows(
        bench.field(bench.window(INSPECTOR), "ragdoll_prefab"),
        "robot.rgs",
    );
    bench.assert_shows(bench.open(CHARACTER), "Open that file to shape it");
    let panel = bench.open(FINDINGS);
    bench.press(panel, "Check the scene");
    bench.assert_shows(panel, "No mistakes");
    bench.open(PROFILES);
    assert_in!(reaction_ticks(&bench, panel), 20..200);
    bench.press(panel, "Knock down");
    bench.until("the fall", |bench| actors(bench)[0].head.y < 0.5);
    bench.until("the get-up", |bench| {
        actors(bench)[0].posture == Posture::Standing
    });
}
