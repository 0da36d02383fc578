//! The outline in the real game, judged by its pixels.

use fyrox::{
    core::futures::executor::block_on,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        Scene,
        base::{BaseBuilder, LevelOfDetail, LodGroup},
        camera::{CameraBuilder, OrthographicProjection, Projection},
        graph::Graph,
        pivot::PivotBuilder,
        rigidbody::RigidBodyType,
    },
};
use knockabout_support::documents::atomic;
use serde_json::json;
use tests::{project, stage::add_box, window::Desktop, *};
use whalium::Whalium;

pub const IN_RANGE: [u8; 3] = [64, 224, 255];
pub const AIMED: [u8; 3] = [255, 240, 64];
pub const HELD: [u8; 3] = [96, 255, 128];

fn play(name: &str, scene: Option<&str>) -> Desktop {
    let mut executor = project::program("executor");
    let mut desktop = Desktop::new(name, 1300, 780);
    if let Some(text) = scene {
        atomic::write(&desktop.folder.join("scene.rgs"), text.as_bytes()).unwrap();
        project::copy_folder(&project::enter().join("data"), &desktop.folder.join("data"));
    }
    executor.args([
        "--override-scene",
        scene.map_or(game::FIRST_ROOM, |_| "scene.rgs"),
    ]);
    desktop.start(&mut executor);
    desktop.wait("the room", |desktop| desktop.log().contains("Playing"));
    desktop
}

/// The first room without its crates and as `edit` leaves it, as the text of a scene file.
fn edited_room(edit: impl FnOnce(&Stage, &mut Scene)) -> String {
    let stage = Stage::void();
    let mut scene = stage.headless.load(game::FIRST_ROOM.as_ref()).unwrap();
    for name in ["Light crate", "Medium crate", "Heavy crate", "Spare crate"] {
        let prop = scene.graph.find_handle_by_name_from_root(name);
        scene.graph.remove_node(prop);
    }
    edit(&stage, &mut scene);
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

/// A prop that stays where it is, and has one colour whether it is aimed at or not.
fn statue() -> Whalium {
    let mut script = Whalium::default();
    script.set_moveability(whalium::Moveability::StaticUntilInfluenced);
    script.outline.aimed = script.outline.in_range;
    script
}

/// The bounds of the outline in a scene with one statue.
fn outline_in(name: &str, scene: &str) -> [u32; 4] {
    let desktop = play(name, Some(scene));
    desktop.wait("the statue's outline", shows(IN_RANGE));
    desktop.assert_no_errors();
    bounds(&desktop.pixels(IN_RANGE))
}

/// Makes the robot a statue to the right of the line of aim, behind a wall up to its waist.
fn add_robot_statue(graph: &mut Graph, wall_width: f32) {
    let robot = graph.find_handle_by_name_from_root("Robot");
    graph[robot].remove_all_scripts();
    graph[robot].add_script(statue());
    graph[robot].set_position(v(-3.0, 0.0, 1.0));
    let ragdoll = graph.find_by_name(robot, "Ragdoll").unwrap().0;
    graph[ragdoll].set_enabled(false);
    let wall = graph.find_handle_by_name_from_root("Door");
    graph[wall].remove_all_scripts();
    graph[wall].set_position(v(-2.7, -0.6, 0.2));
    graph[wall].set_scale(v(wall_width, 1.0, 1.0));
}

#[test]
fn a_wall_hides_the_outline_under_either_projection_and_a_skinned_prop_has_one() {
    let orthographic = Projection::Orthographic(OrthographicProjection {
        vertical_size: 4.0,
        ..Default::default()
    });
    for (view, projection) in [("perspective", None), ("orthographic", Some(orthographic))] {
        let ring = |name: &str, wall_width: f32| {
            let scene = edited_room(|_, scene| {
                add_robot_statue(&mut scene.graph, wall_width);
                // The engine will not change the kind of projection in an instance, so another camera rides on that one.
                if let Some(projection) = projection.clone() {
                    let graph = &mut scene.graph;
                    let own = graph.find_handle_by_name_from_root("Camera");
                    graph[own].as_camera_mut().set_enabled(false);
                    let camera = CameraBuilder::new(BaseBuilder::new())
                        .with_projection(projection)
                        .build(graph);
                    graph.link_nodes(camera, own);
                }
            });
            outline_in(&format!("{name}-{view}"), &scene)
        };
        let ([_, top, _, feet], [_, same_top, _, waist]) =
            (ring("open", 0.001), ring("walled", 1.0));
        assert_in!(feet - top, 110..190, "{view}");
        assert_in!(top.abs_diff(same_top), 0..6, "{view}");
        assert_in!(
            (waist - top) as f32 / (feet - top) as f32,
            0.4..0.7,
            "{view}"
        );
    }
}

/// Writes a triangle 1 m high with a blend shape that doubles that, and returns its path.
fn write_sail() -> &'static str {
    let corners = [-0.5, 0.0, 0.0, 0.0, 1.0, 0.0, 0.5, 0.0, 0.0_f32];
    let (normals, shifts) = (
        [0.0, 0.0, -1.0].repeat(3),
        [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0],
    );
    let numbers = corners.iter().chain(&normals).chain(&shifts);
    let bytes: Vec<_> = numbers.flat_map(|number| number.to_le_bytes()).collect();
    let accessors = [0, 36, 72].map(|offset| {
        json!({
            "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [-1, -1, -1], "max": [1, 1, 1],
        })
    });
    let primitive = json!({
        "attributes": {"POSITION": 0, "NORMAL": 1}, "targets": [{"POSITION": 2}], "material": 0,
    });
    let model = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Sail", "mesh": 0}],
        "meshes": [{"primitives": [primitive], "weights": [0]}],
        "materials": [{}],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len(), "byteStride": 12}],
        "buffers": [{"uri": "sail.bin", "byteLength": bytes.len()}],
    });
    let (root, path) = (project::enter(), "data/sail.gltf");
    let meta = b"(resource_id: \"0b9c4a54-6f0e-4d0b-8f55-3a2f6b1c7d03\")";
    atomic::write(&root.join("data/sail.gltf.meta"), meta).unwrap();
    atomic::write(&root.join("data/sail.bin"), &bytes).unwrap();
    atomic::write(&root.join(path), model.to_string().as_bytes()).unwrap();
    path
}

