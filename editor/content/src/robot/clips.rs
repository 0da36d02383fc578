//! The robot's clips, as joint angles over time.

use super::body::{Bone, Piece};
use knockabout_support::scene::space::{Pose, Quat, Vec3, point, pose};
use std::f32::consts::TAU;

/// The angles of one side's arm and leg, in degrees. Forwards, and a natural bend, are positive.
#[derive(Clone, Copy, Default)]
struct Side {
    arm: f32,
    arm_out: f32,
    elbow: f32,
    thigh: f32,
    knee: f32,
    /// The sole's tilt against the ground, toes up. `None` leaves the ankle straight.
    sole: Option<f32>,
}

/// One pose. The lowest piece is put on the floor, and then raised by `lift`.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    /// Forward lean, turn and roll, in degrees.
    pelvis: [f32; 3],
    back: [f32; 3],
    head: [f32; 3],
    sides: [Side; 2],
    forward: f32,
    lift: f32,
}

pub struct Clip {
    pub name: &'static str,
    pub seconds: f32,
    /// The pose at a share of the clip, from 0 to 1.
    pub stance: fn(f32) -> Stance,
}

/// The first four are in the order of `game::Gait`.
pub const CLIPS: [Clip; 6] = [
    Clip {
        name: "idle",
        seconds: 4.0,
        stance: idle,
    },
    Clip {
        name: "walk",
        seconds: 1.0,
        stance: walk,
    },
    Clip {
        name: "run",
        seconds: 0.6,
        stance: run,
    },
    Clip {
        name: "jump",
        seconds: 1.0,
        stance: jump,
    },
    Clip {
        name: "get_up_from_back",
        seconds: 1.9,
        stance: |t| through(&FROM_BACK, t),
    },
    Clip {
        name: "get_up_from_front",
        seconds: 1.9,
        stance: |t| through(&FROM_FRONT, t),
    },
];

fn idle(t: f32) -> Stance {
    let (look, breath) = ((TAU * t).sin(), (2.0 * TAU * t).sin());
    let side = Side {
        arm: -2.0 + 3.0 * breath,
        arm_out: 9.0,
        elbow: 16.0 + 6.0 * breath,
        thigh: 9.0 + 4.0 * breath,
        knee: 17.0 + 8.0 * breath,
        sole: Some(0.0),
    };
    let head = [-3.0 * breath, 24.0 * (2.5 * look).tanh(), 7.0 * look];
    Stance {
        back: [3.0 + 3.0 * breath, 6.0 * look, 0.0],
        head,
        sides: [side; 2],
        ..Stance::default()
    }
}

fn walk(t: f32) -> Stance {
    let side = |phase: f32| {
        let (swing, rising) = phase.sin_cos();
        let knee = 8.0 + 50.0 * (phase + 0.35).cos().max(0.0).powi(2);
        Side {
            arm: -26.0 * swing,
            arm_out: 9.0,
            elbow: 24.0 - 12.0 * swing,
            thigh: 9.0 + 24.0 * swing + 6.0 * rising.max(0.0),
            knee,
            sole: Some(14.0 * swing.powi(3)),
        }
    };
    let (swing, sway) = (TAU * t).sin_cos();
    Stance {
        pelvis: [0.0, -6.0 * swing, 0.0],
        back: [4.0, 14.0 * swing, 4.0 * sway],
        head: [-3.0, -8.0 * swing, -7.0 * sway],
        sides: [side(TAU * t), side(TAU * (t + 0.5))],
        ..Stance::default()
    }
}

fn run(t: f32) -> Stance {
    let side = |phase: f32| {
        let swing = phase.sin();
        let knee = 22.0 + 85.0 * (0.5 + 0.5 * (phase + 0.45).cos()).powi(2);
        Side {
            arm: -48.0 * swing,
            arm_out: 12.0,
            elbow: 78.0 - 14.0 * swing,
            thigh: 26.0 + 44.0 * swing,
            knee,
            sole: None,
        }
    };
    let swing = (TAU * t).sin();
    Stance {
        pelvis: [8.0, -8.0 * swing, 0.0],
        back: [8.0, 22.0 * swing, 0.0],
        head: [-13.0, -13.0 * swing, 0.0],
        sides: [side(TAU * t), side(TAU * (t + 0.5))],
        lift: 0.13 * swing * swing,
        ..Stance::default()
    }
}

fn jump(t: f32) -> Stance {
    let flap = 8.0 * (TAU * t).sin();
    let side = |thigh, knee| Side {
        arm: 10.0,
        arm_out: 50.0 + flap,
        elbow: 45.0,
        thigh,
        knee,
        sole: None,
    };
    Stance {
        back: [8.0, 0.0, 0.0],
        head: [-6.0, 0.0, 0.0],
        sides: [side(55.0, 80.0), side(5.0, 45.0)],
        ..Stance::default()
    }
}

/// Pelvis, back and head lean; arm, elbow, thigh and knee; how flat the sole is; metres forward.
type Key = [f32; 9];

const STANDING: Key = [0.0, 3.0, 0.0, -2.0, 16.0, 9.0, 17.0, 1.0, 0.0];
const CROUCHED: Key = [30.0, 25.0, -30.0, 65.0, 30.0, 118.0, 120.0, 1.0, -0.12];

