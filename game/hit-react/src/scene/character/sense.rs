//! Finds where a character is, how large it is, and what is about to strike it.

use super::{Character, Tick};
use crate::{
    event::EventKind,
    motion::travel::Travel,
    scene::{
        impacts::Target,
        lod,
        ragdoll::{Body, SetupError},
    },
};
use knockabout_support::prelude::*;

/// The character as it was last drawn.
pub struct Whereabouts {
    pub pelvis: Vec3,
    /// Its root's, in m/s.
    pub velocity: Vec3,
    /// The longer of this tick and the last, in seconds.
    pub longer_tick: f32,
    last_tick: f32,
    travel: Travel,
    /// The determinant of its pelvis when its size was last checked. Any scale or mirror changes it.
    volume: f32,
    is_out_of_world: bool,
}

impl Whereabouts {
    pub fn new(graph: &Graph, body: &Body) -> Self {
        Self {
            pelvis: Frame::of(graph, body.bone(0)).position(),
            velocity: Vec3::zeros(),
            longer_tick: 0.0,
            last_tick: 0.0,
            travel: Travel::at_rest(graph[body.root].global_position()),
            volume: 0.0,
            is_out_of_world: false,
        }
    }

    /// Forgets how it was moving.
    pub fn halt(&mut self) {
        self.velocity = Vec3::zeros();
        self.travel.halt();
    }
}

impl Character {
    pub(super) fn sense(&mut self, tick: &mut Tick, now: f32) -> Result<(), SetupError> {
        let drawn = |node| Some(tick.graph.try_get_node(node).ok()?.global_transform());
        let both = drawn(self.body.root).zip(drawn(self.body.bone(0)));
        let (root, pelvis) = both.ok_or(SetupError::Removed)?;
        self.sense_travel(tick, root.column(3).xyz());
        let (volume, pelvis) = (
            pelvis.fixed_view::<3, 3>(0, 0).determinant(),
            pelvis.column(3).xyz(),
        );
        self.whereabouts.pelvis = pelvis;
        if (volume - self.whereabouts.volume).abs() > 0.01 * volume.abs()
            && self.body.is_whole(tick.graph)
            && self.refit(tick)?
        {
            self.whereabouts.volume = volume;
        }
        let is_out = pelvis.y < tick.settings.out_of_world_height;
        if !std::mem::replace(&mut self.whereabouts.is_out_of_world, is_out) && is_out {
            self.events.push(EventKind::FellOutOfWorld);
        }
        let camera = self.cache.camera.lock().camera(tick.graph, now);
        self.level_of_detail =
            lod::level(tick.graph, tick.settings, camera, self.lod_group, pelvis).unwrap_or(0);
        self.sense_impacts(tick);
        Ok(())
    }

    fn sense_travel(&mut self, tick: &Tick, root: Vec3) {
        let (own, step) = (&mut self.whereabouts, tick.step);
        own.longer_tick = std::mem::replace(&mut own.last_tick, step.tick).max(step.tick);
        own.travel.observe(root, step.tick);
        // While the physics has a time of its own, what it moves is not as fast as it looks.
        let capsule = tick
            .graph
            .try_get(self.body.capsule)
            .ok()
            .filter(|_| step.physics != step.tick);
        let simulated = capsule
            .map(RigidBody::lin_vel)
            .filter(|velocity| *velocity != Vec3::zeros());
        own.velocity = simulated.unwrap_or(own.travel.velocity());
    }

    /// Takes up a change of its scale. False if that must wait for a flinch or a fall to end.
    pub(super) fn refit(&mut self, tick: &mut Tick) -> Result<bool, SetupError> {
        let is_at_rest = self.flinch.moving().is_empty()
            && self.stance.stagger.is_none()
            && tick.memory.fall.is_empty();
        if is_at_rest && self.body.is_outgrown(tick.graph) {
            let (setup, ragdoll) = (
                &tick.settings.setup,
                (self.body.tree.clone(), self.body.shared.clone()),
            );
            self.body = tick.memory.read_body(
                tick.graph,
                setup,
                ragdoll,
                &mut self.cache.skeletons.lock(),
            )?;
            self.cache.roster.lock().join(self.node, &self.body);
        }
        Ok(is_at_rest)
    }

    fn sense_impacts(&mut self, tick: &mut Tick) {
        let settings = tick.settings.impacts;
        if settings.enabled && tick.step.physics > 0.0 && !self.is_down() && !self.is_disabled() {
            let Whereabouts {
                pelvis, velocity, ..
            } = self.whereabouts;
            let target = Target {
                body: &self.body,
                pelvis,
                velocity,
                settings,
            };
            self.impacts
                .sense(tick.graph, &self.cache, &target, tick.step);
        }
    }
}
