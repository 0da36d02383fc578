//! Lists the level's colliders about a character, for the solver.
//!
//! The engine keeps its shapes out of reach, so each is made once more, and kept until it changes.

use super::ragdoll::Body;
use crate::motion::solver::Obstacle;
use fyrox::{fxhash::FxHashMap, scene::collider::ColliderShape};
use knockabout_support::prelude::*;
use rapier3d::parry::shape::SharedShape;

/// A shape, and the description and the count of edits that it was made from.
type Known = (Option<SharedShape>, ColliderShape, u64);

#[derive(Default)]
pub struct Obstacles {
    known: FxHashMap<Handle<Collider>, Known>,
    near: Vec<Obstacle>,
}

impl Obstacles {
    /// Those within the character's reach. Loose bodies are left out: a flinch cannot push them, so
    /// they should not stop it.
    pub fn near(&mut self, graph: &Graph, body: &Body, pelvis: Vec3) -> &[Obstacle] {
        self.near.clear();
        let reach = Vec3::repeat(body.skeleton.reach);
        query::nearby(graph, pelvis, reach, |collider| {
            if shape::groups_meet(body.groups, collider.collision_groups())
                && collider.parent() != body.capsule
                && shape::is_fixed(graph, collider)
                && let Some(shape) = self.shape_of(graph, collider)
            {
                let pose = pose_of(graph, collider.parent())
                    * Place::of(collider.local_transform()).pose();
                self.near.push(Obstacle { shape, pose });
            }
        });
        &self.near
    }

    fn shape_of(&mut self, graph: &Graph, collider: &Collider) -> Option<SharedShape> {
        let handle = collider.handle().to_variant();
        let (source, edits) = (collider.shape(), shape::edit_count(graph, collider));
        let is_current = |known: &Known| (&known.1, known.2) == (source, edits);
        if !self.known.get(&handle).is_some_and(is_current) {
            self.known.retain(|&known, _| graph.is_valid_handle(known));
            let shape = shape::exact_shape(graph, collider);
            self.known.insert(handle, (shape, source.clone(), edits));
        }
        self.known[&handle].0.clone()
    }
}
