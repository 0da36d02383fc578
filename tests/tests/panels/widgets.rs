//! Finds the editor's widgets, reads them, and works them by mouse and keyboard.

use crate::workbench::{WINDOW, Widget, Workbench};
use fyrox::{
    core::{algebra::Vector2, math::Rect},
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        dropdown_list::DropdownList,
        image::Image,
        inspector::Inspector,
        message::{ButtonState, KeyCode, KeyboardModifiers, MouseButton, OsEvent},
        scroll_bar::ScrollBar,
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        text::Text,
        text_box::TextBox,
    },
};
use fyroxed_base::{asset::item::AssetItem, message::Message};
use tests::Vec3;

fn text_of(node: &UiNode) -> Option<String> {
    node.cast::<Text>()
        .filter(|_| node.is_globally_visible())
        .map(Text::text)
}

/// A widget and all under it, in the order in which they are shown.
fn under(ui: &UserInterface, top: Widget) -> Vec<&UiNode> {
    let below = ui[top]
        .children()
        .iter()
        .flat_map(|&child| under(ui, child));
    [&ui[top]].into_iter().chain(below).collect()
}

impl Workbench {
    pub fn root(&self) -> Widget {
        self.ui(|ui| ui.root())
    }

    /// The widgets under `top` that `accept` takes, in the order of the tree.
    pub fn find(
        &self,
        top: Widget,
        accept: impl Fn(&UserInterface, &UiNode) -> bool + Send + 'static,
    ) -> Vec<Widget> {
        self.ui(move |ui| {
            let found = under(ui, top).into_iter().filter(|node| accept(ui, node));
            found.map(|node| node.handle).collect()
        })
    }

    pub fn window(&self, name: &'static str) -> Widget {
        self.find(self.root(), move |_, node| node.name() == name)[0]
    }

    /// Every text that is shown under a widget, one to a line.
    pub fn shown(&self, top: Widget) -> String {
        self.ui(move |ui| {
            let texts = under(ui, top).into_iter().filter_map(text_of);
            texts.collect::<Vec<_>>().join("\n")
        })
    }

    #[track_caller]
    pub fn assert_shows(&self, top: Widget, words: &str) {
        let shown = self.shown(top);
        assert!(shown.contains(words), "{words:?} is not in:\n{shown}");
    }

    /// The first text that is shown under a widget and starts so.
    #[track_caller]
    pub fn text(&self, top: Widget, start: &str) -> Widget {
        let wanted = start.to_owned();
        let found = self.find(top, move |_, node| {
            text_of(node).is_some_and(|text| text.starts_with(&wanted))
        });
        let Some(&first) = found.first() else {
            panic!("{start:?} is not in:\n{}", self.shown(top));
        };
        first
    }

    pub fn mouse(&self, position: Vector2<f32>, state: Option<ButtonState>) {
        self.ui(move |ui| {
            ui.process_os_event(&OsEvent::CursorMoved { position });
            if let Some(state) = state {
                ui.process_os_event(&OsEvent::MouseInput {
                    button: MouseButton::Left,
                    state,
                });
            }
        });
        self.tick(1);
    }

    pub fn scroll_to(&self, widget: Widget) {
        self.ui(move |ui| {
            let viewer =
                ui.find_handle_up(widget, &mut |node| node.cast::<ScrollViewer>().is_some());
            if let Ok(scrolling) = ui.try_get_of_type::<ScrollViewer>(viewer) {
                let top = |widget: Widget| ui[widget].screen_position().y;
                let above =
                    (scrolling.actual_local_size().y - ui[widget].actual_local_size().y) / 2.0;
                ui.send(
                    viewer,
                    ScrollViewerMessage::VerticalScroll(
                        top(widget) - top(scrolling.content) - above,
                    ),
                );
            }
        });
        self.tick(2);
    }

