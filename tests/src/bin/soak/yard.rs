//! The scene: three streamed rooms in a row on an open floor, with a lift, a door, a rope, robots, props
//! and two wearers.

use fyrox::scene::{Scene, joint::JointParams, pivot::PivotBuilder, rigidbody::RigidBodyType};
use game::Gait;
use hit_react::{HitReact, Posture};
use knockabout_support::{documents::atomic, scene::space::flat};
use std::ops::Range;
use tests::{
    mechanisms::{add_door, add_rope},
    project::scratch_file,
    props::{Prop, Wearer, add_hinged, add_joint, add_prop},
    stage::{add_box, at},
    *,
};
use whalium::{
    Glove, GloveIntent, Mass, Moveability, Pearl, PearlIntent, PearlKind, StreamedRoom, Whalium,
    ZoneShape,
};

/// The floor's middle and its size, in metres. Props go over its edges.
pub const FLOOR: (Vec3, Vec3) = (Vec3::new(0.0, -1.0, 20.0), Vec3::new(30.0, 2.0, 70.0));
/// The start of the name of each prop that must exist, once, at all times.
pub const KEPT: &str = "Kept";
pub const DOOR: &str = "Door";
/// The start of the name of each link of the rope.
pub const LINK: &str = "Link ";
const CRATES: usize = 12;
/// Those crates, and the core that travels.
pub const KEPT_COUNT: usize = CRATES + 1;
pub const ROBOTS: usize = 7;
/// From this one on, the robots have a shared ragdoll, and are no props.
pub const EXTRA: usize = 4;
pub const MIRRORED: usize = 5;
pub const RIDER: usize = 6;
/// The lift is a pillar of this size, in metres, whose top goes up and down between these heights.
const LIFT: Vec3 = Vec3::new(6.0, 8.0, 6.0);
const LIFT_TOP: Range<f32> = 1.5..4.0;
pub const MASSES: [Mass; 4] = [Mass::Light, Mass::Medium, Mass::Heavy, Mass::Custom(0.3)];

pub struct Walker {
    pub wearer: Wearer,
    pub pearls: [Handle<Node>; 2],
    pub goal: Vec3,
    start: Vec3,
}

pub struct Yard {
    pub stage: Stage,
    pub robots: [Handle<Node>; ROBOTS],
    pub lift: Handle<RigidBody>,
    /// The rooms follow the first.
    pub walkers: [Walker; 2],
    pub rooms: [Handle<Node>; 3],
}

fn required(script: &mut Whalium) {
    (*script.required, *script.reset_below) = (true, Some(-10.0));
}

fn add_room(stage: &mut Stage, index: usize) -> Handle<Node> {
    let mut scene = Scene::new();
    // Each cached prefab would keep 4.5 MiB of its own, which would hide a leak.
    scene.set_skybox(None);
    let graph = &mut scene.graph;
    if index == 0 {
        let core = add_prop(graph, v(0.0, 0.25, 3.0), |script| {
            required(script);
            *script.travel_between_streaming_levels = true;
        });
        graph[core].set_name(format!("{KEPT} core"));
    }
    // An instance finds its nodes by name, so no two may share one.
    let pair = [3.0, 3.7].map(|x| {
        let body = add_prop(graph, v(x, 0.25, 8.0), |_| {});
        graph[body].set_name(format!("Linked {x}"));
        body
    });
    let link = JointParams::BallJoint(Default::default());
    add_joint(graph, v(3.35, 0.25, 8.0), pair, link);
    add_prop(graph, v(-3.0, 0.25, 8.0), required);
    add_hinged(graph, v(-7.0, 2.5, 0.0), |script| {
        (*script.is_constraint, *script.no_pick_up) = (true, true);
        *script.add_force_at_location = true;
    });
    let text = atomic::scene_text(&mut scene).unwrap();
    let mut room = StreamedRoom::default();
    *room.prefab = scratch_file(&format!("room{index}.rgs"), &text);
    (*room.load_distance, *room.unload_distance) = (4.0, 6.0);
    (*room.arrival, *room.appear_after_ticks) = (v(1.0, 0.0, -3.0), Some(10));
    let base = at("Room", v(0.0, 0.0, 20.0 * index as f32)).with_script(room);
    PivotBuilder::new(base).build(stage.graph_mut()).to_base()
}

