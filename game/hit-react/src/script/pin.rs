//! Holding a standing character's limb to a point, or to another of its bones.

use super::HitReact;
use crate::{
    hit::Refusal,
    motion::stance::{Hold, Pinned},
    scene::character::Character,
};
use knockabout_support::prelude::*;

#[derive(Clone, Debug, PartialEq)]
enum Anchor {
    Point(Vec3),
    Bone(String),
}

/// What a limb is held to. Pass it to [`HitReact::pin`].
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    bone: String,
    anchor: Anchor,
    max_force: f32,
    lod_threshold: Option<u32>,
}

impl Pin {
    fn new(bone: &str, anchor: Anchor) -> Self {
        Self {
            bone: bone.to_owned(),
            anchor,
            max_force: f32::MAX,
            lod_threshold: None,
        }
    }

    /// Holds a bone's joint, such as a hand's wrist, to a point in the world. Out of the limb's reach,
    /// the point pulls the whole body after it, and may make it stagger or fall. A fall lets go.
    pub fn to_point(bone: impl AsRef<str>, point: Vector3<f32>) -> Self {
        Self::new(bone.as_ref(), Anchor::Point(point))
    }

    /// Keeps a bone where the animation has it in the frame of `other`, as a hand on a rifle.
    pub fn to_bone(bone: impl AsRef<str>, other: impl AsRef<str>) -> Self {
        Self::new(bone.as_ref(), Anchor::Bone(other.as_ref().to_owned()))
    }

    /// The most that it pulls with, in newtons. Beyond that it gives. The default has no limit.
    pub fn max_force(mut self, newtons: f32) -> Self {
        self.max_force = newtons;
        self
    }

    /// The coarsest level of detail at which it holds. The default holds at any.
    pub fn lod_threshold(mut self, level: u32) -> Self {
        self.lod_threshold = Some(level);
        self
    }

    fn resolve(&self, character: &Character) -> Result<Pinned, Refusal> {
        let skeleton = &character.body.skeleton;
        let limb = skeleton.names.find(&self.bone, "the pin's bone")?.limb;
        let bad = |fault| Err(Refusal::BadPin { fault });
        let hold = match &self.anchor {
            Anchor::Point(point) if is_finite(point) => Hold::Point(*point),
            Anchor::Point(_) => return bad("its point is not finite; give finite numbers"),
            Anchor::Bone(other) => {
                let other = skeleton.names.find(other, "the pin's other bone")?.limb;
                if skeleton.limbs[limb].subtree.contains(other) {
                    return bad("its bone carries the other one; swap them, or name another");
                }
                Hold::Limb(other as u32)
            }
        };
        if self.max_force.is_nan() || self.max_force < 0.0 {
            return bad("its `max_force` is not usable; give 0 N or more");
        }
        Ok(Pinned {
            limb: limb as u32,
            hold,
            max_force: self.max_force.min(f32::MAX),
            lod_threshold: self.lod_threshold,
        })
    }
}

impl HitReact {
    /// Pins a limb while the character stands. A limb has one pin, so call this again to move it.
    pub fn pin(&mut self, pin: &Pin) -> Result<(), Refusal> {
        self.order(|character| {
            let pinned = pin.resolve(character)?;
            character.stance.pins.set(pinned);
            Ok(())
        })
    }

    /// Lets go of a role's or a bone's limb.
    pub fn unpin(&mut self, bone: impl AsRef<str>) -> Result<(), Refusal> {
        self.order(|character| {
            let bone = (character.body.skeleton.names).find(bone.as_ref(), "the pin's bone")?;
            character.stance.pins.release(bone.limb);
            Ok(())
        })
    }

    /// The force of a limb's pin on it in the last tick, in newtons in world space. `None` if it has no pin.
    pub fn pin_force(&self, bone: impl AsRef<str>) -> Option<Vector3<f32>> {
        let character = self.running()?;
        let bone = character.body.skeleton.names.get(bone.as_ref())?;
        character.stance.pins.force(bone.limb)
    }
}
