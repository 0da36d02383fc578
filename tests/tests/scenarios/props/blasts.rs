//! Blasts on props.

use tests::*;
use whalium::*;

const CENTRE: Vec3 = Vec3::new(0.0, 0.25, 0.0);

#[test]
fn a_blast_pushes_by_weight_and_distance_and_thaws_what_waits_for_that() {
    use Moveability::*;
    let mut stage = Stage::with_floor();
    let cases = [
        (v(2.25, 0.0, 0.0), Mass::Medium, AlwaysMoveable, 8.0),
        (v(-2.25, 0.0, 0.0), Mass::Heavy, NotPushableByCharacter, 2.0),
        (v(0.0, 0.0, 2.25), Mass::Light, AlwaysMoveable, 20.0),
        (v(0.0, 0.0, -4.25), Mass::Medium, StaticUntilInfluenced, 4.0),
        (v(0.0, 2.25, 0.0), Mass::Light, Static, 0.0),
        (v(0.0, 0.0, -6.5), Mass::Light, StaticUntilInfluenced, 0.0),
    ];
    let props = cases.map(|(place, mass, mode, _)| {
        stage.prop_with(CENTRE + place, |script| {
            (*script.mass, *script.moveability) = (mass, mode)
        })
    });
    stage.until(5.0, |stage| stage.graph()[props[0]].is_sleeping());
    let mut pushed = blast(stage.graph_mut(), &Blast::new(CENTRE, 6.0, 300.0));
    pushed.sort();
    assert_eq!(pushed, props[..4]);
    stage.tick();
    for (prop, (place, _, _, speed)) in props.into_iter().zip(cases) {
        assert_in!(
            (stage.graph()[prop].lin_vel() - place.normalize() * speed).norm(),
            0.0..0.2,
            "{place:?}"
        );
    }
    assert_eq!(
        stage.prop_events(props[3]),
        [EventKind::MoveabilityChanged(AlwaysMoveable)]
    );
    assert_eq!(
        *stage.script::<Whalium>(props[5]).moveability,
        StaticUntilInfluenced
    );
}

#[test]
fn cover_shields_a_prop_if_asked_but_not_the_floor_or_the_barrel_that_the_blast_is_on() {
    for (centre, with_cover) in [(CENTRE, false), (CENTRE, true), (v(0.0, 0.0, 0.5), true)] {
        let mut stage = Stage::with_floor();
        stage.wall(v(2.0, 1.0, 0.0), v(0.1, 2.0, 2.0));
        let [hidden, open] = [3.0, -3.0].map(|x| stage.prop(x, 0.0, Mass::Light));
        stage.prop_with(CENTRE, |script| *script.moveability = Moveability::Static);
        stage.run(0.1);
        let plain = Blast::new(centre, 6.0, 100.0);
        let pushed = blast(
            stage.graph_mut(),
            &if with_cover {
                plain.with_cover()
            } else {
                plain
            },
        );
        assert_eq!(
            [hidden, open].map(|prop| pushed.contains(&prop)),
            [!with_cover, true]
        );
    }
}

#[test]
fn a_blasted_prop_stops_at_a_thin_wall_and_names_who_set_the_blast_off() {
    let mut stage = Stage::with_floor();
    let (culprit, prop) = (
        stage.capsule(v(-9.0, 0.0, 0.0)).to_base(),
        stage.prop(1.0, 0.0, Mass::Light),
    );
    let wall = stage.wall(v(5.0, 1.0, 0.0), v(0.02, 8.0, 8.0));
    stage.run(0.1);
    blast(
        stage.graph_mut(),
        &Blast::new(CENTRE, 6.0, 1000.0).max_speed(80.0).by(culprit),
    );
    assert_in!(stage.peak(1.0, |stage| stage.position(prop).x), 4.5..5.0);
    let impact = stage.other_events().impacts[0];
    assert_eq!((impact.struck, impact.thrown_by), (wall, Some(culprit)));
}

#[test]
fn a_blast_with_a_bad_figure_names_it_and_moves_nothing() {
    let mut stage = Stage::with_floor();
    let prop = stage.prop(1.0, 0.0, Mass::Light);
    stage.run(0.1);
    for (bad, field) in [
        (Blast::new(Vec3::repeat(f32::NAN), 6.0, 1.0), "`centre`"),
        (Blast::new(CENTRE, 0.0, 1.0), "`radius`"),
        (Blast::new(CENTRE, 6.0, f32::INFINITY), "`impulse`"),
        (
            Blast::new(CENTRE, 6.0, 1.0).max_speed(f32::NAN),
            "`max_speed`",
        ),
    ] {
        assert!(blast(stage.graph_mut(), &bad).is_empty());
        stage.expect_log(&["blast", field]);
    }
    assert_in!(stage.speed(prop), 0.0..0.01);
}
