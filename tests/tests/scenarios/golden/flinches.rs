//! Each shipped profile, a shared ragdoll, and an arm that meets a wall.

use super::trace::Trace;
use fyrox::{
    core::algebra::{Matrix4, Vector2},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        terrain::TerrainBuilder,
    },
};
use game::Gait;
use hit_react::{Hit, Impulse, Role, shipped};
use tests::{actors::*, project::scratch_file, skeletons::Skeleton, stage::at, *};

const UPPER_BODY: [Role; 4] = [Role::Chest, Role::Head, Role::HandL, Role::HandR];
/// The face of each wall, just behind the arm.
const WALL: Vec3 = Vec3::new(0.0, 1.5, -0.25);

pub fn traces() -> Vec<Trace> {
    let mut traces = Vec::new();
    for profile in shipped::files().filter_map(|(name, _)| name.strip_suffix(".hitreact")) {
        let robot = |stage: &mut Stage| stage.robot(Vec3::zeros(), Gait::Idle);
        traces.push(flinch(&format!("{profile}-robot"), profile, robot));
        traces.push(flinch(&format!("{profile}-person"), profile, person));
    }
    for profile in ["bump_v1", "flop_v1", "melee_v1", "shot_v1", "twitch_v1"] {
        traces.push(flinch(&format!("{profile}-person"), profile, person));
    }
    let extra = |stage: &mut Stage| stage.extra(Vec3::zeros());
    traces.push(flinch("shared-ragdoll", "melee", extra));

    let open = swing("no-wall", |_| {});
    for walled in [
        swing("wall-box", box_wall),
        swing("wall-mesh", mesh_wall),
        swing("wall-height-field", terrain_wall),
    ] {
        let held_back = walled.distance_from(&open, "hand_l");
        assert_in!(held_back, 0.1..1.0, "in {}", walled.name);
        traces.push(walled);
    }
    traces.push(open);
    traces
}

fn person(stage: &mut Stage) -> Handle<Node> {
    stage.rigged(&Skeleton::person(), Vec3::zeros())
}

/// A slanting hit on the chest, from its start until the pose is the animation's again.
fn flinch(name: &str, profile: &str, add: impl FnOnce(&mut Stage) -> Handle<Node>) -> Trace {
    let mut stage = Stage::with_floor();
    let character = add(&mut stage);
    stage.run(0.3);
    let mut trace = Trace::new(name, 4).bones(&stage, character, &UPPER_BODY);
    let hit = Hit::new(profile, "chest").linear(Impulse::Velocity(v(1.0, 0.0, -3.0)));
    stage.hit(character, &hit).unwrap();
    let ended = (0..50).any(|_| {
        trace.record(&mut stage, 0.2);
        stage.hit_events().contains(&hit_react::EventKind::Ended)
    });
    assert!(ended, "{name} does not end");
    trace
}

/// A weak arm that is knocked backwards.
fn swing(name: &str, add_wall: fn(&mut Stage)) -> Trace {
    let mut stage = Stage::with_floor();
    add_wall(&mut stage);
    let character = person(&mut stage);
    stage.run(0.1);
    let muscles = scratch_file(
        "golden.physanim",
        "(default: (hertz: 1, damping_ratio: 0.3))",
    );
    let weak = profile(
        "golden",
        &format!("{SHARP}, physical_anim_profile: \"{muscles}\""),
    );
    let mut trace = Trace::new(name, 3).bones(&stage, character, &[Role::LowerarmL, Role::HandL]);
    stage
        .hit(character, &punch(&weak, "upperarm_l", 4.0))
        .unwrap();
    trace.record(&mut stage, 0.8);
    trace
}

fn box_wall(stage: &mut Stage) {
    stage.wall(WALL - Vec3::z() * 0.15, v(4.0, 3.0, 0.3));
}

fn mesh_wall(stage: &mut Stage) {
    let quad = SurfaceData::make_quad(&Matrix4::new_scaling(6.0));
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(quad)).build();
    let mesh = MeshBuilder::new(BaseBuilder::new())
        .with_surfaces(vec![surface])
        .build(stage.graph_mut())
        .to_base();
    let shape = ColliderShape::trimesh(vec![GeometrySource(mesh)]);
    add_static(stage, mesh, shape, Quat::identity());
}

/// Flat terrain of half-metre cells, tilted into a cliff.
fn terrain_wall(stage: &mut Stage) {
    let terrain = TerrainBuilder::new(BaseBuilder::new())
        .with_chunk_size(Vector2::repeat(4.0))
        .with_width_chunks(-1..1)
        .with_length_chunks(-1..1)
        .with_height_map_size(Vector2::repeat(11))
        .with_block_size(Vector2::repeat(9))
        .build(stage.graph_mut())
        .to_base();
    let shape = ColliderShape::heightfield(GeometrySource(terrain));
    let upright = Quat::from_scaled_axis(Vec3::x() * 85_f32.to_radians());
    add_static(stage, terrain, shape, upright);
}

fn add_static(stage: &mut Stage, source: Handle<Node>, shape: ColliderShape, rotation: Quat) {
    let graph = stage.graph_mut();
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(shape)
        .build(graph);
    let body = RigidBodyBuilder::new(at("Wall", WALL).with_child(source).with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    graph[body].set_rotation(rotation);
    graph.update_hierarchical_data();
}
