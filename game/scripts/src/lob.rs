//! Aims a pearl so that it lands under the crosshair.

use knockabout_support::prelude::*;
use whalium::Pearl;

/// A pearl is aimed at what the crosshair is on, up to this many metres away.
const SIGHT: f32 = 60.0;

/// The direction of the flatter of the two arcs that cover `way`, or of the longest if none does.
fn lob(way: Vec3, speed: f32, gravity: f32) -> Vec3 {
    let (level, squared) = (flat(way), speed * speed);
    let room =
        squared * squared - gravity * (gravity * level.norm_squared() + 2.0 * way.y * squared);
    match level.try_normalize(0.01) {
        Some(heading) if gravity > 0.0 && room >= 0.0 => {
            heading * gravity * level.norm() + Vec3::y() * (squared - room.sqrt())
        }
        Some(heading) if gravity > 0.0 => heading + way.normalize() + Vec3::y(),
        _ => way,
    }
}

/// The direction in which to throw the pearl on `node` for it to land where `glove` points. All
/// under `player` is looked through.
pub fn aim_pearl(
    graph: &Graph,
    player: Handle<Node>,
    glove: Handle<Node>,
    node: Handle<Node>,
) -> Vec3 {
    let eye = Frame::of(graph, glove).pose();
    let (from, far) = (
        eye.translation.vector,
        space::point(&eye, Vec3::z() * SIGHT),
    );
    let seen = query::line(graph, from, far, &|c| {
        !space::is_under(graph, c.parent(), player)
    });
    match (seen, graph.try_get_script_of::<Pearl>(node)) {
        (Some(met), Ok(pearl)) => lob(
            met.touch.point - Frame::of(graph, node).position(),
            *pearl.throw_speed,
            graph.physics.gravity.norm(),
        ),
        _ => far - from,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..Default::default() })]

        #[test]
        fn a_lob_lands_on_a_target_in_range(x in -12f32..12.0, y in -6f32..8.0, z in 0.5f32..12.0) {
            let way = Vec3::new(x, y, z);
            let velocity = lob(way, 20.0, 9.81).normalize() * 20.0;
            let time = flat(way).norm() / flat(velocity).norm();
            let landed = velocity * time - Vec3::y() * 4.905 * time * time;
            prop_assert!((landed - way).norm() < 0.01);
        }
    }
}
