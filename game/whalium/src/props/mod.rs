//! The owner of a scene's props: their records, their motion, and their bodies' settings.

mod follow;
mod impacts;
mod index;
mod joints;
pub mod physics;
mod record;
mod stand_in;
mod wearers;

pub use follow::Change;
pub use joints::{Joints, Link};
pub use record::{Kind, Motion, Prop, PropId};

use crate::{
    event::{EventKind, WhaliumEvent},
    project::ProjectSettings,
    prop::{Moveability, Whalium},
};
use fyrox::{fxhash::FxBuildHasher, script::ScriptMessageSender};
use indexmap::IndexMap;
use knockabout_support::{prelude::*, workarounds::rotation_guard::RotationGuard};
use record::Throw;
use std::ops::Index;

/// How much time passes in a tick, in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// What scripts count.
    pub tick: f32,
    /// What bodies move by. It may be 0.
    pub physics: f32,
}

#[derive(Default)]
pub struct Props {
    /// The director's node, which the stand-ins are under.
    pub director: Handle<Node>,
    pub project: ProjectSettings,
    /// Where every event goes.
    pub sender: Option<ScriptMessageSender>,
    pub index: index::SceneIndex,
    pub wearers: wearers::Wearers,
    /// In the order that they joined.
    records: IndexMap<PropId, Prop, FxBuildHasher>,
    /// Kept from tick to tick, so that none allocates.
    approached: Vec<PropId>,
}

impl Index<PropId> for Props {
    type Output = Prop;

    fn index(&self, id: PropId) -> &Prop {
        &self.records[&id]
    }
}

