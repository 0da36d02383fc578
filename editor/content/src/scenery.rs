//! The prefabs that make the works a works. They are only to be looked at, and face +Z.

use crate::{
    art::{self, Art, Block, Finish, span},
    geometry::Geometry,
    paint::STEEL,
    prefabs::rooted_at,
    robot,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    scene::Scene,
};
use game::Machine;
use knockabout_support::scene::space::Vec3;
use std::f32::consts::TAU;
use strum_macros::{AsRefStr, EnumIter};

const BRASS: Color = Color::opaque(168, 136, 84);
const CARD: Color = Color::opaque(176, 144, 108);

#[derive(Clone, Copy, PartialEq, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Scenery {
    /// An unfinished robot that hangs from its origin.
    HangingRobot,
    /// Each of these two is 2 m across, and turns.
    Gear,
    Fan,
    /// Shelves of parcels and spare heads, 4 m wide.
    Rack,
    Press,
    /// A trolley with a giant's head on its hook, which runs 10 m along X.
    Crane,
    /// Sheds and chimneys, 40 m wide.
    Skyline,
}

type Parts = Vec<(Finish, Geometry)>;

fn plain(colour: Color, blocks: impl IntoIterator<Item = Block>) -> (Finish, Geometry) {
    (Finish::Plain(colour), Geometry::boxes(blocks))
}

/// `count` beams about the origin, each between two points given as a radius and a share of their spacing.
fn radial(geometry: &mut Geometry, count: u8, ends: [(f32, f32); 2], girth: [f32; 2]) {
    for index in 0..count {
        let [from, to] = ends.map(|(radius, share)| {
            let (sin, cos) = (TAU * (f32::from(index) + share) / f32::from(count)).sin_cos();
            [radius * cos, radius * sin]
        });
        geometry.add_beam(from, to, girth);
    }
}

fn gear() -> Parts {
    let mut wheel = Geometry::default();
    radial(&mut wheel, 12, [(0.76, -0.06), (0.76, 1.06)], [0.2, 0.16]);
    radial(&mut wheel, 12, [(0.8, 0.5), (1.03, 0.5)], [0.2, 0.15]);
    radial(&mut wheel, 6, [(0.0, 0.0), (0.72, 0.0)], [0.12, 0.1]);
    vec![
        (Finish::Plain(BRASS), wheel),
        plain(art::INK, [([0.0; 3], [0.3; 3])]),
    ]
}

fn fan() -> Parts {
    let (mut blades, mut ring) = (Geometry::default(), Geometry::default());
    radial(&mut blades, 5, [(0.1, 0.0), (0.88, 0.25)], [0.34, 0.04]);
    radial(&mut ring, 24, [(1.0, -0.05), (1.0, 1.05)], [0.1, 0.2]);
    radial(&mut ring, 2, [(0.0, 0.0), (0.15, 0.0)], [0.3, 0.2]);
    vec![
        (Finish::Plain(STEEL), blades),
        (Finish::Plain(art::INK), ring),
    ]
}

fn rack() -> Parts {
    let posts = [-2.0, 2.0].map(|x| ([x, 2.4, 0.0], [0.12, 4.8, 1.2]));
    let shelves = [1.2, 2.4, 3.6].map(|y| ([0.0, y, 0.0], [4.0, 0.1, 1.2]));
    let row = |y: f32, size: [f32; 3], count: u8| {
        (0..count).map(move |index| {
            (
                [
                    (f32::from(index) + 0.5) * 3.8 / f32::from(count) - 1.9,
                    y + size[1] / 2.0,
                    0.0,
                ],
                size,
            )
        })
    };
    vec![
        plain(STEEL, posts.into_iter().chain(shelves)),
        plain(
            CARD,
            row(0.0, [1.1, 0.9, 1.0], 3).chain(row(3.65, [0.8, 0.7, 0.9], 4)),
        ),
        plain(
            art::CREAM,
            [1.25, 2.45]
                .into_iter()
                .flat_map(|y| row(y, [0.66, 0.5, 0.8], 4)),
        ),
        plain(
            art::INK,
            [1.33, 2.53]
                .into_iter()
                .flat_map(|y| row(y, [0.52, 0.34, 0.84], 4)),
        ),
    ]
}

