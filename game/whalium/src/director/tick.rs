//! The stages of the director's tick.

use crate::{
    glove::Glove,
    highlights::Highlights,
    pearl::Pearl,
    project::ProjectFile,
    prop::{ResetCause, Whalium},
    props::{Change, Kind, PropId, Props, Step, physics},
    resets::{Resets, home},
    streaming::Streaming,
};
use fyrox::script::ScriptMessageSender;
use knockabout_support::{prelude::*, scene::time};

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
    project_file: ProjectFile,
    /// Kept from tick to tick, so that none allocates.
    changes: Vec<(PropId, Change)>,
}

impl Owners {
    pub fn new(
        director: Handle<Node>,
        resources: &ResourceManager,
        sender: &ScriptMessageSender,
    ) -> Self {
        let mut owners = Self::default();
        (owners.props.director, owners.props.sender) = (director, Some(sender.clone()));
        let project = owners.project_file.news(resources, &owners.props.project);
        owners.props.project = project.unwrap_or_default();
        owners
    }

    pub fn tick(&mut self, scene: &mut Scene, resources: &ResourceManager, tick: f32) {
        self.take_in_nodes(&mut scene.graph);
        if tick <= 0.0 {
            return;
        }
        let physics = time::physics_step(&scene.graph, tick);
        if let Some(project) = self.project_file.news(resources, &self.props.project) {
            self.props.set_project(&mut scene.graph, project);
        }
        self.resets.placed.clear();
        let zones_changed = self.resets.zones.follow(&scene.graph);
        self.welcome(&mut scene.graph);
        let (props, resets) = (&mut self.props, &mut self.resets);
        self.streaming
            .advance(scene, resources, &self.gloves, props, resets);

        let graph = &mut scene.graph;
        if !self.streaming.events.is_empty() {
            self.take_in_nodes(graph);
        }
        self.follow_props(graph, physics);
        let Self {
            props,
            highlights,
            resets,
            streaming,
            ..
        } = self;
        if zones_changed {
            resets.watch_changed_zones(graph, props);
        }
        resets.advance(graph, props, physics, &|graph, room| {
            streaming.arrival_instead_of(graph, room)
        });
        resets.respawns.advance(graph, physics);

        let step = Step { tick, physics };
        self.gloves
            .retain(|&node| run(graph, node, props, highlights, step, Glove::tick));
        props.mark_wearers(graph);
        self.pearls
            .retain(|&node| run(graph, node, props, highlights, step, Pearl::tick));
        props.meet_characters(graph, physics);
        highlights.announce(graph, props);
    }

    /// Indexes the new nodes, and copies the required props among them that have not started yet.
    fn take_in_nodes(&mut self, graph: &mut Graph) {
        self.props.refresh_index(graph);
        for &node in &self.props.index.new_scripted {
            let scripts = graph[node].try_get_scripts::<Whalium>();
            for script in scripts.filter(|_| space::is_enabled(graph, node)) {
                self.resets.respawns.copy_early(graph, node, script);
            }
        }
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
        let joints = props.joints(graph);
        for id in newcomers.drain(..) {
            let room = streaming.room_of(graph, props[id].node);
            let fresh = home::record(graph, props, id, &joints, room);
            let respawned = resets.welcome(graph, &props[id], fresh);
            if !joints.of(id).is_empty() {
                props.note_jointed(id);
            }
            props.sync(graph, id);
            if respawned {
                let arrival = |graph: &Graph, room| streaming.arrival_instead_of(graph, room);
                resets.reset(graph, props, (id, ResetCause::Destroyed), &joints, &arrival);
            }
        }
    }

    /// Passes what has happened to each prop on to the owner that it concerns.
    fn follow_props(&mut self, graph: &mut Graph, dt: f32) {
        let Self {
            props,
            resets,
            streaming,
            highlights,
            changes,
            ..
        } = self;
        props.follow(graph, dt, changes);
        let mut joints = None;
        for (id, change) in changes.drain(..) {
            let prop = &props[id];
            match change {
                Change::Moved(from) => resets.watch(graph, prop, &from),
                Change::ResetRequested => resets.schedule(graph, prop, ResetCause::Requested),
                Change::HomeRequested => {
                    let joints = joints.get_or_insert_with(|| props.joints(graph));
                    resets.rehome(graph, props, id, joints, |graph, at| {
                        streaming.room_at(graph, at)
                    });
                }
                Change::Jolted(approach) => props.report_impacts(graph, id, approach, dt),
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
                Change::Rebodied => {
                    props.let_go(graph, id);
                    highlights.close(graph, props, id);
                    // It joins again in its next update, with the body that it has then.
                    if let Some(script) = props[id].script_mut(graph) {
                        script.live.director = Handle::NONE;
                    }
                    props.remove(graph, id);
                    resets.forget(id);
                }
                Change::Removed => {
                    resets.respawns.on_removed(prop);
                    props.remove(graph, id);
                    resets.forget(id);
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
        if let Some(body_type) = script.memory.body_type {
            physics::restore_type(graph, id, body_type);
        }
        self.resets.forget(id);
        self.highlights.close(graph, &self.props, id);
    }
}

/// Runs the glove or pearl on a node. If the script has gone, lets go of its props and returns false.
fn run<T: ScriptTrait + Default>(
    graph: &mut Graph,
    node: Handle<Node>,
    props: &mut Props,
    highlights: &mut Highlights,
    step: Step,
    tick: fn(&mut T, &mut Graph, Handle<Node>, &mut Props, &mut Highlights, Step),
) -> bool {
    let Some(mut script) = script::take(graph, node) else {
        let held = props.iter().filter(|prop| prop.glove() == Some(node));
        let held: Vec<_> = held.map(|prop| prop.body).collect();
        held.into_iter().for_each(|id| props.let_go(graph, id));
        return false;
    };
    tick(&mut script, graph, node, props, highlights, step);
    script::put_back(graph, node, script);
    true
}
