//! Weight classes and moveability.

use fyrox::scene::{
    base::BaseBuilder,
    collider::{ColliderBuilder, ColliderShape, GeometrySource},
    mesh::{
        MeshBuilder,
        surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
    },
    rigidbody::RigidBodyType,
};
use knockabout_support::scene::shape;
use tests::{props::Prop, stage::add_box, *};
use whalium::{Moveability::*, *};

const MODES: [Moveability; 4] = [
    AlwaysMoveable,
    NotPushableByCharacter,
    Static,
    StaticUntilInfluenced,
];

/// Its mass in kilograms, from the speed that an impulse gives it.
fn weigh(stage: &mut Stage, prop: Prop) -> f32 {
    stage.run(0.1);
    let before = stage.graph()[prop].lin_vel().x;
    stage.graph_mut()[prop].apply_impulse(v(10.0, 0.0, 0.0));
    stage.tick();
    10.0 / (stage.graph()[prop].lin_vel().x - before)
}

#[test]
fn a_class_is_the_true_total_whatever_the_shapes_and_densities() {
    for (mass, kilograms) in [
        (Mass::Light, 5.0),
        (Mass::Medium, 25.0),
        (Mass::Heavy, 100.0),
        (Mass::Custom(0.4), 0.4),
    ] {
        for density in [None, Some(0.0), Some(30.0), Some(7800.0)] {
            let mut stage = Stage::void();
            let prop = stage.prop(0.0, 0.0, mass);
            let graph = stage.graph_mut();
            let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(
                fyrox::core::algebra::Matrix4::new_scaling(1.5),
            ));
            let mesh = MeshBuilder::new(BaseBuilder::new())
                .with_surfaces(vec![SurfaceBuilder::new(cube).build()])
                .build(graph);
            graph.link_nodes(mesh, prop);
            let from_mesh = (mass == Mass::Medium)
                .then(|| ColliderShape::trimesh(vec![GeometrySource(mesh.to_base())]));
            for shape in [ColliderShape::ball(0.8), ColliderShape::cylinder(0.5, 0.4)]
                .into_iter()
                .chain(from_mesh)
            {
                let collider = ColliderBuilder::new(BaseBuilder::new())
                    .with_shape(shape)
                    .with_density(density)
                    .build(graph);
                graph.link_nodes(collider, prop);
            }
            assert_in!(
                weigh(&mut stage, prop) / kilograms,
                0.99..1.01,
                "{mass:?} at {density:?}"
            );
            stage
                .script::<Whalium>(prop)
                .mass
                .set_value_and_mark_modified(Mass::Custom(12.0));
            assert_in!(
                weigh(&mut stage, prop) / 12.0,
                0.99..1.01,
                "{mass:?} at {density:?}, changed"
            );
        }
    }
}

#[test]
fn a_collider_that_is_added_later_leaves_the_total_as_it_was() {
    let mut stage = Stage::void();
    let prop = stage.prop(0.0, 0.0, Mass::Light);
    stage.run(0.1);
    let handle = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::ball(0.4))
        .with_density(Some(50.0))
        .build(stage.graph_mut());
    stage.graph_mut().link_nodes(handle, prop);
    assert_in!(weigh(&mut stage, prop), 4.95..5.05);
}

#[test]
fn the_project_file_sets_the_presets_and_the_group() {
    let mut stage = Stage::void();
    std::fs::write(ProjectSettings::PATH, "(light_mass: 8, whalium_group: 4)").unwrap();
    let prop = stage.prop(0.0, 0.0, Mass::Light);
    let collider = shape::colliders(stage.graph(), prop).next().unwrap().0;
    let mut groups = stage.graph()[collider].collision_groups();
    groups.memberships.0 = 1;
    stage.graph_mut()[collider].set_collision_groups(groups);
    let mass = weigh(&mut stage, prop);
    std::fs::remove_file(ProjectSettings::PATH).unwrap();
    assert_in!(mass, 7.92..8.08);
    assert_eq!(
        stage.graph()[collider].collision_groups().memberships.0,
        0b10001
    );
}

#[test]
fn a_project_file_that_is_broken_at_the_start_is_reported_once_and_taken_up_when_it_is_mended() {
    let mut stage = Stage::void();
    std::fs::write(ProjectSettings::PATH, "(light_mass: 8,5)").unwrap();
    let prop = stage.prop(0.0, 0.0, Mass::Light);
    // A change counts once the file has been left alone for 0.1 s.
    let mut weigh_later = |text| {
        stage.tick();
        std::fs::write(ProjectSettings::PATH, text).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(300));
        weigh(&mut stage, prop)
    };
    let masses = ["(light_mass: 8,5)", "(light_mass: 8.5)"].map(&mut weigh_later);
    std::fs::remove_file(ProjectSettings::PATH).unwrap();
    stage.expect_log(&["project.whalium:1:15", "decimal comma"]);
    assert_in!(masses[0], 4.95..5.05);
    assert_in!(masses[1], 8.42..8.58);
}

