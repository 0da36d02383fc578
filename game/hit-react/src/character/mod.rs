//! A running character, and the steps of its tick.

mod admit;

use crate::{
    EventKind, HitReact, Posture, SCRIPT_NAME,
    body::{self, Body, LimbRest, LimbSet, Outline, SetupError, rest},
    debug::Debug,
    fall::{self, Fall, FallMemory, Ground},
    gate::Gate,
    impact::ImpactWatch,
    library::Library,
    lod::Lod,
    pose::{BoneWriter, Poses},
    reaction::{Mask, Reactions},
    sim::{Level, Simulation},
    strike::Blow,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{pool::Handle, visitor::prelude::*},
    graph::SceneGraph,
    scene::{collider::InteractionGroups, graph::Graph, node::Node, rigidbody::RigidBody},
    script::ScriptContext,
};
use knockabout_support::{
    script::{self, sane},
    shape,
    space::{Frame, Quat, Vec3, blend, is_under, lineage},
};

/// A root that moves faster than this, in m/s, was teleported.
const TELEPORT_SPEED: f32 = 40.0;

/// What a copy or a saved game needs, to find the character as it was before the script touched it.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Memory {
    pub rest: Vec<LimbRest>,
    pub writer: BoneWriter,
    pub fall: FallMemory,
}

/// The character's place in the scene, as of this tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Whereabouts {
    pub capsule: Handle<RigidBody>,
    /// What its limbs collide with.
    pub groups: InteractionGroups,
    pub pelvis: Vec3,
    pub root: Vec3,
    pub velocity: Vec3,
}

pub struct Character {
    node: Handle<Node>,
    pub body: Body,
    pub reactions: Reactions,
    pub fall: Fall,
    pub events: Vec<EventKind>,
    pub level_of_detail: u32,
    here: Whereabouts,
    library: Library,
    gate: Gate,
    poses: Poses,
    simulation: Simulation,
    /// Blows that wait for the next tick.
    blows: Vec<Blow>,
    /// The script's own bone data, and which resource that was.
    own_mask: (Option<u64>, Mask),
    switched_on: bool,
    /// The toggle's fade, from 0 to 1.
    toggle: f32,
    impacts: ImpactWatch,
    lod: Lod,
    debug: Debug,
    /// Mistakes in hits, each with whether it has been logged.
    mistakes: Vec<(String, bool)>,
}

impl Character {
    pub fn start(
        script: &mut HitReact,
        graph: &mut Graph,
        node: Handle<Node>,
        resources: &ResourceManager,
    ) -> Result<Self, SetupError> {
        let outline = Outline::read(graph, node, *script.ragdoll)?;
        if *graph[outline.ragdoll].is_active && graph[outline.ragdoll].is_enabled() {
            rest::undo_active_ragdoll(graph, &outline);
        }
        // Inactive, it costs more than a reaction, and its limbs do not follow the animation.
        graph[outline.ragdoll].set_enabled(false);
        crate::ballast::add_if_needed(graph);

        let (body, capsule) = read_body(script, graph, node, outline)?;
        script.memory.writer.adopt(graph, &body);
        let groups = shape::colliders(graph, body.limbs[0].nodes.body).next();
        let here = Whereabouts {
            capsule,
            groups: groups
                .map(|(_, collider)| collider.collision_groups())
                .unwrap_or_default(),
            root: graph[body.root].global_position(),
            ..Whereabouts::default()
        };
        let switched_on = script.is_switched_on();
        Ok(Self {
            node,
            reactions: Reactions::new(body.limbs.len()),
            simulation: Simulation::new(body.limbs.len()),
            fall: Fall::resume(graph, &body, &here, &mut script.memory.fall),
            lod: Lod::new(graph, body.root),
            library: Library::new(resources.clone()),
            body,
            here,
            switched_on,
            toggle: f32::from(switched_on),
            events: Vec::new(),
            level_of_detail: 0,
            gate: Gate::default(),
            poses: Poses::default(),
            blows: Vec::new(),
            own_mask: Default::default(),
            impacts: ImpactWatch::default(),
            debug: Debug::default(),
            mistakes: Vec::new(),
        })
    }