impl Props {
    pub fn get(&self, id: PropId) -> Option<&Prop> {
        self.records.get(&id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Prop> {
        self.records.values()
    }

    /// The prop that a body is, or is a limb of.
    pub fn owner_of(&self, body: Handle<RigidBody>) -> Option<&Prop> {
        let has_limb = |prop: &&Prop| prop.limbs.iter().any(|limb| limb.0 == body);
        self.get(body).or_else(|| self.iter().find(has_limb))
    }

    /// Sends a global message, which arrives when the director has finished.
    pub fn send(&self, event: impl ScriptMessagePayload) {
        if let Some(sender) = &self.sender {
            sender.send_global(event);
        }
    }

    pub fn emit(&self, id: PropId, kind: EventKind) {
        let (node, part) = (self[id].node, self[id].part());
        self.send(WhaliumEvent { node, part, kind });
    }

    pub fn joints(&self, graph: &Graph) -> Joints {
        Joints::among(graph, &self.index.joints)
    }

    /// Takes in the nodes that have come and gone since the last call.
    pub fn refresh_index(&mut self, graph: &mut Graph) {
        self.index.refresh(graph);
        let joints = self.index.new_joints().iter().map(|&joint| &graph[joint]);
        let ends: Vec<_> = joints
            .flat_map(|joint| [joint.body1(), joint.body2()])
            .collect();
        ends.into_iter().for_each(|id| self.note_jointed(id));
    }

    /// Joints turn a body in ways that its spin does not explain, and its guard must allow that.
    pub fn note_jointed(&mut self, id: PropId) {
        if let Some(prop) = self.records.get_mut(&id) {
            prop.guard = RotationGuard::jointed();
        }
    }

    /// Takes in a prop, or says why it cannot be one.
    pub fn add(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        script: &mut Whalium,
    ) -> Result<PropId, String> {
        script.live.is_prop = false;
        let mut prop = Prop::new(graph, node, script, |body| Some(self.get(body)?.node))?;
        (script.live.is_prop, script.memory.body) = (true, prop.body);
        physics::give_back(graph, prop.body, &mut script.memory.lent);
        physics::adopt(graph, &mut prop, &self.project);
        if prop.kind == Kind::Plain {
            // A save from before this was recorded has only the type that the script gave it.
            let found = script
                .memory
                .home
                .is_none()
                .then(|| graph[prop.body].body_type());
            script
                .memory
                .body_type
                .get_or_insert(found.unwrap_or(RigidBodyType::Dynamic));
            rotation_guard::nudge(graph, prop.body.to_base());
            prop.pose = pose_of(graph, prop.body);
        }
        self.records.insert(prop.body, prop);
        Ok(script.memory.body)
    }

    pub fn remove(&mut self, graph: &mut Graph, id: PropId) -> Option<Prop> {
        self.let_go(graph, id);
        let prop = self.records.swap_remove(&id)?;
        script::remove_node(graph, prop.stand_in);
        Some(prop)
    }

    pub fn set_project(&mut self, graph: &mut Graph, project: ProjectSettings) {
        self.project = project;
        for prop in self.records.values_mut() {
            physics::adopt(graph, prop, &self.project);
        }
    }

    /// Puts the script's settings into effect, as they are now.
    pub fn apply_settings(&mut self, graph: &mut Graph, id: PropId) {
        let prop = &mut self.records[&id];
        let new = prop.script(graph).map_or(prop.settings, Whalium::settings);
        let old = std::mem::replace(&mut prop.settings, new);
        if old.mass != new.mass {
            physics::weigh(graph, prop, &self.project);
        }
        if old.moveability != new.moveability {
            self.emit(id, EventKind::MoveabilityChanged(new.moveability));
        }
        if new.moveability.is_frozen() || (new.flags.no_pick_up && !old.flags.no_pick_up) {
            self.let_go(graph, id);
        }
        self.sync(graph, id);
    }

    /// Makes the body's settings what the prop's state asks for.
    pub fn sync(&mut self, graph: &mut Graph, id: PropId) {
        if graph.is_valid_handle(id) {
            let characters = self.character_bits();
            let prop = &mut self.records[&id];
            physics::sync(graph, prop, characters);
            stand_in::sync(graph, self.director, prop, &self.project);
        }
    }

    /// Wakes a prop that a force is about to act on, and thaws it if it waits for that.
    pub fn disturb(&mut self, graph: &mut Graph, id: PropId) {
        if self[id].settings.moveability == Moveability::StaticUntilInfluenced
            && let Some(script) = self[id].script_mut(graph)
        {
            script.set_moveability(Moveability::AlwaysMoveable);
            self.apply_settings(graph, id);
        }
        // The engine's forces do not wake a body.
        graph[id].wake_up();
    }

    /// Changes how a prop moves, with the events and the physics settings that go with that.
    pub fn set_motion(&mut self, graph: &mut Graph, id: PropId, motion: Motion) {
        let prop = &mut self.records[&id];
        let before = std::mem::replace(&mut prop.motion, motion);
        prop.throw = None;
        match prop.glove() {
            Some(_) => grip::take(graph, id, self.director),
            None => grip::release(graph, id, self.director),
        }
        if let Some(script) = prop.script_mut(graph) {
            script.live.glove = prop.glove().filter(|&glove| motion == Motion::Held(glove));
        }
        match (before, motion) {
            (_, Motion::Held(glove)) => self.emit(id, EventKind::PickedUp { glove }),
            (Motion::Held(glove), _) => self.emit(id, EventKind::Released { glove }),
            _ => {}
        }
        self.sync(graph, id);
    }

    /// Notes that a prop was given its present velocity `by` something, from `ground` that moves so.
    pub fn launch(
        &mut self,
        graph: &mut Graph,
        id: PropId,
        by: Option<Handle<Node>>,
        ground: Vec3,
    ) {
        self.set_motion(graph, id, Motion::Thrown);
        let prop = &mut self.records[&id];
        prop.velocity = graph[id].lin_vel();
        prop.throw = Some(Throw {
            by,
            ground,
            calm: 0.0,
        });
    }

    /// From its next change of motion, the prop passes through this holder until they are apart.
    pub fn pass_through(&mut self, id: PropId, holder: Option<Handle<RigidBody>>) {
        self.records[&id].ghost_to = holder;
    }

    /// Ends a pull or a hold, if there is one.
    pub fn let_go(&mut self, graph: &mut Graph, id: PropId) {
        if self.get(id).and_then(Prop::glove).is_some() {
            self.set_motion(graph, id, Motion::Free);
        }
    }

    /// Puts any body somewhere, with this velocity and no spin.
    pub fn set_down(
        &mut self,
        graph: &mut Graph,
        body: Handle<RigidBody>,
        pose: &Pose,
        velocity: Vec3,
    ) {
        physics::set_down(graph, body, pose);
        if let Ok(body) = graph.try_get_mut(body) {
            body.set_lin_vel(velocity);
        }
        if let Some(prop) = self.records.get_mut(&body) {
            (prop.pose, prop.velocity) = (*pose, velocity);
            prop.guard.forget();
            physics::set_down(graph, prop.stand_in, pose);
        }
    }

    /// Fills `found` with the props that answer to abilities and come within `range` of `centre`,
    /// each with its closest point.
    pub fn near(&self, graph: &Graph, centre: Vec3, range: f32, found: &mut Vec<(PropId, Vec3)>) {
        found.clear();
        query::nearby(graph, centre, Vec3::repeat(range), |collider| {
            if collider.collision_groups().memberships.0 & self.project.whalium_bit() != 0 {
                found.push((collider.parent().to_variant(), centre));
            }
        });
        found.sort_unstable_by_key(|entry| entry.0);
        found.dedup();
        found.retain_mut(|(id, closest)| {
            let answers = |prop: &&Prop| prop.present && prop.settings.moveability.answers();
            self.get(*id).filter(answers).is_some_and(|prop| {
                *closest = prop.closest_point(centre);
                (*closest - centre).norm() <= range
            })
        });
    }

    /// Whether a collider is a real part of the level, and not one of our stand-ins.
    pub fn is_real(&self, graph: &Graph, collider: &Collider) -> bool {
        let body = graph.try_get_node(collider.parent());
        body.is_ok_and(|body| body.parent() != self.director)
    }
}
