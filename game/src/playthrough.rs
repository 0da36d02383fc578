//! One scene, from when it has loaded until another takes its place.

use crate::{
    Player, Progress, RoomChain, autoplay::Pilot, controls::Situation, level, prelude::*, project,
    range::Range,
};
use fyrox::asset::manager::ResourceManager;
use hit_react::{HitReact, Posture};
use whalium::{Glove, PearlKind, PearlState};

#[derive(Debug, Default)]
pub struct Playthrough {
    pub scene: Handle<Scene>,
    /// From the project's root.
    pub path: String,
    pub player: Handle<Node>,
    pub progress: Handle<Node>,
    /// The names of its streamed rooms.
    pub rooms: Vec<String>,
    pub range: Option<Range>,
    pub help: level::Help,
    pub pilot: Option<Pilot>,
    /// The last checkpoint that was saved.
    pub saved: Handle<Node>,
}

impl Playthrough {
    pub fn new(
        scene: &mut Scene,
        path: &str,
        room: u32,
        resources: &ResourceManager,
    ) -> Result<Self, String> {
        let rooms = RoomChain::in_order(&scene.graph);
        let progress = level::prepare(scene, resources, room)?;
        Ok(Self {
            path: path.into(),
            player: node_with::<Player>(&scene.graph),
            progress,
            rooms: rooms
                .into_iter()
                .map(|room| scene.graph[room].name_owned())
                .collect(),
            range: (path == project::RANGE).then(|| Range::new(resources)),
            ..Self::default()
        })
    }

    pub fn progress<'a>(&self, graph: &'a Graph) -> Option<&'a Progress> {
        graph.try_get_script_of(self.progress).ok()
    }

    /// False for the first few ticks, in which the room appears and its gate rises.
    pub fn has_begun(&self, graph: &Graph) -> bool {
        self.progress(graph)
            .is_some_and(|progress| progress.time() > 0.45)
    }

    pub fn player<'a>(&self, graph: &'a Graph) -> Option<&'a Player> {
        graph.try_get_script_of(self.player).ok()
    }

    fn glove<'a>(&self, graph: &'a Graph) -> Option<&'a Glove> {
        graph.try_get_script_of(*self.player(graph)?.glove).ok()
    }

    pub fn situation(&self, graph: &Graph) -> Situation {
        let pearl = |kind| Some(self.player(graph)?.pearl(graph, kind)?.1.state());
        Situation {
            holding: self
                .glove(graph)
                .is_some_and(|glove| glove.held().next().is_some()),
            stowed: [PearlKind::Pull, PearlKind::Push]
                .map(|kind| pearl(kind) == Some(PearlState::Stowed)),
        }
    }

    /// Keeps the aim moving in a tick that the scene sits out.
    pub fn look_about(&self, graph: &mut Graph, dt: f32) {
        if let Some(mut player) = self.player(graph).cloned() {
            player.look(graph, self.player, dt);
        }
    }

    /// Where the player is and looks, where the held prop is, and how many characters are
    /// reacting or down, as a line of JSON.
    pub fn trace(&self, graph: &Graph) -> Option<String> {
        let (player, glove) = (self.player(graph)?, self.glove(graph)?);
        let list = |at: Vec3| format!("[{:.2}, {:.2}, {:.2}]", at.x, at.y, at.z);
        let held = glove
            .held()
            .next()
            .map(|body| list(position_of(graph, body.to_base())));
        let count = |counts: fn(&HitReact) -> bool| {
            let scripts = graph.linear_iter().filter_map(|node| node.try_get_script());
            scripts.filter(|script| counts(script)).count()
        };
        Some(format!(
            r#"{{"room": {}, "feet": {}, "eye": {}, "yaw": {:.3}, "pitch": {:.3}, "aimed": {}, "held": {}, "reacting": {}, "down": {}}}"#,
            self.progress(graph)?.room(),
            list(position_of(graph, self.player)),
            list(position_of(graph, *player.glove)),
            player.intents.yaw,
            player.intents.pitch,
            glove.aimed().is_some(),
            held.as_deref().unwrap_or("null"),
            count(HitReact::is_reacting),
            count(|script| script.posture() == Posture::Down),
        ))
    }
}
