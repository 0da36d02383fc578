//! Rooms that come and go.

use fyrox::scene::{Scene, pivot::PivotBuilder};
use knockabout_support::documents::atomic;
use tests::{project::scratch_file, props::*, stage::at, *};
use whalium::*;

/// Three rooms 20 m long in a row along +Z. The first has a core that travels, a crate that does
/// not, and a hinged bridge.
struct Level {
    stage: Stage,
    wearer: Wearer,
    rooms: [Handle<Node>; 3],
}

impl Level {
    fn new(appear_after_ticks: Option<u32>) -> Self {
        let mut stage = Stage::with_floor();
        let mut scene = Scene::new();
        let empty = scratch_file("empty.rgs", &atomic::scene_text(&mut scene).unwrap());
        let core = add_prop(&mut scene.graph, v(0.0, 0.25, 3.0), |script| {
            (*script.travel_between_streaming_levels, *script.required) = (true, true)
        });
        scene.graph[core].set_name("Core");
        add_prop(&mut scene.graph, v(3.0, 0.25, 3.0), |script| {
            *script.required = true
        });
        add_hinged(&mut scene.graph, v(-5.0, 3.0, 0.0), |_| {});
        let first = scratch_file("first.rgs", &atomic::scene_text(&mut scene).unwrap());
        let rooms = [0, 1, 2].map(|index| {
            let mut room = StreamedRoom::default();
            (*room.prefab, *room.arrival) = (
                if index == 0 {
                    first.clone()
                } else {
                    empty.clone()
                },
                v(4.0, 0.0, 0.0),
            );
            (
                *room.load_distance,
                *room.unload_distance,
                *room.appear_after_ticks,
            ) = (4.0, 6.0, appear_after_ticks);
            PivotBuilder::new(at("Room", v(0.0, 0.0, 20.0 * index as f32)).with_script(room))
                .build(stage.graph_mut())
                .to_base()
        });
        let wearer = stage.wearer(Vec3::zeros());
        stage.run(0.2);
        Self {
            stage,
            wearer,
            rooms,
        }
    }

    fn all(&self, name: &str) -> Vec<Prop> {
        self.stage
            .graph()
            .pair_iter()
            .filter(|(_, node)| node.name() == name)
            .map(|(node, _)| node.to_variant())
            .collect()
    }

    fn loaded(&mut self) -> [bool; 3] {
        self.rooms
            .map(|room| self.stage.script::<StreamedRoom>(room).is_loaded())
    }

    fn walk_to(&mut self, z: f32) {
        let way = z - self.stage.position(self.wearer.body).z;
        self.stage.walk(
            self.wearer.body,
            v(0.0, 0.0, 6.0_f32.copysign(way)),
            way.abs() / 6.0,
        );
        self.stage.run(0.1);
    }

    fn jump_to(&mut self, z: f32) {
        self.stage.graph_mut()[self.wearer.body].set_position(v(0.0, 0.0, z));
    }
}

#[test]
fn rooms_load_ahead_and_unload_behind_on_a_fixed_tick_if_asked() {
    let mut level = Level::new(Some(7));
    assert_eq!(level.loaded(), [true, false, false]);
    level.jump_to(7.0);
    let room = level.rooms[1];
    assert_eq!(
        level
            .stage
            .until(1.0, |stage| stage.script::<StreamedRoom>(room).is_loaded()),
        8.0 * level.stage.dt
    );
    level.walk_to(20.0);
    assert_eq!(level.loaded(), [false, true, false]);

    drop(level);
    let mut level = Level::new(None);
    level.jump_to(7.0);
    let room = level.rooms[1];
    level.stage.until(600.0, |stage| {
        stage.script::<StreamedRoom>(room).is_loaded()
    });
}

#[test]
fn a_traveller_stays_in_hand_at_speed_and_is_never_duplicated() {
    let mut level = Level::new(Some(1));
    let (core, wearer) = (level.all("Core")[0], level.wearer);
    let settings = level.stage.settings_of(core);
    level.stage.grab(wearer, core);
    level.walk_to(12.0);
    level.stage.walk(wearer.body, v(0.0, 0.0, 6.0), 0.5);
    level.stage.watch(0.6, |stage| {
        stage.launch(wearer.body, v(0.0, 0.0, 6.0));
        assert_in!(stage.graph()[core].lin_vel().z, 4.0..7.0);
    });
    assert_eq!(level.loaded(), [false, true, false]);
    assert!(level.stage.holds(wearer, core) && level.all("Crate").is_empty());
    assert_eq!(
        level
            .stage
            .prop_events(core)
            .iter()
            .filter(|event| **event == EventKind::Travelled)
            .count(),
        1
    );
    level.walk_to(5.0);
    assert_eq!(
        (level.all("Core"), level.all("Crate").len()),
        (vec![core], 1)
    );
    level.stage.save_and_load();
    level.stage.expect_log(&["Core is missing"]);
    level.stage.run(1.0);
    assert_eq!(
        (level.all("Core"), level.stage.settings_of(core)),
        (vec![core], settings)
    );
    level.stage.script::<Whalium>(core).request_reset();
    level.stage.run(0.2);
    assert_in!(
        (level.stage.position(core) - v(0.0, 0.25, 3.0)).norm(),
        0.0..0.01
    );
}

