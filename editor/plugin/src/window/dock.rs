//! The window's place among the editor's own.

use crate::widgets::ui;
use fyrox::{
    core::{Uuid, pool::Handle},
    graph::SceneGraph,
};
use fyrox_ui::{
    Orientation, UiNode,
    dock::{
        DockingManagerMessage, Tile, TileContent, TileMessage,
        config::{
            DockingManagerLayoutDescriptor as Layout, SplitTilesDescriptor,
            TileContentDescriptor as Content, TileDescriptor,
        },
    },
    menu::{MenuItem, MenuItemMessage},
    message::UiMessage,
    widget::WidgetBuilder,
    window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
};
use fyroxed_base::{Editor, menu::create_menu_item};

/// A saved layout finds the window by this.
const NAME: &str = "Knockabout";
/// The windows of release 0.1, which a saved layout may name.
const FORMER: [&str; 3] = [
    "Knockabout Scene",
    "Knockabout Profiles",
    "Knockabout Preview",
];
/// The tree is no wider than this once the window has docked, in pixels.
const TREE: f32 = 230.0;

/// How much room a page needs.
#[derive(Clone, Copy, PartialEq)]
pub enum Breadth {
    /// The scene's viewport shows what it changes.
    Narrow,
    /// It has the preview beside it.
    Wide,
}

pub struct Dock {
    pub window: Handle<Window>,
    item: Handle<MenuItem>,
    breadth: Option<Breadth>,
    /// The viewport's share beside each breadth, once the window has had it.
    shares: [Option<f32>; 2],
    has_been_open: bool,
}

/// Calls `visit` on each tile, children first.
fn each_tile(content: &mut Content, visit: &mut impl FnMut(&mut Content)) {
    if let Content::SplitTiles(split) = content {
        for child in &mut split.children {
            each_tile(&mut child.content, visit);
        }
    }
    visit(content);
}

/// Takes release 0.1's windows out of a layout, and closes the gaps. True if one was docked.
fn drop_former(layout: &mut Layout) -> bool {
    let is_former = |name: &str| FORMER.contains(&name);
    layout
        .floating_windows
        .retain(|window| !is_former(&window.name));
    let was_docked = FORMER.iter().any(|name| layout.has_window(name));
    if let Some(root) = layout.root_tile_descriptor.as_mut().filter(|_| was_docked) {
        each_tile(&mut root.content, &mut |content| match content {
            Content::Window(name) if is_former(name) => *content = Content::Empty,
            Content::MultiWindow(tabs) => {
                tabs.names.retain(|name| !is_former(name));
                tabs.index = 0;
                if tabs.names.is_empty() {
                    *content = Content::Empty;
                }
            }
            Content::SplitTiles(split) => {
                if let Some(gap) = split
                    .children
                    .iter()
                    .position(|child| child.content == Content::Empty)
                {
                    *content = std::mem::take(&mut split.children[1 - gap].content);
                }
            }
            _ => {}
        });
    }
    was_docked
}

/// Puts the window on the right of the viewport. False if that is not docked.
fn add_beside(layout: &mut Layout, viewport: &str, screen_width: f32) -> bool {
    let Some(root) = &mut layout.root_tile_descriptor else {
        return false;
    };
    each_tile(&mut root.content, &mut |content| match content {
        Content::SplitTiles(split) => {
            let [first, second] = split.children.each_ref().map(|child| &child.content);
            if matches!(first, Content::Window(name) if name.as_str() == "WorldOutliner")
                && second.has_window(NAME)
                && split.orientation == Orientation::Horizontal
            {
                let before = split.splitter;
                split.splitter = before.min((TREE / screen_width).max(0.16));
                // The Inspector, on the far side, gets none of that room.
                if let Content::SplitTiles(rest) = &mut split.children[1].content
                    && rest.orientation == Orientation::Horizontal
                    && rest.children[0].content.has_window(NAME)
                {
                    rest.splitter =
                        1.0 - (1.0 - rest.splitter) * (1.0 - before) / (1.0 - split.splitter);
                }
            }
        }
        _ if content.has_window(viewport) => {
            let children = [std::mem::take(content), Content::Window(NAME.into())];
            *content = Content::SplitTiles(SplitTilesDescriptor {
                splitter: 0.5,
                orientation: Orientation::Horizontal,
                children: children.map(|content| Box::new(TileDescriptor { content })),
            });
        }
        _ => {}
    });
    layout.has_window(NAME)
}

fn layout_of(editor: &Editor) -> Layout {
    let ui = editor.engine.user_interfaces.first();
    ui[editor.docking_manager].layout(ui)
}