/// Asserts all that tells a mode from the others, on a prop that is on the floor at +Z.
#[track_caller]
fn assert_behaves_as(
    stage: &mut Stage,
    wearer: props::Wearer,
    prop: Prop,
    mode: Moveability,
    what: &str,
) {
    let start = stage.position(prop);
    assert_eq!(
        stage.script::<Whalium>(prop).highlight().is_some(),
        mode != Static,
        "{what}"
    );
    let walker = stage.capsule(v(start.x - 1.2, 0.0, start.z));
    stage.walk(walker, v(2.0, 0.0, 0.0), 1.0);
    let pushed = stage.position(prop).x - start.x;
    assert_in!(
        pushed,
        if mode == AlwaysMoveable {
            0.5..9.0
        } else {
            -0.002..0.002
        },
        "{what}"
    );
    assert_in!(
        stage.position(prop).x - stage.position(walker).x,
        0.45..2.0,
        "{what}"
    );
    stage.graph_mut().remove_node(walker);
    stage.run(0.5);

    let start = stage.position(prop);
    let ram = stage.prop(start.x - 1.0, start.z, Mass::Heavy);
    stage.launch(ram, v(5.0, 0.0, 0.0));
    stage.run(0.3);
    stage.graph_mut().remove_node(ram);
    stage.run(1.2);
    assert_eq!(
        (stage.position(prop) - start).norm() > 0.1,
        matches!(mode, AlwaysMoveable | NotPushableByCharacter),
        "{what}"
    );

    stage.aim_at(wearer, prop);
    stage.tell(wearer, GloveIntent::Push);
    stage.tick();
    assert_eq!(stage.speed(prop) > 1.0, mode != Static, "{what}");
    assert_eq!(
        *stage.script::<Whalium>(prop).moveability,
        if mode == StaticUntilInfluenced {
            AlwaysMoveable
        } else {
            mode
        },
        "{what}"
    );
}

#[test]
fn all_twelve_changes_of_mode_work_on_a_prop_that_is_not_held() {
    for (from, to) in MODES
        .into_iter()
        .flat_map(|from| MODES.map(|to| (from, to)))
        .filter(|(from, to)| from != to)
    {
        let mut stage = Stage::with_floor();
        let wearer = stage.wearer(Vec3::zeros());
        let prop = stage.prop_with(v(0.0, 0.25, 3.0), |script| *script.moveability = from);
        stage.run(2.5);
        stage.script::<Whalium>(prop).set_moveability(to);
        stage.run(0.1);
        let changes = stage
            .prop_events(prop)
            .into_iter()
            .filter(|event| matches!(event, EventKind::MoveabilityChanged(_)));
        assert_eq!(
            changes.collect::<Vec<_>>(),
            [EventKind::MoveabilityChanged(to)]
        );
        assert_behaves_as(&mut stage, wearer, prop, to, &format!("{from:?} to {to:?}"));
    }
}

#[test]
fn all_twelve_changes_of_mode_work_with_the_glove_on_the_prop() {
    for (from, to) in MODES
        .into_iter()
        .flat_map(|from| MODES.map(|to| (from, to)))
        .filter(|(from, to)| from != to)
    {
        let what = format!("{from:?} to {to:?}");
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop(0.0, 3.0, Mass::Light),
        );
        stage.grab(wearer, prop);
        // A frozen mode ends a hold, so from there the glove is pulling on it as it changes.
        stage.script::<Whalium>(prop).set_moveability(from);
        stage.tick();
        let frozen = |mode| matches!(mode, Static | StaticUntilInfluenced);
        assert_eq!(stage.holds(wearer, prop), !frozen(from), "{what}");
        stage.script::<Whalium>(prop).set_moveability(to);
        if frozen(from) {
            stage.tell(wearer, GloveIntent::StartPull);
        }
        stage.run(0.5);
        let held = if frozen(from) {
            to != Static
        } else {
            !frozen(to)
        };
        assert_eq!(stage.holds(wearer, prop), held, "{what}");
        assert_in!(stage.position(prop).y, 1.35..1.45, "{what}");
        stage.tell(wearer, GloveIntent::Drop);
        stage.run(1.2);
        assert_in!(
            stage.position(prop).y,
            if held { 0.2..0.3 } else { 1.35..1.45 },
            "{what}"
        );
        if held {
            assert_behaves_as(
                &mut stage,
                wearer,
                prop,
                if to == StaticUntilInfluenced {
                    AlwaysMoveable
                } else {
                    to
                },
                &what,
            );
        }
    }
}