    /// Scrolls to a widget, and clicks its middle.
    pub fn click(&self, widget: Widget) {
        self.scroll_to(widget);
        let middle = self.ui(move |ui| ui[widget].screen_bounds().center());
        self.mouse(middle, Some(ButtonState::Pressed));
        self.mouse(middle, Some(ButtonState::Released));
        self.settle();
    }

    #[track_caller]
    pub fn press(&self, top: Widget, text: &str) {
        self.click(self.text(top, text));
    }

    /// Clicks the box before a text.
    #[track_caller]
    pub fn toggle(&self, top: Widget, text: &str) {
        let text = self.text(top, text);
        let start = self.ui(move |ui| ui[text].screen_position()) + Vector2::new(-9.0, 7.0);
        self.drag(start, start);
    }

    /// The buttons under a widget that have this tooltip.
    pub fn tipped(&self, top: Widget, tip: &'static str) -> Vec<Widget> {
        self.find(top, move |ui, node| {
            let says = |(_, node): (_, &UiNode)| {
                node.cast::<Text>()
                    .is_some_and(|text| text.text().starts_with(tip))
            };
            node.tooltip()
                .is_some_and(|own| ui.traverse_iter(own.handle()).any(says))
        })
    }

    /// Opens our window on a page, and returns the window.
    pub fn open(&self, page: &'static str) -> Widget {
        let window = self.window(WINDOW);
        if !self.ui(move |ui| ui[window].is_globally_visible()) {
            self.open_from_utils(WINDOW);
        }
        self.press(window, page);
        self.settle();
        window
    }

    pub fn open_from_utils(&self, title: &'static str) {
        self.press(self.root(), "Utils");
        let menu = self.with(|editor| {
            *editor.engine.user_interfaces.first()[editor.menu.utils_menu.menu].items_panel
        });
        self.press(menu.to_base(), title);
    }

    pub fn close(&self) {
        let window = self.window(WINDOW);
        self.ui(move |ui| ui.send(window, fyrox::gui::window::WindowMessage::Close));
        self.settle();
    }

    /// The row that holds the text `name` and the widget beside it.
    #[track_caller]
    pub fn row(&self, top: Widget, name: &str) -> Widget {
        let name = self.text(top, name);
        self.ui(move |ui| ui[name].parent())
    }

    /// The drop-down list that has no name beside it, by the first word of its tooltip.
    #[track_caller]
    pub fn list(&self, top: Widget, word: &'static str) -> Widget {
        self.tipped(top, word)[0]
    }

    /// Types in one of the numbers beside a name.
    #[track_caller]
    pub fn enter_beside(&self, top: Widget, name: &str, index: usize, text: &str) {
        self.enter(self.text_boxes(self.row(top, name))[index], text);
    }

    /// The numbers beside a name.
    #[track_caller]
    pub fn numbers_beside(&self, top: Widget, name: &str) -> Vec<f32> {
        let boxes = self.text_boxes(self.row(top, name)).into_iter();
        self.ui(|ui| {
            boxes
                .map(|field| ui[field].cast::<TextBox>().unwrap().text().parse().unwrap())
                .collect()
        })
    }

    pub fn drag(&self, from: Vector2<f32>, to: Vector2<f32>) {
        self.mouse(from, Some(ButtonState::Pressed));
        self.mouse(from.lerp(&to, 0.5), None);
        self.mouse(to, Some(ButtonState::Released));
        self.settle();
    }

    /// The preview's picture on the screen.
    pub fn picture(&self) -> Rect<f32> {
        let is_picture = |_: &_, node: &UiNode| {
            node.cast::<Image>().is_some() && node.actual_local_size().y > 200.0
        };
        let picture = self.find(self.window(WINDOW), is_picture)[0];
        self.ui(move |ui| ui[picture].screen_bounds())
    }

    /// Where a point of the preview's world is on the screen, by the engine's own camera.
    pub fn on_screen(&self, point: Vec3) -> Vector2<f32> {
        let bounds = self.picture();
        self.with(move |editor| {
            let mut graphs = editor.engine.scenes.iter().map(|scene| &scene.graph);
            let shown = graphs.find_map(|graph| graph.find_by_name_from_root("Knockabout preview"));
            bounds.position
                + shown
                    .unwrap()
                    .1
                    .as_camera()
                    .project(point, bounds.size)
                    .unwrap()
        })
    }

