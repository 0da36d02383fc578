//! Which bodies are jointed together.

use fyrox::{fxhash::FxBuildHasher, scene::joint::Joint};
use indexmap::IndexSet;
use knockabout_support::prelude::*;

/// A live joint, as one of its two bodies sees it.
#[derive(Clone, Copy)]
pub struct Link {
    body: Handle<RigidBody>,
    pub other: Handle<RigidBody>,
    pub joint: Handle<Joint>,
}

/// The scene's live joints, sorted by body. It is made when something happens, and not each tick.
pub struct Joints(Vec<Link>);

impl Joints {
    pub fn among(graph: &Graph, joints: &[Handle<Joint>]) -> Self {
        let mut links = Vec::new();
        for &joint in joints {
            if let Ok(node) = graph.try_get(joint)
                && node.is_globally_enabled()
                && let ends @ [a, b] = [node.body1(), node.body2()]
                && ends.iter().all(|&end| graph.try_get(end).is_ok())
            {
                links.extend([(a, b), (b, a)].map(|(body, other)| Link { body, other, joint }));
            }
        }
        links.sort_by_key(|link| link.body);
        Self(links)
    }

    pub fn of(&self, body: Handle<RigidBody>) -> &[Link] {
        let from = &self.0[self.0.partition_point(|link| link.body < body)..];
        &from[..from.partition_point(|link| link.body == body)]
    }

    /// `body`, and then all that is jointed to it through dynamic bodies or those that `also` picks.
    pub fn group(
        &self,
        graph: &Graph,
        body: Handle<RigidBody>,
        also: impl Fn(Handle<RigidBody>) -> bool,
    ) -> Vec<Handle<RigidBody>> {
        if self.of(body).is_empty() {
            return vec![body];
        }
        let moves = |&other: &Handle<RigidBody>| {
            let found = graph.try_get(other);
            found.is_ok_and(|found| found.body_type() == RigidBodyType::Dynamic || also(other))
        };
        let (mut group, mut next) = (IndexSet::<_, FxBuildHasher>::from_iter([body]), 0);
        while let Some(&member) = group.get_index(next) {
            group.extend(self.of(member).iter().map(|link| link.other).filter(moves));
            next += 1;
        }
        group.into_iter().collect()
    }
}
