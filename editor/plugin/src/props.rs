//! The Props page: steps for the selection, its shape or its joint, and what the viewport shows.

use crate::{
    edited::{Change, Edited},
    scene::{
        gizmos::{self, Scope},
        highlights::Highlights,
        mechanism::{Kind, Mechanism},
        prop::prop_at,
        rooms::Rooms,
        set_up::Step,
        shapes::Shape,
    },
    widgets::{self, Choice, Numbers, Tick, clicked, say, ui},
};
use fyrox_ui::{BuildContext, UiNode, button::Button, message::UiMessage, text::Text};
use fyroxed_base::{Editor, message::Message};
use knockabout_support::prelude::*;

const HELP: &str = "Select a mesh, and choose a step.";

pub struct Page {
    pub widget: Handle<UiNode>,
    steps: [(Handle<Button>, Step); 5],
    status: Handle<Text>,
    /// The status tells of a step whose command has yet to run.
    has_news: bool,
    shape: Choice<Option<Shape>>,
    mount: Choice<Option<usize>>,
    /// The rows of those two.
    rows: [Handle<UiNode>; 2],
    /// A hinge's, and a slider's.
    limits: [Numbers<2>; 2],
    gizmos: Choice<Scope>,
    highlights: Highlights,
    shows_rooms: Tick,
    rooms: Rooms,
}

fn selected_mechanism(edited: &Edited) -> Option<Mechanism> {
    let node = edited
        .first()
        .filter(|&node| node != edited.tab.scene_content_root)?;
    Mechanism::about(edited.graph, node).next()
}

/// What a joint's limits are multiplied by to be shown.
fn unit(kind: Kind) -> f32 {
    if kind == Kind::Hinge {
        1f32.to_degrees()
    } else {
        1.0
    }
}

