//! The prefabs that rooms are built from. A part's scale is its size in metres.

use crate::{
    art::{self, Art, Block, Finish, at, under},
    geometry::Geometry,
    paint::Paint,
    prefabs::rooted_at,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        joint::{JointBuilder, JointParams, RevoluteJoint},
        light::{BaseLightBuilder, spot::SpotLightBuilder},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use game::{Door, Lever, PressurePlate, Shuttle, Socket, TokenKind, Wiring};
use knockabout_support::scene::space::Vec3;
use std::ops::Range;
use strum_macros::{AsRefStr, EnumIter};
use whalium::{Mass, ResetZone, Whalium, ZoneShape};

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

struct Bench<'a> {
    art: &'a Art,
    graph: &'a mut Graph,
    name: String,
}

impl Bench<'_> {
    /// A body that is scaled to `size`. Its collider and its mesh are given in shares of that.
    fn scaled(
        &mut self,
        kind: RigidBodyType,
        size: [f32; 3],
        solid: Block,
        paint: Paint,
        mesh: Block,
    ) -> Handle<Node> {
        let root = body(self.graph, &self.name, kind, [0.0; 3], &[solid]);
        let collider = self.graph[root].children()[0];
        self.graph[collider].set_scale(solid.1.into());
        self.art.cube(self.graph, root, "Mesh", paint, mesh);
        self.graph[root].set_scale(size.into());
        self.graph[root].add_script(game::Block::default());
        game::Block::fit(self.graph, root);
        root
    }

    fn fixed(&mut self, size: [f32; 3], paint: Paint) -> Handle<Node> {
        self.scaled(RigidBodyType::Static, size, UNIT, paint, UNIT)
    }

    fn moving(
        &mut self,
        size: [f32; 3],
        paint: Paint,
        script: impl fyrox::script::ScriptTrait,
    ) -> Handle<Node> {
        let root = self.scaled(
            RigidBodyType::KinematicPositionBased,
            size,
            UNIT,
            paint,
            UNIT,
        );
        self.graph[root].add_script(script);
        root
    }

    fn lights(&mut self, root: Handle<Node>, paint: Paint, block: Block) -> Handle<Node> {
        let lights = self.art.cube(self.graph, root, "Lights", paint, block);
        self.graph[lights].set_visibility(false);
        lights
    }

    /// Its origin is level with the floor about it.
    fn pit(&mut self) -> Handle<Node> {
        let bottom = ([0.0, -3.5, 0.0], [1.0; 3]);
        let root = self.scaled(
            RigidBodyType::Static,
            [4.0, 1.0, 4.0],
            bottom,
            Paint::Pit,
            bottom,
        );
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

    fn curtain(&mut self) -> Handle<Node> {
        let root = pivot(self.graph, Handle::NONE, &self.name, [0.0; 3]);
        self.graph[root].set_scale(Vec3::new(4.0, 4.0, 0.2));
        let mut zone = ResetZone::new(ZoneShape::Box, Vec3::repeat(1.0));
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
    fn plate(
        &mut self,
        needs: f32,
        (paint, ink): (Paint, Color),
        marks: &[[f32; 4]],
    ) -> Handle<Node> {
        let (solid, pad) = (
            ([0.0, -0.0995, 0.0], [1.0, 0.2, 1.0]),
            ([0.0; 3], [1.0, 0.05, 1.0]),
        );
        let root = self.scaled(RigidBodyType::Static, [2.0, 1.0, 2.0], solid, paint, pad);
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

    fn pips(&mut self, needs: f32, paint: Paint, count: u8) -> Handle<Node> {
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

    fn door(&mut self) -> Handle<Node> {
        let mut script = Door::default();
        *script.travel = Vec3::y() * -3.02;
        let root = self.moving([3.0, 3.0, 0.4], Paint::Door, script);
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

    fn socket(&mut self, takes: TokenKind, paint: Paint) -> Handle<Node> {
        let root = pivot(self.graph, Handle::NONE, &self.name, [0.0; 3]);
        let (mut script, cage) = (Socket::default(), ([0.0; 3], [0.8; 3]));
        self.art.cube(self.graph, root, "Cage", paint, cage);
        (*script.takes, *script.lights) = (takes, self.lights(root, Paint::LitFrame, cage));
        self.graph[root].add_script(script);
        root
    }

    /// It stands upright on its origin, and is thrown towards +Z.
    fn lever(&mut self) -> Handle<Node> {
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
    fn lamp(&mut self) -> Handle<Node> {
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

impl Part {
    pub fn path(self) -> String {
        format!("data/kit/{}.rgs", self.as_ref())
    }

    pub fn build(self, art: &Art) -> Scene {
        let mut scene = Scene::new();
        let mut bench = Bench {
            art,
            graph: &mut scene.graph,
            name: art::title(self.as_ref()),
        };
        let root = match self {
            Self::Floor => bench.fixed([4.0; 3], Paint::Floor),
            Self::Wall => bench.fixed([4.0, 6.0, 1.0], Paint::BuffWall),
            Self::Window => bench.fixed([4.0, 3.0, 0.2], Paint::Window),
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
                bench.moving([3.0, 0.4, 6.0], Paint::Bridge, script)
            }
            Self::Piston => bench.moving([4.0, 1.4, 1.4], Paint::Hazard, Shuttle::default()),
            Self::Ferry => {
                let mut script = Shuttle::default();
                (
                    *script.travel,
                    *script.out_time,
                    *script.far_time,
                    *script.back_time,
                ) = (Vec3::z() * 6.0, 3.0, 1.5, 3.0);
                bench.moving([3.0, 0.4, 3.0], Paint::Ferry, script)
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
        rooted_at(scene, root)
    }
}
