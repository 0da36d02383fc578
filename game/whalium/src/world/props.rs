//! The world's record of each prop: how it joins, changes, is held and is announced.

use super::{Joints, World, physics};
use crate::{
    EventKind, Highlight, Influence, Moveability, ResetCause, Whalium,
    prop::{Config, Due, Memory},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        ragdoll::{Limb, Ragdoll},
        rigidbody::RigidBody,
    },
};
use knockabout_support::{
    rotation_guard::{self, RotationGuard},
    script,
    shape::{self, Solid},
    space::{Frame, Place, Pose, Vec3, point},
};

/// A prop is known by its body.
pub type PropId = Handle<RigidBody>;

/// A glove's claim on a prop. There is one at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    pub glove: Handle<Node>,
    /// False while it is still being pulled in.
    pub caught: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    pub highlight: Option<Highlight>,
    pub influence: Influence,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Plain,
    /// A ragdoll's limb, which stands for the character. Its mass and body type are not ours.
    Limb,
}

pub struct Prop {
    pub node: Handle<Node>,
    pub body: PropId,
    pub kind: Kind,
    pub config: Config,
    pub solid: Solid,
    /// In kilograms.
    pub mass: f32,
    /// The body in the world, as of this tick.
    pub pose: Pose,
    /// Whether it is in the physics world. A standing character's limb is not.
    pub present: bool,
    pub grip: Option<Grip>,
    /// A holder that it passes through, until they are apart.
    pub ghost_to: Option<Handle<RigidBody>>,
    /// It was thrown, and is still fast.
    pub flying: bool,
    /// What the game has been told, and what this tick has gathered.
    pub shown: Status,
    pub gathered: Status,
    pub found_in: u64,
    /// Whether a collider of its was in Whalium's collision group, when a crowd was last searched.
    pub(super) in_group: bool,
    pub(super) is_noticed: bool,
    /// Nothing had happened to it when it was last looked at.
    pub(super) at_rest: bool,
    /// Its script has been told to look at its own settings in turns, too.
    pub(super) script_rests: bool,
    pub(super) due: Option<Due>,
    /// Zones that it starts in, which leave it alone until it has left them.
    pub(super) immune: Vec<Handle<Node>>,
    pub(super) stand_in: Handle<RigidBody>,
    pub(super) guard: RotationGuard,
    /// The body's local transform and number of children when it was last looked at.
    pub(super) seen: (Place, usize),
}

impl Prop {
    pub fn centre(&self) -> Vec3 {
        point(&self.pose, self.solid.centre)
    }

    pub fn script<'a>(&self, graph: &'a mut Graph) -> Option<&'a mut Whalium> {
        let mut scripts = graph.try_get_scripts_of_mut::<Whalium>(self.node).ok()?;
        scripts.find(|script| script.memory.body == self.body && script.live.told.is_some())
    }

    /// Works on the script's saved memory together with the graph.
    pub fn with_memory<R>(
        &self,
        graph: &mut Graph,
        work: impl FnOnce(&mut Memory, &mut Graph) -> R,
    ) -> Option<R> {
        let held_place = Memory {
            body: self.body,
            ..Memory::default()
        };
        let mut memory = std::mem::replace(&mut self.script(graph)?.memory, held_place);
        let result = work(&mut memory, graph);
        self.script(graph)?.memory = memory;
        Some(result)
    }

    pub fn is_stood_in_by(&self, body: Handle<RigidBody>) -> bool {
        self.stand_in == body
    }

    /// What the outline is drawn about.
    pub fn visual(&self) -> Handle<Node> {
        if self.kind == Kind::Limb {
            self.node
        } else {
            self.body.to_base()
        }
    }
}

pub fn is_limb(graph: &Graph, node: Handle<Node>, body: PropId) -> bool {
    fn holds(limb: &Limb, body: PropId) -> bool {
        limb.physical_bone == body || limb.children.iter().any(|child| holds(child, body))
    }
    // A falling character's limbs are beside its Ragdoll node, not under it.
    let above = graph
        .try_get_node(graph[body].parent())
        .map_or(&[][..], |parent| {
            graph
                .try_get_node(parent.parent())
                .map_or(&[][..], |grandparent| grandparent.children())
        });
    body.to_base() != node
        && above
            .iter()
            .filter_map(|&h| graph[h].cast::<Ragdoll>())
            .any(|r| holds(&r.root_limb, body))
}

