//! From lying on the floor back to the animation: by a rise of its own, through a clip, or by a blend.
//!
//! The clip is a copy that plays here, so it needs no place in the character's state machine.

use super::{
    FallContext, Suspension, footing,
    rising::{self, Rising},
};
use crate::{
    event::EventKind,
    motion::{
        get_up::{Progress, RisingBone},
        posing::{Posing, yaw_of},
        rise::{Lie, Plan},
    },
    scene::{
        clips,
        floor::{self, Floor},
        ragdoll::Body,
        settings::GetUpStyle,
    },
    skeleton::lowest,
};
use fyrox::{
    generic_animation::value::{TrackValue, ValueBinding},
    scene::animation::Animation,
};
use knockabout_support::{prelude::*, scene::space::yaw_towards};

/// The engine would not pass a smaller move of a capsule on to the physics, in metres or radians.
const LEAST_MOVE: f32 = 0.002;
/// A root that is this many metres from where it was left has been moved by the game.
const TELEPORTED: f32 = 1.0;

/// A rise of its own is in the fall's memory, since it is saved. With a clip, that is only a roll.
#[derive(Default)]
pub struct GetUp {
    /// Where the floor has taken the root.
    root: Pose,
    clip: Option<Animation>,
    bones: Vec<RisingBone>,
    /// No limb goes below this height: the floor's, or that of a limb which lay lower.
    lowest: f32,
    time: f32,
    /// Whether it rises with no clip.
    pub is_natural: bool,
}

/// A copy of the clip for the way that the limbs lie, at its start.
fn start_clip(ctx: &mut FallContext, lie: Lie) -> Option<Animation> {
    let [face_up, face_down] = ctx.settings.clips();
    let wanted = if lie.face_up() > 0.0 {
        face_up
    } else {
        face_down
    };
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

/// How a get-up begins.
enum Opening {
    /// It blends to the first pose.
    Blend,
    /// It rolls over, since the clip starts on its other side.
    Roll,
    Rise(Plan),
}

impl GetUp {
    /// Goes on with a rise that was saved with its bones at `places`.
    pub fn resume(graph: &Graph, body: &Body, places: Vec<Place>) -> Self {
        Self {
            bones: places.into_iter().map(RisingBone::new).collect(),
            root: pose_of(graph, body.root),
            is_natural: true,
            ..Self::default()
        }
    }

    /// Moves the root to where the character will stand, turned so that it starts as the body lies. The
    /// bones stay where they are in the world, so nothing is seen to move. `None`, with nothing
    /// changed, if there is no room to stand.
    pub fn begin(ctx: &mut FallContext, floor: &mut Floor) -> Option<Self> {
        let (body, skeleton) = (ctx.body, &*ctx.body.skeleton);
        let (lying, frozen) = (body.poses(ctx.graph), body.local_places(ctx.graph));
        let mut get_up = Self {
            clip: start_clip(ctx, Lie::of(skeleton, &lying)),
            ..Self::default()
        };
        if let Some(suspension) = &ctx.memory.suspension {
            suspension.restore_colliders(ctx.graph, body);
        }
        ctx.writer.undo(ctx.graph);
        get_up.write_clip(ctx);
        let (root, stand) = (
            pose_of(ctx.graph, body.root),
            rising::stand(ctx.graph, body),
        );
        let mut start = rising::poses_in(ctx.graph, body, &stand);
        let start = Posing::new(skeleton, &mut start);
        let (opening, heading, seat) = get_up.open(ctx, &start, &lying);

        let (graph, pelvis) = (&mut *ctx.graph, lying[0].translation.vector);
        let turn = heading * stand.rotation.inverse();
        let footing = footing::find(graph, body, pelvis - heading * flat(seat), pelvis, turn);
        ctx.writer.write_all(graph, body, &frozen);
        let Some(footing) = footing else {
            Suspension::disable_colliders(graph, body);
            return None;
        };
        floor.switch(graph, footing.on);
        let rise = floor.unseen_rise(graph);
        get_up.root = space::pose(footing.root + Vec3::y() * rise, turn * root.rotation);
        move_root(graph, body, get_up.root);
        get_up.lowest = (footing.floor + rise).min(lowest(&skeleton.limbs, &lying));
        for limb in body.above_pelvis.into_iter().chain(0..lying.len()) {
            ctx.writer.place(graph, body.bone(limb), &lying[limb]);
        }
        get_up.take_bones(ctx);

        let stand = get_up.root * root.inv_mul(&stand);
        let plan = match opening {
            Opening::Blend => return Some(get_up),
            Opening::Roll => {
                let lying = rising::poses_in(ctx.graph, body, &stand);
                Plan::roll(&start, Lie::of(skeleton, &lying))
            }
            Opening::Rise(plan) => plan,
        };
        get_up.is_natural = get_up.clip.is_none();
        ctx.memory.rising = Some(Rising::begin(ctx, plan, &stand, rise, !get_up.is_natural));
        Some(get_up)
    }

    /// Also gives the way that it will face, and where its pelvis is to lie in the frame of `start`.
    fn open(&self, ctx: &FallContext, start: &Posing, lying: &[Pose]) -> (Opening, Quat, Vec3) {
        let skeleton = start.skeleton;
        let (lie, first) = (Lie::of(skeleton, lying), Lie::of(skeleton, start.poses));
        let is_natural = ctx.settings.get_up_style == GetUpStyle::Natural && !ctx.is_far;
        if self.clip.is_none() && is_natural {
            let plan = Plan::new(start, lie);
            let seat = plan.keys[0].pelvis;
            return (
                Opening::Rise(plan),
                lie.heading(skeleton.figure.build),
                seat,
            );
        }
        if self.clip.is_some() && lie.face_up() * first.face_up() < -0.15 {
            let [from, to] = [first, lie].map(|lie| yaw_towards(lie.headwards()));
            return (Opening::Roll, to * from.inverse(), start.joint(0));
        }
        let heading = yaw_of(&(lying[0].rotation * start.poses[0].rotation.inverse()));
        (Opening::Blend, heading, start.joint(0))
    }

    /// Starts the blend from the bones as they are.
    fn take_bones(&mut self, ctx: &FallContext) {
        let places = ctx.body.local_places(ctx.graph).into_iter();
        self.bones = places.map(RisingBone::new).collect();
    }

    /// Puts the bones where the clip has them, if there is one.
    fn write_clip(&self, ctx: &mut FallContext) {
        for (&bone, running) in ctx.body.bones.iter().zip(ctx.body.local_places(ctx.graph)) {
            (ctx.writer).write(ctx.graph, bone, self.clip_place(bone, running));
        }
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
        if let Some(mut rising) = ctx.memory.rising.take() {
            self.write_clip(ctx);
            if rising.advance(ctx, &mut self.bones) {
                ctx.memory.rising = Some(rising);
                return true;
            }
            self.take_bones(ctx);
            return rising.is_roll;
        }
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

fn move_root(graph: &mut Graph, body: &Body, to: Pose) {
    let capsule = body.capsule.to_base();
    if !is_under(graph, capsule, body.root) {
        let beside = to * pose_of(graph, body.root).inverse() * pose_of(graph, capsule);
        space::place(graph, capsule, &beside);
    }
    space::place(graph, body.root, &to);
    rotation_guard::nudge(graph, capsule);
}
