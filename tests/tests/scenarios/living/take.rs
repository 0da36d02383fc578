//! A recording of a character's skin as it is drawn, and measurements of it.

#[path = "../../../../editor/tool/src/skin.rs"]
#[allow(dead_code, reason = "nothing is drawn here")]
mod skin;

use hit_react::{EventKind, Posture, Role};
use knockabout_support::scene::space::{Pose, angle_between, flat, lineage, point};
use skin::Skin;
use std::f32::consts::TAU;
use tests::*;

/// Skin that is nearer to the ground than this touches it, in metres.
const TOUCHING: f32 = 0.03;

/// Places are in the frame of the ground.
pub struct Frame {
    pub posture: Posture,
    pub is_staggering: bool,
    pub root: Vec3,
    /// Of each limb: its bone, the middle of its skin, and its skin's least height over the ground.
    pub joints: Vec<Vec3>,
    rotations: Vec<Quat>,
    pub middles: Vec<Vec3>,
    pub heights: Vec<f32>,
    touching: Vec<Vec3>,
}

pub struct Take {
    one: Handle<Node>,
    skin: Skin,
    limbs: Vec<Option<usize>>,
    roles: Vec<Role>,
    masses: Vec<f32>,
    /// The ground's height at a place, and the node that it moves with.
    ground: Box<dyn Fn(Vec3) -> f32>,
    deck: Option<Handle<Node>>,
    pub dt: f32,
    pub frames: Vec<Frame>,
    pub events: Vec<EventKind>,
}

impl Take {
    /// Begins with the frame that is drawn now, over level ground at height 0.
    pub fn new(stage: &mut Stage, one: Handle<Node>) -> Self {
        Self::over(stage, one, None, |_| 0.0)
    }

    pub fn over(
        stage: &mut Stage,
        one: Handle<Node>,
        deck: Option<Handle<Node>>,
        ground: impl Fn(Vec3) -> f32 + 'static,
    ) -> Self {
        stage.hit_events();
        let (graph, limbs) = (stage.graph(), Vec::from_iter(stage.reacting(one).limbs()));
        let skin = Skin::read(graph);
        let limb_of = |node| limbs.iter().position(|limb| limb.bone == node);
        let owners = Vec::from_iter(
            skin.corners(&skin.matrices(graph))
                .map(|corner| corner.bone),
        );
        let mut take = Self {
            one,
            limbs: owners
                .iter()
                .map(|&bone| lineage(graph, bone).find_map(limb_of))
                .collect(),
            roles: limbs.iter().map(|limb| limb.role).collect(),
            masses: limbs.iter().map(|limb| graph[limb.body].mass()).collect(),
            skin,
            ground: Box::new(ground),
            deck,
            dt: stage.dt,
            frames: Vec::new(),
            events: Vec::new(),
        };
        take.record(stage);
        take
    }

    pub fn record(&mut self, stage: &mut Stage) {
        self.events.extend(stage.hit_events());
        let to_ground = self
            .deck
            .map_or(Pose::identity(), |deck| stage.drawn(deck).inverse());
        let count = self.roles.len();
        let (mut sums, mut heights) = (vec![(Vec3::zeros(), 0.0); count], vec![f32::MAX; count]);
        let (matrices, mut touching) = (self.skin.matrices(stage.graph()), Vec::new());
        for (corner, limb) in self.skin.corners(&matrices).zip(&self.limbs) {
            let (Some(limb), at) = (*limb, point(&to_ground, corner.position)) else {
                continue;
            };
            let height = at.y - (self.ground)(at);
            (sums[limb], heights[limb]) = (
                (sums[limb].0 + at, sums[limb].1 + 1.0),
                heights[limb].min(height),
            );
            touching.extend((height < TOUCHING).then_some(at));
        }
        let joints = Vec::from_iter(
            stage
                .places(self.one)
                .into_iter()
                .map(|at| point(&to_ground, at)),
        );
        let middles = sums
            .iter()
            .zip(&joints)
            .map(|(&(sum, count), joint)| (sum + joint) / (count + 1.0));
        self.frames.push(Frame {
            posture: stage.posture(self.one),
            is_staggering: stage.reacting(self.one).is_staggering(),
            root: point(&to_ground, stage.drawn(self.one).translation.vector),
            middles: middles.collect(),
            joints,
            rotations: stage
                .drawn_limbs(self.one)
                .iter()
                .map(|bone| bone.rotation)
                .collect(),
            heights,
            touching,
        });
    }

    pub fn run(mut self, stage: &mut Stage, seconds: f32) -> Self {
        stage.watch(seconds, |stage| self.record(stage));
        self
    }

    /// Goes on until it stands on its animation again, which must be within 12 s. `each` comes before every tick.
    #[track_caller]
    pub fn finish_with(mut self, stage: &mut Stage, mut each: impl FnMut(&mut Stage)) -> Self {
        each(stage);
        stage.until(12.0, |stage| {
            self.record(stage);
            each(stage);
            stage.posture(self.one) == Posture::Standing && !stage.reacting(self.one).is_reacting()
        });
        for _ in 0..3 {
            stage.tick();
            self.record(stage);
            each(stage);
        }
        self
    }

    #[track_caller]
    pub fn finish(self, stage: &mut Stage) -> Self {
        self.finish_with(stage, |_| {})
    }

    pub fn limb(&self, role: Role) -> usize {
        self.roles.iter().position(|own| *own == role).unwrap()
    }

    pub fn fell(&self) -> bool {
        self.events.contains(&EventKind::KnockedDown)
    }

