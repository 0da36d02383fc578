//! The ending. In the yard lies the giant that the works have built, and the core is its heart.

use super::prelude::*;
use crate::{art::Art, site::End};
use fyrox::scene::Scene;
use game::{Finale, Mood, Pearls};

pub const PATH: &str = "data/rooms/ending.rgs";
pub const TITLE: &str = "The Giant";

/// Only its front is seen, from outside.
const HALL: Hall = Hall {
    name: "BOLT WORKS",
    half_width: 14.0,
    eaves: 9.0,
    roof: Roof::Flat,
    wall: Paint::BrickWall,
    glazing: Paint::DuskGlazing,
    light: Light {
        ambient: [112, 112, 146],
        sun: [150, 156, 210],
        sky: [22, 26, 58],
    },
    outlooks: [Outlook::Town, Outlook::Town],
    emblem: Emblem::Windows,
};
const DAWN: Light = Light {
    ambient: [172, 156, 160],
    sun: [255, 214, 170],
    sky: [70, 115, 190],
};
/// In metres.
const LENGTH: f32 = 44.0;
const SOCKET: [f32; 2] = [0.0, 13.0];
const GIANT: [f32; 2] = [-8.0, 21.0];

fn add_yard(site: &mut Site) -> Result<()> {
    let side = HALL.half_width;
    site.end_wall("Works", End::Doorway, [0.0, -1.0])?;
    site.sign(HALL.name, [0.0, 6.5, 0.2], 0.0, 0.3)?;
    site.floor("Yard", [-side, 0.0], [side, LENGTH], 0.0)?;
    site.trim(
        "Ground",
        Paint::Floor,
        span([-60.0, -0.3, 0.0], [60.0, -0.1, 80.0]),
    );
    site.solid(
        "Yard wall",
        HALL.wall,
        span([-side, FOOTING, LENGTH], [side, 3.0, LENGTH + 1.0]),
    )?;
    site.scenery(Scenery::Skyline, [0.0, 0.0, LENGTH + 24.0], 180.0, 1.0)?;
    for way in [-1.0, 1.0] {
        site.solid(
            "Yard wall",
            HALL.wall,
            span(
                [side * way, FOOTING, 0.0],
                [(side + 1.0) * way, 3.0, LENGTH + 1.0],
            ),
        )?;
        site.scenery(
            Scenery::Skyline,
            [38.0 * way, 0.0, LENGTH],
            -120.0 * way,
            1.0,
        )?;
    }
    for z in [SOCKET[1], GIANT[1] + 4.0] {
        for x in [-13.0, 13.0] {
            site.trim("Gantry", Paint::Steel, ([x, 5.5, z], [0.8, 11.0, 0.8]));
        }
        site.trim("Gantry", Paint::Hazard, ([0.0, 11.4, z], [28.0, 0.8, 0.8]));
    }
    Ok(())
}

pub fn build(art: &Art) -> Result<Scene> {
    let mut site = Site::new(art, &HALL);
    let checkpoint = site.checkpoint(TITLE, 4.0, Pearls::Both, "data/routes/ending.route");
    site.gate(checkpoint)?;
    add_yard(&mut site)?;
    site.spare_core();
    let socket = site.on_post(Part::Socket, SOCKET)?;
    site.lamp(SOCKET)?;
    for (number, [x, z]) in (1..).zip([[5.0, 14.5], [-6.0, 14.0], [7.0, 16.0], [-8.5, 15.5]]) {
        let fitter = site.bystander(prefabs::ROBOT, &format!("Fitter {number}"), [x, z], socket)?;
        site.script::<hit_react::HitReact>(fitter)
            .knock_down
            .strength = None;
    }
    let mut finale = Finale::default();
    (*finale.socket, *finale.giant) = (
        socket,
        site.bystander(prefabs::GIANT, "Giant", GIANT, checkpoint)?,
    );
    site.scripted("Finale", [0.0, 9.0, GIANT[1] + 10.0], finale);
    site.pivot("Middle of the yard", [0.0, 2.8, GIANT[1]]);
    let dawn = site.mood("Dawn", DAWN, socket);
    *site.script::<Mood>(dawn).time = 9.0;
    site.hints(
        checkpoint,
        &[(["The giant lacks only its core", "", ""], socket)],
    );
    site.finish()
}
