//! What every step of a fall works on.

use super::memory::FallMemory;
use crate::scene::{pose::BoneWriter, ragdoll::Body, settings::KnockDown};
use fyrox::scene::graph::Graph;
use knockabout_support::scene::space::Vec3;

pub struct FallContext<'a> {
    pub graph: &'a mut Graph,
    pub body: &'a Body,
    /// Where its pelvis was last drawn.
    pub pelvis: Vec3,
    /// Its root's.
    pub velocity: Vec3,
    pub settings: &'a KnockDown,
    pub writer: &'a mut BoneWriter,
    pub memory: &'a mut FallMemory,
    /// What is wrong with the settings, to be logged.
    pub mistakes: &'a mut Vec<String>,
    pub dt: f32,
}
