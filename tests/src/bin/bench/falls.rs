//! Characters on their way to the floor: with HitReact, as stock ragdolls, and in bare rapier.

use crate::{
    Failure,
    bare_rapier::BareRapier,
    bounds::bounded,
    case::{Case, DT, median, micros_of, ratio},
    figure,
    robots::{self, Kind, Ragdoll},
    scenery,
};
use fyrox::scene::{
    graph::Graph,
    ragdoll::{self, Limb},
};
use tests::{Handle, RigidBody, Vec3, v};

const COUNT: usize = 40;
/// Each is a new set of scenes, so there are fewer than of most cases.
const MOST_REPEATS: u16 = 7;
/// Ticks in which the bodies and joints enter the physics world. They are not timed.
const ONSET: usize = 3;
/// Ticks of the fall that are timed: from the shove until about when the trunk lands.
const TIMED: usize = 40;
/// The shove gives each limb this speed for each metre of its height, in m/s.
const TOPPLE: f32 = 1.5;
/// A falling character's limbs are faster than this on average, in m/s.
const MOVING: f32 = 0.3;
/// The pelvis ends between the floor and this height, in metres.
const LOW: f32 = 0.5;

/// One character's limbs, the pelvis first.
type Limbs = Vec<Handle<RigidBody>>;

/// Somewhere that ragdolls fall.
trait World {
    /// Runs a tick, and returns its microseconds.
    fn time_step(&mut self) -> f64;
    /// A limb's position and velocity.
    fn limb_motion(&self, limb: Handle<RigidBody>) -> (Vec3, Vec3);
    fn set_limb_velocity(&mut self, limb: Handle<RigidBody>, velocity: Vec3);
}

impl World for Case {
    fn time_step(&mut self) -> f64 {
        self.time_tick(DT)
    }

    fn limb_motion(&self, limb: Handle<RigidBody>) -> (Vec3, Vec3) {
        let body = &self.graph()[limb];
        (body.global_position(), body.lin_vel())
    }

    fn set_limb_velocity(&mut self, limb: Handle<RigidBody>, velocity: Vec3) {
        self.graph_mut()[limb].set_lin_vel(velocity);
    }
}

impl World for BareRapier {
    fn time_step(&mut self) -> f64 {
        micros_of(|| self.step())
    }

    fn limb_motion(&self, limb: Handle<RigidBody>) -> (Vec3, Vec3) {
        self.motion(limb)
    }

    fn set_limb_velocity(&mut self, limb: Handle<RigidBody>, velocity: Vec3) {
        self.set_velocity(limb, velocity);
    }
}

/// Shoves every character over backwards, and returns the mean tick of the fall in microseconds.
fn time_fall(name: &str, world: &mut dyn World, characters: &[Limbs]) -> Result<f64, Failure> {
    for &limb in characters.iter().flatten() {
        let height = world.limb_motion(limb).0.y;
        world.set_limb_velocity(limb, v(0.0, 0.0, -TOPPLE * height));
    }
    let mut micros = 0.0;
    for tick in 0..TIMED {
        micros += world.time_step();
        let moving = characters.iter().filter(|limbs| {
            let speeds = limbs.iter().map(|&limb| world.limb_motion(limb).1.norm());
            speeds.sum::<f32>() > MOVING * limbs.len() as f32
        });
        if moving.count() != COUNT {
            return Err(format!("in {name}, a character is not falling in tick {tick}").into());
        }
    }
    let is_low = |limbs: &Limbs| (0.0..LOW).contains(&world.limb_motion(limbs[0]).0.y);
    if !characters.iter().all(is_low) {
        return Err(format!("in {name}, a character has not come down to the floor").into());
    }
    Ok(micros / TIMED as f64)
}

fn stock_limbs(graph: &Graph) -> Vec<Limbs> {
    fn flatten(limb: &Limb) -> Limbs {
        let below = limb.children.iter().flat_map(flatten);
        std::iter::once(limb.physical_bone).chain(below).collect()
    }
    let ragdolls = graph
        .linear_iter()
        .filter_map(|node| node.cast::<ragdoll::Ragdoll>());
    ragdolls
        .map(|ragdoll| flatten(&ragdoll.root_limb))
        .collect()
}

fn time_hit_react() -> Result<f64, Failure> {
    let mut case = robots::crowd("fall", Kind::Idle(Ragdoll::Own), COUNT, ONSET)?;
    robots::fell_all(case.graph_mut())?;
    case.run(ONSET);
    let limbs: Vec<Limbs> = robots::scripts(case.graph())
        .map(|script| script.limbs().map(|limb| limb.body).collect())
        .collect();
    let micros = time_fall("fall", &mut case, &limbs)?;
    let heads = robots::bone_positions(case.graph(), "head");
    case.require(
        heads.iter().all(|head| head.y < 1.0),
        "every character is drawn as it falls",
    )?;
    Ok(micros)
}

/// The stock ragdolls' tick, and that of their copy in bare rapier.
fn time_stock_and_rapier() -> Result<(f64, f64), Failure> {
    let mut bare = BareRapier::default();
    // A new case runs one tick more.
    let mut case = Case::new("stock_fall", ONSET - 1, |headless, scene| {
        scenery::add_floor(&mut scene.graph);
        robots::add(
            headless,
            scene,
            Kind::StockActive,
            robots::grid(COUNT, 32, 3.0),
        )?;
        bare = BareRapier::copy_of(&scene.graph);
        Ok(None)
    })?;
    let limbs = stock_limbs(case.graph());
    let stock = time_fall("stock_fall", &mut case, &limbs)?;
    case.require(limbs.len() == COUNT, "every character has a ragdoll")?;
    (0..ONSET).for_each(|_| bare.step());
    Ok((stock, time_fall("rapier_fall", &mut bare, &limbs)?))
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let mut animated = robots::crowd("animated", Kind::Animated, COUNT, ONSET)?;
    let (mut ours, mut stock, mut rapier) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..repeats.min(MOST_REPEATS) {
        let our_tick = time_hit_react()?;
        animated.run(ONSET);
        let baseline = micros_of(|| animated.run(TIMED)) / TIMED as f64;
        let (stock_tick, rapier_step) = time_stock_and_rapier()?;
        animated.times.push(baseline);
        ours.push((our_tick - baseline) / COUNT as f64);
        stock.push((stock_tick - baseline) / COUNT as f64);
        rapier.push(rapier_step / COUNT as f64);
    }
    animated.print_tick();
    figure("fall_added_us_per_character", median(ours.clone()));
    figure("stock_fall_added_us_per_character", median(stock.clone()));
    figure("rapier_fall_us_per_character", median(rapier.clone()));
    bounded("fall_vs_stock", ratio(&ours, &stock));
    figure("fall_vs_rapier", ratio(&ours, &rapier));
    Ok(())
}
