//! A scene under construction, with the parts that every room is made of. Forwards is +Z, so +X is
//! to the player's left.

mod actors;
mod devices;
mod shell;

pub use actors::JOLT;
pub use devices::Load;
pub use shell::{End, HALF_WIDTH, PORCH};

use crate::art::{self, Art, Block, Finish, at, edges, span};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        collider::{ColliderBuilder, ColliderShape},
        joint::{JointBuilder, JointParams, RevoluteJoint},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
    script::ScriptTrait,
};
use knockabout_support::scene::space::{Quat, Vec3};
use whalium::{ResetZone, ZoneShape};

/// How far down floors and walls go, in metres.
const FOOTING: f32 = -4.0;
const GLASS: Finish = Finish::Clear(Color { a: 45, ..art::ICE });
/// Whatever resets a prop is filled with this.
const HAZE: Finish = Finish::Clear(Color { a: 70, ..art::ROSE });

pub struct Site<'a> {
    pub art: &'a Art,
    pub scene: Scene,
    /// Holds what only stands there, to keep the editor's list short.
    structure: Handle<Node>,
}

impl<'a> Site<'a> {
    pub fn new(art: &'a Art) -> Self {
        let mut site = Self {
            art,
            scene: Scene::new(),
            structure: Handle::NONE,
        };
        site.structure = site.pivot("Structure", [0.0; 3]);
        site
    }

    pub fn finish(mut self) -> Scene {
        // Last, so that the actors and devices head the editor's list.
        let root = self.scene.graph.get_root();
        self.scene.graph.link_nodes(self.structure, root);
        crate::prefabs::set_sky(&mut self.scene);
        self.scene
    }

    pub fn pivot(&mut self, name: &str, position: [f32; 3]) -> Handle<Node> {
        PivotBuilder::new(at(name, position))
            .build(&mut self.scene.graph)
            .to_base()
    }

    pub fn scripted(
        &mut self,
        name: &str,
        position: [f32; 3],
        script: impl ScriptTrait,
    ) -> Handle<Node> {
        let node = self.pivot(name, position);
        self.scene.graph[node].add_script(script);
        node
    }

    pub fn script<T: ScriptTrait>(&mut self, node: Handle<Node>) -> &mut T {
        self.scene
            .graph
            .try_get_script_of_mut(node)
            .expect("the room asks only for scripts that it added")
    }

    pub fn mesh(
        &mut self,
        parent: Handle<Node>,
        name: &str,
        finish: Finish,
        blocks: &[Block],
    ) -> Handle<Node> {
        self.art
            .mesh(&mut self.scene.graph, parent, name, finish, 0.04, blocks)
    }

    /// Something to look at, with no collider.
    pub fn trim(&mut self, name: &str, finish: Finish, blocks: &[Block]) {
        self.mesh(self.structure, name, finish, blocks);
    }

