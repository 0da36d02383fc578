//! What a person does at the controls in one tick: look, walk, pull and throw. It only reads the scene.

use super::route::{Pearl, Step};
use crate::{Intents, Player, prelude::*};
use knockabout_game_rooms::is_on;
use knockabout_support::scene::space::Pose;
use whalium::{Glove, GloveIntent, PearlKind, PearlState};

/// The fastest that it turns the view, in radians per second.
const TURN_RATE: f32 = 4.0;
/// How long it shows a pearl's arc before it throws, in seconds.
const SIGHTING: f32 = 0.5;

/// What one step remembers between ticks.
#[derive(Debug, Default)]
pub struct Memory {
    /// How far past its goal the hold point is taken, for a body that is held by one end.
    trim: Vec3,
    /// Seconds since the step began.
    pub time: f32,
    /// When it pressed its button.
    pressed_at: Option<f32>,
    heading: Option<Vec3>,
}

pub struct Hands<'a> {
    pub graph: &'a Graph,
    pub node: Handle<Node>,
    pub player: &'a Player,
    pub glove: &'a Glove,
    /// The root of the room that it is in.
    pub room: Handle<Node>,
    pub intents: Intents,
    pub dt: f32,
}

fn kind_of(pearl: Pearl) -> PearlKind {
    match pearl {
        Pearl::Pulling => PearlKind::Pull,
        Pearl::Pushing => PearlKind::Push,
    }
}

