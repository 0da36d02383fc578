//! The ways that a prop leaves the glove.

use super::{
    Hand, aim,
    hold::{Carried, Hold},
};
use crate::{EventKind, world::PropId};
use knockabout_support::{query, space::flat};

/// A throw is aimed at what the glove points at, up to this many metres away.
const SIGHT: f32 = 40.0;

/// How quickly and how fast something of `mass` moves, as a share of what a Light prop does.
pub fn agility(hand: &Hand, mass: f32) -> f32 {
    (hand.world.settings.light_mass / mass).powf(0.45).min(1.0)
}

/// Lets go, keeping little of the speed that a swing of the camera gave it.
pub fn drop(hand: &mut Hand, id: PropId) {
    if hand.grips(id) {
        hand.world.let_go(hand.graph, id);
        let carried = hand.holder_velocity();
        let body = &mut hand.graph[id];
        body.set_lin_vel(
            carried + (body.lin_vel() - carried).cap_magnitude(hand.hold.max_release_speed),
        );
        body.set_ang_vel(
            body.ang_vel()
                .cap_magnitude(2.0 * hand.hold.max_release_speed),
        );
    }
}

pub fn throw(hand: &mut Hand, hold: &Hold, charge: f32) {
    let far = hand.origin() + hand.forward() * SIGHT;
    let aimed_at = query::line(hand.graph, hand.origin(), far, &|c| aim::hides(hand, c))
        .map_or(far, |met| met.touch.point);
    let way = aimed_at - hand.world.props[&hold.leader.id].centre();
    // With the target beside or behind the prop, it goes where the glove points.
    let way = way
        .try_normalize(0.5)
        .filter(|way| way.dot(&hand.forward()) > 0.7)
        .unwrap_or(hand.forward());
    let speed = hand.throw.min_speed + (hand.throw.max_speed - hand.throw.min_speed) * charge;
    let along = hand.holder_velocity().dot(&way).max(0.0);
    let velocity = way * (speed * agility(hand, hold.mass(hand)) + along);
    hold.leader
        .change_velocity(hand, velocity - hand.graph[hold.leader.id].lin_vel());
    for id in hold.ids() {
        hand.graph[id].set_lin_vel(velocity);
        hand.graph[id].set_ang_vel(Default::default());
        hand.world
            .props
            .entry(id)
            .and_modify(|prop| prop.flying = true);
        hand.world.let_go(hand.graph, id);
        hand.world.emit(id, EventKind::Thrown { velocity });
    }
}

pub fn push(hand: &mut Hand, id: PropId) {
    hand.world
        .influence(hand.graph, id, |influence| influence.glove = true);
    let pushed = Carried::new(hand, id);
    // Up to the push's speed, so that pushing again and again gains nothing.
    let speed = hand.throw.push_speed * agility(hand, pushed.mass);
    // Never downwards: a prop on the floor is looked down on, and should slide.
    let way = hand
        .forward()
        .sup(&flat(hand.forward()))
        .try_normalize(0.1)
        .unwrap_or(hand.forward());
    let lacking = (speed - hand.graph[id].lin_vel().dot(&way)).max(0.0);
    pushed.change_velocity(hand, way * lacking);
    hand.world
        .props
        .entry(id)
        .and_modify(|prop| prop.flying = true);
    hand.world.sync(hand.graph, id);
}
