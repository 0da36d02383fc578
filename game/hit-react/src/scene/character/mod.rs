//! A running character, and the stages of its tick.

mod exposure;
mod hits;
mod memory;
mod resolve;
mod rules;

pub use memory::Memory;
pub use rules::Rules;

use super::{
    cache::{self, Cache},
    debug::DebugDrawing,
    fall::{self, Fall, FallContext, Posture},
    impacts::ImpactSensor,
    lod,
    pose::PoseReader,
    ragdoll::{Body, SetupError, rest},
    settings::Settings,
};
use crate::{
    event::EventKind,
    motion::{flinch::Flinch, gate::Gate, impulses::Impulses, solver::Surroundings},
    profile::BoneData,
};
use knockabout_support::prelude::*;
use std::sync::Arc;

/// A root that moves faster than this, in m/s, was teleported.
const TELEPORT_SPEED: f32 = 40.0;
/// A game that keeps making new mistakes must not fill the log, or memory.
const MOST_MISTAKES: usize = 16;

pub struct Character {
    pub node: Handle<Node>,
    cache: Arc<Cache>,
    resources: ResourceManager,
    pub body: Body,
    pub flinch: Flinch,
    pub fall: Fall,
    pub events: Vec<EventKind>,
    pub level_of_detail: u32,
    lod_group: Handle<Node>,
    /// Where its pelvis and its root were last drawn, and its root's velocity.
    pelvis: Vec3,
    root: Vec3,
    velocity: Vec3,
    impacts: ImpactSensor,
    gate: Gate,
    /// The hits that have passed the gate since the last tick.
    pending: Vec<Impulses>,
    /// What the flinch's mask was made from.
    bone_data: Option<Resource<BoneData>>,
    switched_on: bool,
    /// The toggle's fade, from 0 to 1.
    toggle: f32,
    reader: PoseReader,
    debug: DebugDrawing,
    /// Those of this tick, and those that have been logged, which is done once for each.
    mistakes: Vec<String>,
    logged: Vec<String>,
}

/// What every stage of a tick works on.
struct Tick<'a> {
    graph: &'a mut Graph,
    settings: &'a Settings<'a>,
    memory: &'a mut Memory,
    dt: f32,
}

impl Character {
    pub fn start(
        ctx: &mut ScriptContext,
        settings: &Settings,
        memory: &mut Memory,
    ) -> Result<Self, SetupError> {
        let graph = &mut ctx.scene.graph;
        let (tree, shared) = memory.find_ragdoll(graph, &settings.setup)?;
        if shared.is_none() {
            if *graph[tree.ragdoll].is_active && graph[tree.ragdoll].is_enabled() {
                rest::undo_active_ragdoll(graph, &tree);
            }
            // Inactive, it costs more than a reaction, and its limbs do not follow the animation.
            graph[tree.ragdoll].set_enabled(false);
            ballast::add_if_needed(graph, "HitReact ballast");
        }
        let (cache, ragdoll) = (cache::of_scene(graph), (tree, shared));
        let mut body =
            memory.read_body(graph, &settings.setup, ragdoll, &mut cache.skeletons.lock())?;
        memory.writer.adopt(graph, &body);
        let switched_on = settings.switched_off.is_none();
        let mut character = Self {
            node: ctx.handle,
            cache,
            resources: ctx.resource_manager.clone(),
            flinch: Flinch::new(&body.skeleton),
            fall: Fall::resume(graph, &mut body, &mut memory.fall),
            events: Vec::new(),
            level_of_detail: 0,
            lod_group: lod::find_group(graph, body.root),
            pelvis: Vec3::zeros(),
            root: graph[body.root].global_position(),
            velocity: Vec3::zeros(),
            impacts: ImpactSensor::default(),
            gate: Gate::default(),
            pending: Vec::new(),
            bone_data: None,
            switched_on,
            toggle: f32::from(switched_on),
            reader: PoseReader::default(),
            debug: DebugDrawing::default(),
            mistakes: Vec::new(),
            logged: Vec::new(),
            body,
        };
        let root = character.body.root;
        character.with_rules(settings, |rules| rules.check(graph, root));
        Ok(character)
    }

