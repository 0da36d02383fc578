//! The range: any profile on any robot, slow motion, debug drawing and a frame-time readout.

use crate::{
    Player, palette,
    prelude::*,
    store::Input,
    ui::{
        hud,
        sheet::{Painting, Point},
    },
};
use fyrox::{asset::manager::ResourceManager, keyboard::KeyCode};
use hit_react::{
    Falloff, Hit, HitReact, Impulse, Outcome, Profile, Radial, RayHit, Refusal, Role, shipped,
};
use knockabout_support::documents::resource;
use std::path::{Path, PathBuf};
use web_time::Instant;

/// In slow motion, one tick in this many is run.
const SLOW: u32 = 4;
/// In metres.
const SIGHT: f32 = 60.0;
/// In m/s.
const PUSH: f32 = 5.0;
const DIGITS: [KeyCode; 9] = {
    use KeyCode::*;
    [
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    ]
};

/// The paths of the shipped profiles, and then of the project's own.
fn profiles(resources: &ResourceManager) -> Vec<PathBuf> {
    let files = shipped::files().filter(|(name, _)| name.ends_with(".hitreact"));
    let shipped: Vec<_> = files
        .map(|(name, _)| Path::new(shipped::FOLDER).join(name))
        .collect();
    let mut own = resource::listed::<Profile>(resources);
    own.retain(|path| !shipped.contains(path));
    [shipped, own].concat()
}

#[derive(Debug, Default)]
pub struct Range {
    profiles: Vec<PathBuf>,
    /// Which nine of them the digits stand for.
    page: usize,
    /// Ticks since slow motion began.
    slow: Option<u32>,
    debug: bool,
    last_frame: Option<Instant>,
    /// Smoothed, in milliseconds.
    frame_time: f32,
    /// Why the last hit did nothing.
    refusal: Option<String>,
}

/// The robot under the crosshair, and where.
fn sighted(
    graph: &Graph,
    player: Handle<Node>,
    from: Vec3,
    way: Vec3,
) -> Option<(Handle<Node>, RayHit)> {
    let robots = graph.pair_iter().filter(|(node, _)| *node != player);
    robots
        .filter_map(|(node, robot)| {
            Some((
                node,
                robot
                    .try_get_script::<HitReact>()?
                    .cast_ray(graph, from, way, SIGHT)?,
            ))
        })
        .min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
}

fn aimed(graph: &Graph, profile: &str, limb: &RayHit, way: Vec3) -> Hit {
    let hit = Hit::new(profile, graph[limb.bone].name());
    hit.linear(Impulse::Velocity(way * PUSH)).at(limb.point)
}

fn refused(result: Result<Outcome, Refusal>) -> Option<String> {
    result.err().map(|refusal| format!("Refused: {refusal}"))
}

impl Range {
    pub fn new(resources: &ResourceManager) -> Self {
        Self {
            profiles: profiles(resources),
            ..Self::default()
        }
    }

    fn pages(&self) -> usize {
        self.profiles.len().div_ceil(DIGITS.len())
    }

    fn offered(&self) -> impl Iterator<Item = &PathBuf> {
        self.profiles
            .chunks(DIGITS.len())
            .nth(self.page)
            .into_iter()
            .flatten()
    }

    /// False for the ticks that slow motion leaves out.
    pub fn runs_this_tick(&mut self) -> bool {
        self.slow.as_mut().is_none_or(|ticks| {
            *ticks += 1;
            *ticks % SLOW == 0
        })
    }

