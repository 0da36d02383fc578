//! Hitscan, a shotgun and a grenade. They only push; `squad` turns that into damage.

use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    scene::graph::Graph,
};
use hit_react::{Falloff, Filter, Found, Hit, HitReact, Impulse, Radial};
use std::f32::consts::TAU;

/// In metres.
const RANGE: f32 = 100.0;
const PELLETS: u8 = 10;
/// Half the angle of the pellets' cone, in radians.
const SPREAD: f32 = 0.015;

/// One bullet of `momentum` N·s.
fn bullet(graph: &mut Graph, muzzle: Vector3<f32>, aim: Vector3<f32>, momentum: f32) {
    match hit_react::cast_ray(graph, muzzle, aim, RANGE, Filter::default()) {
        Some(Found::Limb(limb)) => {
            let hit = limb.hit("shot", Impulse::Momentum(momentum));
            if let Ok(script) = graph.try_get_script_of_mut::<HitReact>(limb.character) {
                // The outcome also comes as an event.
                drop(script.hit(&hit));
            }
        }
        Some(Found::Cover(cover)) => {
            let body = graph[cover.collider].parent();
            println!(
                "  {} stops it after {:.1} m",
                graph[body].name(),
                cover.distance
            );
        }
        _ => println!("  it misses"),
    }
}

pub fn pistol(graph: &mut Graph, muzzle: Vector3<f32>, aim: Vector3<f32>) {
    bullet(graph, muzzle, aim, 30.0);
}

/// No pellet could fell anyone, but hits within `knock_down.sum_time` add up.
pub fn shotgun(graph: &mut Graph, muzzle: Vector3<f32>, aim: Vector3<f32>) {
    let barrel = UnitQuaternion::face_towards(&aim, &Vector3::y());
    for pellet in 0..PELLETS {
        let (sin, cos) = (TAU * f32::from(pellet) / f32::from(PELLETS)).sin_cos();
        let way = barrel * Vector3::new(sin * SPREAD, cos * SPREAD, 1.0);
        bullet(graph, muzzle, way, 15.0);
    }
}

pub fn grenade(graph: &mut Graph, centre: Vector3<f32>) {
    let push = Radial::new(centre, 6.0, Impulse::Momentum(500.0), Falloff::Linear);
    let hit = Hit::new("melee", "spine").radial(push.upward_bias(0.7));
    hit_react::blast_with_cover(graph, &hit, Filter::default());
}
