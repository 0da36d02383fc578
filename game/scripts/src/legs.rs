//! Moves a capsule over steps, slopes and moving platforms.

use knockabout_support::prelude::*;

/// How quickly the speed changes on the ground and in the air, in m/s².
const GRIP: (f32, f32) = (40.0, 16.0);
/// A jump still works this many seconds after the ground was left.
const LATE_JUMP: f32 = 0.12;
/// A jump that is asked for this many seconds before landing happens on landing.
const EARLY_JUMP: f32 = 0.15;
/// The ground is ignored for this many seconds after a jump.
const TAKE_OFF: f32 = 0.15;
/// The highest step that is walked up or down, in metres.
const STEP: f32 = 0.35;
/// The cosine of the steepest slope that is ground.
const STEEPEST: f32 = 0.64;
/// The capsule's radius, in metres.
pub(crate) const RADIUS: f32 = 0.3;
/// The speed up a step, in m/s.
const CLIMB: f32 = 4.0;

struct Ground {
    normal: Vec3,
    point: Vec3,
    /// Below the feet, in metres.
    gap: f32,
    /// Of the platform, in m/s.
    velocity: Vec3,
}

/// Where a step of [`Legs::walk`] left or met the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Footfall {
    /// It took off.
    Jumped,
    /// It came down, after more than 0.4 s in the air.
    Landed,
}

/// Walks a dynamic capsule of radius 0.3 m, with no friction and its origin at the feet.
#[derive(Clone, Debug, Default)]
pub struct Legs {
    /// Seconds off the ground.
    airborne: f32,
    /// Seconds for which a jump is still wanted.
    jump_wanted: f32,
    /// Seconds until the ground counts again.
    taking_off: f32,
    /// Whether it left the ground by a jump.
    jumped: bool,
    /// The velocity of the last ground, which a jump keeps.
    carried: Vec3,
}

impl Legs {
    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.airborne == 0.0
    }

    /// Whether it is too long off the ground to jump.
    pub fn is_in_the_air(&self) -> bool {
        self.airborne > LATE_JUMP || self.taking_off > 0.0
    }

    /// Jumps, if there is ground to jump from now or in a moment.
    pub fn ask_for_jump(&mut self) {
        self.jump_wanted = EARLY_JUMP;
    }

    fn ground(&self, graph: &Graph, feet: Vec3, bears: query::Accept) -> Option<Ground> {
        // On the ground it follows a step down. In the air it must really land.
        let below = if self.is_grounded() { STEP } else { 0.05 };
        let (radius, lead) = (RADIUS - 0.03, 0.15);
        let from = feet + Vec3::y() * (radius + lead);
        let met = query::sweep_ball(graph, from, radius, Vec3::y() * -(lead + below), bears)
            .filter(|met| met.touch.normal.y > STEEPEST && self.taking_off <= 0.0)?;
        let platform = graph.try_get_of_type::<RigidBody>(met.body).ok();
        Some(Ground {
            normal: met.touch.normal,
            point: met.touch.point,
            gap: met.touch.time * (lead + below) - lead,
            velocity: platform
                .filter(|body| body.body_type() != RigidBodyType::Dynamic)
                .map_or_else(Vec3::zeros, RigidBody::lin_vel),
        })
    }

    /// How high a step just ahead is, in metres, if there is one. A loose prop is none.
    fn step_ahead(
        graph: &Graph,
        feet: Vec3,
        way: Vec3,
        ground: Option<&Ground>,
        bears: query::Accept,
    ) -> Option<f32> {
        let from = feet + way.try_normalize(0.1)? * (RADIUS + 0.12) + Vec3::y() * (STEP + 0.06);
        let met = query::sweep_ball(graph, from, 0.05, Vec3::y() * -STEP, bears)?;
        let fixed = graph
            .try_get_of_type::<RigidBody>(met.body)
            .ok()?
            .body_type()
            != RigidBodyType::Dynamic;
        // Halfway up, the step's edge is too steep to count as ground.
        let (base, up) = ground.map_or((feet, Vec3::y()), |ground| (ground.point, ground.normal));
        let over_the_slope = (met.touch.point - base).dot(&up) > 0.03;
        (fixed && over_the_slope && met.touch.time > 0.0 && met.touch.normal.y > 0.9)
            .then_some(met.touch.point.y - feet.y)
    }

    /// Steers the body towards `wanted`, in m/s over the ground. Call it in each tick of `dt` seconds.
    /// `jump_height` is in metres.
    pub fn walk(
        &mut self,
        graph: &mut Graph,
        body: Handle<RigidBody>,
        wanted: Vec3,
        jump_height: f32,
        dt: f32,
    ) -> Option<Footfall> {
        if dt <= 0.0 || graph.try_get(body).is_err() {
            return None;
        }
        let own = shape::solids(graph, body)
            .next()
            .map(|(_, c)| c.solver_groups());
        let bears = |c: &Collider| {
            c.parent() != body.to_base::<Node>()
                && shape::groups_meet(own.unwrap_or_default(), c.solver_groups())
        };
        let (feet, gravity) = (
            pose_of(graph, body).translation.vector,
            *graph.physics.gravity,
        );
        let ground = self.ground(graph, feet, &bears);
        let step = Self::step_ahead(graph, feet, wanted, ground.as_ref(), &bears)
            .filter(|_| !self.is_in_the_air());
        let footed = ground.is_some() || step.is_some();
        let mut event = (ground.is_some() && self.airborne > 0.4).then_some(Footfall::Landed);
        self.airborne = if footed { 0.0 } else { self.airborne + dt };
        self.carried = ground
            .as_ref()
            .map_or(self.carried, |ground| ground.velocity);

        let mut velocity = graph[body].lin_vel() - self.carried;
        let grip = if footed { GRIP.0 } else { GRIP.1 };
        velocity += (wanted - flat(velocity)).cap_magnitude(grip * dt);
        let mut force = Vec3::zeros();
        self.jumped &= !footed;
        if self.jump_wanted > 0.0 && !self.is_in_the_air() {
            velocity.y = (2.0 * gravity.norm() * jump_height.max(0.0)).sqrt();
            (self.jump_wanted, self.taking_off, self.jumped) = (0.0, TAKE_OFF, true);
            event = Some(Footfall::Jumped);
        } else if let Some(height) = step {
            velocity.y = (height / dt).clamp(0.0, CLIMB);
        } else if let Some(ground) = ground {
            let along_the_slope = -flat(velocity).dot(&ground.normal) / ground.normal.y;
            velocity.y = along_the_slope.min(CLIMB) - (ground.gap - 0.02).max(0.0) * 12.0;
            // The capsule has no friction, and would creep down a slope.
            force = (ground.normal * gravity.dot(&ground.normal) - gravity)
                * shape::body_mass(graph, body);
        } else if !self.jumped {
            // Or it would skate up a slope that is too steep to stand on.
            velocity.y = velocity.y.min(0.0);
        }
        (self.jump_wanted, self.taking_off) = (self.jump_wanted - dt, self.taking_off - dt);
        graph[body].set_lin_vel(velocity + self.carried);
        graph[body].apply_force(force);
        event
    }
}
