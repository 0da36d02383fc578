//! A character on the floor: its bones follow its bodies until they come to rest.

use super::{
    FallContext, FallMemory, Recovery, animators, brace, brake, colliders,
    hitch::{Pause, SHORTEST_STEP},
    landing::Landing,
    rest::{Rest, Speeds},
    restraint::{self, Restraint},
    ride,
    sleep::{Settling, Sleep},
};
use crate::{
    event::EventKind,
    motion::{impulses::Impulses, reflex::Mind, topple},
    scene::{floor::Floor, ragdoll::Body, roster::Claim, solver_groups::Palette},
};
use knockabout_support::{prelude::*, workarounds::rotation_guard::RotationGuard};

/// Hits that pile up, as in a pause, take no limb past this speed, in m/s, or this spin, in rad/s.
const FASTEST: f32 = 40.0;
const FASTEST_SPIN: f32 = 60.0;
/// A body that will get up by itself is put to sleep only after this many seconds of rest.
const LONG_REST: f32 = 1.0;
/// How long a body that could not get up waits before it tries again, in seconds.
const RETRY: f32 = 0.5;

/// The share of a hit's toppling spin that a conscious body takes, so that it kneels and does not dive.
const TOPPLING: f32 = 0.4;

/// What a fallen character does after this tick.
#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    Lie,
    Rise,
    /// It gives way to newer bodies.
    Freeze,
}

#[derive(Default)]
pub struct Down {
    rest: Rest,
    sleep: Sleep,
    restraint: Restraint,
    landing: Landing,
    pause: Pause,
    /// How long until it may try to get up, in seconds.
    waits: f32,
    /// It has just been woken to get up, and must not twitch meanwhile.
    is_rousing: bool,
    guards: Vec<RotationGuard>,
    /// Where the parent of its bodies was in the last tick.
    holder: Pose,
    /// What its colliders' solver groups were dealt from.
    palette: Option<Palette>,
    /// The bones as the fall began. Fingers and toes must not go on with the animation.
    places: Vec<Place>,
    /// Where its bodies put the limbs' bones.
    poses: Vec<Pose>,
}

impl Down {
    pub fn new(graph: &Graph, body: &Body, memory: &FallMemory) -> Self {
        Self {
            guards: vec![RotationGuard::jointed(); body.tree.limbs.len()],
            holder: pose_of(graph, memory.nodes.holder),
            places: body.local_places(graph),
            poses: body.poses(graph),
            ..Self::default()
        }
    }

    pub fn is_asleep(&self) -> bool {
        matches!(self.sleep, Sleep::Asleep)
    }

    pub fn stir(&mut self) {
        self.rest.stir();
    }

    pub fn wait(&mut self) {
        self.waits = RETRY;
    }

    pub fn advance(
        &mut self,
        ctx: &mut FallContext,
        floor: &Floor,
        recovery: Recovery,
        hits: &mut Vec<Impulses>,
    ) -> Next {
        if self.pause.end(ctx) {
            self.guards.iter_mut().for_each(RotationGuard::forget);
        }
        let holder = ride::carry_bodies(ctx, floor, &mut self.holder);
        ride::convert_velocities(ctx, floor);
        let palette = ctx.cache.palette(ctx.graph);
        if self
            .palette
            .replace(palette)
            .is_some_and(|dealt| dealt != palette)
        {
            colliders::deal_groups(ctx, palette);
        }
        let is_pushed = !hits.is_empty();
        let pelvis = &ctx.graph[ctx.body.tree.limbs[0].body];
        if self.is_asleep() && (is_pushed || !pelvis.is_sleeping() || floor.moved().is_some()) {
            self.wake(ctx);
        }
        let stays_down = match recovery {
            Recovery::AsSet => ctx.settings.stay_down,
            recovery => recovery == Recovery::Never,
        };
        let speeds = if self.is_asleep() {
            ctx.writer.hold(ctx.graph);
            Speeds::default()
        } else {
            self.follow_bodies(ctx, &holder, floor)
        };
        self.doze(ctx, floor, speeds, stays_down);
        let speeds = if matches!(self.sleep, Sleep::Awake) {
            speeds
        } else {
            Speeds::default()
        };
        if self.rest.advance(&ctx.body.skeleton, speeds, ctx.step) {
            ctx.events.push(EventKind::CameToRest);
        }

        hits.drain(..)
            .for_each(|hit| self.push(ctx, &hit, recovery));
        if is_pushed {
            Next::Lie
        } else if stays_down {
            self.give_way(ctx)
        } else {
            self.try_to_rise(ctx)
        }
    }

