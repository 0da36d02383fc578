//! The reset zones of a scene, as shapes in the world.

use crate::{
    props::Prop,
    zone::{ResetZone, Volume},
};
use knockabout_support::{prelude::*, scene::script::name_of};

#[derive(Default)]
struct Zone {
    node: Handle<Node>,
    volume: Volume,
    /// Empty while the zone is disabled.
    solid: Solid,
    spares_travellers: bool,
}

#[derive(Default)]
pub struct Zones(Vec<Zone>);

impl Zones {
    pub fn add(&mut self, node: Handle<Node>) {
        self.0.push(Zone {
            node,
            ..Zone::default()
        });
    }

    /// True if any zone is new, or has moved or changed.
    pub fn follow(&mut self, graph: &Graph) -> bool {
        let mut moved = false;
        self.0.retain_mut(|zone| {
            let Ok(script) = graph.try_get_script_of::<ResetZone>(zone.node) else {
                return false;
            };
            let volume = script.volume(graph, zone.node);
            if !graph[zone.node].is_globally_enabled() {
                zone.solid = Solid::default();
            } else if zone.solid.parts.is_empty() || !volume.same_shape(&zone.volume) {
                (zone.solid, moved) = (volume.solid(), true);
            }
            let spares = *script.spares_travellers;
            moved |= std::mem::replace(&mut zone.spares_travellers, spares) != spares;
            moved |= std::mem::replace(&mut zone.volume, volume).pose != volume.pose;
            true
        });
        moved
    }

    /// The zones that reset this prop, and that it touches anywhere on its way between two poses.
    pub fn crossed(
        &self,
        prop: &Prop,
        from: &Pose,
        to: &Pose,
    ) -> impl Iterator<Item = Handle<Node>> {
        let (solid, path) = (&prop.solid, to.translation.vector - from.translation.vector);
        let crossed = self.0.iter().filter(move |zone| {
            let (at, centre) = (&zone.volume.pose, point(to, solid.centre));
            !(zone.spares_travellers && prop.settings.flags.travels)
                && (zone.solid.closest_point(at, centre) - centre).norm()
                    <= solid.radius + path.norm()
                && (zone.solid.overlap(at, (solid, to)).is_some()
                    || (path.norm() > 1e-4
                        && zone.solid.struck_by(at, (solid, from), path, 1.0).is_some()))
        });
        crossed.map(|zone| zone.node)
    }

    /// What is wrong with a home at this pose, if anything.
    pub fn check_home(&self, graph: &Graph, prop: &Prop, home: &Pose) -> Option<String> {
        let zone = name_of(graph, self.crossed(prop, home, home).next()?);
        Some(format!(
            "its home is inside the reset zone \"{zone}\", which ignores it until it leaves; move one of them"
        ))
    }
}
