//! Finds room for a prop that is set down.

use crate::props::{Prop, PropId, Props};
use fyrox::scene::collider::ColliderShape;
use knockabout_support::prelude::*;
use rapier3d::parry::{bounding_volume::Aabb, partitioning::Bvh, shape::SharedShape};
use std::{f32::consts::FRAC_PI_4, iter::once};

/// An overlap up to this depth, in metres, is a prop resting on something.
const RESTING: f32 = 0.02;
/// Room is looked for in this many steps, each of this share of the prop's radius.
const STEPS: usize = 100;
const STEP: f32 = 0.2;

/// The props that were set down in this tick, which the physics has not heard of yet.
#[derive(Default)]
pub struct JustPlaced {
    ids: Vec<PropId>,
    tree: Bvh,
}

fn bounds(centre: Vec3, radius: f32) -> Aabb {
    Aabb::from_half_extents(centre.into(), Vec3::repeat(radius).into())
}

impl JustPlaced {
    pub fn add(&mut self, prop: &Prop) {
        self.tree.insert(
            bounds(prop.centre(), prop.solid.radius),
            self.ids.len() as u32,
        );
        self.ids.push(prop.body);
    }

    pub fn clear(&mut self) {
        if !self.ids.is_empty() {
            *self = Self::default();
        }
    }
}

/// What came of the search.
pub struct Room {
    /// How far to shift the bodies, or `None` if there is no room.
    pub shift: Option<Vec3>,
    /// What is in the place that was wanted.
    pub blocker: Option<Handle<RigidBody>>,
}

/// A prop on its way to `pose`, and the bodies that go with it.
pub struct Search<'a> {
    pub graph: &'a Graph,
    pub props: &'a Props,
    pub placed: &'a JustPlaced,
    pub prop: &'a Prop,
    pub pose: Pose,
    pub moves: &'a [(PropId, Pose)],
}

impl Search<'_> {
    /// Looks at the pose, or at `arrival` if there is one, and then above and beside it.
    pub fn find(&self, arrival: Option<Vec3>) -> Room {
        let (solid, pose) = (&self.prop.solid, &self.pose);
        let base = || flat(pose.translation.vector) + Vec3::y() * (solid.bottom(pose) - 0.01);
        let wanted = arrival.map_or_else(Vec3::zeros, |arrival| arrival - base());
        let is_loose = !self.prop.settings.moveability.is_frozen();
        let blocker = is_loose.then(|| self.covered_by(wanted).or_else(|| self.occupant(wanted)));
        let Some(blocker) = blocker.flatten() else {
            return Room {
                shift: Some(wanted),
                blocker: None,
            };
        };
        let sideways = (0..8).map(|eighths| {
            let (sine, cosine) = (eighths as f32 * FRAC_PI_4).sin_cos();
            Vec3::new(sine, 0.0, cosine)
        });
        let shift = once(Vec3::y()).chain(sideways).find_map(|way| {
            let from = self.centre(wanted);
            let is_wall =
                |c: &Collider| self.is_level(c) && c.parent() != blocker.to_base::<Node>();
            let reach = way * (STEP * solid.radius * STEPS as f32);
            let open = query::line(self.graph, from, from + reach, &is_wall);
            let steps = open.map_or(STEPS, |wall| (wall.touch.time * STEPS as f32) as usize);
            let mut shifts = (1..steps).map(|step| wanted + reach * (step as f32 / STEPS as f32));
            shifts.find(|&shift| {
                let lifted = Pose::from(shift + Vec3::y() * RESTING) * pose;
                self.occupant(shift).is_none() && self.level_at(solid, &lifted).is_none()
            })
        });
        Room {
            shift,
            blocker: Some(blocker),
        }
    }

    fn centre(&self, shift: Vec3) -> Vec3 {
        point(&self.pose, self.prop.solid.centre) + shift
    }

    fn comes_along(&self, body: Handle<RigidBody>) -> bool {
        self.moves.iter().any(|entry| entry.0 == body)
    }

    /// Whether a collider is one that the prop meets and cannot push.
    fn is_level(&self, collider: &Collider) -> bool {
        shape::is_fixed(self.graph, collider)
            && !self.comes_along(collider.parent().to_variant())
            && self.props.is_real(self.graph, collider)
            && self.prop.meets(self.graph, collider)
    }

    /// A fixed body that reaches the core of a prop. One that only clips it, as the floor or a
    /// door's frame may by design, is left to the physics.
    fn covered_by(&self, shift: Vec3) -> Option<Handle<RigidBody>> {
        let part = self
            .prop
            .solid
            .parts
            .first()
            .filter(|_| self.moves.len() == 1)?;
        let (at, own) = (Pose::from(shift) * self.pose * part.local, &part.shape);
        let middle = point(&at, own.compute_local_aabb().center().into());
        let core = Solid::from_shape(SharedShape::ball(0.5 * own.ccd_thickness()));
        self.level_at(&core, &middle.into())
    }

    /// The fixed body that a solid overlaps, if any.
    fn level_at(&self, solid: &Solid, at: &Pose) -> Option<Handle<RigidBody>> {
        let (graph, mut found) = (self.graph, None);
        // The engine's cast misses a shape that is deep inside another, so it only serves for surfaces.
        let is_surface = |c: &Collider| {
            matches!(
                c.shape(),
                ColliderShape::Trimesh(_) | ColliderShape::Heightfield(_)
            )
        };
        query::nearby(
            graph,
            point(at, solid.centre),
            Vec3::repeat(solid.radius),
            |other| {
                let touches = || match is_surface(other) {
                    true => query::overlaps(graph, solid, at, &|c| c.handle() == other.handle()),
                    false => Part::of(graph, other, 1.0).is_some_and(|part| {
                        solid.touches(
                            at,
                            (&Solid::new(vec![part]), &pose_of(graph, other.parent())),
                        )
                    }),
                };
                if found.is_none() && self.is_level(other) && touches() {
                    found = Some(other.parent().to_variant());
                }
            },
        );
        found
    }

    /// A loose body that is in the way.
    fn occupant(&self, shift: Vec3) -> Option<Handle<RigidBody>> {
        let (graph, solid, centre) = (self.graph, &self.prop.solid, self.centre(shift));
        let (pose, mut found) = (Pose::from(shift) * self.pose, None);
        let mut try_body = |body: Handle<RigidBody>| {
            let is_in_way = found.is_none()
                && !self.comes_along(body)
                && graph.try_get(body).map(RigidBody::body_type) == Ok(RigidBodyType::Dynamic)
                && solid.overlap_with(&pose, graph, body) > Some(RESTING);
            found = found.or(is_in_way.then_some(body));
        };
        for index in self
            .placed
            .tree
            .intersect_aabb(&bounds(centre, solid.radius))
        {
            try_body(self.placed.ids[index as usize]);
        }
        query::nearby(graph, centre, Vec3::repeat(solid.radius), |collider| {
            try_body(collider.parent().to_variant())
        });
        found
    }
}
