//! From lying on the floor back to the animation, through a get-up clip if there is one.
//!
//! The clip is a copy that plays here, so it needs no place in the character's state machine.

use super::{FallContext, Suspension, footing};
use crate::{
    event::EventKind,
    motion::get_up::{Progress, RisingBone},
    role::Role,
    scene::{
        clips,
        floor::{self, Floor},
        ragdoll::Body,
    },
    skeleton::lowest,
};
use fyrox::{
    generic_animation::value::{TrackValue, ValueBinding},
    scene::animation::Animation,
};
use knockabout_support::prelude::*;

/// The engine would not pass a smaller move of a capsule on to the physics, in metres or radians.
const LEAST_MOVE: f32 = 0.002;
/// A root that is this many metres from where it was left has been moved by the game.
const TELEPORTED: f32 = 1.0;

#[derive(Default)]
pub struct GetUp {
    /// Where the floor has taken the root.
    root: Pose,
    clip: Option<Animation>,
    bones: Vec<RisingBone>,
    /// No limb goes below this height: the floor's, or that of a limb which lay lower.
    lowest: f32,
    time: f32,
}

/// A copy of the clip for the way that the limbs lie, at its start.
fn start_clip(ctx: &mut FallContext, lying: &[Pose]) -> Option<Animation> {
    let skeleton = &ctx.body.skeleton;
    let chest = skeleton.names.role(Role::Chest).map_or(0, |bone| bone.limb);
    let forward = |limb: usize| lying[limb].rotation * skeleton.limbs[limb].forward;
    let [face_up, face_down] = ctx.settings.clips();
    let is_face_up = (forward(0) + forward(chest)).y > 0.0;
    let wanted = if is_face_up { face_up } else { face_down };
    let found = clips::find(ctx.graph, ctx.body.root, wanted);
    let mut clip = found.map_err(|why| ctx.mistakes.push(why)).ok()??.clone();
    if clip.speed() <= 0.0 {
        clip.set_speed(1.0);
    }
    clip.set_root_motion_settings(None);
    clip.set_loop(false).rewind().tick(0.0);
    clip.events_mut().clear();
    Some(clip)
}

impl GetUp {
    /// Moves the root under the body, turned so that the clip starts as the body lies. The bones
    /// stay where they are in the world, so nothing is seen to move. `None`, with nothing changed, if
    /// there is no room to stand.
    pub fn begin(ctx: &mut FallContext, floor: &mut Floor) -> Option<Self> {
        let body = ctx.body;
        let (lying, frozen) = (body.poses(ctx.graph), body.local_places(ctx.graph));
        let mut get_up = Self {
            clip: start_clip(ctx, &lying),
            ..Self::default()
        };
        let (graph, writer) = (&mut *ctx.graph, &mut *ctx.writer);
        if let Some(suspension) = &ctx.memory.suspension {
            suspension.restore_colliders(graph, body);
        }

        writer.undo(graph);
        for (&bone, running) in body.bones.iter().zip(body.local_places(graph)) {
            writer.write(graph, bone, get_up.clip_place(bone, running));
        }
        let (start, root) = (pose_of(graph, body.bone(0)), pose_of(graph, body.root));
        let between = lying[0].rotation * start.rotation.inverse();
        let turn = yaw_of(&between);
        let pelvis = lying[0].translation.vector;
        let wanted = pelvis - turn * flat(start.translation.vector - root.translation.vector);
        let footing = footing::find(graph, body, wanted, pelvis, turn);
        writer.write_all(graph, body, &frozen);
        let Some(footing) = footing else {
            Suspension::disable_colliders(graph, body);
            return None;
        };
        floor.switch(graph, footing.on);
        let rise = floor.unseen_rise(graph);
        get_up.root = space::pose(footing.root + Vec3::y() * rise, turn * root.rotation);
        move_root(graph, body, get_up.root);
        get_up.lowest = (footing.floor + rise).min(lowest(&body.skeleton.limbs, &lying));

        for (index, pose) in lying.iter().enumerate() {
            writer.place(graph, body.bone(index), pose);
        }
        let places = body.local_places(graph).into_iter();
        get_up.bones = places.map(RisingBone::new).collect();
        Some(get_up)
    }

