//! Shows a page of the menu, and takes the mouse, the keyboard and a pad for it.

use super::{
    DIM, PANEL, TEXT,
    names::Names,
    pages::{Choice, Facts, Order, Page, Row},
    sheet::{Painting, Point, Weight},
};
use crate::{
    controls,
    pad::{Control, Way},
    palette,
    prelude::*,
    store::{Button, Input, Settings},
};
use fyrox::{
    core::math::Rect,
    event::{MouseButton, WindowEvent},
    keyboard::KeyCode,
};

/// In the sheet's units: the dark side panel, the margin in it, and where the rows begin and must end.
const WIDTH: f32 = 520.0;
const MARGIN: f32 = 48.0;
const ROWS: (f32, f32) = (170.0, 672.0);
/// The middle of a setting's value, from the row's right end. Its arrows are as far again each way.
const VALUE: f32 = 80.0;

#[derive(Debug, Default)]
pub struct Menu {
    /// The pages that are open, the top one last, each with its chosen row.
    stack: Vec<(Page, usize)>,
    /// The row that the next key or button is for.
    binding: Option<Choice>,
    /// In the sheet's units.
    cursor: Point,
}

/// What a key or a button asks of a page.
#[derive(Clone, Copy)]
enum Command {
    Go(Way),
    Choose,
    Back,
}

fn place(index: usize, count: usize) -> Rect<f32> {
    let pitch = ((ROWS.1 - ROWS.0) / count as f32).min(54.0);
    Rect::new(
        MARGIN,
        ROWS.0 + pitch * index as f32,
        WIDTH - 2.0 * MARGIN,
        pitch - 4.0,
    )
}

impl Menu {
    pub fn open(&mut self, page: Page) {
        (self.stack, self.binding) = (vec![(page, 0)], None);
    }

    pub fn close(&mut self) {
        self.stack.clear();
    }

    /// The page that was opened first, while any is open.
    pub fn root(&self) -> Option<Page> {
        self.stack.first().map(|&(page, _)| page)
    }

    /// `way` is 1, or -1 to turn a setting down.
    fn choose(&mut self, choice: Choice, way: f32, settings: &mut Settings) -> Option<Order> {
        match choice {
            Choice::Order(order) => return Some(order),
            Choice::Open(page) => self.stack.push((page, 0)),
            Choice::Back if self.stack.len() > 1 => drop(self.stack.pop()),
            Choice::Back => return (self.root() == Some(Page::Pause)).then_some(Order::Resume),
            Choice::Bind(_) | Choice::BindButton(_) => self.binding = Some(choice),
            Choice::Adjust(setting) => setting.adjust(settings, way),
            Choice::FirstKeys => settings.bindings = Default::default(),
            Choice::FirstButtons => settings.buttons = Default::default(),
            Choice::Locked => {}
        }
        matches!(
            choice,
            Choice::Adjust(_) | Choice::FirstKeys | Choice::FirstButtons
        )
        .then_some(Order::SettingsChanged)
    }

    fn obey(&mut self, command: Command, facts: &Facts, settings: &mut Settings) -> Option<Order> {
        let (page, chosen) = self.stack.last_mut()?;
        let rows = page.rows(facts, settings);
        let choice = rows.get(*chosen)?.choice;
        let mut go = |by: usize| {
            let mut next = (1..=rows.len()).map(|count| (*chosen + by * count) % rows.len());
            *chosen = next
                .find(|&row| rows[row].choice != Choice::Locked)
                .unwrap_or(*chosen);
            None
        };
        match (command, choice) {
            (Command::Go(Way::Down), _) => go(1),
            (Command::Go(Way::Up), _) => go(rows.len() - 1),
            (Command::Go(Way::Left), Choice::Adjust(_)) => self.choose(choice, -1.0, settings),
            (Command::Go(Way::Right), Choice::Adjust(_)) | (Command::Choose, _) => {
                self.choose(choice, 1.0, settings)
            }
            (Command::Go(_), _) => None,
            (Command::Back, _) => self.choose(Choice::Back, 1.0, settings),
        }
    }

    /// Takes a press on a pad.
    pub fn press(
        &mut self,
        control: Control,
        facts: &Facts,
        settings: &mut Settings,
    ) -> Option<Order> {
        let command = match (self.binding.take(), control) {
            (Some(Choice::BindButton(action)), Control::Bound(button)) => {
                settings.buttons.bind(action, button);
                return Some(Order::SettingsChanged);
            }
            (Some(_), _) => return None,
            (None, Control::Start) if self.root() == Some(Page::Pause) => {
                return Some(Order::Resume);
            }
            (None, Control::Cross(way) | Control::Flick(way)) => Command::Go(way),
            (None, Control::Bound(Button::South) | Control::Start) => Command::Choose,
            (None, Control::Bound(Button::East)) => Command::Back,
            (None, Control::Bound(_)) => return None,
        };
        self.obey(command, facts, settings)
    }

