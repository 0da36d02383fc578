//! The plugin's panels in the real editor at 1280×720, used as a new user would use them.
#![cfg(target_os = "linux")]

use fyrox::{
    core::algebra::Matrix4,
    scene::{
        Scene,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
    },
};
use hit_react::{Document, HitReact, Profile};
use knockabout_support::{atomic, shape::Solid};
use std::fs;
use tests::{stage::at, window::Desktop, *};
use whalium::{ResetZone, Whalium};

const SCENE: &str = "data/new.rgs";
const MELEE: &str = "data/profiles/melee.hitreact";
/// The rows of the panels in the Utils menu.
const SCENE_PANEL: u32 = 186;
const PROFILE_PANEL: u32 = 208;
const PREVIEW_PANEL: u32 = 230;
/// A handle of the plot, as it reaches the screen.
const GRIP: [u8; 3] = [255, 235, 100];
const IN_RANGE: [u8; 3] = [64, 224, 255];

/// Opens a scene with a bare mesh and a model that was just imported.
fn open(name: &str) -> Desktop {
    let (mut editor, _) = (project::program("editor"), project::program("executor"));
    let mut stage = Stage::void();
    let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
    let rock = MeshBuilder::new(at("Rock", v(0.0, 0.5, 2.0)))
        .with_surfaces(vec![SurfaceBuilder::new(cube).build()])
        .build(stage.graph_mut());
    stage.graph_mut()[rock].set_uniform_scale(0.5);
    stage.instance("data/models/robot.glb", v(2.0, 0.0, 3.0));
    let text = atomic::scene_text(&mut stage.headless.engine.scenes[stage.scene]).unwrap();
    // Stages take turns too, and the test that has the screen will need one.
    drop(stage);
    let mut desktop = Desktop::new(name, 1280, 720);
    fs::write(desktop.folder.join(SCENE), text).unwrap();
    desktop.start(editor.arg(SCENE));
    wait_for_word(&desktop, "Rock");
    desktop
}

fn wait_for_word(desktop: &Desktop, word: &str) {
    desktop.wait(word, |desktop| {
        desktop.words(0).iter().any(|found| found.0.contains(word))
    });
}

fn press(desktop: &Desktop, x: u32, y: u32) {
    desktop.click(x, y);
    desktop.input("sleep 1");
}

fn open_panel(desktop: &Desktop, row: u32) {
    let corner = |desktop: &Desktop| *desktop.screenshot().get_pixel(350, 110);
    let closed = corner(desktop);
    desktop.click(222, 32);
    desktop.wait("the menu", |desktop| corner(desktop) != closed);
    press(desktop, 290, row);
}

fn step(desktop: &Desktop, x: u32, logged: &str) {
    press(desktop, x, 287);
    desktop.wait(logged, |desktop| desktop.log().contains(logged));
}

fn save(desktop: &Desktop) -> Scene {
    let saves = |desktop: &Desktop| {
        desktop
            .log()
            .matches("new.rgs was successfully saved")
            .count()
    };
    let before = saves(desktop);
    desktop.input("keydown ctrl sleep 0.5 key s sleep 0.5 keyup ctrl");
    desktop.wait("the save", |desktop| saves(desktop) > before);
    stored(desktop)
}

fn stored(desktop: &Desktop) -> Scene {
    let bytes = fs::read(desktop.folder.join(SCENE)).unwrap();
    Stage::void().headless.load_bytes(&bytes).unwrap()
}

fn census(scene: &Scene) -> (usize, usize) {
    let nodes = || scene.graph.linear_iter();
    (
        nodes().count(),
        nodes().map(|node| node.script_count()).sum(),
    )
}

