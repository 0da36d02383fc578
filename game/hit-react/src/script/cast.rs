//! One ray, or one swept sphere, against every character and all cover in a scene.

use super::{HitReact, keeper, query::is_target};
use crate::{
    hit::{Hit, Impulse},
    role::Role,
    scene::{character::Character, fall::Posture, path::Path},
};
use fyrox::scene::collider::InteractionGroups;
use knockabout_support::prelude::*;
use rapier3d::geometry::SharedShape;

/// What a ray, a sweep or a blast may meet. By default that is everything but sensors and the
/// characters' capsules.
#[derive(Clone, Copy, Default)]
pub struct Filter<'a> {
    ignored: Handle<Node>,
    groups: Option<InteractionGroups>,
    only: Option<&'a dyn Fn(&Node) -> bool>,
}

impl<'a> Filter<'a> {
    /// Passes through a node and all under it, such as the shooter with its gun.
    pub fn ignore(self, node: Handle<Node>) -> Self {
        Self {
            ignored: node,
            ..self
        }
    }

    /// Meets only what a collider in these collision groups would. A character has its limbs' groups.
    pub fn groups(self, groups: InteractionGroups) -> Self {
        Self {
            groups: Some(groups),
            ..self
        }
    }

    /// Meets only what `accept` does. It is given a character's node, or the rigid body of cover.
    pub fn only(self, accept: &'a dyn Fn(&Node) -> bool) -> Self {
        Self {
            only: Some(accept),
            ..self
        }
    }

    fn accepts(&self, graph: &Graph, node: Handle<Node>, groups: InteractionGroups) -> bool {
        self.groups
            .is_none_or(|own| shape::groups_meet(own, groups))
            && !is_under(graph, node, self.ignored)
            && self
                .only
                .is_none_or(|accept| graph.try_get_node(node).is_ok_and(accept))
    }

    /// The character on a node, if it may be met.
    pub(super) fn character<'g>(
        &self,
        graph: &'g Graph,
        node: Handle<Node>,
    ) -> Option<&'g Character> {
        let character = graph.try_get_script_of::<HitReact>(node).ok()?.running()?;
        let body = &character.body;
        let is_shooter =
            self.ignored.is_some() && [body.root, body.capsule.to_base()].contains(&self.ignored);
        (!is_shooter && is_target(graph, character) && self.accepts(graph, node, body.groups))
            .then_some(character)
    }

    pub(super) fn is_cover(&self, graph: &Graph, collider: &Collider) -> bool {
        let body = collider.parent();
        keeper::find(graph).is_none_or(|cache| !cache.roster.lock().owns(graph, body))
            && space::is_enabled(graph, collider.handle())
            && self.accepts(graph, body, collider.collision_groups())
    }
}

/// What a ray or a sweep met first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Found {
    /// A character, standing, fallen or frozen.
    Limb(LimbHit),
    /// Anything else that is solid.
    Cover(CoverHit),
}

/// Where a ray or a sweep met a character as it is drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LimbHit {
    /// The node with the `HitReact` script.
    pub character: Handle<Node>,
    /// The limb's role, or else the nearest one above it.
    pub role: Role,
    /// The limb's bone.
    pub bone: Handle<Node>,
    /// The point on the limb, in world space.
    pub point: Vector3<f32>,
    /// The limb's outward normal there.
    pub normal: Vector3<f32>,
    /// How far the ray or the sphere had gone, in metres.
    pub distance: f32,
    direction: Vec3,
    name: String,
}

impl LimbHit {
    /// A hit on this limb at this point, which pushes along the ray.
    pub fn hit(&self, profile: impl Into<String>, strength: Impulse<f32>) -> Hit {
        let push = strength.map(|strength| self.direction * strength);
        Hit::new(profile, &self.name).linear(push).at(self.point)
    }
}

