//! A file's entries for single bones, set by clicking limbs.

use super::file::Tunable;
use crate::{
    character::{Figure, outline},
    preview::{Lens, Still},
    widgets::{
        self, Numbers, clicked, say,
        sketch::{Mark, Marks, Pixel},
    },
};
use fyrox::core::color::Color;
use fyrox_ui::{
    BuildContext, UiNode, UserInterface, button::Button, message::UiMessage, text::Text,
};
use hit_react::{BoneLimit, BoneMuscle, BoneOverride};
use knockabout_support::prelude::*;

/// The colour of a value that is set on the limb itself.
const OWN: Color = Color::opaque(255, 220, 90);

/// An entry of a list in which the last that covers a limb wins.
trait Entry: Clone + Default {
    fn bone(&mut self) -> &mut String;
    fn numbers(&mut self) -> [&mut f32; 2];
}

impl Entry for BoneMuscle {
    fn bone(&mut self) -> &mut String {
        &mut self.bone
    }

    fn numbers(&mut self) -> [&mut f32; 2] {
        [&mut self.muscle.hertz, &mut self.muscle.damping_ratio]
    }
}

impl Entry for BoneLimit {
    fn bone(&mut self) -> &mut String {
        &mut self.bone
    }

    fn numbers(&mut self) -> [&mut f32; 2] {
        [&mut self.limit.swing_degrees, &mut self.limit.twist_degrees]
    }
}

/// A file's entries as they apply to one limb.
struct OfLimb<'a> {
    figure: &'a Figure,
    limb: usize,
}

/// What to do to a limb's own entry.
#[derive(Clone, Copy)]
enum Wish {
    Read,
    Set(usize, f32),
    Clear,
}

/// A limb's numbers, and whether an entry names that very limb.
type Reading = ([f32; 2], bool);

impl OfLimb<'_> {
    fn is_own(&self, name: &str) -> bool {
        let covers = |include_self| self.figure.survey.covers(name, include_self, self.limb);
        covers(true) && !covers(false)
    }

    /// Overrides multiply, so a limb's own is set to give the product that is wanted.
    fn weight(&self, list: &mut Vec<BoneOverride>, wish: Wish) -> Reading {
        let is_own = |entry: &BoneOverride| entry.include_self && self.is_own(&entry.bone);
        let product = |list: &[BoneOverride]| -> f32 {
            let covering = list.iter().filter(|entry| {
                self.figure
                    .survey
                    .covers(&entry.bone, entry.include_self, self.limb)
            });
            covering
                .map(|entry| {
                    if entry.disable_physics {
                        0.0
                    } else {
                        entry.blend_weight_scalar
                    }
                })
                .product()
        };
        if !matches!(wish, Wish::Read) {
            list.retain(|entry| !is_own(entry));
        }
        if let (Wish::Set(_, weight), inherited @ 1e-6..) = (wish, product(list)) {
            let mut own = BoneOverride::new(self.figure.limbs[self.limb].short_name());
            (own.disable_physics, own.blend_weight_scalar) = if weight == 0.0 {
                (true, 1.0)
            } else {
                (false, weight / inherited)
            };
            list.push(own);
        }
        ([product(list); 2], list.iter().any(is_own))
    }

    /// `usual` applies where no entry does.
    fn last_wins<T: Entry>(&self, list: &mut Vec<T>, mut usual: T, wish: Wish) -> Reading {
        let covering = list
            .iter_mut()
            .rposition(|entry| self.figure.survey.covers(entry.bone(), true, self.limb));
        let is_own = covering.is_some_and(|last| self.is_own(list[last].bone()));
        let mut entry =
            covering.map_or_else(|| std::mem::take(&mut usual), |last| list[last].clone());
        match (wish, covering) {
            (Wish::Read, _) => {}
            (Wish::Clear, _) => list.retain_mut(|entry| !self.is_own(entry.bone())),
            (Wish::Set(which, value), Some(last)) if is_own => *list[last].numbers()[which] = value,
            // Just after the one that it overrides, so that those for limbs below it still win.
            (Wish::Set(which, value), _) => {
                *entry.numbers()[which] = value;
                *entry.bone() = self.figure.limbs[self.limb].short_name().into();
                list.insert(covering.map_or(0, |last| last + 1), entry.clone());
            }
        }
        (entry.numbers().map(|number| *number), is_own)
    }

    fn apply(&self, file: &mut Tunable, wish: Wish) -> Option<Reading> {
        Some(match file {
            Tunable::Profile(own) => self.weight(&mut own.bone_overrides, wish),
            Tunable::BoneData(own) => self.weight(&mut own.bone_overrides, wish),
            Tunable::Muscles(own) => {
                let mut usual = BoneMuscle::default();
                usual.muscle = own.default;
                self.last_wins(&mut own.bones, usual, wish)
            }
            Tunable::Constraints(own) => {
                let mut usual = BoneLimit::default();
                usual.limit = own.default;
                self.last_wins(&mut own.bones, usual, wish)
            }
            Tunable::Settings(_) => return None,
        })
    }
}

pub struct Limbs {
    pub widget: Handle<UiNode>,
    title: Handle<Text>,
    weight: Numbers<1>,
    /// A muscle's, and a joint limit's.
    pairs: [Numbers<2>; 2],
    clear: Handle<Button>,
    pub figure: Option<Figure>,
    selected: Handle<Node>,
    /// What each limb shows, and whether that is its own.
    labels: Vec<(String, bool)>,
}