    fn wake(&mut self, ctx: &mut FallContext) {
        if self.is_asleep() {
            animators::resume(ctx.graph, ctx.body, &mut ctx.memory.paused);
            self.guards.iter_mut().for_each(RotationGuard::forget);
            ctx.graph[ctx.body.tree.limbs[0].body].wake_up();
        }
        if !matches!(std::mem::take(&mut self.sleep), Sleep::Awake) {
            self.rest.unsettle();
        }
    }

    /// Takes a body at rest through settling to sleep.
    fn doze(&mut self, ctx: &mut FallContext, floor: &Floor, speeds: Speeds, stays_down: bool) {
        let is_due = self.rest.is_settled()
            && !ctx.memory.reflex.has_tone()
            && (stays_down || self.rest.still_for > LONG_REST)
            && floor.moved().is_none();
        let was_settling = matches!(self.sleep, Sleep::Settling(_));
        self.sleep = match std::mem::take(&mut self.sleep) {
            Sleep::Awake if is_due => Sleep::Settling(Settling::begin(ctx)),
            Sleep::Settling(settling) if is_due => settling.advance(ctx, speeds),
            Sleep::Awake | Sleep::Settling(_) => Sleep::Awake,
            Sleep::Asleep => Sleep::Asleep,
        };
        match self.sleep {
            Sleep::Awake if was_settling => self.rest.unsettle(),
            Sleep::Asleep if was_settling => {
                animators::pause(ctx.graph, ctx.body, &mut ctx.memory.paused)
            }
            _ => {}
        }
    }

    fn follow_bodies(&mut self, ctx: &mut FallContext, holder: &Frame, floor: &Floor) -> Speeds {
        let (graph, body, skeleton) = (&mut *ctx.graph, ctx.body, &*ctx.body.skeleton);
        self.poses.clear();
        for ((limb, handle), guard) in body.rigid_bodies().zip(&mut self.guards) {
            let node = &mut graph[handle];
            let frame = guard.mend_under(holder, node, ctx.step.physics);
            // Whatever holds a limb may have asked for it. See `brake`.
            if node.is_ccd_enabled() {
                node.enable_ccd(false);
            }
            self.poses.push(frame.pose() * limb.body_offset.inverse());
        }
        ctx.writer.write_all(graph, body, &self.places);
        ctx.writer.write_limbs(graph, body, &self.poses);

        let limbs = body.rigid_bodies().zip(&self.poses);
        let speeds = Speeds::of(
            skeleton,
            limbs.map(|((limb, handle), pose)| {
                graph[handle].lin_vel() - floor.velocity_at(limb.centre(pose))
            }),
        );
        self.rest.watch_spot(skeleton, ctx.pelvis, floor);
        if is_gripped(graph, body) {
            self.rest.stir();
            self.landing.interrupt();
        } else if let Some(speed) = self.landing.observe(speeds.descent, skeleton.size) {
            ctx.events.push(EventKind::Landed { speed });
        }

        speeds
    }

    fn try_to_rise(&mut self, ctx: &mut FallContext) -> Next {
        ctx.cache
            .roster
            .lock()
            .set_claim(ctx.memory.nodes.holder, Claim::Needed);
        self.waits -= ctx.step.own;
        let rest_time = || ranges::clamped(ctx.settings, |s| &s.rest_time);
        if self.waits > 0.0 || ctx.step.own == 0.0 || self.rest.rested_for < rest_time() {
            return Next::Lie;
        }
        if is_held(ctx) {
            self.rest.stir();
            return Next::Lie;
        }
        if self.is_asleep() {
            // A get-up needs the running animation's pose, which takes a tick.
            self.wake(ctx);
            self.is_rousing = true;
            return Next::Lie;
        }
        Next::Rise
    }