fn add_walker(stage: &mut Stage, start: Vec3) -> Walker {
    let wearer = stage.wearer(start);
    let pearls = [PearlKind::Pull, PearlKind::Push].map(|kind| {
        let base = at("Pearl", v(0.0, 1.2, 0.0)).with_script(Pearl::new(kind));
        let pearl = PivotBuilder::new(base).build(stage.graph_mut());
        stage.graph_mut().link_nodes(pearl, wearer.body);
        pearl.to_base()
    });
    Walker {
        wearer,
        pearls,
        goal: start,
        start,
    }
}

/// Where a robot starts, under its parent.
fn home(index: usize) -> Vec3 {
    match index {
        RIDER => Vec3::zeros(),
        _ => v(
            -4.0 + 3.0 * (index % 5) as f32,
            0.0,
            5.5 + 10.0 * (index / 3) as f32,
        ),
    }
}

fn add_lift(stage: &mut Stage) -> Handle<RigidBody> {
    let (graph, centre) = (
        stage.graph_mut(),
        v(11.5, LIFT_TOP.start - LIFT.y / 2.0, 30.0),
    );
    let lift = add_box(
        graph,
        "Lift",
        centre,
        LIFT,
        RigidBodyType::KinematicVelocityBased,
    );
    let seat = PivotBuilder::new(at("Seat", Vec3::y() * LIFT.y / 2.0)).build(graph);
    graph.link_nodes(seat, lift);
    lift
}

pub fn add_robot(stage: &mut Stage, index: usize, lift: Handle<RigidBody>) -> Handle<Node> {
    let robot = match index {
        EXTRA.. => stage.extra(home(index)),
        _ => stage.robot(home(index), [Gait::Idle, Gait::Run][index % 2]),
    };
    if index == MIRRORED {
        stage.graph_mut()[robot].set_scale(v(-1.0, 1.0, 1.0));
    } else if index == RIDER {
        let seat = stage.named(lift.to_base(), "Seat");
        stage.graph_mut().link_nodes(robot, seat);
    } else if index < 2 {
        let capsule = stage.graph_mut()[robot].as_rigid_body_mut();
        capsule.set_body_type(RigidBodyType::Dynamic);
    }
    stage.script::<HitReact>(robot).knock_down.strength = Some(120.0);
    robot
}

impl Yard {
    pub fn new() -> Self {
        let mut stage = Stage::void();
        stage.wall(FLOOR.0, FLOOR.1);
        stage.wall(v(-3.0, 1.5, 12.0), v(6.0, 3.0, 0.1));
        stage.zone(v(10.0, 2.0, 5.0), ZoneShape::Box, v(0.1, 4.0, 12.0));
        stage.zone(v(-9.0, 0.0, 30.0), ZoneShape::Sphere, Vec3::repeat(6.0));
        let walkers = [0.0, 3.0].map(|x| add_walker(&mut stage, v(x, 0.0, 0.0)));
        for index in 0..CRATES {
            let centre = v(
                -5.0 + 3.7 * (index % 4) as f32,
                0.25,
                1.5 + 16.0 * (index / 4) as f32,
            );
            let prop = stage.prop_with(centre, |script| {
                required(script);
                *script.mass = MASSES[index % MASSES.len()];
                *script.reset_delay = 0.4 * (index % 3) as f32;
            });
            stage.graph_mut()[prop].set_name(format!("{KEPT} crate {index}"));
        }
        add_door(stage.graph_mut(), v(6.0, 0.0, -6.0));
        add_rope(stage.graph_mut(), v(-6.0, 2.6, -6.0));
        let lift = add_lift(&mut stage);
        Self {
            lift,
            rooms: std::array::from_fn(|index| add_room(&mut stage, index)),
            robots: std::array::from_fn(|index| add_robot(&mut stage, index, lift)),
            walkers,
            stage,
        }
    }

