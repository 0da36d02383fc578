//! The character while its script runs: the hits that it gets, and what the pointer does to it.

use super::{
    controls::{Fire, SINGLE},
    lens::{Lens, Pointer},
    sandbox::{Aim, Sandbox},
};
use crate::widgets::sketch::{Marks, Pixel};
use fyrox::{core::color::Color, engine::Engine};
use hit_react::Hit;
use knockabout_support::scene::space::Vec3;

/// The blow of a click or a button, in m/s.
pub const PUNCH: f32 = 4.0;
/// A drag of this many pixels adds 1 m/s.
const PIXELS_PER_SPEED: f32 = 20.0;
/// How many ticks a blow's arrow stays for.
const ARROW_TICKS: u32 = 40;
const ARROW: Color = Color::opaque(255, 230, 0);
/// The struck limb's turn is measured for this many ticks at most.
const MEASURED_TICKS: u32 = 600;

#[derive(Clone, Copy)]
struct Blow {
    aim: Aim,
    /// In m/s.
    velocity: Vec3,
}

/// The hits that are still to come.
struct Volley {
    blow: Blow,
    fells: bool,
    left: Fire,
    /// In ticks.
    due_in: u32,
}

enum Drag {
    /// With the pixel where it began.
    Blow(Blow, Pixel),
    /// A fallen limb, its distance from the camera, and where it is drawn to.
    Pull(Aim, f32, Vec3),
}

pub struct Run {
    pub sandbox: Sandbox,
    volley: Option<Volley>,
    /// The last blow, and the ticks since.
    last: Option<(Blow, u32)>,
    drag: Option<Drag>,
    /// The turn of the limb that the last blow struck, in degrees, after each tick since.
    pub turn: Vec<f32>,
    /// What to tell the user, if there is news.
    pub said: Option<String>,
}

impl Run {
    pub fn new(sandbox: Sandbox) -> Self {
        Self {
            sandbox,
            volley: None,
            last: None,
            drag: None,
            turn: Vec::new(),
            said: None,
        }
    }

    pub fn cease_fire(&mut self) {
        self.volley = None;
    }

    pub fn has_been_hit(&self) -> bool {
        self.last.is_some()
    }

    /// What was measured was of another profile.
    pub fn forget_hits(&mut self) {
        self.turn.clear();
        self.last = self.last.map(|(blow, _)| (blow, u32::MAX));
    }

    /// Whether it has been hit, and stands still again.
    pub fn is_over(&self, engine: &Engine) -> bool {
        self.last.is_some_and(|(_, ticks)| ticks > ARROW_TICKS) && self.sandbox.is_idle(engine)
    }

    fn load(&mut self, blow: Blow, fire: Option<Fire>) {
        self.volley = Some(Volley {
            blow,
            fells: fire.is_none(),
            left: fire.unwrap_or(SINGLE),
            due_in: 0,
        });
    }

    /// With no `fire`, the one blow fells it.
    pub fn hit_chest(&mut self, engine: &Engine, velocity: Vec3, fire: Option<Fire>) {
        if let Some(aim) = self.sandbox.chest(engine) {
            self.load(Blow { aim, velocity }, fire);
        }
    }

    /// Whether the pointer was on the character. With no `fire` it pulls, and else it strikes.
    pub fn point(
        &mut self,
        engine: &mut Engine,
        lens: &Lens,
        pointer: Pointer,
        fire: Option<Fire>,
    ) -> bool {
        match (pointer, &mut self.drag) {
            (Pointer::Down(at), _) => {
                let (origin, way) = lens.ray(at);
                self.drag = self.sandbox.pick(engine, origin, way).and_then(|aim| {
                    let point = self.sandbox.points(engine, aim).next()?;
                    Some(match fire {
                        Some(_) => Drag::Blow(
                            Blow {
                                aim,
                                velocity: way * PUNCH,
                            },
                            at,
                        ),
                        None => Drag::Pull(aim, (point - origin).norm(), point),
                    })
                });
            }
            (Pointer::Moved(at), Some(Drag::Blow(blow, from))) => {
                let pulled = (at - *from) / PIXELS_PER_SPEED;
                // Any less is a click.
                if pulled.norm() > 0.3 {
                    blow.velocity = lens.rotation * -pulled.push(0.0);
                    self.said = Some(format!("Let go to strike at {:.1} m/s.", pulled.norm()));
                }
            }
            (Pointer::Moved(at), Some(Drag::Pull(_, distance, to))) => {
                let (origin, way) = lens.ray(at);
                *to = origin + way * *distance;
            }
            (Pointer::Up, _) => match self.drag.take() {
                Some(Drag::Blow(blow, _)) => self.load(blow, fire),
                Some(Drag::Pull(aim, ..)) => drop(self.sandbox.pull(engine, aim, None)),
                None => {}
            },
            _ => {}
        }
        self.drag.is_some()
    }

    /// Call before each tick that it simulates. `hits` holds one for each copy.
    pub fn tick(&mut self, engine: &mut Engine, hits: &[Hit]) {
        if let Some(Drag::Pull(aim, _, to)) = self.drag {
            self.sandbox.pull(engine, aim, Some(to));
        }
        if let Some((blow, ticks)) = &mut self.last {
            *ticks = ticks.saturating_add(1);
            let turn = self.sandbox.turn(engine, blow.aim);
            self.turn.extend(turn.filter(|_| *ticks <= MEASURED_TICKS));
        }
        let Some(mut volley) = self.volley.take() else {
            return;
        };
        if volley.due_in == 0 {
            let Blow { aim, velocity } = volley.blow;
            if self.last.is_some() {
                self.sandbox.return_home(engine);
            }
            self.said = Some(
                match self.sandbox.hit(engine, aim, velocity, hits, volley.fells) {
                    Ok(_) if volley.fells => "Knocked down. It gets up once it lies still.".into(),
                    Ok(bone) => format!("Struck {bone} at {:.1} m/s.", velocity.norm()),
                    Err(refusal) => format!("Refused: {refusal}"),
                },
            );
            (volley.left.hits, volley.due_in) = (volley.left.hits - 1, volley.left.every);
            (self.last, self.turn) = (Some((volley.blow, 0)), Vec::new());
        }
        volley.due_in = volley.due_in.saturating_sub(1);
        self.volley = (volley.left.hits > 0).then_some(volley);
    }

    /// The arrow of the blow that is being aimed, or has just landed, on a character `height` metres tall.
    pub fn marks(&self, engine: &Engine, lens: &Lens, height: f32) -> Marks {
        let blow = match self.drag {
            Some(Drag::Blow(blow, _)) => Some(blow),
            _ => self
                .last
                .filter(|last| last.1 < ARROW_TICKS)
                .map(|last| last.0),
        };
        let arrows = blow.into_iter().flat_map(|blow| {
            let shaft = (blow.velocity * 0.06).cap_magnitude(1.0) * height;
            let barb = shaft.cross(&(lens.rotation * Vec3::z())) * 0.12;
            let tails = [shaft, shaft * 0.25 + barb, shaft * 0.25 - barb];
            self.sandbox
                .points(engine, blow.aim)
                .flat_map(move |point| tails.map(|tail| [point - tail, point]))
        });
        arrows
            .filter_map(|line| lens.line(line, 2.0, ARROW))
            .collect()
    }
}