    pub fn update(
        &mut self,
        script: &mut HitReact,
        ctx: &mut ScriptContext,
    ) -> Result<(), SetupError> {
        let (graph, dt) = (&mut ctx.scene.graph, ctx.dt);
        self.locate(graph, dt)?;
        self.follow_toggle(script, dt);
        self.level_of_detail = self
            .lod
            .level(graph, script, self.here.pelvis, ctx.elapsed_time);
        if self.fall.posture() != Posture::Down {
            self.answer_impacts(script, graph, dt);
        }
        self.gate.advance(dt);
        if *script.debug_draw {
            self.debug.note(&self.blows, &self.body, graph);
        }

        if !self.reactions.is_asleep() || self.fall.posture() != Posture::Standing {
            self.check_body(script, graph)?;
            script.memory.writer.undo(graph);
            self.fall_or_rise(script, graph, dt);
        }
        self.log_mistakes(graph);
        if *script.debug_draw {
            self.debug
                .draw(ctx.scene, &self.body, &self.reactions, dt, ctx.elapsed_time);
        } else {
            self.debug.erase(ctx.scene, ctx.elapsed_time);
        }
        Ok(())
    }

    /// Leaves the character as it would be with no script.
    pub fn stop(&mut self, script: &mut HitReact, graph: &mut Graph) {
        script.memory.writer.undo(graph);
        fall::abandon(graph, &self.body, &self.here, &mut script.memory.fall);
    }

    fn locate(&mut self, graph: &Graph, dt: f32) -> Result<(), SetupError> {
        let position = |node| graph.try_get_node(node).map(|node| node.global_position());
        let root = position(self.body.root).map_err(|_| SetupError::Removed)?;
        let velocity = (root - self.here.root) / dt;
        if velocity.norm() < TELEPORT_SPEED {
            self.here.velocity = velocity;
        }
        self.here.root = root;
        self.here.pelvis =
            position(self.body.limbs[0].nodes.bone).map_err(|_| SetupError::Removed)?;
        Ok(())
    }

    fn follow_toggle(&mut self, script: &HitReact, dt: f32) {
        let on = script.is_switched_on();
        if std::mem::replace(&mut self.switched_on, on) != on {
            self.events.push(EventKind::Toggled { on });
        }
        let step = dt / sane(*script.toggle_fade_time, 1e-6, 60.0, 0.25);
        self.toggle = (self.toggle + if on { step } else { -step }).clamp(0.0, 1.0);
        if !on && self.toggle == 0.0 {
            self.reactions.cancel();
        }
    }

    /// Nodes may have been removed, or the character scaled, while it slept.
    fn check_body(&mut self, script: &mut HitReact, graph: &Graph) -> Result<(), SetupError> {
        let exists = |limb: &body::Limb| {
            graph.is_valid_handle(limb.nodes.bone) && graph.is_valid_handle(limb.nodes.body)
        };
        if !self.body.limbs.iter().all(exists) || !graph.is_valid_handle(self.body.outline.ragdoll)
        {
            return Err(SetupError::Removed);
        }
        if self.simulation.moving().is_empty() && script.memory.fall.is_empty() {
            let scale = body::scale_of(graph, &self.body.outline);
            if (scale / self.body.scale - 1.0).abs() > 0.01 {
                self.body = read_body(script, graph, self.node, self.body.outline.clone())?.0;
            }
        }
        Ok(())
    }

