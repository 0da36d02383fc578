//! Bringing a prop to the hand, or to the clump in it.

use super::{
    GloveIntent, Hand, Live, aim,
    hold::{Carried, Hold, Member, hold_point},
};
use crate::world::Grip;
use knockabout_support::space::{Vec3, flat};

/// A prop this close to the hold point, in metres, is caught.
const CATCH: f32 = 0.6;
/// A prop this close to a clump, in metres, freezes to it.
const TOUCH: f32 = 0.04;
/// The most that a tug accelerates a prop, and the speed that it stops at, in m/s² and m/s.
const TUG: (f32, f32) = (25.0, 3.0);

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
    let flags = hand.world.props[&pulled.id].config.flags;
    let clumps = live.hold.as_ref().map(|hold| {
        let leader_flags = hand.world.props[&hold.leader.id].config.flags;
        let loose = !flags.is_constraint
            && !leader_flags.is_constraint
            && !pulled.jointed
            && !hold.leader.jointed;
        let light = !pulled.is_dragged(hand) && !hold.leader.is_dragged(hand);
        loose && light && hold.ids().count() < hand.hold.max_clump as usize
    });
    if flags.no_pick_up || clumps == Some(false) {
        return tug(hand, pulled);
    }
    let arrived = match &live.hold {
        Some(hold) => fly_to_clump(hand, pulled, hold),
        None => fly_to_hand(hand, pulled),
    };
    if let Some(pulled) = live.pulled.take_if(|_| arrived) {
        hand.world.grip(
            hand.graph,
            pulled.id,
            Grip {
                glove: hand.node,
                caught: true,
            },
            None,
        );
        match &mut live.hold {
            Some(hold) => {
                let [leader, own] =
                    [hold.leader.id, pulled.id].map(|id| hand.world.props[&id].pose);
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
    let Some(id) = live
        .aimed
        .filter(|&id| !hand.grips(id) && !aim::bears_holder(hand, id))
    else {
        return;
    };
    hand.world
        .influence(hand.graph, id, |influence| influence.glove = true);
    let ghost = hand.prevent_flying && !hand.world.props[&id].config.flags.no_pick_up;
    hand.world.grip(
        hand.graph,
        id,
        Grip {
            glove: hand.node,
            caught: false,
        },
        hand.holder.filter(|_| ghost),
    );
    (live.pulled, live.seeking) = (Some(Carried::new(hand, id)), false);
}

/// True if it has arrived, and then it is left for the hold to move. That is never in its first
/// tick, so the influence is announced before the catch.
fn fly_to_hand(hand: &mut Hand, pulled: &mut Carried) -> bool {
    let prop = &hand.world.props[&pulled.id];
    let target = hold_point(hand, hand.hold.distance, prop.solid.radius);
    let error = target - prop.centre();
    let error = if pulled.is_dragged(hand) {
        flat(error)
    } else {
        error
    };
    let arrived = pulled.target.is_some()
        && error.norm() < CATCH + prop.solid.radius * f32::from(pulled.jointed);
    if !arrived {
        let velocity = pulled.sprung(hand, target, pulled.mass);
        pulled.drive(hand, velocity, pulled.mass);
    }
    arrived
}

fn fly_to_clump(hand: &mut Hand, pulled: &mut Carried, hold: &Hold) -> bool {
    let (own, target) = (
        &hand.world.props[&pulled.id],
        hand.world.props[&hold.leader.id].centre(),
    );
    let way = (target - own.centre())
        .try_normalize(1e-6)
        .unwrap_or(Vec3::y());
    let gaps = hold.ids().filter_map(|id| {
        let other = &hand.world.props[&id];
        Some(
            other
                .solid
                .struck_by(&other.pose, (&own.solid, &own.pose), way, hand.range * 2.0)?
                .time,
        )
    });
    let gap = gaps.reduce(f32::min).unwrap_or(0.0);
    let arrived = pulled.target.is_some() && gap < TOUCH;
    if !arrived {
        // Aimed at the surface, so that it lands on the clump and does not knock it away.
        let velocity = pulled.sprung(hand, own.centre() + way * gap, pulled.mass);
        pulled.drive(hand, velocity, pulled.mass);
    }
    arrived
}

/// Draws a prop that cannot be taken towards the glove, without bearing its weight.
fn tug(hand: &mut Hand, pulled: &Carried) {
    hand.world
        .influence(hand.graph, pulled.id, |influence| influence.glove = true);
    let prop = &hand.world.props[&pulled.id];
    let room = (prop.solid.closest_point(&prop.pose, hand.origin()) - hand.origin()).norm()
        - hand.hold.nearest;
    let Some(way) = (hand.origin() - prop.centre()).try_normalize(1e-6) else {
        return;
    };
    let lacking = (2.0 * room).clamp(0.0, TUG.1) - hand.graph[pulled.id].lin_vel().dot(&way);
    let most = TUG.0.min(hand.hold.strength / pulled.mass) * hand.dt;
    let mut change = way * lacking.clamp(-most, most);
    change.y = change
        .y
        .min(0.5 * hand.graph.physics.gravity.norm() * hand.dt);
    pulled.change_velocity(hand, change);
}