    /// A body at `centre` with a box collider for each block, and no mesh.
    pub fn body(
        &mut self,
        name: &str,
        kind: RigidBodyType,
        centre: [f32; 3],
        blocks: &[Block],
    ) -> Handle<Node> {
        let graph = &mut self.scene.graph;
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

    /// A body with a box collider and a mesh, which a designer can move as one.
    pub fn block(
        &mut self,
        name: &str,
        kind: RigidBodyType,
        finish: Finish,
        (centre, size): Block,
    ) -> Handle<Node> {
        let body = self.body(name, kind, centre, &[([0.0; 3], size)]);
        self.mesh(body, "Mesh", finish, &[([0.0; 3], size)]);
        body
    }

    pub fn solid(&mut self, name: &str, finish: Finish, block: Block) -> Handle<Node> {
        let body = self.block(name, RigidBodyType::Static, finish, block);
        self.scene.graph.link_nodes(body, self.structure);
        body
    }

    /// It turns about X, between limits in radians.
    pub fn hinge(
        &mut self,
        place: [f32; 3],
        [fixed, moving]: [Handle<Node>; 2],
        limits: std::ops::Range<f32>,
    ) -> Handle<Node> {
        let limits = RevoluteJoint {
            limits_enabled: true,
            limits,
        };
        JointBuilder::new(art::at("Hinge", place))
            .with_params(JointParams::RevoluteJoint(limits))
            .with_body1(fixed.to_variant())
            .with_body2(moving.to_variant())
            .with_contacts_enabled(false)
            .with_auto_rebinding_enabled(false)
            .build(&mut self.scene.graph)
            .to_base()
    }

    /// Between two corners given as X and Z, up to the height `top`.
    pub fn floor(&mut self, name: &str, [x, z]: [f32; 2], [far_x, far_z]: [f32; 2], top: f32) {
        let colour = if top > 0.0 { art::SLATE } else { art::SAND };
        self.solid(
            name,
            Finish::Tiled(colour),
            span([x, FOOTING, z], [far_x, top, far_z]),
        );
    }

    /// A slab whose top runs from the middle of one edge to the middle of the other.
    pub fn slope(
        &mut self,
        name: &str,
        finish: Finish,
        from: [f32; 3],
        to: [f32; 3],
        [width, depth]: [f32; 2],
    ) {
        let way = Vec3::from(to) - Vec3::from(from);
        // Never facing backwards, which the engine misreads.
        let ahead = if way.z < -0.01 { -way } else { way };
        let rotation = Quat::face_towards(&ahead, &Vec3::y());
        let centre = Vec3::from(from) + way / 2.0 - rotation * Vec3::y() * depth / 2.0;
        let slab = self.solid(name, finish, (centre.into(), [width, depth, way.norm()]));
        self.scene.graph[slab].set_rotation(rotation);
    }

    /// A glass case that is open at the bottom, and at the top unless it has a `lid`.
    pub fn case(
        &mut self,
        name: &str,
        kind: RigidBodyType,
        (centre, size): Block,
        lid: Option<f32>,
    ) -> Handle<Node> {
        let pane = |axis: usize, side: f32, thickness: f32| {
            let place = Vec3::ith(axis, side * (size[axis] - thickness) / 2.0);
            (
                place.into(),
                (Vec3::from(size) + Vec3::ith(axis, thickness - size[axis])).into(),
            )
        };
        let walls =
            [(0, 1.0), (0, -1.0), (2, 1.0), (2, -1.0)].map(|(axis, side)| pane(axis, side, 0.15));
        let panes: Vec<Block> = walls
            .into_iter()
            .chain(lid.map(|thickness| pane(1, 1.0, thickness)))
            .collect();
        let case = self.body(name, kind, centre, &panes);
        self.mesh(
            case,
            "Glass",
            GLASS,
            &[([0.0; 3], size.map(|side| side - 0.04))],
        );
        self.mesh(
            case,
            "Frame",
            Finish::Plain(art::CREAM),
            &edges(([0.0; 3], size), 0.12),
        );
        case
    }

    pub fn zone(&mut self, name: &str, (centre, size): Block) -> Handle<Node> {
        self.scripted(name, centre, ResetZone::new(ZoneShape::Box, size.into()))
    }

    /// A sheet of light that resets props, and lets the player through.
    pub fn curtain(&mut self, (centre, size): Block) -> Handle<Node> {
        let zone = self.zone("Curtain", (centre, size));
        self.mesh(
            zone,
            "Haze",
            Finish::Clear(Color { a: 70, ..art::TEAL }),
            &[([0.0; 3], [size[0], size[1], 0.02])],
        );
        self.mesh(
            zone,
            "Rim",
            Finish::Glowing(art::TEAL),
            &edges(([0.0; 3], [size[0], size[1], 0.08]), 0.08),
        );
        zone
    }

    /// Fills a gap in the floor, between two corners given as X and Z.
    pub fn pit(&mut self, [x, z]: [f32; 2], [far_x, far_z]: [f32; 2]) {
        self.solid(
            "Pit bottom",
            Finish::Glowing(art::ROSE),
            span([x, FOOTING, z], [far_x, -3.0, far_z]),
        );
        let (centre, size) = span([x, -3.0, z], [far_x, -1.6, far_z]);
        let pit = self.zone("Pit", (centre, size));
        self.mesh(
            pit,
            "Haze",
            HAZE,
            &[([0.0, 1.3, 0.0], [size[0], 0.02, size[2]])],
        );
        let lining = [-0.5, 0.5].map(|side| {
            [
                ([side * size[0], 0.75, 0.0], [0.06, 2.9, size[2]]),
                ([0.0, 0.75, side * size[2]], [size[0], 2.9, 0.06]),
            ]
        });
        self.mesh(
            pit,
            "Lining",
            Finish::Plain(art::INK.lerp(art::ROSE, 0.35)),
            lining.as_flattened(),
        );
        let rim = edges(
            ([0.0, 2.26, 0.0], [size[0] + 0.26, 0.12, size[2] + 0.26]),
            0.12,
        );
        self.mesh(pit, "Rim", Finish::Glowing(art::ROSE), &rim);
    }

    /// The whole floor from the way in to `length`, with a pit right across it.
    pub fn floor_with_gap(&mut self, length: f32, [near, far]: [f32; 2]) {
        self.floor("Near floor", [-HALF_WIDTH, 0.0], [HALF_WIDTH, near], 0.0);
        self.floor("Far floor", [-HALF_WIDTH, far], [HALF_WIDTH, length], 0.0);
        self.pit([-HALF_WIDTH, near], [HALF_WIDTH, far]);
    }

    /// The whole floor between two values of Z, with a pit between two corners given as X and Z.
    pub fn floor_with_hole(
        &mut self,
        [from, to]: [f32; 2],
        [x, z]: [f32; 2],
        [far_x, far_z]: [f32; 2],
    ) {
        self.floor("Floor", [-HALF_WIDTH, from], [x, to], 0.0);
        self.floor("Floor before the pit", [x, from], [HALF_WIDTH, z], 0.0);
        self.floor("Floor behind the pit", [x, far_z], [HALF_WIDTH, to], 0.0);
        self.floor("Floor beside the pit", [far_x, z], [HALF_WIDTH, far_z], 0.0);
        self.pit([x, z], [far_x, far_z]);
    }
}