    pub fn travel(&self) -> Vec3 {
        self.frames[self.frames.len() - 1].root - self.frames[0].root
    }

    /// The farthest that a role's bone gets from where it began, in metres.
    pub fn excursion(&self, role: Role) -> f32 {
        let limb = self.limb(role);
        greatest(
            self.frames
                .iter()
                .map(|frame| (frame.joints[limb] - self.frames[0].joints[limb]).norm()),
        )
    }

    /// The farthest that a role's bone gets from where it is in an `unhit` take, in metres.
    pub fn departure(&self, unhit: &Self, role: Role) -> f32 {
        let (limb, frames) = (self.limb(role), self.frames.iter().zip(&unhit.frames));
        greatest(frames.map(|(own, unhit)| (own.joints[limb] - unhit.joints[limb]).norm()))
    }

    /// The stretches for which a foot is on the ground, and those for which it is off, while it stands.
    fn stretches(&self, foot: usize, is_down: bool) -> impl Iterator<Item = &[Frame]> {
        let level = (-Self::depth(self.frames.iter().take(1))).clamp(0.0, TOUCHING) + 0.008;
        let state = move |frame: &Frame| {
            (frame.posture == Posture::Standing).then_some(frame.heights[foot] < level)
        };
        let stretches = self.frames.chunk_by(move |a, b| state(a) == state(b));
        stretches.filter(move |stretch| state(&stretch[0]) == Some(is_down))
    }

    /// The farthest that one of these feet moves while it is on the ground, in metres.
    pub fn slide(&self, feet: &[Role]) -> f32 {
        greatest(feet.iter().map(|&role| self.limb(role)).flat_map(|foot| {
            self.stretches(foot, true).flat_map(move |stretch| {
                stretch
                    .iter()
                    .map(move |frame| flat(frame.joints[foot] - stretch[0].joints[foot]).norm())
            })
        }))
    }

    /// How high the sole gets in each step of over 10 cm, in metres.
    pub fn steps(&self, feet: &[Role]) -> Vec<f32> {
        let each = feet.iter().map(|&role| self.limb(role)).flat_map(|foot| {
            let is_long = move |step: &&[Frame]| {
                (step[step.len() - 1].joints[foot] - step[0].joints[foot]).norm() > 0.1
            };
            let steps = self.stretches(foot, false).filter(is_long);
            steps.map(move |step| greatest(step.iter().map(|frame| frame.heights[foot])))
        });
        each.collect()
    }

    pub fn during(&self, posture: Posture) -> impl Iterator<Item = &Frame> {
        self.frames
            .iter()
            .filter(move |frame| frame.posture == posture)
    }

    /// How far any skin goes into the ground in these frames, in metres.
    pub fn depth<'a>(frames: impl Iterator<Item = &'a Frame>) -> f32 {
        greatest(frames.flat_map(|frame| frame.heights.iter().map(|height| -height)))
    }

    /// By how much any bone's move in one tick exceeds twice that in the ticks on either side, in metres.
    /// A ragdoll's collisions are no pops, so only the ticks into and out of a fall count of it.
    pub fn pop(&self) -> f32 {
        let posed = self
            .frames
            .windows(4)
            .filter(|four| four.iter().any(|frame| frame.posture != Posture::Down));
        greatest(posed.map(|four| {
            greatest((0..self.roles.len()).map(|limb| {
                let [before, now, after] =
                    [0, 1, 2].map(|at| (four[at + 1].joints[limb] - four[at].joints[limb]).norm());
                now - 2.0 * before.max(after)
            }))
        }))
    }

    /// The speed of its fastest bone in these frames, in m/s.
    pub fn top_speed(&self, posture: Posture) -> f32 {
        let pairs = self
            .frames
            .windows(2)
            .filter(|pair| pair[0].posture == posture);
        greatest(pairs.flat_map(|pair| {
            pair[0]
                .joints
                .iter()
                .zip(&pair[1].joints)
                .map(|(a, b)| (a - b).norm() / self.dt)
        }))
    }

    /// The same for its turn, in degrees a second.
    pub fn top_spin(&self, posture: Posture) -> f32 {
        let pairs = self
            .frames
            .windows(2)
            .filter(|pair| pair[0].posture == posture);
        let turns = pairs.flat_map(|pair| pair[0].rotations.iter().zip(&pair[1].rotations));
        greatest(turns.map(|(a, b)| angle_between(a, b).to_degrees() / self.dt))
    }

    /// How far its weight is outside all that touches the ground, in metres.
    pub fn overhang(&self, frame: &Frame) -> f32 {
        let moments = frame
            .middles
            .iter()
            .zip(&self.masses)
            .map(|(middle, mass)| middle * *mass);
        let centre = moments.sum::<Vec3>() / self.masses.iter().sum::<f32>();
        greatest((0..24).map(|spoke| {
            let way = Quat::from_scaled_axis(Vec3::y() * TAU * spoke as f32 / 24.0) * Vec3::x();
            -greatest(frame.touching.iter().map(|at| (at - centre).dot(&way)))
        }))
    }

    /// The frame in which one of these parts first touches the ground.
    pub fn landing(&self, roles: &[Role]) -> Option<usize> {
        let touches = |frame: &Frame| {
            roles
                .iter()
                .any(|&role| frame.heights[self.limb(role)] < TOUCHING)
        };
        self.frames.iter().position(touches)
    }
}

/// NaN counts as greatest.
pub fn greatest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::MIN, |most, value| {
        if value > most || value.is_nan() {
            value
        } else {
            most
        }
    })
}

pub const FEET: &[Role] = &[Role::FootL, Role::FootR];
