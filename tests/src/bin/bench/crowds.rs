//! Running robots: with animation only, with the engine's own ragdoll, and with HitReact.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, interleave, ratio},
    figure,
    robots::{self, Kind, Ragdoll},
    twins::{check_reactions, head_turns},
};
use fyrox::scene::rigidbody::RigidBodyType;
use tests::RigidBody;

/// The sizes of the crowds.
const SMALL: usize = 100;
const LARGE: usize = 1000;
/// Long enough for a stock ragdoll to land, and for every character to be hit twice.
const SETTLE: usize = 70;

fn crowd(name: &str, kind: Kind, count: usize) -> Result<Case, Failure> {
    robots::crowd(name, kind, count, SETTLE)
}

pub fn check_stock(case: &Case, kind: RigidBodyType) -> Result<(), Failure> {
    let bodies = case
        .graph()
        .linear_iter()
        .filter_map(|n| n.cast::<RigidBody>());
    let limbs: Vec<_> = bodies.filter(|body| body.name() != "Floor").collect();
    let as_meant = |limb: &&RigidBody| {
        let awake = kind != RigidBodyType::Dynamic || !limb.is_sleeping();
        limb.body_type() == kind && awake && (-0.5..3.0).contains(&limb.global_position().y)
    };
    let claim = format!("every limb is {kind:?}, awake and on the floor");
    case.require(!limbs.is_empty() && limbs.iter().all(as_meant), &claim)
}

/// The HitReact cases with one kind of ragdoll. Their figures' names start with `prefix`.
struct Crowds {
    prefix: &'static str,
    idle: Case,
    react: Case,
    idle_large: Case,
    react_large: Case,
}

/// What they are compared with.
struct Baselines {
    animated: Case,
    animated_large: Case,
    inactive: Case,
    active: Case,
}

fn added_memory(case: &Case, baseline: &Case) {
    let each = (case.bytes - baseline.bytes) / SMALL as f64 / 1024.0;
    figure(&format!("{}_added_kib_per_character", case.name), each);
}

impl Crowds {
    fn new(prefix: &'static str, ragdoll: Ragdoll) -> Result<Self, Failure> {
        let (idle, react) = (format!("{prefix}idle"), format!("{prefix}react"));
        Ok(Self {
            prefix,
            idle: crowd(&idle, Kind::Idle(ragdoll), SMALL)?,
            react: crowd(&react, Kind::Reacting(ragdoll), SMALL)?,
            idle_large: crowd(&idle, Kind::Idle(ragdoll), LARGE)?,
            react_large: crowd(&react, Kind::Reacting(ragdoll), LARGE)?,
        })
    }

    fn check(&mut self, base: &mut Baselines) -> Result<(), Failure> {
        let Self { idle, react, .. } = self;
        idle.catch_up_with(&base.animated);
        let turns = head_turns(idle, &base.animated);
        let in_step = turns.iter().all(|&turn| turn < 0.01);
        idle.require(in_step, "every unhit character is in step with its twin")?;
        robots::check_unhit(idle, SMALL)?;
        robots::check_unhit(&self.idle_large, LARGE)?;
        let least = check_reactions(react, &mut base.animated)?;
        let large = check_reactions(&mut self.react_large, &mut base.animated_large)?;
        let name = format!("{}react_least_head_turn_degrees", self.prefix);
        figure(&name, least.min(large).into());
        Ok(())
    }

    /// `stock` is the added cost of the inactive stock ragdolls, and of the active ones.
    fn report(&mut self, base: &Baselines, stock: &[Vec<f64>; 2]) {
        let idle = self.idle.added_to(&base.animated, SMALL);
        let react = self.react.added_to(&base.animated, SMALL);
        let react_large = self.react_large.added_to(&base.animated_large, LARGE);
        // What a crowd too large for the cache costs before anything is simulated.
        self.idle_large.added_to(&base.animated_large, LARGE);
        for (name, above, below) in [
            ("react_vs_stock", &react, &stock[1]),
            ("idle_vs_stock", &idle, &stock[0]),
            ("react_growth", &react_large, &react),
        ] {
            bounded(&format!("{}{name}", self.prefix), ratio(above, below));
        }
        for case in [&mut self.idle, &mut self.react] {
            added_memory(case, &base.animated);
            case.count_allocations();
        }
    }
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let mut base = Baselines {
        animated: crowd("animated", Kind::Animated, SMALL)?,
        inactive: crowd("stock_inactive", Kind::StockInactive, SMALL)?,
        active: crowd("stock_active", Kind::StockActive, SMALL)?,
        animated_large: crowd("animated", Kind::Animated, LARGE)?,
    };
    let mut shared = Crowds::new("", Ragdoll::Shared)?;
    let mut own = Crowds::new("own_ragdoll_", Ragdoll::Own)?;
    // The smaller a difference, the nearer its two cases, since the machine's speed drifts.
    interleave(
        &mut [
            &mut base.active,
            &mut base.inactive,
            &mut own.idle,
            &mut shared.idle,
            &mut base.animated,
            &mut shared.react,
            &mut own.react,
            &mut shared.react_large,
            &mut base.animated_large,
            &mut own.react_large,
            &mut shared.idle_large,
            &mut own.idle_large,
        ],
        repeats,
    );
    check_stock(&base.active, RigidBodyType::Dynamic)?;
    check_stock(&base.inactive, RigidBodyType::KinematicPositionBased)?;
    let stock = [&base.inactive, &base.active].map(|case| case.added_to(&base.animated, SMALL));
    added_memory(&base.active, &base.animated);
    for crowds in [&mut shared, &mut own] {
        crowds.check(&mut base)?;
        crowds.report(&base, &stock);
    }
    base.animated.count_allocations();
    Ok(())
}
