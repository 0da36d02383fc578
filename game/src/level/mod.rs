//! Rooms in a row, and how far through them the player is.

mod help;
mod prepare;

pub use help::{Advice, Help};
pub use prepare::prepare;

use crate::{EventKind, prelude::*};
use whalium::StreamedRoom;

/// The rooms behind unload this many seconds after a checkpoint, once its gate has hidden them.
const CLOSING_TIME: f32 = 1.0;

/// Follows the player through the scene. [`prepare`] adds it.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0d")]
#[visit(optional)]
pub struct Progress {
    #[reflect(hidden)]
    rooms: Vec<Handle<Node>>,
    #[reflect(hidden)]
    room: u32,
    #[reflect(hidden)]
    checkpoint: Handle<Node>,
    #[reflect(hidden)]
    time: f32,
    /// When the last checkpoint was reached.
    #[reflect(hidden)]
    arrived: f32,
    #[reflect(hidden)]
    solved: u32,
    #[reflect(hidden)]
    finished: bool,
}

impl Progress {
    /// The room that the player is in, counted from 1.
    pub fn room(&self) -> u32 {
        self.room
    }

    /// The nodes of the streamed rooms, in order, with the ending. A scene that is one room has none.
    pub fn rooms(&self) -> &[Handle<Node>] {
        &self.rooms
    }

    /// The node of the last checkpoint that was reached, if any was.
    pub fn checkpoint(&self) -> Handle<Node> {
        self.checkpoint
    }

    /// Seconds since that checkpoint.
    pub fn time_in_room(&self) -> f32 {
        self.time - self.arrived
    }

    /// Seconds since the scene began.
    pub fn time(&self) -> f32 {
        self.time
    }

    /// How many exits the player has reached.
    pub fn solved(&self) -> u32 {
        self.solved
    }

    /// Whether the player has reached the last room's exit, or seen the ending.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    fn close_rooms_behind(&self, graph: &mut Graph) {
        for &room in self.rooms.iter().take(self.room.saturating_sub(1) as usize) {
            if let Ok(room) = graph.try_get_script_of_mut::<StreamedRoom>(room) {
                (*room.load_distance, *room.unload_distance) = (0.0, 0.0);
            }
        }
    }
}

impl ScriptTrait for Progress {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        scripts::stay_subscribed::<GameEvent>(ctx);
        *ctx.scene.graph.physics.enabled = true;
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // The physics waits for a room that is still on its way.
        if *ctx.scene.graph.physics.enabled {
            self.time += ctx.dt;
        }
        if self.time_in_room() > CLOSING_TIME {
            self.close_rooms_behind(&mut ctx.scene.graph);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(event) = message.downcast_ref::<GameEvent>() else {
            return Ok(());
        };
        let holds_it = |&room: &Handle<Node>| space::is_under(&ctx.scene.graph, event.node, room);
        let room = self.rooms.iter().position(holds_it).unwrap_or(0) + 1;
        match event.kind {
            EventKind::CheckpointReached => {
                (self.room, self.checkpoint, self.arrived) = (room as u32, event.node, self.time);
            }
            EventKind::ExitReached => {
                self.solved += 1;
                self.finished |= room >= self.rooms.len();
            }
            EventKind::Finished => self.finished = true,
            _ => {}
        }
        Ok(())
    }
}
