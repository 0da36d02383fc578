//! Blasts with cover and with lift.

use fyrox::scene::rigidbody::RigidBodyType;
use hit_react::{EventKind, Falloff, Filter, Hit, Impulse, Radial, blast, blast_with_cover};
use tests::{cast::*, stage::add_box, *};

fn push(centre: Vec3) -> Radial {
    Radial::new(centre, 6.0, Impulse::Momentum(200.0), Falloff::Constant)
}

#[test]
fn cover_stops_a_blast_if_asked_and_low_cover_weakens_it() {
    let mut stage = Stage::with_floor();
    let places = [
        v(3.0, 0.0, 0.0),
        v(1.0, 0.0, 3.0),
        v(-3.0, 0.0, 0.0),
        v(0.0, 0.0, -9.0),
    ];
    let [open, ducking, hidden, _far] = places.map(|place| stage.character(Build::Robot, place));
    stage.wall(v(1.0, 0.45, 2.4), v(2.0, 0.9, 0.2));
    // The blast is on the floor, on this wall's face, and inside its grenade.
    stage.wall(v(-0.1, 1.5, 0.0), v(0.2, 3.0, 1.0));
    let grenade = add_box(
        stage.graph_mut(),
        "Grenade",
        v(0.08, 0.1, 0.0),
        Vec3::repeat(0.2),
        RigidBodyType::Dynamic,
    );
    stage.graph_mut()[grenade].lock_translation(true);
    stage.tick();
    let hit = Hit::default().radial(push(v(0.001, 0.001, 0.0)));
    let nodes = |results: Vec<(Handle<Node>, _)>| {
        results
            .into_iter()
            .map(|result| result.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        nodes(blast_with_cover(stage.graph_mut(), &hit, Filter::default())),
        [open, ducking]
    );
    stage.tick();
    let momenta = stage
        .hit_events()
        .into_iter()
        .filter_map(|event| match event {
            EventKind::Struck { momentum, .. } => Some(momentum.norm()),
            _ => None,
        });
    let mut momenta: Vec<_> = momenta.collect();
    momenta.sort_by(f32::total_cmp);
    assert_in!(momenta[0], 20.0..150.0);
    assert_in!(momenta[1], 199.0..201.0);
    assert_eq!(
        nodes(blast_with_cover(
            stage.graph_mut(),
            &hit,
            Filter::default().ignore(open)
        )),
        [ducking]
    );
    assert_eq!(
        nodes(blast(stage.graph_mut(), &hit)),
        [open, ducking, hidden]
    );
}

#[test]
fn an_upward_bias_turns_the_push_up_and_keeps_its_strength() {
    let launch = |bias: f32| {
        let mut stage = Stage::with_floor();
        *stage.graph_mut().physics.gravity = Vec3::zeros();
        let one = stage.character(Build::Person, Vec3::y());
        stage.orders(one).knock_down.strength = Some(120.0);
        blast(
            stage.graph_mut(),
            &Hit::default().radial(push(v(0.0, 2.0, 4.0)).upward_bias(bias)),
        );
        stage.run(2.0 * stage.dt);
        stage.fall_velocity(one)
    };
    let (level, lifted) = (launch(0.0), launch(1.0));
    assert_in!(level.y.atan2(-level.z).to_degrees(), -3.0..3.0);
    assert_in!(lifted.y.atan2(-lifted.z).to_degrees(), 42.0..48.0);
    assert_in!(lifted.norm() / level.norm(), 0.97..1.03);
}