impl Dock {
    pub fn new(editor: &mut Editor, content: Handle<UiNode>) -> Self {
        let (menu, manager) = (editor.menu.utils_menu.menu, editor.docking_manager);
        let ctx = &mut ui(editor).build_ctx();
        let widget = WidgetBuilder::new().with_name(NAME);
        let window = WindowBuilder::new(widget.with_width(680.0).with_height(520.0))
            .open(false)
            .with_title(WindowTitle::text(NAME))
            .with_tab_label(NAME)
            .with_content(content)
            .build(ctx);
        let item = create_menu_item(NAME, Uuid::new_v4(), Vec::new(), ctx);
        ui(editor).send(menu, MenuItemMessage::AddItem(item));
        if let Some(mut layout) = editor.settings.windows.layout.clone()
            && drop_former(&mut layout)
        {
            ui(editor).send(manager, DockingManagerMessage::Layout(layout.clone()));
            editor.settings.windows.layout = Some(layout);
        }
        Self {
            window,
            item,
            breadth: None,
            shares: [None; 2],
            has_been_open: false,
        }
    }

    /// Opens the window if its item was chosen.
    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        if message.destination() == self.item
            && matches!(message.data(), Some(MenuItemMessage::Click))
        {
            self.open(editor);
        }
    }

    /// Where it was, or else beside the viewport.
    pub fn open(&mut self, editor: &mut Editor) {
        let (mut layout, ui) = (layout_of(editor), editor.engine.user_interfaces.first());
        let tile = ui.try_get_of_type::<Tile>(ui[self.window].parent());
        if let Ok(tile) = tile {
            let content = tile.content.clone().with_active(self.window);
            return ui.send(tile.handle, TileMessage::Content(content));
        }
        let floats = layout
            .floating_windows
            .iter()
            .any(|window| window.name.as_str() == NAME);
        let (viewport, screen) = (
            ui[editor.scene_viewer.window()].name(),
            ui[editor.root_grid].actual_local_size(),
        );
        if (floats && self.breadth.is_none())
            || self.is_open(editor)
            || !add_beside(&mut layout, viewport, screen.x)
        {
            let open = WindowMessage::Open {
                alignment: WindowAlignment::None,
                modal: false,
                focus_content: false,
            };
            ui.send(self.window, open);
            return ui.send(
                editor.docking_manager,
                DockingManagerMessage::AddFloatingWindow(self.window),
            );
        }
        layout
            .floating_windows
            .retain(|window| window.name.as_str() != NAME);
        ui.send(
            editor.docking_manager,
            DockingManagerMessage::Layout(layout),
        );
        self.breadth = None;
    }

    pub fn is_open(&self, editor: &Editor) -> bool {
        editor.engine.user_interfaces.first()[self.window].is_globally_visible()
    }

    /// Beside the viewport, takes as much of its room as a page needs, or as the user last gave such a page.
    pub fn fit(&mut self, editor: &Editor, breadth: Breadth) {
        self.has_been_open = true;
        let ui = editor.engine.user_interfaces.first();
        let split = |window: Handle<Window>| {
            ui.try_get_of_type::<Tile>(ui.try_get_node(ui[window].parent()).ok()?.parent())
                .ok()
        };
        let shared = split(self.window).filter(|own| {
            split(editor.scene_viewer.window()).is_some_and(|other| other.handle == own.handle)
        });
        let Some((tile, TileContent::HorizontalTiles { splitter, tiles })) =
            shared.map(|tile| (tile, tile.content.clone()))
        else {
            self.breadth = None;
            return;
        };
        let width = tile.actual_local_size().x;
        if width < 1.0 || ui[self.window].parent() != tiles[1] {
            return;
        }
        if self.breadth.replace(breadth) == Some(breadth) {
            self.shares[breadth as usize] = Some(splitter);
            return;
        }
        let needed = match breadth {
            Breadth::Narrow => (0.33 * width).max(310.0),
            Breadth::Wide => (0.72 * width).max(570.0),
        };
        let splitter = self.shares[breadth as usize].unwrap_or((1.0 - needed / width).max(0.1));
        ui.send(
            tile.handle,
            TileMessage::Content(TileContent::HorizontalTiles { splitter, tiles }),
        );
    }

    /// The editor itself saves its layout only when it is asked to.
    pub fn remember(&self, editor: &mut Editor) {
        if self.has_been_open {
            editor.settings.windows.layout = Some(layout_of(editor));
            editor.settings.force_save();
        }
    }
}
