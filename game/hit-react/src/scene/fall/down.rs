//! A character on the floor: its bones follow its bodies until they come to rest.

use super::{FallContext, hitch::Pause};
use crate::{
    motion::{impulses::Impulses, topple},
    scene::ragdoll::Body,
};
use knockabout_support::{prelude::*, workarounds::rotation_guard::RotationGuard};

/// Limbs slower than this on average are at rest, in m/s on a person.
const STILL: f32 = 0.12;
/// Above this speed, in m/s on a person, a limb could pass through a floor between two ticks.
const TUNNELS: f32 = 7.0;
/// That speed is for ticks up to this long, in seconds.
const USUAL_TICK: f32 = 1.0 / 30.0;
/// A body that has kept within its own reach of one spot for this many seconds, and is still not at
/// rest, is caught in the level and would thrash for ever.
const WEDGED: f32 = 8.0;

#[derive(Default)]
pub struct Down {
    pub may_rise: bool,
    pub pause: Pause,
    still_for: f32,
    /// How long its pelvis has kept near `spot`, in seconds.
    wedged_for: f32,
    spot: Vec3,
    guards: Vec<RotationGuard>,
    /// The bones as the fall began. Fingers and toes must not go on with the animation.
    frozen: Vec<Place>,
}

impl Down {
    pub fn new(graph: &Graph, body: &Body) -> Self {
        Self {
            guards: vec![RotationGuard::jointed(); body.tree.limbs.len()],
            frozen: body.local_places(graph),
            ..Self::default()
        }
    }

    pub fn stir(&mut self) {
        (self.still_for, self.wedged_for) = (0.0, 0.0);
    }

    pub fn follow_bodies(&mut self, ctx: &mut FallContext) {
        if self.pause.end(ctx) {
            self.guards.iter_mut().for_each(RotationGuard::forget);
        }
        let (graph, body) = (&mut *ctx.graph, ctx.body);
        let tunnels = TUNNELS * body.skeleton.size / (ctx.dt / USUAL_TICK).max(1.0);
        ctx.writer.write_all(graph, body, &self.frozen);
        for (index, (limb, handle)) in body.rigid_bodies().enumerate() {
            self.guards[index].mend(graph, handle, ctx.dt);
            let fast = graph[handle].lin_vel().norm() > tunnels;
            if fast != graph[handle].is_ccd_enabled() {
                graph[handle].enable_ccd(fast);
            }
            let mut pose = pose_of(graph, handle) * limb.body_offset.inverse();
            if limb.attached && limb.parent.is_some() {
                // Joints give a little; bones must not.
                pose.translation.vector = Frame::of(graph, body.bone(index)).position();
            }
            ctx.writer.place(graph, body.bone(index), &pose);
        }
    }

    pub fn is_ready_to_rise(&mut self, ctx: &FallContext) -> bool {
        let (graph, body, skeleton) = (&*ctx.graph, ctx.body, &ctx.body.skeleton);
        let carried = floor_velocity(ctx);
        let (mut speed, mut held) = (0.0, false);
        for (limb, handle) in body.rigid_bodies() {
            speed += (graph[handle].lin_vel() - carried).norm() * limb.mass / skeleton.total_mass();
            held |= grip::is_gripped(graph, handle);
        }
        self.wedged_for += ctx.dt;
        if held || (ctx.pelvis - self.spot).norm() > skeleton.reach {
            (self.spot, self.wedged_for) = (ctx.pelvis, 0.0);
        }
        self.still_for += ctx.dt;
        if held || (speed >= STILL * skeleton.size.sqrt() && self.wedged_for <= WEDGED) {
            self.still_for = 0.0;
        }
        // The least rest time keeps the top of a bounce from passing for rest.
        self.still_for >= ranges::clamped(ctx.settings, |s| &s.rest_time)
            && (self.may_rise || !ctx.settings.stay_down)
    }

    /// Velocities are set directly: the engine loses an impulse in the tick when a body turns dynamic.
    pub fn push(&mut self, ctx: &mut FallContext, hit: &Impulses) {
        let poses = ctx.body.poses(ctx.graph);
        let changes = topple::velocity_changes(&ctx.body.skeleton, &poses, hit);
        for ((_, handle), (change, spin)) in ctx.body.rigid_bodies().zip(changes) {
            let node = &mut ctx.graph[handle];
            node.set_lin_vel(node.lin_vel() + change);
            node.set_ang_vel(node.ang_vel() + spin);
            node.wake_up();
        }
        self.wedged_for = 0.0;
    }
}

/// The velocity of what is under its pelvis.
fn floor_velocity(ctx: &FallContext) -> Vec3 {
    let (graph, body) = (&*ctx.graph, ctx.body);
    let beneath = ctx.pelvis - Vec3::y() * body.skeleton.reach;
    let below = query::line(graph, ctx.pelvis, beneath, &|c| {
        !body.tree.has_body(c.parent())
    });
    let floor = below.and_then(|met| shape::body_of(graph, graph.try_get(met.collider).ok()?));
    floor.map_or_else(Vec3::zeros, |(_, floor)| floor.lin_vel())
}
