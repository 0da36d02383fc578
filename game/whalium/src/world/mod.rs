//! Everything Whalium knows of one scene, and the steps of its tick.

mod director;
mod joints;
mod physics;
mod props;
mod rebirth;
mod reset;
mod stand_in;
mod travel;
mod watch;

pub use director::{Director, Link};
pub use joints::Joints;
pub use physics::mark_holder;
pub use props::{Grip, Prop, PropId, is_limb};

use crate::{EventKind, Glove, Pearl, ProjectSettings, RoomEvent, WhaliumEvent};
use fyrox::{
    asset::{Resource, manager::ResourceManager},
    core::{log::Log, pool::Handle},
    fxhash::FxBuildHasher,
    graph::SceneGraph,
    scene::{Scene, collider::Collider, graph::Graph, node::Node, rigidbody::RigidBody},
    script::ScriptTrait,
};
use indexmap::IndexMap;
use knockabout_support::{Document, query, resource, shape, space::Vec3};
use std::path::Path;

/// With fewer props in reach than this, a search always uses the engine's index.
const CROWD: usize = 64;

pub struct World {
    director: Handle<Node>,
    pub resources: ResourceManager,
    settings_file: Option<Resource<ProjectSettings>>,
    pub settings: ProjectSettings,
    /// In the order that they joined, which is about the order of their nodes in memory.
    pub props: IndexMap<PropId, Prop, FxBuildHasher>,
    /// Props that have joined since the last tick, and those whose script has changed.
    newcomers: Vec<PropId>,
    pub changed: Vec<PropId>,
    /// Props that are lit or influenced, or were in the last tick.
    noticed: Vec<PropId>,
    /// Whether that list has grown in this tick.
    noticed_more: bool,
    pub gloves: Vec<Handle<Node>>,
    pub pearls: Vec<Handle<Node>>,
    pub rooms: Vec<Handle<Node>>,
    /// The room that was last entered.
    pub current_room: Handle<Node>,
    zones: Vec<reset::Zone>,
    templates: Vec<rebirth::Template>,
    pub events: Vec<WhaliumEvent>,
    pub room_events: Vec<RoomEvent>,
    /// Reused from tick to tick, so that none allocates.
    scratch: Vec<PropId>,
    /// Counts searches, so that a prop with several colliders is found once in each.
    searches: u64,
    /// Which part of a crowd of resting props is looked at in this tick.
    turn: usize,
    /// The index of the prop that was last looked up.
    cursor: usize,
}

/// Lends a script out of the graph, so that it can work on the graph.
pub fn with_script<T: ScriptTrait + Default, R>(
    scene: &mut Scene,
    node: Handle<Node>,
    work: impl FnOnce(&mut T, &mut Scene) -> R,
) -> Option<R> {
    let mut script = std::mem::take(scene.graph.try_get_script_of_mut::<T>(node).ok()?);
    let result = work(&mut script, scene);
    *scene.graph.try_get_script_of_mut::<T>(node).ok()? = script;
    Some(result)
}

impl World {
    fn new(director: Handle<Node>, resources: ResourceManager) -> Self {
        let path = Path::new(ProjectSettings::PATH);
        let settings_file = resources.resource_io().exists_sync(path).then(|| {
            resource::load_now(&resources, ProjectSettings::PATH).unwrap_or_else(|error| {
                Log::err(error.to_string());
                resource::until_mended(&resources, path)
            })
        });
        let mut world = Self {
            director,
            settings_file,
            resources,
            settings: ProjectSettings::default(),
            props: IndexMap::default(),
            newcomers: Vec::new(),
            changed: Vec::new(),
            noticed: Vec::new(),
            noticed_more: false,
            gloves: Vec::new(),
            pearls: Vec::new(),
            rooms: Vec::new(),
            current_room: Handle::NONE,
            zones: Vec::new(),
            templates: Vec::new(),
            events: Vec::new(),
            room_events: Vec::new(),
            scratch: Vec::new(),
            searches: 0,
            turn: 0,
            cursor: 0,
        };
        world.follow_settings();
        world
    }

    fn tick(&mut self, scene: &mut Scene, dt: f32) {
        if dt <= 0.0 {
            return;
        }
        if self.follow_settings() {
            self.reweigh_all(&mut scene.graph);
        }
        let zones_moved = self.follow_zones(&scene.graph);
        self.welcome(&mut scene.graph);
        self.take_changes(&mut scene.graph);
        self.stream(scene);
        self.watch_props(&mut scene.graph, zones_moved, dt);
        self.revive(&mut scene.graph, dt);
        self.each(
            scene,
            |world| &mut world.gloves,
            |glove: &mut Glove, world, graph, node| glove.tick(world, graph, node, dt),
        );
        self.each(
            scene,
            |world| &mut world.pearls,
            |pearl: &mut Pearl, world, graph, node| pearl.tick(world, graph, node, dt),
        );
        self.announce(&mut scene.graph);
    }

