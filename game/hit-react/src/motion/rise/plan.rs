//! Chooses the way up for a body as it lies.

use super::{
    human::Parts,
    key::{Key, Sketch, Trunk, about},
};
use crate::{
    motion::posing::{Posing, arc},
    skeleton::{Build, Skeleton},
};
use knockabout_support::scene::space::{
    Pose, Quat, Vec3, angle_between, blend, flat, pose, rotation_vector, yaw_towards,
};

/// In seconds on a person: from the last key until it stands, and for a half turn on the floor.
const STANDING_UP: f32 = 0.5;
const ROLL: f32 = 0.7;

/// How a body lies.
#[derive(Clone, Copy)]
pub struct Lie {
    /// The ways that its trunk has for its left, up and front.
    frame: Quat,
    /// The way that its legs lie, level, if it sits.
    sits: Option<Vec3>,
}

impl Lie {
    pub fn of(skeleton: &Skeleton, poses: &[Pose]) -> Self {
        let frame =
            |limb: usize| poses[limb].rotation * skeleton.limbs[limb].rest.rotation.inverse();
        let (up, front) = (frame(0) * Vec3::y(), frame(0) * Vec3::z());
        let ahead = flat(front * up.y - up * front.y);
        let legs = skeleton.figure.legs.iter();
        let feet: Vec3 = legs
            .map(|leg| poses[leg.end].translation.vector - poses[0].translation.vector)
            .sum();
        Self {
            sits: (up.y > 0.2 && feet.dot(&ahead) > 0.0).then_some(ahead),
            frame: blend(&frame(0), &frame(skeleton.chest().unwrap_or(0)), 0.5),
        }
    }

    /// From 1 on its back to -1 on its front.
    pub fn face_up(&self) -> f32 {
        (self.frame * Vec3::z()).y
    }

    /// Level, from its hips towards its head.
    pub fn headwards(&self) -> Vec3 {
        flat(self.frame * Vec3::y())
    }

    /// On its side it rolls on to its front, which is easier. One that sits goes on from there.
    fn rises_from_back(&self) -> bool {
        self.face_up() > 0.2 || self.sits.is_some()
    }

    /// The way that it will face once it stands.
    pub fn heading(&self, build: Build) -> Quat {
        let (up, front) = (self.frame * Vec3::y(), self.frame * Vec3::z());
        let along = match (build, self.sits) {
            (Build::Human, Some(ahead)) => return yaw_towards(ahead),
            (Build::Human, None) if self.rises_from_back() => -up,
            (Build::Human, None) => up,
            _ => front * (1.0 - up.y) - up * front.y,
        };
        yaw_towards(along + front * up.y)
    }
}

/// The keys of a get-up, in the frame of the place where it will stand.
pub struct Plan {
    pub keys: Vec<Key>,
    /// The leg that is planted when the others take their last step, and its foot.
    pub lead: Option<(usize, Pose)>,
    /// When it stands, in seconds.
    pub end: f32,
}

/// A foot where the animation has it, or flat under its hip if that is in the air.
fn standing_foot(standing: &Posing, leg: usize) -> Pose {
    let (skeleton, leg) = (standing.skeleton, &standing.skeleton.figure.legs[leg]);
    let (rest, own) = (
        skeleton.limbs[leg.end].rest.rotation,
        standing.poses[leg.end].rotation,
    );
    let is_flat = (own * rest.inverse() * Vec3::y()).y > 0.97;
    if is_flat && standing.tip(leg).y < leg.rest.y + 0.04 * leg.length() {
        return pose(standing.tip(leg), own);
    }
    let moved = flat(standing.joint(0) - skeleton.limbs[0].rest.translation.vector);
    pose(leg.rest + moved, rest)
}

fn parts<'a>(skeleton: &'a Skeleton, lead: usize, lead_foot: Pose) -> Parts<'a> {
    let figure = &skeleton.figure;
    Parts {
        skeleton,
        lead: (&figure.legs[lead], &figure.arms[lead]),
        rear: (&figure.legs[1 - lead], &figure.arms[1 - lead]),
        lead_foot,
    }
}

