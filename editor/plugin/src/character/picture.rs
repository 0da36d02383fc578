//! The ragdoll in the picture: what is drawn, and what the pointer does there.

use super::{
    edit::Edit,
    figure::{Figure, Limb, Turn},
    grips::{self, ARC, Dial, Grip, Tool},
};
use crate::{
    preview::{Lens, Pointer, Still},
    widgets::sketch::{Mark, Marks, Pixel},
};
use fyrox::core::color::Color;
use knockabout_support::prelude::*;

const FAINT: Color = Color::from_rgba(150, 200, 255, 80);
const SHAPE: Color = Color::opaque(110, 200, 255);
const SWING: Color = Color::opaque(255, 170, 60);
const TWIST: Color = Color::opaque(130, 240, 110);
const PLAIN: Color = Color::opaque(255, 255, 255);
const ROLL: Color = Color::opaque(255, 110, 220);
/// How near a click must be to a dot, in pixels.
const NEAR: f32 = 9.0;

enum Held {
    Grip(Grip),
    /// A point of the limb, in the world.
    Limb(Vec3),
}

struct Drag {
    held: Held,
    /// From the pointer to what it holds.
    offset: Pixel,
    amounts: Pixel,
    /// The limb as the drag has made it.
    limb: Limb,
    /// How far it is turned about each axis of its joint's frame, in radians.
    angles: Vec3,
}

/// What came of the pointer.
pub enum Outcome {
    /// It was not on the ragdoll.
    Missed,
    Taken,
    /// What to tell of a drag.
    Says(String),
    Edited(Edit),
    /// One of the bones that were offered.
    Picked(Handle<Node>),
}

pub struct Picture {
    pub tool: Tool,
    /// The bone of the limb that is selected.
    pub selected: Handle<Node>,
    /// The bones to pick from, with their names and places, while one is to be picked.
    pub bones: Vec<(Handle<Node>, String, Vec3)>,
    hover: Pixel,
    drag: Option<Drag>,
}

fn radius(figure: &Figure, limb: &Limb) -> f32 {
    (2.2 * limb.read.solid.radius).clamp(0.25 * figure.reach(), 0.4 * figure.reach())
}

fn nearest<T>(
    lens: &Lens,
    to: Pixel,
    things: impl Iterator<Item = (T, Vec3)>,
) -> Option<(T, Pixel)> {
    let seen = things.filter_map(|(thing, at)| Some((thing, lens.project(at)?)));
    let near = seen.filter(|(_, at)| (at - to).norm() <= NEAR);
    near.min_by(|a, b| (a.1 - to).norm().total_cmp(&(b.1 - to).norm()))
}

/// A limb's shape, moved in the world by `moved`.
pub fn outline(marks: &mut Marks, lens: &Lens, limb: &Limb, moved: &Pose, is_selected: bool) {
    let (width, colour) = if is_selected {
        (2.0, SHAPE)
    } else {
        (1.0, FAINT)
    };
    let lines = limb.values.form.outline().into_iter();
    marks.extend(lines.filter_map(|line| {
        lens.line(
            line.map(|end| point(&(moved * limb.pose), end)),
            width,
            colour,
        )
    }));
}

fn limits(marks: &mut Marks, lens: &Lens, dial: &Dial, is_selected: bool) {
    let faded = |colour: Color| {
        if is_selected {
            colour
        } else {
            colour.with_new_alpha(60)
        }
    };
    let width = if is_selected { 2.0 } else { 1.0 };
    let mut curve = |at: &dyn Fn(f32) -> Vec3, [from, to]: [f32; 2], hub: Vec3, colour| {
        let corners: Vec<_> = (0..=12_u8)
            .map(|part| at(from + (to - from) * f32::from(part) / 12.0))
            .collect();
        marks.extend(
            corners
                .windows(2)
                .filter_map(|ends| lens.line([ends[0], ends[1]], width, faded(colour))),
        );
        let spokes = corners.iter().step_by(if is_selected { 6 } else { 12 });
        marks.extend(spokes.filter_map(|&end| lens.line([hub, end], 1.0, faded(colour))));
    };
    let (bend, lean, joint) = (
        dial.range(Turn::Bend),
        dial.range(Turn::Lean),
        dial.limb.pose.translation.vector,
    );
    for end in [0, 1] {
        curve(&|angle| dial.cone(angle, lean[end]), bend, joint, SWING);
        curve(&|angle| dial.cone(bend[end], angle), lean, joint, SWING);
    }
    if is_selected {
        curve(
            &|angle| dial.arc(angle, ARC),
            dial.range(Turn::Twist),
            dial.arc(0.0, 0.0),
            TWIST,
        );
    }
}