    pub fn tick(
        &mut self,
        ctx: &mut ScriptContext,
        settings: &Settings,
        memory: &mut Memory,
    ) -> Result<(), SetupError> {
        let (graph, dt) = (&mut ctx.scene.graph, ctx.dt);
        let tick = &mut Tick {
            graph,
            settings,
            memory,
            dt,
        };
        self.sense(tick, ctx.elapsed_time)?;
        self.gate(tick);
        if self.is_reacting() || self.fall.posture() != Posture::Standing {
            self.prepare(tick)?;
            // A fall is posed first, so that a flinch shows on a character that is getting up, and
            // handed over last, so that it starts from the pose as drawn.
            self.pose_fall(tick);
            self.drive(tick);
            self.pose_flinch(tick);
            self.hand_over(tick);
        }
        self.log_mistakes(tick);
        self.draw(ctx.scene, settings, dt);
        Ok(())
    }

    pub fn is_reacting(&self) -> bool {
        !self.flinch.drives.is_asleep()
    }

    pub fn is_down(&self) -> bool {
        self.fall.posture() == Posture::Down
    }

    /// Leaves the character as it would be with no script.
    pub fn stop(&mut self, graph: &mut Graph, memory: &mut Memory) {
        memory.writer.undo(graph);
        fall::abandon(graph, &self.body, &mut memory.fall);
        fall::despawn_bodies(graph, &mut self.body, &mut memory.fall);
    }

    /// Finds where it is, how far that is from the observer, and what is about to strike it.
    fn sense(&mut self, tick: &mut Tick, now: f32) -> Result<(), SetupError> {
        let drawn = |node| Some(tick.graph.try_get_node(node).ok()?.global_position());
        let both = drawn(self.body.root).zip(drawn(self.body.bone(0)));
        let (root, pelvis) = both.ok_or(SetupError::Removed)?;
        let velocity = (root - self.root) / tick.dt;
        if velocity.norm() < TELEPORT_SPEED {
            self.velocity = velocity;
        }
        (self.root, self.pelvis) = (root, pelvis);
        let camera = self.cache.camera.lock().camera(tick.graph, now);
        self.level_of_detail =
            lod::level(tick.graph, tick.settings, camera, self.lod_group, pelvis).unwrap_or(0);
        self.sense_impacts(tick);
        Ok(())
    }

    /// Follows the toggle, and admits or refuses the impacts.
    fn gate(&mut self, tick: &mut Tick) {
        let on = tick.settings.switched_off.is_none();
        if std::mem::replace(&mut self.switched_on, on) != on {
            self.events.push(EventKind::Toggled { on });
        }
        let step = tick.dt / tick.settings.toggle_fade_time.max(1e-6);
        self.toggle = (self.toggle + if on { step } else { -step }).clamp(0.0, 1.0);
        if !on && self.toggle == 0.0 {
            self.flinch.drives.cancel();
        }
        self.answer_impacts(tick.settings);
        self.gate.advance(tick.dt);
        if tick.settings.debug_draw {
            self.debug.note(&self.pending, &self.body, tick.graph);
        }
    }

    /// Restores the animated pose. Nodes may have been removed, or the character scaled, while it slept.
    fn prepare(&mut self, tick: &mut Tick) -> Result<(), SetupError> {
        let (graph, memory, setup) = (&mut *tick.graph, &mut *tick.memory, &tick.settings.setup);
        if !self.body.is_whole(graph) {
            return Err(SetupError::Removed);
        }
        let is_at_rest = self.flinch.moving().is_empty() && memory.fall.is_empty();
        if is_at_rest && (self.body.present_scale(graph) / self.body.scale - 1.0).abs() > 0.01 {
            let ragdoll = (self.body.tree.clone(), self.body.shared.clone());
            let skeletons = &mut self.cache.skeletons.lock();
            self.body = memory.read_body(graph, setup, ragdoll, skeletons)?;
        }
        memory.writer.undo(graph);
        if self.is_down() {
            self.fall.hits.append(&mut self.pending);
            fall::spawn_bodies(graph, &mut self.body, setup, &mut memory.fall)?;
        }
        Ok(())
    }