    /// Runs the script on each listed node, and forgets the nodes that have lost theirs.
    fn each<T: ScriptTrait + Default>(
        &mut self,
        scene: &mut Scene,
        list: fn(&mut Self) -> &mut Vec<Handle<Node>>,
        run: impl Fn(&mut T, &mut Self, &mut Graph, Handle<Node>),
    ) {
        let mut index = 0;
        while let Some(&node) = list(self).get(index) {
            if with_script(scene, node, |script, scene| {
                run(script, self, &mut scene.graph, node)
            })
            .is_some()
            {
                index += 1;
            } else {
                list(self).remove(index);
                let held: Vec<_> = self
                    .props
                    .values()
                    .filter(|p| p.grip.is_some_and(|g| g.glove == node))
                    .map(|p| p.body)
                    .collect();
                held.into_iter()
                    .for_each(|id| self.let_go(&mut scene.graph, id));
            }
        }
    }

    /// True if the project's settings have changed.
    fn follow_settings(&mut self) -> bool {
        let fresh = |file| {
            resource::read(&self.resources, file, |new: &ProjectSettings| {
                (*new != self.settings && new.check().is_ok()).then(|| new.clone())
            })
        };
        let fresh = self.settings_file.as_ref().and_then(fresh).flatten();
        fresh.map(|fresh| self.settings = fresh).is_some()
    }

    pub fn emit(&mut self, id: PropId, kind: EventKind) {
        if let Some(prop) = self.props.get(&id) {
            self.events.push(WhaliumEvent {
                node: prop.node,
                part: id,
                kind,
            });
        }
    }

    /// Whether so many props are quicker to reach by going through all of them, in order.
    fn is_crowd(&self, count: usize) -> bool {
        count > CROWD.max(self.props.len() / 8)
    }

    /// Fills `found` with the props that answer to abilities and come within `range` of `centre`,
    /// each with its closest point. It should still hold the last tick's.
    pub fn props_near(
        &mut self,
        graph: &Graph,
        centre: Vec3,
        range: f32,
        found: &mut Vec<(PropId, Vec3)>,
    ) {
        // The engine's index pays for each prop that it finds, where a plain pass pays little for all.
        let crowded = self.is_crowd(found.len());
        found.clear();
        let bit = self.settings.whalium_bit();
        let in_group = |collider: &Collider| collider.collision_groups().memberships.0 & bit != 0;
        let mut consider = |prop: &Prop| {
            if prop.present && prop.config.moveability.answers() {
                let closest = prop.solid.closest_point(&prop.pose, centre);
                if (closest - centre).norm() <= range {
                    found.push((prop.body, closest));
                }
            }
        };
        if crowded {
            for (index, prop) in self.props.values_mut().enumerate() {
                if (prop.centre() - centre).norm_squared() > (range + prop.solid.radius).powi(2) {
                    continue;
                }
                // Its colliders are seldom in the cache, so one that was in is asked again in turns.
                if !prop.in_group || index % watch::TURNS == self.turn {
                    prop.in_group = shape::solids(graph, prop.body).any(|(_, c)| in_group(c));
                }
                if prop.in_group {
                    consider(prop);
                }
            }
            return;
        }
        self.searches += 1;
        query::nearby(graph, centre, Vec3::repeat(range), |collider| {
            if in_group(collider)
                && let Some(prop) = self
                    .props
                    .get_mut(&collider.parent().to_variant::<RigidBody>())
                && std::mem::replace(&mut prop.found_in, self.searches) != self.searches
            {
                consider(prop);
            }
        });
    }

    /// Whether a collider is a real part of the level, and not one of our stand-ins.
    pub fn is_real(&self, graph: &Graph, collider: &Collider) -> bool {
        graph
            .try_get_node(collider.parent())
            .is_ok_and(|body| body.parent() != self.director)
    }

    /// The props that are lit.
    pub fn lit(&self) -> impl Iterator<Item = &Prop> {
        self.noticed
            .iter()
            .filter_map(|id| self.props.get(id))
            .filter(|prop| prop.shown.highlight.is_some())
    }
}
