//! The profiles that come with the library, so that a new project needs no files.

/// The folder, from a project's root, in which a bare name such as `melee` is looked up.
pub const FOLDER: &str = "data/profiles";

macro_rules! files {
    ($($name:literal,)*) => {
        [$(($name, include_str!(concat!("../profiles/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files![
    "bump.hitreact",
    "firm.physanim",
    "flop.hitreact",
    "limp.physanim",
    "loose.physanim",
    "melee.hitreact",
    "no_arm_l.bonedata",
    "no_arm_r.bonedata",
    "no_arms.bonedata",
    "no_hand_l.bonedata",
    "no_hand_r.bonedata",
    "no_hands.bonedata",
    "no_leg_l.bonedata",
    "no_leg_r.bonedata",
    "no_legs.bonedata",
    "ringing.physanim",
    "shot.hitreact",
    "soft.physanim",
    "tight.constraints",
    "twitch.hitreact",
];

/// The name and text of each shipped file. A project's own file in [`FOLDER`] takes its place.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied()
}
