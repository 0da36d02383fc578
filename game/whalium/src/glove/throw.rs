//! Throwing what is held, and pushing what is aimed at.

use super::{aim, hand::Hand, hold::Hold, load::Load};
use crate::{event::EventKind, props::PropId};
use knockabout_support::scene::space::{Vec3, flat};

/// A holder that crosses the ground faster than this, in m/s, is riding and not running.
const SPRINT: f32 = 10.0;

/// The velocity that a throw or a push starts from: the ground's, or that of a holder who rides.
/// A runner's own is left out, since it would take the prop off the crosshair.
fn platform(hand: &Hand) -> Vec3 {
    let ground = hand.ground_velocity();
    if (hand.velocity - ground).norm() > SPRINT {
        hand.velocity
    } else {
        ground
    }
}

pub fn throw(hand: &mut Hand, hold: &Hold, charge: f32) {
    let (aimed_at, _) = aim::under_crosshair(hand);
    let way = aimed_at - hand.props[hold.leader.id].centre();
    // With the target beside or behind the prop, it goes where the glove points.
    let way = way
        .try_normalize(0.5)
        .filter(|way| way.dot(&hand.forward()) > 0.7)
        .unwrap_or(hand.forward());
    let speed = hand.throw.min_speed + (hand.throw.max_speed - hand.throw.min_speed) * charge;
    let platform = platform(hand);
    let along = (hand.velocity - platform).dot(&way).max(0.0);
    let velocity = platform + way * (speed * hand.agility(hold.mass(hand)) + along);
    let change = velocity - hand.graph[hold.leader.id].lin_vel();
    hold.leader.load.change_velocity(hand.graph, change);
    for id in hold.ids() {
        hand.graph[id].set_lin_vel(velocity);
        hand.graph[id].set_ang_vel(Default::default());
        hand.props.launch(hand.graph, id, Some(hand.node), platform);
        hand.props.emit(id, EventKind::Thrown { velocity });
    }
}

pub fn push(hand: &mut Hand, id: PropId) {
    hand.influence(id);
    let pushed = Load::of(hand, id);
    // Up to the push's speed, so that pushing again and again gains nothing.
    let speed = hand.throw.push_speed * hand.agility(pushed.mass);
    // Never downwards: a prop on the floor is looked down on, and should slide.
    let way = hand
        .forward()
        .sup(&flat(hand.forward()))
        .try_normalize(0.1)
        .unwrap_or(hand.forward());
    let platform = platform(hand);
    let lacking = (speed - (hand.graph[id].lin_vel() - platform).dot(&way)).max(0.0);
    pushed.change_velocity(hand.graph, way * lacking);
    hand.props.launch(hand.graph, id, Some(hand.node), platform);
}
