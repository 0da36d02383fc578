//! What a person does at the controls: look, walk, pull and throw. It only reads the scene.

use super::{Entry, Happening, Report, journal::Journal};
use crate::{Intents, Player};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene, base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder,
        rigidbody::RigidBody,
    },
};
use knockabout_support::{
    headless::Headless,
    space::{Frame, Quat, Vec3, flat},
};
use whalium::{Glove, GloveIntent};

const DT: f32 = 1.0 / 60.0;
/// A step that takes more ticks than this has failed.
const PATIENCE: usize = 15 * 60;
/// The fastest that it turns the view, in radians per second.
const TURN_RATE: f32 = 4.0;

pub struct Pilot<'a> {
    engine: &'a mut Headless,
    scene: Handle<Scene>,
    player: Handle<Node>,
    journal: Handle<Node>,
    ticks: u32,
    /// How much of the journal earlier waits have used up.
    read: usize,
}

impl<'a> Pilot<'a> {
    pub fn new(engine: &'a mut Headless, mut scene: Scene) -> Self {
        let graph = &mut scene.graph;
        let player = graph.find_handle(graph.get_root(), &mut |node| node.has_script::<Player>());
        let journal = PivotBuilder::new(BaseBuilder::new().with_script(Journal::default()))
            .build(graph)
            .to_base();
        let mut pilot = Self {
            scene: engine.add(scene),
            engine,
            player,
            journal,
            ticks: 0,
            read: 0,
        };
        pilot.pause(0.3);
        pilot
    }

    pub fn finish(self, stuck_at: Option<String>) -> Report {
        Report {
            entries: self.entries().to_vec(),
            stuck_at,
            seconds: self.ticks as f32 * DT,
        }
    }

    fn graph(&self) -> &Graph {
        &self.engine.engine.scenes[self.scene].graph
    }

    fn entries(&self) -> &[Entry] {
        self.graph()
            .try_get_script_of::<Journal>(self.journal)
            .map_or(&[], |journal| &journal.entries)
    }

    fn glove_node(&self) -> Handle<Node> {
        self.graph()
            .try_get_script_of::<Player>(self.player)
            .map_or(Handle::NONE, |player| *player.glove)
    }

    fn glove_has(&self, test: impl Fn(&Glove) -> bool) -> bool {
        self.graph()
            .try_get_script_of(self.glove_node())
            .is_ok_and(test)
    }

    fn intend(&mut self, change: impl FnOnce(&mut Intents)) {
        if let Ok(player) = self.engine.engine.scenes[self.scene]
            .graph
            .try_get_script_of_mut::<Player>(self.player)
        {
            change(&mut player.intents);
        }
    }

    fn pause(&mut self, seconds: f32) {
        for _ in 0..(seconds / DT).round() as usize {
            self.engine.tick(DT);
            self.ticks += 1;
        }
    }

    /// Ticks until `step` says that it is done, and then stands still.
    fn until(&mut self, what: &str, mut step: impl FnMut(&mut Self) -> bool) -> Result<(), String> {
        let done = (0..PATIENCE).any(|_| {
            step(self) || {
                self.pause(DT);
                false
            }
        });
        self.intend(|intents| intents.movement = Vector2::zeros());
        done.then_some(()).ok_or_else(|| what.to_owned())
    }

    pub fn find(&self, name: &str) -> Result<Handle<Node>, String> {
        self.graph()
            .find_by_name_from_root(name)
            .map(|(node, _)| node)
            .ok_or_else(|| format!("finding a node named \"{name}\""))
    }

    pub fn position(&self, node: Handle<Node>) -> Vec3 {
        Frame::of(self.graph(), node).position()
    }

    pub fn tell(&mut self, intent: GloveIntent) {
        self.intend(|intents| intents.glove.push(intent));
        self.pause(DT);
    }

