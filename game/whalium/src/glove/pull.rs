//! Bringing a prop to the hand, or to the clump in it.

use super::{
    GrabAt,
    aim::{self, Aim},
    carried::Carried,
    hand::Hand,
    hold::{Hold, Member},
    live::Live,
    obstacles::hold_point,
};
use crate::{event::PullFailure, props::Motion};
use knockabout_support::{prelude::*, scene::solid};

/// A prop this close to the hold point, in metres, is caught.
const CATCH: f32 = 0.6;
/// A prop this close to a clump, in metres, freezes to it.
const TOUCH: f32 = 0.04;
/// The most that a tug accelerates a prop, in m/s².
const TUG_ACCELERATION: f32 = 25.0;
/// The speed that a tug stops at, in m/s.
const TUG_SPEED: f32 = 3.0;
/// A prop that code asks for may take this many ticks to start, or to enter the physics.
const PATIENCE: u8 = 3;

/// What a glove has been asked to pull, and has not begun to.
#[derive(Clone, Copy)]
pub enum Wish {
    /// Whatever is aimed at.
    Aimed,
    /// This body, which is pulled in.
    Pull(Handle<RigidBody>),
    /// This body, which is put in the hand.
    Grab(Handle<RigidBody>),
}

/// One pull, from the intent until the catch.
#[derive(Default)]
pub struct Pull {
    wish: Option<Wish>,
    pub carried: Option<Carried>,
    /// Ticks since the wish.
    age: u8,
    /// It has sent the reason why it cannot go on, and that is sent once.
    has_failed: bool,
}

impl Pull {
    pub fn start(&mut self, hand: &mut Hand, wish: Wish) {
        let is_under_way = self.carried.is_some() || self.wish.is_some();
        if !(is_under_way && matches!(wish, Wish::Aimed)) {
            self.stop(hand);
            self.wish = Some(wish);
        }
    }

    pub fn stop(&mut self, hand: &mut Hand) {
        if let Some(carried) = std::mem::take(self).carried {
            hand.drop(carried.id);
        }
    }

    /// Ends a pull that has begun, and says why.
    pub fn break_off(&mut self, hand: &mut Hand, reason: PullFailure) {
        if let Some(carried) = &self.carried {
            hand.fail(Some(carried.id), reason);
            self.stop(hand);
        }
    }

    fn fail(&mut self, hand: &Hand, part: Option<Handle<RigidBody>>, reason: PullFailure) {
        if !std::mem::replace(&mut self.has_failed, true) {
            hand.fail(part, reason);
        }
    }
}

pub fn advance(hand: &mut Hand, live: &mut Live) {
    if let Some(wish) = live.pull.wish {
        begin(hand, live, wish);
    }
    let Some(pulled) = &mut live.pull.carried else {
        return;
    };
    if let Err(reason) = pulled.check(hand) {
        return live.pull.break_off(hand, reason);
    }
    let refusal = why_not_held(hand, pulled, live.hold.as_ref());
    if let Some(reason) = refusal.filter(|_| !pulled.load.is_anchored) {
        tug(hand, pulled);
        let part = Some(pulled.id);
        return live.pull.fail(hand, part, reason);
    }
    // It never arrives in its first tick, so the influence is announced before the catch.
    let has_begun = pulled.target.is_some() && refusal.is_none();
    if pulled.tether.is_some() {
        if has_begun && is_point_in_hand(hand, pulled) {
            return catch(hand, live);
        }
        pulled.draw_by_point(hand, hand.hold.distance);
        return;
    }
    let (target, is_there) = match &live.hold {
        Some(hold) => way_to_clump(hand, pulled, hold),
        None => way_to_hand(hand, pulled),
    };
    if has_begun && is_there {
        return catch(hand, live);
    }
    let velocity = pulled.sprung(hand, target, pulled.load.mass);
    pulled.drive(hand, velocity, pulled.load.mass);
}

fn why_not_held(hand: &Hand, pulled: &Carried, hold: Option<&Hold>) -> Option<PullFailure> {
    let clumps = |carried: &Carried| {
        let is_constraint = hand.props[carried.id].settings.flags.is_constraint;
        !is_constraint && carried.tether.is_none() && !carried.load.is_dragged(hand)
    };
    let takes_it = |hold: &Hold| {
        clumps(pulled) && clumps(&hold.leader) && hold.ids().count() < hand.hold.max_clump as usize
    };
    if hand.props[pulled.id].settings.flags.no_pick_up {
        Some(PullFailure::NoPickUp)
    } else {
        hold.filter(|hold| !takes_it(hold))
            .map(|_| PullFailure::HandFull)
    }
}

/// What the crosshair's pull would take, or the body under it and why it would not.
fn aimed(hand: &Hand, live: &Live) -> Result<Aim, (Option<Handle<RigidBody>>, PullFailure)> {
    if let Some(aim) = live.aimed {
        return aim::available(hand, aim.body)
            .map(|_| aim)
            .map_err(|reason| (Some(aim.id), reason));
    }
    let part = aim::under_crosshair(hand).1;
    Err(match part.map(|body| aim::reachable(hand, body)) {
        Some(Err(reason)) if reason != PullFailure::NoProp => (part, reason),
        _ => (None, PullFailure::NothingAimed),
    })
}

