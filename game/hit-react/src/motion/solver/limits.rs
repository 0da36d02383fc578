//! Joint limits, as rows.

use super::{
    rows::{Jacobian, Row, least_rate},
    state::State,
};
use crate::skeleton::Limb;
use knockabout_support::scene::space::{Vec3, rotation_vector};
use std::f32::consts::PI;

/// How fast a joint that is past its limit comes back, in radians per second.
const RECOVERY: f32 = 4.0;

/// Calls `visit` with each row that keeps a joint turning at `rate` within its limits.
pub fn each_row(
    index: usize,
    limb: &Limb,
    state: &State,
    rate: Vec3,
    dt: f32,
    mut visit: impl FnMut(Row),
) {
    let mut keep = |direction: Vec3, gap: f32| {
        visit(Row {
            limb: index,
            jacobian: Jacobian::Joint,
            direction,
            least: least_rate(gap, dt, RECOVERY),
        });
    };
    let travel = rate.norm() * dt;
    let world = state.pose.rotation;
    if let Some(limit) = state.drive.limit {
        let turn = world * rotation_vector(&state.deviation);
        let axis = world * limb.axis;
        let twist = turn.dot(&axis);
        let heading = turn + rate * dt;
        if limit.twist_degrees < 180.0 {
            keep(axis, limit.twist_degrees.to_radians() + twist);
            keep(-axis, limit.twist_degrees.to_radians() - twist);
        }
        if limit.swing_degrees < 180.0
            && let Some(outward) = (heading - axis * heading.dot(&axis)).try_normalize(1e-6)
        {
            keep(
                -outward,
                limit.swing_degrees.to_radians() - turn.dot(&outward),
            );
        }
        return;
    }
    let range = &limb.range;
    let turn = range.turn(&(state.relative.rotation * state.deviation));
    let animated = range.turn(&state.relative.rotation).imag();
    for axis in 0..3 {
        // In twice the sine of half the angle. An animation that passes a limit moves the limit
        // with it, so that limits never push a limb off the animation.
        let now = 2.0 * turn.imag()[axis];
        let low = now - 2.0 * range.half_sines[0][axis].min(animated[axis]);
        let high = 2.0 * range.half_sines[1][axis].max(animated[axis]) - now;
        if range.high[axis] - range.low[axis] < 2.0 * PI && low.min(high) < travel {
            let unit = Vec3::ith(axis, 1.0);
            let gradient = world * range.in_child * (unit * turn.w + unit.cross(&turn.imag()));
            keep(gradient, low);
            keep(-gradient, high);
        }
    }
}
