//! The shapes of the scene's colliders.
//!
//! The engine keeps its own out of reach, so each is made once more, and kept until it changes.

use fyrox::{fxhash::FxHashMap, scene::collider::ColliderShape};
use knockabout_support::prelude::*;
use rapier3d::parry::shape::SharedShape;
use std::cell::OnceCell;

struct Known {
    /// The description and the count of edits that it was made from.
    source: (ColliderShape, u64),
    shape: Option<SharedShape>,
    /// About the collider's origin, in metres.
    radius: f32,
    /// In cubic metres.
    volume: OnceCell<f32>,
}

#[derive(Default)]
pub struct Shapes(FxHashMap<Handle<Node>, Known>);

impl Shapes {
    fn known(&mut self, graph: &Graph, collider: &Collider) -> &Known {
        let edits = shape::edit_count(graph, collider);
        let make = || {
            let shape = shape::exact_shape(graph, collider);
            let sphere = shape
                .as_ref()
                .map(|shape| shape.compute_local_bounding_sphere());
            Known {
                source: (collider.shape().clone(), edits),
                shape,
                radius: sphere.map_or(0.0, |sphere| sphere.center.length() + sphere.radius),
                volume: OnceCell::new(),
            }
        };
        let known = self.0.entry(collider.handle()).or_insert_with(make);
        if (&known.source.0, known.source.1) != (collider.shape(), edits) {
            *known = make();
        }
        known
    }

    pub fn forget(&mut self, node: Handle<Node>) {
        self.0.remove(&node);
    }

    /// A collider's shape, at its place in its body. A mesh keeps its hollows.
    pub fn part(&mut self, graph: &Graph, collider: &Collider) -> Option<Part> {
        let shape = self.known(graph, collider).shape.clone()?;
        Some(Part {
            shape,
            local: Place::of(collider.local_transform()).pose(),
        })
    }

    /// The radius about a body's origin that holds its solid colliders, in metres.
    pub fn radius(&mut self, graph: &Graph, body: Handle<RigidBody>) -> f32 {
        let reach = |(_, collider): (_, &Collider)| {
            collider.local_transform().position().norm() + self.known(graph, collider).radius
        };
        shape::solids(graph, body).map(reach).fold(0.0, f32::max)
    }

    /// As [`shape::body_mass`], with no shape made again.
    pub fn mass(&mut self, graph: &Graph, body: Handle<RigidBody>) -> f32 {
        shape::body_mass_by(graph, body, |collider| {
            let Known { shape, volume, .. } = self.known(graph, collider);
            *volume.get_or_init(|| {
                shape
                    .as_ref()
                    .map_or(0.0, |shape| shape.mass_properties(1.0).mass())
            })
        })
    }
}