impl World {
    /// Takes in a prop, or logs why it cannot be one.
    pub fn admit(&mut self, graph: &mut Graph, node: Handle<Node>, script: &mut Whalium) {
        let refuse = |graph: &Graph, fault: String| script::report("Whalium", graph, node, fault);
        (script.live.told, script.live.rest) = (None, 0);
        let Some(body) = script.governed_body(graph, node) else {
            return refuse(
                graph,
                "`body` is no rigid body; put the script on a RigidBody node, or assign one".into(),
            );
        };
        let name = graph[body].name();
        let kind = if is_limb(graph, node, body) {
            Kind::Limb
        } else {
            Kind::Plain
        };
        if kind == Kind::Plain && Solid::of(graph, body).parts.is_empty() {
            return refuse(
                graph,
                format!(
                    "body \"{name}\" has no solid collider; add a Collider as its direct child"
                ),
            );
        }
        if let Some(other) = self.props.get(&body) {
            let other = script::name_of(graph, other.node);
            return refuse(
                graph,
                format!(
                    "body \"{name}\" already has the script on \"{other}\"; remove one, or assign another `body`"
                ),
            );
        }
        physics::give_back(graph, body, &mut script.memory.lent);
        physics::join_groups(graph, body, &self.settings);
        if kind == Kind::Plain {
            rotation_guard::nudge(graph, body.to_base());
        }
        script.memory.body = body;
        let config = script.config();
        script.live.told = Some(config);
        let mut prop = Prop {
            node,
            body,
            kind,
            config,
            solid: Solid::of(graph, body),
            mass: shape::body_mass(graph, body),
            pose: Frame::of(graph, body.to_base()).pose(),
            present: false,
            grip: None,
            ghost_to: None,
            flying: false,
            shown: Status::default(),
            gathered: Status::default(),
            found_in: 0,
            in_group: false,
            is_noticed: false,
            at_rest: false,
            script_rests: false,
            due: script.memory.due,
            immune: Vec::new(),
            stand_in: Handle::NONE,
            guard: RotationGuard::default(),
            seen: (Place::default(), graph[body].children().len()),
        };
        physics::weigh(graph, &mut prop, &self.settings);
        self.props.insert(body, prop);
        self.newcomers.push(body);
    }

    /// Finishes what [`Self::admit`] began, now that every script is back in the graph.
    pub(super) fn welcome(&mut self, graph: &mut Graph) {
        if self.newcomers.is_empty() {
            return;
        }
        let joints = Joints::scan(graph);
        for id in std::mem::take(&mut self.newcomers) {
            if self.props.contains_key(&id) && graph.is_valid_handle(id) {
                let reborn = self.record_home(graph, id, &joints);
                self.keep_template(graph, id);
                self.sync(graph, id);
                if reborn {
                    self.reset(graph, id, ResetCause::Destroyed);
                }
            }
        }
    }

    /// The script has gone from a node that stays.
    pub fn dismiss(&mut self, graph: &mut Graph, script: &mut Whalium) {
        let id = script.memory.body;
        physics::give_back(graph, id, &mut script.memory.lent);
        if let Some(prop) = self.props.get(&id) {
            let node = prop.node;
            self.templates.retain(|template| template.node != node);
        }
        self.forget(graph, id);
    }

    /// Drops a prop, with the events that close what was open.
    pub(super) fn forget(&mut self, graph: &mut Graph, id: PropId) {
        self.let_go(graph, id);
        if let Some(prop) = self.props.get_mut(&id) {
            prop.gathered = Status::default();
        }
        self.announce_one(graph, id);
        self.noticed.retain(|&other| other != id);
        if let Some(prop) = self
            .props
            .swap_remove(&id)
            .filter(|prop| graph.is_valid_handle(prop.stand_in))
        {
            graph.remove_node(prop.stand_in);
        }
    }

    pub(super) fn take_changes(&mut self, graph: &mut Graph) {
        let mut changed = std::mem::take(&mut self.changed);
        changed.drain(..).for_each(|id| self.reread(graph, id));
        self.changed = changed;
    }

    /// Takes up the script's settings as they are now.
    pub(super) fn reread(&mut self, graph: &mut Graph, id: PropId) {
        let Some(prop) = self
            .props
            .get_mut(&id)
            .filter(|_| graph.is_valid_handle(id))
        else {
            return;
        };
        let Some(script) = prop.script(graph) else {
            return;
        };
        let (config, wants_reset) = (script.config(), std::mem::take(&mut script.wants_reset));
        script.live.told = Some(config);
        let old = std::mem::replace(&mut prop.config, config);
        if wants_reset {
            prop.schedule(ResetCause::Requested);
        }
        if old.mass != config.mass {
            physics::weigh(graph, prop, &self.settings);
        }
        if old.moveability != config.moveability {
            self.emit(id, EventKind::MoveabilityChanged(config.moveability));
        }
        if config.moveability.is_frozen() || (config.flags.no_pick_up && !old.flags.no_pick_up) {
            self.let_go(graph, id);
        }
        self.keep_template(graph, id);
        self.sync(graph, id);
    }

    pub(super) fn reweigh_all(&mut self, graph: &mut Graph) {
        for prop in self.props.values_mut() {
            physics::join_groups(graph, prop.body, &self.settings);
            physics::weigh(graph, prop, &self.settings);
        }
    }