#[test]
fn a_prop_and_a_zone_are_made_checked_lit_and_undone() {
    let desktop = open("panels-prop");
    let (nodes, _) = census(&stored(&desktop));
    open_panel(&desktop, SCENE_PANEL);
    press(&desktop, 90, 160);
    step(&desktop, 218, "with a fitted box");
    step(&desktop, 358, "Added a reset zone");
    let scene = save(&desktop);
    let (body, _) = scene
        .graph
        .find_first_by_script::<Whalium>(scene.graph.get_root())
        .unwrap();
    assert_in!(
        Solid::of(&scene.graph, body.to_variant()).radius,
        0.42..0.45
    );
    let (_, rock) = scene.graph.find_by_name(body, "Rock").unwrap();
    assert_in!(
        (rock.global_position() - v(0.0, 0.5, 2.0)).norm(),
        0.0..1e-4
    );
    assert!(
        scene
            .graph
            .linear_iter()
            .any(|node| node.has_script::<ResetZone>())
    );

    press(&desktop, 220, 425);
    wait_for_word(&desktop, "inside");
    assert!(desktop.pixels(IN_RANGE).is_empty());
    press(&desktop, 300, 343);
    press(&desktop, 300, 410);
    desktop.wait("the outline", |desktop| desktop.pixels(IN_RANGE).len() > 50);

    // The command stack's Undo, once for each step.
    press(&desktop, 690, 590);
    press(&desktop, 690, 590);
    let scene = save(&desktop);
    assert_eq!(census(&scene), (nodes, 0));
    let (_, rock) = scene.graph.find_by_name_from_root("Rock").unwrap();
    assert_in!(
        (rock.global_position() - v(0.0, 0.5, 2.0)).norm(),
        0.0..1e-4
    );
    desktop.assert_no_errors();
}

/// Drags the end of the hold to a height of the plot, and returns the weight that reaches the file.
fn tune(desktop: &Desktop, to: u32) -> f32 {
    let read = || {
        Profile::from_file(&desktop.folder.join(MELEE))
            .unwrap()
            .max_blend_weight
    };
    let before = read();
    desktop.wait("the plot", |desktop| desktop.pixels(GRIP).len() > 100);
    let (x, y) = desktop
        .pixels(GRIP)
        .into_iter()
        .find(|pixel| (930..1100).contains(&pixel.0) && pixel.1 > 190)
        .unwrap();
    desktop.input(&format!(
        "mousemove {x} {} sleep 1 mousedown 1 sleep 1 mousemove {x} {to} sleep 1 mouseup 1",
        y + 4
    ));
    desktop.wait("the file", |_| read() != before);
    read()
}

#[test]
fn a_character_is_set_up_previewed_tuned_and_retuned_during_play() {
    let desktop = open("panels-character");
    open_panel(&desktop, SCENE_PANEL);
    press(&desktop, 90, 184);
    step(&desktop, 80, "limbs");
    let scene = save(&desktop);
    let script = scene
        .graph
        .linear_iter()
        .find_map(|node| node.try_get_script::<HitReact>());
    assert_in!(script.unwrap().roles.len(), 15..20);

    open_panel(&desktop, PROFILE_PANEL);
    let typed = fs::read(desktop.folder.join(MELEE)).unwrap();
    assert_in!(tune(&desktop, 211), 0.88..0.92);
    press(&desktop, 918, 175);
    desktop.wait("undo", |desktop| {
        fs::read(desktop.folder.join(MELEE)).unwrap() == typed
    });

    open_panel(&desktop, PREVIEW_PANEL);
    let head = |desktop: &Desktop| {
        let screen = desktop.screenshot();
        let is_orange =
            |x, y| matches!(screen.get_pixel(x, y).0, [red, _, blue] if red > 150 && blue < 70);
        (330..690).find(|&y| (440..840).filter(|&x| is_orange(x, y)).count() > 3)
    };
    desktop.wait("the character", |desktop| head(desktop).is_some());
    let standing = head(&desktop).unwrap();
    press(&desktop, 690, 259);
    desktop.wait("its fall", |desktop| {
        head(desktop).is_some_and(|head| head > standing + 40)
    });
    step(&desktop, 358, "Added a reset zone");
    let (nodes, scripts) = census(&scene);
    assert_eq!(
        census(&save(&desktop)),
        (nodes + 1, scripts + 1),
        "saved during a preview"
    );
    press(&desktop, 831, 121);

    let editor = desktop.input("getactivewindow");
    press(&desktop, 735, 84);
    desktop.wait("Play", |desktop| {
        desktop.log().contains("Playing data/new.rgs")
    });
    desktop.input(&format!("sleep 2 windowactivate {} sleep 2", editor.trim()));
    assert_in!(tune(&desktop, 277), 0.28..0.32);
}
