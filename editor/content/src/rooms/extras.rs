//! The scenes outside the level: the yard, the range, and a room to start a new one from.

use super::{Room, prelude::*};
use crate::{art::Art, site::End};
use fyrox::scene::Scene;
use game::{Pearls, project};
use hit_react::HitReact;
use std::f32::consts::FRAC_PI_2;
use strum::IntoEnumIterator;

const WORKSHOP: Hall = Hall {
    name: "WORKSHOP",
    outlooks: [Outlook::Line, Outlook::Town],
    ..super::weight::HALL
};
const RANGE: Hall = Hall {
    name: "RANGE",
    roof: Roof::Lantern,
    wall: Paint::MintWall,
    ..WORKSHOP
};

/// A plate for the Medium crate, the door that it opens, and their hint.
fn add_plate_and_door(
    site: &mut Site,
    plate: [f32; 3],
    length: f32,
    checkpoint: Handle<Node>,
) -> Result<()> {
    let plate = site.plate(Part::MediumPlate, "Plate", plate, 2.0)?;
    let door = site.way_out(length, &[plate])?;
    site.hints(
        checkpoint,
        &[(
            [
                "",
                "The door is wired to the plate",
                "Put the crate on the plate",
            ],
            door,
        )],
    );
    Ok(())
}

pub(super) const BLANK: Room = Room {
    file: "blank",
    title: "A New Room",
    length: 20.0,
    hall: WORKSHOP,
    pearls: Pearls::Both,
    furnish: |site, length, checkpoint| {
        site.prop(Prop::MediumCrate, [-3.0, 0.0, 9.0])?;
        site.floor("Floor", [-8.0, 0.0], [8.0, length], 0.0)?;
        add_plate_and_door(site, [4.0, 0.0, 13.0], length, checkpoint)
    },
};

/// One of everything, with its own player.
pub fn yard(art: &Art) -> Result<Scene> {
    let mut site = Site::new(art, &WORKSHOP);
    art.instance(
        &mut site.scene,
        project::PLAYER,
        Some("Player"),
        [0.0, 0.0, -4.0],
    )?;
    let robot = site.robot("Robot", &[[2.5, 6.0], [-1.5, 6.0]])?;
    let shove = art.resources.request("data/profiles/shove.hitreact");
    site.script::<HitReact>(robot).impacts.profile = Some(shove);
    for (prop, name, [x, z]) in [
        (Prop::LightCrate, "Light crate", [-0.7, 0.3]),
        (Prop::MediumCrate, "Medium crate", [-4.5, 0.5]),
        (Prop::HeavyCrate, "Heavy crate", [-6.5, 3.0]),
        (Prop::LightCrate, "Spare crate", [2.2, -3.2]),
    ] {
        let instance = site.named_prop(prop, name, [x, 0.0, z])?;
        site.scene.graph[instance]
            .set_rotation(Quat::from_scaled_axis(Vec3::y() * (0.4 + x * 0.1)));
    }
    let checkpoint = site.checkpoint("The Yard", -4.0, Pearls::Both, "data/routes/yard.route");
    site.hall([-8.0, 10.0], [End::Wall, End::Doorway])?;
    site.floor_with_hole([-8.0, 10.0], [3.0, -2.0], [7.0, 2.0])?;
    add_plate_and_door(&mut site, [-4.5, 0.0, 6.0], 10.0, checkpoint)?;
    prefabs::add_light(&mut site.scene);
    site.finish()
}

/// In the corner behind the player, with a robot on it, and stairs and a lift up to it.
fn add_ledge(site: &mut Site) -> Result<()> {
    const TOP: f32 = 1.6;
    site.floor("Ledge", [-8.0, -3.0], [-4.0, 0.0], TOP)?;
    for step in (1..8_u8).map(f32::from) {
        let block = span(
            [-8.0, 0.0, 0.35 * (step - 1.0)],
            [-5.5, TOP - 0.2 * step, 0.35 * step],
        );
        site.solid("Stair", Paint::Terrace, block)?;
    }
    let deck = span([-3.98, -0.2, -2.98], [-2.0, 0.02, -1.0]);
    site.shuttle(
        Part::Ferry,
        "Lift",
        deck,
        [0.0, TOP, 0.0],
        [2.5, 2.0, 2.5, 2.0],
    )?;
    let robot = site.robot("Robot on the ledge", &[[-5.6, -0.7], [-5.6, 0.0]])?;
    site.script::<game::Patrol>(robot).waypoints.truncate(1);
    site.scene.graph[robot]
        .local_transform_mut()
        .offset(Vec3::y() * TOP);
    Ok(())
}

pub fn range(art: &Art) -> Result<Scene> {
    let mut site = Site::new(art, &RANGE);
    art.instance(
        &mut site.scene,
        project::PLAYER,
        Some("Player"),
        [0.0, 0.0, 4.0],
    )?;
    for index in 0..20_u8 {
        let (row, column) = (index / 5, f32::from(index % 5));
        let place = [
            2.8 * (column - 2.0) - 0.7 + 1.4 * f32::from(row % 2),
            12.0 + 3.0 * f32::from(row),
        ];
        // Each takes a step towards the player, and the back row keeps walking.
        let stride = if row == 3 { 4.0 } else { 0.6 };
        let robot = site.robot(
            &format!("Robot {}", index + 1),
            &[place, [place[0], place[1] + stride]],
        )?;
        site.script::<game::Patrol>(robot)
            .waypoints
            .truncate(if row == 3 { 2 } else { 1 });
    }
    for (index, prop) in Prop::iter().enumerate() {
        let floats = matches!(
            prop,
            Prop::FrozenCrate | Prop::FrozenSlab | Prop::BoltedSlab
        );
        let (side, step) = (if index % 2 == 0 { -1.0 } else { 1.0 }, (index / 2) as f32);
        site.prop(
            prop,
            [
                side * (2.6 + 1.1 * step),
                if floats { 0.8 } else { 0.0 },
                8.0 + 2.2 * (step % 2.0),
            ],
        )?;
    }
    add_ledge(&mut site)?;
    site.swinging(
        "Swing door",
        Paint::Cream,
        [6.1, 5.0],
        (1.25, [0.05, 2.3]),
        -FRAC_PI_2..FRAC_PI_2,
    );
    let checkpoint = site.checkpoint("The Range", 4.0, Pearls::Both, "");
    site.hall([-3.0, 29.0], [End::Wall; 2])?;
    site.floor_with_hole([-3.0, 29.0], [4.0, -2.0], [7.0, 1.0])?;
    site.hints(
        checkpoint,
        &[(
            ["Put the crosshair on a robot, and press a number", "", ""],
            Handle::NONE,
        )],
    );
    prefabs::add_light(&mut site.scene);
    site.finish()
}
