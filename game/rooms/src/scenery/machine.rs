//! Machinery that is only to be looked at.

use crate::prelude::*;
use std::f32::consts::TAU;

/// How a machine goes along its travel.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7ce3")]
#[visit(optional)]
#[non_exhaustive]
pub enum Stroke {
    /// Out and back, as a press does.
    #[default]
    ToAndFro,
    /// Out, and then from the start again, so that a row of like things seems to go on for ever.
    Endless,
}

/// Moves and turns its node, round after round. It is for things with no collider.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c14")]
#[visit(optional)]
pub struct Machine {
    /// How far it goes, in metres in its parent's space.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
    pub travel: InheritableVariable<Vector3<f32>>,
    /// How it goes there.
    pub stroke: InheritableVariable<Stroke>,
    /// How long a round takes, in seconds.
    #[reflect(min_value = 0.1, max_value = 3600.0, step = 0.1)]
    pub period: InheritableVariable<f32>,
    /// How fast it turns about its own Z, in degrees per second.
    #[reflect(min_value = -3600.0, max_value = 3600.0, step = 5.0)]
    pub spin: InheritableVariable<f32>,
    /// How far through its round it is, from 0 to 1.
    #[reflect(hidden)]
    phase: f32,
}

impl Default for Machine {
    fn default() -> Self {
        Self {
            travel: Default::default(),
            stroke: Default::default(),
            period: 4.0.into(),
            spin: Default::default(),
            phase: 0.0,
        }
    }
}

impl Machine {
    fn offset(&self) -> Vec3 {
        *self.travel
            * match *self.stroke {
                Stroke::ToAndFro => 0.5 - 0.5 * (TAU * self.phase).cos(),
                Stroke::Endless => self.phase,
            }
    }
}

impl ScriptTrait for Machine {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let before = self.offset();
        self.phase = (self.phase + ctx.dt / self.period.max(0.1)).fract();
        let place = ctx.scene.graph[ctx.handle].local_transform_mut();
        let turn = Quat::from_scaled_axis(Vec3::z() * self.spin.to_radians() * ctx.dt);
        place.offset(self.offset() - before);
        place.set_rotation(space::renormalised(**place.rotation() * turn));
        Ok(())
    }
}
