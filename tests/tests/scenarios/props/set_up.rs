//! Objects with several parts, and set-ups that are wrong.

use fyrox::scene::{
    pivot::PivotBuilder,
    rigidbody::{RigidBodyBuilder, RigidBodyType},
};
use tests::{
    stage::{add_box, at},
    *,
};
use whalium::*;

#[test]
fn two_scripts_on_one_object_each_govern_their_own_part() {
    let mut stage = Stage::with_floor();
    let wearer = stage.wearer(Vec3::zeros());
    let object = PivotBuilder::new(at("Object", Vec3::zeros())).build(stage.graph_mut());
    let [near, far] = [
        (4.0, Moveability::AlwaysMoveable),
        (12.0, Moveability::StaticUntilInfluenced),
    ]
    .map(|(z, mode)| {
        let part = add_box(
            stage.graph_mut(),
            "Part",
            v(0.0, 1.0, z),
            Vec3::repeat(0.5),
            RigidBodyType::Dynamic,
        );
        let mut script = Whalium::default();
        (*script.body, *script.moveability) = (part, mode);
        stage.graph_mut().link_nodes(part, object);
        stage.graph_mut()[object].add_script(script);
        part
    });
    stage.run(1.0);
    stage.grab(wearer, near);
    assert_eq!(stage.position(far), v(0.0, 1.0, 12.0));
    let events = stage.all_prop_events();
    assert!(
        events.len() > 3
            && events
                .iter()
                .all(|event| event.node == object.to_base::<Node>() && event.part == near)
    );
    let lit: Vec<_> = stage.graph()[object]
        .try_get_scripts::<Whalium>()
        .map(Whalium::highlight)
        .collect();
    assert_eq!(lit, [Some(Highlight::Held), None]);
}

#[test]
fn each_bad_set_up_gives_one_message_with_the_node_and_the_fix_and_the_game_goes_on() {
    let mut stage = Stage::with_floor();
    let wearer = stage.wearer(Vec3::zeros());
    PivotBuilder::new(at("Ghost", Vec3::zeros()).with_script(Whalium::default()))
        .build(stage.graph_mut());
    stage.run(0.2);
    stage.expect_log(&["Ghost", "`body`", "RigidBody"]);
    RigidBodyBuilder::new(at("Hollow", Vec3::zeros()).with_script(Whalium::default()))
        .build(stage.graph_mut());
    stage.run(0.2);
    stage.expect_log(&["Hollow", "add a Collider"]);
    let doubled = stage.prop(0.0, 3.0, Mass::Light);
    stage.graph_mut()[doubled].add_script(Whalium::default());
    stage.run(0.2);
    stage.expect_log(&["Crate", "already", "remove one"]);
    for (index, mass) in [0.0, -3.0, f32::NAN, f32::INFINITY].into_iter().enumerate() {
        let prop = stage.prop(3.0 + index as f32, 0.0, Mass::Custom(mass));
        stage.run(0.2);
        stage.expect_log(&["Crate", "`mass`", "kilograms"]);
        assert_in!(stage.position(prop).y, 0.24..0.26);
    }
    let mut room = StreamedRoom::default();
    *room.prefab = "data/no_room.rgs".into();
    PivotBuilder::new(at("Annex", Vec3::zeros()).with_script(room)).build(stage.graph_mut());
    stage.run(0.2);
    stage.expect_log(&["Annex", "`prefab`", "no_room.rgs"]);
    stage.grab(wearer, doubled);
}

#[test]
fn wild_figures_on_a_glove_a_pearl_or_a_zone_reach_no_body() {
    for figure in [0.0, -5.0, 1e30, f32::NAN] {
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop(0.0, 3.0, Mass::Light),
        );
        let pearl = stage.pearl(PearlKind::Pull, v(2.0, 2.0, 3.0));
        stage.grab(wearer, prop);
        let glove = stage.glove(wearer);
        (
            glove.hold.hertz,
            glove.hold.strength,
            glove.hold.nearest,
            glove.throw.min_speed,
            *glove.range,
        ) = (figure, figure, figure, figure, figure);
        glove.hold.offset = Vec3::repeat(figure);
        let script = stage.script::<Pearl>(pearl);
        (
            *script.radius,
            *script.force,
            *script.cutoff_radius,
            *script.max_acceleration,
        ) = (figure, figure, figure, figure);
        stage.zone(v(50.0, 50.0, 0.0), ZoneShape::Box, Vec3::repeat(figure));
        stage.activate(pearl);
        stage.tell(wearer, GloveIntent::Reach(figure));
        stage.run(0.3);
        stage.tell(wearer, GloveIntent::Throw);
        assert_in!(
            stage.peak(0.5, |stage| stage.speed(prop)),
            0.0..1000.0,
            "with {figure}"
        );
    }
}

#[test]
fn a_second_glove_pearl_or_zone_on_a_node_gives_one_message_and_the_first_runs_once() {
    let mut stage = Stage::with_floor();
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
    );
    stage.graph_mut()[wearer.glove].add_script(Glove::default());
    stage.grab(wearer, prop);
    stage.expect_log(&["Glove", "second", "node of its own"]);
    stage.send(wearer.glove, GloveIntent::StartCharge);
    stage.run(0.4);
    assert_in!(stage.glove(wearer).charge().unwrap(), 0.47..0.53);

    let pearls = at("Bag", Vec3::y())
        .with_script(Pearl::default())
        .with_script(Pearl::default());
    PivotBuilder::new(pearls).build(stage.graph_mut());
    stage.run(0.2);
    stage.expect_log(&["Bag", "second Pearl"]);
    let zone = stage.zone(Vec3::x() * 9.0, ZoneShape::Box, Vec3::repeat(1.0));
    stage.graph_mut()[zone].add_script(ResetZone::default());
    stage.run(0.2);
    stage.expect_log(&["Zone", "second ResetZone"]);
}

#[test]
fn a_body_has_its_own_type_back_when_the_script_is_removed() {
    use fyrox::scene::rigidbody::RigidBodyType::{Dynamic, Static};
    for (own, mode) in [
        (Dynamic, Moveability::Static),
        (Static, Moveability::AlwaysMoveable),
    ] {
        let mut stage = Stage::with_floor();
        let prop = stage.prop_with(v(0.0, 5.0, 0.0), |script| *script.moveability = mode);
        stage.graph_mut()[prop].set_body_type(own);
        stage.run(0.1);
        stage.save_and_load();
        stage.run(0.1);
        stage.graph_mut()[prop].remove_all_scripts();
        stage.run(2.0);
        assert_eq!(
            (
                stage.graph()[prop].body_type(),
                stage.position(prop).y < 0.3
            ),
            (own, own == Dynamic)
        );
    }
}
