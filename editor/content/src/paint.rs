//! The materials of the building and the kit. Each is a file, for `paint.shader` on a scaled cube.

use crate::{
    Result,
    art::{self, Art},
};
use fyrox::{
    core::{algebra::Vector2, color::Color, futures::executor::block_on, visitor::prelude::*},
    material::Material,
};
use knockabout_support::scene::space::Vec3;
use strum_macros::{AsRefStr, EnumIter};

pub const SHADER: &str = "data/materials/paint.shader";
pub const STEEL: Color = Color::opaque(98, 104, 112);

#[derive(Clone, Copy, PartialEq, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Paint {
    Floor,
    /// A raised floor.
    Terrace,
    Lane,
    BuffWall,
    FrostWall,
    OchreWall,
    SootWall,
    MintWall,
    IronWall,
    WhiteWall,
    OliveWall,
    NightWall,
    BrickWall,
    Roof,
    Window,
    Grille,
    DayGlazing,
    DuskGlazing,
    NightGlazing,
    Steel,
    Dark,
    Cream,
    Door,
    Shutter,
    Bridge,
    Ferry,
    Leaf,
    Hazard,
    Pit,
    PitRim,
    Haze,
    Glass,
    CaseFrame,
    TealFrame,
    GoldFrame,
    LitFrame,
    LightPlate,
    MediumPlate,
    HeavyPlate,
    RobotPlate,
    PullingTarget,
    PushingTarget,
    Wire,
    LitWire,
}

const fn grey(level: u8) -> Color {
    Color::opaque(level, level, level)
}

const fn rgb([red, green, blue]: [u8; 3]) -> Color {
    Color::opaque(red, green, blue)
}

/// A material under construction. The shader says what each property is.
struct Coat(Material);

impl Coat {
    fn with(mut self, name: &str, value: impl Into<fyrox::material::MaterialProperty>) -> Self {
        self.0.set_property(name, value);
        self
    }

    fn cells(self, size: [f32; 2], seam: f32, colour: Color) -> Self {
        self.with("cell", Vector2::from(size))
            .with("seam", seam)
            .with("seamColour", colour)
    }

    fn edge(self, width: f32, colour: Color) -> Self {
        self.with("edge", width).with("edgeColour", colour)
    }

    fn glow(self, share: f32) -> Self {
        self.with("glow", share)
    }

    fn fixed(self) -> Self {
        self.with("isFixed", true).with("mottle", 0.06_f32)
    }

    fn frame(self, width: f32, colour: Color) -> Self {
        self.edge(width, colour).with("isHollow", true)
    }
}

impl Paint {
    pub fn path(self) -> String {
        format!("data/materials/{}.material", self.as_ref())
    }

    pub fn is_clear(self) -> bool {
        matches!(self, Self::Haze | Self::Glass)
    }

    /// The sun lights the halls through their walls and roofs.
    pub fn casts_shadows(self) -> bool {
        use Paint::*;
        matches!(
            self,
            Terrace
                | Steel
                | Dark
                | Cream
                | Bridge
                | Ferry
                | Leaf
                | Hazard
                | PullingTarget
                | PushingTarget
        )
    }

