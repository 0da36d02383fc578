//! A limb's shape, in the terms that a designer sizes it by.

use fyrox::scene::collider::ColliderShape;
use knockabout_support::prelude::*;

/// No side is shorter than this, in metres.
pub const LEAST: f32 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Capsule,
    Box,
    Ball,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Form {
    pub kind: Kind,
    /// From side to side, in metres. A capsule lies along Y, and is as deep as it is wide.
    pub size: Vec3,
    /// Its middle, in its bone's frame.
    pub pose: Pose,
}

impl Form {
    /// `pose` is the collider's. Any other shape counts as the box of `bounds`.
    pub fn of(shape: &ColliderShape, pose: Pose, bounds: Vec3) -> Self {
        let (kind, size, pose) = match shape {
            ColliderShape::Ball(ball) => (Kind::Ball, Vec3::repeat(2.0 * ball.radius), pose),
            ColliderShape::Cuboid(cuboid) => (Kind::Box, 2.0 * cuboid.half_extents, pose),
            ColliderShape::Capsule(capsule) => {
                let shaft = capsule.end - capsule.begin;
                let turn = Quat::rotation_between(&Vec3::y(), &(shaft * shaft.y.signum()))
                    .unwrap_or_default();
                let size = Vec3::repeat(2.0 * capsule.radius) + Vec3::y() * shaft.norm();
                (
                    Kind::Capsule,
                    size,
                    pose * space::pose(capsule.begin + shaft / 2.0, turn),
                )
            }
            _ => (Kind::Box, bounds, pose),
        };
        Self { kind, size, pose }
    }

    pub fn shape(&self) -> ColliderShape {
        let half = self.size / 2.0;
        let end = Vec3::y() * (half.y - half.x).max(LEAST / 10.0);
        match self.kind {
            Kind::Capsule => ColliderShape::capsule(-end, end, half.x),
            Kind::Box => ColliderShape::cuboid(half.x, half.y, half.z),
            Kind::Ball => ColliderShape::ball(half.x),
        }
    }

    /// Sets one side, and those that its kind ties to it.
    pub fn resize(&mut self, side: usize, size: f32) {
        let size = size.max(LEAST);
        match (self.kind, side) {
            (Kind::Box, _) => self.size[side] = size,
            (Kind::Ball, _) => self.size = Vec3::repeat(size),
            (Kind::Capsule, 1) => self.size.y = size.max(self.size.x),
            (Kind::Capsule, _) => self.size = Vec3::new(size, self.size.y.max(size), size),
        }
    }

    /// Another kind, of about the same size.
    pub fn reshape(&mut self, kind: Kind) {
        if kind == Kind::Capsule && self.size.imax() != 1 && self.kind == Kind::Box {
            let longest = self.size.imax();
            self.pose.rotation *=
                Quat::rotation_between(&Vec3::y(), &Vec3::ith(longest, 1.0)).unwrap_or_default();
            self.size.swap_rows(1, longest);
        }
        self.kind = kind;
        match kind {
            Kind::Box => {}
            Kind::Ball => self.resize(0, self.size.mean()),
            Kind::Capsule => self.resize(0, self.size.xz().mean()),
        }
    }

    /// Lines that show it, in its bone's frame.
    pub fn outline(&self) -> Vec<[Vec3; 2]> {
        const PARTS: u8 = 20;
        let (half, mut lines) = (self.size / 2.0, Vec::new());
        let mut ring = |at: &dyn Fn(f32, f32) -> Vec3| {
            let corner = |part: u8| {
                let (sin, cos) =
                    ((f32::from(part) + 0.5) / f32::from(PARTS) * std::f32::consts::TAU).sin_cos();
                at(sin, cos)
            };
            lines.extend((0..PARTS).map(|part| [corner(part), corner(part + 1)]));
        };
        if self.kind == Kind::Box {
            for (side, signs) in (0..3).flat_map(|side| {
                [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|signs| (side, signs))
            }) {
                let edge =
                    Vec3::ith((side + 1) % 3, signs[0]) + Vec3::ith((side + 2) % 3, signs[1]);
                lines.push(
                    [-1.0, 1.0].map(|end| (edge + Vec3::ith(side, end)).component_mul(&half)),
                );
            }
        } else {
            let (radius, shaft) = (half.x, half.y - half.x);
            for across in [Vec3::x(), Vec3::z()] {
                ring(&|sin, cos| {
                    across * cos * radius + Vec3::y() * (sin * radius + shaft * sin.signum())
                });
            }
            for end in [-shaft, shaft] {
                ring(&|sin, cos| Vec3::new(cos * radius, end, sin * radius));
            }
        }
        lines
            .into_iter()
            .map(|line| line.map(|end| point(&self.pose, end)))
            .collect()
    }
}
