//! What each menu offers.

use crate::store::{Action, Quality, Save, Settings};
use std::ops::RangeInclusive;
use strum::IntoEnumIterator;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Title,
    Pause,
    End,
    Rooms,
    Settings,
    Keys,
    Gamepad,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Sensitivity,
    Invert,
    FieldOfView,
    Volume,
    Music,
    FullScreen,
    Quality,
    Hints,
    Shake,
    AimAssist,
}

/// What the game has to do for the menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Resume,
    NewGame,
    Restart,
    /// Counted from 1.
    Room(u32),
    Range,
    Title,
    Quit,
    SettingsChanged,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Order(Order),
    Open(Page),
    Back,
    Adjust(Setting),
    Bind(Action),
    BindButton(Action),
    FirstKeys,
    FirstButtons,
    /// Shown, but not to be had yet.
    Locked,
}

pub struct Row {
    pub label: String,
    pub value: String,
    pub choice: Choice,
}

/// What the pages need to know.
pub struct Facts<'a> {
    pub save: &'a Save,
    /// The names of the level's rooms.
    pub rooms: &'a [String],
    pub notices: &'a [String],
}

fn row(label: &str, choice: Choice) -> Row {
    Row {
        label: label.into(),
        value: String::new(),
        choice,
    }
}

fn step(value: &mut f32, by: f32, range: RangeInclusive<f32>) {
    *value = ((*value / by).round() * by + by).clamp(*range.start(), *range.end());
    *value = (*value * 100.0).round() / 100.0;
}

impl Setting {
    /// Those of the first page.
    const GENERAL: [Self; 9] = [
        Self::Sensitivity,
        Self::Invert,
        Self::FieldOfView,
        Self::Volume,
        Self::Music,
        Self::FullScreen,
        Self::Quality,
        Self::Hints,
        Self::Shake,
    ];

    fn row(self, settings: &Settings) -> Row {
        let switch = |on| if on { "On" } else { "Off" }.into();
        let (label, value) = match self {
            Self::Sensitivity => ("Look sensitivity", format!("{:.1}", settings.sensitivity)),
            Self::Invert => ("Invert up and down", switch(settings.invert)),
            Self::FieldOfView => ("Field of view", format!("{:.0}°", settings.field_of_view)),
            Self::Volume => ("Volume", format!("{:.0}%", settings.volume * 100.0)),
            Self::Music => ("Music", switch(settings.music)),
            Self::AimAssist => ("Aim assist", switch(settings.aim_assist)),
            Self::FullScreen => ("Full screen", switch(settings.full_screen)),
            Self::Quality => ("Graphics", format!("{:?}", settings.quality)),
            Self::Hints => ("Hints", switch(settings.hints)),
            Self::Shake => ("Shake at a hit", switch(settings.shake)),
        };
        Row {
            value,
            ..row(label, Choice::Adjust(self))
        }
    }

    /// `way` is 1 for more and -1 for less.
    pub fn adjust(self, settings: &mut Settings, way: f32) {
        match self {
            Self::Sensitivity => step(&mut settings.sensitivity, 0.1 * way, Settings::SENSITIVITY),
            Self::Invert => settings.invert ^= true,
            Self::FieldOfView => step(
                &mut settings.field_of_view,
                2.0 * way,
                Settings::FIELD_OF_VIEW,
            ),
            Self::Volume => step(&mut settings.volume, 0.1 * way, Settings::VOLUME),
            Self::FullScreen => settings.full_screen ^= true,
            Self::Music => settings.music ^= true,
            Self::AimAssist => settings.aim_assist ^= true,
            Self::Hints => settings.hints ^= true,
            Self::Shake => settings.shake ^= true,
            Self::Quality => {
                let all = [Quality::Low, Quality::Medium, Quality::High];
                settings.quality = all[(settings.quality as usize + (3.0 + way) as usize) % 3];
            }
        }
    }
}

