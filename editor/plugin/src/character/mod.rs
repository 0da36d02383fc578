//! The Character page: set-up in one step, and the ragdoll editor.

mod commands;
mod edit;
mod fields;
mod figure;
mod form;
mod grips;
mod mirror;
mod picture;

pub use figure::{Figure, Limb};
pub use picture::outline;

use crate::{
    edited::{Change, Edited},
    pickers::Known,
    preview::{Lens, Pointer, Preview, Still, Trial},
    scene::set_up::Step,
    widgets::{self, Choice, List, ListRow, Numbers, clicked, say, sketch::Marks, ui},
};
use edit::{Edit, Writer};
use fields::Fields;
use fyrox_ui::{BuildContext, UiNode, button::Button, message::UiMessage, text::Text};
use fyroxed_base::{Editor, command::CommandGroup, message::Message};
use grips::Tool;
use hit_react::Role;
use knockabout_support::prelude::*;
use picture::{Outcome, Picture};

const NO_CHARACTER: &str = "Drag a model into the scene, select it, and press Set up HitReact.";

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Mirror,
    Refit,
    RefitAll,
    Add,
    Remove,
    Try(Trial),
}

const ACTIONS: [(Action, &str, &str); 7] = [
    (
        Action::Mirror,
        "Mirror",
        "Gives the limb on the other side this one's shape, limits and mass.",
    ),
    (
        Action::Refit,
        "Refit",
        "Fits this limb's shape and limits to the skin again.",
    ),
    (
        Action::Remove,
        "Remove",
        "Removes this limb. Those below it hang from the one above.",
    ),
    (
        Action::Add,
        "Add limb",
        "Shows the bones that have no limb. Click one.",
    ),
    (
        Action::RefitAll,
        "Refit all",
        "Fits every limb's shape and limits to the skin again.",
    ),
    (
        Action::Try(Trial::Drop),
        "Drop",
        "Drops the body. Drag a limb while it is down.",
    ),
    (
        Action::Try(Trial::Shove),
        "Shove",
        "Shoves the chest from where you look.",
    ),
];

pub struct Page {
    pub widget: Handle<UiNode>,
    steps: [(Handle<Button>, Step); 2],
    status: Handle<Text>,
    /// The status tells of a change whose command has yet to run.
    has_news: bool,
    /// What only a character has, and what only a selected limb has.
    parts: [Handle<UiNode>; 2],
    list: List<Handle<Node>>,
    tool: Choice<Tool>,
    fields: Fields,
    total: Numbers<1>,
    buttons: [Handle<Button>; 7],
    /// The role that the next bone to be clicked gets. With none, that bone gets a limb.
    role: Choice<Option<Role>>,
    figure: Option<Figure>,
    picture: Picture,
    /// The figure and the widgets are behind the editor.
    behind: Change,
}

