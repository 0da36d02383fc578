//! The nine rooms, the ending, the level that streams them, and the scenes beside it.

mod bridge;
mod core;
mod dispatch;
mod ending;
mod extras;
mod orb;
mod pen;
mod robots;
mod stubborn;
mod track;
mod weight;

/// What nearly every room imports.
mod prelude {
    pub(crate) use crate::{
        Result,
        art::{self, span},
        kit::{self, Part},
        paint::Paint,
        prefabs,
        props::Prop,
        scenery::Scenery,
        site::{Emblem, FOOTING, Hall, Light, OPEN_CASE, Outlook, Roof, SHUT_CASE, Site},
    };
    pub use fyrox::{
        core::pool::Handle,
        graph::SceneGraph,
        scene::{node::Node, rigidbody::RigidBodyType},
    };
    pub use knockabout_support::scene::space::{Quat, Vec3};
}

use crate::{
    art::Art,
    ledger::Ledger,
    site::{ARRIVAL, End, PORCH},
};
use fyrox::scene::Scene;
use game::{Pearls, RoomChain, project};
use prelude::*;
use whalium::StreamedRoom;

/// Fills a room whose hall stands. It gets the room's length and its checkpoint.
type Furnish = fn(&mut Site, f32, Handle<Node>) -> Result<()>;

struct Room {
    file: &'static str,
    title: &'static str,
    /// From its back wall to its front wall, in metres. A level from release 0.1 has the first six typed in.
    length: f32,
    hall: Hall,
    pearls: Pearls,
    furnish: Furnish,
}

#[rustfmt::skip]
const ROOMS: [Room; 9] = [
    Room { file: "1-weight", title: "Weight", length: 27.0, hall: weight::HALL, pearls: Pearls::Neither, furnish: weight::furnish },
    Room { file: "2-stubborn", title: "Stubborn Things", length: 30.0, hall: stubborn::HALL, pearls: Pearls::Neither, furnish: stubborn::furnish },
    Room { file: "3-bridge", title: "The Drawbridge", length: 30.0, hall: bridge::HALL, pearls: Pearls::Pulling, furnish: bridge::furnish },
    Room { file: "4-orb", title: "Push and Pull", length: 32.0, hall: orb::HALL, pearls: Pearls::Both, furnish: orb::furnish },
    Room { file: "5-robots", title: "The Staff", length: 28.0, hall: robots::HALL, pearls: Pearls::Both, furnish: robots::furnish },
    Room { file: "6-core", title: "The Core", length: 36.0, hall: core::HALL, pearls: Pearls::Both, furnish: core::furnish },
    Room { file: "7-pen", title: "The Trainee", length: 29.0, hall: pen::HALL, pearls: Pearls::Both, furnish: pen::furnish },
    Room { file: "8-track", title: "The Runner", length: 32.0, hall: track::HALL, pearls: Pearls::Both, furnish: track::furnish },
    Room { file: "9-dispatch", title: "Four Levers", length: 38.0, hall: dispatch::HALL, pearls: Pearls::Both, furnish: dispatch::furnish },
];

impl Room {
    fn path(&self) -> String {
        format!("data/rooms/{}.rgs", self.file)
    }

    fn build(&self, art: &Art) -> Result<Scene> {
        let mut site = Site::new(art, &self.hall);
        let route = format!("data/routes/{}.route", self.file);
        let checkpoint = site.checkpoint(self.title, 4.0, self.pearls, &route);
        site.hall([0.0, self.length], [End::Doorway; 2])?;
        site.gate(checkpoint)?;
        (self.furnish)(&mut site, self.length, checkpoint)?;
        site.finish()
    }
}

fn level(art: &Art) -> Result<Scene> {
    let mut scene = Scene::new();
    art.instance(&mut scene, project::PLAYER, Some("Player"), [0.0, 0.0, 4.0])?;
    let (graph, mut z) = (&mut scene.graph, 0.0);
    let rooms = kit::pivot(graph, Handle::NONE, "Rooms", [0.0; 3]);
    let mut add = |parent, title, path, length: f32| {
        let (node, mut script) = (
            kit::pivot(graph, parent, title, [0.0, 0.0, z]),
            StreamedRoom::default(),
        );
        (*script.prefab, *script.arrival) = (path, ARRIVAL.into());
        graph[node].add_script(script);
        z += length + PORCH;
        node
    };
    for room in &ROOMS {
        add(rooms, room.title, room.path(), room.length);
    }
    let mut chain = RoomChain::default();
    *chain.ending = add(Handle::NONE, ending::TITLE, ending::PATH.into(), 0.0);
    graph[rooms].add_script(chain);
    prefabs::add_light(&mut scene);
    Ok(scene)
}

pub fn write_all(art: &Art, ledger: &mut Ledger) -> Result<()> {
    for room in ROOMS.iter().chain([&extras::BLANK]) {
        ledger.write_scene(&room.path(), room.build(art)?)?;
    }
    ledger.write_scene(ending::PATH, ending::build(art)?)?;
    ledger.write_scene(project::FIRST_ROOM, extras::yard(art)?)?;
    ledger.write_scene(project::RANGE, extras::range(art)?)?;
    ledger.write_scene(project::LEVEL, level(art)?)
}