    /// A fall is posed first, so that a flinch shows on a character that is getting up, and is
    /// handed over last, so that it starts from the pose as drawn.
    fn fall_or_rise(&mut self, script: &mut HitReact, graph: &mut Graph, dt: f32) {
        let mut ground = Ground::new(&self.body, &self.here, script, graph, dt);
        self.fall.take_blows(&mut self.blows);
        self.events.extend(self.fall.pose(&mut ground));
        if !self.reactions.is_asleep() {
            self.flinch(script, graph, dt);
        }
        if self
            .fall
            .hand_over(&mut Ground::new(&self.body, &self.here, script, graph, dt))
        {
            if !self.reactions.is_asleep() {
                self.end_flinch();
            }
            self.events.push(EventKind::KnockedDown);
        }
    }

    fn flinch(&mut self, script: &mut HitReact, graph: &mut Graph, dt: f32) {
        self.refresh_own_mask(script, admit::Refresh::IfReplaced);
        self.reactions.advance(dt, self.level_of_detail);
        self.reactions.chase(&self.own_mask.1, self.toggle, dt);
        if self.reactions.is_asleep() {
            return self.end_flinch();
        }
        self.poses.read(graph, &self.body);
        self.simulation
            .follow(&self.body, &self.poses.limbs, self.reactions.simulated());
        for blow in self.blows.drain(..) {
            blow.land(&self.body, &mut self.simulation);
        }
        let level = Level {
            graph,
            capsule: self.here.capsule,
            groups: self.here.groups,
        };
        self.simulation.advance(
            &self.body,
            level,
            dt,
            sane(*script.simulation_rate, 10.0, 240.0, 60.0),
        );
        self.write_blend(graph, &mut script.memory.writer);
    }

    fn end_flinch(&mut self) {
        self.reactions.reset();
        self.simulation.stop();
        self.blows.clear();
        self.events.push(EventKind::Ended);
    }

    fn write_blend(&mut self, graph: &mut Graph, writer: &mut BoneWriter) {
        let free = self.simulation.free();
        let mut bent = LimbSet::EMPTY;
        for index in self.simulation.moving() {
            let limb = &self.body.limbs[index];
            let weight = self.reactions.weight(index);
            let turn = blend(&Quat::identity(), &self.simulation.deviation(index), weight);
            let parent = limb.nodes.parent.filter(|&parent| bent.contains(parent));
            if let Some(parent) = parent.filter(|_| !limb.attached) {
                // Its bone does not follow the parent's by itself, so it is carried by hand.
                let drawn = Frame::of(graph, self.body.limbs[parent].nodes.bone).pose();
                let relative = self.poses.limbs[parent].inv_mul(&self.poses.limbs[index]);
                writer.place(graph, limb.nodes.bone, &(drawn * relative * turn));
            } else if free.contains(index) && weight > 0.0 {
                writer.turn(graph, limb.nodes.bone, turn);
            } else if parent.is_none() {
                continue;
            }
            bent.insert(index);
        }
    }

    fn log_mistakes(&mut self, graph: &Graph) {
        for (mistake, logged) in &mut self.mistakes {
            if !std::mem::replace(logged, true) {
                script::report(SCRIPT_NAME, graph, self.node, mistake);
            }
        }
    }
}

/// The character's body and its capsule.
pub fn read_body(
    script: &mut HitReact,
    graph: &Graph,
    node: Handle<Node>,
    outline: Outline,
) -> Result<(Body, Handle<RigidBody>), SetupError> {
    let carrier = || {
        lineage(graph, node)
            .take(2)
            .find(|&above| graph[above].is_rigid_body())
    };
    let named = graph.try_get(*script.body).ok().map(|body| body.handle());
    let capsule = named.or_else(carrier).unwrap_or_default();
    let pelvis = outline.limbs[0].bone;
    let root = lineage(graph, pelvis)
        .filter(|&above| above == node || above == capsule)
        .last();
    // With the script beside the model, the nearest node that holds both is the character.
    let root = root
        .or_else(|| lineage(graph, node).find(|&above| is_under(graph, pelvis, above)))
        .unwrap_or(node);
    let body = Body::read(graph, outline, root, &mut script.memory.rest, &script.roles)?;
    Ok((body, capsule.to_variant()))
}