#[test]
fn a_non_traveller_goes_cleanly_out_of_the_hand_with_no_reset() {
    let mut level = Level::new(Some(1));
    let (prop, wearer) = (level.all("Crate")[0], level.wearer);
    level.stage.grab(wearer, prop);
    level.stage.point(wearer, Vec3::x());
    level.walk_to(20.0);
    level.stage.run(1.0);
    assert!(level.all("Crate").is_empty() && level.stage.glove(wearer).held().next().is_none());
    let events = level.stage.prop_events(prop);
    assert!(
        matches!(
            events[..],
            [
                ..,
                EventKind::Released { .. },
                EventKind::InfluenceChanged(_),
                EventKind::HighlightOff
            ]
        ),
        "{events:?}"
    );
    assert!(
        !events
            .iter()
            .any(|event| matches!(event, EventKind::Reset(_) | EventKind::Travelled))
    );
}

#[test]
fn a_traveller_that_is_left_behind_reset_or_destroyed_goes_to_the_arrival_point() {
    let mut level = Level::new(Some(1));
    let at_arrival = |level: &mut Level, z: f32| {
        level.stage.run(0.5);
        let [core] = level.all("Core")[..] else {
            panic!("there is not one core")
        };
        assert_in!(
            (level.stage.position(core) - v(4.0, 0.25, z)).norm(),
            0.0..0.03
        );
        core
    };
    level.jump_to(20.0);
    at_arrival(&mut level, 20.0);
    level.walk_to(40.0);
    let core = at_arrival(&mut level, 40.0);
    level.stage.launch(core, v(-4.0, 0.0, 3.0));
    level.stage.run(1.0);
    level.stage.script::<Whalium>(core).request_reset();
    at_arrival(&mut level, 40.0);
    level.stage.graph_mut().remove_node(core);
    at_arrival(&mut level, 40.0);
}

#[test]
fn a_hinged_bridge_works_after_streaming_in_and_out_twenty_times() {
    let mut level = Level::new(Some(1));
    let mut counts = Vec::new();
    for round in 0..20 {
        level.jump_to(20.0);
        level.stage.run(0.2);
        assert!(level.all("Bridge").is_empty());
        level.jump_to(0.0);
        level.stage.run(0.6);
        let from_pivot = level.stage.position(level.all("Bridge")[0]) - v(-5.0, 3.0, 0.0);
        assert_in!(from_pivot.norm(), 0.98..1.02, "in round {round}");
        assert_in!(from_pivot.y, -1.02..-0.5, "in round {round}");
        counts.push(level.stage.graph().node_count());
    }
    assert!(counts.iter().all(|count| *count == counts[0]), "{counts:?}");
}

#[test]
fn a_traveller_outlives_a_room_that_is_disabled_and_leaves_its_prefab_as_it_was() {
    let mut level = Level::new(None);
    let core = level.all("Core")[0];
    let prefab = level.stage.graph()[core].resource().unwrap();
    let changed = || {
        let model = prefab.data_ref();
        let nodes = model.get_scene().graph.linear_iter();
        nodes
            .filter(|node| node.local_transform().pre_rotation().is_modified())
            .count()
    };
    let before = changed();
    level.stage.graph_mut()[level.rooms[0]].set_enabled(false);
    level.stage.run(0.2);
    assert_eq!((level.loaded()[0], changed()), (false, before));
    level.stage.graph_mut()[core].set_position(v(0.0, 3.0, 3.0));
    level.stage.run(1.5);
    assert_in!(level.stage.position(core).y, 0.2..0.3);
}

#[test]
fn a_traveller_that_code_put_under_a_room_takes_nothing_of_the_room_with_it() {
    let mut level = Level::new(Some(0));
    let (stage, room) = (&mut level.stage, level.rooms[0]);
    let instance = stage.graph()[room].children()[0];
    let nodes = |stage: &Stage| stage.graph().traverse_iter(room).count();
    let before = nodes(stage);
    let guest = stage.instance("data/prefabs/light_crate.rgs", v(-2.0, 0.3, 3.0));
    *stage
        .script::<Whalium>(guest)
        .travel_between_streaming_levels = true;
    stage.graph_mut().link_nodes(guest, instance);
    stage.run(0.1);
    stage.script::<StreamedRoom>(room).restart();
    stage.run(0.5);
    // The core and its collider have left, as travellers do.
    assert_eq!(nodes(stage), before - 2);
    assert!(stage.graph().is_valid_handle(guest));
}
