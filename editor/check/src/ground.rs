//! The colliders of a scene in which no physics runs to ask.

use fyrox::scene::joint::Joint;
use knockabout_support::prelude::*;

struct Piece {
    collider: Handle<Collider>,
    body: Handle<Node>,
    solid: Solid,
    pose: Pose,
}

/// Some of a scene's solid colliders, with their exact shapes.
pub struct Ground(Vec<Piece>);

impl Ground {
    /// Those that `accept` takes.
    pub fn of(graph: &Graph, accept: impl Fn(&Collider) -> bool) -> Self {
        let colliders = graph
            .linear_iter()
            .filter_map(|node| node.cast::<Collider>());
        let pieces = colliders.filter_map(|collider| {
            let handle = collider.handle();
            let is_limb =
                || lineage(graph, handle).any(|above| graph[above].cast::<Ragdoll>().is_some());
            let counts = !collider.is_sensor()
                && shape::body_of(graph, collider).is_some()
                && space::is_enabled(graph, handle)
                && accept(collider)
                && !is_limb();
            Some(Piece {
                solid: Solid::from_shape(counts.then(|| shape::exact_shape(graph, collider))??),
                collider: handle.to_variant(),
                body: collider.parent(),
                pose: pose_of(graph, handle),
            })
        });
        Self(pieces.collect())
    }

    /// The floors and the walls.
    pub fn fixed(graph: &Graph) -> Self {
        Self::of(graph, |collider| shape::is_fixed(graph, collider))
    }

    /// The first collider straight below `from` that is not of the body `own`, and its height there.
    pub fn below(&self, from: Vec3, own: Handle<Node>) -> Option<(Handle<Collider>, f32)> {
        let others = self.0.iter().filter(|piece| piece.body != own);
        let met = others.filter_map(|piece| {
            let touch = piece.solid.ray(&piece.pose, from, -Vec3::y(), 1e4)?;
            // A ray that starts in a wall has not come down on it.
            (touch.time > 0.0).then_some((piece.collider, touch.point.y))
        });
        met.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Each collider that a solid is in, with how deeply in metres.
    pub fn about<'a>(
        &'a self,
        solid: &'a Solid,
        at: &'a Pose,
    ) -> impl Iterator<Item = (Handle<Collider>, f32)> + 'a {
        self.0.iter().filter_map(|piece| {
            Some((
                piece.collider,
                solid.overlap(at, (&piece.solid, &piece.pose))?,
            ))
        })
    }
}

/// Whether a joint lets two bodies pass through each other.
pub fn pass_through(graph: &Graph, pair: [Handle<Node>; 2]) -> bool {
    let mut joints = graph.linear_iter().filter_map(|node| node.cast::<Joint>());
    joints.any(|joint| {
        let ends = [joint.body1(), joint.body2()].map(Handle::to_base);
        !joint.is_contacts_enabled() && pair.iter().all(|body| ends.contains(body))
    })
}
