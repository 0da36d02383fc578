//! The prefabs that rooms are built from. Each has its size in its children, since the editor
//! resets the scale of a prefab that is dragged in.

mod bench;

use crate::{
    art::{self, Art, Block, at, under},
    paint::Paint,
    prefabs::rooted_at,
};
use bench::Bench;
use fyrox::{
    core::pool::Handle,
    scene::{
        Scene,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        joint::{JointBuilder, JointParams, RevoluteJoint},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use game::{Door, Shuttle, TokenKind, Wiring};
use knockabout_support::scene::space::Vec3;
use std::ops::Range;
use strum_macros::{AsRefStr, EnumIter};

const UNIT: Block = ([0.0; 3], [1.0; 3]);

/// Scenes know a prefab's nodes by their order, so add a new node only as the last of its part.
#[derive(Clone, Copy, PartialEq, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Part {
    Floor,
    Wall,
    Window,
    Pit,
    Curtain,
    LightPlate,
    MediumPlate,
    HeavyPlate,
    RobotPlate,
    /// For three Light things.
    TriplePlate,
    Door,
    Bridge,
    Piston,
    Ferry,
    /// For a key.
    Lock,
    /// For the core.
    Socket,
    Lever,
    Lamp,
    Wiring,
}

pub fn pivot(
    graph: &mut Graph,
    parent: Handle<Node>,
    name: &str,
    position: [f32; 3],
) -> Handle<Node> {
    under(
        PivotBuilder::new(at(name, position)).build(graph).to_base(),
        parent,
        graph,
    )
}

/// With a box collider for each block, and no mesh.
pub fn body(
    graph: &mut Graph,
    name: &str,
    kind: RigidBodyType,
    centre: [f32; 3],
    blocks: &[Block],
) -> Handle<Node> {
    let mut base = at(name, centre);
    for &(place, [x, y, z]) in blocks {
        let collider = ColliderBuilder::new(at("Collider", place))
            .with_shape(ColliderShape::cuboid(x / 2.0, y / 2.0, z / 2.0));
        base = base.with_child(collider.with_friction(0.6).build(graph));
    }
    RigidBodyBuilder::new(base)
        .with_body_type(kind)
        .build(graph)
        .to_base()
}

/// It turns about its X, between limits in radians.
pub fn hinge(
    graph: &mut Graph,
    place: [f32; 3],
    [fixed, moving]: [Handle<Node>; 2],
    limits: Range<f32>,
) -> Handle<Node> {
    JointBuilder::new(at("Hinge", place))
        .with_params(JointParams::RevoluteJoint(RevoluteJoint {
            limits_enabled: true,
            limits,
        }))
        .with_body1(fixed.to_variant())
        .with_body2(moving.to_variant())
        .with_contacts_enabled(false)
        .with_auto_rebinding_enabled(false)
        .build(graph)
        .to_base()
}

impl Part {
    pub fn path(self) -> String {
        format!("data/kit/{}.rgs", self.as_ref())
    }

    /// At a scale of 1, in metres. A length that is not to be scaled counts as 1.
    pub fn size(self) -> [f32; 3] {
        use Part::*;
        match self {
            Floor => [1.0, 4.0, 1.0],
            Curtain => [4.0, 4.0, 0.2],
            LightPlate | MediumPlate | HeavyPlate | RobotPlate | TriplePlate => [2.0, 1.0, 2.0],
            Door => [3.0, 3.0, 0.4],
            Bridge => [3.0, 0.4, 6.0],
            Piston => [4.0, 1.4, 1.4],
            Ferry => [3.0, 0.4, 3.0],
            Wall | Window | Pit | Lock | Socket | Lever | Lamp | Wiring => [1.0; 3],
        }
    }

    pub fn build(self, art: &Art) -> Scene {
        let mut scene = Scene::new();
        let mut bench = Bench {
            art,
            graph: &mut scene.graph,
            name: art::title(self.as_ref()),
            size: self.size(),
        };
        let root = match self {
            Self::Floor => bench.fixed(Paint::Floor, ([0.0, -0.5, 0.0], [1.0; 3])),
            Self::Wall => bench.fixed(Paint::BuffWall, UNIT),
            Self::Window => bench.fixed(Paint::Window, UNIT),
            Self::Pit => bench.pit(),
            Self::Curtain => bench.curtain(),
            Self::LightPlate => bench.pips(4.0, Paint::LightPlate, 1),
            Self::MediumPlate => bench.pips(20.0, Paint::MediumPlate, 2),
            Self::HeavyPlate => bench.pips(90.0, Paint::HeavyPlate, 3),
            Self::TriplePlate => {
                let marks =
                    [[0.0, 0.18], [-0.16, -0.12], [0.16, -0.12]].map(|[x, z]| [x, z, 0.2, 0.2]);
                bench.plate(14.0, (Paint::LightPlate, art::CREAM), &marks)
            }
            Self::RobotPlate => {
                let limbs = [-1.0, 1.0].map(|side| {
                    [
                        [0.17 * side, 0.05, 0.07, 0.23],
                        [0.06 * side, -0.22, 0.08, 0.23],
                    ]
                });
                let trunk = [[0.0, 0.28, 0.18, 0.15], [0.0, 0.05, 0.2, 0.25]];
                bench.plate(
                    50.0,
                    (Paint::RobotPlate, art::ORANGE),
                    &[limbs.as_flattened(), &trunk].concat(),
                )
            }
            Self::Door => bench.door(),
            Self::Bridge => {
                let mut script = Door::default();
                (*script.travel, *script.stays_open, *script.time) = (Vec3::y() * 2.6, true, 1.4);
                bench.moving(Paint::Bridge, script)
            }
            Self::Piston => bench.moving(Paint::Hazard, Shuttle::default()),
            Self::Ferry => {
                let mut script = Shuttle::default();
                (
                    *script.travel,
                    *script.out_time,
                    *script.far_time,
                    *script.back_time,
                ) = (Vec3::z() * 6.0, 3.0, 1.5, 3.0);
                bench.moving(Paint::Ferry, script)
            }
            Self::Lock => bench.socket(TokenKind::Key, Paint::GoldFrame),
            Self::Socket => bench.socket(TokenKind::Core, Paint::TealFrame),
            Self::Lever => bench.lever(),
            Self::Lamp => bench.lamp(),
            Self::Wiring => {
                let (root, mut script) = (
                    pivot(bench.graph, Handle::NONE, &bench.name, [0.0; 3]),
                    Wiring::default(),
                );
                [*script.dark, *script.lit] =
                    [("Dark", Paint::Wire), ("Lit", Paint::LitWire)].map(|(name, paint)| {
                        let sample = art.cube(bench.graph, root, name, paint, UNIT);
                        bench.graph[sample].set_visibility(false);
                        sample
                    });
                bench.graph[root].add_script(script);
                root
            }
        };
        scene.graph[root].set_scale(self.size().into());
        game::Block::settle(&mut scene.graph, root);
        rooted_at(scene, root)
    }
}
