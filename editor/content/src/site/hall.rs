//! The building that a room is in: its walls, its windows and its roof.

use super::{Emblem, End, FOOTING, Outlook, Site};
use crate::{
    Result,
    art::{self, Finish, span},
    geometry::Geometry,
    kit::Part,
    paint::Paint,
};
use fyrox::core::color::Color;
use fyrox::graph::SceneGraph;
use knockabout_support::scene::space::{Quat, Vec3};

/// In metres: how far the building goes on beyond each side wall, and the height of a sill.
pub const AISLE: f32 = 10.0;
const SILL: f32 = 1.2;
/// About how far apart the trusses are, in metres.
const BAY: f32 = 5.0;

/// Its shape across the room.
#[derive(Clone, Copy)]
pub enum Roof {
    Flat,
    Gable,
    /// Flat, with a raised lantern down the middle.
    Lantern,
    Vault,
    Sawtooth,
    /// Flat, with sloping shoulders.
    Mansard,
}

/// Each is red, green and blue.
#[derive(Clone, Copy)]
pub struct Light {
    pub ambient: [u8; 3],
    pub sun: [u8; 3],
    pub sky: [u8; 3],
}

impl Light {
    pub fn colours(self) -> [Color; 3] {
        [self.ambient, self.sun, self.sky].map(|[red, green, blue]| Color::opaque(red, green, blue))
    }
}

pub struct Hall {
    /// What its sign says.
    pub name: &'static str,
    /// In metres: from the middle line to each side wall, and the height of those.
    pub half_width: f32,
    pub eaves: f32,
    pub roof: Roof,
    pub wall: Paint,
    pub glazing: Paint,
    pub light: Light,
    /// What the windows on the left and on the right show.
    pub outlooks: [Outlook; 2],
    pub emblem: Emblem,
}

impl Hall {
    /// From the right eaves to the left: each corner's X and Y, and whether the panel after it is glazed.
    fn profile(&self) -> Vec<([f32; 2], bool)> {
        let half: &[(f32, f32, bool)] = match self.roof {
            Roof::Flat => &[
                (1.0, 0.0, false),
                (0.55, 0.0, true),
                (0.4, 0.0, false),
                (0.0, 0.0, false),
            ],
            Roof::Gable => &[
                (1.0, 0.0, false),
                (0.55, 1.6, true),
                (0.2, 2.85, false),
                (0.0, 3.6, false),
            ],
            Roof::Lantern => &[
                (1.0, 0.0, false),
                (0.4, 0.6, true),
                (0.36, 3.0, false),
                (0.0, 3.6, false),
            ],
            Roof::Vault => &[
                (1.0, 0.0, false),
                (0.87, 2.0, false),
                (0.62, 3.4, true),
                (0.3, 4.2, false),
                (0.0, 4.4, false),
            ],
            Roof::Mansard => &[(1.0, 0.0, true), (0.6, 2.4, false), (0.0, 2.4, false)],
            Roof::Sawtooth => &[
                (1.0, 0.0, false),
                (0.6, 2.2, true),
                (0.5, 0.0, false),
                (0.1, 2.2, true),
                (0.0, 0.0, false),
            ],
        };
        let corner = |share: f32, rise: f32| [share * self.half_width, self.eaves + rise];
        let right = half
            .iter()
            .map(|&(share, rise, is_glazed)| (corner(-share, rise), is_glazed));
        let mirrored = half
            .windows(2)
            .rev()
            .map(|pair| (corner(pair[1].0, pair[1].1), pair[0].2));
        let repeated = half
            .iter()
            .map(|&(share, rise, is_glazed)| (corner(1.0 - share, rise), is_glazed));
        let right = right.take(half.len() - 1);
        match self.roof {
            Roof::Sawtooth => right.chain(repeated).collect(),
            _ => right
                .chain(mirrored)
                .chain([(corner(1.0, 0.0), false)])
                .collect(),
        }
    }

