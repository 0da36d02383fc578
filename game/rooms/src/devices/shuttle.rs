//! Anything that goes to and fro: a piston or a ferry.

use crate::{EventKind, prelude::*};

/// Waits, goes out, waits and comes back, again and again. Put it on a kinematic rigid body.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c05")]
#[visit(optional)]
pub struct Shuttle {
    /// From its place to the far end, in metres in the world.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
    pub travel: InheritableVariable<Vector3<f32>>,
    /// How long it rests at its place, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub rest_time: InheritableVariable<f32>,
    /// How long the way out takes, in seconds. A short one is a punch.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.1)]
    pub out_time: InheritableVariable<f32>,
    /// How long it waits at the far end, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub far_time: InheritableVariable<f32>,
    /// How long the way back takes, in seconds.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.1)]
    pub back_time: InheritableVariable<f32>,
    /// An extra wait before the first round, in seconds, which sets a row of them apart.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub delay: InheritableVariable<f32>,
    /// It sets out only while this switch is on. Unassigned, it needs none.
    pub started_by: InheritableVariable<Handle<Node>>,
    /// It does not set out while this switch is on.
    pub stopped_by: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    home: Vec3,
    /// Seconds since it set out. Negative while it rests.
    #[reflect(hidden)]
    clock: f32,
}

impl Default for Shuttle {
    fn default() -> Self {
        Self {
            travel: Vec3::new(3.0, 0.0, 0.0).into(),
            rest_time: 1.5.into(),
            out_time: 0.5.into(),
            far_time: 0.2.into(),
            back_time: 1.0.into(),
            delay: 0.0.into(),
            started_by: Default::default(),
            stopped_by: Default::default(),
            home: Vec3::zeros(),
            clock: 0.0,
        }
    }
}

impl ScriptTrait for Shuttle {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.home = position_of(&ctx.scene.graph, ctx.handle);
        self.clock = -*self.rest_time - *self.delay;
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &ctx.scene.graph;
        let runs = (self.started_by.is_none() || super::is_on(graph, *self.started_by))
            && !super::is_on(graph, *self.stopped_by);
        let resting = self.clock < 0.0;
        if runs || !resting {
            self.clock += ctx.dt;
        }
        if resting && self.clock >= 0.0 {
            EventKind::DoorMoved.announce(ctx);
        }
        let (out, back) = (self.out_time.max(0.05), self.back_time.max(0.05));
        let left = out + *self.far_time + back - self.clock;
        if left <= 0.0 {
            self.clock = -self.rest_time.max(ctx.dt);
        }
        let share = (self.clock / out).min(left / back).clamp(0.0, 1.0);
        super::slide(ctx, self.home, *self.travel, share)
    }
}
