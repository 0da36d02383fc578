//! What the game's own scripts announce.

use crate::prelude::*;

/// A global script message. Subscribe to it in `on_start`.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct GameEvent {
    /// The node whose script sent it.
    pub node: Handle<Node>,
    /// What happened there.
    pub kind: EventKind,
}

/// What happened to a device or the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// A plate was pressed, a lever thrown, or a socket filled.
    SwitchedOn,
    /// A plate or a lever was let go.
    SwitchedOff,
    /// A door set off, either way.
    DoorMoved,
    /// A door is wide open.
    DoorOpened,
    /// The player came to a checkpoint, for the first time.
    CheckpointReached,
    /// The player came to an exit, for the first time.
    ExitReached,
    /// The player left the ground.
    Jumped,
    /// The player came down from a height.
    Landed,
    /// The player fell, and is back at the checkpoint.
    Returned,
    /// A firework goes up in the ending.
    Cheered,
    /// The ending has been played out.
    Finished,
}

impl EventKind {
    pub(crate) fn announce(self, ctx: &mut ScriptContext) {
        scripts::allow_unheard::<GameEvent>(ctx);
        ctx.message_sender.send_global(GameEvent {
            node: ctx.handle,
            kind: self,
        });
    }
}
