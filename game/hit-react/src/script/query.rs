//! Questions about characters as they are drawn.

use super::{HitReact, Start};
use crate::{
    role::Role,
    scene::{
        character::Character,
        fall::{Course, Posture, Recovery},
        path::Path,
        ragdoll::SetupError,
    },
};
use knockabout_support::prelude::*;

/// One limb of a running character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LimbState {
    /// Its bone.
    pub bone: Handle<Node>,
    /// Its body in the ragdoll, which simulates while the character is down. With a
    /// `ragdoll_prefab` it is unassigned while the character stands, and new in each fall.
    pub body: Handle<RigidBody>,
    /// Physics' share of its pose, from 0 to 1.
    pub weight: f32,
    /// Its role, or else the nearest one above it.
    pub role: Role,
}

/// Where a ray met a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The bone of the limb that it met.
    pub bone: Handle<Node>,
    /// The point, in world space.
    pub point: Vector3<f32>,
    /// The limb's outward normal there.
    pub normal: Vector3<f32>,
    /// From the ray's origin, in metres.
    pub distance: f32,
    /// The limb's role, or else the nearest one above it.
    pub role: Role,
}

impl HitReact {
    pub(super) fn running(&self) -> Option<&Character> {
        self.character.as_deref()
    }

    /// Whether the script has started, with a set-up that works.
    pub fn is_ready(&self) -> bool {
        self.running().is_some()
    }

    /// Why the script does not run, with the fix. `None` if it runs, or has yet to try.
    pub fn setup_error(&self) -> Option<String> {
        match &*self.start {
            Start::Waiting | Start::Done(_) => None,
            Start::NoSize => Some(SetupError::NoSize.to_string()),
            Start::Failed(error) => Some(error.to_string()),
        }
    }

    /// Whether it stands. A controller should leave the character alone while it does not.
    pub fn posture(&self) -> Posture {
        match self.running() {
            Some(character) => character.fall.posture(),
            None if self.is_dead() || self.memory.fall.orders.course != Course::Unchanged => {
                Posture::Down
            }
            None => Posture::Standing,
        }
    }

    /// Whether it has been killed, and not reset since.
    pub fn is_dead(&self) -> bool {
        self.memory.fall.orders.recovery == Recovery::Never
    }

    /// Whether it has been frozen, by a call or by `knock_down.max_simulated`.
    pub fn is_frozen(&self) -> bool {
        self.memory.fall.orders.course == Course::Freeze
    }

    /// Whether any reaction is running or fading.
    pub fn is_reacting(&self) -> bool {
        self.running().is_some_and(Character::is_reacting)
    }

    /// Whether it is taking steps to keep its balance. Its posture is `Standing` meanwhile.
    pub fn is_staggering(&self) -> bool {
        self.running().is_some_and(Character::is_staggering)
    }

    /// Its level of detail as of the last tick, 0 being the finest.
    pub fn level_of_detail(&self) -> u32 {
        self.running()
            .map_or(0, |character| character.level_of_detail)
    }

    /// Its limbs, parents first. There are none until the script has started.
    pub fn limbs(&self) -> impl Iterator<Item = LimbState> + '_ {
        self.running().into_iter().flat_map(|character| {
            let down = character.is_down();
            let limbs = character
                .body
                .tree
                .limbs
                .iter()
                .zip(&character.flinch.drives.limbs);
            limbs
                .enumerate()
                .map(move |(index, (limb, drive))| LimbState {
                    role: character.body.skeleton.limbs[index].role,
                    bone: limb.bone,
                    body: limb.body,
                    weight: if down { 1.0 } else { drive.weight },
                })
        })
    }

    /// The bone that plays a role, if this character has such a part.
    pub fn bone_of(&self, role: Role) -> Option<Handle<Node>> {
        self.running()?.body.bone_of(role)
    }

    /// The way that its pelvis faces as drawn, in world space.
    pub fn facing(&self, graph: &Graph) -> Option<Vector3<f32>> {
        let body = &self.running()?.body;
        Some(body.drawn(graph, 0).rotation * body.skeleton.limbs[0].forward)
    }

    /// The first limb, as drawn, within `max_distance` metres along a ray. It looks at this
    /// character alone, through any wall; [`cast_ray`](crate::cast_ray) looks at the whole scene.
    pub fn cast_ray(
        &self,
        graph: &Graph,
        origin: Vector3<f32>,
        direction: Vector3<f32>,
        max_distance: f32,
    ) -> Option<RayHit> {
        let path = Path::new(origin, direction, max_distance, 0.0)?;
        let character = self.running().filter(|own| is_target(graph, own))?;
        let (limb, touch) = path.first_limb(graph, &character.body)?;
        Some(RayHit {
            bone: character.body.bone(limb),
            point: touch.point,
            normal: touch.normal,
            distance: touch.time,
            role: character.body.skeleton.limbs[limb].role,
        })
    }
}

/// Whether a character is there to be shot at.
pub fn is_target(graph: &Graph, character: &Character) -> bool {
    space::is_enabled(graph, character.node) && !character.body.has_vanished(graph)
}
