//! A head's shape fits its skin.

use fyrox::scene::mesh::{
    Mesh,
    buffer::{VertexAttributeUsage as Usage, VertexReadTrait},
};
use hit_react::Role;
use knockabout_support::scene::space::is_under;
use tests::{cast::*, *};

/// The middle and the area of each triangle of skin that the head's bones move, as drawn.
fn skin_of_head(stage: &Stage, one: Handle<Node>) -> Vec<(Vec3, f32)> {
    let (graph, head, mut patches) = (stage.graph(), stage.bone(one, Role::Head), Vec::new());
    let meshes = graph
        .traverse_iter(one)
        .filter_map(|(_, node)| node.cast::<Mesh>());
    for surface in meshes
        .flat_map(Mesh::surfaces)
        .filter(|surface| !surface.bones().is_empty())
    {
        let data = surface.data_ref().data_ref();
        let corner = |index: u32| {
            let vertex = data.vertex_buffer.get(index as usize)?;
            let strongest = vertex.read_4_f32(Usage::BoneWeight).ok()?.imax();
            let bone =
                surface.bones()[usize::from(vertex.read_4_u8(Usage::BoneIndices).ok()?[strongest])];
            let matrix = graph[bone].global_transform() * graph[bone].inv_bind_pose_transform();
            let position = matrix.transform_point(&vertex.read_3_f32(Usage::Position).ok()?.into());
            is_under(graph, bone, head).then_some(position.coords)
        };
        for triangle in data.geometry_buffer.iter() {
            if let [Some(a), Some(b), Some(c)] = triangle.0.map(corner) {
                patches.push(((a + b + c) / 3.0, (b - a).cross(&(c - a)).norm()));
            }
        }
    }
    patches
}

fn assert_head_fits(stage: &Stage, one: Handle<Node>, name: &str) {
    let skin = skin_of_head(stage, one);
    let area: f32 = skin.iter().map(|patch| patch.1).sum();
    let centre = skin.iter().map(|(at, area)| at * *area).sum::<Vec3>() / area;
    let role_at = |aim: Vec3, way: Vec3, range: f32| {
        let found =
            stage
                .reacting(one)
                .cast_ray(stage.graph(), aim - way * range, way, 2.0 * range);
        found.map(|found| found.role)
    };
    for way in [Vec3::x(), -Vec3::x(), Vec3::z()] {
        let share = |counts: &dyn Fn(Vec3) -> bool| {
            skin.iter()
                .filter(|patch| counts(patch.0))
                .map(|patch| patch.1)
                .sum::<f32>()
                / area
        };
        let missed = share(&|at| role_at(at, way, 5.0).is_none());
        println!("{name} {way:?} {missed}");
        assert_in!(missed, 0.0..0.08, "{name} along {way:?}");
        let top = skin.iter().map(|patch| patch.0.y).fold(f32::MIN, f32::max);
        assert_eq!(
            role_at(v(centre.x, top + 0.04, centre.z), way, 5.0),
            None,
            "{name} is too large"
        );
    }
    for turn in 0..360 {
        for range in [0.5, 5.0, 300.0] {
            let role = role_at(centre, yaw(turn as f32) * Vec3::z(), range);
            assert_eq!(role, Some(Role::Head), "{name} at {turn}° from {range} m");
        }
    }
}

#[test]
fn few_rays_at_a_heads_skin_miss_and_none_through_its_centre() {
    for build in [Build::Person, Build::Robot] {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        assert_head_fits(&stage, one, &format!("{build:?}"));
    }
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn a_third_party_humans_head_fits_too() {
    for prefab in third_party_humans() {
        let mut stage = Stage::with_floor();
        let one = stage.stranger(&prefab, Vec3::zeros());
        assert_head_fits(&stage, one, &prefab);
    }
}
