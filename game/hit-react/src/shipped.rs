//! The profiles that come with the library, so that a new project needs no files.

use std::path::{Path, PathBuf};

/// The folder, from a project's root, in which a bare name such as `melee` is looked up.
pub const FOLDER: &str = "data/profiles";

macro_rules! files {
    ($($name:literal,)*) => {
        [$(($name, include_str!(concat!("../profiles/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files![
    "braced.physanim",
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
    "shove.hitreact",
    "wound.hitreact",
];

/// The profiles of release 0.1. A hit can name them, but they are not listed or copied.
const RETIRED: &[(&str, &str)] = &files![
    "bump_v1.hitreact",
    "flop_v1.hitreact",
    "melee_v1.hitreact",
    "shot_v1.hitreact",
    "twitch_v1.hitreact",
];

/// The name and text of each shipped file. A project's own file in [`FOLDER`] takes its place.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied()
}

/// Where a project would keep its own version of each file.
pub(crate) fn paths() -> impl Iterator<Item = PathBuf> {
    let files = FILES.iter().chain(RETIRED);
    files.map(|(name, _)| format!("{FOLDER}/{name}").into())
}

/// The shipped text that stands in for a path from a project's root, if there is one.
#[doc(hidden)]
pub fn text_of(path: &Path) -> Option<&'static str> {
    let found = FILES
        .iter()
        .chain(RETIRED)
        .find(|(name, _)| Path::new(FOLDER).join(name) == path);
    found.map(|(_, text)| *text)
}

/// The path that a name means: a bare one is in [`FOLDER`].
#[doc(hidden)]
pub fn path_of(name: &str, extension: &str) -> String {
    if name.contains(['.', '/', '\\']) {
        name.to_owned()
    } else {
        format!("{FOLDER}/{name}.{extension}")
    }
}
