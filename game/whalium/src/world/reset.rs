//! Homes, zones, and the way from one to the other.

use super::{Joints, Prop, PropId, World, physics, props::Kind};
use crate::{
    EventKind, ResetCause, ResetZone,
    prop::{Collision, Due, Flags, Home, Partner},
    zone::Volume,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use knockabout_support::{
    query, rotation_guard, script,
    shape::{self, Solid},
    space::{self, Frame, Place, Pose, Vec3, lineage, point},
};

/// An overlap up to this depth, in metres, is a prop resting on something.
const RESTING: f32 = 0.02;

pub struct Zone {
    pub node: Handle<Node>,
    volume: Volume,
    /// Empty while the zone is disabled.
    solid: Solid,
    spares_travellers: bool,
}

impl Zone {
    /// Whether it resets a prop with these flags.
    pub fn takes(&self, flags: Flags) -> bool {
        !(self.spares_travellers && flags.travels)
    }

    /// Whether a solid touches the zone anywhere on its way between two poses.
    pub fn touches(&self, solid: &Solid, from: &Pose, to: &Pose) -> bool {
        let (path, centre) = (
            to.translation.vector - from.translation.vector,
            point(to, solid.centre),
        );
        let at = &self.volume.pose;
        !self.solid.parts.is_empty()
            && (self.solid.closest_point(at, centre) - centre).norm() <= solid.radius + path.norm()
            && (self.solid.overlap(at, (solid, to)).is_some()
                || (path.norm() > 1e-4
                    && self.solid.struck_by(at, (solid, from), path, 1.0).is_some()))
    }
}

impl Prop {
    /// The first cause stands, so overlapping zones make one reset.
    pub(super) fn schedule(&mut self, cause: ResetCause) {
        let left = self.config.reset_delay;
        self.due.get_or_insert(Due { cause, left });
    }
}

/// Puts a body somewhere, at rest.
pub(super) fn set_down(graph: &mut Graph, body: Handle<RigidBody>, pose: &Pose) {
    space::place(graph, body.to_base(), pose);
    rotation_guard::nudge(graph, body.to_base());
    if let Ok(body) = graph.try_get_mut(body) {
        body.set_lin_vel(Vec3::zeros());
        body.set_ang_vel(Vec3::zeros());
        body.wake_up();
    }
}

impl World {
    pub fn add_zone(&mut self, node: Handle<Node>) {
        self.zones.push(Zone {
            node,
            volume: Volume::default(),
            solid: Solid::default(),
            spares_travellers: false,
        });
    }

    /// True if any zone is new, or has moved or changed.
    pub(super) fn follow_zones(&mut self, graph: &Graph) -> bool {
        let mut moved = false;
        self.zones.retain_mut(|zone| {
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

    /// Records the prop's start, unless it has one from a save. True if it was reborn.
    pub(super) fn record_home(&mut self, graph: &mut Graph, id: PropId, joints: &Joints) -> bool {
        let prop = &self.props[&id];
        let in_world = |graph: &Graph, node| Place::from(Frame::of(graph, node).pose());
        let group = if joints.has(id) && prop.kind == Kind::Plain {
            joints.group(graph, id, |_| false)
        } else {
            Vec::new()
        };
        let partners = group
            .into_iter()
            .filter(|body| !self.props.contains_key(body));
        let collision = shape::colliders(graph, id).map(|(_, collider)| Collision {
            groups: collider.collision_groups(),
            solver_groups: collider.solver_groups(),
            is_sensor: collider.is_sensor(),
        });
        let fresh = Home {
            parent: graph[id].parent(),
            local: Place::of(graph[id].local_transform()),
            world: in_world(graph, id.to_base()),
            node: in_world(graph, prop.node),
            moveability: prop.config.moveability,
            flags: prop.config.flags,
            collision: collision.collect(),
            partners: partners
                .map(|body| Partner {
                    body,
                    place: in_world(graph, body.to_base()),
                })
                .collect(),
            room: lineage(graph, prop.node)
                .find(|node| self.rooms.contains(node))
                .unwrap_or_default(),
        };
        let known = prop.with_memory(graph, |memory, _| {
            let reborn = std::mem::take(&mut memory.reborn);
            let home = memory.home.get_or_insert_with(|| Box::new(fresh.clone()));
            if reborn {
                (home.parent, home.partners) = (fresh.parent, fresh.partners);
            }
            (reborn, home.world.pose())
        });
        let (reborn, home) = known.unwrap_or_default();
        let inside: Vec<_> = self.zones_at(prop, &home);
        if let Some(&zone) = inside.first().filter(|_| !reborn) {
            let zone = script::name_of(graph, zone);
            let fault = format!(
                "its home is inside the reset zone \"{zone}\", which ignores it until it leaves; move one of them"
            );
            script::warn("Whalium", graph, prop.node, fault);
        }
        self.props.entry(id).and_modify(|prop| prop.immune = inside);
        reborn
    }

    fn zones_at(&self, prop: &Prop, pose: &Pose) -> Vec<Handle<Node>> {
        self.zones
            .iter()
            .filter(|zone| zone.takes(prop.config.flags) && zone.touches(&prop.solid, pose, pose))
            .map(|zone| zone.node)
            .collect()
    }

    /// Sends a prop home, with all that is jointed to it.
    pub(super) fn reset(&mut self, graph: &mut Graph, id: PropId, cause: ResetCause) {
        let group = Joints::scan(graph).group(graph, id, |body| self.props.contains_key(&body));
        let mut moves = Vec::new();
        for &part in &group {
            if let Some(home) = self
                .props
                .get(&part)
                .and_then(|prop| prop.script(graph)?.memory.home.clone())
            {
                self.let_go(graph, part);
                moves.extend(self.restore(graph, part, &home, &group));
            }
        }
        let home_room = self.props[&id]
            .script(graph)
            .and_then(|script| Some(script.memory.home.as_ref()?.room));
        let arrival = self.arrival_instead_of(graph, home_room.unwrap_or_default());
        self.set_down_together(graph, id, moves, arrival);
        for part in group {
            self.emit(
                part,
                EventKind::Reset(if part == id {
                    cause
                } else {
                    ResetCause::Jointed
                }),
            );
        }
    }

    /// Restores a prop's settings and parent, and returns where its bodies belong.
    fn restore(
        &mut self,
        graph: &mut Graph,
        id: PropId,
        home: &Home,
        group: &[PropId],
    ) -> Vec<(PropId, Pose)> {
        let Some(prop) = self.props.get_mut(&id) else {
            return Vec::new();
        };
        (prop.due, prop.flying, prop.ghost_to) = (None, false, None);
        prop.with_memory(graph, |memory, graph| {
            memory.due = None;
            physics::give_back(graph, id, &mut memory.lent)
        });
        prop.script(graph)
            .into_iter()
            .for_each(|script| script.restore(home.moveability, home.flags));
        let mut moves = Vec::new();
        match prop.kind {
            Kind::Limb if prop.present => {
                let mut shift = home.world.position - prop.pose.translation.vector;
                let shifted = |body: PropId| Frame::of(graph, body.to_base()).pose();
                // Head down, it reaches farther below its hips than its feet did.
                let bottom = |&body: &PropId| Solid::of(graph, body).bottom(&shifted(body));
                let lowest = group.iter().map(bottom).fold(f32::MAX, f32::min);
                shift.y = shift.y.max(home.node.position.y - lowest);
                moves.extend(
                    group.iter().map(|&body| {
                        (body, space::pose(shift, Default::default()) * shifted(body))
                    }),
                );
            }
            Kind::Limb => match graph.try_get_of_type::<RigidBody>(prop.node) {
                Ok(_) => set_down(graph, prop.node.to_variant(), &home.node.pose()),
                Err(_) => space::place(graph, prop.node, &home.node.pose()),
            },
            Kind::Plain => {
                let mut recorded = home.collision.iter();
                physics::each_collider(graph, id, |collider| {
                    if let Some(collision) = recorded.next() {
                        collider.set_collision_groups(collision.groups);
                        collider.set_solver_groups(collision.solver_groups);
                        collider.set_is_sensor(collision.is_sensor);
                    }
                });
                let mut pose = home.world.pose();
                if graph.is_valid_handle(home.parent)
                    && !space::is_under(graph, home.parent, id.to_base())
                {
                    if graph[id].parent() != home.parent {
                        space::reparent(graph, id.to_base(), home.parent);
                    }
                    let parent = Frame::of(graph, home.parent);
                    let position = parent
                        .matrix
                        .transform_point(&home.local.position.into())
                        .coords;
                    pose = space::pose(position, parent.rotation * home.local.rotation);
                }
                moves.push((id, pose));
                let partners = home
                    .partners
                    .iter()
                    .filter(|partner| group.contains(&partner.body));
                moves.extend(partners.map(|partner| (partner.body, partner.place.pose())));
            }
        }
        self.reread(graph, id);
        moves
    }

    /// Moves bodies as one: to `arrival` if there is one, and clear of anything in the way.
    pub(super) fn set_down_together(
        &mut self,
        graph: &mut Graph,
        id: PropId,
        mut moves: Vec<(PropId, Pose)>,
        arrival: Option<Vec3>,
    ) {
        let prop = &self.props[&id];
        let Some(&(_, pose)) = moves.iter().find(|entry| entry.0 == id) else {
            return;
        };
        let base = Vec3::new(
            pose.translation.x,
            prop.solid.bottom(&pose) - 0.01,
            pose.translation.z,
        );
        let mut shift = arrival.map_or_else(Vec3::zeros, |arrival| arrival - base);
        let step = Vec3::y() * (0.2 * prop.solid.radius);
        let shifted = |shift: Vec3| space::pose(pose.translation.vector + shift, pose.rotation);
        let frozen = prop.config.moveability.is_frozen();
        if let Some(blocker) = self
            .occupant(graph, &prop.solid, &shifted(shift), &moves)
            .filter(|_| !frozen)
        {
            let free = (1..100)
                .map(|steps| shift + step * steps as f32)
                .find(|&s| {
                    self.occupant(graph, &prop.solid, &shifted(s), &moves)
                        .is_none()
                });
            shift = free.unwrap_or(shift);
            if arrival.is_none() {
                let fault = format!(
                    "\"{}\" is in its home, so it was set down on top; keep that place clear",
                    script::name_of(graph, blocker)
                );
                script::warn("Whalium", graph, prop.node, fault);
            }
        }
        for (body, pose) in &mut moves {
            pose.translation.vector += shift;
            set_down(graph, *body, pose);
            let immune = self.props.get(body).map(|prop| self.zones_at(prop, pose));
            if let (Some(prop), Some(immune)) = (self.props.get_mut(body), immune) {
                (prop.pose, prop.immune) = (*pose, immune);
                prop.guard.forget();
                if graph.is_valid_handle(prop.stand_in) {
                    set_down(graph, prop.stand_in, pose);
                }
            }
        }
    }

    /// A loose body that a solid would be inside. Props count where they are now, since others may
    /// have been set down in this same tick.
    fn occupant(
        &self,
        graph: &Graph,
        solid: &Solid,
        pose: &Pose,
        moving: &[(PropId, Pose)],
    ) -> Option<Handle<Node>> {
        let centre = point(pose, solid.centre);
        let near = self
            .props
            .values()
            .filter(|p| p.present && (p.centre() - centre).norm() < p.solid.radius + solid.radius);
        let mut bodies: Vec<_> = near.map(|prop| prop.body).collect();
        query::nearby(graph, centre, Vec3::repeat(solid.radius), |collider| {
            bodies.extend(shape::body_of(graph, collider).map(|(handle, _)| handle));
        });
        let blocks = |&body: &PropId| {
            let loose = graph
                .try_get(body)
                .is_ok_and(|b| b.body_type() == RigidBodyType::Dynamic);
            loose && moving.iter().all(|entry| entry.0 != body) && {
                let other = (
                    &Solid::of(graph, body),
                    &Frame::of(graph, body.to_base()).pose(),
                );
                solid
                    .overlap(pose, other)
                    .is_some_and(|depth| depth > RESTING)
            }
        };
        bodies.into_iter().find(blocks).map(Handle::to_base)
    }
}
