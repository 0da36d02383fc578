//! Follows each room's route, a tick at a time.

use super::{
    Entry, Happening, Report,
    hands::{Hands, Memory},
    journal::Journal,
    route::{Condition, Route, Step},
};
use crate::{Checkpoint, Intents, Player, Progress, prelude::*};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use knockabout_game_rooms::is_on;
use knockabout_support::{
    Document, FileError,
    documents::{fetch::Answer, resource},
};

/// A step that takes more seconds than this has failed.
const PATIENCE: f32 = 30.0;
/// So has a room in which it goes back more often than this.
const MOST_RETRIES: u8 = 10;

/// Plays a scene that [`prepare`](crate::prepare) has been through. All that it changes is the
/// player's intents.
#[derive(Debug)]
pub struct Pilot {
    player: Handle<Node>,
    progress: Handle<Node>,
    journal: Handle<Node>,
    /// Of the room that the route is for.
    checkpoint: Handle<Node>,
    path: String,
    route: Route,
    awaited: Option<Answer<Result<Vec<u8>, FileError>>>,
    step: usize,
    retries: u8,
    memory: Memory,
    /// How much of the report earlier waits have used up.
    read: usize,
    report: Report,
}

impl Pilot {
    /// Takes the controls.
    pub fn new(graph: &mut Graph) -> Self {
        let journal = BaseBuilder::new()
            .with_name("Journal")
            .with_script(Journal::default());
        Self {
            player: node_with::<Player>(graph),
            progress: node_with::<Progress>(graph),
            journal: PivotBuilder::new(journal).build(graph).to_base(),
            checkpoint: Handle::NONE,
            path: String::new(),
            route: Route::default(),
            awaited: None,
            step: 0,
            retries: 0,
            memory: Memory::default(),
            read: 0,
            report: Report::default(),
        }
    }

    /// What has happened so far.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The share of this room's steps that are done, from 0 to 1.
    pub fn share_done(&self) -> f32 {
        self.step as f32 / self.route.steps.len().max(1) as f32
    }

    /// Call it before each tick. False once it has finished or is stuck: the report says which.
    pub fn steer(&mut self, graph: &mut Graph, dt: f32) -> bool {
        if let Ok(journal) = graph.try_get_script_of_mut::<Journal>(self.journal) {
            let time = self.report.seconds;
            let unread = journal.unread.drain(..);
            self.report
                .entries
                .extend(unread.map(|happening| Entry { time, happening }));
        }
        let finished = graph
            .try_get_script_of(self.progress)
            .is_ok_and(Progress::is_finished);
        if finished || self.report.stuck_at.is_some() {
            return false;
        }
        match self.decide(graph, dt) {
            Ok(intents) => {
                if let Ok(player) = graph.try_get_script_of_mut::<Player>(self.player) {
                    player.intents = intents;
                }
            }
            Err(fault) => {
                self.report.stuck_at = Some(match self.route.steps.get(self.step) {
                    Some(step) => {
                        format!("{}, step {}, {step:?}: {fault}", self.path, self.step + 1)
                    }
                    None => fault,
                })
            }
        }
        self.report.seconds += dt;
        true
    }

    fn begin_room(&mut self, graph: &Graph, node: Handle<Node>) -> Result<(), String> {
        (self.checkpoint, self.route, self.step) = (node, Route::default(), 0);
        (self.memory, self.read, self.retries) = (Memory::default(), self.report.entries.len(), 0);
        let script = graph.try_get_script_of::<Checkpoint>(node).ok();
        self.path = script
            .map(|script| (*script.route).clone())
            .unwrap_or_default();
        if self.path.is_empty() {
            let name = script::name_of(graph, node);
            return Err(format!(
                "Checkpoint on \"{name}\": `route` is empty; give it a .route file"
            ));
        }
        let journal = graph.try_get_script_of::<Journal>(self.journal).ok();
        let resources = journal.and_then(|journal| journal.resources.as_deref());
        let resources = resources.ok_or("the pilot's Journal has been removed")?;
        let path = self.path.replace('\\', "/").into();
        let reading = resource::read_file(path, resources.resource_io());
        self.awaited = Some(Answer::to(resources, reading));
        Ok(())
    }

    /// False while the room's route is on its way.
    fn has_route(&mut self) -> Result<bool, FileError> {
        if let Some(bytes) = self.awaited.as_ref().and_then(Answer::take) {
            self.awaited = None;
            self.route = Route::from_bytes(self.path.as_ref(), &bytes?)?;
        }
        Ok(self.awaited.is_none())
    }

