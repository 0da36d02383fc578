//! Where each part is put together, at a size of one metre each way.

use super::{UNIT, body, hinge, pivot};
use crate::{
    art::{self, Art, Block, Finish, at},
    geometry::Geometry,
    paint::Paint,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        graph::Graph,
        light::{BaseLightBuilder, spot::SpotLightBuilder},
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use game::{Door, Lever, PressurePlate, Socket, TokenKind};
use knockabout_support::scene::space::Vec3;
use whalium::{Mass, ResetZone, Whalium, ZoneShape};

pub struct Bench<'a> {
    pub art: &'a Art,
    pub graph: &'a mut Graph,
    pub name: String,
    pub size: [f32; 3],
}

impl Bench<'_> {
    /// A body whose collider and mesh are given in shares of the part's size.
    pub fn scaled(
        &mut self,
        kind: RigidBodyType,
        solid: Block,
        paint: Paint,
        mesh: Block,
    ) -> Handle<Node> {
        let root = body(self.graph, &self.name, kind, [0.0; 3], &[solid]);
        let collider = self.graph[root].children()[0];
        self.graph[collider].set_scale(solid.1.into());
        self.art.cube(self.graph, root, "Mesh", paint, mesh);
        self.graph[root].add_script(game::Block::default());
        root
    }

    pub fn fixed(&mut self, paint: Paint, block: Block) -> Handle<Node> {
        self.scaled(RigidBodyType::Static, block, paint, block)
    }

    pub fn moving(
        &mut self,
        paint: Paint,
        script: impl fyrox::script::ScriptTrait,
    ) -> Handle<Node> {
        let root = self.scaled(RigidBodyType::KinematicPositionBased, UNIT, paint, UNIT);
        self.graph[root].add_script(script);
        root
    }

    pub fn lights(&mut self, root: Handle<Node>, paint: Paint, block: Block) -> Handle<Node> {
        let lights = self.art.cube(self.graph, root, "Lights", paint, block);
        self.graph[lights].set_visibility(false);
        lights
    }

    /// Its origin is level with the floor about it.
    pub fn pit(&mut self) -> Handle<Node> {
        let bottom = ([0.0, -3.5, 0.0], [1.0; 3]);
        let root = self.scaled(RigidBodyType::Static, bottom, Paint::Pit, bottom);
        self.art.cube(
            self.graph,
            root,
            "Rim",
            Paint::PitRim,
            ([0.0; 3], [1.0, 0.05, 1.0]),
        );
        let zone = pivot(self.graph, root, "Zone", [0.0, -2.3, 0.0]);
        self.graph[zone].add_script(ResetZone::new(ZoneShape::Box, Vec3::new(1.0, 1.4, 1.0)));
        root
    }

    pub fn curtain(&mut self) -> Handle<Node> {
        let root = pivot(self.graph, Handle::NONE, &self.name, [0.0; 3]);
        let mut zone = ResetZone::new(ZoneShape::Box, self.size.into());
        *zone.spares_standing = true;
        self.graph[root].add_script(zone);
        self.art
            .cube(self.graph, root, "Haze", Paint::Haze, ([0.0; 3], [0.99; 3]));
        self.art
            .cube(self.graph, root, "Rim", Paint::TealFrame, UNIT);
        root
    }

    /// Its collider is flush with the floor, so that a dragged prop does not catch on it. Each mark is
    /// its X, its Z, its width and its depth, as shares of the plate.
    pub fn plate(
        &mut self,
        needs: f32,
        (paint, ink): (Paint, Color),
        marks: &[[f32; 4]],
    ) -> Handle<Node> {
        let (solid, pad) = (
            ([0.0, -0.0995, 0.0], [1.0, 0.2, 1.0]),
            ([0.0; 3], [1.0, 0.05, 1.0]),
        );
        let root = self.scaled(RigidBodyType::Static, solid, paint, pad);
        let marks = marks
            .iter()
            .map(|&[x, z, width, depth]| ([x, 0.0, z], [width, 0.065, depth]));
        self.art.model(
            self.graph,
            root,
            "Marking",
            [(Finish::Plain(ink), Geometry::boxes(marks))],
        );
        let mut script = PressurePlate::default();
        (*script.needs, *script.lights) = (needs, self.lights(root, Paint::LitFrame, pad));
        self.graph[root].add_script(script);
        root
    }

    pub fn pips(&mut self, needs: f32, paint: Paint, count: u8) -> Handle<Node> {
        let pip = |pip: u8| {
            [
                (f32::from(pip) - f32::from(count - 1) / 2.0) * 0.22,
                0.0,
                0.14,
                0.14,
            ]
        };
        self.plate(
            needs,
            (paint, art::CREAM),
            &(0..count).map(pip).collect::<Vec<_>>(),
        )
    }

    pub fn door(&mut self) -> Handle<Node> {
        let mut script = Door::default();
        *script.travel = Vec3::y() * -3.02;
        let root = self.moving(Paint::Door, script);
        let arrow = [0.0, 1.0, 2.0].map(|row| {
            (
                [0.0, 0.13 - 0.13 * row, 0.0],
                [0.5 - 0.18 * row, 0.08, 1.15],
            )
        });
        self.art.model(
            self.graph,
            root,
            "Arrow",
            [(Finish::Glowing(art::CREAM), Geometry::boxes(arrow))],
        );
        root
    }

    pub fn socket(&mut self, takes: TokenKind, paint: Paint) -> Handle<Node> {
        let root = pivot(self.graph, Handle::NONE, &self.name, [0.0; 3]);
        let (mut script, cage) = (Socket::default(), ([0.0; 3], [0.8; 3]));
        self.art.cube(self.graph, root, "Cage", paint, cage);
        (*script.takes, *script.lights) = (takes, self.lights(root, Paint::LitFrame, cage));
        self.graph[root].add_script(script);
        root
    }

    /// It stands upright on its origin, and is thrown towards +Z.
    pub fn lever(&mut self) -> Handle<Node> {
        const AXLE: f32 = 0.35;
        let root = pivot(self.graph, Handle::NONE, &self.name, [0.0; 3]);
        let plinth = ([0.0, 0.15, 0.25], [0.7, 0.3, 1.3]);
        let base = body(
            self.graph,
            "Base",
            RigidBodyType::Static,
            [0.0; 3],
            &[plinth],
        );
        self.art.cube(self.graph, base, "Mesh", Paint::Dark, plinth);
        let mut guide = Geometry::default();
        for (from, to) in [
            ([0.0, AXLE], [0.0, 1.15]),
            ([0.0, 1.15], [0.36, 1.08]),
            ([0.36, 1.08], [0.63, 0.85]),
            ([0.63, 0.85], [0.0, AXLE]),
        ] {
            guide.add_beam(from, to, [0.06, 0.05]);
        }
        let guide = self.art.model(
            self.graph,
            base,
            "Guide",
            [(Finish::Plain(art::CREAM), guide.moved([0.0, 0.0, 0.14]))],
        );
        self.graph[guide].set_rotation(art::yaw(-90.0));
        let arrow = [0.0, 1.0, 2.0, 3.0]
            .map(|row| ([0.0, 0.0, 1.1 + 0.2 * row], [1.1 - 0.3 * row, 0.06, 0.2]));
        self.art.model(
            self.graph,
            base,
            "Arrow",
            [(Finish::Glowing(art::CREAM), Geometry::boxes(arrow))],
        );
        let (shaft, grip) = (
            ([0.0; 3], [0.12, 1.4, 0.12]),
            ([0.0, 0.7, 0.0], [0.6, 0.22, 0.22]),
        );
        let arm = body(
            self.graph,
            "Arm",
            RigidBodyType::Dynamic,
            [0.0, AXLE + 0.7, 0.0],
            &[shaft, grip],
        );
        self.art.cube(self.graph, arm, "Shaft", Paint::Steel, shaft);
        self.art.mesh(
            self.graph,
            arm,
            "Handle",
            Finish::Glowing(art::BRICK),
            0.06,
            &[grip],
        );
        let rigid = self.graph[arm].as_rigid_body_mut();
        rigid.set_gravity_scale(0.0);
        rigid.set_ang_damping(8.0);
        self.graph[arm].add_script(Whalium::with_mass(Mass::Medium));
        let joint = hinge(self.graph, [0.0, AXLE, 0.0], [base, arm], 0.0..0.9);
        for part in [base, arm, joint] {
            self.graph.link_nodes(part, root);
        }
        let mut script = Lever::default();
        (*script.arm, *script.lights) = (arm, self.lights(root, Paint::LitFrame, plinth));
        self.graph[root].add_script(script);
        root
    }

    /// Its origin is the bulb, and its flex is 6 m long.
    pub fn lamp(&mut self) -> Handle<Node> {
        let shade = [
            ([0.0, 0.12, 0.0], [0.9, 0.14, 0.9]),
            ([0.0, 0.28, 0.0], [0.45, 0.2, 0.45]),
            ([0.0, 3.1, 0.0], [0.04, 5.6, 0.04]),
        ];
        let bulb = [([0.0; 3], [0.6, 0.14, 0.6])];
        let parts = [
            (Finish::Glowing(Color::WHITE), Geometry::boxes(bulb)),
            (Finish::Plain(art::INK), Geometry::boxes(shade)),
        ];
        let root = self.art.model(self.graph, Handle::NONE, &self.name, parts);
        let light = BaseLightBuilder::new(at("Light", [0.0, -0.1, 0.0]).with_cast_shadows(false))
            .with_color(Color::opaque(255, 236, 200))
            .with_intensity(6.0)
            .with_scatter_enabled(false);
        let light = SpotLightBuilder::new(light)
            .with_distance(9.0)
            .with_hotspot_cone_angle(0.7)
            .with_falloff_angle_delta(0.4)
            .build(self.graph);
        self.graph.link_nodes(light, root);
        root
    }
}
