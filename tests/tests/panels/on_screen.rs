//! The editor's own program at 1280×720, driven by the mouse and judged by files and pixels.
//!
//! It leaves the manual's pictures in its folder, for `docs/images/make-editor`.

use crate::{
    screen::*,
    workbench::{SCENE, add_character},
};
use fyrox::{
    core::{algebra::Matrix4, color::Color},
    material::{Material, MaterialResource},
    scene::{
        Scene,
        camera::CameraBuilder,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        pivot::PivotBuilder,
    },
};
use hit_react::HitReact;
use knockabout_support::scene::shape::Solid;
use tests::{props::add_prop, stage::at, *};
use whalium::{Mass, Moveability, ResetZone, Whalium};

fn add_cube(stage: &mut Stage, name: &str, centre: Vec3, size: f32) -> Handle<Node> {
    let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
    let graph = stage.graph_mut();
    let mesh = MeshBuilder::new(at(name, centre))
        .with_surfaces(vec![SurfaceBuilder::new(cube).build()])
        .build(graph);
    graph[mesh].set_uniform_scale(size);
    mesh.to_base()
}

/// The numbers of nodes and of scripts.
fn census(scene: &Scene) -> (usize, usize) {
    let nodes = || scene.graph.linear_iter();
    (
        nodes().count(),
        nodes().map(|node| node.script_count()).sum(),
    )
}

#[test]
fn a_prop_and_a_zone_are_made_checked_lit_probed_and_undone() {
    const ROCK: Vec3 = Vec3::new(0.0, 1.0, 1.0);
    let screen = Screen::new("panels-prop", |stage| {
        add_cube(stage, "Rock", ROCK, 0.5);
        for (name, x, moveability) in [
            ("Crate", 1.0, Moveability::AlwaysMoveable),
            ("Bolted crate", -1.2, Moveability::Static),
        ] {
            let prop = add_prop(stage.graph_mut(), v(x, 0.25, 2.5), |script| {
                (*script.moveability, *script.mass) = (moveability, Mass::Medium)
            });
            let mesh = add_cube(stage, "Look", Vec3::zeros(), 0.5);
            stage.graph_mut()[prop].set_name(name);
            stage.graph_mut().link_nodes(mesh, prop);
        }
    });
    let assert_in_place = |scene: &Scene| {
        let (_, rock) = scene.graph.find_by_name_from_root("Rock").unwrap();
        assert_in!((rock.global_position() - ROCK).norm(), 0.0..1e-4);
    };
    let (nodes, scripts) = census(&screen.stored());
    screen.open();
    screen.turn_to(PROPS);
    screen.click(90, 136, [960, 100, 200, 100]);
    screen.step(720, 112, "with a fitted box");
    screen.step(797, 168, "Added a reset zone");
    let scene = screen.save();
    let (body, prop) = scene.graph.find_by_name_from_root("Rock prop").unwrap();
    assert!(prop.has_script::<Whalium>() && scene.graph.find_by_name(body, "Rock").is_some());
    assert_in!(
        Solid::of(&scene.graph, body.to_variant()).radius,
        0.42..0.45
    );
    assert!(
        scene
            .graph
            .linear_iter()
            .any(|node| node.has_script::<ResetZone>())
    );
    assert_in_place(&scene);

    screen.turn_to(FINDINGS);
    screen.click(797, 112, PAGE);
    screen.0.find("inside", PAGE, 3);
    screen.picture("check", MIDDLE);

    screen.turn_to(PROPS);
    assert!(screen.0.pixels(IN_RANGE).is_empty());
    screen.choose(840, 482, 2);
    screen.wait_for_colour("the outline", IN_RANGE);
    // The camera looks along +Z, so the crate is on the left and the bolted one on the right.
    let lit = screen.0.pixels(IN_RANGE);
    assert!(lit.iter().any(|pixel| pixel.0 < 400) && lit.iter().all(|pixel| pixel.0 < 470));
    screen.choose(840, 482, 3);
    screen.wait_for_colour("the probe's aim", AIMED);
    screen.wait_for_colour("the probe's range", IN_RANGE);
    screen.picture("probe", MIDDLE);

    // The command stack's Undo, once for each step.
    screen.click(690, 590, TREE);
    screen.click(690, 590, TREE);
    let scene = screen.save();
    assert_eq!(census(&scene), (nodes, scripts));
    assert_in_place(&scene);
    screen.0.assert_no_errors();
}

