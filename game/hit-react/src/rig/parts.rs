//! What is usual for each part of a body: its shape, its share of the mass, and how far it turns.

use super::fit::Form;
use crate::{role::Role, skeleton::anatomy::Stance};
use knockabout_support::scene::space::{Quat, Vec3, rotation_vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Back,
    Neck,
    Head,
    Clavicle,
    UpperArm,
    LowerArm,
    Hand,
    Thigh,
    Calf,
    Foot,
    Wing,
    Other,
}

/// A joint's frame in the world, and its limits in radians. Y runs along the limb, and a positive
/// turn about X bends it the way that it naturally bends.
pub struct Hinge {
    pub frame: Quat,
    pub low: Vec3,
    pub high: Vec3,
}

impl Part {
    pub fn of(role: Role) -> Self {
        match role {
            Role::Pelvis | Role::Spine | Role::Chest => Self::Back,
            Role::Neck => Self::Neck,
            Role::Head => Self::Head,
            Role::ClavicleL | Role::ClavicleR => Self::Clavicle,
            Role::UpperarmL | Role::UpperarmR => Self::UpperArm,
            Role::LowerarmL | Role::LowerarmR => Self::LowerArm,
            Role::HandL | Role::HandR => Self::Hand,
            Role::ThighL | Role::ThighR => Self::Thigh,
            Role::CalfL | Role::CalfR => Self::Calf,
            Role::FootL | Role::FootR => Self::Foot,
        }
    }

    pub fn form(self, span: Option<Vec3>) -> Form {
        let length = span.map(|span| span.norm());
        match self {
            Self::Back => Form::Block { span },
            Self::Foot if span.is_none() => Form::Block { span: None },
            Self::Wing | Self::Other => Form::ShaftOrSheet { length },
            Self::Head => Form::Knob,
            _ => Form::Shaft { length },
        }
    }

    /// Its share of a person's mass. The back's is for all of its limbs together.
    pub fn usual_share(self) -> f32 {
        match self {
            Self::Back => 0.46,
            Self::Head => 0.07,
            Self::Thigh => 0.1,
            Self::Calf => 0.047,
            Self::UpperArm => 0.028,
            Self::Neck
            | Self::Clavicle
            | Self::LowerArm
            | Self::Foot
            | Self::Wing
            | Self::Other => 0.016,
            Self::Hand => 0.007,
        }
    }

    /// In degrees: the least and greatest bend, the twist, and the lean to either side.
    fn degrees(self, stance: Stance) -> [f32; 4] {
        match (self, stance) {
            (Self::UpperArm | Self::Thigh, Stance::AllFours) => [-65.0, 65.0, 20.0, 30.0],
            (Self::LowerArm | Self::Calf, Stance::AllFours) => [-55.0, 55.0, 8.0, 8.0],
            (Self::Wing, _) => [-60.0, 60.0, 30.0, 70.0],
            (Self::Back, _) => [-32.0, 35.0, 28.0, 28.0],
            (Self::Neck, _) => [-30.0, 30.0, 30.0, 25.0],
            (Self::Head, _) => [-35.0, 30.0, 45.0, 25.0],
            (Self::Clavicle, _) => [-15.0, 15.0, 8.0, 15.0],
            (Self::UpperArm, _) => [-100.0, 100.0, 85.0, 95.0],
            (Self::LowerArm, _) => [-2.0, 140.0, 35.0, 8.0],
            (Self::Hand, _) => [-40.0, 40.0, 30.0, 45.0],
            (Self::Thigh, _) => [-28.0, 105.0, 30.0, 35.0],
            (Self::Calf, _) => [-2.0, 135.0, 8.0, 5.0],
            (Self::Foot, _) => [-30.0, 30.0, 15.0, 15.0],
            (Self::Other, _) => [-40.0, 40.0, 20.0, 40.0],
        }
    }

    /// `along` is the limb's direction, `before` its parent's, and `outward` points off the body.
    pub fn hinge(self, stance: Stance, [along, before, forward, outward]: [Vec3; 4]) -> Hinge {
        let bends = if self == Self::Calf {
            -forward
        } else {
            forward
        };
        let bends = if along.dot(&bends).abs() > 0.9 {
            Vec3::y()
        } else {
            bends
        };
        let frame = Quat::face_towards(&(bends - along * along.dot(&bends)), &along);
        let [least, most, twist, lean] = self.degrees(stance).map(f32::to_radians);
        // The figures count from a neutral pose, which is not the one that it was modelled in.
        let neutral = match (self, stance) {
            (Self::UpperArm, Stance::Upright) => outward * 0.7 - Vec3::y() * 0.6 + forward * 0.25,
            (Self::LowerArm | Self::Calf, Stance::Upright) => before,
            _ => along,
        };
        let turn = Quat::rotation_between(&along, &neutral).unwrap_or_default();
        let shift = frame.inverse() * rotation_vector(&turn);
        let shift = if self == Self::UpperArm {
            shift
        } else {
            Vec3::x() * shift.x
        };
        Hinge {
            frame,
            low: Vec3::new(least, -twist, -lean) + shift,
            high: Vec3::new(most, twist, lean) + shift,
        }
    }
}