impl Page {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let steps = [Step::HitReact, Step::Player].map(|step| step.button(ctx));
        let (status, list, fields) = (
            widgets::label(ctx, NO_CHARACTER),
            List::new(ctx),
            Fields::new(ctx),
        );
        let tool = Choice::new(
            ctx,
            &[
                ("Move and size the shape", Tool::Shape),
                ("Open and turn the limits", Tool::Limits),
            ],
        );
        let total = Numbers::new(
            ctx,
            (
                "Total (kg)",
                "The whole body's mass, shared out as it is now.",
            ),
            0.01..=1e7,
            2,
        );
        let buttons = ACTIONS.map(|(_, text, tip)| widgets::button(ctx, text, tip));
        let roles = [("Assign a role", None)]
            .into_iter()
            .chain(Role::all().map(|role| (role.name(), Some(role))));
        let role = Choice::new(ctx, &roles.collect::<Vec<_>>()).with_tip(
            ctx,
            "Choose a role, and then click its bone in the picture.",
        );
        let cells = buttons.map(Handle::to_base);
        let handles = widgets::named(
            ctx,
            "Handles",
            "What the dots in the picture do.",
            tool.widget,
        );
        let of_limb = [handles, fields.widget, widgets::row(ctx, &cells[..3])];
        let of_limb = widgets::column(ctx, &of_limb);
        let whole = [
            widgets::row(ctx, &[total.widget, role.widget]),
            widgets::row(ctx, &cells[3..]),
        ];
        let foot = widgets::column(ctx, &[of_limb, whole[0], whole[1]]);
        let of_character = widgets::body_and_foot(ctx, list.widget.to_base(), foot);
        let head = [
            widgets::row(ctx, &steps.map(|step| step.0.to_base())),
            status.to_base(),
        ];
        let head = widgets::column(ctx, &head);
        Self {
            widget: widgets::head_and_body(ctx, head, of_character),
            steps,
            status,
            has_news: false,
            parts: [of_character, of_limb],
            list,
            tool,
            fields,
            total,
            buttons,
            role,
            figure: None,
            picture: Picture::new(),
            behind: Change::Scene,
        }
    }

    fn selected(&self) -> Option<usize> {
        self.figure.as_ref()?.index_of(self.picture.selected)
    }

    fn tell(&mut self, editor: &mut Editor, said: impl Into<String>) {
        say(ui(editor), self.status, said);
        self.has_news = true;
    }

    fn apply(&mut self, editor: &mut Editor, edit: Edit) {
        let scene = Edited::of(editor)
            .filter(|_| editor.mode.is_edit())
            .map(|edited| edited.tab.scene);
        let said = match scene.zip(self.figure.as_ref()) {
            Some((scene, figure)) => {
                let graph = &mut editor.engine.scenes[scene].graph;
                let mut writer = Writer {
                    graph,
                    figure,
                    commands: Vec::new(),
                };
                let said = writer.write(edit).unwrap_or_else(|fault| fault);
                if !writer.commands.is_empty() {
                    let commands = CommandGroup::from(writer.commands);
                    editor
                        .message_sender
                        .do_command(commands.with_custom_name("Shape a ragdoll"));
                }
                said
            }
            None => "Stop the game first.".into(),
        };
        self.tell(editor, said);
        editor.message_sender.send(Message::ForceSync);
    }

    /// Offers the bones to click: all for a role, and those with no limb for a new one.
    fn offer_bones(&mut self, editor: &mut Editor) -> Option<()> {
        let (figure, graph, role) = (
            self.figure.as_ref()?,
            Edited::of(editor)?.graph,
            self.role.value(),
        );
        let in_ragdoll = |bone| is_under(graph, bone, figure.survey.ragdoll().to_base());
        let bones = graph
            .traverse_iter(figure.survey.top)
            .filter(|&(bone, node)| {
                !node.is_mesh()
                    && !in_ragdoll(bone)
                    && (role.is_some() || figure.index_of(bone).is_none())
            });
        let bones =
            bones.map(|(bone, node)| (bone, node.name_owned(), Frame::of(graph, bone).position()));
        self.picture.bones = bones.collect();
        let said = match role {
            _ if self.picture.bones.is_empty() => "Every bone has a limb.".into(),
            Some(role) => format!("Click the bone that is the {role}."),
            None => "Click the bone to give a limb, or press Add limb again.".into(),
        };
        say(ui(editor), self.status, said);
        Some(())
    }

    fn stop_picking(&mut self, editor: &mut Editor) {
        self.picture.bones.clear();
        self.role.choose(ui(editor), &None);
        say(ui(editor), self.status, "");
    }

    fn act(&mut self, action: Action, editor: &mut Editor, preview: &mut Preview) {
        let was_picking = !self.picture.bones.is_empty();
        self.stop_picking(editor);
        preview.set_trial(match action {
            Action::Try(trial) => Some(trial),
            _ => None,
        });
        match (action, self.selected()) {
            (Action::Add, _) if !was_picking => drop(self.offer_bones(editor)),
            (Action::RefitAll, _) => self.apply(editor, Edit::Refit(None)),
            (Action::Mirror, Some(limb)) => self.apply(editor, Edit::Mirror(limb)),
            (Action::Refit, Some(limb)) => self.apply(editor, Edit::Refit(Some(limb))),
            (Action::Remove, Some(limb)) => self.apply(editor, Edit::Remove(limb)),
            _ => {}
        }
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor, preview: &mut Preview) {
        let limb = self.selected().zip(self.figure.as_ref());
        let typed = limb.and_then(|(limb, figure)| {
            Some(Edit::Set(
                limb,
                self.fields
                    .handle(message, ui(editor), &figure.limbs[limb])?,
            ))
        });
        let total = self.total.handle(message, ui(editor));
        if let Some(edit) = typed.or(total.map(|(_, mass)| Edit::TotalMass(mass))) {
            self.apply(editor, edit);
        } else if let Some(&(_, step)) = self.steps.iter().find(|step| clicked(message, step.0)) {
            let said = step.take(editor);
            self.tell(editor, said);
        } else if let Some(button) = self
            .buttons
            .iter()
            .position(|&button| clicked(message, button))
        {
            self.act(ACTIONS[button].0, editor, preview);
        } else if let Some(&bone) = self.list.clicked(message) {
            self.picture.selected = bone;
            self.stop_picking(editor);
            self.show_limb(editor);
            preview.set_trial(None);
        } else if self.tool.handle(message) {
            self.picture.tool = self.tool.value();
        } else if self.role.handle(message) {
            preview.set_trial(None);
            match self.role.value() {
                Some(_) => drop(self.offer_bones(editor)),
                None => self.stop_picking(editor),
            }
        }
    }

    /// Whether the pointer was on the ragdoll.
    pub fn point(&mut self, pointer: Pointer, lens: &Lens, editor: &mut Editor) -> bool {
        let Some(figure) = &self.figure else {
            return false;
        };
        match self.picture.point(figure, lens, pointer) {
            Outcome::Missed => return false,
            Outcome::Taken => {
                // The words of a set-up would crowd the list out.
                say(ui(editor), self.status, "");
                self.show_limb(editor);
            }
            Outcome::Says(said) => say(ui(editor), self.status, said),
            Outcome::Edited(edit) => self.apply(editor, edit),
            Outcome::Picked(bone) => {
                let edit = self
                    .role
                    .value()
                    .map_or(Edit::Add(bone), |role| Edit::Assign(role, bone));
                self.stop_picking(editor);
                self.picture.selected = bone;
                self.apply(editor, edit);
            }
        }
        true
    }

    fn show_limb(&mut self, editor: &mut Editor) {
        let (limb, ui) = (self.selected().zip(self.figure.as_ref()), ui(editor));
        widgets::show(ui, self.parts[1], limb.is_some());
        self.list.mark(ui, &self.picture.selected);
        if let Some((limb, figure)) = limb {
            self.fields.show(ui, &figure.limbs[limb]);
        }
    }

    /// Those with a role, in the roles' order, and then the other limbs.
    fn rows(figure: &Figure, graph: &Graph) -> Vec<ListRow<Handle<Node>>> {
        let row = |text, value| ListRow {
            text,
            is_alarming: false,
            value,
        };
        let roles = figure.survey.roles.iter().map(|entry| {
            let lack = if figure.index_of(entry.bone).is_some() {
                ""
            } else {
                " (no limb)"
            };
            row(
                format!("{}: {}{lack}", entry.role, graph[entry.bone].name()),
                entry.bone,
            )
        });
        let others = figure.limbs.iter().filter(|limb| limb.read.role.is_none());
        roles
            .chain(others.map(|limb| row(limb.name.clone(), limb.read.bone)))
            .collect()
    }

    pub fn update(&mut self, editor: &mut Editor, change: Change, known: &Known, is_shown: bool) {
        self.behind = self.behind.max(change);
        let has_news = std::mem::take(&mut self.has_news);
        if !is_shown || self.behind == Change::None {
            return;
        }
        let (behind, node) = (
            std::mem::take(&mut self.behind),
            known.character.as_ref().map(|own| own.node),
        );
        let is_other =
            behind == Change::Scene || node != self.figure.as_ref().map(|figure| figure.character);
        let edited = Edited::of(editor);
        self.figure = edited
            .as_ref()
            .and_then(|edited| Figure::read(edited.graph, node?));
        let (mut rows, mut lock) = (Vec::new(), None);
        if let Some((figure, edited)) = self.figure.as_ref().zip(edited) {
            (rows, lock) = (Self::rows(figure, edited.graph), figure.lock(edited.graph));
            // A node that has just been selected in the tree selects its limb.
            let first = edited
                .first()
                .filter(|_| behind == Change::Selection && !has_news);
            let has = |limb: &&Limb| {
                [
                    limb.read.bone,
                    limb.read.body.to_base(),
                    limb.read.joint.to_base(),
                    limb.collider.to_base(),
                ]
                .map(Some)
                .contains(&first)
            };
            self.picture.selected = figure
                .limbs
                .iter()
                .find(has)
                .map_or(self.picture.selected, |limb| limb.read.bone);
        }
        if is_other || behind >= Change::Contents {
            self.picture.let_go();
            self.picture.bones.clear();
            self.role.choose(ui(editor), &None);
        }
        if !has_news && (is_other || behind >= Change::Contents) {
            let fault = known.character.as_ref().map(|own| {
                own.bones
                    .as_ref()
                    .err()
                    .map(|fault| format!("\"{}\" cannot react: {fault}.", own.name))
            });
            say(
                ui(editor),
                self.status,
                fault
                    .unwrap_or(Some(NO_CHARACTER.into()))
                    .or(lock.map(Into::into))
                    .unwrap_or_default(),
            );
        }
        widgets::show(ui(editor), self.parts[0], self.figure.is_some());
        self.list.show(ui(editor), rows);
        if let Some(figure) = &self.figure {
            self.total.show(ui(editor), [figure.survey.mass()]);
        }
        self.show_limb(editor);
    }

    pub fn view(&self) -> Still {
        self.figure
            .as_ref()
            .map(|figure| self.picture.still(figure))
            .unwrap_or_default()
    }

    pub fn marks(&self, lens: &Lens) -> Marks {
        self.figure
            .as_ref()
            .map(|figure| self.picture.marks(figure, lens))
            .unwrap_or_default()
    }
}
