//! The committed level in a stepped engine.

pub use game::{autoplay::*, *};
pub use tests::{project, *};
pub use whalium::Whalium;

pub struct Level {
    pub stage: Stage,
    pub player: Handle<Node>,
    progress: Handle<Node>,
}

impl Level {
    pub fn of(path: &str, room: u32) -> Self {
        let mut stage = Stage::void();
        stage.instance(path, Vec3::zeros());
        let engine = &mut stage.headless.engine;
        let scene = &mut engine.scenes[stage.scene];
        let progress = prepare(scene, &engine.resource_manager, room).unwrap();
        stream_in_step(&mut scene.graph);
        stage.run(0.6);
        let player = stage.named(stage.graph().get_root(), "Player");
        Self {
            stage,
            player,
            progress,
        }
    }

    /// The whole level, with the player at the way in to a room.
    pub fn at(room: u32) -> Self {
        Self::of(game::project::LEVEL, room)
    }

    /// Game time outruns the disk, and a sound or a face that is still loading is left out.
    pub fn with_files(self) -> Self {
        let resources = self
            .stage
            .headless
            .engine
            .resource_manager
            .state()
            .resources();
        resources
            .into_iter()
            .for_each(|resource| drop(fyrox::core::futures::executor::block_on(resource)));
        self
    }

    pub fn progress(&self) -> &Progress {
        self.stage.graph().try_get_script_of(self.progress).unwrap()
    }

    /// The root of the room that the player is in.
    pub fn room(&self) -> Handle<Node> {
        self.stage.graph()[self.progress().checkpoint()].parent()
    }

    pub fn node(&self, name: &str) -> Handle<Node> {
        self.stage.named(self.room(), name)
    }

    /// In the room's own metres.
    pub fn place_of(&self, node: Handle<Node>) -> Vec3 {
        self.stage.position(node) - self.stage.position(self.room())
    }

    /// The same as it is drawn, for a bone or what rides on one.
    pub fn seen(&self, node: Handle<Node>) -> Vec3 {
        self.stage.drawn(node).translation.vector - self.stage.position(self.room())
    }

    pub fn put(&mut self, node: Handle<Node>, place: Vec3) {
        let pose = knockabout_support::scene::space::pose(
            self.stage.position(self.room()) + place,
            Quat::identity(),
        );
        knockabout_support::scene::space::place(self.stage.graph_mut(), node, &pose);
    }

    pub fn intents(&mut self) -> &mut Intents {
        &mut self.stage.script::<Player>(self.player).intents
    }

    pub fn is_on(&self, name: &str) -> bool {
        knockabout_game_rooms::is_on(self.stage.graph(), self.node(name))
    }

    pub fn is_holding(&self) -> bool {
        let glove = self.stage.named(self.player, "Glove");
        let glove: &whalium::Glove = self.stage.graph().try_get_script_of(glove).unwrap();
        glove.pulled().is_some() || glove.held().next().is_some()
    }

    /// Lets the pilot play until `done`, or until it has finished or is stuck.
    pub fn fly(&mut self, mut done: impl FnMut(&mut Self, &Pilot) -> bool) -> Report {
        let (mut pilot, dt) = (Pilot::new(self.stage.graph_mut()), self.stage.dt);
        while pilot.steer(self.stage.graph_mut(), dt) && !done(self, &pilot) {
            self.stage.tick();
        }
        pilot.report().clone()
    }

    /// Has the pilot follow these steps in place of the room's own. It must get through them.
    #[track_caller]
    pub fn follow(&mut self, steps: &str) -> Report {
        let name = format!("{:x}.route", fyrox::fxhash::hash64(steps));
        let route = project::scratch_file(&name, &format!("(steps: [{steps}])"));
        let checkpoint = self.progress().checkpoint();
        let own = std::mem::replace(
            &mut *self.stage.script::<Checkpoint>(checkpoint).route,
            route,
        );
        let report = self.fly(|_, pilot| pilot.share_done() == 1.0);
        assert_eq!(report.stuck_at, None);
        *self.stage.script::<Checkpoint>(checkpoint).route = own;
        self.intents().movement.fill(0.0);
        report
    }

    #[track_caller]
    pub fn solve(&mut self, mut each: impl FnMut(&mut Self, &Pilot)) {
        let before = self.progress().solved();
        let report = self.fly(|level, pilot| {
            each(level, pilot);
            level.progress().solved() > before
        });
        assert_eq!(
            report.stuck_at,
            None,
            "{:#?}",
            report
                .entries
                .iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>()
        );
        assert_eq!(self.progress().solved(), before + 1);
    }
}

pub fn happened(report: &Report, test: impl Fn(&Happening) -> bool) -> bool {
    report.entries.iter().any(|entry| test(&entry.happening))
}
