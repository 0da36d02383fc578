//! Groups of a glove's settings.

use knockabout_support::prelude::*;

/// How a glove pulls and carries.
#[derive(Clone, Copy, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b41")]
#[visit(optional)]
#[non_exhaustive]
pub struct HoldSettings {
    /// How far in front a prop is held at first, in metres.
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
    pub distance: f32,
    /// The nearest that it can be brought, in metres.
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
    pub nearest: f32,
    /// The farthest that it can be sent, in metres.
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
    pub farthest: f32,
    /// Shifts it off the line of aim, in metres in the glove's space, so that it hides nothing.
    #[reflect(min_value = -100.0, max_value = 100.0, step = 0.05)]
    pub offset: Vector3<f32>,
    /// The stiffness of the hold on a Light prop, in swings per second. Heavier props lag more.
    #[reflect(min_value = 0.1, max_value = 30.0, step = 0.1)]
    pub hertz: f32,
    /// The greatest force that moves a prop, in newtons.
    #[reflect(min_value = 1.0, max_value = 10000000.0, step = 50.0)]
    pub strength: f32,
    /// Heavier props are dragged along the floor, in kilograms.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
    pub lift_limit: f32,
    /// The greatest speed of a pulled or held prop, in metres per second.
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.5)]
    pub max_speed: f32,
    /// A dropped prop keeps no more speed than this, beyond its holder's, in metres per second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub max_release_speed: f32,
    /// A prop that is out of sight for this many seconds is dropped.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub lost_time: f32,
    /// How many props may freeze together as a clump. 1 holds one at a time.
    #[reflect(min_value = 1.0, max_value = 64.0, step = 1.0)]
    pub max_clump: u32,
}

impl Default for HoldSettings {
    fn default() -> Self {
        Self {
            distance: 2.0,
            nearest: 1.2,
            farthest: 4.0,
            offset: Vector3::zeros(),
            hertz: 3.2,
            strength: 900.0,
            lift_limit: 45.0,
            max_speed: 16.0,
            max_release_speed: 2.5,
            lost_time: 0.5,
            max_clump: 6,
        }
    }
}

impl HoldSettings {
    /// With every figure brought into its range.
    pub(super) fn usable(&self) -> Self {
        let mut usable = ranges::all_clamped(self);
        usable.farthest = usable.farthest.max(usable.nearest);
        usable
    }
}

/// How a glove throws and pushes. The speeds are a Light prop's; heavier ones go slower.
#[derive(Clone, Copy, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b42")]
#[visit(optional)]
#[non_exhaustive]
pub struct ThrowSettings {
    /// With no charge, in metres per second.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub min_speed: f32,
    /// With a full charge, in metres per second.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub max_speed: f32,
    /// How long a full charge takes, in seconds.
    #[reflect(min_value = 0.001, max_value = 60.0, step = 0.1)]
    pub charge_time: f32,
    /// What a push gives to the prop that is aimed at, in metres per second.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub push_speed: f32,
}

impl Default for ThrowSettings {
    fn default() -> Self {
        Self {
            min_speed: 10.0,
            max_speed: 20.0,
            charge_time: 0.8,
            push_speed: 8.0,
        }
    }
}
