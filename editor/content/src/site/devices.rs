//! Plates, sockets, wires and the things that they move.

use super::Site;
use crate::art::{self, Block, Finish, edges};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use game::{Door, PressurePlate, Shuttle, Socket, TokenKind};
use knockabout_support::scene::space::{self, Vec3};
use whalium::PearlKind;

/// What a plate asks for, which its colour and marking show.
#[derive(Clone, Copy)]
pub enum Load {
    Light,
    ThreeLight,
    Medium,
    Heavy,
    Robot,
}

impl Site<'_> {
    /// A switch's hidden pivot, for meshes that show while it is on.
    fn lights_of(&mut self, switch: Handle<Node>) -> Handle<Node> {
        let node = &self.scene.graph[switch];
        let of_plate = node
            .try_get_script::<PressurePlate>()
            .map(|plate| *plate.lights);
        of_plate.unwrap_or_else(|| *self.script::<Socket>(switch).lights)
    }

    /// Both it and its parent, which holds the unlit parts, are under the switch and at the room's origin.
    fn lights(&mut self, switch: Handle<Node>) -> Handle<Node> {
        let (wiring, lights) = (
            self.pivot("Wiring", [0.0; 3]),
            self.pivot("Lights", [0.0; 3]),
        );
        let graph = &mut self.scene.graph;
        graph[lights].set_visibility(false);
        graph.link_nodes(lights, wiring);
        space::reparent(graph, wiring, switch);
        lights
    }

    /// Adds a part of a switch's wiring, as it looks unlit and lit.
    pub(super) fn wiring(
        &mut self,
        switch: Handle<Node>,
        name: &str,
        (colour, unlit): (Color, &[Block]),
        lit: &[Block],
    ) {
        let lights = self.lights_of(switch);
        self.mesh(
            self.scene.graph[lights].parent(),
            name,
            Finish::Plain(colour),
            unlit,
        );
        self.mesh(lights, name, Finish::Glowing(art::ORANGE), lit);
    }

    /// A dark wire through points that are square to each other, which lights up with its switch.
    pub fn wire(&mut self, switch: Handle<Node>, points: &[[f32; 3]]) {
        let cable = |width: f32, height: f32| -> Vec<Block> {
            let piece = |pair: &[[f32; 3]]| {
                let (centre, size) = art::span(pair[0], pair[1]);
                let on_floor = size[1] == 0.0 && pair[0][0].abs() < super::HALF_WIDTH;
                let girth = Vec3::new(width, if on_floor { height } else { width }, width);
                (centre, (Vec3::from(size) + girth).into())
            };
            points.windows(2).map(piece).collect()
        };
        self.wiring(
            switch,
            "Wire",
            (art::INK, &cable(0.12, 0.03)),
            &cable(0.14, 0.05),
        );
    }

    /// A wire along the floor from a switch's edge to the foot of the door at `door_z`.
    pub fn wire_to_door(&mut self, switch: Handle<Node>, [x, z]: [f32; 2], door_z: f32) {
        let (bend, foot) = (door_z - 0.8, 1.6 * x.signum());
        self.wire(
            switch,
            &[
                [x, 0.0, z],
                [x, 0.0, bend],
                [foot, 0.0, bend],
                [foot, 0.0, door_z],
            ],
        );
    }

    /// Its collider is flush with the floor at `centre`, so that a dragged prop does not catch on it.
    pub fn plate(&mut self, name: &str, load: Load, centre: [f32; 3], side: f32) -> Handle<Node> {
        let pips = |count: usize| {
            (0..count)
                .map(|pip| {
                    [
                        (pip as f32 - (count - 1) as f32 / 2.0) * 0.45,
                        0.0,
                        0.28,
                        0.28,
                    ]
                })
                .collect()
        };
        let (needs, colour, marks): (f32, _, Vec<[f32; 4]>) = match load {
            Load::Light => (4.0, art::GOLD, pips(1)),
            Load::Medium => (20.0, art::BRICK, pips(2)),
            Load::Heavy => (90.0, art::PLUM, pips(3)),
            Load::ThreeLight => (
                14.0,
                art::GOLD,
                vec![
                    [0.0, 0.6, 0.7, 0.7],
                    [-0.55, -0.4, 0.7, 0.7],
                    [0.55, -0.4, 0.7, 0.7],
                ],
            ),
            Load::Robot => {
                let limbs = [-1.0, 1.0].into_iter().flat_map(|side| {
                    [
                        [0.5 * side, 0.15, 0.2, 0.7],
                        [0.17 * side, -0.65, 0.24, 0.7],
                    ]
                });
                (
                    50.0,
                    art::ORANGE,
                    limbs
                        .chain([[0.0, 0.85, 0.55, 0.45], [0.0, 0.15, 0.6, 0.75]])
                        .collect(),
                )
            }
        };
        let plate = self.body(
            name,
            RigidBodyType::Static,
            centre,
            &[([0.0, -0.0995, 0.0], [side, 0.2, side])],
        );
        self.mesh(
            plate,
            "Pad",
            Finish::Plain(colour),
            &[([0.0; 3], [side, 0.04, side])],
        );
        let marks: Vec<Block> = marks
            .into_iter()
            .map(|[x, z, width, depth]| ([x, 0.0, z], [width, 0.06, depth]))
            .collect();
        self.mesh(plate, "Marking", Finish::Plain(art::CREAM), &marks);
        self.mesh(
            plate,
            "Rim",
            Finish::Plain(art::INK),
            &[([0.0; 3], [side + 0.2, 0.02, side + 0.2])],
        );
        let mut script = PressurePlate::default();
        (*script.needs, *script.lights) = (needs, self.lights(plate));
        self.mesh(
            *script.lights,
            "Rim",
            Finish::Glowing(art::ORANGE),
            &[(centre, [side + 0.24, 0.03, side + 0.24])],
        );
        self.scene.graph[plate].add_script(script);
        plate
    }

    pub fn socket(
        &mut self,
        name: &str,
        takes: TokenKind,
        centre: [f32; 3],
        radius: f32,
    ) -> Handle<Node> {
        let (side, colour) = match takes {
            TokenKind::Key => (0.8, art::GOLD),
            TokenKind::Core => (0.85, art::TEAL),
            _ => (1.15, art::TEAL),
        };
        let (mut script, socket) = (Socket::default(), self.pivot(name, centre));
        (*script.takes, *script.radius, *script.lights) = (takes, radius, self.lights(socket));
        self.mesh(
            *script.lights,
            "Cage",
            Finish::Glowing(art::ORANGE),
            &edges((centre, [side + 0.02; 3]), 0.12),
        );
        self.scene.graph[socket].add_script(script);
        self.mesh(
            socket,
            "Cage",
            Finish::Glowing(colour),
            &edges(([0.0; 3], [side; 3]), 0.09),
        );
        socket
    }

    /// A socket for a key, on a post.
    pub fn lock(&mut self, [x, z]: [f32; 2]) -> Handle<Node> {
        self.solid(
            "Lock post",
            Finish::Plain(art::INK),
            ([x, 0.4, z], [0.6, 0.8, 0.6]),
        );
        self.socket("Lock", TokenKind::Key, [x, 1.2, z], 1.0)
    }

    /// Has a kinematic body slide by `travel` once its switches are on, and stay there.
    pub fn slide(&mut self, body: Handle<Node>, travel: [f32; 3], switches: &[Handle<Node>]) {
        let mut script = Door::default();
        (*script.plates, *script.travel) = (switches.to_vec(), travel.into());
        (*script.stays_open, *script.time) = (true, 1.4);
        self.scene.graph[body].add_script(script);
    }

    pub fn slider(
        &mut self,
        name: &str,
        finish: Finish,
        block: Block,
        travel: [f32; 3],
        switches: &[Handle<Node>],
    ) -> Handle<Node> {
        let body = self.block(name, RigidBodyType::KinematicPositionBased, finish, block);
        self.slide(body, travel, switches);
        body
    }

    /// `times` are those of resting, going out, waiting there and coming back.
    pub fn shuttle(
        &mut self,
        name: &str,
        finish: Finish,
        block: Block,
        travel: [f32; 3],
        times: [f32; 4],
    ) -> Handle<Node> {
        let body = self.block(name, RigidBodyType::KinematicPositionBased, finish, block);
        let mut script = Shuttle::default();
        *script.travel = travel.into();
        [
            *script.rest_time,
            *script.out_time,
            *script.far_time,
            *script.back_time,
        ] = times;
        self.scene.graph[body].add_script(script);
        body
    }

    /// A ram with a striped head at the end that it travels towards.
    pub fn piston(
        &mut self,
        name: &str,
        block: Block,
        travel: [f32; 3],
        times: [f32; 4],
    ) -> Handle<Node> {
        let piston = self.shuttle(name, Finish::Plain(art::CREAM), block, travel, times);
        let (way, size) = (Vec3::from(travel).normalize(), Vec3::from(block.1));
        let length = size.dot(&way.abs());
        let stripe = |back: f32, width: f32| {
            let ring = size + Vec3::repeat(0.04) + way.abs() * (width - length);
            ((way * (length / 2.0 - back)).into(), ring.into())
        };
        self.mesh(
            piston,
            "Head",
            Finish::Plain(art::ORANGE),
            &[stripe(0.25, 0.5), stripe(0.9, 0.2), stripe(1.4, 0.2)],
        );
        piston
    }

    /// A cube in a pearl's colour, which shows a good place for it. It stands on a post `post` metres high.
    pub fn target(
        &mut self,
        name: &str,
        kind: PearlKind,
        centre: [f32; 3],
        post: f32,
    ) -> Handle<Node> {
        let colour = if kind == PearlKind::Pull {
            art::BLUE
        } else {
            art::LIME
        };
        let (cube, leg) = (
            ([0.0; 3], [0.9; 3]),
            ([0.0, -0.45 - post / 2.0, 0.0], [0.3, post.max(0.01), 0.3]),
        );
        let target = self.body(name, RigidBodyType::Static, centre, &[cube, leg]);
        self.mesh(
            target,
            "Cube",
            Finish::Plain(colour),
            &[([0.0; 3], [0.86; 3])],
        );
        let eye = |axis| {
            (
                [0.0; 3],
                (Vec3::repeat(0.26) + Vec3::ith(axis, 0.64)).into(),
            )
        };
        let frame: Vec<Block> = edges(cube, 0.12)
            .into_iter()
            .chain((0..3).map(eye))
            .chain([leg])
            .collect();
        self.mesh(target, "Frame", Finish::Plain(art::INK), &frame);
        target
    }
}
