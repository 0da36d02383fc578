//! The figures that a whole project shares.

use crate::prop::Mass;
use fyrox::core::log::Log;
use knockabout_support::{
    Document, Problem,
    documents::resource::{self, Lookup, Origin},
    prelude::*,
    ron_resource,
};
use serde::{Deserialize, Serialize};

/// The optional file at [`ProjectSettings::PATH`]. Without it, the defaults apply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b10")]
#[serde(default, deny_unknown_fields)]
#[visit(optional)]
pub struct ProjectSettings {
    #[reflect(hidden)]
    version: u32,
    /// The mass of every Light prop, in kilograms.
    #[reflect(min_value = 0.001, max_value = 1000000.0, step = 1.0)]
    pub light_mass: f32,
    /// The mass of every Medium prop, in kilograms.
    #[reflect(min_value = 0.001, max_value = 1000000.0, step = 1.0)]
    pub medium_mass: f32,
    /// The mass of every Heavy prop, in kilograms.
    #[reflect(min_value = 0.001, max_value = 1000000.0, step = 1.0)]
    pub heavy_mass: f32,
    /// The bit of the collision groups that props join, and gloves and pearls look for: 0 to 31.
    #[reflect(min_value = 0.0, max_value = 31.0, step = 1.0)]
    pub whalium_group: u8,
    /// The bit of the solver groups that marks a character: 0 to 31.
    #[reflect(min_value = 0.0, max_value = 31.0, step = 1.0)]
    pub character_group: u8,
    /// The bit of the solver groups that marks a character with a glove: 0 to 31.
    #[reflect(min_value = 0.0, max_value = 31.0, step = 1.0)]
    pub holder_group: u8,
    #[serde(skip)]
    #[visit(skip)]
    #[reflect(hidden)]
    origin: Origin,
}

ron_resource!(ProjectSettings, "whalium");

impl Default for ProjectSettings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            light_mass: 5.0,
            medium_mass: 25.0,
            heavy_mass: 100.0,
            whalium_group: 30,
            character_group: 31,
            holder_group: 29,
            origin: Origin::default(),
        }
    }
}

impl ProjectSettings {
    /// Where the file is looked for, from the project's root.
    pub const PATH: &str = "data/project.whalium";

    /// What a class weighs, in kilograms.
    pub fn kilograms(&self, mass: Mass) -> f32 {
        match mass {
            Mass::Light => self.light_mass,
            Mass::Medium => self.medium_mass,
            Mass::Heavy => self.heavy_mass,
            Mass::Custom(kilograms) => kilograms,
        }
    }

    pub(crate) fn whalium_bit(&self) -> u32 {
        1 << self.whalium_group
    }

    pub(crate) fn character_bit(&self) -> u32 {
        1 << self.character_group
    }

    pub(crate) fn holder_bit(&self) -> u32 {
        1 << self.holder_group
    }

    /// The four bits below the holder's that are not otherwise ours. They tell wearers apart.
    pub(crate) fn wearer_bits(&self) -> [u32; 4] {
        let below = (1..32).map(|steps| self.holder_bit().rotate_right(steps));
        let mut free = below.filter(|&bit| bit != self.character_bit());
        std::array::from_fn(|_| free.next().unwrap_or_default())
    }

    /// Every character, with a glove or without.
    pub(crate) fn character_bits(&self) -> u32 {
        self.character_bit() | self.holder_bit()
    }
}

impl Document for ProjectSettings {
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), Problem> {
        ranges::check(self)
    }
}

/// Loads the project's settings, so that props have their masses and groups from their first tick.
/// Call it in each tick of a loading screen, until it returns true. On a disk the first call does.
pub fn preload(resources: &ResourceManager) -> bool {
    resource::fetch_ahead::<ProjectSettings>(resources, ProjectSettings::PATH.as_ref())
}

/// The project's file, as a scene knows it.
#[derive(Default)]
pub enum ProjectFile {
    #[default]
    Awaited,
    Absent,
    Open(Resource<ProjectSettings>),
}

impl ProjectFile {
    /// What the file says, if that is usable and is not `known`.
    pub fn news(
        &mut self,
        resources: &ResourceManager,
        known: &ProjectSettings,
    ) -> Option<ProjectSettings> {
        if let Self::Awaited = self {
            let path = ProjectSettings::PATH.as_ref();
            *self = match resource::look_up(resources, path) {
                Lookup::Waiting => Self::Awaited,
                Lookup::Absent => Self::Absent,
                Lookup::Found(file) => Self::Open(file),
                Lookup::Broken(error) => {
                    Log::err(error.to_string());
                    Self::Open(resource::until_mended(resources, path))
                }
            };
        }
        let Self::Open(file) = self else {
            return None;
        };
        resource::read(resources, file, |new| {
            (new != known && new.check().is_ok()).then(|| new.clone())
        })?
    }
}
