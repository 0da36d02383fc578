//! A room's way in, its way out, and its hints.

use super::{FOOTING, Light, Site};
use crate::{
    Result,
    art::{self, span},
    kit::Part,
    paint::Paint,
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use game::{Checkpoint, Door, Exit, Hint, Landmark, Mood, Pearls};
use whalium::ResetZone;

/// In metres, from a room's front wall to the origin of the next room.
pub const PORCH: f32 = 5.0;
const PORCH_HEIGHT: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Wall,
    Doorway,
}

impl Site<'_> {
    /// A wall across the room and its aisles, between two values of Z, the first of which is its inside.
    pub fn end_wall(&mut self, name: &str, end: End, [inside, outside]: [f32; 2]) -> Result<()> {
        let (edge, top, paint) = (
            self.hall.half_width + super::hall::AISLE,
            self.hall.ridge(),
            self.hall.wall,
        );
        if end == End::Wall {
            return self
                .solid(
                    name,
                    paint,
                    span([-edge, FOOTING, inside], [edge, top, outside]),
                )
                .map(drop);
        }
        for side in [-1.0, 1.0] {
            self.solid(
                name,
                paint,
                span([1.5 * side, FOOTING, inside], [edge * side, top, outside]),
            )?;
            self.trim(
                "Door post",
                Paint::Dark,
                ([1.65 * side, 1.5, inside], [0.4, 3.0, 0.3]),
            );
        }
        self.solid(
            "Lintel",
            paint,
            span([-1.5, 3.0, inside], [1.5, top, outside]),
        )?;
        self.trim(
            "Door head",
            Paint::Steel,
            ([0.0, 3.33, inside], [3.7, 0.7, 0.32]),
        );
        self.floor("Threshold", [-1.5, inside], [1.5, outside], 0.0)
    }

    /// The checkpoint, whose name is the room's title, with the hall's light.
    pub fn checkpoint(&mut self, title: &str, z: f32, pearls: Pearls, route: &str) -> Handle<Node> {
        let mut script = Checkpoint::default();
        (*script.pearls, *script.route) = (pearls, route.into());
        script.size.x = 2.0 * self.hall.half_width;
        let checkpoint = self.scripted(title, [0.0, 0.0, z], script);
        self.mood("Mood", self.hall.light, checkpoint);
        checkpoint
    }

    pub fn mood(&mut self, name: &str, light: Light, switch: Handle<Node>) -> Handle<Node> {
        let mut script = Mood::default();
        *script.started_by = switch;
        [*script.ambient, *script.sunlight, *script.sky] = light.colours();
        self.scripted(name, [0.0; 3], script)
    }

    fn shutter(
        &mut self,
        name: &str,
        block: art::Block,
        rise: f32,
        switch: Handle<Node>,
    ) -> Result<()> {
        let shutter = self.slider(name, Paint::Shutter, block, [0.0, rise, 0.0], &[switch])?;
        *self.script::<Door>(shutter).time = 0.35;
        self.scene.graph.link_nodes(shutter, self.structure);
        Ok(())
    }

    /// The gate that rises behind a player who has reached the checkpoint.
    pub fn gate(&mut self, checkpoint: Handle<Node>) -> Result<()> {
        self.shutter(
            "Gate",
            span([-1.5, -3.02, -0.5], [1.5, -0.02, -0.2]),
            3.02,
            checkpoint,
        )
    }

    /// A switch for hints, which is on once the player has been in it.
    pub fn landmark(&mut self, name: &str, (centre, size): art::Block) -> Handle<Node> {
        let mut script = Landmark::default();
        *script.size = size.into();
        self.scripted(name, centre, script)
    }

    /// Each step has its controls, its nudge and its answer, and the switch that ends it.
    pub fn hints(&mut self, checkpoint: Handle<Node>, steps: &[([&str; 3], Handle<Node>)]) {
        for (&(lines, until), number) in steps.iter().zip(1..) {
            let mut hint = Hint::default();
            [*hint.text, *hint.nudge, *hint.answer] = lines.map(String::from);
            *hint.until = until;
            let node = self.scripted(&format!("Hint {number}"), [0.0; 3], hint);
            self.scene.graph.link_nodes(node, checkpoint);
        }
    }

    /// The door in the front wall at `z`, and the porch behind it. Its curtain lets only the core through,
    /// and its shutter hides the next room, which may still be loading.
    pub fn way_out(&mut self, z: f32, switches: &[Handle<Node>]) -> Result<Handle<Node>> {
        let door = self.part(
            Part::Door,
            "Door",
            span([-1.5, 0.0, z + 0.2], [1.5, 3.0, z + 0.6]),
        )?;
        *self.script::<Door>(door).plates = switches.to_vec();
        self.lamp([0.0, z - 1.8])?;
        let (start, end) = (z + 1.0, z + PORCH - 1.0);
        self.floor("Porch", [-2.0, start], [2.0, end], 0.0)?;
        for side in [-1.0, 1.0] {
            self.solid(
                "Porch wall",
                Paint::WhiteWall,
                span(
                    [2.0 * side, FOOTING, start],
                    [3.0 * side, PORCH_HEIGHT, end],
                ),
            )?;
        }
        self.solid(
            "Porch roof",
            Paint::DayGlazing,
            span([-3.0, PORCH_HEIGHT, start], [3.0, PORCH_HEIGHT + 0.3, end]),
        )?;
        let curtain = self.fixture(
            Part::Curtain,
            "Curtain",
            span([-2.0, 0.0, start + 0.2], [2.0, PORCH_HEIGHT, start + 0.4]),
        )?;
        let zone = self.script::<ResetZone>(curtain);
        (*zone.spares_travellers, *zone.spares_standing) = (true, false);
        let mut exit = Exit::default();
        *exit.radius = 2.0;
        let exit = self.scripted("Exit", [0.0, 0.0, end - 0.6], exit);
        self.shutter(
            "Shutter",
            span([-2.0, 0.0, end - 0.25], [2.0, PORCH_HEIGHT, end - 0.05]),
            -PORCH_HEIGHT - 0.02,
            exit,
        )?;
        Ok(door)
    }
}
