//! Writes down what happens in a scene, from the libraries' own events.

use crate::{Checkpoint, Door, EventKind, Exit, prelude::*};
use hit_react::HitReactEvent;
use knockabout_support::documents::fetch::Resources;
use std::fmt;
use whalium::WhaliumEvent;

/// One thing that happened. The texts are the names of nodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "each field is the name of the node that it says"
)]
pub enum Happening {
    /// The glove caught a prop.
    PickedUp { prop: String },
    /// The glove threw it, at `speed` m/s.
    Thrown { prop: String, speed: f32 },
    /// A body struck a character.
    Flinched {
        character: String,
        bone: String,
        by: String,
    },
    /// Its pose is the animation's again.
    Recovered { character: String },
    /// A prop went home.
    Reset { prop: String },
    /// A door is wide open.
    DoorOpened,
    /// The player is out of the room.
    ReachedExit,
    /// A character fell.
    KnockedDown { character: String },
    /// The player came to the start of a room.
    Entered { room: String },
    /// The ending has been played out.
    Finished,
}

/// A happening and its time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Game time, in seconds.
    pub time: f32,
    /// What it was.
    pub happening: Happening,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:5.1} s  ", self.time)?;
        match &self.happening {
            Happening::PickedUp { prop } => write!(f, "the glove pulled in {prop}"),
            Happening::Thrown { prop, speed } => write!(f, "it threw {prop} at {speed:.0} m/s"),
            Happening::Flinched {
                character,
                bone,
                by,
            } => write!(f, "{by} struck {character} on {bone}, and it flinched"),
            Happening::Recovered { character } => write!(f, "{character} recovered"),
            Happening::Reset { prop } => write!(f, "{prop} was reset to its home"),
            Happening::DoorOpened => write!(f, "a door opened"),
            Happening::ReachedExit => write!(f, "the player reached the exit"),
            Happening::KnockedDown { character } => write!(f, "{character} was knocked down"),
            Happening::Finished => write!(f, "the giant is up, and the game is over"),
            Happening::Entered { room } => write!(f, "the player entered {room}"),
        }
    }
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7cf0")]
#[visit(optional)]
pub struct Journal {
    #[reflect(hidden)]
    #[visit(skip)]
    pub unread: Vec<Happening>,
    /// The pilot is given only a graph, and reads its routes through these.
    #[reflect(hidden)]
    #[visit(skip)]
    pub resources: script::Transient<Option<Resources>>,
}

fn happening(graph: &Graph, message: &dyn ScriptMessagePayload) -> Option<Happening> {
    let name = |node| script::name_of(graph, node).to_owned();
    if let Some(event) = message.downcast_ref::<WhaliumEvent>() {
        let prop = name(event.node);
        return match event.kind {
            whalium::EventKind::PickedUp { .. } => Some(Happening::PickedUp { prop }),
            whalium::EventKind::Thrown { velocity, .. } => Some(Happening::Thrown {
                prop,
                speed: velocity.norm(),
            }),
            whalium::EventKind::Reset(_) => Some(Happening::Reset { prop }),
            _ => None,
        };
    }
    if let Some(event) = message.downcast_ref::<HitReactEvent>() {
        let character = name(event.character);
        return match event.kind {
            hit_react::EventKind::Started {
                bone, by: Some(by), ..
            } => Some(Happening::Flinched {
                character,
                bone: name(bone),
                by: name(by),
            }),
            hit_react::EventKind::Ended => Some(Happening::Recovered { character }),
            hit_react::EventKind::KnockedDown => Some(Happening::KnockedDown { character }),
            _ => None,
        };
    }
    let event = message.downcast_ref::<GameEvent>()?;
    // The gates between the rooms are Doors too.
    let is_gate = |door: &Door| {
        let mut switches = door
            .plates
            .iter()
            .flat_map(|&node| graph.try_get_node(node));
        switches.any(|node| node.has_script::<Checkpoint>() || node.has_script::<Exit>())
    };
    match event.kind {
        EventKind::DoorOpened if !graph.try_get_script_of(event.node).is_ok_and(is_gate) => {
            Some(Happening::DoorOpened)
        }
        EventKind::ExitReached => Some(Happening::ReachedExit),
        EventKind::Finished => Some(Happening::Finished),
        EventKind::CheckpointReached => Some(Happening::Entered {
            room: name(event.node),
        }),
        _ => None,
    }
}

impl ScriptTrait for Journal {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        *self.resources = Some(ctx.resource_manager.into());
        scripts::stay_subscribed::<WhaliumEvent>(ctx);
        scripts::stay_subscribed::<HitReactEvent>(ctx);
        scripts::stay_subscribed::<GameEvent>(ctx);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        self.unread.extend(happening(&ctx.scene.graph, message));
        Ok(())
    }
}
