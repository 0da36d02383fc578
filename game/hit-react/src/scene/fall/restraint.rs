//! Restrains a fall's bodies for a while, and puts back the settings that they had.

use crate::scene::ragdoll::Body;
use knockabout_support::prelude::*;

/// Of a settling body's speed, per second.
const SETTLING_DAMPING: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Restraint {
    #[default]
    None,
    /// Weightless and damped, and no limb turns.
    Settling,
    /// Nothing changes their velocities.
    Locked,
}

/// The settings of a body that a restraint changes.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Freedom {
    gravity_scale: f32,
    lin_damping: f32,
    rotation_locked: [bool; 3],
    translation_locked: bool,
}

impl Freedom {
    fn of(node: &RigidBody) -> Self {
        Self {
            gravity_scale: node.gravity_scale(),
            lin_damping: node.lin_damping(),
            rotation_locked: [
                node.is_x_rotation_locked(),
                node.is_y_rotation_locked(),
                node.is_z_rotation_locked(),
            ],
            translation_locked: node.is_translation_locked(),
        }
    }

    fn under(self, restraint: Restraint) -> Self {
        match restraint {
            Restraint::None => self,
            Restraint::Settling => Self {
                gravity_scale: 0.0,
                lin_damping: SETTLING_DAMPING,
                rotation_locked: [true; 3],
                ..self
            },
            Restraint::Locked => Self {
                rotation_locked: [true; 3],
                translation_locked: true,
                ..self
            },
        }
    }

    fn apply(self, node: &mut RigidBody) {
        let [x, y, z] = self.rotation_locked;
        node.set_gravity_scale(self.gravity_scale);
        node.set_lin_damping(self.lin_damping);
        node.lock_x_rotations(x);
        node.lock_y_rotations(y);
        node.lock_z_rotations(z);
        node.lock_translation(self.translation_locked);
    }
}

/// `own` holds each body's own settings while it is restrained.
pub fn set(graph: &mut Graph, body: &Body, own: &mut Vec<Freedom>, restraint: Restraint) {
    if own.is_empty() && restraint != Restraint::None {
        own.extend(
            body.rigid_bodies()
                .map(|(_, handle)| Freedom::of(&graph[handle])),
        );
    }
    for ((_, handle), own) in body.rigid_bodies().zip(&*own) {
        if let Ok(node) = graph.try_get_mut(handle) {
            own.under(restraint).apply(node);
        }
    }
    if restraint == Restraint::None {
        own.clear();
    }
}
