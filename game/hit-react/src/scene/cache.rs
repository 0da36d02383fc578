//! What the characters of one scene share.

use super::{
    debug::DebugLines, impacts::Movers, joints::Joints, library::Library, lod::CameraSearch,
    obstacles::Obstacles, ragdoll::Skeletons, roster::Roster, shapes::Shapes,
    solver_groups::Palette,
};
use crate::motion::{reflex::Scratch, solver::Workspace};
use fyrox::{
    core::parking_lot::Mutex,
    scene::{graph::event::GraphEvent, joint::Joint},
};
use knockabout_support::prelude::*;
use std::sync::{
    atomic::{AtomicU64, Ordering::Relaxed},
    mpsc::{self, Receiver},
};

/// Each character keeps a pointer to it, since a hit comes with no graph to find it in.
#[derive(Default)]
pub struct Cache {
    pub roster: Mutex<Roster>,
    /// The characters that have been given an order since their last update.
    pub ordered: Mutex<Vec<Handle<Node>>>,
    pub shapes: Mutex<Shapes>,
    pub(super) skeletons: Mutex<Skeletons>,
    pub(super) library: Mutex<Library>,
    pub(super) obstacles: Mutex<Obstacles>,
    pub(super) movers: Mutex<Movers>,
    pub(super) joints: Mutex<Joints>,
    pub(super) camera: Mutex<CameraSearch>,
    pub(super) debug_lines: Mutex<DebugLines>,
    pub(super) workspace: Mutex<Workspace>,
    pub(super) reflexes: Mutex<Scratch>,
    /// `None` until the scene's solver groups are read, or read again.
    pub(super) palette: Mutex<Option<Palette>>,
    changes: Mutex<Option<Receiver<GraphEvent>>>,
    ticks: AtomicU64,
}

impl Cache {
    /// How many ticks have ended.
    pub fn ticks(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    /// Call once every script has had its update.
    pub fn end_tick(&self, graph: &mut Graph) {
        self.note_changes(graph);
        let (mut roster, mut joints) = (self.roster.lock(), self.joints.lock());
        joints.prune(graph);
        if roster.prune_falls(graph) {
            joints.wake_newly_joined(graph, &roster);
        }
        self.movers.lock().prune(graph);
        self.ticks.fetch_add(1, Relaxed);
    }

    /// Takes in the nodes that have come and gone. Only the first call searches the scene.
    pub(super) fn note_changes(&self, graph: &mut Graph) {
        let mut changes = self.changes.lock();
        let changes = changes.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            graph.event_broadcaster.subscribe(sender);
            graph
                .linear_iter()
                .for_each(|node| self.note_node(graph, node));
            receiver
        });
        for change in changes.try_iter() {
            match change {
                GraphEvent::Added(node) => graph
                    .try_get_node(node)
                    .into_iter()
                    .for_each(|node| self.note_node(graph, node)),
                GraphEvent::Removed(node) => self.shapes.lock().forget(node),
            }
        }
    }

    fn note_node(&self, graph: &Graph, node: &Node) {
        let is_fallen = |node| self.roster.lock().is_fallen(graph, node);
        if node.is_rigid_body() {
            self.movers.lock().add(node.handle().to_variant());
        } else if let Some(collider) = node
            .cast::<Collider>()
            .filter(|_| !is_fallen(node.parent()))
        {
            self.palette
                .lock()
                .take_if(|palette| !palette.meets(&collider.solver_groups()));
        } else if node.cast::<Joint>().is_some()
            && graph.try_get_of_type::<Ragdoll>(node.parent()).is_err()
            && !is_fallen(node.handle())
        {
            self.joints.lock().add(node.handle().to_variant());
        }
    }

    /// The solver groups that falls may use.
    pub(super) fn palette(&self, graph: &mut Graph) -> Palette {
        if let Some(known) = *self.palette.lock() {
            return known;
        }
        self.note_changes(graph);
        let (movers, roster, mut games) = (self.movers.lock(), self.roster.lock(), Vec::new());
        let is_games = |&body: &Handle<RigidBody>| {
            graph
                .try_get(body)
                .is_ok_and(|node| node.is_globally_enabled())
                && !roster.is_fallen(graph, body.to_base())
        };
        for (_, collider) in movers
            .bodies()
            .filter(is_games)
            .flat_map(|body| shape::solids(graph, body))
        {
            if !games.contains(&collider.solver_groups()) {
                games.push(collider.solver_groups());
            }
        }
        *self.palette.lock().insert(Palette::around(&games))
    }
}