    /// The height of its end walls, in metres.
    pub fn ridge(&self) -> f32 {
        self.profile()
            .iter()
            .map(|corner| corner.0[1])
            .fold(0.0, f32::max)
            + 0.5
    }
}

impl Site<'_> {
    fn side_wall(&mut self, side: f32, [from, to]: [f32; 2], piers: &[f32]) -> Result<()> {
        let Hall {
            half_width,
            eaves,
            wall,
            ..
        } = *self.hall;
        let (x, head) = (half_width * side, eaves - 1.4);
        self.solid(
            "Side wall",
            wall,
            span([x, FOOTING, from], [x + side, SILL, to]),
        )?;
        self.fixture(
            Part::Window,
            "Windows",
            span([x, SILL, from], [x + side, head, to]),
        )?;
        self.solid(
            "Upper wall",
            wall,
            span([x, head, from], [x + side, eaves + 0.3, to]),
        )?;
        for &z in piers {
            self.trim(
                "Pier",
                wall,
                (
                    [x + 0.1 * side, (eaves + FOOTING) / 2.0, z],
                    [0.28, eaves - FOOTING, 1.0],
                ),
            );
        }
        Ok(())
    }

    fn roof(&mut self, [from, to]: [f32; 2], piers: &[f32]) -> Result<()> {
        let (profile, eaves, mut truss) = (
            self.hall.profile(),
            self.hall.eaves - 0.15,
            Geometry::default(),
        );
        truss.add_beam(
            [-self.hall.half_width, eaves],
            [self.hall.half_width, eaves],
            [0.2, 0.2],
        );
        let roof = self.pivot("Roof", [0.0; 3]);
        for pair in profile.windows(2) {
            let [(start, is_glazed), (end, _)] = [pair[0], pair[1]];
            let way = Vec3::new(end[0] - start[0], end[1] - start[1], 0.0);
            let turn = Quat::from_scaled_axis(Vec3::z() * way.y.atan2(way.x));
            let centre = Vec3::new(start[0], start[1], (from + to) / 2.0)
                + way / 2.0
                + turn * Vec3::y() * 0.2;
            let paint = if is_glazed {
                self.hall.glazing
            } else {
                Paint::Roof
            };
            let panel = self.turned(
                "Panel",
                paint,
                (centre.into(), [way.norm() + 0.05, 0.4, to - from]),
                turn,
            )?;
            self.scene.graph.link_nodes(panel, roof);
            truss.add_beam(start, end, [0.3, 0.18]);
            if end[1] > eaves + 1.0 {
                truss.add_beam(end, [end[0], eaves], [0.1, 0.1]);
                truss.add_beam(end, [start[0], eaves], [0.1, 0.1]);
            }
        }
        let graph = &mut self.scene.graph;
        let first = self
            .art
            .model(graph, roof, "Truss", [(Finish::Plain(art::INK), truss)]);
        // Its shadow would pass for a wire.
        graph[first].set_cast_shadows(false);
        graph[first].set_position(Vec3::z() * (from + 0.1));
        for &z in piers.iter().chain(&[to - 0.1]) {
            let (copy, _) = graph.copy_node_inplace(first, &mut |_, _| true);
            graph.link_nodes(copy, roof);
            graph[copy].set_position(Vec3::z() * z);
        }
        Ok(())
    }

    /// The whole building about the floor between two values of Z.
    pub fn hall(&mut self, [from, to]: [f32; 2], [back, front]: [End; 2]) -> Result<()> {
        self.end_wall("Back wall", back, [from, from - 1.0])?;
        self.end_wall("Front wall", front, [to, to + 1.0])?;
        let bays = ((to - from) / BAY).round();
        let piers: Vec<_> = (1..bays as u8)
            .map(|bay| from + (to - from) * f32::from(bay) / bays)
            .collect();
        for (side, outlook) in [1.0, -1.0].into_iter().zip(self.hall.outlooks) {
            self.side_wall(side, [from, to], &piers)?;
            self.outlook(outlook, side, [from, to])?;
        }
        self.roof([from, to], &piers)?;
        self.dress_ends([from, to])
    }
}
