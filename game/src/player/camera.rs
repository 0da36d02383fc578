//! The over-the-shoulder view.

use crate::prelude::*;
use fyrox::scene::rigidbody::RigidBodyType;
use knockabout_support::scene::space::{Pose, pose};

/// In metres: above the feet, to the right, and behind.
const HEIGHT: f32 = 1.6;
const SHOULDER: f32 = 0.7;
const BOOM: f32 = 3.4;
/// The camera keeps this far from walls, in metres.
const CLEARANCE: f32 = 0.2;
/// How quickly it backs out once a wall has gone, per second. It comes in at once.
const BACK_OUT: f32 = 6.0;

#[derive(Clone, Debug, Default)]
pub struct Boom {
    /// The shares of the shoulder and of the boom that walls have taken.
    lost: [f32; 2],
}

impl Boom {
    /// Where the glove aims from, and where the camera is. Both are on one line, so the crosshair is true.
    pub fn view(&mut self, graph: &Graph, feet: Vec3, rotation: Quat, dt: f32) -> (Pose, Pose) {
        let is_wall = |collider: &Collider| {
            shape::body_of(graph, collider).is_some_and(|(_, body)| {
                body.body_type() != RigidBodyType::Dynamic && collider.solver_groups().filter.0 != 0
            })
        };
        let reach = |from: Vec3, by: Vec3, lost: &mut f32| {
            let met = query::sweep_ball(graph, from, CLEARANCE, by, &is_wall);
            let blocked = met.map_or(0.0, |met| 1.0 - met.touch.time * 0.98);
            *lost = blocked.max(*lost * (1.0 - chase(BACK_OUT, dt)));
            from + by * (1.0 - *lost)
        };
        let [aside, behind] = &mut self.lost;
        let shoulder = reach(
            feet + Vec3::y() * HEIGHT,
            rotation * Vec3::x() * -SHOULDER,
            aside,
        );
        // Looking up would drag it along the floor at the player's heels, so it comes closer.
        let length = BOOM * (1.0 - 0.6 * (rotation * Vec3::z()).y.max(0.0));
        let eye = reach(shoulder, rotation * Vec3::z() * -length, behind);
        (pose(shoulder, rotation), pose(eye, rotation))
    }
}
