//! Lists the level's colliders about a character, for the solver.

use super::{ragdoll::Body, shapes::Shapes};
use crate::motion::solver::Obstacle;
use knockabout_support::prelude::*;

#[derive(Default)]
pub struct Obstacles(Vec<Obstacle>);

impl Obstacles {
    /// Those within the character's reach. Loose bodies are left out: a flinch cannot push them, so
    /// they should not stop it.
    pub fn near(
        &mut self,
        graph: &Graph,
        shapes: &mut Shapes,
        body: &Body,
        pelvis: Vec3,
    ) -> &[Obstacle] {
        self.0.clear();
        let reach = Vec3::repeat(body.skeleton.reach);
        query::nearby(graph, pelvis, reach, |collider| {
            if shape::groups_meet(body.groups, collider.collision_groups())
                && collider.parent() != body.capsule
                && shape::is_fixed(graph, collider)
                && let Some(Part { shape, local }) = shapes.part(graph, collider)
            {
                let pose = pose_of(graph, collider.parent()) * local;
                self.0.push(Obstacle { shape, pose });
            }
        });
        &self.0
    }
}