impl Page {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let steps = [
            Step::Prop,
            Step::Rest,
            Step::Mechanism(Kind::Hinge),
            Step::Mechanism(Kind::Slider),
            Step::Zone,
        ];
        let steps = steps.map(|step| step.button(ctx));
        let (status, highlights) = (widgets::label(ctx, HELP), Highlights::new(ctx));
        let (shape, mount) = (Choice::new(ctx, &[]), Choice::new(ctx, &[]));
        let rows = [
            widgets::named(
                ctx,
                "Shape",
                "The collider that is fitted to the prop's meshes.",
                shape.widget,
            ),
            widgets::named(
                ctx,
                "Axis",
                "The edge that it turns on, or the way that it slides.",
                mount.widget,
            ),
        ];
        let limits = [
            Numbers::new(
                ctx,
                (
                    "Swing (°)",
                    "How far it turns each way from where it stands.",
                ),
                -180.0..=180.0,
                0,
            ),
            Numbers::new(
                ctx,
                (
                    "Travel (m)",
                    "How far it slides each way from where it stands.",
                ),
                -1000.0..=1000.0,
                2,
            ),
        ];
        let scopes = [
            ("Of the selection", Scope::Selected),
            ("Of the whole scene", Scope::All),
            ("None", Scope::Off),
        ];
        let gizmos = Choice::new(ctx, &scopes);
        let tip = "Draws each streamed room's file in its place. It is not saved with this scene.";
        let shows_rooms = Tick::new(ctx, "Show streamed rooms", tip, false);
        let buttons = steps.map(|step| step.0.to_base());
        let mut cells: Vec<_> = buttons
            .chunks(2)
            .map(|pair| widgets::row(ctx, pair))
            .collect();
        cells.extend([
            status.to_base(),
            rows[0],
            rows[1],
            limits[0].widget,
            limits[1].widget,
        ]);
        let tip = "Whose zones, ranges, rooms, joints, weight classes and limbs are drawn.";
        let view = [
            widgets::named(ctx, "Gizmos", tip, gizmos.widget),
            highlights.widget,
            shows_rooms.widget.to_base(),
        ];
        let (head, view) = (widgets::column(ctx, &cells), widgets::column(ctx, &view));
        ctx[view].set_vertical_alignment(fyrox_ui::VerticalAlignment::Bottom);
        Self {
            widget: widgets::head_and_body(ctx, head, view),
            steps,
            status,
            has_news: false,
            shape,
            mount,
            rows,
            limits,
            gizmos,
            highlights,
            shows_rooms,
            rooms: Rooms::default(),
        }
    }

    pub fn is_probing(&self) -> bool {
        self.highlights.is_probing() || self.rooms.is_loading()
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        self.gizmos.handle(message);
        self.highlights.handle(message, editor);
        if self.shows_rooms.handle(message) {
            self.rooms.refresh(editor, self.shows_rooms.is_on);
        }
        let pressed = self.steps.iter().find(|step| clicked(message, step.0));
        let reshaped = self
            .shape
            .handle(message)
            .then(|| self.shape.value())
            .flatten();
        if let Some(step) = pressed.map(|step| step.1).or(reshaped.map(Step::Reshape)) {
            let said = step.take(editor);
            say(ui(editor), self.status, said);
            self.has_news = true;
            editor.message_sender.send(Message::ForceSync);
        }
        self.edit_mechanism(message, editor);
    }

    fn edit_mechanism(&mut self, message: &UiMessage, editor: &mut Editor) -> Option<()> {
        let typed = self
            .limits
            .iter_mut()
            .find_map(|limits| limits.handle(message, ui(editor)));
        let mount = self
            .mount
            .handle(message)
            .then(|| self.mount.value())
            .flatten();
        let edited = Edited::of(editor)
            .filter(|_| editor.mode.is_edit() && (typed.is_some() || mount.is_some()))?;
        let (own, scene) = (selected_mechanism(&edited)?, edited.tab.scene);
        let graph = &mut editor.engine.scenes[scene].graph;
        let command = match typed.map(|(end, value)| (end, value / unit(own.kind))) {
            Some((0, from)) => own.set_limits(graph, from..own.limits.end.max(from)),
            Some((_, to)) => own.set_limits(graph, own.limits.start.min(to)..to),
            None => own.remount(graph, &own.mounts(graph).0.get(mount?)?.1.clone()),
        };
        editor.message_sender.send(Message::DoCommand(command));
        Some(())
    }

    fn show_selection(&mut self, editor: &mut Editor) {
        let edited = Edited::of(editor);
        let mechanism = edited.as_ref().and_then(|edited| {
            let own = selected_mechanism(edited)?;
            Some((own.mounts(edited.graph), own))
        });
        let shape = edited.filter(|_| mechanism.is_none()).and_then(|edited| {
            let body = prop_at(edited.graph, edited.first()?)?;
            let first = shape::solids(edited.graph, body.to_variant()).next();
            Some(first.and_then(|(_, collider)| Shape::of(collider.shape())))
        });
        let ui = ui(editor);
        widgets::show(ui, self.rows[0], shape.is_some());
        widgets::show(ui, self.rows[1], mechanism.is_some());
        if let Some(shape) = shape {
            let other = shape.is_none().then(|| ("Another kind".to_owned(), None));
            let kinds = Shape::ALL.map(|(name, kind)| (name.to_owned(), Some(kind)));
            self.shape
                .offer(ui, other.into_iter().chain(kinds).collect(), |_| false);
            self.shape.choose(ui, &shape);
        }
        for (limits, kind) in self.limits.iter_mut().zip([Kind::Hinge, Kind::Slider]) {
            let own = mechanism
                .as_ref()
                .map(|(_, own)| own)
                .filter(|own| own.kind == kind);
            widgets::show(ui, limits.widget, own.is_some());
            if let Some(own) = own {
                limits.show(
                    ui,
                    [own.limits.start, own.limits.end].map(|end| end * unit(kind)),
                );
            }
        }
        if let Some(((mounts, present), _)) = mechanism {
            let other = present
                .is_none()
                .then(|| ("Where it was put".to_owned(), None));
            let named = mounts
                .into_iter()
                .zip(0..)
                .map(|((name, _), index)| (name, Some(index)));
            self.mount
                .offer(ui, other.into_iter().chain(named).collect(), |_| false);
            self.mount.choose(ui, &present);
        }
    }

    pub fn update(&mut self, editor: &mut Editor, change: Change) {
        if !std::mem::take(&mut self.has_news) && change >= Change::Contents {
            say(ui(editor), self.status, HELP);
        }
        if change > Change::None {
            self.show_selection(editor);
            self.rooms.refresh(editor, self.shows_rooms.is_on);
        }
        self.rooms.follow(editor);
        let drawn = Edited::of(editor)
            .map(|edited| (edited.tab.scene, gizmos::draw(&edited, self.gizmos.value())));
        let (scene, lines) = drawn.unzip();
        let mut lines = lines.unwrap_or_default();
        self.highlights.update(editor, change, &mut lines);
        if let Some(scene) = scene {
            editor.engine.scenes[scene]
                .drawing_context
                .lines
                .append(&mut lines.lines);
        }
    }
}