    pub fn file(self, art: &Art) -> Result<String> {
        let shader = block_on(art.resources.request(SHADER))
            .map_err(|error| format!("{SHADER}: {error}"))?;
        let coat =
            |colour: Color| Coat(Material::from_shader(shader.clone())).with("colour", colour);
        let clear = |colour: Color, alpha| {
            Coat(Material::standard()).with("diffuseColor", colour.with_new_alpha(alpha))
        };
        let joint = Color::from_rgba(0, 0, 0, 60);
        let wall = |colour, dado| {
            coat(rgb(colour))
                .fixed()
                .with("dado", 1.2_f32)
                .with("dadoColour", rgb(dado))
        };
        let brick = |colour, dado| {
            wall(colour, dado)
                .cells([0.8, 0.3], 0.03, joint)
                .with("stagger", 0.5_f32)
        };
        let sheet = |colour, dado| wall(colour, dado).cells([0.45, 4.0], 0.07, joint);
        let glazing = |colour, glow| {
            coat(rgb(colour))
                .cells([1.0, 1.5], 0.08, art::INK)
                .edge(0.12, art::INK)
                .glow(glow)
        };
        let plate = |colour| coat(colour).edge(0.1, art::INK).glow(0.15);
        let mut coat = match self {
            Self::Floor => coat(rgb([148, 144, 136]))
                .fixed()
                .cells([2.0; 2], 0.04, joint),
            Self::Terrace => coat(rgb([96, 112, 108]))
                .fixed()
                .cells([0.5; 2], 0.03, joint)
                .edge(0.12, art::CREAM),
            Self::Lane => coat(grey(84)).edge(0.1, art::CREAM),
            Self::BuffWall => brick([214, 198, 164], [74, 104, 84]),
            Self::FrostWall => sheet([214, 226, 232], [120, 146, 160]),
            Self::OchreWall => brick([190, 160, 104], [84, 72, 60]),
            Self::SootWall => brick([104, 88, 84], [58, 52, 54]),
            Self::MintWall => wall([168, 204, 180], [62, 110, 96]).cells([0.6; 2], 0.03, joint),
            Self::IronWall => sheet([92, 96, 104], [52, 54, 62]),
            Self::WhiteWall => {
                wall([232, 232, 228], [150, 156, 160]).cells([2.0, 1.2], 0.04, joint)
            }
            Self::OliveWall => sheet([150, 166, 128], [72, 84, 70]),
            Self::NightWall => brick([132, 120, 140], [66, 58, 78]),
            Self::BrickWall => brick([150, 96, 78], [96, 70, 62]),
            Self::Roof => coat(grey(120)).cells([0.5, 4.5], 0.08, joint),
            Self::Window => coat(art::INK)
                .cells([1.1, 1.1], 0.06, art::INK)
                .frame(0.12, art::INK),
            Self::Grille => coat(art::CREAM)
                .cells([0.26, 9.0], 0.05, art::CREAM)
                .frame(0.14, art::CREAM),
            Self::DayGlazing => glazing([214, 232, 248], 1.1),
            Self::DuskGlazing => glazing([255, 206, 140], 1.1),
            Self::NightGlazing => glazing([58, 66, 120], 0.7),
            Self::Steel => coat(STEEL).edge(0.06, grey(150)),
            Self::Dark => coat(art::INK).edge(0.04, STEEL),
            Self::Cream => coat(art::CREAM).edge(0.04, art::SAND),
            Self::Door => coat(art::TEAL).edge(0.15, rgb([24, 110, 116])).glow(0.35),
            Self::Shutter => coat(grey(130)).cells([9.0, 0.25], 0.04, joint),
            Self::Bridge => coat(art::GOLD)
                .cells([0.5; 2], 0.03, joint)
                .edge(0.12, art::CREAM),
            Self::Ferry => coat(art::TEAL)
                .cells([0.5; 2], 0.03, joint)
                .edge(0.12, art::CREAM),
            Self::Leaf => coat(art::CREAM)
                .cells([9.0, 0.5], 0.03, joint)
                .edge(0.2, art::BLUE),
            Self::Hazard => coat(art::CREAM)
                .edge(0.24, art::ORANGE)
                .with("stripes", 2.0_f32),
            Self::Pit => coat(art::ROSE)
                .cells([1.0; 2], 0.08, rgb([255, 190, 220]))
                .glow(1.2),
            Self::PitRim => coat(art::ROSE)
                .frame(0.2, art::ROSE)
                .with("grow", Vec3::new(0.2, 0.0, 0.2))
                .glow(1.2),
            Self::Haze => clear(art::TEAL, 55),
            Self::Glass => clear(art::ICE, 35),
            Self::CaseFrame => coat(art::CREAM).frame(0.1, art::CREAM),
            Self::TealFrame => coat(art::TEAL).frame(0.09, art::TEAL).glow(1.6),
            Self::GoldFrame => coat(art::GOLD).frame(0.09, art::GOLD).glow(1.6),
            Self::LitFrame => coat(art::ORANGE)
                .frame(0.13, art::ORANGE)
                .with("grow", Vec3::repeat(0.015))
                .glow(1.6),
            Self::LightPlate => plate(art::GOLD),
            Self::MediumPlate => plate(art::BRICK),
            Self::HeavyPlate => plate(art::PLUM),
            Self::RobotPlate => plate(art::INK).edge(0.2, art::ORANGE),
            Self::PullingTarget => coat(art::BLUE).edge(0.12, art::INK).glow(0.4),
            Self::PushingTarget => coat(art::LIME).edge(0.12, art::INK).glow(0.4),
            Self::Wire => coat(art::INK),
            Self::LitWire => coat(art::ORANGE).glow(1.6),
        };
        let mut visitor = Visitor::new();
        coat.0.visit("Material", &mut visitor)?;
        Ok(visitor.save_ascii_to_string())
    }
}