fn describe(grip: Grip, limb: &Limb) -> String {
    let range = |turn: Turn| {
        let [low, high] = limb
            .values
            .limits
            .map(|end| end[limb.axis(turn)].to_degrees());
        format!("{turn:?} {low:.0}° to {high:.0}°")
    };
    match grip {
        Grip::Middle => "Move the shape".into(),
        Grip::Side(side, _) => format!("Size {:.3} m", limb.values.form.size[side]),
        Grip::End(turn, _) => range(turn),
        Grip::Cone => "Turn the cone".into(),
        Grip::Arc => "Turn the arc".into(),
        Grip::Roll => "Turn the bend's axis".into(),
    }
}

impl Picture {
    pub fn new() -> Self {
        Self {
            tool: Tool::Shape,
            selected: Handle::NONE,
            bones: Vec::new(),
            hover: Pixel::repeat(-99.0),
            drag: None,
        }
    }

    /// The figure has changed under it.
    pub fn let_go(&mut self) {
        self.drag = None;
    }

    /// How the drag has moved the selected limb in the world.
    fn moved(drag: &Drag) -> Pose {
        let joint = drag.limb.pose * drag.limb.values.frame;
        joint * grips::turned(drag.angles) * joint.inverse()
    }

    pub fn still(&self, figure: &Figure) -> Still {
        let limb = figure
            .index_of(self.selected)
            .map(|limb| &figure.limbs[limb]);
        Still {
            focus: limb.map(|limb| {
                limb.pose
                    .translation
                    .vector
                    .lerp(&point(&limb.pose, limb.read.solid.centre), 0.7)
            }),
            moved: self
                .drag
                .as_ref()
                .map(|drag| (drag.limb.read.bone, Self::moved(drag))),
        }
    }

    fn grip_at(&self, figure: &Figure, lens: &Lens, at: Pixel) -> Option<(Grip, Pixel)> {
        let limb = &figure.limbs[figure.index_of(self.selected)?];
        let grips = Grip::of(limb, self.tool).into_iter();
        nearest(
            lens,
            at,
            grips.map(|grip| (grip, grip.place(limb, radius(figure, limb)))),
        )
    }

    fn press(&mut self, figure: &Figure, lens: &Lens, at: Pixel) -> Option<Outcome> {
        if !self.bones.is_empty() {
            let bones = self.bones.iter().map(|(bone, _, place)| (*bone, *place));
            return Some(Outcome::Picked(nearest(lens, at, bones)?.0));
        }
        let (limb, held, offset) = match self.grip_at(figure, lens, at) {
            Some((grip, place)) => (
                figure.index_of(self.selected)?,
                Held::Grip(grip),
                place - at,
            ),
            None => figure
                .pick(lens.ray(at))
                .map(|(limb, point)| (limb, Held::Limb(point), Pixel::zeros()))?,
        };
        let limb = figure.limbs[limb].clone();
        self.selected = limb.read.bone;
        self.drag = Some(Drag {
            held,
            offset,
            amounts: Pixel::zeros(),
            limb,
            angles: Vec3::zeros(),
        });
        Some(Outcome::Taken)
    }

    fn drag(&mut self, figure: &Figure, lens: &Lens, at: Pixel) -> Option<Outcome> {
        let (drag, limb) = (
            self.drag.as_mut()?,
            &figure.limbs[figure.index_of(self.selected)?],
        );
        let (radius, pointer) = (radius(figure, limb), at + drag.offset);
        Some(Outcome::Says(match drag.held {
            Held::Grip(grip) => {
                let moved = |amounts| grip.moved(limb, amounts, radius, lens);
                drag.amounts = grips::follow(pointer, Pixel::zeros(), |amounts| {
                    lens.project(grip.place(&moved(amounts), radius))
                });
                drag.limb = moved(drag.amounts);
                describe(grip, &drag.limb)
            }
            Held::Limb(_) if limb.read.parent.is_none() => return Some(Outcome::Taken),
            Held::Limb(held) => {
                let (joint, turns) = (
                    limb.pose * limb.values.frame,
                    [Turn::Bend, Turn::Lean].map(|turn| limb.axis(turn)),
                );
                let angles = |amounts: Pixel| {
                    Vec3::ith(turns[0], amounts.x) + Vec3::ith(turns[1], amounts.y)
                };
                let place = |amounts| {
                    lens.project(point(
                        &(joint * grips::turned(angles(amounts)) * joint.inverse()),
                        held,
                    ))
                };
                drag.amounts = grips::follow(pointer, drag.amounts, place);
                let ([low, high], wanted) = (limb.values.limits, angles(drag.amounts));
                drag.angles = wanted.sup(&low).inf(&high);
                let [bend, lean] = turns.map(|axis| {
                    let stop = if drag.angles[axis] == wanted[axis] {
                        ""
                    } else {
                        " (its limit)"
                    };
                    format!("{:.0}°{stop}", drag.angles[axis].to_degrees())
                });
                format!("Bend {bend}, lean {lean}")
            }
        }))
    }