    fn pose_fall(&mut self, tick: &mut Tick) {
        let event = self.with_fall(tick, Fall::pose);
        if event == Some(EventKind::GotUp) {
            fall::despawn_bodies(tick.graph, &mut self.body, &mut tick.memory.fall);
        }
        self.events.extend(event);
    }

    /// Runs the reactions' envelopes on, and combines what they ask of each limb.
    fn drive(&mut self, tick: &mut Tick) {
        if !self.is_reacting() {
            return;
        }
        if self.bone_data.as_ref() != tick.settings.bone_data {
            self.refresh_mask(tick.settings);
        }
        let Flinch { drives, mask, .. } = &mut self.flinch;
        drives.advance(tick.dt, self.level_of_detail);
        drives.combine(mask, self.toggle, tick.dt);
        if !self.is_reacting() {
            self.end_flinch();
        }
    }

    /// Simulates the limbs, and writes the blend to the bones.
    fn pose_flinch(&mut self, tick: &mut Tick) {
        if !self.is_reacting() {
            return;
        }
        let (body, flinch, writer) = (&self.body, &mut self.flinch, &mut tick.memory.writer);
        let animated = self.reader.read(tick.graph, body);
        let mut obstacles = self.cache.obstacles.lock();
        let surroundings = Surroundings {
            obstacles: obstacles.near(tick.graph, body, animated[0].translation.vector),
            gravity: *tick.graph.physics.gravity,
            dt: tick.dt,
            rate: tick.settings.simulation_rate,
        };
        let (hits, workspace) = (self.pending.drain(..), &mut self.cache.workspace.lock());
        flinch.simulate(&body.skeleton, animated, hits, &surroundings, workspace);
        writer.write_flinch(tick.graph, body, flinch, animated);
    }

    fn hand_over(&mut self, tick: &mut Tick) {
        if self.with_fall(tick, Fall::hand_over) {
            if self.is_reacting() {
                self.end_flinch();
            }
            self.events.push(EventKind::KnockedDown);
        }
    }

    fn end_flinch(&mut self) {
        self.flinch.stop();
        self.pending.clear();
        self.events.push(EventKind::Ended);
    }

    fn with_fall<R>(&mut self, tick: &mut Tick, step: fn(&mut Fall, &mut FallContext) -> R) -> R {
        let mut ctx = FallContext {
            graph: tick.graph,
            body: &self.body,
            pelvis: self.pelvis,
            velocity: self.velocity,
            settings: tick.settings.knock_down,
            writer: &mut tick.memory.writer,
            memory: &mut tick.memory.fall,
            mistakes: &mut self.mistakes,
            dt: tick.dt,
        };
        step(&mut self.fall, &mut ctx)
    }

    fn log_mistakes(&mut self, tick: &Tick) {
        for mistake in self.mistakes.drain(..) {
            if self.logged.len() < MOST_MISTAKES && !self.logged.contains(&mistake) {
                script::report("HitReact", tick.graph, self.node, &mistake);
                self.logged.push(mistake);
            }
        }
    }

    fn draw(&mut self, scene: &mut Scene, settings: &Settings, dt: f32) {
        let (debug, shared) = (&mut self.debug, &mut self.cache.debug_lines.lock());
        debug.erase(&mut scene.drawing_context, shared);
        if settings.debug_draw {
            debug.draw(scene, shared, &self.body, &self.flinch.drives, dt);
        }
    }
}
