//! The six rooms, the level that streams them, and the scenes beside it.

mod bridge;
mod core;
mod extras;
mod orb;
mod robots;
mod stubborn;
mod weight;

use crate::{
    Result,
    art::{self, Art},
    prefabs,
    site::{End, HALF_WIDTH, PORCH, Site},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    scene::{Scene, node::Node},
};
use game::{Pearls, project};
use knockabout_support::scene::space::Vec3;
use whalium::StreamedRoom;

/// Fills a room whose walls stand. It gets the room's length and its checkpoint.
type Furnish = fn(&mut Site, f32, Handle<Node>) -> Result<()>;

pub struct Room {
    file: &'static str,
    title: &'static str,
    /// From its back wall to its front wall, in metres.
    length: f32,
    accent: Color,
    pearls: Pearls,
    furnish: Furnish,
}

#[rustfmt::skip]
pub const ROOMS: [Room; 6] = [
    Room { file: "1-weight", title: "Weight", length: 27.0, accent: art::GOLD, pearls: Pearls::Neither, furnish: weight::furnish },
    Room { file: "2-stubborn", title: "Stubborn Things", length: 30.0, accent: art::PLUM, pearls: Pearls::Neither, furnish: stubborn::furnish },
    Room { file: "3-bridge", title: "The Drawbridge", length: 30.0, accent: art::BLUE, pearls: Pearls::Pulling, furnish: bridge::furnish },
    Room { file: "4-orb", title: "Push and Pull", length: 32.0, accent: art::LIME, pearls: Pearls::Both, furnish: orb::furnish },
    Room { file: "5-robots", title: "The Staff", length: 28.0, accent: art::ORANGE, pearls: Pearls::Both, furnish: robots::furnish },
    Room { file: "6-core", title: "The Core", length: 36.0, accent: art::TEAL, pearls: Pearls::Both, furnish: core::furnish },
];

type Build = fn(&Art) -> Result<Scene>;

pub const SCENES: [(&str, Build); 4] = [
    (project::FIRST_ROOM, extras::yard),
    (project::RANGE, extras::range),
    ("data/rooms/blank.rgs", |art| extras::BLANK.build(art)),
    (project::LEVEL, level),
];

impl Room {
    pub fn path(&self) -> String {
        format!("data/rooms/{}.rgs", self.file)
    }

    pub fn build(&self, art: &Art) -> Result<Scene> {
        let mut site = Site::new(art);
        let route = format!("data/routes/{}.route", self.file);
        let checkpoint = site.checkpoint(self.title, 4.0, self.pearls, &route);
        site.walls([0.0, self.length], [End::Doorway; 2], self.accent);
        site.gate(checkpoint);
        (self.furnish)(&mut site, self.length, checkpoint)?;
        Ok(site.finish())
    }
}

fn level(art: &Art) -> Result<Scene> {
    let mut site = Site::new(art);
    art.instance(
        &mut site.scene,
        project::PLAYER,
        Some("Player"),
        [0.0, 0.0, 4.0],
    )?;
    let mut z = 0.0;
    for room in &ROOMS {
        let (mut script, depth) = (StreamedRoom::default(), room.length + PORCH);
        *script.prefab = room.path();
        *script.centre = Vec3::new(0.0, 6.0, depth / 2.0 - 1.0);
        *script.size = Vec3::new(2.0 * HALF_WIDTH + 2.0, 36.0, depth);
        (*script.load_distance, *script.unload_distance) = (22.0, 45.0);
        *script.arrival = core::ARRIVAL.into();
        site.scripted(room.title, [0.0, 0.0, z], script);
        z += depth;
    }
    prefabs::add_light(&mut site.scene);
    Ok(site.finish())
}
