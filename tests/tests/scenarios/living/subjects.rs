//! The characters that each behaviour must hold on.

use super::take::Take;
use hit_react::{Hit, Impulse, Role};
use knockabout_support::scene::clips;
use tests::{cast::*, skeletons::Skeleton, *};

#[derive(Clone, Debug)]
pub enum Subject {
    /// With no animation, and this many times a person's size.
    Person(f32),
    /// Idle, with no get-up clips.
    Robot,
    Animal,
    /// The prefab of someone else's model, which plays its idle clip if it has one.
    Stranger(String),
}

pub const PERSON: Subject = Subject::Person(1.0);
pub const OURS: [Subject; 2] = [PERSON, Subject::Robot];

/// The ways that a hit from the front, the back, the left and the right pushes.
pub const WAYS: [Vec3; 4] = [
    Vec3::new(0.0, 0.0, -1.0),
    Vec3::new(0.0, 0.0, 1.0),
    Vec3::new(-1.0, 0.0, 0.0),
    Vec3::new(1.0, 0.0, 0.0),
];

pub fn strangers() -> Vec<Subject> {
    third_party_humans()
        .into_iter()
        .map(Subject::Stranger)
        .collect()
}

/// A velocity change of the chest.
pub fn push(profile: &str, velocity: Vec3) -> Hit {
    Hit::new(profile, Role::Chest).linear(Impulse::Velocity(velocity))
}

impl Subject {
    pub fn size(&self) -> f32 {
        if let Self::Person(size) = self {
            *size
        } else {
            1.0
        }
    }

    /// Adds it with its script started.
    pub fn enter(&self, stage: &mut Stage, place: Vec3) -> Handle<Node> {
        let one = match self {
            Self::Person(size) => stage.rigged(&Skeleton::person().mapped(|at| at * *size), place),
            Self::Animal => stage.rigged(&Skeleton::animal(), place),
            Self::Robot => stage.add(Build::Robot, place),
            Self::Stranger(prefab) => {
                let one = stage.stranger(prefab, place);
                let names = clips::names(stage.graph(), one);
                let idle = names
                    .into_iter()
                    .find(|name| ["Idle_Loop", "Fighting Idle"].contains(name));
                let idle = idle.map(String::from);
                clips::play_only(stage.graph_mut(), one, idle.as_deref());
                one
            }
        };
        let knock_down = &mut stage.orders(one).knock_down;
        (knock_down.face_up_clip, knock_down.face_down_clip) = Default::default();
        stage.run(0.2);
        one
    }

    /// Three seconds in which nothing hits it.
    pub fn unhit(&self) -> Take {
        let (mut stage, one) = self.on_floor(60.0);
        Take::new(&mut stage, one).run(&mut stage, 3.0)
    }

    /// On a flat floor, at this many ticks a second.
    pub fn on_floor(&self, rate: f32) -> (Stage, Handle<Node>) {
        let mut stage = Stage::with_floor();
        stage.dt = 1.0 / rate;
        let one = self.enter(&mut stage, Vec3::zeros());
        (stage, one)
    }
}