#[test]
fn the_selected_prop_alone_is_lit_in_the_chosen_state_with_its_own_colour() {
    const OWN: [u8; 3] = [255, 96, 0];
    let screen = Screen::new("panels-selected", |stage| {
        for x in [1.0, -1.2] {
            let prop = add_prop(stage.graph_mut(), v(x, 0.25, 2.5), |script| {
                script.outline.held = fyrox::core::color::Color::opaque(OWN[0], OWN[1], OWN[2])
            });
            let mesh = add_cube(stage, "Look", Vec3::zeros(), 0.5);
            stage.graph_mut().link_nodes(mesh, prop);
        }
    });
    screen.open();
    screen.turn_to(PROPS);
    screen.click(90, 136, [960, 100, 200, 100]);
    screen.choose(840, 482, 1);
    screen.wait_for_colour("the outline", IN_RANGE);
    screen.choose(840, 510, 2);
    screen.0.wait("the Held outline, on the left only", |_| {
        let [left, right] =
            [234, 434].map(|x| screen.count([x, 130, 200, 410], |pixel| pixel == OWN));
        left > 50 && right == 0 && screen.count(VIEWPORT, |pixel| pixel == IN_RANGE) == 0
    });
    screen.0.assert_no_errors();
}

#[test]
fn a_hinge_shows_its_swing_in_the_viewport() {
    let screen = Screen::new("panels-door", |stage| {
        let door = add_cube(stage, "Door", v(0.0, -0.2, 0.2), 1.0);
        stage.graph_mut()[door].set_rotation(Quat::new(Vec3::y() * 0.6));
        stage.graph_mut()[door].set_scale(v(0.9, 2.0, 0.06));
    });
    let is_orange =
        |[red, green, blue]: [u8; 3]| red > 200 && (100..220).contains(&green) && blue < 140;
    screen.open();
    screen.turn_to(PROPS);
    screen.click(90, 136, [960, 100, 200, 100]);
    let before = screen.count(VIEWPORT, is_orange);
    screen.step(720, 140, "is on a hinge");
    screen.0.wait("its swing", |_| {
        screen.count(VIEWPORT, is_orange) > before + 200
    });
    screen.picture("door", MIDDLE);
    screen.0.assert_no_errors();
}

/// Far from the editor's view, the game's camera looks at the limbs of a character in the dark. A
/// crate falls on it, goes home, and falls again.
fn add_test_rig(stage: &mut Stage) {
    let place = v(0.0, 0.0, -300.0);
    let dummy = add_character(stage, "Dummy", place);
    let script = stage.script::<HitReact>(dummy);
    *script.debug_draw = true;
    let model = stage.graph()[dummy].children()[0];
    stage.graph_mut()[model].set_visibility(false);
    let graph = stage.graph_mut();
    let prop = add_prop(graph, place + v(0.35, 4.0, 0.0), |script| {
        (*script.reset_below, *script.reset_delay) = (Some(-1.0), 1.0)
    });
    let camera = CameraBuilder::new(at("Camera", place + v(0.0, 1.0, -2.0))).build(graph);
    let backdrop = add_cube(stage, "Backdrop", place + Vec3::z() * 22.0, 40.0);
    let graph = stage.graph_mut();
    let mut black = Material::standard();
    black.set_property("diffuseColor", Color::BLACK);
    graph[backdrop].as_mesh_mut().surfaces_mut()[0]
        .set_material(MaterialResource::new_embedded(black));
    let rig = PivotBuilder::new(at("Test rig", Vec3::zeros())).build(graph);
    for node in [dummy, prop.to_base(), camera.to_base(), backdrop] {
        graph.link_nodes(node, rig);
    }
}

