//! What is under way goes on through a save, and is the same each time.

use super::subjects::*;
use hit_react::{Pin, Posture, Role};
use tests::{actors::*, *};

/// Where its limbs are `after` seconds on from the end of `begin`, with a save there or not.
fn outcome(
    begin: fn(&mut Stage, Handle<Node>),
    after: f32,
    saves: bool,
) -> (Vec<Vec3>, Posture, bool) {
    let (mut stage, one) = PERSON.on_floor(60.0);
    begin(&mut stage, one);
    if saves {
        stage.save_and_load();
    }
    stage.run(after);
    (
        stage.places(one),
        stage.posture(one),
        stage.reacting(one).is_staggering(),
    )
}

fn assert_goes_on(name: &str, after: f32, tolerance: f32, begin: fn(&mut Stage, Handle<Node>)) {
    let [plain, again, saved] = [false, false, true].map(|saves| outcome(begin, after, saves));
    assert_eq!(plain, again, "{name}");
    assert_eq!((plain.1, plain.2), (saved.1, saved.2), "{name}");
    let gaps = plain.0.iter().zip(&saved.0).map(|(a, b)| (a - b).norm());
    assert_in!(super::take::greatest(gaps), 0.0..tolerance, "{name}");
}

#[test]
fn a_stagger_a_wound_and_a_pin_go_on_after_a_load() {
    assert_goes_on("a shove that has yet to act", 0.9, 0.005, |stage, one| {
        stage.hit(one, &punch("shove", "chest", 8.0)).unwrap();
    });
    assert_goes_on("a stagger", 0.4, 0.005, |stage, one| {
        stage.hit(one, &punch("shove", "chest", 8.0)).unwrap();
        stage.run(0.5);
    });
    assert_goes_on("a wound", 0.4, 0.005, |stage, one| {
        stage.hit(one, &punch("wound", "spine", 4.0)).unwrap();
        stage.run(0.6);
    });
    assert_goes_on("a pin", 0.4, 0.005, |stage, one| {
        stage
            .orders(one)
            .pin(&Pin::to_point(Role::HandL, v(0.3, 1.2, 1.5)))
            .unwrap();
        stage.run(0.3);
    });
}

#[test]
fn a_caught_fall_and_a_get_up_go_on_after_a_load() {
    assert_goes_on("a fall", 0.25, 0.08, |stage, one| {
        stage.fell(one);
        stage.run(0.1);
    });
    assert_goes_on("a get-up", 0.5, 0.005, |stage, one| {
        stage.fell(one);
        stage.until(6.0, |stage| stage.posture(one) == Posture::GettingUp);
        stage.run(1.0);
    });
}

#[test]
fn a_copy_of_a_staggering_character_stands_where_it_is_put() {
    let (mut stage, one) = PERSON.on_floor(60.0);
    stage.hit(one, &punch("shove", "chest", 8.0)).unwrap();
    stage.run(0.4);
    let copy = stage.copy(one);
    stage.graph_mut()[copy].set_position(v(9.0, 0.0, 0.0));
    stage.run(0.1);
    assert_in!(
        (stage.place_of(copy, Role::FootL) - v(9.09, 0.09, 0.0)).norm(),
        0.0..0.05
    );
}
