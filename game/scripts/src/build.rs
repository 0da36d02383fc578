//! The nodes of a player that can try everything.

use crate::{FirstPersonPlayer, GloveControls, legs::RADIUS};
use fyrox::{
    core::{algebra::Matrix4, color::Color},
    material::{Material, MaterialResource},
    scene::{
        camera::{CameraBuilder, Exposure},
        collider::{ColliderBuilder, ColliderShape},
        graph::physics::CoefficientCombineRule,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        pivot::PivotBuilder,
        rigidbody::RigidBodyBuilder,
        transform::TransformBuilder,
    },
};
use knockabout_support::prelude::*;
use whalium::{Glove, Pearl, PearlKind};

/// In metres above the feet.
const EYES: f32 = 1.6;

fn at(name: &str, place: [f32; 3]) -> BaseBuilder {
    let local = TransformBuilder::new().with_local_position(place.into());
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(local.build())
}

/// A ball that shows in any light.
fn glowing_ball(graph: &mut Graph, base: BaseBuilder, radius: f32, colour: Color) -> Handle<Node> {
    let mut material = Material::standard();
    material.set_property("diffuseColor", colour);
    material.bind(
        "emissionTexture",
        fyrox::resource::texture::PURE_COLOR.resource(),
    );
    material.set_property("emissionStrength", colour.as_frgb());
    let ball = SurfaceData::make_sphere(12, 12, radius, &Matrix4::identity());
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(ball))
        .with_material(MaterialResource::new_embedded(material));
    let mesh = MeshBuilder::new(base.with_cast_shadows(false)).with_surfaces(vec![surface.build()]);
    mesh.build(graph).to_base()
}

/// Adds a [`FirstPersonPlayer`] at the origin, facing +Z, with a camera, a crosshair, a glove with
/// [`GloveControls`], and both pearls. Returns its body.
pub fn add_player(graph: &mut Graph) -> Handle<RigidBody> {
    let camera = CameraBuilder::new(at("Camera", [0.0; 3]))
        .with_exposure(Exposure::Manual(1.0))
        .build(graph);
    let crosshair = glowing_ball(
        graph,
        at("Crosshair", [0.0, 0.0, 0.1]),
        0.0005,
        Color::WHITE,
    );
    let mut head = at("Head", [0.0, EYES, 0.0])
        .with_script(Glove::default())
        .with_script(GloveControls::default())
        .with_child(camera)
        .with_child(crosshair);
    for (name, kind, colour, x) in [
        (
            "Pulling pearl",
            PearlKind::Pull,
            Color::opaque(60, 130, 255),
            0.2,
        ),
        (
            "Pushing pearl",
            PearlKind::Push,
            Color::opaque(150, 220, 60),
            -0.2,
        ),
    ] {
        let mut pearl = Pearl::new(kind);
        *pearl.ball_radius = 0.03;
        let ball = glowing_ball(graph, at("Ball", [0.0; 3]), *pearl.ball_radius, colour);
        let base = at(name, [x, -0.19, 0.28])
            .with_script(pearl)
            .with_child(ball);
        head = head.with_child(PivotBuilder::new(base).build(graph));
    }
    let mut player = FirstPersonPlayer::default();
    *player.head = PivotBuilder::new(head).build(graph).to_base();
    let capsule = ColliderBuilder::new(at("Capsule", [0.0; 3]))
        .with_shape(ColliderShape::capsule(
            Vec3::y() * RADIUS,
            Vec3::y() * 1.45,
            RADIUS,
        ))
        .with_friction(0.0)
        .with_friction_combine_rule(CoefficientCombineRule::Min)
        .build(graph);
    let base = at("Test player", [0.0; 3])
        .with_child(capsule)
        .with_child(*player.head);
    RigidBodyBuilder::new(base.with_script(player))
        .with_mass(70.0)
        .with_locked_rotations(true)
        .with_can_sleep(false)
        .build(graph)
}
