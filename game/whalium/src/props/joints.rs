//! Which bodies are jointed together.

use fyrox::scene::joint::Joint;
use knockabout_support::prelude::*;

/// The scene's live joints. Scanning visits every node, so it is done on events and not each tick.
pub struct Joints(Vec<[Handle<RigidBody>; 2]>);

impl Joints {
    pub fn scan(graph: &Graph) -> Self {
        let joints = graph
            .linear_iter()
            .filter(|node| node.is_globally_enabled())
            .filter_map(|node| node.cast::<Joint>());
        Self(joints.map(|joint| [joint.body1(), joint.body2()]).collect())
    }

    pub fn has(&self, body: Handle<RigidBody>) -> bool {
        self.0.iter().any(|pair| pair.contains(&body))
    }

    /// `body`, and then all that is jointed to it through dynamic bodies or those that `also` picks.
    pub fn group(
        &self,
        graph: &Graph,
        body: Handle<RigidBody>,
        also: impl Fn(Handle<RigidBody>) -> bool,
    ) -> Vec<Handle<RigidBody>> {
        let moves = |other| {
            graph
                .try_get(other)
                .is_ok_and(|b: &RigidBody| b.body_type() == RigidBodyType::Dynamic || also(other))
        };
        let mut group = vec![body];
        let mut next = 0;
        while let Some(&member) = group.get(next) {
            for &[a, b] in self.0.iter().filter(|pair| pair.contains(&member)) {
                let other = if a == member { b } else { a };
                if !group.contains(&other) && moves(other) {
                    group.push(other);
                }
            }
            next += 1;
        }
        group
    }
}
