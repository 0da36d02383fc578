//! How one scene's nodes moved in its last tick, and where a frame draws them.

use super::mix::{mix, origin};
use crate::scene::space::Pose;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2},
        pool::Handle,
        reflect::prelude::*,
    },
    graph::SceneGraph,
    resource::texture::TextureKind,
    scene::{
        Scene, base::Base, camera::Camera, collider::Collider, dim2, graph::Graph, joint::Joint,
        node::Node,
    },
};
use std::cell::Cell;

/// A move is a teleport if it is longer, by this many metres, than twice the one before it.
const JUMP: f32 = 0.5;
/// A node that slides less than this on its parent in a tick, in metres, is a bone or is fixed to it.
const SLIDE: f32 = 1e-3;
/// A scene that sits out more ticks than this is paused, and not slowed.
const SLOWEST: u32 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Move {
    #[default]
    Still,
    /// It keeps its distance from its parent, which a straight line through the world would not.
    OnParent,
    InWorld,
    Jump,
}

/// One node's world matrices.
#[derive(Clone, Copy, Debug, Default)]
struct Track {
    node: Handle<Node>,
    before: Matrix4<f32>,
    now: Matrix4<f32>,
    drawn: Matrix4<f32>,
    kind: Move,
}

#[derive(Debug, Default)]
pub struct Motion {
    /// By the index of the node's handle.
    tracks: Vec<Track>,
    /// Those that are not still, parents first.
    moved: Vec<Handle<Node>>,
    /// Those whose world matrix is not the true one.
    overwritten: Vec<Handle<Node>>,
    cuts: Vec<Handle<Node>>,
    /// The scene has had a tick that the tracks do not show yet.
    is_behind: bool,
    /// The ticks that the scene has sat out since its last one, and before that one.
    skipped: u32,
    skipped_before: u32,
}

/// Only reflection reaches it. A camera keeps a view of its own, which follows.
fn set_world_matrix(scene: &mut Scene, window: Vector2<f32>, node: Handle<Node>, to: Matrix4<f32>) {
    let base: &Base = &scene.graph[node];
    base.fields_ref(&mut |fields| {
        let values = fields
            .iter()
            .map(|field| field.value.field_value_as_any_ref());
        values
            .filter_map(|value| value.downcast_ref::<Cell<Matrix4<f32>>>())
            .for_each(|matrix| matrix.set(to));
    });
    if let Some(camera) = scene.graph[node].cast_mut::<Camera>() {
        let target = camera
            .render_target()
            .or(scene.rendering_options.render_target.as_ref());
        let kind = target.and_then(|target| Some(target.data_ref().as_loaded_ref()?.kind()));
        camera.calculate_matrices(match kind {
            Some(TextureKind::Rectangle { width, height }) => Vector2::new(width, height).cast(),
            _ => window,
        });
    }
}

/// The engine would teleport or rebind these if it found their matrix changed.
fn is_physical(node: &Node) -> bool {
    node.is_rigid_body()
        || node.is_rigid_body2d()
        || node.cast::<Collider>().is_some()
        || node.cast::<Joint>().is_some()
        || node.cast::<dim2::joint::Joint>().is_some()
}

impl Motion {
    fn track(&self, node: Handle<Node>) -> Option<&Track> {
        let track = self.tracks.get(node.index() as usize);
        track.filter(|track| track.node == node && node.is_some())
    }

    pub fn drawn(&self, node: Handle<Node>) -> Option<Matrix4<f32>> {
        self.track(node).map(|track| track.drawn)
    }

    pub fn cut(&mut self, node: Handle<Node>) {
        self.cuts.push(node);
    }

    pub fn before_tick(&mut self, scene: &mut Scene, window: Vector2<f32>) {
        self.catch_up(scene, window);
        if *scene.enabled {
            self.is_behind = true;
            let skipped = std::mem::take(&mut self.skipped);
            self.skipped_before = if skipped > SLOWEST { 0 } else { skipped };
        } else {
            self.skipped = self.skipped.saturating_add(1);
        }
    }

    /// `ticks` is the time since the last tick, in ticks.
    pub fn before_frame(&mut self, scene: &mut Scene, window: Vector2<f32>, ticks: f32) {
        self.catch_up(scene, window);
        let share = (self.skipped as f32 + ticks) / (self.skipped_before + 1) as f32;
        let share = if share.is_nan() {
            1.0
        } else {
            share.clamp(0.0, 1.0)
        };
        for index in 0..self.moved.len() {
            let node = self.moved[index];
            let Ok(found) = scene.graph.try_get_node(node) else {
                continue;
            };
            let track = &self.tracks[node.index() as usize];
            // What was moved since the tick is drawn where it was put.
            if found.global_transform() == track.now {
                let drawn = track.between(self.track(found.parent()), share);
                self.show(scene, window, node, drawn);
            }
        }
    }

