//! Throwing what is held, and pushing what is aimed at.

use super::{
    aim,
    hand::Hand,
    hold::{Carried, Hold},
};
use crate::{
    event::EventKind,
    props::{Motion, PropId},
};
use knockabout_support::scene::{query, space::flat};

/// A throw is aimed at what the glove points at, up to this many metres away.
const SIGHT: f32 = 40.0;

pub fn throw(hand: &mut Hand, hold: &Hold, charge: f32) {
    let far = hand.origin() + hand.forward() * SIGHT;
    let aimed_at = query::line(hand.graph, hand.origin(), far, &|c| aim::hides(hand, c))
        .map_or(far, |met| met.touch.point);
    let way = aimed_at - hand.props[hold.leader.id].centre();
    // With the target beside or behind the prop, it goes where the glove points.
    let way = way
        .try_normalize(0.5)
        .filter(|way| way.dot(&hand.forward()) > 0.7)
        .unwrap_or(hand.forward());
    let speed = hand.throw.min_speed + (hand.throw.max_speed - hand.throw.min_speed) * charge;
    let along = hand.holder_velocity().dot(&way).max(0.0);
    let velocity = way * (speed * hand.agility(hold.mass(hand)) + along);
    hold.leader
        .change_velocity(hand, velocity - hand.graph[hold.leader.id].lin_vel());
    for id in hold.ids() {
        hand.graph[id].set_lin_vel(velocity);
        hand.graph[id].set_ang_vel(Default::default());
        hand.props.set_motion(hand.graph, id, Motion::Thrown);
        hand.props.emit(id, EventKind::Thrown { velocity });
    }
}

pub fn push(hand: &mut Hand, id: PropId) {
    hand.influence(id);
    let pushed = Carried::new(hand, id);
    // Up to the push's speed, so that pushing again and again gains nothing.
    let speed = hand.throw.push_speed * hand.agility(pushed.mass);
    // Never downwards: a prop on the floor is looked down on, and should slide.
    let way = hand
        .forward()
        .sup(&flat(hand.forward()))
        .try_normalize(0.1)
        .unwrap_or(hand.forward());
    let lacking = (speed - hand.graph[id].lin_vel().dot(&way)).max(0.0);
    pushed.change_velocity(hand, way * lacking);
    hand.props.set_motion(hand.graph, id, Motion::Thrown);
}
