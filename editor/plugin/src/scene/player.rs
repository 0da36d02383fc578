//! Add test player.

use super::set_up::Work;
use fyrox::{
    core::{algebra::Matrix4, color::Color, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use knockabout_check::ground::Ground;
use knockabout_support::scene::space::{self, Frame, Vec3};

/// From what it faces, in metres.
const DISTANCE: f32 = 4.0;
/// Of a new floor, in metres.
const SLAB: Vec3 = Vec3::new(60.0, 1.0, 60.0);

/// Its middle is at the origin.
fn floor(graph: &mut Graph) -> Handle<Node> {
    let mut material = Material::standard();
    material.set_property("diffuseColor", Color::opaque(190, 195, 205));
    let slab = SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&SLAB));
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(slab))
        .with_material(MaterialResource::new_embedded(material));
    let mesh = MeshBuilder::new(BaseBuilder::new().with_name("Test floor mesh"))
        .with_surfaces(vec![surface.build()])
        .build(graph);
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Test floor shape"))
        .with_shape(ColliderShape::cuboid(
            SLAB.x / 2.0,
            SLAB.y / 2.0,
            SLAB.z / 2.0,
        ))
        .with_friction(0.6)
        .build(graph);
    // A new project's lamps reach only a few metres.
    let has_sun = graph.linear_iter().any(|node| node.is_directional_light());
    let sun = (!has_sun).then(|| {
        let light = BaseLightBuilder::new(BaseBuilder::new().with_name("Test floor light"));
        let sun = DirectionalLightBuilder::new(light).build(graph);
        graph[sun].set_rotation(space::Quat::new(Vec3::new(0.6, 0.0, 0.3)));
        sun
    });
    let base = BaseBuilder::new().with_name("Test floor");
    RigidBodyBuilder::new(
        base.with_child(mesh)
            .with_child(collider)
            .with_child(sun.unwrap_or_default()),
    )
    .with_body_type(RigidBodyType::Static)
    .build(graph)
    .to_base()
}

impl Work<'_> {
    /// `faced` is the node to stand before. With none it is the origin.
    pub fn player(&mut self, faced: Option<Handle<Node>>) -> String {
        let graph = &self.scene.graph;
        let target = faced.map_or_else(Vec3::zeros, |node| Frame::of(graph, node).position());
        let spots =
            [Vec3::z(), -Vec3::z(), Vec3::x(), -Vec3::x()].map(|side| target + side * DISTANCE);
        let ground = Ground::fixed(graph);
        let on_ground = |at: Vec3| {
            Some(Vec3::new(
                at.x,
                ground.below(at + Vec3::y() * 1.5, Handle::NONE)?.1,
                at.z,
            ))
        };
        let found = spots
            .into_iter()
            .chain([target + Vec3::z()])
            .find_map(on_ground);
        let feet = found.unwrap_or(Vec3::new(spots[0].x, target.y.min(0.0), spots[0].z));
        if found.is_none() {
            let floor = floor(&mut self.scene.graph);
            let middle = Vec3::new(target.x, feet.y - SLAB.y / 2.0, target.z);
            self.add_at(floor, &middle.into());
        }
        let graph = &mut self.scene.graph;
        let player = knockabout_scripts::add_player(graph);
        // The head turns and not the body, which the physics would misread at 180°.
        let (head, _) = graph.find_by_name(player.to_base::<Node>(), "Head").unzip();
        head.into_iter()
            .for_each(|head| graph[head].set_rotation(space::yaw_towards(target - feet)));
        self.add_at(player.to_base(), &feet.into());
        self.results.push(player.to_base());
        let floor = if found.is_none() {
            ", and a floor, since it had nothing to stand on"
        } else {
            ""
        };
        format!(
            "Added a test player{floor}. Save, press Play, and click the game. WASD walks, the right button pulls, the left throws, X shoots and C shoves."
        )
    }
}