    pub fn draw_at(
        &mut self,
        scene: &mut Scene,
        window: Vector2<f32>,
        root: Handle<Node>,
        pose: &Pose,
    ) {
        let Some(from) = self
            .drawn(root)
            .filter(|_| scene.graph.is_valid_handle(root))
        else {
            return;
        };
        let scale = from
            .fixed_view::<3, 3>(0, 0)
            .map(|x| x * x)
            .row_sum_tr()
            .map(f32::sqrt);
        let to = pose.to_homogeneous().prepend_nonuniform_scaling(&scale);
        let change = to * from.try_inverse().unwrap_or_else(Matrix4::identity);
        for node in scene.graph.traverse_handle_iter(root).collect::<Vec<_>>() {
            if let Some(drawn) = self.drawn(node) {
                self.show(scene, window, node, change * drawn);
            }
        }
    }

    fn show(
        &mut self,
        scene: &mut Scene,
        window: Vector2<f32>,
        node: Handle<Node>,
        at: Matrix4<f32>,
    ) {
        let track = &mut self.tracks[node.index() as usize];
        let shown = scene.graph[node].global_transform();
        if shown != track.drawn {
            track.now = shown;
        }
        track.drawn = at;
        if !is_physical(&scene.graph[node]) {
            set_world_matrix(scene, window, node, at);
        }
        self.overwritten.push(node);
    }

    /// Puts the true matrices back, and records the scene's last tick.
    fn catch_up(&mut self, scene: &mut Scene, window: Vector2<f32>) {
        for node in self.overwritten.drain(..) {
            let track = &mut self.tracks[node.index() as usize];
            let shown = scene
                .graph
                .try_get_node(node)
                .map(|node| node.global_transform());
            if shown.is_ok_and(|shown| shown == track.drawn && shown != track.now) {
                set_world_matrix(scene, window, node, track.now);
            }
            track.drawn = track.now;
        }
        if std::mem::take(&mut self.is_behind) {
            self.record(&scene.graph);
        }
    }

    fn record(&mut self, graph: &Graph) {
        self.tracks
            .resize(graph.capacity() as usize, Track::default());
        self.moved.clear();
        for (handle, node) in graph.traverse_iter(graph.get_root()) {
            let now = node.global_transform();
            let known = self.track(handle);
            if known.is_some_and(|last| last.now == now && last.kind == Move::Still) {
                continue;
            }
            let mut track = Track {
                node: handle,
                before: known.map_or(now, |last| last.now),
                now,
                drawn: now,
                kind: Move::Still,
            };
            if let Some(last) = known.filter(|last| last.now != now) {
                track.kind = match self.cuts.contains(&handle) {
                    true => Move::Jump,
                    false => track.classify(last, self.track(node.parent())),
                };
                self.moved.push(handle);
            }
            self.tracks[handle.index() as usize] = track;
        }
        self.cuts.clear();
    }
}

impl Track {
    fn distance(&self) -> f32 {
        (origin(&self.now) - origin(&self.before)).norm()
    }

    /// Its matrices in its parent's frame, before and now.
    fn local(&self, parent: &Self) -> Option<[Matrix4<f32>; 2]> {
        Some([
            parent.before.try_inverse()? * self.before,
            parent.now.try_inverse()? * self.now,
        ])
    }

    fn classify(&self, last: &Self, parent: Option<&Self>) -> Move {
        let is_carried = |parent: &Self| {
            self.local(parent).is_some_and(|[before, now]| {
                parent
                    .now
                    .transform_vector(&(origin(&now) - origin(&before)))
                    .norm()
                    < SLIDE
            })
        };
        if parent.is_some_and(|parent| parent.kind != Move::Still && is_carried(parent)) {
            Move::OnParent
        } else if self.distance() <= JUMP + 2.0 * last.distance() {
            Move::InWorld
        } else {
            Move::Jump
        }
    }

    fn between(&self, parent: Option<&Self>, share: f32) -> Matrix4<f32> {
        let on_parent = || {
            let [before, now] = self.local(parent?)?;
            Some(parent?.drawn * mix(&before, &now, share))
        };
        match self.kind {
            Move::OnParent => on_parent().unwrap_or(self.now),
            Move::InWorld => mix(&self.before, &self.now, share),
            Move::Still | Move::Jump => self.now,
        }
    }
}