#[rustfmt::skip]
const FROM_BACK: [Key; 6] = [
    [-86.0, 0.0, 5.0, -10.0, 15.0, 8.0, 15.0, 0.0, -0.5],
    [-62.0, 32.0, 20.0, -62.0, 35.0, 62.0, 75.0, 0.0, -0.5],
    [-25.0, 35.0, 5.0, -28.0, 5.0, 110.0, 125.0, 0.7, -0.42],
    [10.0, 35.0, -20.0, 90.0, 15.0, 125.0, 138.0, 1.0, -0.22],
    CROUCHED,
    STANDING,
];

#[rustfmt::skip]
const FROM_FRONT: [Key; 6] = [
    [86.0, 0.0, -15.0, -15.0, 110.0, 2.0, 10.0, 0.0, 0.25],
    [74.0, -14.0, -20.0, 45.0, 45.0, 5.0, 30.0, 0.0, 0.25],
    [72.0, 8.0, -30.0, 85.0, 5.0, 88.0, 105.0, 0.0, 0.0],
    [55.0, 22.0, -35.0, 85.0, 5.0, 128.0, 128.0, 0.8, -0.1],
    CROUCHED,
    STANDING,
];

/// A Catmull-Rom spline through evenly spaced keys.
fn through(keys: &[Key; 6], t: f32) -> Stance {
    let place = t * 5.0;
    let (at, s) = (place.min(4.0).floor(), place - place.min(4.0).floor());
    let [a, b, c, d] =
        [-1.0, 0.0, 1.0, 2.0].map(|offset: f32| keys[(at + offset).clamp(0.0, 5.0) as usize]);
    let [pelvis, back, head, arm, elbow, thigh, knee, flat, forward] = std::array::from_fn(|i| {
        let (from, to) = (
            (c[i] - a[i]) / 2.0,
            if at == 4.0 { 0.0 } else { (d[i] - b[i]) / 2.0 },
        );
        b[i] + s
            * (from
                + s * (3.0 * (c[i] - b[i]) - 2.0 * from - to
                    + s * (2.0 * (b[i] - c[i]) + from + to)))
    });
    let straight = thigh - knee - pelvis;
    let side = Side {
        arm,
        arm_out: 14.0,
        elbow,
        thigh,
        knee,
        sole: Some(straight * (1.0 - flat.clamp(0.0, 1.0))),
    };
    Stance {
        pelvis: [pelvis, 0.0, 0.0],
        back: [back, 0.0, 0.0],
        head: [head, 0.0, 0.0],
        sides: [side; 2],
        forward,
        lift: 0.0,
    }
}

impl Stance {
    /// A bone's local rotation.
    pub fn rotation(&self, bone: &str) -> Quat {
        let (stem, side, out) = match bone.strip_suffix("_r") {
            Some(stem) => (stem, &self.sides[1], -1.0),
            None => (bone.strip_suffix("_l").unwrap_or(bone), &self.sides[0], 1.0),
        };
        let [x, y, z] = match stem {
            "pelvis" => self.pelvis,
            "spine_01" | "spine_02" => self.back.map(|angle| angle / 2.0),
            "neck_01" | "head" => self.head.map(|angle| angle / 2.0),
            "upperarm" => [-side.arm, 0.0, side.arm_out * out],
            "lowerarm" => [-side.elbow, 0.0, 0.0],
            "hand" => [-0.2 * side.elbow, 0.0, 0.0],
            "thigh" => [-side.thigh, 0.0, 0.0],
            "calf" => [side.knee, 0.0, 0.0],
            "foot" => [
                side.sole
                    .map_or(0.0, |sole| side.thigh - side.knee - self.pelvis[0] - sole),
                0.0,
                0.0,
            ],
            _ => [0.0; 3],
        };
        let turn = |axis: Vec3, degrees: f32| Quat::from_scaled_axis(axis * degrees.to_radians());
        turn(Vec3::y(), y) * turn(Vec3::x(), x) * turn(Vec3::z(), z)
    }

    /// Where the pelvis is, for the robot to rest on the floor.
    pub fn pelvis_position(&self, bones: &[Bone], pieces: &[Piece]) -> Vec3 {
        let mut poses: Vec<Pose> = Vec::new();
        for bone in bones {
            let (above, origin) = bone.parent.map_or((Pose::identity(), Vec3::zeros()), |p| {
                (poses[p], bones[p].position)
            });
            poses.push(above * pose(bone.position - origin, self.rotation(&bone.name)));
        }
        let bottoms = pieces.iter().map(|piece| {
            let up = poses[piece.bone].rotation.inverse() * Vec3::y();
            let depth =
                (piece.size / 2.0 - Vec3::repeat(piece.radius)).dot(&up.abs()) + piece.radius;
            point(
                &poses[piece.bone],
                piece.centre - bones[piece.bone].position,
            )
            .y - depth
        });
        bones[1].position
            + Vec3::new(
                0.0,
                self.lift - bottoms.fold(f32::MAX, f32::min),
                self.forward,
            )
    }
}