    /// The path and the row of each field in the inspectors under a widget.
    pub fn fields(&self, top: Widget) -> Vec<(String, Widget)> {
        self.ui(move |ui| {
            let inspectors = under(ui, top)
                .into_iter()
                .filter_map(|node| node.cast::<Inspector>());
            let entries = inspectors.flat_map(|inspector| &inspector.context().entries);
            entries
                .map(|entry| (entry.property_path.clone(), entry.property_container))
                .collect()
        })
    }

    /// The row of the last field whose path ends so. A node's scripts come after its own fields.
    #[track_caller]
    pub fn field(&self, top: Widget, end: &str) -> Widget {
        let fields = self.fields(top);
        let found = fields.iter().rfind(|field| field.0.ends_with(end));
        found
            .unwrap_or_else(|| panic!("{end} is not in {fields:?}"))
            .1
    }

    /// Opens the first drop-down list under a widget, and clicks the option that starts so.
    #[track_caller]
    pub fn choose(&self, top: Widget, option: &str) {
        let list = self.find(top, |_, node| node.cast::<DropdownList>().is_some())[0];
        let popup = self.ui(move |ui| *ui[list].cast::<DropdownList>().unwrap().popup);
        self.click(list);
        let is_cut_off = self.ui(move |ui| {
            let bars = under(ui, popup.to_base())
                .into_iter()
                .filter_map(|node| node.cast::<ScrollBar>());
            let right =
                |widget: &fyrox::gui::widget::Widget| widget.screen_bounds().right_top_corner().x;
            let mut needed = bars.filter(|bar| *bar.max > 0.0);
            needed.any(|bar| !bar.is_globally_visible() || right(bar) > right(&ui[popup]))
        });
        assert!(!is_cut_off, "the list with {option} lacks its scroll bar");
        self.press(popup.to_base(), option);
    }

    pub fn text_boxes(&self, top: Widget) -> Vec<Widget> {
        self.find(top, |_, node| {
            node.cast::<TextBox>().is_some() && node.is_globally_visible()
        })
    }

    pub fn key(&self, button: KeyCode, control: bool, text: &str) {
        let text = text.to_owned();
        self.ui(move |ui| {
            let modifiers = KeyboardModifiers {
                control,
                ..Default::default()
            };
            ui.process_os_event(&OsEvent::KeyboardModifiers(modifiers));
            for (state, text) in [
                (ButtonState::Pressed, text),
                (ButtonState::Released, String::new()),
            ] {
                ui.process_os_event(&OsEvent::KeyboardInput {
                    button,
                    state,
                    text,
                });
            }
        });
        self.tick(1);
    }

    /// Types over the text of the first box under a widget.
    pub fn type_in(&self, top: Widget, text: &str) {
        self.click(self.text_boxes(top)[0]);
        self.key(KeyCode::KeyA, true, "");
        self.key(KeyCode::Unknown, false, text);
    }

    /// The same, and presses Enter.
    pub fn enter(&self, top: Widget, text: &str) {
        self.type_in(top, text);
        self.key(KeyCode::Enter, false, "");
        self.settle();
    }

    /// Clicks a file in the asset browser.
    pub fn select_asset(&self, path: &'static str) {
        let (folder, _) = path.rsplit_once('/').unwrap();
        self.send(move |_| Message::SetAssetBrowserCurrentDir(folder.into()));
        let is_it = move |_: &_, node: &UiNode| {
            node.cast::<AssetItem>()
                .is_some_and(|item| item.path.ends_with(path))
        };
        self.until(path, |bench| !bench.find(bench.root(), is_it).is_empty());
        self.settle();
        self.click(self.find(self.root(), is_it)[0]);
    }
}