/// Where a ray or a sweep was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CoverHit {
    /// The collider. Its parent is its rigid body.
    pub collider: Handle<Collider>,
    /// The point on it, in world space.
    pub point: Vector3<f32>,
    /// Its outward normal there.
    pub normal: Vector3<f32>,
    /// How far the ray or the sphere had gone, in metres.
    pub distance: f32,
}

/// The first character or cover within `max_distance` metres along a ray.
pub fn cast_ray(
    graph: &Graph,
    origin: Vector3<f32>,
    direction: Vector3<f32>,
    max_distance: f32,
    filter: Filter,
) -> Option<Found> {
    cast_sphere(graph, origin, 0.0, direction, max_distance, filter)
}

/// The first character or cover that a sphere of `radius` metres meets, as a fist or a blade would.
pub fn cast_sphere(
    graph: &Graph,
    origin: Vector3<f32>,
    radius: f32,
    direction: Vector3<f32>,
    max_distance: f32,
    filter: Filter,
) -> Option<Found> {
    let mut path = Path::new(origin, direction, max_distance, radius)?;
    let limb = first_limb(graph, &mut path, &filter);
    let cover = path.first_collider(graph, &|collider| filter.is_cover(graph, collider));
    let cover = cover.map(|(collider, touch)| CoverHit {
        collider,
        point: touch.point,
        normal: touch.normal,
        distance: touch.time,
    });
    cover.map(Found::Cover).or(limb.map(Found::Limb))
}

/// The characters that have a limb, as drawn, in a box of `size` metres about `centre`.
pub fn characters_in_box(graph: &Graph, centre: &Pose, size: Vector3<f32>) -> Vec<Handle<Node>> {
    let (Some(cache), half) = (keeper::find(graph), size.abs() / 2.0) else {
        return Vec::new();
    };
    let solid = Solid::from_shape(SharedShape::cuboid(half.x, half.y, half.z));
    let is_inside = |character: &Character| {
        // One that was spawned or moved in this tick is still drawn where it was.
        let root = character.body.root;
        let drawn = space::pose_of_matrix(&graph[root].global_transform());
        let centre = match character.fall.posture() {
            Posture::Standing => drawn * pose_of(graph, root).inv_mul(centre),
            _ => *centre,
        };
        let mut limbs = character.body.drawn_limbs(graph);
        limbs.any(|(limb, pose)| limb.solid.touches(&pose, (&solid, &centre)))
    };
    let roster = cache.roster.lock();
    let near = roster
        .bounds(graph)
        .filter(|(_, at, reach)| (at - centre.translation.vector).norm() <= reach + solid.radius);
    let mut found: Vec<_> = near.map(|(node, ..)| node).collect();
    found.retain(|&node| {
        Filter::default()
            .character(graph, node)
            .is_some_and(is_inside)
    });
    found.sort_by_key(|node| node.index());
    found
}

/// Also ends the path at that limb.
fn first_limb(graph: &Graph, path: &mut Path, filter: &Filter) -> Option<LimbHit> {
    let roster = keeper::find(graph)?.roster.lock();
    let passed = roster
        .bounds(graph)
        .filter_map(|(node, centre, radius)| Some((path.enters(centre, radius)?, node)));
    let mut passed: Vec<_> = passed.collect();
    drop(roster);
    passed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut first = None;
    for (entry, node) in passed {
        if entry > path.length {
            break;
        }
        if let Some(character) = filter.character(graph, node)
            && let Some((limb, touch)) = path.first_limb(graph, &character.body)
        {
            (path.length, first) = (touch.time, Some((character, limb, touch)));
        }
    }
    first.map(|(character, limb, touch)| LimbHit {
        character: character.node,
        role: character.body.skeleton.limbs[limb].role,
        bone: character.body.bone(limb),
        point: touch.point,
        normal: touch.normal,
        distance: touch.time,
        direction: path.direction,
        name: character.body.skeleton.names.of_limb(limb).to_owned(),
    })
}
