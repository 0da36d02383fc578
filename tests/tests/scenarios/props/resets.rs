//! The ways home.

use fyrox::scene::{joint::JointParams, pivot::PivotBuilder, rigidbody::RigidBodyType};
use knockabout_support::scene::shape;
use tests::{
    props::*,
    stage::{add_box, at},
    *,
};
use whalium::*;

fn resets(stage: &mut Stage, prop: Prop) -> Vec<ResetCause> {
    let causes = stage
        .prop_events(prop)
        .into_iter()
        .filter_map(|event| match event {
            EventKind::Reset(cause) => Some(cause),
            _ => None,
        });
    causes.collect()
}

#[track_caller]
fn assert_home(stage: &mut Stage, prop: Prop, home: Vec3) {
    assert_in!((stage.position(prop) - home).norm(), 0.0..0.01);
    assert_in!(
        stage.speed(prop) + stage.graph()[prop].ang_vel().norm(),
        0.0..0.2
    );
    assert_in!(
        stage.graph()[prop].local_transform().rotation().angle(),
        0.0..0.01
    );
    assert_eq!(stage.script::<Whalium>(prop).holder(), None);
}

#[test]
fn a_falling_spinning_held_or_clumped_prop_comes_home_still_and_released() {
    let mut stage = Stage::with_floor();
    let (wearer, first, second) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 4.0, Mass::Light),
        stage.prop(3.0, 4.0, Mass::Light),
    );
    stage.launch(first, v(1.0, 6.0, 0.0));
    stage.graph_mut()[first].set_ang_vel(v(9.0, 5.0, 7.0));
    stage.run(0.9);
    stage.script::<Whalium>(first).request_reset();
    stage.tick();
    assert_home(&mut stage, first, v(0.0, 0.25, 4.0));
    for (taken, home, stays) in [
        (second, v(3.0, 0.25, 4.0), true),
        (first, v(0.0, 0.25, 4.0), false),
    ] {
        if !stage.holds(wearer, first) {
            stage.grab(wearer, first);
        }
        stage.grab(wearer, second);
        stage.script::<Whalium>(taken).request_reset();
        stage.run(0.3);
        assert_home(&mut stage, taken, home);
        assert_eq!(stage.glove(wearer).held().count(), usize::from(stays));
    }
}

#[test]
fn a_reset_restores_parent_mode_flags_and_collision_even_after_a_save() {
    let mut stage = Stage::with_floor();
    let shelf = PivotBuilder::new(at("Shelf", v(5.0, 0.0, 0.0))).build(stage.graph_mut());
    let prop = stage.prop_with(v(0.0, 2.0, 0.0), |script| {
        *script.moveability = Moveability::StaticUntilInfluenced
    });
    stage.graph_mut().link_nodes(prop, shelf);
    stage.run(0.1);
    let (settings, collider, root) = (
        stage.settings_of(prop),
        shape::colliders(stage.graph(), prop).next().unwrap().0,
        stage.graph().get_root(),
    );
    stage
        .script::<Whalium>(prop)
        .set_moveability(Moveability::AlwaysMoveable);
    *stage.script::<Whalium>(prop).no_pick_up = true;
    stage.graph_mut().link_nodes(prop, root);
    let mut groups = stage.graph()[collider].collision_groups();
    groups.filter.0 = 0b101;
    stage.graph_mut()[collider].set_collision_groups(groups);
    stage.run(1.5);
    stage.save_and_load();
    stage.run(0.1);
    stage.script::<Whalium>(prop).request_reset();
    stage.run(0.5);
    assert_home(&mut stage, prop, v(5.0, 2.0, 0.0));
    assert_eq!(
        (stage.graph()[prop].parent(), stage.settings_of(prop)),
        (shelf.to_base(), settings)
    );
    let script = stage.script::<Whalium>(prop);
    assert_eq!(
        (*script.moveability, *script.no_pick_up),
        (Moveability::StaticUntilInfluenced, false)
    );
}

#[test]
fn a_fast_prop_cannot_skip_a_thin_zone_and_one_that_passes_beside_it_is_left_alone() {
    for (shape, size) in [
        (ZoneShape::Box, v(2.0, 2.0, 0.1)),
        (ZoneShape::Sphere, Vec3::repeat(0.1)),
    ] {
        for (rate, x) in [(60.0, 0.0), (30.0, 0.0), (30.0, 1.5)] {
            let mut stage = Stage::void();
            stage.dt = 1.0 / rate;
            let zone = stage.zone(
                v(0.0, 0.0, 6.0 + 0.3 * f32::from(rate == 60.0)),
                shape,
                size,
            );
            let prop = stage.prop_with(v(x, 0.0, 0.0), |_| {});
            stage.graph_mut()[prop].set_gravity_scale(0.0);
            stage.launch(prop, v(0.0, 0.0, 40.0));
            stage.run(0.5);
            assert_eq!(
                resets(&mut stage, prop),
                Vec::from_iter((x == 0.0).then_some(ResetCause::Zone(zone))),
                "{shape:?} at {rate} Hz"
            );
        }
    }
}

