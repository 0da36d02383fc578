//! Gives the wearers of gloves their solver groups, so that a prop passes through its own wearer only.
//!
//! A lone wearer has the holder's bit. Among several, each also has the four wearers' bits, and keeps
//! only two while a prop passes through them. That prop ignores those, and meets the others by a third.

use super::{Props, physics};
use knockabout_support::prelude::*;

/// Each choice of two among four bits.
const PAIRS: [[usize; 2]; 6] = [[0, 1], [2, 3], [0, 2], [1, 3], [0, 3], [1, 2]];

#[derive(Default)]
pub struct Wearers {
    /// Those whose glove has run in this tick.
    seen: Vec<Handle<RigidBody>>,
    /// Those that a prop passes through, with their pair.
    pairs: Vec<(Handle<RigidBody>, usize)>,
    /// There have been several at once.
    pub(super) are_many: bool,
}

impl Wearers {
    pub fn note(&mut self, wearer: Handle<RigidBody>) {
        if !self.seen.contains(&wearer) {
            self.seen.push(wearer);
        }
    }

    fn pair_of(&self, wearer: Handle<RigidBody>) -> Option<usize> {
        Some(self.pairs.iter().find(|entry| entry.0 == wearer)?.1)
    }
}

impl Props {
    /// Call after the gloves have run.
    pub fn mark_wearers(&mut self, graph: &mut Graph) {
        let mut changed = !self.wearers.are_many && self.wearers.seen.len() > 1;
        self.wearers.are_many |= changed;
        if self.wearers.are_many {
            self.deal_pairs();
        }
        let (wearers, bits) = (&mut self.wearers, self.project.wearer_bits());
        for &wearer in &wearers.seen {
            let own = match wearers.pair_of(wearer) {
                Some(pair) => PAIRS[pair].iter().map(|&index| bits[index]).sum(),
                None if wearers.are_many => bits.iter().sum(),
                None => 0,
            };
            changed |= physics::mark_wearer(graph, wearer, own, &self.project);
        }
        wearers.seen.clear();
        if changed {
            let ignoring = self
                .iter()
                .filter(|prop| prop.ghost_to.is_some() || physics::is_shielded(prop));
            let ignoring: Vec<_> = ignoring.map(|prop| prop.body).collect();
            ignoring.into_iter().for_each(|id| self.sync(graph, id));
        }
    }

    fn deal_pairs(&mut self) {
        let passed = || self.records.values().filter_map(|prop| prop.ghost_to);
        let wearers = &mut self.wearers;
        wearers
            .pairs
            .retain(|entry| passed().any(|wearer| wearer == entry.0));
        for wearer in passed() {
            if wearers.pair_of(wearer).is_none() {
                let users =
                    |&pair: &usize| wearers.pairs.iter().filter(|entry| entry.1 == pair).count();
                let rarest = (0..PAIRS.len()).min_by_key(users).unwrap_or_default();
                wearers.pairs.push((wearer, rarest));
            }
        }
    }

    /// The solver groups of every character.
    pub(super) fn character_bits(&self) -> u32 {
        let wearers: u32 = self.project.wearer_bits().iter().sum();
        self.project.character_bits() | (wearers * u32::from(self.wearers.are_many))
    }
}
