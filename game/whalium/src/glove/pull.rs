//! Bringing a prop to the hand, or to the clump in it.

use super::{
    GloveIntent, Live, aim,
    hand::Hand,
    hold::{Carried, Hold, Member, hold_point},
};
use crate::props::{Motion, PropId};
use knockabout_support::{prelude::*, scene::solid};

/// A prop this close to the hold point, in metres, is caught.
const CATCH: f32 = 0.6;
/// A prop this close to a clump, in metres, freezes to it.
const TOUCH: f32 = 0.04;
/// The most that a tug accelerates a prop, in m/s².
const TUG_ACCELERATION: f32 = 25.0;
/// The speed that a tug stops at, in m/s.
const TUG_SPEED: f32 = 3.0;

pub fn advance(hand: &mut Hand, live: &mut Live) {
    if live.seeking {
        begin(hand, live);
    }
    let Some(pulled) = &mut live.pulled else {
        return;
    };
    if !pulled.is_in_touch(hand) {
        return live.obey(hand, GloveIntent::StopPull);
    }
    let clumps = |carried: &Carried| {
        let is_constraint = hand.props[carried.id].settings.flags.is_constraint;
        !is_constraint && !carried.jointed && !carried.is_dragged(hand)
    };
    let takes_it = |hold: &Hold| {
        clumps(pulled) && clumps(&hold.leader) && hold.ids().count() < hand.hold.max_clump as usize
    };
    if hand.props[pulled.id].settings.flags.no_pick_up || !live.hold.iter().all(takes_it) {
        return tug(hand, pulled);
    }
    let (target, is_there) = match &live.hold {
        Some(hold) => way_to_clump(hand, pulled, hold),
        None => way_to_hand(hand, pulled),
    };
    // It never arrives in its first tick, so the influence is announced before the catch.
    if !is_there || pulled.target.is_none() {
        let velocity = pulled.sprung(hand, target, pulled.mass);
        pulled.drive(hand, velocity, pulled.mass);
    } else if let Some(pulled) = live.pulled.take() {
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
}

fn begin(hand: &mut Hand, live: &mut Live) {
    let may_take = |&id: &PropId| !hand.grips(id) && !aim::bears_holder(hand, id);
    let Some(id) = live.aimed.filter(may_take) else {
        return;
    };
    hand.influence(id);
    if hand.prevent_flying && !hand.props[id].settings.flags.no_pick_up {
        hand.props.pass_through(id, hand.holder);
    }
    let motion = Motion::Pulled(hand.node);
    hand.props.set_motion(hand.graph, id, motion);
    (live.pulled, live.seeking) = (Some(Carried::new(hand, id)), false);
}

/// Where its centre is drawn to, and whether it is near enough to be caught.
fn way_to_hand(hand: &Hand, pulled: &Carried) -> (Vec3, bool) {
    let prop = &hand.props[pulled.id];
    let target = hold_point(hand, hand.hold.distance, prop.solid.radius);
    let mut error = target - prop.centre();
    if pulled.is_dragged(hand) {
        error = flat(error);
    }
    let near_enough = CATCH + prop.solid.radius * f32::from(pulled.jointed);
    (target, error.norm() < near_enough)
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
    let lacking = (2.0 * room).clamp(0.0, TUG_SPEED) - hand.graph[pulled.id].lin_vel().dot(&way);
    let most = TUG_ACCELERATION.min(hand.hold.strength / pulled.mass) * hand.dt;
    let mut change = way * lacking.clamp(-most, most);
    change.y = change
        .y
        .min(0.5 * hand.graph.physics.gravity.norm() * hand.dt);
    pulled.change_velocity(hand, change);
}
