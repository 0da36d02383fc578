//! What every step of a fall works on.

use super::memory::FallMemory;
use crate::{
    event::EventKind,
    scene::{cache::Cache, pose::BoneWriter, ragdoll::Body, settings::KnockDown, step::Step},
};
use fyrox::scene::graph::Graph;
use knockabout_support::scene::space::Vec3;

pub struct FallContext<'a> {
    pub graph: &'a mut Graph,
    pub cache: &'a Cache,
    pub body: &'a Body,
    /// Where its pelvis was last drawn.
    pub pelvis: Vec3,
    pub settings: &'a KnockDown,
    /// Whether it is beyond those settings' `lod_threshold`.
    pub is_far: bool,
    pub writer: &'a mut BoneWriter,
    pub memory: &'a mut FallMemory,
    pub events: &'a mut Vec<EventKind>,
    /// What is wrong with the settings, to be logged.
    pub mistakes: &'a mut Vec<String>,
    pub step: Step,
    /// The longer of this tick and the last, in seconds. What scripts and clips have moved since it was
    /// drawn took one of the two.
    pub longer_tick: f32,
}
