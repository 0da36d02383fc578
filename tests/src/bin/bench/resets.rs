//! Many props that go home in one tick: by Whalium's reset, and moved by a game's own code.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, DT, micros_of, ratio},
    robots::{self, Kind, Ragdoll},
    scenery,
};
use tests::{
    Quat, RigidBody, Vec3,
    props::{Prop, add_prop},
    v,
};
use whalium::Whalium;

const COUNT: usize = 1000;
/// How far above its home each crate is put, in metres.
const AWAY: f32 = 3.0;
/// Ticks between that and the way home.
const FALLING: usize = 4;

/// Crates 1.5 m apart on a floor, and the way that they are sent home.
struct Yard {
    case: Case,
    homes: Vec<(Prop, Vec3)>,
    send_home: fn(&mut RigidBody, Vec3),
}

fn reset(body: &mut RigidBody, _home: Vec3) {
    let script = body.try_get_script_mut::<Whalium>();
    script.expect("each crate is a prop").request_reset();
}

fn teleport(body: &mut RigidBody, to: Vec3) {
    body.local_transform_mut()
        .set_position(to)
        .set_rotation(Quat::identity());
    body.set_lin_vel(Vec3::zeros());
    body.set_ang_vel(Vec3::zeros());
    body.wake_up();
}

impl Yard {
    fn new(
        name: &str,
        robots: usize,
        send_home: fn(&mut RigidBody, Vec3),
    ) -> Result<Self, Failure> {
        let mut homes = Vec::new();
        let case = Case::new(format!("{name}_{COUNT}"), 10, |headless, scene| {
            scenery::add_floor(&mut scene.graph);
            let places = robots::grid(robots, 32, 3.0).map(|place| place - Vec3::z() * 20.0);
            robots::add(headless, scene, Kind::Idle(Ragdoll::Own), places)?;
            for index in 0..COUNT {
                let home = v((index % 32) as f32 * 1.5, 0.25, (index / 32) as f32 * 1.5);
                homes.push((add_prop(&mut scene.graph, home, |_| {}), home));
            }
            Ok(None)
        })?;
        Ok(Self {
            case,
            homes,
            send_home,
        })
    }

    /// How far each crate is from its home, in metres.
    fn distances(&self) -> impl Iterator<Item = f32> {
        let graph = self.case.graph();
        self.homes
            .iter()
            .map(|&(body, home)| (graph[body].global_position() - home).norm())
    }

    /// Lifts every crate, and times the calls and the tick that bring them all back.
    fn time_return(&mut self) -> Result<(), Failure> {
        for &(body, home) in &self.homes {
            teleport(&mut self.case.graph_mut()[body], home + Vec3::y() * AWAY);
        }
        self.case.run(FALLING);
        self.case.require(
            self.distances().all(|distance| distance > AWAY / 2.0),
            "every crate has left its home",
        )?;
        let calls = micros_of(|| {
            let graph = self.case.graph_mut();
            for &(body, home) in &self.homes {
                (self.send_home)(&mut graph[body], home);
            }
        });
        let tick = self.case.time_tick(DT);
        self.case.times.push(calls + tick);
        self.case.require(
            self.distances().all(|distance| distance < 0.02),
            "every crate is home after one tick",
        )
    }
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    for (place, robots) in [("", 0), ("_among_robots", 100)] {
        let mut resets = Yard::new(&format!("resets{place}"), robots, reset)?;
        let mut teleports = Yard::new(&format!("teleports{place}"), robots, teleport)?;
        for _ in 0..repeats {
            resets.time_return()?;
            teleports.time_return()?;
        }
        resets.case.print_tick();
        teleports.case.print_tick();
        let name = format!("resets{place}_vs_teleports");
        bounded(&name, ratio(&resets.case.times, &teleports.case.times));
    }
    Ok(())
}
