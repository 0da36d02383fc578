//! How the holder moves. A glove does everything relative to that.

use knockabout_support::prelude::*;

/// A holder this far from where any of its velocities would have taken it, in metres, has been
/// teleported. It grows with the step, at `DASH` metres per second.
const JUMP: f32 = 1.0;
const DASH: f32 = 10.0;
/// Over a shorter step, in seconds, a move tells nothing of speed.
pub const SHORTEST_STEP: f32 = 1e-4;
/// How far below the holder's origin the ground may be, in metres.
const GROUND_DEPTH: f32 = 3.0;

#[derive(Clone, Copy)]
struct Seen {
    position: Vec3,
    stated: Vec3,
    /// The glove's place and heading.
    frame: Pose,
}

#[derive(Default)]
pub struct Track {
    seen: Option<Seen>,
    /// The physics step that has passed since then, in seconds.
    pub elapsed: f32,
    /// What the move before the last came to, in m/s.
    measured: Vec3,
    /// In m/s.
    pub velocity: Vec3,
}

fn median(a: f32, b: f32, c: f32) -> f32 {
    a.min(b).max(a.max(b).min(c))
}

impl Track {
    /// Takes in the holder's `position`, the velocity that its body has `stated`, and the glove's
    /// `frame`. After a teleport, returns what takes things from the old frame to the new.
    ///
    /// A body that is moved by position states no velocity, one that walks into a wall states too
    /// much, and a step up a stair is no velocity at all. The median of three is right in each case.
    pub fn follow(&mut self, position: Vec3, stated: Vec3, frame: Pose) -> Option<Pose> {
        let Some(before) = self.seen.replace(Seen {
            position,
            stated,
            frame,
        }) else {
            (self.measured, self.velocity) = (stated, stated);
            return None;
        };
        let (moved, elapsed) = (position - before.position, self.elapsed);
        let is_off = |velocity: &Vec3| (moved - velocity * elapsed).norm() > JUMP + DASH * elapsed;
        let has_jumped = [self.velocity, self.measured, stated].iter().all(is_off);
        let expected = Pose::from(self.velocity * elapsed) * before.frame;
        let mut jump = None;
        if has_jumped {
            // A holder that never states its velocity is taken to keep it.
            if stated != Vec3::zeros() || before.stated != Vec3::zeros() {
                self.velocity = stated;
            }
            (self.measured, jump) = (self.velocity, Some(frame * expected.inverse()));
        } else if elapsed >= SHORTEST_STEP {
            let earlier = std::mem::replace(&mut self.measured, moved / elapsed);
            self.velocity = self.measured.zip_zip_map(&earlier, &stated, median);
        }
        jump
    }
}

/// The first of the `accepted` colliders under a holder's `origin`.
pub fn ground(graph: &Graph, origin: Vec3, accept: query::Accept) -> Option<query::Met> {
    query::sweep_ball(
        graph,
        origin + Vec3::y() * 0.3,
        0.2,
        Vec3::y() * -GROUND_DEPTH,
        accept,
    )
}

/// The velocity of that ground, in m/s, even if game code moves it by position.
pub fn ground_velocity(graph: &Graph, ground: &query::Met, step: f32) -> Vec3 {
    let stated = shape::velocity_at(graph, ground.body, ground.touch.point);
    if stated != Vec3::zeros() || step < SHORTEST_STEP {
        return stated;
    }
    (Frame::of(graph, ground.body).position() - graph[ground.body].global_position()) / step
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..Default::default() })]

        #[test]
        fn a_steady_holder_has_its_velocity_before_and_after_a_teleport_whether_it_states_it_or_not(
            vectors in prop::array::uniform2(prop::array::uniform3(-20.0_f32..20.0)), states in any::<bool>(),
        ) {
            let [velocity, way] = vectors.map(Vec3::from);
            let leap = way.normalize() * 5.0;
            let (mut track, mut position) = (Track { elapsed: 0.02, ..Track::default() }, Vec3::zeros());
            for tick in 0..12 {
                position += velocity * 0.02 + leap * f32::from(tick == 5);
                let jump = track.follow(position, velocity * f32::from(states), position.into());
                prop_assert_eq!(jump.is_some(), tick == 5);
                prop_assert!(jump.is_none_or(|jump| (jump.translation.vector - leap).norm() < 1e-3));
                prop_assert!(tick < 2 || (track.velocity - velocity).norm() < 1e-2);
            }
        }
    }
}