    /// Lights a prop for this tick, unless something lights it more.
    pub fn light(&mut self, id: PropId, state: Highlight) {
        if let Some(prop) = self.notice(id) {
            prop.gathered.highlight = prop.gathered.highlight.max(Some(state));
        }
    }

    /// Marks a prop as acted on in this tick, which wakes it and may thaw it.
    pub fn influence(&mut self, graph: &mut Graph, id: PropId, mark: impl FnOnce(&mut Influence)) {
        let Some(prop) = self.notice(id) else {
            return;
        };
        mark(&mut prop.gathered.influence);
        if prop.config.moveability == Moveability::StaticUntilInfluenced
            && let Some(script) = prop.script(graph)
        {
            script.set_moveability(Moveability::AlwaysMoveable);
            self.reread(graph, id);
        }
        // The engine's forces do not wake a body.
        graph[id].wake_up();
    }

    /// A crowd is gone through in order, so the prop is mostly the last one or the next.
    fn index_of(&mut self, id: PropId) -> Option<usize> {
        let is_at = |&index: &usize| self.props.get_index(index).is_some_and(|e| *e.0 == id);
        let near = [self.cursor, self.cursor + 1].into_iter().find(is_at);
        self.cursor = near.or_else(|| self.props.get_index_of(&id))?;
        Some(self.cursor)
    }

    /// Like indexing `props`, but quicker for each in turn of what a search has found.
    pub fn next_prop(&mut self, id: PropId) -> Option<&mut Prop> {
        let index = self.index_of(id)?;
        Some(&mut self.props[index])
    }

    fn notice(&mut self, id: PropId) -> Option<&mut Prop> {
        let index = self.index_of(id)?;
        let prop = &mut self.props[index];
        if !std::mem::replace(&mut prop.is_noticed, true) {
            self.noticed.push(id);
            self.noticed_more = true;
        }
        Some(prop)
    }

    /// Gives a prop to a glove. It passes through `ghost_to` from now on.
    pub fn grip(
        &mut self,
        graph: &mut Graph,
        id: PropId,
        grip: Grip,
        ghost_to: Option<Handle<RigidBody>>,
    ) {
        let Some(prop) = self.props.get_mut(&id) else {
            return;
        };
        (prop.grip, prop.ghost_to) = (Some(grip), ghost_to.or(prop.ghost_to));
        if grip.caught {
            prop.script(graph)
                .into_iter()
                .for_each(|script| script.live.holder = Some(grip.glove));
            self.emit(id, EventKind::PickedUp { glove: grip.glove });
        }
        self.sync(graph, id);
    }

    /// Ends a pull or a hold, whatever the reason.
    pub fn let_go(&mut self, graph: &mut Graph, id: PropId) {
        let Some((prop, grip)) = self
            .props
            .get_mut(&id)
            .and_then(|prop| prop.grip.take().map(|grip| (prop, grip)))
        else {
            return;
        };
        prop.script(graph)
            .into_iter()
            .for_each(|script| script.live.holder = None);
        if grip.caught {
            self.emit(id, EventKind::Released { glove: grip.glove });
        }
        self.sync(graph, id);
    }

    /// Sends an event for each difference between this tick and the last.
    pub(super) fn announce(&mut self, graph: &mut Graph) {
        let mut noticed = std::mem::take(&mut self.noticed);
        if std::mem::take(&mut self.noticed_more) && self.is_crowd(noticed.len()) {
            let in_order = self.props.values().filter(|prop| prop.is_noticed);
            noticed.clear();
            noticed.extend(in_order.map(|prop| prop.body));
        }
        noticed.retain(|&id| self.announce_one(graph, id));
        self.noticed = noticed;
    }

    /// False once there is nothing more to say of it.
    fn announce_one(&mut self, graph: &mut Graph, id: PropId) -> bool {
        let Some(prop) = self.next_prop(id) else {
            return false;
        };
        let now = std::mem::take(&mut prop.gathered);
        let before = std::mem::replace(&mut prop.shown, now);
        prop.is_noticed = now != Status::default();
        if now != before
            && let Some(script) = prop.script(graph)
        {
            (script.live.highlight, script.live.influence) = (now.highlight, now.influence);
        }
        if now.influence != before.influence {
            self.emit(id, EventKind::InfluenceChanged(now.influence));
        }
        match (before.highlight, now.highlight) {
            (None, Some(state)) => self.emit(id, EventKind::HighlightOn(state)),
            (Some(old), Some(state)) if old != state => {
                self.emit(id, EventKind::HighlightChanged(state))
            }
            (Some(_), None) => self.emit(id, EventKind::HighlightOff),
            _ => {}
        }
        now != Status::default()
    }
}
