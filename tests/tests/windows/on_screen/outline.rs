//! The outline in the real game, judged by its pixels.

use fyrox::scene::graph::Graph;
use knockabout_support::documents::atomic;
use tests::{project, window::Desktop, *};
use whalium::Whalium;

pub const IN_RANGE: [u8; 3] = [64, 224, 255];
pub const AIMED: [u8; 3] = [255, 240, 64];
pub const HELD: [u8; 3] = [96, 255, 128];

fn play(name: &str, scene: Option<&str>) -> Desktop {
    let mut executor = project::program("executor");
    let mut desktop = Desktop::new(name, 1300, 780);
    if let Some(text) = scene {
        atomic::write(&desktop.folder.join("scene.rgs"), text.as_bytes()).unwrap();
    }
    executor.args([
        "--override-scene",
        scene.map_or(game::FIRST_ROOM, |_| "scene.rgs"),
    ]);
    desktop.start(&mut executor);
    desktop.wait("the room", |desktop| desktop.log().contains("Playing"));
    desktop
}

/// The first room as `edit` leaves it, as the text of a scene file.
fn edited_room(edit: impl FnOnce(&mut Graph)) -> String {
    let stage = Stage::void();
    let mut scene = stage.headless.load(game::FIRST_ROOM.as_ref()).unwrap();
    edit(&mut scene.graph);
    atomic::scene_text(&mut scene).unwrap()
}

pub fn shows(colour: [u8; 3]) -> impl Fn(&Desktop) -> bool {
    move |desktop| desktop.pixels(colour).len() > 100
}

fn lacks(colour: [u8; 3]) -> impl Fn(&Desktop) -> bool {
    move |desktop| desktop.pixels(colour).is_empty()
}

/// The left, top, right and bottom of some pixels.
fn bounds(pixels: &[(u32, u32)]) -> [u32; 4] {
    let (xs, ys) = (|| pixels.iter().map(|p| p.0), || pixels.iter().map(|p| p.1));
    [xs().min(), ys().min(), xs().max(), ys().max()].map(Option::unwrap)
}

#[test]
fn the_outline_shows_each_state_survives_a_resize_and_goes() {
    let desktop = play("outline", None);
    desktop.wait("a crate in range", shows(IN_RANGE));
    desktop.wait("the crate that is aimed at", shows(AIMED));
    assert!(lacks(HELD)(&desktop));

    let before = desktop.pixels(AIMED);
    let window = desktop.input("getactivewindow");
    desktop.input(&format!("windowsize {} 640 360", window.trim()));
    let width = |pixels: &[(u32, u32)]| (bounds(pixels)[2] - bounds(pixels)[0]) as f32;
    desktop.wait("an outline half the size", |desktop| {
        let after = desktop.pixels(AIMED);
        // Half as long about a crate half as wide, and as many pixels thick.
        !after.is_empty()
            && (0.45..0.62).contains(&(width(&after) / width(&before)))
            && (0.4..0.65).contains(&(after.len() as f32 / before.len() as f32))
    });

    let middle = bounds(&desktop.pixels(AIMED))[2];
    desktop.input("mousedown 3");
    desktop.wait("the crate in hand", shows(HELD));
    desktop.input("mouseup 3 mousedown 1 sleep 0.5 mouseup 1");
    desktop.wait("the throw", lacks(HELD));
    // The Medium crate is to the right, and leaves the glove's range as the player backs away.
    let medium_is_lit = |desktop: &Desktop| {
        desktop
            .pixels(IN_RANGE)
            .iter()
            .any(|pixel| pixel.0 > middle + 40)
    };
    desktop.wait("the Medium crate's outline", medium_is_lit);
    desktop.input("keydown s");
    desktop.wait("it to go", |desktop| !medium_is_lit(desktop));
    desktop.input("keyup s keydown w");
    desktop.wait("it to come back", medium_is_lit);
    desktop.input("keyup w");
    desktop.assert_no_errors();
}

#[test]
fn a_wall_hides_the_outline_and_a_skinned_prop_has_one() {
    let ring = |name: &str, wall_width: f32| {
        let scene = edited_room(|graph| {
            for name in ["Light crate", "Medium crate", "Heavy crate", "Spare crate"] {
                graph.remove_node(graph.find_handle_by_name_from_root(name));
            }
            // The robot becomes a statue that is a prop, to the right of the line of aim.
            let robot = graph.find_handle_by_name_from_root("Robot");
            let mut script = Whalium::default();
            script.set_moveability(whalium::Moveability::StaticUntilInfluenced);
            script.outline.aimed = script.outline.in_range;
            graph[robot].remove_all_scripts();
            graph[robot].add_script(script);
            graph[robot].set_position(v(-3.0, 0.0, 1.0));
            let ragdoll = graph.find_by_name(robot, "Ragdoll").unwrap().0;
            graph[ragdoll].set_enabled(false);
            let wall = graph.find_handle_by_name_from_root("Door");
            graph[wall].remove_all_scripts();
            graph[wall].set_position(v(-2.7, -0.6, 0.2));
            graph[wall].set_scale(v(wall_width, 1.0, 1.0));
        });
        let desktop = play(name, Some(&scene));
        desktop.wait("the statue's outline", shows(IN_RANGE));
        desktop.assert_no_errors();
        bounds(&desktop.pixels(IN_RANGE))
    };
    let ([_, top, _, feet], [_, same_top, _, waist]) = (ring("open", 0.001), ring("walled", 1.0));
    assert_in!(feet - top, 110..190);
    assert_in!(top.abs_diff(same_top), 0..6);
    assert_in!((waist - top) as f32 / (feet - top) as f32, 0.4..0.7);
}
