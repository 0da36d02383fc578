//! Locks a fall's bodies for a while, and puts back the locks that a designer gave them.

use crate::scene::ragdoll::Body;
use knockabout_support::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lock {
    #[default]
    None,
    /// The limbs can only move together, as one piece.
    Turning,
    /// Nothing changes their velocities.
    All,
}

/// A body's own locks.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct OwnLocks {
    x: bool,
    y: bool,
    z: bool,
    translation: bool,
}

/// `own` holds each body's own locks while it has others.
pub fn set(graph: &mut Graph, body: &Body, own: &mut Vec<OwnLocks>, lock: Lock) {
    if own.is_empty() && lock != Lock::None {
        own.extend(body.rigid_bodies().map(|(_, handle)| OwnLocks {
            x: graph[handle].is_x_rotation_locked(),
            y: graph[handle].is_y_rotation_locked(),
            z: graph[handle].is_z_rotation_locked(),
            translation: graph[handle].is_translation_locked(),
        }));
    }
    for ((_, handle), own) in body.rigid_bodies().zip(&*own) {
        if let Ok(node) = graph.try_get_mut(handle) {
            node.lock_x_rotations(own.x || lock != Lock::None);
            node.lock_y_rotations(own.y || lock != Lock::None);
            node.lock_z_rotations(own.z || lock != Lock::None);
            node.lock_translation(own.translation || lock == Lock::All);
        }
    }
    if lock == Lock::None {
        own.clear();
    }
}
