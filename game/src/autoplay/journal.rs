//! Writes down what happens in a scene, from the libraries' own events.

use crate::{Door, Exit};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use hit_react::HitReactEvent;
use knockabout_support::script::name_of;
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
            Happening::Reset { prop } => {
                write!(f, "{prop} fell in the pit and was reset to its home")
            }
            Happening::DoorOpened => write!(f, "the plate opened the door"),
            Happening::ReachedExit => write!(f, "the player reached the exit"),
        }
    }
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7cf0")]
#[visit(optional)]
pub struct Journal {
    #[reflect(hidden)]
    #[visit(skip)]
    pub entries: Vec<Entry>,
}

impl ScriptTrait for Journal {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher
            .subscribe_to::<WhaliumEvent>(ctx.handle);
        ctx.message_dispatcher
            .subscribe_to::<HitReactEvent>(ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        for node in ctx.scene.graph.linear_iter() {
            let opened = node
                .try_get_script::<Door>()
                .filter(|door| door.openness() == 1.0)
                .map(|_| Happening::DoorOpened);
            let reached = node
                .try_get_script::<Exit>()
                .filter(|exit| exit.is_reached())
                .map(|_| Happening::ReachedExit);
            let new = opened
                .or(reached)
                .filter(|new| self.entries.iter().all(|entry| entry.happening != *new));
            self.entries.extend(new.map(|happening| Entry {
                time: ctx.elapsed_time,
                happening,
            }));
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let name = |node| name_of(&ctx.scene.graph, node).to_owned();
        let of_prop = message
            .downcast_ref::<WhaliumEvent>()
            .and_then(|event| match event.kind {
                whalium::EventKind::PickedUp { .. } => Some(Happening::PickedUp {
                    prop: name(event.node),
                }),
                whalium::EventKind::Thrown { velocity, .. } => Some(Happening::Thrown {
                    prop: name(event.node),
                    speed: velocity.norm(),
                }),
                whalium::EventKind::Reset(_) => Some(Happening::Reset {
                    prop: name(event.node),
                }),
                _ => None,
            });
        let of_character =
            message
                .downcast_ref::<HitReactEvent>()
                .and_then(|event| match event.kind {
                    hit_react::EventKind::Started {
                        bone, by: Some(by), ..
                    } => Some(Happening::Flinched {
                        character: name(event.character),
                        bone: name(bone),
                        by: name(by),
                    }),
                    hit_react::EventKind::Ended => Some(Happening::Recovered {
                        character: name(event.character),
                    }),
                    _ => None,
                });
        self.entries
            .extend(of_prop.or(of_character).map(|happening| Entry {
                time: ctx.elapsed_time,
                happening,
            }));
        Ok(())
    }
}