    /// Turns the view towards a point. True once it is there.
    fn look_at(&mut self, point: Vec3) -> bool {
        let way = point - self.position(self.glove_node());
        let mut off = Vector2::zeros();
        self.intend(|intents| {
            let yaw = way.x.atan2(way.z) - intents.yaw;
            off = Vector2::new(
                yaw.sin().atan2(yaw.cos()),
                (-way.y).atan2(flat(way).norm()) - intents.pitch,
            );
            let turn = (off * 0.5).cap_magnitude(TURN_RATE * DT);
            (intents.yaw, intents.pitch) = (intents.yaw + turn.x, intents.pitch + turn.y);
        });
        off.norm() < 0.03
    }

    /// Walks to cover `way`, whichever way it looks, slowing as it arrives.
    fn step(&mut self, way: Vec3) {
        self.intend(|intents| {
            let local =
                Quat::from_axis_angle(&Vec3::y_axis(), -intents.yaw) * flat(way).cap_magnitude(1.0);
            intents.movement = Vector2::new(-local.x, local.z);
        });
    }

    pub fn walk_to(&mut self, point: Vec3) -> Result<(), String> {
        self.until("walking", |pilot| {
            let way = flat(point - pilot.position(pilot.player));
            pilot.look_at(pilot.position(pilot.glove_node()) + way);
            pilot.step(way * 2.0);
            way.norm() < 0.3
        })
    }

    pub fn fetch(&mut self, prop: Handle<Node>) -> Result<(), String> {
        let body: Handle<RigidBody> = prop.to_variant();
        self.until("aiming at a crate", |pilot| {
            let way = pilot.position(prop) - pilot.position(pilot.player);
            pilot.step(if way.norm() > 6.0 { way } else { Vec3::zeros() });
            pilot.look_at(pilot.position(prop))
                && pilot.glove_has(|glove| glove.aimed() == Some(body))
        })?;
        self.tell(GloveIntent::StartPull);
        self.until("pulling a crate", |pilot| {
            pilot.glove_has(|glove| glove.held().any(|held| held == body))
        })?;
        self.tell(GloveIntent::StopPull);
        Ok(())
    }

    /// Brings what it holds over a point, held about `reach` metres out.
    pub fn carry_to(&mut self, point: Vec3, reach: f32) -> Result<(), String> {
        self.tell(GloveIntent::Reach(reach - 2.0));
        let heading = flat(point - self.position(self.player)).normalize();
        self.until("carrying a crate", |pilot| {
            let facing =
                pilot.look_at(pilot.position(pilot.glove_node()) + heading - Vec3::y() * 0.1);
            let held = pilot
                .graph()
                .try_get_script_of::<Glove>(pilot.glove_node())
                .ok()
                .and_then(Glove::hold_point);
            let way = held.map_or_else(Vec3::zeros, |held| flat(point - held));
            pilot.step(if facing { way } else { Vec3::zeros() });
            facing && held.is_some() && way.norm() < 0.1
        })?;
        self.pause(0.7);
        Ok(())
    }

    /// Throws at a character's chest, allowing for its walk and for the drop.
    pub fn throw_at(&mut self, character: Handle<Node>) -> Result<(), String> {
        let mut steady = 0;
        self.until("aiming at the robot", |pilot| {
            let velocity = pilot
                .graph()
                .try_get_of_type::<RigidBody>(character)
                .map(RigidBody::lin_vel)
                .unwrap_or_default();
            let flight =
                ((pilot.position(character) - pilot.position(pilot.player)).norm() - 2.5) / 10.0;
            let lead = velocity * flight + Vec3::y() * (1.25 + 4.9 * flight * flight);
            steady = if pilot.look_at(pilot.position(character) + lead) {
                steady + 1
            } else {
                0
            };
            steady > 20
        })?;
        self.tell(GloveIntent::Throw);
        Ok(())
    }

    pub fn wait_for(
        &mut self,
        what: &str,
        test: impl Fn(&Happening) -> bool,
    ) -> Result<(), String> {
        self.until(&format!("waiting for {what}"), |pilot| {
            let found = pilot.entries()[pilot.read..]
                .iter()
                .position(|entry| test(&entry.happening));
            pilot.read += found.map_or(0, |at| at + 1);
            found.is_some()
        })
    }
}
