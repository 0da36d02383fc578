//! A running character, and the steps of its tick.

mod admit;
mod flinch;

use crate::{
    EventKind, HitReact, Posture, SCRIPT_NAME,
    body::{Body, LimbRest, Outline, SetupError, outline::Origin, rest},
    debug::Debug,
    fall::{self, Fall, FallMemory, Ground},
    gate::Gate,
    impact::ImpactWatch,
    library::Library,
    lod::Lod,
    lookahead::{self, Trail},
    pose::{BoneWriter, PoseReader},
    reaction::{Mask, Reactions},
    sim::Simulation,
    strike::Blow,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{pool::Handle, visitor::prelude::*},
    graph::SceneGraph,
    scene::{base::Base, graph::Graph, node::Node, rigidbody::RigidBody},
    script::ScriptContext,
};
use knockabout_support::{
    script::{self, sane},
    space::{Vec3, is_under, lineage},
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
    reader: PoseReader,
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
        let outline = Outline::of(graph, node, script)?;
        if let Origin::Own = outline.origin {
            if *graph[outline.ragdoll].is_active && graph[outline.ragdoll].is_enabled() {
                rest::undo_active_ragdoll(graph, &outline);
            }
            // Inactive, it costs more than a reaction, and its limbs do not follow the animation.
            graph[outline.ragdoll].set_enabled(false);
            crate::ballast::add_if_needed(graph);
        }

        let (mut body, capsule) = read_body(script, graph, node, outline)?;
        script.memory.writer.adopt(graph, &body);
        let here = Whereabouts {
            capsule,
            root: graph[body.root].global_position(),
            ..Whereabouts::default()
        };
        let fall = Fall::resume(graph, &body, &here, &mut script.memory.fall);
        if fall.posture() == Posture::Standing {
            fall::dismiss(graph, &mut body);
        }
        let switched_on = script.is_switched_on();
        Ok(Self {
            node,
            reactions: Reactions::new(body.limbs.len()),
            simulation: Simulation::new(body.limbs.len()),
            fall,
            lod: Lod::new(graph, body.root),
            library: Library::new(resources.clone()),
            body,
            here,
            switched_on,
            toggle: f32::from(switched_on),
            events: Vec::new(),
            level_of_detail: 0,
            gate: Gate::default(),
            reader: PoseReader::default(),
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
        lookahead::begin(graph, ctx.elapsed_time);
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
            self.fall_or_rise(script, graph, dt)?;
        }
        self.log_mistakes(graph);
        if *script.debug_draw {
            self.debug
                .draw(ctx.scene, &self.body, &self.reactions, dt, ctx.elapsed_time);
        } else {
            self.debug.erase(ctx.scene, ctx.elapsed_time);
        }
        lookahead::end(|trail| self.leave_trail(script, &ctx.scene.graph, trail));
        Ok(())
    }

    fn leave_trail(&self, script: &HitReact, graph: &Graph, trail: &mut Trail) {
        trail.add(script);
        trail.add(self);
        trail.add(&self.body.limbs[0]);
        for node in [self.node, self.body.limbs[0].nodes.bone] {
            graph
                .try_get_node(node)
                .into_iter()
                .for_each(|node| trail.add::<Base>(node));
        }
        if !self.reactions.is_asleep() {
            trail.add(&*self.body.outline.limbs);
            script.memory.writer.leave_trail(trail);
            self.reactions.leave_trail(trail);
            self.reader.leave_trail(graph, trail);
            self.simulation.leave_trail(&self.body, trail);
        }
    }

    /// Leaves the character as it would be with no script.
    pub fn stop(&mut self, script: &mut HitReact, graph: &mut Graph) {
        script.memory.writer.undo(graph);
        fall::abandon(graph, &self.body, &self.here, &mut script.memory.fall);
        fall::dismiss(graph, &mut self.body);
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
        if !self.body.is_whole(graph) {
            return Err(SetupError::Removed);
        }
        if self.simulation.moving().is_empty() && script.memory.fall.is_empty() {
            let scale = self.body.outline.scale(graph);
            if (scale / self.body.scale - 1.0).abs() > 0.01 {
                self.body = read_body(script, graph, self.node, self.body.outline.clone())?.0;
            }
        }
        Ok(())
    }

    /// A fall is posed first, so that a flinch shows on a character that is getting up, and is
    /// handed over last, so that it starts from the pose as drawn.
    fn fall_or_rise(
        &mut self,
        script: &mut HitReact,
        graph: &mut Graph,
        dt: f32,
    ) -> Result<(), SetupError> {
        let was_standing = self.fall.posture() == Posture::Standing;
        if !was_standing {
            fall::summon(graph, &mut self.body)?;
        }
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
        if !was_standing && self.fall.posture() == Posture::Standing {
            fall::dismiss(graph, &mut self.body);
        }
        Ok(())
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
