//! Anything that slides when switches are on: a door, a gate, a bridge or a lift.

use crate::{EventKind, prelude::*};

/// Slides open while all its switches are on. Put it on a kinematic rigid body.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c03")]
#[visit(optional)]
pub struct Door {
    /// Its switches: nodes with a PressurePlate, a Socket, a Lever, a Checkpoint or another Door.
    pub plates: InheritableVariable<Vec<Handle<Node>>>,
    /// From shut to open, in metres in the world.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
    pub travel: InheritableVariable<Vector3<f32>>,
    /// How long that takes, in seconds.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.1)]
    pub time: InheritableVariable<f32>,
    /// Once it has begun to open, it never shuts.
    pub stays_open: InheritableVariable<bool>,
    #[reflect(hidden)]
    shut_at: Vec3,
    #[reflect(hidden)]
    openness: f32,
    #[reflect(hidden)]
    opening: bool,
}

impl Default for Door {
    fn default() -> Self {
        Self {
            plates: Default::default(),
            travel: Vec3::new(0.0, -2.9, 0.0).into(),
            time: 0.6.into(),
            stays_open: false.into(),
            shut_at: Vec3::zeros(),
            openness: 0.0,
            opening: false,
        }
    }
}

impl Door {
    /// From 0, shut, to 1, open.
    pub fn openness(&self) -> f32 {
        self.openness
    }
}

impl ScriptTrait for Door {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.shut_at = position_of(&ctx.scene.graph, ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let opens =
            (self.opening && *self.stays_open) || super::all_on(&ctx.scene.graph, &self.plates);
        if std::mem::replace(&mut self.opening, opens) != opens {
            EventKind::DoorMoved.announce(ctx);
        }
        let (step, before) = (ctx.dt / self.time.max(0.05), self.openness);
        self.openness = (before + if opens { step } else { -step }).clamp(0.0, 1.0);
        if before < 1.0 && self.openness == 1.0 {
            EventKind::DoorOpened.announce(ctx);
        }
        super::slide(ctx, self.shut_at, *self.travel, self.openness)
    }
}
