//! Poses a character that is on its feet, or getting to them: its stance, and its flinch within that.

use super::{Character, Tick};
use crate::{
    event::EventKind,
    motion::{
        posing::Posing,
        solver::Surroundings,
        stance::{Footing, stagger::Foothold},
    },
    skeleton::LimbSet,
};
use knockabout_support::prelude::*;

/// In metres on a person.
const SLIGHT: f32 = 0.03;

impl Character {
    pub(super) fn pose_body(&mut self, tick: &mut Tick) {
        let (flinches, stands) = (self.is_flinching(), self.fall.is_on_its_feet());
        let has_stance = stands && (self.stance.is_reacting() || self.stance.pins.is_busy());
        if !(flinches || has_stance) || self.body.has_vanished(tick.graph) {
            return;
        }
        let (graph, body, skeleton) = (&*tick.graph, &self.body, &*self.body.skeleton);
        let (animated, copy) = self.reader.read(graph, body);
        let mut posing = Posing::new(skeleton, copy);
        let level = Frame::of(graph, body.root).position().y - skeleton.root_height;
        let clearance = self.stance.stagger.and_then(|stagger| stagger.clearance);
        let terrain = self.track.terrain(
            (graph, &self.cache, body),
            clearance.is_none().then_some(level),
        );
        // A step leaves a sole as far over the ground as the animation did, if that is slight.
        let gap = clearance.map(|clearance| clearance - skeleton.root_height);
        let gap = gap
            .filter(|gap| gap.abs() < SLIGHT * skeleton.size)
            .unwrap_or(0.0);
        let footing = Footing {
            animated,
            level,
            ground: &|at| {
                terrain.foothold(at).map(|hold| Foothold {
                    height: hold.height + gap,
                    ..hold
                })
            },
            dt: tick.step.own,
        };
        let (stance, flinch, mut landed) = (&mut self.stance, &mut self.flinch, LimbSet::EMPTY);
        let feet = stands
            .then(|| stance.pose_under(&mut posing, flinch, &footing, |leg| landed.insert(leg)));
        if flinches {
            let (mut obstacles, shapes) =
                (self.cache.obstacles.lock(), &mut self.cache.shapes.lock());
            let surroundings = Surroundings {
                obstacles: obstacles.near(graph, shapes, body, posing.joint(0)),
                gravity: *graph.physics.gravity,
                dt: tick.step.own,
                rate: tick.settings.simulation_rate,
            };
            let (hits, workspace) = (self.pending.drain(..), &mut self.cache.workspace.lock());
            flinch.simulate(skeleton, posing.poses, hits, &surroundings, workspace);
            posing.turn_each(flinch.moving(), |limb| flinch.turn(limb));
        }
        if let Some(feet) = feet {
            stance.pose_over(&mut posing, &footing, feet);
        }
        let legs = landed.iter().map(|leg| &skeleton.figure.legs[leg]);
        self.events.extend(legs.map(|leg| EventKind::Stepped {
            bone: body.bone(leg.end),
            point: posing.tip(leg),
        }));
        (tick.memory.writer).write_posing(tick.graph, body, &posing, animated);
    }
}