    fn give_way(&self, ctx: &FallContext) -> Next {
        let Some(most) = ctx.settings.max_simulated else {
            return Next::Lie;
        };
        let is_crowded = ctx.cache.roster.lock().has_more_falls_than(most);
        let is_spare =
            self.rest.is_resting && self.rest.still_for > 0.0 && !(is_crowded && is_held(ctx));
        let (mut roster, holder) = (ctx.cache.roster.lock(), ctx.memory.nodes.holder);
        roster.set_claim(
            holder,
            if is_spare {
                Claim::Spare
            } else {
                Claim::Needed
            },
        );
        if is_crowded && is_spare && roster.is_surplus(ctx.graph, holder, most) {
            roster.set_claim(holder, Claim::GivenUp);
            Next::Freeze
        } else {
            Next::Lie
        }
    }

    /// Velocities are set directly: the engine loses an impulse in the tick when a body turns dynamic.
    pub fn push(&mut self, ctx: &mut FallContext, hit: &Impulses, recovery: Recovery) {
        let resists = ctx.memory.reflex.has_tone() && mind(ctx, recovery) == Mind::Awake;
        let toppling = 1.0 - (1.0 - TOPPLING) * brace::consciousness(ctx) * f32::from(resists);
        let poses = ctx.body.poses(ctx.graph);
        let changes = topple::velocity_changes(&ctx.body.skeleton, &poses, hit, toppling);
        let add =
            |to: Vec3, change: Vec3, most: f32| (to + change).cap_magnitude(most.max(to.norm()));
        for ((_, handle), (change, spin)) in ctx.body.rigid_bodies().zip(changes) {
            let node = &mut ctx.graph[handle];
            node.set_lin_vel(add(node.lin_vel(), change, FASTEST));
            node.set_ang_vel(add(node.ang_vel(), spin, FASTEST_SPIN));
            node.wake_up();
        }
        self.wake(ctx);
        self.rest.unwedge();
        self.landing.interrupt();
    }

    /// Readies the bodies for the coming step. Call last in a tick.
    pub fn meet_step(&mut self, ctx: &mut FallContext, floor: &Floor, recovery: Recovery) {
        let restraint = match self.sleep {
            Sleep::Asleep => Restraint::None,
            _ if std::mem::take(&mut self.is_rousing) || ctx.step.physics < SHORTEST_STEP => {
                Restraint::Locked
            }
            Sleep::Settling(_) => Restraint::Settling,
            Sleep::Awake => Restraint::None,
        };
        if std::mem::replace(&mut self.restraint, restraint) != restraint {
            restraint::set(ctx.graph, ctx.body, &mut ctx.memory.freedoms, restraint);
        }
        if matches!(self.sleep, Sleep::Awake) {
            brace::apply(ctx, floor, &self.poses, mind(ctx, recovery));
        }
        if !self.is_asleep() {
            self.pause.begin_if_due(ctx, floor);
            if brake::apply(ctx, floor) {
                self.landing.brake();
            }
        }
    }
}

fn mind(ctx: &FallContext, recovery: Recovery) -> Mind {
    if recovery == Recovery::Never || ctx.is_far {
        Mind::Fading
    } else {
        Mind::Awake
    }
}

fn is_gripped(graph: &Graph, body: &Body) -> bool {
    grip::any(graph, |held| body.tree.has_body(held.to_base()))
}

/// Whether a grip, or one of the game's joints, has a limb.
fn is_held(ctx: &FallContext) -> bool {
    let (graph, cache) = (&*ctx.graph, ctx.cache);
    is_gripped(graph, ctx.body)
        || cache
            .joints
            .lock()
            .hold(graph, &mut cache.shapes.lock(), ctx.body)
}
