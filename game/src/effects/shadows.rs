//! A dark disc under each prop and robot, by which to judge heights where the sun casts no shadows.

use crate::prelude::*;
use fyrox::{
    core::algebra::Matrix4,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        mesh::{
            MeshBuilder, RenderPath,
            surface::{Surface, SurfaceBuilder, SurfaceData, SurfaceResource},
        },
    },
};
use hit_react::{HitReact, Role};
use knockabout_support::scene::shape::Solid;

/// In metres: the radius of a robot's, and the largest that is drawn, since a disc would hang over an edge.
const ROBOT: f32 = 0.4;
const LARGEST: f32 = 1.1;
/// Nothing farther down than this gets one, in metres.
const DEPTH: f32 = 10.0;

#[derive(Default)]
pub struct Shadows {
    surface: Option<Surface>,
    discs: Vec<Handle<Node>>,
}

/// Its centre and its radius, in metres.
fn under(graph: &Graph, node: Handle<Node>) -> Option<(Vec3, f32)> {
    let (from, radius) = match graph.try_get_node(node).ok()?.try_get_script::<HitReact>() {
        Some(robot) => (graph[robot.bone_of(Role::Pelvis)?].global_position(), ROBOT),
        None => (
            position_of(graph, node),
            0.8 * Solid::of(graph, node.to_variant()).radius,
        ),
    };
    let is_other = |collider: &Collider| !space::is_under(graph, collider.parent(), node);
    let floor = query::line(graph, from, from - Vec3::y() * DEPTH, &is_other)?.touch;
    (floor.normal.y > 0.9 && (0.01..LARGEST).contains(&radius))
        .then(|| (floor.point + Vec3::y() * 0.04, radius))
}

impl Shadows {
    fn add_disc(&mut self, graph: &mut Graph) {
        let surface = self.surface.get_or_insert_with(|| {
            let mut material = Material::standard();
            material.set_property("diffuseColor", Color::from_rgba(0, 0, 0, 120));
            let disc = SurfaceData::make_cylinder(20, 1.0, 0.002, true, &Matrix4::identity());
            SurfaceBuilder::new(SurfaceResource::new_embedded(disc))
                .with_material(MaterialResource::new_embedded(material))
                .build()
        });
        let mesh = MeshBuilder::new(
            BaseBuilder::new()
                .with_name("Shadow")
                .with_cast_shadows(false),
        )
        .with_render_path(RenderPath::Forward)
        .with_surfaces(vec![surface.clone()]);
        self.discs.push(mesh.build(graph).to_base());
    }

    /// Each caster keeps its disc, which is so drawn between ticks as it is.
    pub fn draw(&mut self, graph: &mut Graph, casters: &[Handle<Node>]) {
        while self.discs.len() < casters.len() {
            self.add_disc(graph);
        }
        for (index, &disc) in self.discs.iter().enumerate() {
            let shadow = casters.get(index).and_then(|&caster| under(graph, caster));
            show(graph, disc, shadow.is_some());
            if let Some((centre, radius)) = shadow {
                graph[disc].set_position(centre);
                graph[disc].set_scale(Vec3::new(radius, 1.0, radius));
            }
        }
    }
}
