//! Props behave the same in a crowd as among a few.

use knockabout_support::scene::shape;
use tests::{props::*, *};
use whalium::*;

/// Yards of 16 props and of 1,225.
const SIDES: [usize; 2] = [4, 35];

/// A square of crates a metre apart, from the origin towards +X and +Z.
fn yard(stage: &mut Stage, side: usize) -> Vec<Prop> {
    let place = |index: usize| ((index % side) as f32, (index / side) as f32);
    let places = (0..side * side).map(place);
    places.map(|(x, z)| stage.prop(x, z, Mass::Light)).collect()
}

fn leave_group(stage: &mut Stage, prop: Prop) {
    let collider = shape::colliders(stage.graph(), prop).next().unwrap().0;
    let mut groups = stage.graph()[collider].collision_groups();
    groups.memberships.0 = 1;
    stage.graph_mut()[collider].set_collision_groups(groups);
}

#[test]
fn a_change_to_a_sleeping_prop_is_seen_at_once_at_any_number_of_props() {
    for side in SIDES {
        let mut stage = Stage::with_floor();
        let props = yard(&mut stage, side);
        let zone = stage.zone(v(-20.0, 1.0, 0.0), ZoneShape::Box, Vec3::repeat(3.0));
        let sheet = stage.zone(v(17.0, 2.0, 17.0), ZoneShape::Box, v(40.0, 0.01, 40.0));
        stage.until(5.0, |stage| {
            props.iter().all(|&prop| stage.graph()[prop].is_sleeping())
        });
        stage.run(0.1);
        // Four for each kind of change, from all over the yard.
        let some = |first: usize| {
            props[first..]
                .iter()
                .copied()
                .step_by(props.len() / 4)
                .take(4)
        };
        let assert_told = |stage: &mut Stage, first: usize, event: EventKind| {
            for prop in some(first) {
                assert_eq!(stage.prop_events(prop), [event], "among {}", props.len());
            }
        };
        for prop in some(0) {
            stage.graph_mut()[prop].set_position(v(-20.0, 1.0, 0.0));
        }
        some(1).for_each(|prop| stage.launch(prop, v(0.0, 60.0, 0.0)));
        some(2).for_each(|prop| stage.script::<Whalium>(prop).request_reset());
        let frozen = Moveability::Static;
        some(3).for_each(|prop| *stage.script::<Whalium>(prop).moveability = frozen);
        stage.tick();
        assert_told(&mut stage, 0, EventKind::Reset(ResetCause::Zone(zone)));
        assert_told(&mut stage, 2, EventKind::Reset(ResetCause::Requested));
        assert_told(&mut stage, 3, EventKind::MoveabilityChanged(frozen));
        // At a metre a tick, those that were launched pass the sheet in the next step.
        stage.run(2.0 * stage.dt);
        assert_told(&mut stage, 1, EventKind::Reset(ResetCause::Zone(sheet)));
    }
}

#[test]
fn a_glove_in_a_crowd_lights_what_is_in_range_and_in_the_group_and_nothing_else() {
    let mut stage = Stage::with_floor();
    let props = yard(&mut stage, 35);
    stage.tick();
    let (outsider, bolted) = (props[35 * 17 + 15], props[35 * 17 + 14]);
    leave_group(&mut stage, outsider);
    stage
        .script::<Whalium>(bolted)
        .set_moveability(Moveability::Static);
    let wearer = stage.wearer(v(17.5, 0.0, 17.5));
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

#[test]
fn a_prop_that_leaves_the_group_goes_dark_in_the_next_tick_at_any_number_of_props() {
    for side in SIDES {
        let mut stage = Stage::with_floor();
        let props = yard(&mut stage, side);
        stage.wearer(v(1.5, 0.0, 1.5));
        stage.run(0.1);
        for &prop in &props[..4] {
            assert!(stage.script::<Whalium>(prop).highlight().is_some());
            leave_group(&mut stage, prop);
            stage.tick();
            assert_eq!(stage.script::<Whalium>(prop).highlight(), None, "{side}");
        }
    }
}

#[test]
fn a_sleeping_prop_may_be_removed_just_before_a_pearl_lands_among_hundreds() {
    let mut stage = Stage::with_floor();
    let props = yard(&mut stage, 35);
    let pearl = stage.pearl(PearlKind::Pull, v(17.0, 1.0, 17.0));
    (
        *stage.script::<Pearl>(pearl).radius,
        *stage.script::<Pearl>(pearl).force,
    ) = (10.0, 1.0);
    let influenced = |stage: &Stage| {
        let scripts = stage
            .graph()
            .linear_iter()
            .filter_map(|node| node.try_get_script::<Whalium>());
        scripts.filter(|script| script.influence().any()).count()
    };
    stage.activate(pearl);
    stage.run(0.1);
    let before = influenced(&stage);
    assert_in!(before, 300..400);
    stage.script::<Pearl>(pearl).send(PearlIntent::Recall);
    stage.until(6.0, |stage| {
        props.iter().all(|&prop| stage.graph()[prop].is_sleeping())
    });
    stage
        .script::<Pearl>(pearl)
        .send(PearlIntent::Throw(Vec3::y()));
    stage.activate(pearl);
    stage.graph_mut().remove_node(props[35 * 17 + 16]);
    stage.run(0.1);
    assert_eq!(influenced(&stage), before - 1);
}

#[test]
fn a_scene_that_shrinks_to_one_collider_does_not_hang_the_glove() {
    let mut stage = Stage::void();
    stage.wall(v(0.0, 1.0, 3.0), Vec3::repeat(0.5));
    let base = tests::stage::at("Glove", v(0.0, 1.0, 0.0)).with_script(Glove::default());
    let glove = fyrox::scene::pivot::PivotBuilder::new(base).build(stage.graph_mut());
    let crates = [-1.0, 1.0].map(|x| stage.prop(x, 3.0, Mass::Light));
    stage.run(0.5);
    crates
        .into_iter()
        .for_each(|prop| stage.graph_mut().remove_node(prop));
    stage.run(0.5);
    let next = stage.prop_with(v(0.0, 1.0, 2.0), |_| {});
    stage.until(0.1, |stage| {
        stage.script::<Glove>(glove).aimed() == Some(next)
    });
}
