//! A character's comings and goings: joining a scene, being pooled, reset or frozen, and stopping.

use super::{Character, Memory, Tick};
use crate::{
    event::EventKind,
    hit::Refusal,
    scene::{
        cache::Cache,
        fall::{self, Course},
    },
};
use knockabout_support::prelude::*;
use std::sync::Arc;

/// A disabled node's script is not told so. It only misses its updates.
#[derive(Default)]
pub struct Attendance {
    /// The scene's tick at its last update.
    last_seen: u64,
    /// Its node was disabled earlier in that tick.
    is_leaving: bool,
}

impl Character {
    /// Makes it known to its scene.
    pub fn join(&mut self, cache: Arc<Cache>, memory: &Memory) {
        self.cache = cache;
        self.attendance.last_seen = self.cache.ticks();
        let mut roster = self.cache.roster.lock();
        roster.join(self.node, &self.body);
        if memory.fall.nodes.holder.is_some() {
            roster.add_fall(memory.fall.nodes.holder);
        }
    }

    pub fn is_disabled(&self) -> bool {
        self.attendance.is_leaving || self.cache.ticks() > self.attendance.last_seen + 1
    }

    /// What was under way as its node was disabled must not play when it comes back.
    pub(super) fn attend(&mut self, tick: &mut Tick) {
        let now = self.cache.ticks();
        if now > std::mem::replace(&mut self.attendance.last_seen, now) + 1 {
            self.forget_hits();
            self.fall.reenter(tick.graph, &self.body, &tick.memory.fall);
            if !self.fall.is_dormant() {
                tick.memory.writer.undo(tick.graph);
            }
        }
        self.attendance.is_leaving = !space::is_enabled(tick.graph, self.node);
    }

    fn forget_hits(&mut self) {
        self.stop_reacting();
        (self.gate, self.blows, self.impacts) = Default::default();
        self.late.clear();
        self.whereabouts.halt();
    }

    pub fn reset(&mut self) {
        self.forget_hits();
        self.fall.request_reset();
        self.cache.ordered.lock().push(self.node);
    }

    pub fn freeze(&mut self) -> Result<(), Refusal> {
        if !self.is_down() {
            return Err(Refusal::NotDown);
        }
        if !self.is_frozen() {
            self.forget_hits();
            self.fall.request_freeze();
            self.cache.ordered.lock().push(self.node);
        }
        Ok(())
    }

    pub fn is_frozen(&self) -> bool {
        self.fall.orders.course == Course::Freeze
    }

    /// Carries out a reset or a freeze that has been asked for.
    pub fn obey(&mut self, graph: &mut Graph, memory: &mut Memory) {
        if self.fall.obey(graph, &mut self.body, memory.parts()) {
            self.events.push(EventKind::GotUp);
        }
    }

    /// Call once every script has had its update, if it asked for that.
    pub fn end_tick(&mut self, graph: &mut Graph, memory: &mut Memory) {
        self.obey(graph, memory);
        self.keep_pose_in_place(graph, memory);
    }

    /// Leaves the character as it would be with no script. A frozen corpse is left as it lies.
    pub fn stop(&mut self, graph: &mut Graph, memory: &mut Memory) {
        self.cache.roster.lock().leave(self.node);
        if self.is_frozen() && self.body.is_whole(graph) {
            self.obey(graph, memory);
        } else {
            memory.writer.undo(graph);
            fall::abandon(graph, &mut self.body, &mut memory.fall);
            memory.fall.orders = Default::default();
            memory.stance = None;
        }
    }
}