impl Page {
    /// The heading, and the line under it.
    pub fn heading(self, facts: &Facts) -> (&'static str, String) {
        let seconds = facts.save.seconds as u32;
        match self {
            Self::Title => (
                "Knockabout",
                "A glove, two pearls, and some unlucky robots".into(),
            ),
            Self::Pause => ("Paused", String::new()),
            Self::End => (
                "Well done",
                format!("Your shift took {}:{:02}", seconds / 60, seconds % 60),
            ),
            Self::Rooms => ("Rooms", "Any that you have reached".into()),
            Self::Settings => ("Settings", String::new()),
            Self::Gamepad => ("Gamepad", "Choose one, then press its new button".into()),
            Self::Keys => (
                "Keys",
                "Choose one, then press its new key or button".into(),
            ),
        }
    }

    pub fn rows(self, facts: &Facts, settings: &Settings) -> Vec<Row> {
        let order = |label, order| row(label, Choice::Order(order));
        let rooms =
            (facts.rooms.len() > 1).then(|| row("Choose a room", Choice::Open(Self::Rooms)));
        let range = order("The range", Order::Range);
        // A page cannot close itself.
        let quit = cfg!(not(target_arch = "wasm32")).then(|| order("Quit", Order::Quit));
        let (options, back) = (
            row("Settings", Choice::Open(Self::Settings)),
            row("Back", Choice::Back),
        );
        let title = order("Title screen", Order::Title);
        let rows: Vec<Option<Row>> = match self {
            Self::Title if facts.save.reached > 1 => {
                let room = facts.rooms.get(facts.save.room as usize - 1).cloned();
                let resume = Row {
                    value: room.unwrap_or_default(),
                    ..order("Continue", Order::Resume)
                };
                vec![
                    Some(resume),
                    Some(order("New game", Order::NewGame)),
                    rooms,
                    Some(range),
                    Some(options),
                    quit,
                ]
            }
            Self::Title => vec![
                Some(order("Play", Order::Resume)),
                Some(range),
                Some(options),
                quit,
            ],
            Self::Pause => vec![
                Some(order("Continue", Order::Resume)),
                Some(order("Restart room", Order::Restart)),
                rooms,
                Some(options),
                Some(title),
                quit,
            ],
            Self::End => vec![
                Some(range),
                Some(order("Play again", Order::NewGame)),
                rooms,
                Some(title),
                quit,
            ],
            Self::Rooms => {
                let room = |(name, number): (&String, u32)| match number <= facts.save.reached {
                    true => row(
                        &format!("{number}   {name}"),
                        Choice::Order(Order::Room(number)),
                    ),
                    false => Row {
                        value: "Not reached".into(),
                        ..row(&number.to_string(), Choice::Locked)
                    },
                };
                facts
                    .rooms
                    .iter()
                    .zip(1..)
                    .map(room)
                    .chain([back])
                    .map(Some)
                    .collect()
            }
            Self::Settings => {
                let rows = Setting::GENERAL
                    .into_iter()
                    .map(|setting| setting.row(settings));
                rows.chain([
                    row("Gamepad", Choice::Open(Self::Gamepad)),
                    row("Keys", Choice::Open(Self::Keys)),
                    back,
                ])
                .map(Some)
                .collect()
            }
            Self::Gamepad => {
                let button = |action: Action| {
                    Some(Row {
                        value: settings.buttons.button(action)?.to_string(),
                        ..row(action.label(), Choice::BindButton(action))
                    })
                };
                let others = [
                    Setting::AimAssist.row(settings),
                    row("Reset all buttons", Choice::FirstButtons),
                    back,
                ];
                Action::iter().map(button).chain(others.map(Some)).collect()
            }
            Self::Keys => {
                let key = |action: Action| Row {
                    value: settings.bindings.input(action).to_string(),
                    ..row(action.label(), Choice::Bind(action))
                };
                Action::iter()
                    .map(key)
                    .chain([row("Reset all keys", Choice::FirstKeys), back])
                    .map(Some)
                    .collect()
            }
        };
        rows.into_iter().flatten().collect()
    }
}
