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
    spares_standing: bool,
}

impl Zone {
    /// Whether its bounding sphere meets another.
    fn is_near(&self, centre: Vec3, radius: f32) -> bool {
        (self.volume.pose.translation.vector - centre).norm_squared()
            <= (self.solid.radius + radius).powi(2)
    }
}

#[derive(Default)]
pub struct Zones {
    all: Vec<Zone>,
    /// Where those that are new, or have moved or changed in this tick, are in that list.
    changed: Vec<usize>,
}

impl Zones {
    pub fn add(&mut self, node: Handle<Node>) {
        if self.all.iter().all(|zone| zone.node != node) {
            self.all.push(Zone {
                node,
                ..Zone::default()
            });
        }
    }

    /// True if any zone is new, or has moved or changed.
    pub fn follow(&mut self, graph: &Graph) -> bool {
        self.changed.clear();
        let mut index = 0;
        self.all.retain_mut(|zone| {
            let mut moved = false;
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
            let spares = *script.spares_standing;
            moved |= std::mem::replace(&mut zone.spares_standing, spares) != spares;
            moved |= std::mem::replace(&mut zone.volume, volume).pose != volume.pose;
            self.changed.extend(moved.then_some(index));
            index += 1;
            true
        });
        !self.changed.is_empty()
    }

    /// Whether a zone that has changed in this tick may touch a prop.
    pub fn has_changed_near(&self, prop: &Prop) -> bool {
        let reach = prop.solid.centre.norm() + prop.solid.radius;
        let mut changed = self.changed.iter().map(|&index| &self.all[index]);
        changed.any(|zone| zone.is_near(prop.pose.translation.vector, reach))
    }

    /// The zones that reset this prop, and that it touches anywhere on its way between two poses.
    pub fn crossed(
        &self,
        prop: &Prop,
        from: &Pose,
        to: &Pose,
    ) -> impl Iterator<Item = Handle<Node>> {
        let (solid, path) = (&prop.solid, to.translation.vector - from.translation.vector);
        let (centre, reach) = (point(to, solid.centre), solid.radius + path.norm());
        let crossed = self.all.iter().filter(move |zone| {
            let at = &zone.volume.pose;
            zone.is_near(centre, reach)
                && !(zone.spares_travellers && prop.settings.flags.travels)
                && (prop.present || !zone.spares_standing)
                && (zone.solid.closest_point(at, centre) - centre).norm() <= reach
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