impl Plan {
    /// `standing` is the running animation.
    pub fn new(standing: &Posing, lie: Lie) -> Self {
        let (skeleton, build) = (standing.skeleton, standing.skeleton.figure.build);
        let mut plan = match build {
            Build::Human => Self::human(standing, lie),
            _ => Self::gather(standing),
        };
        let first = plan.keys[0].joints[0] * skeleton.limbs[0].rest.rotation.inverse();
        let turn = angle_between(&(lie.heading(build) * first), &lie.frame);
        let rolling = ROLL * (turn - 0.6).max(0.0) / std::f32::consts::PI;
        let tempo = skeleton.size.sqrt().max(0.8);
        let keys = plan.keys.iter_mut().map(|key| &mut key.time);
        keys.chain([&mut plan.end])
            .for_each(|time| *time = (*time + rolling) * tempo);
        plan
    }

    fn human(standing: &Posing, lie: Lie) -> Self {
        let (skeleton, legs) = (standing.skeleton, &standing.skeleton.figure.legs);
        let feet = [0, 1].map(|leg| standing_foot(standing, leg));
        // The foot that the clip has in front, or else the one on the side that lies uppermost.
        let ahead = (feet[0].translation.z - feet[1].translation.z) / legs[0].length();
        let lead = usize::from(2.0 * ahead + (lie.frame * Vec3::x()).y * legs[0].side < 0.0);
        let parts = parts(skeleton, lead, feet[lead]);
        let mut keys = if lie.rises_from_back() {
            parts.squat_up()
        } else {
            parts.kneel_up()
        };
        let last = keys[keys.len() - 1].clone();
        let to_stance = flat(feet[lead].translation.vector - last.tips[lead].position);
        keys.iter_mut().for_each(|key| key.shift(to_stance));
        let mut end = last.time + STANDING_UP;
        if (lie.sits.is_some() && lie.face_up() < 0.5) || (lie.frame * Vec3::y()).y > 0.7 {
            // It sits or kneels already.
            let skipped = keys.remove(0).time * 0.8;
            keys.iter_mut().for_each(|key| key.time -= skipped);
            end -= skipped;
        }
        Self {
            keys,
            lead: Some((lead, feet[lead])),
            end,
        }
    }

    /// It rolls on to its belly with its legs under it, raises its front, and then the rest.
    fn gather(standing: &Posing) -> Self {
        let (skeleton, legs) = (standing.skeleton, &standing.skeleton.figure.legs);
        let hip = legs
            .first()
            .map_or(standing.joint(0).y, |leg| standing.joint(leg.upper).y);
        let shoulder = legs.get(2).map(|leg| standing.joint(leg.upper));
        let crouch = |time: f32, hind: f32, front: f32, nod: f32| {
            let mut sketch = Sketch::new(skeleton, standing.poses.to_vec());
            let posing = &mut sketch.posing();
            let pitch = shoulder.map_or(about(Vec3::x(), 45.0 * (1.0 - hind)), |shoulder| {
                let back = shoulder - standing.joint(legs[0].upper);
                let back = Vec3::new(0.0, back.y, back.z);
                arc(
                    back,
                    back + Vec3::y() * (hip * (1.0 - hind) - shoulder.y * (1.0 - front)),
                )
            });
            posing.turn(0, pitch);
            posing.bend(
                skeleton.neck,
                Vec3::x() * nod - rotation_vector(&pitch) * 0.6,
            );
            posing.shift(Vec3::y() * (hip * (hind - 1.0)));
            for (index, leg) in legs.iter().enumerate() {
                let knee = leg.pole + Vec3::new(0.3 * leg.side, 0.5, 0.0);
                sketch.foot(leg, &standing_foot(standing, index), knee);
            }
            sketch.key(time)
        };
        Self {
            keys: vec![crouch(0.55, 0.42, 0.42, -0.1), crouch(1.05, 0.5, 0.9, -0.2)],
            lead: None,
            end: 1.6,
        }
    }

    /// From lying on one side to a clip's `start`, which lies on the other.
    pub fn roll(start: &Posing, lie: Lie) -> Self {
        let skeleton = start.skeleton;
        let mut sketch = match skeleton.figure.build {
            Build::Human => parts(skeleton, 0, Pose::identity()).on_side(),
            _ => Sketch::trunk(skeleton, Vec3::y() * skeleton.reach, Trunk::default()),
        };
        let posing = &mut sketch.posing();
        let halfway = blend(&lie.frame, &Lie::of(skeleton, start.poses).frame, 0.5);
        posing.turn(0, halfway * posing.frame(0).inverse());
        posing.shift(start.joint(0) - posing.joint(0));
        let time = 1.3 * ROLL * skeleton.size.sqrt();
        Self {
            keys: vec![sketch.key(time / 2.0).low()],
            lead: None,
            end: time,
        }
    }
}
