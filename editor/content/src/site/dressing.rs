//! What is only looked at: signs, lamps, machinery, and the view from the windows.

use super::{Hall, Site, hall::AISLE};
use crate::{
    Result,
    art::{self, Finish, span, yaw},
    geometry::Geometry,
    kit::{self, Part},
    letters,
    paint::Paint,
    scenery::Scenery,
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use game::{Machine, Stroke};
use knockabout_support::scene::space::Vec3;

/// Between two robots on a line, in metres.
const SPACING: f32 = 3.0;

/// What is beyond a side wall.
#[derive(Clone, Copy, PartialEq)]
pub enum Outlook {
    /// Robots on their way to be finished.
    Line,
    Racks,
    Presses,
    /// The open air.
    Town,
}

/// What is on the front wall, on each side of the sign.
#[derive(Clone, Copy)]
pub enum Emblem {
    Windows,
    Fans,
    Gears,
    Presses,
}

impl Site<'_> {
    /// `heading` is its turn about Y, in degrees.
    pub fn scenery(
        &mut self,
        kind: Scenery,
        place: [f32; 3],
        heading: f32,
        scale: f32,
    ) -> Result<Handle<Node>> {
        let node = self
            .art
            .instance(&mut self.scene, &kind.path(), None, place)?;
        let graph = &mut self.scene.graph;
        graph[node].set_rotation(yaw(heading));
        graph[node].set_uniform_scale(scale);
        Ok(art::under(node, self.scenery, graph))
    }

    /// It casts a pool of light on this X and Z.
    pub fn lamp(&mut self, [x, z]: [f32; 2]) -> Result<()> {
        let lamp = self
            .art
            .instance(&mut self.scene, &Part::Lamp.path(), None, [x, 5.6, z])?;
        self.scene.graph.link_nodes(lamp, self.scenery);
        Ok(())
    }

    /// `side` is that of a pixel, in metres.
    pub fn sign(&mut self, text: &str, place: [f32; 3], heading: f32, side: f32) -> Result<()> {
        let (letters, width) = letters::line(text, side)?;
        let board = Geometry::boxes([([0.0, 0.0, -0.07], [width + 2.0 * side, 8.0 * side, 0.1])]);
        let graph = &mut self.scene.graph;
        let sign = self.art.model(
            graph,
            self.scenery,
            "Sign",
            [
                (Finish::Glowing(art::CREAM), letters),
                (Finish::Plain(art::INK), board),
            ],
        );
        graph[sign].set_position(place.into());
        graph[sign].set_rotation(yaw(heading));
        Ok(())
    }

    /// Robots that hang from a rail about `centre`, and face this `heading` as they go by sideways.
    pub fn line(&mut self, centre: [f32; 3], heading: f32, length: f32) -> Result<()> {
        let count = (length / SPACING).floor();
        let line = kit::pivot(&mut self.scene.graph, self.scenery, "Line", centre);
        self.scene.graph[line].set_rotation(yaw(heading));
        self.cube(
            line,
            "Rail",
            Paint::Dark,
            ([0.0, 0.15, -0.25], [length, 0.25, 0.2]),
        );
        let mut machine = Machine::default();
        (*machine.travel, *machine.stroke, *machine.period) =
            (Vec3::x() * SPACING, Stroke::Endless, 5.0);
        let chain = self.scripted("Chain", [0.0; 3], machine);
        self.scene.graph.link_nodes(chain, line);
        for index in 0..count as u8 {
            let robot = self.scenery(
                Scenery::HangingRobot,
                [(f32::from(index) - count / 2.0) * SPACING, 0.0, 0.0],
                0.0,
                1.0,
            )?;
            self.scene.graph.link_nodes(robot, chain);
        }
        Ok(())
    }

    /// A line that crosses the hall overhead at this Z, and goes on through its walls.
    pub fn line_across(&mut self, z: f32) -> Result<()> {
        self.line(
            [0.0, self.hall.eaves - 0.3, z],
            180.0,
            2.0 * self.hall.half_width + 2.0 * SPACING + 2.0,
        )
    }

    pub(super) fn outlook(
        &mut self,
        outlook: Outlook,
        side: f32,
        [from, to]: [f32; 2],
    ) -> Result<()> {
        let Hall {
            half_width,
            eaves,
            wall,
            glazing,
            ..
        } = *self.hall;
        let (x, middle, inwards) = (
            |out: f32| (half_width + out) * side,
            (from + to) / 2.0,
            -90.0 * side,
        );
        let breadth = if outlook == Outlook::Town {
            40.0
        } else {
            AISLE
        };
        self.trim(
            "Ground",
            Paint::Floor,
            span([x(1.0), -0.2, from], [x(breadth), 0.0, to + 5.0]),
        );
        let mut row = |kind, pitch: f32| {
            let count = ((to - from) / pitch).floor();
            (0..count as u8).try_for_each(|index| {
                let z = middle + (f32::from(index) - (count - 1.0) / 2.0) * pitch;
                let node = self.scenery(kind, [x(3.5), 0.0, z], inwards, 1.0)?;
                // So that they do not all beat together.
                let ram = self.named(node, "Ram");
                if let Ok(machine) = self.scene.graph.try_get_script_of_mut::<Machine>(ram) {
                    *machine.period += 0.3 * f32::from(index);
                }
                Result::Ok(())
            })
        };
        match outlook {
            Outlook::Town => {
                return self
                    .scenery(Scenery::Skyline, [x(26.0), 0.0, middle + 8.0], inwards, 1.4)
                    .map(drop);
            }
            Outlook::Racks => row(Scenery::Rack, 4.5)?,
            Outlook::Presses => row(Scenery::Press, 5.5)?,
            Outlook::Line => self.line([x(3.0), 3.9, middle], inwards, to - from + SPACING)?,
        }
        self.trim(
            "Aisle wall",
            wall,
            span([x(AISLE), 0.0, from], [x(AISLE + 0.5), 2.5, to]),
        );
        self.trim(
            "Aisle windows",
            glazing,
            span([x(AISLE), 2.5, from], [x(AISLE + 0.5), eaves, to]),
        );
        self.trim(
            "Aisle roof",
            Paint::Roof,
            span([x(1.0), eaves, from], [x(AISLE), eaves + 0.3, to]),
        );
        Ok(())
    }

    pub(super) fn dress_ends(&mut self, [from, to]: [f32; 2]) -> Result<()> {
        let Hall {
            name,
            half_width,
            eaves,
            glazing,
            emblem,
            ..
        } = *self.hall;
        self.sign("BOLT WORKS", [0.6, 4.1, from + 0.25], 0.0, 0.075)?;
        self.sign(name, [0.0, 4.6, to - 0.15], 180.0, 0.13)?;
        for side in [-1.0, 1.0] {
            let x = side * (half_width - 2.3);
            match emblem {
                Emblem::Windows => drop(self.trim(
                    "End window",
                    glazing,
                    span([x - 1.5, 1.8, to - 0.05], [x + 1.5, eaves - 0.6, to + 0.05]),
                )),
                Emblem::Fans => {
                    self.trim("Vent", glazing, ([x, 4.2, to], [3.4, 3.4, 0.1]));
                    self.scenery(Scenery::Fan, [x, 4.2, to - 0.2], 180.0, 1.6)?;
                }
                Emblem::Gears => {
                    self.trim(
                        "Furnace",
                        glazing,
                        span([x - 1.8, 0.6, to - 0.05], [x + 1.8, 3.2, to + 0.05]),
                    );
                    self.scenery(Scenery::Gear, [x, 5.2, to - 0.2], 180.0, 2.0)?;
                    let small =
                        self.scenery(Scenery::Gear, [x - 2.0 * side, 7.4, to - 0.2], 180.0, 1.0)?;
                    *self.script::<Machine>(small).spin = -40.0;
                }
                Emblem::Presses => {
                    self.trim(
                        "Furnace",
                        glazing,
                        span([x - 1.2, 1.0, to - 0.05], [x + 1.2, 5.0, to + 0.05]),
                    );
                    self.scenery(Scenery::Press, [x, 0.0, to + 0.3], 180.0, 1.2)?;
                }
            }
        }
        Ok(())
    }
}
