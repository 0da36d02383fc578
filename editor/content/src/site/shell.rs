//! The walls of a room, its way in and its way out.

use super::{FOOTING, Site};
use crate::art::{self, Finish, span};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use game::{Checkpoint, Door, Exit, Hint, Landmark, Pearls};

/// In metres, from the middle line to each side wall.
pub const HALF_WIDTH: f32 = 8.0;
/// In metres, from a room's front wall to the origin of the next room.
pub const PORCH: f32 = 5.0;
const HEIGHT: f32 = 4.0;
const WALL: Finish = Finish::Tiled(art::SLATE);

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Wall,
    Doorway,
}

impl Site<'_> {
    /// A wall across the room, between two values of Z, the first of which is its inside.
    fn end_wall(&mut self, name: &str, end: End, [inside, outside]: [f32; 2]) {
        let edge = HALF_WIDTH + 1.0;
        if end == End::Wall {
            self.solid(
                name,
                WALL,
                span([-edge, FOOTING, inside], [edge, HEIGHT, outside]),
            );
            return;
        }
        for side in [-1.0, 1.0] {
            self.solid(
                name,
                WALL,
                span(
                    [1.5 * side, FOOTING, inside],
                    [edge * side, HEIGHT, outside],
                ),
            );
        }
        self.solid(
            "Lintel",
            WALL,
            span([-1.5, 3.0, inside], [1.5, HEIGHT, outside]),
        );
        self.floor("Threshold", [-1.5, inside], [1.5, outside], 0.0);
        let posts = [-1.6, 1.6].map(|x| ([x, 1.5, inside], [0.4, 3.0, 0.3]));
        self.trim(
            "Door frame",
            Finish::Plain(art::INK),
            &[posts[0], posts[1], ([0.0, 3.25, inside], [3.6, 0.7, 0.32])],
        );
    }

    /// Four walls about the floor between two values of Z. A prop that is thrown on to them comes back.
    pub fn walls(&mut self, [from, to]: [f32; 2], [back, front]: [End; 2], accent: Color) {
        self.end_wall("Back wall", back, [from, from - 1.0]);
        self.end_wall("Front wall", front, [to, to + 1.0]);
        let (edge, top) = (HALF_WIDTH + 1.15, HEIGHT + 0.25);
        let mut trim = vec![
            span([-edge, 3.9, from - 1.15], [edge, top, from + 0.15]),
            span([-edge, 3.9, to - 0.15], [edge, top, to + 1.15]),
        ];
        let mut band = Vec::new();
        let mut tops = vec![
            span([-edge, HEIGHT, from - 1.0], [edge, 30.0, from - 0.05]),
            span([-edge, HEIGHT, to + 0.05], [edge, 30.0, to + PORCH - 1.0]),
        ];
        for side in [-1.0, 1.0] {
            let x = HALF_WIDTH * side;
            self.solid(
                "Side wall",
                WALL,
                span([x, FOOTING, from], [x + side, HEIGHT, to]),
            );
            trim.push(span(
                [x - 0.15 * side, 3.9, from],
                [edge * side, top - 0.01, to],
            ));
            let bays = ((to - from) / 4.5).round();
            let piers = (1..bays as u32).map(|bay| from + (to - from) * bay as f32 / bays);
            trim.extend(piers.map(|z| ([x, 0.0, z], [0.16, 7.8, 0.6])));
            for (z, end) in [(from, back), (to, front)] {
                let gap = if end == End::Doorway { 1.8 } else { 0.0 };
                trim.extend([7.7, 4.5].map(|x| ([x * side, 1.95, z], [0.6, 3.9, 0.16])));
                band.push(span([gap * side, 3.1, z - 0.04], [x, 3.4, z + 0.04]));
            }
            band.push(span([x - 0.04, 3.1, from], [x + 0.04, 3.4, to]));
            tops.push(span(
                [x + 0.05 * side, HEIGHT, from],
                [edge * side, 30.0, to],
            ));
        }
        self.trim("Coping and piers", Finish::Plain(art::CREAM), &trim);
        self.trim("Band", Finish::Plain(accent), &band);
        for top in tops {
            let zone = self.zone("Over the wall", top);
            self.scene.graph.link_nodes(zone, self.structure);
        }
    }

    /// The checkpoint, whose name is the room's title.
    pub fn checkpoint(&mut self, title: &str, z: f32, pearls: Pearls, route: &str) -> Handle<Node> {
        let mut script = Checkpoint::default();
        (*script.pearls, *script.route) = (pearls, route.into());
        self.scripted(title, [0.0, 0.0, z], script)
    }

    /// The gate that rises behind a player who has reached the checkpoint.
    pub fn gate(&mut self, checkpoint: Handle<Node>) {
        let block = span([-1.5, -3.02, -0.5], [1.5, -0.02, -0.2]);
        let gate = self.slider(
            "Gate",
            Finish::Plain(art::SLATE),
            block,
            [0.0, 3.02, 0.0],
            &[checkpoint],
        );
        *self.script::<Door>(gate).time = 0.4;
    }

    /// A switch for hints, which is on once the player has been in it.
    pub fn landmark(&mut self, name: &str, (centre, size): art::Block) -> Handle<Node> {
        let mut script = Landmark::default();
        *script.size = size.into();
        self.scripted(name, centre, script)
    }

    /// Each shows until its switch is on.
    /// Each step has its controls, its nudge and its answer, and the switch that ends it.
    pub fn hints(&mut self, checkpoint: Handle<Node>, steps: &[([&str; 3], Handle<Node>)]) {
        for (&(lines, until), number) in steps.iter().zip(1..) {
            let mut hint = Hint::default();
            [*hint.text, *hint.nudge, *hint.answer] = lines.map(String::from);
            *hint.until = until;
            let node = self.scripted(&format!("Hint {number}"), [0.0; 3], hint);
            self.scene.graph.link_nodes(node, checkpoint);
        }
    }

    /// The door in the front wall at `z`, with a lamp for each of its switches, and the porch behind it.
    pub fn way_out(&mut self, z: f32, switches: &[Handle<Node>]) -> Handle<Node> {
        let block = span([-1.5, 0.0, z + 0.2], [1.5, 3.0, z + 0.6]);
        let door = self.slider(
            "Door",
            Finish::Plain(art::TEAL),
            block,
            [0.0, -3.02, 0.0],
            switches,
        );
        let script = self.script::<Door>(door);
        (*script.stays_open, *script.time) = (false, 0.6);
        let arrow = [0.0, 1.0, 2.0]
            .map(|row| ([0.0, 0.4 - 0.4 * row, 0.0], [1.5 - 0.55 * row, 0.24, 0.46]));
        self.mesh(door, "Arrow", Finish::Plain(art::CREAM), &arrow);
        for (index, &switch) in switches.iter().enumerate() {
            let x = ((switches.len() - 1) as f32 / 2.0 - index as f32) * 0.8;
            let lamp = |grown: f32| [([x, 3.25, z], [0.4, 0.36, 0.38].map(|side| side + grown))];
            self.wiring(switch, "Lamp", (art::SLATE, &lamp(0.0)), &lamp(0.04));
        }
        let end = z + PORCH - 1.0;
        self.floor("Porch", [-2.0, z + 1.0], [2.0, end], 0.0);
        for side in [-1.0, 1.0] {
            self.solid(
                "Porch wall",
                WALL,
                span([2.0 * side, FOOTING, z + 1.0], [3.0 * side, HEIGHT, end]),
            );
        }
        let mut exit = Exit::default();
        *exit.radius = 2.0;
        let exit = self.scripted("Exit", [0.0, 0.0, end - 0.6], exit);
        self.mesh(
            exit,
            "Pad",
            Finish::Glowing(art::TEAL),
            &[([0.0, 0.0, -0.5], [2.0, 0.04, 1.4])],
        );
        door
    }

    /// Keeps a room's props from being carried into the next.
    pub fn porch_curtain(&mut self, z: f32) -> Handle<Node> {
        self.curtain(span([-2.0, 0.0, z + 1.2], [2.0, HEIGHT, z + 1.4]))
    }

    /// For a room that no other follows.
    pub fn dead_end(&mut self, z: f32) {
        self.solid(
            "Porch end",
            WALL,
            span([-3.0, FOOTING, z + PORCH - 1.0], [3.0, HEIGHT, z + PORCH]),
        );
        self.trim(
            "Beacon",
            Finish::Glowing(art::TEAL),
            &[([0.0, 1.6, z + PORCH - 1.0], [1.8, 1.8, 0.1])],
        );
    }
}
