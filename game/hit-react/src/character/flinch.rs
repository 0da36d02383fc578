//! A tick of a reacting character: from the animated pose, through the simulation, to the bones.

use super::{Character, admit};
use crate::{
    EventKind, HitReact,
    body::LimbSet,
    lookahead,
    pose::{BoneWriter, Poses},
    sim::{self, Level, Workspace},
};
use fyrox::scene::graph::Graph;
use knockabout_support::{
    script::sane,
    space::{Frame, Quat, blend},
};
use std::cell::RefCell;

thread_local! {
    /// What no tick keeps for the next. A crowd shares it, so that it stays in the processor's cache.
    static SCRATCH: RefCell<(Poses, Workspace)> = RefCell::default();
}

impl Character {
    pub(super) fn flinch(&mut self, script: &mut HitReact, graph: &mut Graph, dt: f32) {
        self.refresh_own_mask(script, admit::Refresh::IfReplaced);
        self.reactions.advance(dt, self.level_of_detail);
        self.reactions.chase(&self.own_mask.1, self.toggle, dt);
        if self.reactions.is_asleep() {
            return self.end_flinch();
        }
        SCRATCH.with_borrow_mut(|(poses, workspace)| {
            let free = self.reactions.simulated();
            lookahead::fetch_some();
            self.reader
                .read(graph, &self.body, sim::involved(&self.body, free), poses);
            lookahead::fetch_some();
            self.simulation.follow(&self.body, &poses.limbs, free);
            lookahead::fetch_some();
            for blow in self.blows.drain(..) {
                blow.land(&self.body, &mut self.simulation);
            }
            let level = Level {
                graph,
                capsule: self.here.capsule,
                groups: self.body.groups,
            };
            self.simulation.advance(
                &self.body,
                level,
                dt,
                sane(*script.simulation_rate, 10.0, 240.0, 60.0),
                workspace,
            );
            lookahead::fetch_some();
            self.write_blend(graph, poses, &mut script.memory.writer);
        });
    }

    pub(super) fn end_flinch(&mut self) {
        self.reactions.reset();
        self.simulation.stop();
        self.blows.clear();
        self.events.push(EventKind::Ended);
    }

    fn write_blend(&mut self, graph: &mut Graph, poses: &Poses, writer: &mut BoneWriter) {
        let free = self.simulation.free();
        let mut bent = LimbSet::EMPTY;
        for index in self.simulation.moving() {
            let limb = &self.body.limbs[index];
            let weight = self.reactions.weight(index);
            let turn = blend(&Quat::identity(), &self.simulation.deviation(index), weight);
            let parent = limb.nodes.parent.filter(|&parent| bent.contains(parent));
            if let Some(parent) = parent.filter(|_| !limb.attached) {
                // Its bone does not follow the parent's by itself, so it is carried by hand.
                let drawn = Frame::of(graph, self.body.limbs[parent].nodes.bone).pose();
                let relative = poses.limbs[parent].inv_mul(&poses.limbs[index]);
                writer.place(graph, limb.nodes.bone, &(drawn * relative * turn));
            } else if free.contains(index) && weight > 0.0 {
                writer.turn(graph, limb.nodes.bone, turn);
            } else if parent.is_none() {
                continue;
            }
            bent.insert(index);
        }
    }
}
