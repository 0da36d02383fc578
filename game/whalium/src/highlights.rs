//! The owner of how props are lit and influenced. It gathers that afresh in each tick, and announces
//! what differs from the last.

use crate::{
    event::{EventKind, WhaliumEvent},
    prop::{Highlight, Influence, Status},
    props::{Prop, PropId, Props},
};
use fyrox::fxhash::FxBuildHasher;
use indexmap::IndexMap;
use knockabout_support::prelude::*;

#[derive(Default)]
struct Entry {
    /// For the last events of a prop that has gone.
    node: Handle<Node>,
    announced: Status,
    gathered: Status,
}

/// The props that are lit or influenced, or were in the last tick.
#[derive(Default)]
pub struct Highlights(IndexMap<PropId, Entry, FxBuildHasher>);

impl Highlights {
    /// Lights a prop for this tick, unless something lights it more.
    pub fn light(&mut self, id: PropId, state: Highlight) {
        let status = &mut self.0.entry(id).or_default().gathered;
        status.highlight = status.highlight.max(Some(state));
    }

    /// What has acted on a prop in this tick.
    pub fn influence(&mut self, id: PropId) -> &mut Influence {
        &mut self.0.entry(id).or_default().gathered.influence
    }

    pub fn lit<'a>(&'a self, props: &'a Props) -> impl Iterator<Item = (&'a Prop, Highlight)> {
        self.0
            .iter()
            .filter_map(|(&id, entry)| props.get(id).zip(entry.announced.highlight))
    }

    /// Call last in a tick.
    pub fn announce(&mut self, graph: &mut Graph, props: &Props) {
        self.0.retain(|&id, entry| {
            entry.announce(graph, props, id);
            entry.announced != Status::default()
        });
    }

    /// Ends what was open for a prop that has gone between two ticks.
    pub fn close(&mut self, graph: &mut Graph, props: &Props, id: PropId) {
        if let Some(mut entry) = self.0.shift_remove(&id) {
            entry.announce(graph, props, id);
        }
    }
}

impl Entry {
    fn announce(&mut self, graph: &mut Graph, props: &Props, part: PropId) {
        let now = std::mem::take(&mut self.gathered);
        let before = std::mem::replace(&mut self.announced, now);
        if now == before {
            return;
        }
        if let Some(prop) = props.get(part) {
            self.node = prop.node;
            prop.script_mut(graph)
                .into_iter()
                .for_each(|script| script.live.status = now);
        }
        let influence = (now.influence != before.influence)
            .then_some(EventKind::InfluenceChanged(now.influence));
        let highlight = match (before.highlight, now.highlight) {
            (None, Some(state)) => Some(EventKind::HighlightOn(state)),
            (Some(old), Some(state)) if old != state => Some(EventKind::HighlightChanged(state)),
            (Some(_), None) => Some(EventKind::HighlightOff),
            _ => None,
        };
        let (node, kinds) = (self.node, influence.into_iter().chain(highlight));
        kinds.for_each(|kind| props.send(WhaliumEvent { node, part, kind }));
    }
}
