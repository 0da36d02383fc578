//! The pearls on the player's back.

use super::Pearls;
use crate::prelude::*;
use hit_react::{HitReact, Role};
use knockabout_support::scene::space::Place;
use whalium::{Pearl, PearlIntent, PearlKind, PearlState};

#[derive(Clone, Debug)]
struct Slot {
    kind: PearlKind,
    node: Handle<Node>,
    /// Under the chest bone, once it has been there.
    place: Option<Place>,
}

/// A stowed pearl rides on the chest bone, through a flinch or a fall. One that is out hangs under the
/// model, since the bone's every sway would swing it about.
#[derive(Clone, Debug, Default)]
pub struct Pouch(Vec<Slot>);

impl Pouch {
    pub fn of(graph: &Graph, player: Handle<Node>) -> Self {
        let slots = graph.traverse_iter(player).filter_map(|(node, own)| {
            Some(Slot {
                kind: *own.try_get_script::<Pearl>()?.kind,
                node,
                place: None,
            })
        });
        Self(slots.collect())
    }

    pub fn node(&self, kind: PearlKind) -> Option<Handle<Node>> {
        self.0
            .iter()
            .find(|slot| slot.kind == kind)
            .map(|slot| slot.node)
    }

    /// Throws or recalls each pearl that is `asked` for, and recalls those that are not `allowed`.
    pub fn update(
        &mut self,
        graph: &mut Graph,
        [player, model, glove]: [Handle<Node>; 3],
        allowed: Pearls,
        asked: &[PearlKind],
    ) {
        let chest = graph
            .try_get_script_of::<HitReact>(player)
            .ok()
            .and_then(|script| script.bone_of(Role::Chest));
        for Slot { kind, node, place } in &mut self.0 {
            let (allowed, asked) = (allowed.include(*kind), asked.contains(kind));
            show(graph, *node, allowed);
            let Ok(state) = graph.try_get_script_of(*node).map(Pearl::state) else {
                continue;
            };
            let intents = match state {
                PearlState::Stowed if allowed && asked => {
                    let way = knockabout_scripts::aim_pearl(graph, player, glove, *node);
                    if graph.is_valid_handle(model) {
                        space::reparent(graph, *node, model);
                    }
                    vec![PearlIntent::Throw(way), PearlIntent::Activate]
                }
                PearlState::Stowed => {
                    if let Some(chest) = chest.filter(|&chest| graph[*node].parent() != chest) {
                        space::reparent(graph, *node, chest);
                        place
                            .get_or_insert(Place::of(graph[*node].local_transform()))
                            .apply(&mut graph[*node]);
                    }
                    continue;
                }
                PearlState::Flying | PearlState::Stuck if asked || !allowed => {
                    vec![PearlIntent::Recall]
                }
                _ => continue,
            };
            if let Ok(pearl) = graph.try_get_script_of_mut::<Pearl>(*node) {
                intents.into_iter().for_each(|intent| pearl.send(intent));
            }
        }
    }
}
