//! The prefab of each kind of prop. Weight shows in size, colour, build and the number of pips.

use crate::{
    art::{self, Art, Block, Finish, at, edges},
    prefabs::rooted_at,
};
use fyrox::scene::{
    Scene,
    collider::{ColliderBuilder, ColliderShape},
    rigidbody::RigidBodyBuilder,
};
use game::{Cargo, Marker, Token, TokenKind};
use knockabout_support::scene::space::Vec3;
use strum_macros::{AsRefStr, EnumIter};
use whalium::{Mass, Moveability, Whalium};

/// Scenes know a prefab's nodes by their order, so that of release 0.1 must stay.
#[derive(Clone, Copy, PartialEq, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Prop {
    LightCrate,
    MediumCrate,
    HeavyCrate,
    FrozenCrate,
    FrozenSlab,
    BoltedSlab,
    StepBlock,
    Orb,
    Key,
    Core,
}

/// A mesh: its name, finish, corner radius and blocks.
type Part = (&'static str, Finish, f32, Vec<Block>);

/// Each pip is a bar right through the prop, and so shows on two faces.
fn pips(count: usize, size: [f32; 3], width: f32) -> Part {
    let bars = (0..3).flat_map(|axis| {
        (0..count).map(move |pip| {
            let offset = (pip as f32 - (count - 1) as f32 / 2.0) * width * 1.55;
            let bar = Vec3::repeat(width) + Vec3::ith(axis, size[axis] - width);
            (
                Vec3::ith(if axis == 0 { 2 } else { 0 }, offset).into(),
                bar.into(),
            )
        })
    });
    ("Pips", Finish::Plain(art::CREAM), 0.012, bars.collect())
}

fn corners(size: [f32; 3], side: f32) -> Vec<Block> {
    let corner = |index: usize| {
        let place =
            |axis: usize| (size[axis] - side) * if index >> axis & 1 == 0 { 0.5 } else { -0.5 };
        ([0, 1, 2].map(place), [side; 3])
    };
    (0..8).map(corner).collect()
}

impl Prop {
    pub fn path(self) -> String {
        format!("data/prefabs/{}.rgs", self.as_ref())
    }

    pub fn name(self) -> String {
        art::title(self.as_ref())
    }

    /// In metres.
    pub fn size(self) -> [f32; 3] {
        match self {
            Self::LightCrate | Self::Core => [0.5; 3],
            Self::MediumCrate => [0.7; 3],
            Self::HeavyCrate | Self::FrozenCrate => [1.0; 3],
            Self::FrozenSlab | Self::BoltedSlab => [1.2, 0.3, 1.2],
            Self::StepBlock => [1.6, 1.0, 1.6],
            Self::Orb => [0.9; 3],
            Self::Key => [0.3, 0.6, 0.12],
        }
    }

    fn script(self) -> Whalium {
        let mut script = Whalium::with_mass(match self {
            Self::MediumCrate => Mass::Medium,
            Self::HeavyCrate | Self::FrozenCrate | Self::StepBlock => Mass::Heavy,
            Self::Orb => Mass::Custom(50.0),
            _ => Mass::Light,
        });
        script.set_moveability(match self {
            Self::FrozenCrate | Self::FrozenSlab => Moveability::StaticUntilInfluenced,
            Self::BoltedSlab => Moveability::Static,
            Self::StepBlock => Moveability::NotPushableByCharacter,
            _ => Moveability::AlwaysMoveable,
        });
        (*script.required, *script.reset_delay) = (self != Self::BoltedSlab, 0.3);
        (*script.reset_below, script.outline.width) = (Some(-12.0), 3.0);
        (*script.no_pick_up, *script.ignore_force_cutoff) = (self == Self::Orb, self == Self::Orb);
        *script.travel_between_streaming_levels = self == Self::Core;
        script
    }

    fn parts(self) -> Vec<Part> {
        use Finish::{Glowing, Plain};
        let size = self.size();
        let whole = ([0.0; 3], size);
        let panels = |colour, radius| {
            (
                "Panels",
                Plain(colour),
                radius,
                vec![([0.0; 3], size.map(|side| side - 0.03))],
            )
        };
        let frost = |side| ("Frost", Glowing(art::ICE), 0.03, corners(size, side));
        let frame = |colour, thickness| ("Frame", Plain(colour), 0.03, edges(whole, thickness));
        match self {
            Self::LightCrate => vec![
                panels(art::GOLD, 0.1),
                (
                    "Band",
                    Plain(art::INK),
                    0.02,
                    vec![
                        ([0.0; 3], [0.49, 0.13, 0.13]),
                        ([0.0; 3], [0.13, 0.49, 0.13]),
                        ([0.0; 3], [0.13, 0.13, 0.49]),
                    ],
                ),
                pips(1, size, 0.08),
            ],
            Self::MediumCrate => vec![
                panels(art::BRICK, 0.03),
                ("Corners", Plain(art::INK), 0.03, corners(size, 0.16)),
                pips(2, size, 0.1),
            ],
            Self::HeavyCrate => vec![
                panels(art::PLUM, 0.03),
                frame(art::INK, 0.17),
                pips(3, size, 0.13),
            ],
            Self::FrozenCrate => vec![panels(art::PLUM, 0.03), frost(0.22), pips(3, size, 0.13)],
            Self::FrozenSlab => vec![panels(art::GOLD, 0.1), frost(0.16), pips(1, size, 0.14)],
            Self::BoltedSlab => vec![
                panels(art::INK, 0.03),
                (
                    "Bolts",
                    Plain(art::SLATE),
                    0.06,
                    corners([1.0, 0.38, 1.0], 0.14),
                ),
            ],
            Self::StepBlock => vec![
                panels(art::PLUM, 0.03),
                frame(art::TEAL, 0.17),
                pips(3, size, 0.16),
            ],
            Self::Orb => {
                let stud = |axis| {
                    (
                        [0.0; 3],
                        (Vec3::repeat(0.24) + Vec3::ith(axis, 0.68)).into(),
                    )
                };
                vec![
                    panels(art::INK, 0.45),
                    (
                        "Studs",
                        Glowing(art::TEAL),
                        0.06,
                        (0..3).map(stud).collect(),
                    ),
                ]
            }
            Self::Key => {
                let bow = edges(([0.0, 0.17, 0.0], [0.3, 0.26, 0.09]), 0.08);
                let blade = [
                    ([0.0, -0.12, 0.0], [0.08, 0.36, 0.08]),
                    ([0.08, -0.25, 0.0], [0.13, 0.07, 0.07]),
                    ([0.07, -0.13, 0.0], [0.1, 0.07, 0.07]),
                ];
                vec![(
                    "Brass",
                    Glowing(art::GOLD),
                    0.02,
                    bow.into_iter().chain(blade).collect(),
                )]
            }
            Self::Core => vec![
                (
                    "Heart",
                    Glowing(art::TEAL),
                    0.2,
                    vec![([0.0; 3], [0.44; 3])],
                ),
                frame(art::CREAM, 0.07),
            ],
        }
    }

    pub fn build(self, art: &Art) -> Scene {
        let mut scene = Scene::new();
        let (graph, [x, y, z]) = (&mut scene.graph, self.size().map(|side| side / 2.0));
        let (shape, bounce, drag) = match self {
            Self::Orb => (ColliderShape::ball(x), 0.0, 1.0),
            _ => (ColliderShape::cuboid(x, y, z), 0.15, 0.0),
        };
        let collider = ColliderBuilder::new(at("Collider", [0.0; 3]))
            .with_shape(shape)
            .with_friction(0.6)
            .with_restitution(bounce)
            .build(graph);
        let body = RigidBodyBuilder::new(
            at(&self.name(), [0.0; 3])
                .with_child(collider)
                .with_script(self.script()),
        )
        .with_ang_damping(drag)
        .with_ccd_enabled(self == Self::Orb)
        .build(graph)
        .to_base();
        for (name, finish, radius, blocks) in self.parts() {
            art.mesh(graph, body, name, finish, radius, &blocks);
        }
        let kind = match self {
            Self::Key => TokenKind::Key,
            Self::Core => TokenKind::Core,
            Self::Orb => TokenKind::Orb,
            _ => return rooted_at(scene, body),
        };
        graph[body].add_script(Token { kind: kind.into() });
        if self != Self::Orb {
            let mut marker = Marker::default();
            *marker.marker = art.mesh(
                graph,
                body,
                "Marker",
                Finish::Glowing(art::ORANGE),
                0.02,
                &[([0.0; 3], [0.13; 3])],
            );
            graph[*marker.marker].set_visibility(false);
            graph[body].add_script(marker);
            graph[body].add_script(Cargo::default());
        }
        rooted_at(scene, body)
    }
}