    pub fn press(&mut self, input: Input, graph: &mut Graph, player: Handle<Node>) {
        let (Input::Key(key), Ok(script)) = (input, graph.try_get_script_of::<Player>(player))
        else {
            return;
        };
        let (from, way) = (position_of(graph, *script.glove), script.view() * Vec3::z());
        let target = sighted(graph, player, from, way);
        let chosen = DIGITS
            .into_iter()
            .zip(self.offered())
            .find(|pair| pair.0 == key);
        let profile = chosen.map(|(_, path)| path.display().to_string());
        let profile = profile.as_deref();
        match (key, profile, target) {
            (KeyCode::Tab, ..) => self.page = (self.page + 1) % self.pages(),
            (KeyCode::KeyT, ..) => self.slow = self.slow.xor(Some(0)),
            (KeyCode::KeyG, ..) => {
                self.debug ^= true;
                for script in graph
                    .linear_iter_mut()
                    .filter_map(|node| node.try_get_script_mut::<HitReact>())
                {
                    *script.debug_draw = self.debug;
                }
            }
            (KeyCode::KeyB, ..) => {
                let seen = query::line(graph, from, from + way * SIGHT, &|c| c.parent() != player);
                if let Some(met) = seen {
                    let (centre, radius) = (met.touch.point, 7.0);
                    let push = Radial::new(centre, radius, Impulse::Velocity(9.0), Falloff::Linear);
                    hit_react::blast(graph, &Hit::new("shove", Role::Spine).radial(push));
                    let blast = whalium::Blast::new(centre, radius, 300.0).max_speed(12.0);
                    whalium::blast(graph, &blast.by(player));
                }
            }
            (KeyCode::KeyX, _, Some((robot, limb))) => {
                let hit = aimed(graph, "melee", &limb, way);
                if let Ok(script) = graph.try_get_script_of_mut::<HitReact>(robot) {
                    match script.is_dead() {
                        true => script.reset(),
                        false => self.refusal = refused(script.kill(&hit)),
                    }
                }
            }
            (KeyCode::KeyK, _, Some((robot, limb))) | (_, Some(_), Some((robot, limb))) => {
                let hit = aimed(graph, profile.unwrap_or("melee"), &limb, way);
                if let Ok(script) = graph.try_get_script_of_mut::<HitReact>(robot) {
                    let fell = if profile.is_none() {
                        script.knock_down()
                    } else {
                        Ok(())
                    };
                    // On a heavy limb this hit would fell the robot, and hide the profile.
                    let limit = script.knock_down.strength.take();
                    self.refusal = refused(fell.and_then(|()| script.hit(&hit)));
                    script.knock_down.strength = limit;
                }
            }
            (KeyCode::KeyK | KeyCode::KeyX, ..) | (_, Some(_), _) => {
                self.refusal = Some("Put the crosshair on a robot".into())
            }
            _ => {}
        }
    }

    pub fn count_frame(&mut self) {
        let now = Instant::now();
        if let Some(last) = self.last_frame.replace(now) {
            let time = (now - last).as_secs_f32();
            self.frame_time += (time * 1000.0 - self.frame_time) * chase(4.0, time);
        }
    }

    pub fn paint(&self, painting: &mut Painting) {
        let on = |on| if on { "on" } else { "off" };
        let hits = self.offered().zip(1..).map(|(path, key)| {
            let name = path.file_stem().unwrap_or_default().display();
            (key.to_string(), format!("Hit with {name}"))
        });
        let more = (self.pages() > 1).then(|| {
            (
                "Tab".into(),
                format!("More profiles: {} of {}", self.page + 1, self.pages()),
            )
        });
        let others = [
            ("K", "Knock down".into()),
            ("X", "Kill, or revive".into()),
            ("B", "Blast".into()),
            ("T", format!("Slow motion: {}", on(self.slow.is_some()))),
            ("G", format!("Debug drawing: {}", on(self.debug))),
        ];
        for (row, prompt) in hits
            .chain(more)
            .chain(others.map(|(key, what)| (key.into(), what)))
            .enumerate()
        {
            hud::prompts(
                painting,
                &[prompt],
                Point::new(20.0, 40.0 + 38.0 * row as f32),
                0.0,
                palette::CREAM,
            );
        }
        let readout = ("Frame".into(), format!("{:.1} ms", self.frame_time));
        hud::prompts(
            painting,
            &[readout],
            Point::new(painting.size.x - 20.0, 40.0),
            1.0,
            palette::GOLD,
        );
        if let Some(refusal) = &self.refusal {
            hud::banner(
                painting,
                refusal,
                17.0,
                crate::ui::sheet::Weight::Plain,
                64.0,
            );
        }
    }
}