    pub fn point(&mut self, figure: &Figure, lens: &Lens, pointer: Pointer) -> Outcome {
        let outcome = match pointer {
            Pointer::Down(at) => self.press(figure, lens, at),
            Pointer::Moved(at) => {
                self.hover = at;
                self.drag(figure, lens, at)
            }
            Pointer::Up => {
                self.drag
                    .take()
                    .zip(figure.index_of(self.selected))
                    .map(|(drag, limb)| {
                        match drag.limb.values == figure.limbs[limb].values
                            || drag.amounts == Pixel::zeros()
                        {
                            true => Outcome::Taken,
                            false => Outcome::Edited(Edit::Set(limb, drag.limb.values)),
                        }
                    })
            }
            Pointer::Orbit(_) => None,
        };
        outcome.unwrap_or(Outcome::Missed)
    }

    fn bone_marks(&self, lens: &Lens, marks: &mut Marks) {
        let dots = self.bones.iter().filter_map(|(_, _, at)| lens.project(*at));
        marks.extend(dots.map(|at| (Mark::Dot(at, 3.0), SWING)));
        if let Some((name, at)) = nearest(
            lens,
            self.hover,
            self.bones.iter().map(|(_, name, at)| (name, *at)),
        ) {
            marks.extend(
                [Mark::Dot(at, 5.0), lens.caption(at, name.clone())].map(|mark| (mark, PLAIN)),
            );
        }
    }

    pub fn marks(&self, figure: &Figure, lens: &Lens) -> Marks {
        let (mut marks, selected) = (
            Marks::new(),
            figure
                .index_of(self.selected)
                .filter(|_| self.bones.is_empty()),
        );
        let moved = self.drag.as_ref().map_or(Pose::identity(), Self::moved);
        for (index, limb) in figure
            .limbs
            .iter()
            .enumerate()
            .filter(|(index, _)| Some(*index) != selected)
        {
            let is_carried = selected.is_some_and(|selected| figure.hangs_from(index, selected));
            outline(
                &mut marks,
                lens,
                limb,
                &if is_carried { moved } else { Pose::identity() },
                false,
            );
            if self.tool == Tool::Limits && limb.read.parent.is_some() && !is_carried {
                limits(
                    &mut marks,
                    lens,
                    &Dial {
                        limb,
                        radius: 0.08 * figure.reach(),
                    },
                    false,
                );
            }
        }
        self.bone_marks(lens, &mut marks);
        let Some(selected) = selected else {
            return marks;
        };
        let radius = radius(figure, &figure.limbs[selected]);
        let limb = self
            .drag
            .as_ref()
            .map_or(&figure.limbs[selected], |drag| &drag.limb);
        outline(&mut marks, lens, limb, &moved, true);
        if limb.read.parent.is_some() {
            limits(&mut marks, lens, &Dial { limb, radius }, true);
        }
        let active = match self.drag.as_ref().map(|drag| &drag.held) {
            Some(&Held::Grip(grip)) => Some(grip),
            Some(Held::Limb(_)) => return marks,
            None => self.grip_at(figure, lens, self.hover).map(|(grip, _)| grip),
        };
        for grip in Grip::of(limb, self.tool) {
            let colour = match grip {
                Grip::Middle | Grip::Cone | Grip::Arc => PLAIN,
                Grip::Side(..) => SHAPE,
                Grip::End(Turn::Twist, _) => TWIST,
                Grip::End(..) => SWING,
                Grip::Roll => ROLL,
            };
            let Some(at) = lens.project(grip.place(limb, radius)) else {
                continue;
            };
            marks.extend([
                (Mark::Dot(at, 5.5), Color::BLACK),
                (Mark::Dot(at, 4.0), colour),
            ]);
            marks.extend(
                (active == Some(grip)).then(|| (lens.caption(at, describe(grip, limb)), PLAIN)),
            );
        }
        marks
    }
}