    /// The crates and parts that have the script on their own body.
    pub fn props(&self) -> Vec<Prop> {
        let nodes = self.stage.graph().pair_iter();
        let props = nodes.filter(|(_, node)| {
            node.has_script::<Whalium>() && !node.has_script::<HitReact>() && node.is_enabled()
        });
        props.map(|(handle, _)| handle.to_variant()).collect()
    }

    /// Those that come back, by themselves or with their room.
    pub fn removable_props(&self) -> Vec<Prop> {
        let mut props = self.props();
        props.retain(|&prop| {
            let name = self.stage.graph()[prop].name();
            name != DOOR && !name.starts_with(LINK)
        });
        props
    }

    /// Teleports a walker, to stay there.
    pub fn put_walker(&mut self, index: usize, place: Vec3) -> Wearer {
        let walker = &mut self.walkers[index];
        walker.goal = place;
        self.stage.graph_mut()[walker.wearer.body].set_position(place);
        walker.wearer
    }

    /// The middle of the lift's top.
    pub fn lift_top(&self) -> Vec3 {
        self.stage.position(self.lift) + Vec3::y() * LIFT.y / 2.0
    }

    /// Does what a game's controller would, and runs the engine.
    pub fn tick(&mut self) {
        for walker in &self.walkers {
            let body = &mut self.stage.graph_mut()[walker.wearer.body];
            let position = **body.local_transform().position();
            let velocity = flat(walker.goal - position).cap_magnitude(6.0);
            body.set_lin_vel(velocity + Vec3::y() * body.lin_vel().y.min(5.0));
            if position.y < -3.0 {
                body.set_position(walker.goal);
                body.set_lin_vel(Vec3::zeros());
            }
        }
        self.run_lift();
        self.fetch_strays();
        self.stage.tick();
    }

    fn run_lift(&mut self) {
        let top = self.lift_top().y;
        let way = if top <= LIFT_TOP.start { 1.0 } else { -1.0 };
        if top <= LIFT_TOP.start || top >= LIFT_TOP.end {
            self.stage.launch(self.lift, Vec3::y() * way);
        }
    }

    /// A character that is no prop has nothing else to bring it back over an edge.
    fn fetch_strays(&mut self) {
        for (index, robot) in self.robots.into_iter().enumerate().skip(EXTRA) {
            let pelvis = self.stage.reacting(robot).limbs().next();
            let has_left_lift = index == RIDER
                && self.stage.posture(robot) == Posture::Standing
                && !self.is_on_lift();
            if has_left_lift
                || pelvis.is_some_and(|limb| self.stage.drawn(limb.bone).translation.y < -10.0)
            {
                self.stage.graph_mut()[robot].set_position(home(index));
                self.stage.orders(robot).reset();
            }
        }
    }

    /// Whether the rider's root is on the lift's top.
    pub fn is_on_lift(&self) -> bool {
        let place = self.stage.graph()[self.robots[RIDER]]
            .local_transform()
            .position();
        place.y.abs() < 0.1 && place.xz().amax() < LIFT.x / 2.0
    }

    /// Undoes all that adds or removes nodes, so that each census finds the same ones.
    pub fn tidy(&mut self) {
        for walker in &mut self.walkers {
            walker.goal = walker.start;
            self.stage.graph_mut()[walker.wearer.body].set_position(walker.start);
            self.stage
                .script::<Glove>(walker.wearer.glove)
                .send(GloveIntent::Drop);
            for pearl in walker.pearls {
                self.stage.script::<Pearl>(pearl).send(PearlIntent::Recall);
            }
        }
        for robot in self.robots {
            let script = self.stage.orders(robot);
            *script.time_scale = 1.0;
            if script.is_dead() || script.is_frozen() {
                script.reset();
            }
        }
        for prop in self.props() {
            let script = self.stage.script::<Whalium>(prop);
            script.set_moveability(Moveability::AlwaysMoveable);
        }
        self.stage.script::<StreamedRoom>(self.rooms[0]).restart();
    }

    pub fn is_tidy(&self) -> bool {
        let stands = |&robot| self.stage.posture(robot) == Posture::Standing;
        self.robots.iter().all(stands)
    }
}
