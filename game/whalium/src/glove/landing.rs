//! Where a held prop would come down.

use super::{Glove, hand::released, holder};
use knockabout_support::prelude::*;

/// A fall is followed in steps of this many seconds, for this many steps.
const STEP: f32 = 1.0 / 30.0;
const STEPS: usize = 120;

/// Where a dropped prop would first touch something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landing {
    /// Where the first held body would be then, in the world.
    pub position: Vector3<f32>,
    /// How it would be turned.
    pub rotation: Quat,
    /// The body that it would touch.
    pub on: Handle<RigidBody>,
    /// The point on that body, in the world.
    pub point: Vector3<f32>,
    /// The surface's outward normal there.
    pub normal: Vector3<f32>,
}

impl Glove {
    /// Where what it holds would first touch something if it were dropped now, within 4 s.
    ///
    /// On a lift or a train, that is a place on it as it stands now. A prop that is jointed has none.
    pub fn landing(&self, graph: &Graph) -> Option<Landing> {
        let live = &*self.live;
        let hold = live
            .hold
            .as_ref()
            .filter(|hold| !hold.leader.load.is_jointed())?;
        let leader = graph.try_get(hold.leader.id).ok()?;
        let (_, own) = shape::solids(graph, hold.leader.id).next()?;
        let accept = |collider: &Collider| {
            let body = collider.parent();
            shape::groups_meet(own.collision_groups(), collider.collision_groups())
                && hold.ids().all(|id| body != id.to_base::<Node>())
                && !is_under(graph, body, live.holder)
                && !is_under(graph, body, *self.director)
        };
        let origin = Frame::of(graph, live.holder).position();
        let ground = holder::ground(graph, origin, &accept);
        let ground = ground.map_or(live.track.velocity, |met| {
            holder::ground_velocity(graph, &met, live.track.elapsed)
        });
        let most = self.hold.usable().max_release_speed;
        let mut velocity = released(leader.lin_vel(), live.track.velocity, ground, most) - ground;
        let gravity = *graph.physics.gravity * leader.gravity_scale();
        let parts: Vec<_> = hold
            .ids()
            .map(|id| (Solid::of(graph, id), pose_of(graph, id)))
            .collect();
        let mut shift = Vec3::zeros();
        (0..STEPS).find_map(|_| {
            let motion = (velocity + gravity * (0.5 * STEP)) * STEP;
            let meetings = parts.iter().filter_map(|(solid, pose)| {
                query::sweep(graph, solid, &(Pose::from(shift) * pose), motion, &accept)
            });
            let met = meetings.min_by(|a, b| a.touch.time.total_cmp(&b.touch.time));
            shift += motion * met.map_or(1.0, |met| met.touch.time);
            velocity += gravity * STEP;
            met.map(|met| Landing {
                position: parts[0].1.translation.vector + shift,
                rotation: parts[0].1.rotation,
                on: met.body.to_variant(),
                point: met.touch.point,
                normal: met.touch.normal,
            })
        })
    }
}