    fn holds(&mut self, condition: &Condition, hands: &Hands) -> Result<bool, String> {
        let is_awaited = |entry: &Entry| match (condition, &entry.happening) {
            (Condition::Reset(name), Happening::Reset { prop: node })
            | (
                Condition::Flinched(name),
                Happening::Flinched {
                    character: node, ..
                },
            )
            | (Condition::Recovered(name), Happening::Recovered { character: node })
            | (Condition::KnockedDown(name), Happening::KnockedDown { character: node }) => {
                name == node
            }
            _ => false,
        };
        Ok(match *condition {
            Condition::On(ref name) => is_on(hands.graph, hands.find(name)?),
            Condition::Moving(ref name) => hands.velocity(hands.find(name)?).norm() > 1.0,
            Condition::Still(ref name) => hands.velocity(hands.find(name)?).norm() < 0.2,
            Condition::Near(ref name, (x, y, z), radius) => {
                let point = space::point(&hands.room_pose(), Vec3::new(x, y, z));
                (position_of(hands.graph, hands.find(name)?) - point).norm() < radius
            }
            _ => {
                let found = self.report.entries[self.read..].iter().position(is_awaited);
                self.read += found.map_or(0, |at| at + 1);
                found.is_some()
            }
        })
    }

    fn decide(&mut self, graph: &Graph, dt: f32) -> Result<Intents, String> {
        let missing = |what| format!("the scene has no {what}, so it cannot play by itself");
        let player = graph
            .try_get_script_of::<Player>(self.player)
            .map_err(|_| missing("player"))?;
        let progress = graph.try_get_script_of::<Progress>(self.progress);
        let checkpoint = progress.map(Progress::checkpoint).unwrap_or_default();
        // It has the engine's files from its first tick on.
        let journal = graph.try_get_script_of::<Journal>(self.journal);
        if journal.is_ok_and(|journal| journal.resources.is_none()) {
            return Ok(player.intents.clone());
        }
        if checkpoint != self.checkpoint {
            self.begin_room(graph, checkpoint)?;
        }
        let has_route = self.has_route().map_err(|error| error.to_string())?;
        let mut hands = Hands {
            graph,
            node: self.player,
            player,
            glove: graph
                .try_get_script_of(*player.glove)
                .map_err(|_| missing("glove"))?,
            room: graph
                .try_get_node(checkpoint)
                .map_or(graph.get_root(), |node| node.parent()),
            intents: Intents::default(),
            dt,
        };
        (hands.intents.yaw, hands.intents.pitch) = (player.intents.yaw, player.intents.pitch);
        if !has_route {
            return Ok(hands.intents);
        }
        let done = match self.route.steps.get(self.step).cloned() {
            Some(Step::Until(condition)) => self.holds(&condition, &hands)?,
            Some(Step::Retry(_, condition)) if self.holds(&condition, &hands)? => true,
            Some(Step::Retry(..)) if self.retries == MOST_RETRIES => {
                return Err(format!("nothing came of {MOST_RETRIES} more tries"));
            }
            Some(Step::Retry(count, _)) => {
                (self.step, self.retries) = (self.step - count, self.retries + 1);
                return Ok(hands.intents);
            }
            Some(step) => hands.work(&step, &mut self.memory)?,
            None if checkpoint.is_none() && self.memory.time > 1.0 => {
                return Err(missing("checkpoint at the player's start"));
            }
            None if checkpoint.is_none() => false,
            None => {
                // Every room's way out is at the far end of its middle line.
                let room = hands.room_pose();
                let along = space::point(&room.inverse(), hands.feet()).z;
                hands.walk_to(space::point(&room, Vec3::z() * (along + 3.0)))
            }
        };
        self.memory.time += dt;
        if done {
            (self.step, self.memory) = (self.step + 1, Memory::default());
        } else if self.memory.time > PATIENCE {
            let named = self
                .route
                .steps
                .get(self.step)
                .and_then(Step::subject)
                .and_then(|name| hands.find(name).ok());
            let held = hands.glove.held().map(|body| body.to_base());
            let places = [self.player]
                .into_iter()
                .chain(named)
                .chain(held)
                .map(|node| {
                    let at = space::point(&hands.room_pose().inverse(), position_of(graph, node));
                    format!(
                        "; {} is at ({:.1}, {:.1}, {:.1})",
                        script::name_of(graph, node),
                        at.x,
                        at.y,
                        at.z
                    )
                });
            return Err(format!(
                "nothing came of it in {PATIENCE} s{}",
                places.collect::<String>()
            ));
        }
        Ok(hands.intents)
    }
}