fn skyline() -> Parts {
    let sheds = [
        (-15.0, 10.0, 7.0),
        (-4.0, 9.0, 11.0),
        (7.0, 12.0, 6.0),
        (17.0, 6.0, 14.0),
    ];
    let chimneys = [(-17.0, 19.0), (-11.0, 16.0), (3.0, 24.0), (10.0, 17.0)];
    let lights = sheds
        .into_iter()
        .flat_map(|(x, width, height): (f32, f32, f32)| {
            [-0.3, 0.0, 0.3].map(|share| ([x + share * width, height - 2.2, 0.0], [1.0, 1.6, 6.1]))
        });
    let haze = Color::opaque(112, 116, 136);
    vec![
        (
            Finish::Glowing(Color::opaque(214, 186, 130)),
            Geometry::boxes(lights),
        ),
        plain(
            haze,
            sheds.map(|(x, width, height)| ([x, height / 2.0, 0.0], [width, height, 6.0])),
        ),
        plain(
            haze.lerp(art::BRICK, 0.3),
            chimneys.map(|(x, height)| ([x, height / 2.0, 0.0], [1.5, height, 1.5])),
        ),
        plain(
            art::CREAM,
            chimneys.map(|(x, height)| ([x, height - 1.2, 0.0], [1.7, 0.7, 1.7])),
        ),
    ]
}

impl Scenery {
    pub fn path(self) -> String {
        format!("data/scenery/{}.rgs", self.as_ref())
    }

    pub fn build(self, art: &Art) -> Scene {
        let mut scene = Scene::new();
        let (graph, name) = (&mut scene.graph, art::title(self.as_ref()));
        let parts = match self {
            Self::HangingRobot => {
                let mut parts = robot::statue(1.0, [0.0, -2.3, 0.0], |_| true);
                parts.push(plain(
                    STEEL,
                    [
                        span([-0.03, -1.0, -0.28], [0.03, 0.0, -0.22]),
                        ([0.0, 0.0, -0.25], [0.3, 0.2, 0.3]),
                    ],
                ));
                parts
            }
            Self::Gear => gear(),
            Self::Fan => fan(),
            Self::Rack => rack(),
            Self::Press => {
                let columns = [-1.3, 1.3].map(|x| ([x, 2.6, 0.0], [0.5, 5.2, 1.2]));
                vec![plain(
                    art::INK,
                    columns.into_iter().chain([
                        ([0.0, 4.8, 0.0], [3.2, 1.0, 1.5]),
                        ([0.0, 0.7, 0.0], [2.4, 1.4, 1.6]),
                    ]),
                )]
            }
            Self::Crane => {
                let trolley = [
                    ([0.0, -0.2, 0.0], [1.6, 0.6, 1.0]),
                    ([0.0, -0.9, 0.0], [0.06, 1.4, 0.06]),
                ];
                let mut parts = robot::statue(4.0, [0.0, -8.4, 0.0], |bone| bone == "head");
                parts.push(plain(art::INK, trolley));
                parts
            }
            Self::Skyline => skyline(),
        };
        let root = art.model(graph, Handle::NONE, &name, parts);
        let (mut machine, mut moving) = (Machine::default(), root);
        match self {
            Self::Gear => *machine.spin = 20.0,
            Self::Fan => *machine.spin = 150.0,
            Self::Crane => (*machine.travel, *machine.period) = (Vec3::x() * 10.0, 24.0),
            Self::Press => {
                let ram = [
                    plain(STEEL, [([0.0, 5.2, 0.0], [0.5, 3.0, 0.5])]),
                    plain(BRASS, [([0.0, 3.5, 0.0], [1.9, 0.7, 1.3])]),
                ];
                moving = art.model(graph, root, "Ram", ram);
                (*machine.travel, *machine.period) = (Vec3::y() * -1.7, 2.4);
            }
            Self::HangingRobot | Self::Rack | Self::Skyline => return rooted_at(scene, root),
        }
        graph[moving].add_script(machine);
        rooted_at(scene, root)
    }
}