#[test]
fn a_fall_resets_after_the_delay_unless_it_has_no_floor_set() {
    let mut stage = Stage::void();
    let prop = stage.prop_with(Vec3::zeros(), |script| {
        (*script.reset_below, *script.reset_delay) = (Some(-4.9), 0.5)
    });
    let endless = stage.prop_with(v(3.0, 0.0, 0.0), |script| *script.reset_below = None);
    assert_in!(
        stage.until(3.0, |stage| resets(stage, prop) == [ResetCause::Fell]),
        1.48..1.56
    );
    stage.run(5.0);
    assert_eq!(resets(&mut stage, endless), []);
}

#[test]
fn overlapping_zones_make_one_reset_and_a_zone_notices_a_frozen_prop() {
    let mut stage = Stage::with_floor();
    let zones = [0.0, 0.1].map(|x| stage.zone(v(x, 0.5, 3.0), ZoneShape::Box, Vec3::repeat(1.0)));
    let (prop, frozen) = (
        stage.prop(0.0, 0.0, Mass::Light),
        stage.prop_with(v(9.0, 3.0, 0.0), |script| {
            *script.moveability = Moveability::Static
        }),
    );
    stage.launch(prop, v(0.0, 0.0, 9.0));
    stage.run(3.0);
    assert_eq!(
        (
            resets(&mut stage, prop).len(),
            resets(&mut stage, frozen).len()
        ),
        (1, 0)
    );
    stage.graph_mut()[frozen].set_position(v(0.0, 0.5, 3.0));
    stage.run(0.1);
    assert_home(&mut stage, frozen, v(9.0, 3.0, 0.0));
    stage.graph_mut()[zones[0]].set_position(v(9.0, 3.0, 0.0));
    stage.run(1.0);
    assert_eq!(resets(&mut stage, frozen).len(), 2);
}

#[test]
fn a_home_inside_a_zone_gives_one_warning_and_no_loop() {
    let mut stage = Stage::with_floor();
    let (prop, _) = (
        stage.prop(0.0, 0.0, Mass::Light),
        stage.zone(Vec3::zeros(), ZoneShape::Sphere, Vec3::repeat(2.0)),
    );
    stage.run(1.0);
    stage.expect_log(&["Crate", "Zone", "move one"]);
    assert_eq!(resets(&mut stage, prop), []);
    stage.launch(prop, v(6.0, 0.0, 0.0));
    stage.run(1.5);
    stage.launch(prop, v(-8.0, 0.0, 0.0));
    stage.run(2.0);
    assert_eq!(resets(&mut stage, prop).len(), 1);
    assert_home(&mut stage, prop, v(0.0, 0.25, 0.0));
}

#[test]
fn an_occupied_home_gives_one_warning_and_no_launch() {
    let mut stage = Stage::with_floor();
    let prop = stage.prop(0.0, 0.0, Mass::Light);
    stage.launch(prop, v(5.0, 0.0, 0.0));
    stage.run(1.5);
    let squatter = add_box(
        stage.graph_mut(),
        "Squatter",
        v(0.05, 0.25, 0.0),
        Vec3::repeat(0.5),
        RigidBodyType::Dynamic,
    );
    stage.run(0.1);
    stage.script::<Whalium>(prop).request_reset();
    assert_in!(
        stage.peak(2.0, |stage| stage.speed(prop).max(stage.speed(squatter))),
        0.0..1.5
    );
    assert_in!((stage.position(prop) - v(0.0, 0.75, 0.0)).norm(), 0.0..0.03);
    assert_eq!(resets(&mut stage, prop), [ResetCause::Requested]);
    stage.expect_log(&["Crate", "Squatter"]);
}

#[test]
fn a_required_prop_comes_back_each_time_that_it_is_destroyed_and_another_does_not() {
    for required in [true, false] {
        let mut stage = Stage::with_floor();
        let mut prop = stage.instance("data/prefabs/light_crate.rgs", v(1.0, 0.25, 2.0));
        *stage.script::<Whalium>(prop).required = required;
        stage.run(0.1);
        let nodes = stage.graph().node_count();
        for _ in 0..2 {
            stage.launch(prop.to_variant(), v(4.0, 0.0, 0.0));
            stage.run(0.5);
            stage.save_and_load();
            stage.run(0.1);
            stage.graph_mut().remove_node(prop);
            stage.run(1.0);
            let events = stage.all_prop_events();
            assert_eq!(events.len(), usize::from(required));
            let Some(event) = events.first() else { break };
            assert_eq!(
                (event.kind, stage.graph().node_count()),
                (EventKind::Reset(ResetCause::Destroyed), nodes)
            );
            prop = event.node;
            assert_home(&mut stage, event.part, v(1.0, 0.25, 2.0));
        }
    }
}