    /// `scale` is the sheet's pixels for each unit.
    pub fn handle(
        &mut self,
        event: &WindowEvent,
        scale: f32,
        facts: &Facts,
        settings: &mut Settings,
    ) -> Option<Order> {
        let (page, chosen) = self.stack.last_mut()?;
        let rows = page.rows(facts, settings);
        let is_open = |index: &usize| rows[*index].choice != Choice::Locked;
        let under = |cursor| {
            (0..rows.len())
                .filter(is_open)
                .find(|&index| place(index, rows.len()).contains(cursor))
        };
        if let WindowEvent::CursorMoved { position, .. } = event {
            self.cursor = Point::new(position.x as f32, position.y as f32) / scale;
            *chosen = under(self.cursor)
                .filter(|_| self.binding.is_none())
                .unwrap_or(*chosen);
        }
        let (input, _) = controls::input_of(event).filter(|(_, state)| state.is_pressed())?;
        let repeats = matches!(event, WindowEvent::KeyboardInput { event, .. } if event.repeat);
        if let Some(binding) = self.binding.take_if(|_| !repeats) {
            let (Choice::Bind(action), false) = (binding, input == Input::Key(KeyCode::Escape))
            else {
                return None;
            };
            settings.bindings.bind(action, input);
            return Some(Order::SettingsChanged);
        }
        let command = match input {
            _ if self.binding.is_some() => return None,
            // The end screen opens on a player who is still running.
            Input::Key(KeyCode::KeyW | KeyCode::KeyS) if repeats => return None,
            Input::Key(KeyCode::ArrowDown | KeyCode::KeyS | KeyCode::Tab) => Command::Go(Way::Down),
            Input::Key(KeyCode::ArrowUp | KeyCode::KeyW) => Command::Go(Way::Up),
            Input::Key(KeyCode::ArrowLeft | KeyCode::KeyA) => Command::Go(Way::Left),
            Input::Key(KeyCode::ArrowRight | KeyCode::KeyD) => Command::Go(Way::Right),
            _ if repeats => return None,
            Input::Key(KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space) => Command::Choose,
            Input::Key(KeyCode::Escape) => Command::Back,
            Input::Mouse(MouseButton::Left) => {
                let from_the_end = WIDTH - MARGIN - self.cursor.x;
                let way = if (VALUE..2.4 * VALUE).contains(&from_the_end) {
                    -1.0
                } else {
                    1.0
                };
                return self.choose(rows[under(self.cursor)?].choice, way, settings);
            }
            _ => return None,
        };
        self.obey(command, facts, settings)
    }

    fn paint_row(&self, painting: &mut Painting, row: &Row, rect: Rect<f32>, chosen: bool) {
        let size = (rect.h() * 0.6).min(24.0);
        let (colour, side) = match row.choice {
            Choice::Locked => (DIM, DIM),
            _ if chosen => (Color::WHITE, Color::WHITE),
            _ => (TEXT, palette::GOLD),
        };
        painting.panel(
            rect,
            8.0,
            if chosen {
                palette::TEAL
            } else {
                Color::from_rgba(255, 255, 255, 14)
            },
        );
        let (right, middle) = (rect.x() + rect.w(), rect.center().y);
        let label = painting.words(&row.label, size, Weight::Plain, colour);
        painting.put(label, Point::new(rect.x() + 18.0, middle), [0.0, 0.5]);
        let mut value = |text: &str, x: f32, anchor: f32| {
            let words = painting.words(text, size - 3.0, Weight::Bold, side);
            painting.put(words, Point::new(x, middle), [anchor, 0.5]);
        };
        match row.choice {
            Choice::Adjust(_) => {
                for (text, x) in [("<", 2.0 * VALUE - 20.0), (&row.value, VALUE), (">", 20.0)] {
                    value(text, right - x, 0.5);
                }
            }
            Choice::Bind(_) if self.binding == Some(row.choice) => {
                value("Press a key", right - 18.0, 1.0)
            }
            _ if self.binding == Some(row.choice) => value("Press a button", right - 18.0, 1.0),
            _ => value(&row.value, right - 18.0, 1.0),
        }
    }

    pub fn paint(&self, painting: &mut Painting, facts: &Facts, names: Names) {
        let Some(&(page, chosen)) = self.stack.last() else {
            return;
        };
        painting.panel(
            Rect::new(-20.0, -20.0, WIDTH + 20.0, painting.size.y + 40.0),
            1.0,
            PANEL.with_new_alpha(238),
        );
        let (heading, line) = page.heading(facts);
        let texts = [
            (heading, 64.0, Weight::Bold, TEXT, 80.0),
            (&line, 19.0, Weight::Plain, palette::GOLD, 134.0),
            (names.menu(), 15.0, Weight::Plain, DIM, 694.0),
        ];
        for (text, size, weight, colour, y) in texts {
            let words = painting.words(text, size, weight, colour);
            painting.put(words, Point::new(MARGIN, y), [0.0, 0.5]);
        }
        let rows = page.rows(facts, names.settings);
        for (index, row) in rows.iter().enumerate() {
            self.paint_row(painting, row, place(index, rows.len()), index == chosen);
        }
        let (width, mut bottom) = (painting.size.x - WIDTH - 48.0, painting.size.y - 24.0);
        for notice in facts.notices.iter().rev() {
            let words = painting.wrapped(notice, 16.0, Weight::Plain, Color::WHITE, width - 28.0);
            bottom -= words.size.y + 20.0;
            painting.panel(
                Rect::new(WIDTH + 24.0, bottom, width, words.size.y + 20.0),
                8.0,
                palette::BRICK,
            );
            painting.put(words, Point::new(WIDTH + 38.0, bottom + 10.0), [0.0, 0.0]);
            bottom -= 8.0;
        }
    }
}