#[test]
fn a_character_is_imported_set_up_previewed_tuned_reopened_and_retuned_during_play() {
    let mut screen = Screen::new("panels-character", add_test_rig);
    let (nodes, scripts) = census(&screen.stored());
    let is_orange = |[red, _, blue]: [u8; 3]| red > 150 && blue < 80;
    let is_tinted = |[red, green, blue]: [u8; 3]| red.min(blue) > green.saturating_add(15);
    let is_arc = |[red, green, blue]: [u8; 3]| green > 200 && red.max(blue) < 120;

    // Fold the rig away, and drag the model in.
    screen.click(25, 136, [10, 200, 250, 100]);
    screen.click(
        66,
        614 + 24 * screen.place_of("data/models"),
        [176, 630, 60, 60],
    );
    screen.drag(
        (270 + 66 * screen.place_of("data/models/robot.glb"), 660),
        (680, 400),
    );
    // An instance's nodes are listed in lilac, which is too dim to be read as text every time.
    let is_lilac = |[red, _, blue]: [u8; 3]| red > 110 && blue > red.saturating_add(20);
    screen.0.wait("the model's bones", |_| {
        screen.count([60, 170, 200, 350], is_lilac) > 500
    });
    screen.picture("import", [0, 44, 952, 676]);

    screen.open();
    screen.step(460, 112, "limbs");
    screen
        .0
        .wait("the character", |_| screen.count(PREVIEW, is_orange) > 1000);
    assert_eq!(screen.count(PREVIEW, is_arc), 0);
    screen.click(836, 365, [390, 280, 290, 200]);
    screen.choose(570, 293, 1);
    screen
        .0
        .input_slowly(&["mousemove 830 330", "click 4", "click 4"], 0.5);
    // Screenshots show the pointer, which would hide a handle of the arc.
    screen.0.input("mousemove 700 32");
    screen
        .0
        .wait("the twist's arc", |_| screen.count(PREVIEW, is_arc) > 50);
    screen.picture("set-up", MIDDLE);

    screen.turn_to(PROFILES);
    screen.choose(885, 140, 2);
    screen.0.wait("its twin", |_| {
        screen.count([688, 214, 100, 290], is_orange) > 200
    });
    assert_in!(screen.count(PREVIEW, is_tinted), 0..20);
    screen.0.click(728, 112);
    screen
        .0
        .wait("tinted limbs", |_| screen.count(PREVIEW, is_tinted) > 1000);
    screen.click(853, 168, [690, 158, 100, 20]);
    screen.picture("profile", MIDDLE);
    screen.0.click(899, 168);
    screen
        .0
        .wait("no tint", |_| screen.count(PREVIEW, is_tinted) < 20);

    let typed = screen.melee();
    assert_in!(screen.tune(0.9), 0.88..0.92);
    screen.0.click(572, 140);
    screen.0.wait("undo", |_| screen.melee() == typed);
    assert_in!(screen.tune(0.3), 0.28..0.32);

    let saved = census(&screen.save());
    assert_in!(saved.0 - nodes, 60..100);
    assert_eq!(saved.1, scripts + 1);
    screen.0.assert_no_errors();
    screen.0.click(1270, 9);
    screen.0.wait("the editor to end", |_| {
        screen.count(MIDDLE, |pixel| pixel != [0; 3]) < 500
    });

    // The window is where it was.
    screen.0.start(project::program("editor").arg(SCENE));
    screen.0.find("pelvis", [388, 100, 290, 200], 3);
    screen.turn_to(PROFILES);
    let editor = screen.0.input("getactivewindow");
    screen.0.input("key F5");
    screen.0.wait("Play", |desktop| {
        desktop.log().contains("Playing data/new.rgs")
    });
    assert_eq!(census(&screen.stored()), saved);
    screen.watch_the_game_reach(0.3);
    let game = screen.0.input("getactivewindow");
    screen
        .0
        .input(&format!("windowactivate {} sleep 2", editor.trim()));
    assert_in!(screen.tune(0.9), 0.88..0.92);
    // The game paused when it lost the focus.
    screen.0.input(&format!(
        "windowactivate --sync {} sleep 2 key Return",
        game.trim()
    ));
    screen.watch_the_game_reach(0.9);
    assert_eq!(screen.0.log().matches("Playing data/new.rgs").count(), 1);
}