#[test]
fn the_outline_follows_a_blend_shape_and_leaves_out_a_hidden_level_of_detail() {
    let height = |name: &str, weight: f32| {
        let scene = edited_room(|stage, scene| {
            let path = write_sail();
            stage.register("data".as_ref());
            let model = block_on(
                stage
                    .headless
                    .engine
                    .resource_manager
                    .request::<Model>(path),
            );
            let [near, far] = [(); 2].map(|()| model.as_ref().unwrap().instantiate(scene));
            let graph = &mut scene.graph;
            let sail = graph.find_by_name(near, "Sail").unwrap().0;
            graph[sail].as_mesh_mut().blend_shapes_mut()[0].weight = weight;
            graph[far].set_scale(Vec3::repeat(3.0));
            let levels = vec![
                LevelOfDetail::new(0.0, 0.5, vec![near]),
                LevelOfDetail::new(0.5, 1.0, vec![far]),
            ];
            let group = BaseBuilder::new().with_lod_group(LodGroup { levels });
            let group = PivotBuilder::new(group.with_child(near).with_child(far)).build(graph);
            let body = add_box(
                graph,
                "Statue",
                v(-3.0, 0.3, 1.0),
                Vec3::repeat(0.5),
                RigidBodyType::Dynamic,
            );
            graph.link_nodes(group, body);
            graph[body].add_script(statue());
        });
        let [_, top, _, bottom] = outline_in(name, &scene);
        (bottom - top) as f32
    };
    let (plain, morphed) = (height("sail", 0.0), height("morphed-sail", 100.0));
    // The robot, which is 1.8 m tall, takes 110 to 190 pixels there.
    assert_in!(plain, 60.0..105.0);
    assert_in!(morphed / plain, 1.85..2.1);
}