impl Hands<'_> {
    /// A node of this room, or else a traveller from another.
    pub fn find(&self, name: &str) -> Result<Handle<Node>, String> {
        let found = self.graph.find_by_name(self.room, name);
        found
            .or_else(|| self.graph.find_by_name_from_root(name))
            .map(|(node, _)| node)
            .ok_or_else(|| format!("no node is named \"{name}\""))
    }

    pub fn room_pose(&self) -> Pose {
        Frame::of(self.graph, self.room).pose()
    }

    pub fn feet(&self) -> Vec3 {
        position_of(self.graph, self.node)
    }

    pub fn velocity(&self, node: Handle<Node>) -> Vec3 {
        self.graph
            .try_get_of_type(node)
            .map(RigidBody::lin_vel)
            .unwrap_or_default()
    }

    /// Turns the view along a direction. Returns how far off it still is, in radians.
    fn look(&mut self, way: Vec3) -> f32 {
        let off = self.intents.turn_to(way);
        let turn = (off * 0.2).cap_magnitude(TURN_RATE * self.dt);
        self.intents.yaw += turn.x;
        self.intents.pitch += turn.y;
        off.norm()
    }

    fn look_at(&mut self, point: Vec3) -> bool {
        self.look(point - position_of(self.graph, *self.player.glove)) < 0.01
    }

    /// Walks to cover `way`, whichever way it looks. It waits for a prop that lags.
    fn step(&mut self, way: Vec3) {
        let lag = self
            .glove
            .hold_point()
            .zip(self.glove.held().next())
            .map_or(0.0, |(point, held)| {
                flat(point - self.graph[held].global_position()).norm()
            });
        let pace = (1.6 - lag).clamp(0.1, 1.0);
        let local = Quat::from_axis_angle(&Vec3::y_axis(), -self.intents.yaw)
            * flat(way).cap_magnitude(pace);
        self.intents.movement = Vector2::new(-local.x, local.z);
    }

    /// True on arrival.
    pub fn walk_to(&mut self, point: Vec3) -> bool {
        let way = flat(point - self.feet());
        if way.norm() > 0.8 {
            self.look(way.normalize() - Vec3::y() * 0.12);
        }
        self.step(way * 1.5);
        way.norm() < 0.15
    }

    fn carry_to(&mut self, point: Vec3, memory: &mut Memory) -> Result<bool, String> {
        let (Some(hold), Some(held)) = (self.glove.hold_point(), self.glove.held().next()) else {
            return Err("the glove holds nothing".into());
        };
        let eye = position_of(self.graph, *self.player.glove);
        let heading = *memory
            .heading
            .get_or_insert(flat(point - self.feet()).normalize());
        // A held prop hangs a little below the line of sight.
        let rise = (point.y - eye.y - self.glove.hold.offset.y) / flat(hold - eye).norm().max(1.0);
        let facing = self.look(heading + Vec3::y() * rise) < 0.2;
        let places = || {
            self.glove
                .held()
                .map(|body| self.graph[body].global_position())
        };
        let middle = places().sum::<Vec3>() / places().count() as f32;
        let way = flat(point + memory.trim - hold - (middle - self.graph[held].global_position()));
        self.step(if facing { way } else { Vec3::zeros() });
        let settled = self.velocity(held.to_base()).norm() < 0.3;
        if facing && settled && way.norm() < 0.15 && flat(point - middle).norm() >= 0.3 {
            memory.trim += flat(point - middle) * 0.5;
        }
        Ok(facing && settled && flat(point - middle).norm() < 0.3)
    }

    /// Does a tick's worth of a step. True once the step is done.
    pub fn work(&mut self, step: &Step, memory: &mut Memory) -> Result<bool, String> {
        let room = self.room_pose();
        let place = |x, y, z| space::point(&room, Vec3::new(x, y, z));
        let now = memory.time;
        let pearl_state = |kind: Pearl| {
            let pearl = self.player.pearl(self.graph, kind_of(kind));
            pearl
                .map(|(_, pearl)| pearl.state())
                .ok_or("the player lacks that pearl")
        };
        Ok(match *step {
            Step::Walk(x, z) => self.walk_to(place(x, 0.0, z)),
            Step::Jump(x, z) => {
                self.intents.jump = now == 0.0;
                self.walk_to(place(x, 0.0, z)) && now > 0.3 && self.player.is_grounded()
            }
            Step::Fetch(ref name) => {
                let node = self.find(name)?;
                let script = self.graph.try_get_script_of::<whalium::Whalium>(node).ok();
                let body = script.and_then(|script| script.governed_body(self.graph, node));
                let body = body.ok_or_else(|| format!("\"{name}\" is no prop"))?;
                if self.glove.pulled().is_none() {
                    let place = self.graph[body].global_position();
                    let way = flat(place - self.feet());
                    // If it is still not aimed at, it is out of reach or behind something.
                    self.look_at(place);
                    if now > 1.2 && way.norm() > 2.0 {
                        self.step(way);
                    }
                }
                if self.glove.aimed() == Some(body) && self.glove.pulled().is_none() && now > 0.3 {
                    self.intents.glove.push(GloveIntent::StartPull);
                }
                let held = self.glove.held().any(|held| held == body);
                self.intents
                    .glove
                    .extend(held.then_some(GloveIntent::StopPull));
                held
            }
            Step::Look(ref name) => self.look_at(position_of(self.graph, self.find(name)?)),
            Step::Tug(ref name) => {
                let is_aimed = self.look_at(position_of(self.graph, self.find(name)?));
                self.intents
                    .glove
                    .extend(is_aimed.then_some(GloveIntent::StartPull));
                self.glove.pulled().is_some() || self.glove.held().next().is_some()
            }
            Step::Reach(metres) => {
                self.intents.glove.push(GloveIntent::Reach(metres));
                true
            }
            Step::Carry(x, y, z) => self.carry_to(place(x, y, z), memory)?,
            Step::Offer(ref name) => {
                let socket = self.find(name)?;
                let taken = is_on(self.graph, socket);
                if !taken {
                    self.carry_to(position_of(self.graph, socket), memory)?;
                }
                taken
            }
            Step::Drop => {
                self.intents.glove.push(GloveIntent::Drop);
                self.glove.held().next().is_none()
            }
            Step::Throw(ref name, charge) => {
                let robot = self.find(name)?;
                let aimed = self.look_at(position_of(self.graph, robot) + Vec3::y() * 1.45);
                if self.glove.charge().is_none() && charge > 0.0 {
                    self.intents.glove.push(GloveIntent::StartCharge);
                }
                let ready = aimed && now > 0.6 && self.glove.charge().unwrap_or(0.0) >= charge;
                self.intents
                    .glove
                    .extend(ready.then_some(GloveIntent::Throw));
                ready
            }
            Step::Pearl(kind, ref name) => {
                let state = pearl_state(kind)?;
                if memory.pressed_at.is_none() && state == PearlState::Stowed {
                    self.intents.aiming = Some(kind_of(kind));
                    if self.look_at(position_of(self.graph, self.find(name)?)) && now > SIGHTING {
                        self.intents.pearls.push(kind_of(kind));
                        memory.pressed_at = Some(now);
                    }
                }
                memory.pressed_at.is_some() && state == PearlState::Stuck
            }
            Step::Recall(kind) => {
                let state = pearl_state(kind)?;
                self.intents
                    .pearls
                    .extend((state == PearlState::Stuck).then_some(kind_of(kind)));
                state == PearlState::Stowed
            }
            Step::Wait(seconds) => now >= seconds,
            // The pilot judges these, since it has the journal.
            Step::Until(_) | Step::Retry(..) => false,
        })
    }
}
