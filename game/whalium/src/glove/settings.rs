//! Groups of a glove's settings.

use knockabout_support::prelude::*;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Where a glove takes hold of a loose prop. A jointed one is always taken at the aimed point.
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
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b43")]
#[visit(optional)]
#[non_exhaustive]
pub enum GrabAt {
    /// It is held steady, and can be turned.
    #[default]
    Centre,
    /// It hangs from the point that was aimed at, unless it has a `held_pose`.
    AimedPoint,
}

/// What becomes of a held prop when its holder is teleported. One that is jointed to the level is dropped.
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
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b44")]
#[visit(optional)]
#[non_exhaustive]
pub enum OnTeleport {
    /// It is teleported too if it is in range and in sight from the new place, and else dropped.
    #[default]
    BringIfInReach,
    /// It is teleported too, however far and through any wall.
    BringAlong,
    /// It is dropped where it is.
    Drop,
}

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
    /// The greatest speed of a pulled or held prop, beyond its holder's, in metres per second.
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
    /// Where a loose prop is taken hold of.
    pub grab_at: GrabAt,
    /// A held prop turns in steps of this many degrees, from a square start. 0 turns it smoothly.
    #[reflect(min_value = 0.0, max_value = 180.0, step = 5.0)]
    pub snap_degrees: f32,
    /// What becomes of a held prop when the holder is teleported.
    pub on_teleport: OnTeleport,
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
            grab_at: GrabAt::Centre,
            snap_degrees: 0.0,
            on_teleport: OnTeleport::BringIfInReach,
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