#[test]
fn a_prop_that_characters_cannot_push_rides_a_platform_and_bears_them() {
    let mut stage = Stage::void();
    let platform = add_box(
        stage.graph_mut(),
        "Platform",
        v(0.0, -0.25, 0.0),
        v(6.0, 0.5, 6.0),
        RigidBodyType::KinematicVelocityBased,
    );
    let prop = stage.prop_with(v(0.0, 0.25, 0.0), |script| {
        *script.moveability = NotPushableByCharacter
    });
    stage.run(0.3);
    stage.launch(platform, v(1.0, 0.5, 0.0));
    stage.run(2.0);
    assert_in!((stage.position(prop) - v(1.9, 1.25, 0.0)).norm(), 0.0..0.12);
    stage.launch(platform, v(0.0, 0.5, 0.0));
    stage.run(0.5);
    let rider = stage.capsule(stage.position(prop) + v(0.0, 0.4, 0.0));
    stage.run(1.0);
    assert_in!(stage.position(rider).y - stage.position(prop).y, 0.2..0.26);
}

#[test]
fn a_pearl_thaws_a_waiting_prop_and_moves_it_in_the_same_tick_but_never_a_static_one() {
    for (mode, moves) in [(StaticUntilInfluenced, true), (Static, false)] {
        let mut stage = Stage::void();
        let prop = stage.prop_with(v(3.0, 0.0, 0.0), |script| *script.moveability = mode);
        let pearl = stage.pearl(PearlKind::Pull, Vec3::zeros());
        stage.run(0.5);
        assert_eq!(stage.position(prop), v(3.0, 0.0, 0.0));
        assert_eq!(stage.script::<Whalium>(prop).highlight().is_some(), moves);
        stage.activate(pearl);
        stage.tick();
        assert_eq!(stage.position(prop).x < 2.999, moves);
    }
}

#[test]
fn five_hundred_tumbling_props_never_snap() {
    let snaps = |scripted: bool| {
        let mut stage = Stage::with_floor();
        let props: Vec<_> = (0..500)
            .map(|index| {
                let noise = |salt: f32| ((index as f32 * 12.9898 + salt).sin() * 43758.547).fract();
                let prop = stage.prop_with(
                    v(
                        (index % 25) as f32 * 6.0 - 72.0,
                        1.0,
                        (index / 25) as f32 * 6.0 - 57.0,
                    ),
                    |_| {},
                );
                let collider = shape::colliders(stage.graph(), prop).next().unwrap().0;
                stage.graph_mut()[collider].set_restitution(1.0);
                let body = &mut stage.graph_mut()[prop];
                body.set_lin_vel(v(0.0, 4.0 + 2.0 * noise(0.0), 0.0));
                body.set_ang_vel(v(noise(1.0), noise(2.0), noise(3.0)) * 5.0);
                if !scripted {
                    body.remove_all_scripts();
                }
                prop
            })
            .collect();
        // A tick's turn comes from its spin, or from the floor pushing out a corner that is in it.
        let explained = |stage: &Stage, prop: Prop| {
            let pose =
                knockabout_support::scene::space::Frame::of(stage.graph(), prop.to_base()).pose();
            let depth = -shape::Solid::of(stage.graph(), prop).bottom(&pose);
            stage.graph()[prop].ang_vel().norm() * stage.dt + depth.max(0.0) / 0.25
        };
        let state = |stage: &Stage| {
            props
                .iter()
                .map(|&prop| explained(stage, prop))
                .collect::<Vec<_>>()
        };
        let drawn = |stage: &Stage| {
            props
                .iter()
                .map(|&prop| stage.drawn(prop.to_base()).rotation)
                .collect::<Vec<_>>()
        };
        stage.run(0.1);
        let (mut last, mut spins, mut snaps) = (drawn(&stage), [state(&stage), state(&stage)], 0);
        stage.watch(10.0, |stage| {
            let now = drawn(stage);
            for index in 0..props.len() {
                // What is drawn is a tick old, so the spins of the two ticks before explain it.
                let explained = spins[0][index].max(spins[1][index]);
                snaps += usize::from(
                    knockabout_support::scene::space::angle_between(&last[index], &now[index])
                        > explained + 3.0_f32.to_radians(),
                );
            }
            (last, spins) = (now, [std::mem::take(&mut spins[1]), state(stage)]);
        });
        snaps
    };
    assert_in!(snaps(false), 5..usize::MAX);
    assert_eq!(snaps(true), 0);
}

#[test]
fn a_frozen_prop_at_exactly_180_degrees_collides_where_it_is_drawn() {
    let hit_at = |scripted: bool| {
        let mut stage = Stage::void();
        let bar = add_box(
            stage.graph_mut(),
            "Bar",
            Vec3::zeros(),
            v(4.0, 0.2, 0.2),
            RigidBodyType::KinematicPositionBased,
        );
        stage.graph_mut()[bar].set_rotation(yaw(180.0));
        if scripted {
            let mut script = Whalium::default();
            script.set_moveability(Static);
            stage.graph_mut()[bar].add_script(script);
        }
        stage.run(0.2);
        knockabout_support::scene::query::line(
            stage.graph(),
            v(1.8, 1.0, 0.0),
            v(1.8, -1.0, 0.0),
            &|_| true,
        )
        .is_some()
    };
    assert_eq!((hit_at(false), hit_at(true)), (false, true));
}
