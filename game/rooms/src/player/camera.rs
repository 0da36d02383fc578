//! The over-the-shoulder view.

use crate::prelude::*;
use fyrox::scene::rigidbody::RigidBodyType;
use hit_react::HitReact;
use knockabout_support::scene::space::{Pose, pose};

/// In metres: above the feet, to the right, and behind, at ease and while aiming.
const HEIGHT: f32 = 1.6;
const SHOULDER: f32 = 0.7;
const BOOM: (f32, f32) = (3.4, 1.9);
/// The camera keeps this far from walls, in metres.
const CLEARANCE: f32 = 0.2;
/// How quickly it backs out once a wall has gone, per second. It comes in at once.
const BACK_OUT: f32 = 6.0;
/// How quickly it leans in to aim, and follows a fall, per second.
const FOLLOW: f32 = 8.0;
/// What the robot hides: its half width and its height, in metres.
const BULK: (f32, f32) = (0.5, 1.95);

#[derive(Clone, Debug, Default)]
pub struct Boom {
    /// The shares of the shoulder and of the boom that walls have taken.
    lost: [f32; 2],
    /// How far it has come in to aim, from 0 to 1.
    lean: f32,
    /// Where it has followed a fallen player to, in the world.
    astray: Option<Vec3>,
    /// What is left of the way back from there.
    lag: Vec3,
}

/// Whether a robot at `feet` stands between two points.
pub fn hides(feet: Vec3, eye: Vec3, target: Vec3) -> bool {
    let way = target - eye;
    let share = flat(feet - eye).dot(&way) / flat(way).norm_squared().max(1e-6);
    let passes = eye + way * share - feet;
    (0.0..1.0).contains(&share) && flat(passes).norm() < BULK.0 && (0.0..BULK.1).contains(&passes.y)
}

impl Boom {
    pub fn lean(&mut self, is_aiming: bool, dt: f32) {
        self.lean += (f32::from(is_aiming) - self.lean) * chase(FOLLOW, dt);
    }

    /// `fallen` is where a player who is off their feet has got to.
    pub fn follow(&mut self, feet: Vec3, fallen: Option<Vec3>, dt: f32) {
        let now = self.astray.unwrap_or(feet + self.lag);
        self.astray = fallen.map(|place| now.lerp(&place, chase(FOLLOW, dt)));
        self.lag = (now - feet) * (1.0 - chase(FOLLOW, dt));
    }

    /// Where the glove aims from, and where the camera is. Both are on one line, so the crosshair is true.
    pub fn view(&mut self, graph: &Graph, feet: Vec3, rotation: Quat, dt: f32) -> (Pose, Pose) {
        let is_wall = |collider: &Collider| {
            shape::body_of(graph, collider).is_some_and(|(_, body)| {
                // The capsule of a character who is getting up is kinematic.
                !body.has_script::<HitReact>()
                    && body.body_type() != RigidBodyType::Dynamic
                    && collider.solver_groups().filter.0 != 0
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
            self.astray.unwrap_or(feet + self.lag) + Vec3::y() * HEIGHT,
            rotation * Vec3::x() * -SHOULDER,
            aside,
        );
        // Looking up would drag it along the floor at the player's heels, so it comes closer.
        let length = (BOOM.0 + (BOOM.1 - BOOM.0) * self.lean)
            * (1.0 - 0.6 * (rotation * Vec3::z()).y.max(0.0));
        let eye = reach(shoulder, rotation * Vec3::z() * -length, behind);
        (pose(shoulder, rotation), pose(eye, rotation))
    }
}