impl Limbs {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let weight = Numbers::new(
            ctx,
            (
                "Weight",
                "Multiplies the weight of this limb and those below it. 0 keeps them on the animation.",
            ),
            0.0..=10.0,
            2,
        );
        let pairs = [
            Numbers::new(
                ctx,
                (
                    "Hz, damping",
                    "The muscle of this limb and those below it: its stiffness in hertz, and its damping ratio.",
                ),
                0.0..=60.0,
                2,
            ),
            Numbers::new(
                ctx,
                (
                    "Swing, twist",
                    "How far this limb and those below it may turn from the animation, in degrees.",
                ),
                0.0..=180.0,
                0,
            ),
        ];
        let (title, clear) = (
            widgets::label(ctx, ""),
            widgets::button(ctx, "Clear this limb", "Removes this limb's own entry."),
        );
        let widget = widgets::column(
            ctx,
            &[
                title.to_base(),
                weight.widget,
                pairs[0].widget,
                pairs[1].widget,
                clear.to_base(),
            ],
        );
        Self {
            widget,
            title,
            weight,
            pairs,
            clear,
            figure: None,
            selected: Handle::NONE,
            labels: Vec::new(),
        }
    }

    fn selected(&self) -> Option<OfLimb<'_>> {
        let figure = self.figure.as_ref()?;
        Some(OfLimb {
            figure,
            limb: figure.index_of(self.selected)?,
        })
    }

    /// Whether a limb is under the pixel, which is then selected.
    pub fn pick(&mut self, lens: &Lens, at: Pixel) -> bool {
        let bone = self
            .figure
            .as_ref()
            .and_then(|figure| Some(figure.limbs[figure.pick(lens.ray(at))?.0].read.bone));
        self.selected = bone.unwrap_or(self.selected);
        bone.is_some()
    }

    /// `file` is the one whose entries are set, with its name, or why there is none.
    pub fn show(&mut self, ui: &UserInterface, file: Result<(&str, &Tunable), &str>) {
        let mut contents = file.ok().map(|(_, contents)| contents.clone());
        let kind = match contents {
            Some(Tunable::Muscles(_)) => Some(0),
            Some(Tunable::Constraints(_)) => Some(1),
            _ => None,
        };
        let mut read = |of: OfLimb| of.apply(contents.as_mut()?, Wish::Read);
        let limbs = self
            .figure
            .iter()
            .flat_map(|figure| (0..figure.limbs.len()).map(move |limb| OfLimb { figure, limb }));
        let label = |([first, _], is_own): Reading| {
            (
                format!(
                    "{}{}",
                    (first * 100.0).round() / 100.0,
                    ["", " Hz", "°"][kind.map_or(0, |kind| kind + 1)]
                ),
                is_own,
            )
        };
        self.labels = limbs.filter_map(&mut read).map(label).collect();
        let reading = self.selected().and_then(read);
        let title = match (file, self.selected()) {
            (Err(why), _) => why.into(),
            (Ok((name, _)), Some(of)) => format!(
                "{} and below, in {name}",
                of.figure.limbs[of.limb].short_name()
            ),
            (Ok(_), None) => "Click a limb. Yellow values are set on the limb itself.".into(),
        };
        say(ui, self.title, title);
        let (numbers, is_own) = reading.unwrap_or_default();
        widgets::show(ui, self.clear.to_base(), is_own);
        widgets::show(ui, self.weight.widget, reading.is_some() && kind.is_none());
        self.weight.show(ui, [numbers[0]]);
        for (index, pair) in self.pairs.iter_mut().enumerate() {
            widgets::show(ui, pair.widget, reading.is_some() && kind == Some(index));
            pair.show(ui, numbers);
        }
    }

    /// The file with the user's edit, if the message is one, or why that cannot be made.
    pub fn handle(
        &mut self,
        message: &UiMessage,
        ui: &UserInterface,
        file: &Tunable,
    ) -> Option<Result<Tunable, String>> {
        let typed = self.weight.handle(message, ui).or_else(|| {
            self.pairs
                .iter_mut()
                .find_map(|pair| pair.handle(message, ui))
        });
        let wish = typed
            .map(|(which, value)| Wish::Set(which, value))
            .or(clicked(message, self.clear).then_some(Wish::Clear))?;
        let mut edited = file.clone();
        let (_, is_own) = self.selected()?.apply(&mut edited, wish)?;
        Some(match (wish, &edited) {
            (Wish::Set(..), Tunable::Profile(_) | Tunable::BoneData(_)) if !is_own => {
                Err("A limb above keeps this one still; clear that first.".into())
            }
            _ => Ok(edited),
        })
    }

    pub fn still(&self) -> Still {
        Still {
            focus: self.selected().map(|of| of.figure.limbs[of.limb].centre()),
            moved: None,
        }
    }

    pub fn marks(&self, lens: &Lens) -> Marks {
        let (mut marks, limbs) = (
            Marks::new(),
            self.figure.iter().flat_map(|figure| &figure.limbs),
        );
        for limb in limbs.clone() {
            outline(
                &mut marks,
                lens,
                limb,
                &Pose::identity(),
                limb.read.bone == self.selected,
            );
        }
        let labels = limbs
            .zip(&self.labels)
            .filter_map(|(limb, (text, is_own))| {
                Some((
                    Mark::Words(lens.project(limb.centre())?, 0.5, text.clone()),
                    if *is_own { OWN } else { Color::WHITE },
                ))
            });
        marks.extend(labels);
        marks
    }
}
