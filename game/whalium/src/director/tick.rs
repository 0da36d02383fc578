//! The stages of the director's tick.

use crate::{
    glove::Glove,
    highlights::Highlights,
    pearl::Pearl,
    project::{self, ProjectSettings},
    prop::{ResetCause, Whalium},
    props::{Change, Joints, Kind, PropId, Props, physics},
    resets::{Resets, home},
    streaming::Streaming,
};
use knockabout_support::{Document, documents::resource, prelude::*};

/// Each job's owner, and the scripts that the director runs.
#[derive(Default)]
pub struct Owners {
    pub props: Props,
    pub highlights: Highlights,
    pub resets: Resets,
    pub streaming: Streaming,
    pub gloves: Vec<Handle<Node>>,
    pub pearls: Vec<Handle<Node>>,
    /// Props that have joined since the last tick.
    pub newcomers: Vec<PropId>,
    project_file: Option<Resource<ProjectSettings>>,
    /// Kept from tick to tick, so that none allocates.
    changes: Vec<(PropId, Change)>,
}

impl Owners {
    pub fn new(director: Handle<Node>, resources: &ResourceManager) -> Self {
        let mut owners = Self {
            project_file: project::open(resources),
            ..Self::default()
        };
        owners.props.director = director;
        owners.props.project = owners.changed_project(resources).unwrap_or_default();
        owners
    }

    pub fn tick(&mut self, scene: &mut Scene, resources: &ResourceManager, dt: f32) {
        if dt <= 0.0 {
            return;
        }
        if let Some(project) = self.changed_project(resources) {
            self.props.set_project(&mut scene.graph, project);
        }
        let zones_moved = self.resets.zones.follow(&scene.graph);
        self.welcome(&mut scene.graph);
        self.streaming.advance(
            scene,
            resources,
            &self.gloves,
            &mut self.props,
            &mut self.resets,
        );

        let graph = &mut scene.graph;
        self.follow_props(graph, dt);
        let Self {
            props,
            highlights,
            resets,
            streaming,
            ..
        } = self;
        for prop in props.iter().take_while(|_| zones_moved) {
            resets.watch(graph, prop, &prop.pose);
        }
        resets.advance(graph, props, dt, &|graph, room| {
            streaming.arrival_instead_of(graph, room)
        });
        resets.respawns.advance(graph, dt);

        self.gloves
            .retain(|&node| run(graph, node, props, highlights, dt, Glove::tick));
        self.pearls
            .retain(|&node| run(graph, node, props, highlights, dt, Pearl::tick));
        highlights.announce(graph, props);
    }

    fn changed_project(&self, resources: &ResourceManager) -> Option<ProjectSettings> {
        resource::read(resources, self.project_file.as_ref()?, |new| {
            (*new != self.props.project && new.check().is_ok()).then(|| new.clone())
        })?
    }

    /// Gives each new prop its home, now that every script is back in the graph.
    fn welcome(&mut self, graph: &mut Graph) {
        let Self {
            props,
            resets,
            streaming,
            newcomers,
            ..
        } = self;
        newcomers.retain(|&id| props.get(id).is_some() && graph.is_valid_handle(id));
        if newcomers.is_empty() {
            return;
        }
        let joints = Joints::scan(graph);
        for id in newcomers.drain(..) {
            let room = streaming.room_of(graph, props[id].node);
            let fresh = home::record(graph, props, id, &joints, room);
            let respawned = resets.welcome(graph, &props[id], fresh);
            props.sync(graph, id);
            if respawned {
                let arrival = |graph: &Graph, room| streaming.arrival_instead_of(graph, room);
                resets.reset(graph, props, id, ResetCause::Destroyed, &arrival);
            }
        }
    }

    /// Passes what has happened to each prop on to the owner that it concerns.
    fn follow_props(&mut self, graph: &mut Graph, dt: f32) {
        let Self {
            props,
            resets,
            changes,
            ..
        } = self;
        props.follow(graph, dt, changes);
        for (id, change) in changes.drain(..) {
            let prop = &props[id];
            match change {
                Change::Moved(from) => resets.watch(graph, prop, &from),
                Change::ResetRequested => resets.schedule(graph, prop, ResetCause::Requested),
                Change::Outdated => props.sync(graph, id),
                Change::Settings => {
                    props.apply_settings(graph, id);
                    resets.respawns.keep_copy(graph, &props[id]);
                }
                Change::Presence => {
                    if !prop.present {
                        props.let_go(graph, id);
                    } else if let (Kind::Limb, Some(due)) = (prop.kind, prop.due(graph)) {
                        // The joints of a fall take hold in its first step, wherever their bodies are by then.
                        due.left = due.left.max(dt);
                    }
                    props.sync(graph, id);
                }
                Change::Removed => {
                    if let Some(removed) = props.remove(graph, id) {
                        resets.respawns.on_removed(props, &removed);
                    }
                }
            }
        }
    }

    /// The script has gone from a node that stays, and the body is a plain one again.
    pub fn dismiss(&mut self, graph: &mut Graph, script: &mut Whalium) {
        let id = script.memory.body;
        physics::give_back(graph, id, &mut script.memory.lent);
        if let Some(removed) = self.props.remove(graph, id) {
            self.resets.respawns.forget(removed.node);
        }
        self.highlights.close(graph, &mut self.props, id);
    }
}

/// Runs the glove or pearl on a node. If the script has gone, lets go of its props and returns false.
fn run<T: ScriptTrait + Default>(
    graph: &mut Graph,
    node: Handle<Node>,
    props: &mut Props,
    highlights: &mut Highlights,
    dt: f32,
    tick: fn(&mut T, &mut Graph, Handle<Node>, &mut Props, &mut Highlights, f32),
) -> bool {
    let Some(mut script) = script::take(graph, node) else {
        let held = props.iter().filter(|prop| prop.glove() == Some(node));
        let held: Vec<_> = held.map(|prop| prop.body).collect();
        held.into_iter().for_each(|id| props.let_go(graph, id));
        return false;
    };
    tick(&mut script, graph, node, props, highlights, dt);
    script::put_back(graph, node, script);
    true
}