#[test]
fn a_destroyed_prop_waits_out_its_delay_and_a_save_meanwhile_does_not_lose_it() {
    for saved in [false, true] {
        let mut stage = Stage::with_floor();
        stage.wearer(v(0.0, 0.0, -20.0));
        let prop = stage.prop_with(v(1.0, 0.25, 2.0), |script| {
            (*script.required, *script.reset_delay) = (true, 1.0);
        });
        stage.run(0.1);
        stage.graph_mut().remove_node(prop);
        stage.run(0.9);
        assert!(stage.all_prop_events().is_empty());
        if saved {
            stage.save_and_load();
        }
        stage.run(0.3);
        let events = stage.all_prop_events();
        assert_eq!(events.len(), 1, "saved: {saved}");
        assert_eq!(events[0].kind, EventKind::Reset(ResetCause::Destroyed));
        assert_home(&mut stage, events[0].part, v(1.0, 0.25, 2.0));
    }
}

#[test]
fn jointed_parts_reset_together() {
    let mut stage = Stage::with_floor();
    let [first, second, apart] = [0.0, 0.8, 5.0].map(|x| stage.prop(x, 0.0, Mass::Light));
    let plain = add_box(
        stage.graph_mut(),
        "Tag",
        v(1.6, 0.25, 0.0),
        Vec3::repeat(0.5),
        RigidBodyType::Dynamic,
    );
    add_joint(
        stage.graph_mut(),
        v(0.4, 0.25, 0.0),
        [first, second],
        JointParams::default(),
    );
    add_joint(
        stage.graph_mut(),
        v(1.2, 0.25, 0.0),
        [second, plain],
        JointParams::default(),
    );
    stage.run(0.1);
    [first, second, apart]
        .into_iter()
        .for_each(|prop| stage.launch(prop, v(0.0, 3.0, 5.0)));
    stage.run(4.0);
    stage.script::<Whalium>(first).request_reset();
    stage.run(0.5);
    assert_home(&mut stage, second, v(0.8, 0.25, 0.0));
    assert_in!(
        (stage.position(plain) - v(1.6, 0.25, 0.0)).norm(),
        0.0..0.01
    );
    assert_eq!(
        [first, second, apart].map(|prop| resets(&mut stage, prop)),
        [
            vec![ResetCause::Requested],
            vec![ResetCause::Jointed],
            vec![]
        ]
    );
}

#[test]
fn a_reset_that_is_asked_for_or_waits_out_its_delay_survives_a_save() {
    for wait in [0.0, 0.6] {
        let mut stage = Stage::with_floor();
        let prop = stage.prop_with(v(0.0, 0.25, 0.0), |script| *script.reset_delay = 1.0);
        stage.tick();
        stage.launch(prop, v(4.0, 0.0, 0.0));
        stage.script::<Whalium>(prop).request_reset();
        stage.run(wait);
        stage.save_and_load();
        let rest = stage.until(2.0, |stage| resets(stage, prop) == [ResetCause::Requested]);
        assert_in!(wait + rest, 0.99..1.05);
        assert_home(&mut stage, prop, v(0.0, 0.25, 0.0));
        stage.save_and_load();
        stage.run(1.2);
        assert_eq!(resets(&mut stage, prop), []);
    }
}

#[test]
fn a_required_prop_that_is_removed_again_as_it_comes_back_still_comes_back_once() {
    for gap in 1..4 {
        let mut stage = Stage::with_floor();
        stage.prop_with(v(0.0, 0.25, 0.0), |script| *script.required = true);
        let crates = |stage: &Stage| -> Vec<Prop> {
            let nodes = stage.graph().pair_iter();
            let named = nodes.filter(|(_, node)| node.name() == "Crate");
            named.map(|(node, _)| node.to_variant()).collect()
        };
        for _ in 0..3 {
            stage.run(gap as f32 * stage.dt);
            let found = crates(&stage);
            assert_eq!(found.len(), 1, "after {gap} ticks");
            stage.graph_mut().remove_node(found[0]);
        }
        stage.run(0.5);
        let found = crates(&stage);
        assert_eq!(found.len(), 1, "after {gap} ticks");
        assert_home(&mut stage, found[0], v(0.0, 0.25, 0.0));
    }
}