fn begin(hand: &mut Hand, live: &mut Live, wish: Wish) {
    let found = match wish {
        // Having said why once, it only waits for something to be aimed at.
        Wish::Aimed if live.pull.has_failed && live.aimed.is_none() => return,
        Wish::Aimed => aimed(hand, live),
        Wish::Pull(body) | Wish::Grab(body) if hand.grips(body) => return live.pull.stop(hand),
        Wish::Pull(body) => aim::reachable(hand, body).map_err(|reason| (Some(body), reason)),
        Wish::Grab(body) => may_grab(hand, live, body).map_err(|reason| (Some(body), reason)),
    };
    match (found, wish) {
        (Ok(aim), _) => take(hand, live, aim, wish),
        (Err((part, reason)), Wish::Aimed) => live.pull.fail(hand, part, reason),
        (Err((_, PullFailure::NoProp)), _) if live.pull.age < PATIENCE => live.pull.age += 1,
        (Err((part, reason)), _) => {
            hand.fail(part, reason);
            live.pull.stop(hand);
        }
    }
}

fn may_grab(hand: &Hand, live: &Live, body: Handle<RigidBody>) -> Result<Aim, PullFailure> {
    let aim = aim::available(hand, body)?;
    if hand.props[aim.id].settings.flags.no_pick_up {
        Err(PullFailure::NoPickUp)
    } else if live.hold.is_some() {
        Err(PullFailure::HandFull)
    } else {
        Ok(aim)
    }
}

fn take(hand: &mut Hand, live: &mut Live, aim: Aim, wish: Wish) {
    hand.influence(aim.id);
    let is_by_eye = matches!(wish, Wish::Aimed) && live.hold.is_none();
    let carried = Carried::new(
        hand,
        aim,
        if is_by_eye {
            hand.hold.grab_at
        } else {
            GrabAt::Centre
        },
    );
    // A door that passed through its holder would let them through while it is shut.
    let is_free = !carried.load.is_anchored;
    if hand.prevent_flying && is_free && !hand.props[aim.id].settings.flags.no_pick_up {
        hand.props.pass_through(aim.id, hand.holder);
    }
    hand.props
        .set_motion(hand.graph, aim.id, Motion::Pulled(hand.node));
    live.pull = Pull {
        carried: Some(carried),
        ..Pull::default()
    };
    if let Wish::Grab(_) = wish {
        catch(hand, live);
        if let Some(hold) = &mut live.hold {
            hold.leader
                .tether
                .iter_mut()
                .for_each(|tether| tether.is_reeling = false);
            if is_free {
                hold.fetch(hand);
            }
        }
    }
}

fn catch(hand: &mut Hand, live: &mut Live) {
    let Some(pulled) = std::mem::take(&mut live.pull).carried else {
        return;
    };
    hand.props
        .set_motion(hand.graph, pulled.id, Motion::Held(hand.node));
    match &mut live.hold {
        Some(hold) => {
            let [leader, own] = [hold.leader.id, pulled.id].map(|id| hand.props[id].pose);
            hold.members.push(Member {
                id: pulled.id,
                slot: leader.inv_mul(&own),
            });
        }
        None => live.hold = Some(Hold::new(hand, pulled)),
    }
}

fn is_point_in_hand(hand: &Hand, pulled: &Carried) -> bool {
    pulled.tether.as_ref().is_some_and(|tether| {
        let way = tether.position(hand.graph) - hand.origin();
        let way = if pulled.load.is_dragged(hand) {
            flat(way)
        } else {
            way
        };
        way.norm() < hand.hold.distance + CATCH
    })
}

/// Where its centre is drawn to, and whether it is near enough to be caught.
fn way_to_hand(hand: &Hand, pulled: &Carried) -> (Vec3, bool) {
    let prop = &hand.props[pulled.id];
    let target = hold_point(hand, hand.hold.distance, prop.solid.radius);
    let mut error = target - prop.centre();
    if pulled.load.is_dragged(hand) {
        error = flat(error);
    }
    (target, error.norm() < CATCH)
}

/// It is aimed at the surface, so that it lands on the clump and does not knock it away.
fn way_to_clump(hand: &Hand, pulled: &Carried, hold: &Hold) -> (Vec3, bool) {
    let (own, leader) = (&hand.props[pulled.id], &hand.props[hold.leader.id]);
    let way = (leader.centre() - own.centre()).try_normalize(1e-6);
    let (way, missile) = (way.unwrap_or(Vec3::y()), (&own.solid, &own.pose));
    let clump = hold.ids().map(|id| &hand.props[id]);
    let touches = clump.filter_map(|part| {
        part.solid
            .struck_by(&part.pose, missile, way, hand.range * 2.0)
    });
    let gap = solid::earliest(touches).map_or(0.0, |touch| touch.time);
    (own.centre() + way * gap, gap < TOUCH)
}

/// Draws a prop that cannot be taken towards the glove, without bearing its weight.
fn tug(hand: &mut Hand, pulled: &Carried) {
    hand.influence(pulled.id);
    let prop = &hand.props[pulled.id];
    let room = (prop.closest_point(hand.origin()) - hand.origin()).norm() - hand.hold.nearest;
    let Some(way) = (hand.origin() - prop.centre()).try_normalize(1e-6) else {
        return;
    };
    let lacking = (2.0 * room).clamp(0.0, TUG_SPEED)
        - (hand.graph[pulled.id].lin_vel() - hand.velocity).dot(&way);
    let most = TUG_ACCELERATION.min(hand.hold.strength / pulled.load.mass) * hand.dt;
    let mut change = way * lacking.clamp(-most, most);
    change.y = change
        .y
        .min(0.5 * hand.graph.physics.gravity.norm() * hand.dt);
    pulled.load.change_velocity(hand.graph, change);
}
