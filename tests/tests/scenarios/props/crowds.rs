//! Scenes with so many props that they are watched and searched in another way.

use knockabout_support::scene::shape;
use tests::{props::*, *};
use whalium::*;

/// A yard of 35 by 35 crates a metre apart, from the origin towards +X and +Z.
fn yard(stage: &mut Stage) -> Vec<Prop> {
    let place = |index: usize| ((index % 35) as f32, (index / 35) as f32);
    let places = (0..35 * 35).map(place);
    places.map(|(x, z)| stage.prop(x, z, Mass::Light)).collect()
}

#[test]
fn a_sleeping_prop_in_a_crowd_is_missed_for_no_more_than_four_ticks() {
    let mut stage = Stage::with_floor();
    let props = yard(&mut stage);
    let zone = stage.zone(v(-20.0, 1.0, 0.0), ZoneShape::Box, Vec3::repeat(3.0));
    let sheet = stage.zone(v(17.0, 2.0, 17.0), ZoneShape::Box, v(40.0, 0.01, 40.0));
    stage.until(5.0, |stage| {
        props.iter().all(|&prop| stage.graph()[prop].is_sleeping())
    });
    stage.run(0.1);
    // Of each kind, some whose turns are different.
    let some = |first: usize| props[first..].iter().copied().step_by(64).take(4);
    for prop in some(0) {
        stage.graph_mut()[prop].set_position(v(-20.0, 1.0, 0.0));
    }
    some(1).for_each(|prop| stage.launch(prop, v(0.0, 60.0, 0.0)));
    some(2).for_each(|prop| stage.script::<Whalium>(prop).request_reset());
    let frozen = Moveability::Static;
    some(3).for_each(|prop| *stage.script::<Whalium>(prop).moveability = frozen);
    stage.tick();
    for prop in some(2) {
        assert_eq!(
            stage.prop_events(prop),
            [EventKind::Reset(ResetCause::Requested)]
        );
    }
    stage.run(3.0 * stage.dt);
    for prop in some(3) {
        assert_eq!(
            stage.prop_events(prop),
            [EventKind::MoveabilityChanged(frozen)]
        );
    }
    for prop in some(0) {
        assert_eq!(
            stage.prop_events(prop),
            [EventKind::Reset(ResetCause::Zone(zone))]
        );
    }
    stage.tick();
    for prop in some(1) {
        assert_eq!(
            stage.prop_events(prop),
            [EventKind::Reset(ResetCause::Zone(sheet))]
        );
    }
}

#[test]
fn a_glove_in_a_crowd_lights_what_is_in_range_and_in_the_group_and_nothing_else() {
    let mut stage = Stage::with_floor();
    let props = yard(&mut stage);
    stage.tick();
    let (outsider, bolted) = (props[35 * 17 + 15], props[35 * 17 + 14]);
    let collider = shape::colliders(stage.graph(), outsider).next().unwrap().0;
    let mut groups = stage.graph()[collider].collision_groups();
    groups.memberships.0 = 1;
    stage.graph_mut()[collider].set_collision_groups(groups);
    stage
        .script::<Whalium>(bolted)
        .set_moveability(Moveability::Static);
    let wearer = stage.wearer(v(17.5, 0.0, 17.5));
    // The first search uses the engine's index, and finds enough for the next ones not to.
    stage.watch(0.05, |stage| {
        let hand = stage.position(wearer.glove);
        for &prop in &props {
            let gaps = (stage.position(prop) - hand).map(|gap| (gap.abs() - 0.25).max(0.0));
            let expected = gaps.norm() <= 8.0 && prop != outsider && prop != bolted;
            assert_eq!(
                stage.script::<Whalium>(prop).highlight().is_some(),
                expected
            );
        }
    });
}