    /// Moves the root with the floor, and keeps it upright.
    fn ride(&mut self, ctx: &mut FallContext, floor: &Floor) {
        let Some(moved) = floor.moved() else { return };
        let (now, before) = (
            pose_of(ctx.graph, ctx.body.root),
            self.root.translation.vector,
        );
        let position = point(&moved, before);
        self.root = space::pose(position, yaw_of(&moved.rotation) * self.root.rotation);
        if [before, position]
            .iter()
            .all(|at| (at - now.translation.vector).norm() > TELEPORTED)
        {
            self.root = now;
        }
        self.lowest += self.root.translation.y - before.y;
        if floor::distance(&self.root, &now) > LEAST_MOVE {
            move_root(ctx.graph, ctx.body, self.root);
        }
    }

    /// A bone's place in the clip. What the clip has no track for comes from `running`.
    fn clip_place(&self, bone: Handle<Node>, mut running: Place) -> Place {
        let poses = self.clip.iter().flat_map(|c| c.pose().poses().get(&bone));
        for value in poses.flat_map(|pose| &pose.values.values) {
            match (&value.binding, &value.value) {
                (ValueBinding::Position, TrackValue::Vector3(at)) => running.position = *at,
                (ValueBinding::Rotation, TrackValue::UnitQuaternion(by)) => running.rotation = *by,
                _ => {}
            }
        }
        running
    }

    /// Poses the next tick. False, with the pose left to the animation, once it is over.
    pub fn advance(&mut self, ctx: &mut FallContext, floor: &Floor) -> bool {
        self.ride(ctx, floor);
        self.time += ctx.step.own;
        let length = self.clip.as_ref().map(|clip| clip.length() / clip.speed());
        let blend_time = ranges::clamped(ctx.settings, |s| &s.blend_time);
        let Some(progress) = Progress::at(self.time, length, blend_time) else {
            return false;
        };
        if let Some(clip) = &mut self.clip {
            clip.tick(ctx.step.own);
            let signals = clip.events_mut().drain(..);
            ctx.events.extend(signals.map(|signal| EventKind::Signal {
                name: signal.name,
                id: signal.signal_id,
            }));
        }
        for (index, running) in ctx.body.local_places(ctx.graph).into_iter().enumerate() {
            let bone = ctx.body.bones[index];
            let clip = self.clip_place(bone, running);
            let place = self.bones[index].place(clip, running, progress);
            ctx.writer.write(ctx.graph, bone, place);
        }
        self.keep_above_floor(ctx, 1.0 - progress.into_running);
        true
    }

    /// Blending each bone by itself would swing the legs through the floor.
    fn keep_above_floor(&self, ctx: &mut FallContext, share: f32) {
        let (skeleton, poses) = (&ctx.body.skeleton, ctx.body.poses(ctx.graph));
        let lift = (self.lowest - 0.02 * skeleton.size - lowest(&skeleton.limbs, &poses)) * share;
        if lift > 0.0 {
            ctx.writer
                .carry(ctx.graph, ctx.body, &Pose::from(Vec3::y() * lift));
        }
    }
}

/// The part of a rotation that is about the vertical.
fn yaw_of(rotation: &Quat) -> Quat {
    Quat::from_axis_angle(&Vec3::y_axis(), 2.0 * rotation.j.atan2(rotation.w))
}

fn move_root(graph: &mut Graph, body: &Body, to: Pose) {
    let capsule = body.capsule.to_base();
    if !is_under(graph, capsule, body.root) {
        let beside = to * pose_of(graph, body.root).inverse() * pose_of(graph, capsule);
        space::place(graph, capsule, &beside);
    }
    space::place(graph, body.root, &to);
    rotation_guard::nudge(graph, capsule);
}