#[test]
fn a_zone_that_spares_travellers_resets_only_the_others() {
    let mut stage = Stage::with_floor();
    let zone = stage.zone(v(0.0, 1.0, 3.0), ZoneShape::Box, v(10.0, 4.0, 0.2));
    *stage.script::<ResetZone>(zone).spares_travellers = true;
    let [local, traveller] = [(-2.0, false), (2.0, true)].map(|(x, travels)| {
        stage.prop_with(v(x, 0.25, 0.0), |script| {
            *script.travel_between_streaming_levels = travels
        })
    });
    stage.run(0.1);
    for prop in [local, traveller] {
        stage.launch(prop, v(0.0, 3.0, 8.0));
    }
    stage.run(2.0);
    assert_eq!(resets(&mut stage, local), [ResetCause::Zone(zone)]);
    assert_eq!(resets(&mut stage, traveller), []);
    assert_in!(stage.position(traveller).z, 4.0..20.0);
}

#[test]
fn a_prop_whose_home_is_inside_a_block_is_set_down_clear_of_it_or_waits() {
    let kinds = [RigidBodyType::Static, RigidBodyType::KinematicPositionBased];
    for (kind, room) in kinds
        .into_iter()
        .flat_map(|kind| ["open", "low", "full"].map(|room| (kind, room)))
    {
        let mut stage = Stage::with_floor();
        let prop = stage.prop(0.0, 0.0, Mass::Light);
        stage.run(0.1);
        stage.graph_mut()[prop].set_position(v(20.0, 0.25, 0.0));
        let size = if room == "full" {
            v(30.0, 2.0, 30.0)
        } else {
            Vec3::repeat(2.0)
        };
        let block = add_box(stage.graph_mut(), "Block", v(0.0, 1.0, 0.0), size, kind);
        if room != "open" {
            stage.wall(v(0.0, 2.2, 0.0), v(30.0, 0.2, 30.0));
        }
        stage.run(0.1);
        stage.script::<Whalium>(prop).request_reset();
        stage.run(2.0);
        let (place, outcome) = match room {
            "open" => (v(0.0, 2.25, 0.0), "clear of it"),
            "low" => (v(0.0, 0.25, 1.3), "clear of it"),
            _ => (v(20.0, 0.25, 0.0), "waits"),
        };
        assert_in!(
            (stage.position(prop) - place).norm(),
            0.0..0.06,
            "{kind:?}, {room}"
        );
        stage.expect_log(&["Crate", "Block", outcome]);
        if room == "full" {
            assert_eq!(resets(&mut stage, prop), []);
            stage.graph_mut().remove_node(block);
            stage.run(1.0);
            assert_home(&mut stage, prop, v(0.0, 0.25, 0.0));
        }
        assert_eq!(resets(&mut stage, prop), [ResetCause::Requested]);
    }
}

#[test]
fn props_that_share_a_home_are_stacked_when_they_are_reset_in_one_tick() {
    let mut stage = Stage::with_floor();
    let props = [3.0, 6.0].map(|x| stage.prop(x, 0.0, Mass::Light));
    for prop in props {
        stage
            .script::<Whalium>(prop)
            .set_home(v(0.0, 0.25, 0.0), yaw(0.0));
        stage.script::<Whalium>(prop).request_reset();
    }
    stage.run(1.0);
    assert_in!(
        (stage.position(props[1]) - v(0.0, 0.75, 0.0)).norm(),
        0.0..0.02
    );
    stage.expect_log(&["in its home"]);
}

#[test]
fn in_a_clone_of_a_scene_in_play_the_homes_stay_where_they_were() {
    for same_handles in [true, false] {
        let mut stage = Stage::with_floor();
        let gone = stage.wall(v(9.0, 0.0, 9.0), Vec3::repeat(1.0));
        let shelf = PivotBuilder::new(at("Shelf", v(1.0, 0.0, 0.0))).build(stage.graph_mut());
        let prop = stage.prop(0.0, 2.0, Mass::Light);
        stage.graph_mut().link_nodes(prop, shelf);
        stage.graph_mut().remove_node(gone);
        stage.run(0.1);
        stage.launch(prop, v(5.0, 0.0, 0.0));
        stage.run(1.5);
        let scene = &stage.headless.engine.scenes[stage.scene];
        let (clone, map) = scene.clone_ex(
            scene.graph.get_root(),
            same_handles,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        stage.scene = stage.headless.add(clone);
        let prop: Prop = map.inner()[&prop.to_base()].to_variant();
        stage.run(0.1);
        stage.script::<Whalium>(prop).request_reset();
        stage.run(0.1);
        assert_home(&mut stage, prop, v(1.0, 0.25, 2.0));
    }
}
