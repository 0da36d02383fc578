//! The random things that a game and its players do.

use crate::{
    audit::Audit,
    yard::{DOOR, EXTRA, MASSES, Yard, add_robot},
};
use fyrox::rand::{Rng, rngs::StdRng, seq::SliceRandom};
use hit_react::{Falloff, Hit, HitReact, Impulse, Pin, Profile, Radial, Role};
use knockabout_support::{documents::resource, scene::space::flat};
use tests::{project::scratch_file, *};
use whalium::{Blast, GloveIntent, Moveability, Pearl, PearlIntent, StreamedRoom, Whalium};

/// The profile that is rewritten while it is in use.
const TUNED: &str = "scratch/tuned.hitreact";
/// How often the scene is saved and loaded in a minute.
const SAVES: f64 = 4.0;

pub struct Mischief {
    pub random: StdRng,
}

impl Mischief {
    pub fn tick(&mut self, yard: &mut Yard, audit: &mut Audit, may_load: bool) {
        if audit.seconds == 0.0 {
            self.retune(yard, audit);
        }
        let saves = may_load && self.random.gen_bool(SAVES / 3600.0);
        // Props are removed in the ticks of some saves, before and after.
        let deletes = [(); 2].map(|()| saves && self.random.gen_bool(0.4));
        if deletes[0] {
            self.delete(yard, audit);
            audit.note("deletions_before_a_save", ());
        }
        if saves {
            audit.note("saves_and_loads", ());
            yard.stage.save_and_load();
        }
        if deletes[1] {
            self.delete(yard, audit);
            audit.note("deletions_after_a_load", ());
        }
        // Each with how often it happens in a minute.
        type Action = fn(&mut Mischief, &mut Yard, &mut Audit);
        let actions: [(f64, Action); 15] = [
            (120.0, Self::hit),
            (30.0, Self::command_robot),
            (6.0, Self::pin),
            (16.0, Self::kill_or_revive),
            (80.0, Self::grab),
            (8.0, Self::work_mechanism),
            (4.0, Self::ride_lift),
            (6.0, Self::blast_props),
            (120.0, Self::use_glove),
            (60.0, Self::use_pearl),
            (40.0, Self::change_prop),
            (12.0, Self::delete),
            (24.0, Self::walk),
            (2.0, Self::restart_room),
            (4.0, Self::retune),
        ];
        for (rate, action) in actions {
            if self.random.gen_bool(rate / 3600.0) {
                action(self, yard, audit);
            }
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    fn vector(&mut self, most: f32) -> Vec3 {
        Vec3::from_fn(|_, _| self.random.gen_range(-most..most))
    }

    fn hit(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let robot = self.pick(&yard.robots);
        let profile = self.pick(&[
            "melee", "shot", "twitch", "bump", "flop", "shove", "wound", TUNED,
        ]);
        let hit = Hit::new(profile, self.pick(&Role::all().collect::<Vec<_>>()));
        let near = yard.stage.position(robot) + Vec3::y() + self.vector(1.0);
        let hit = match self.random.gen_range(0..40) {
            0 => hit.linear(Impulse::Momentum(self.vector(500.0))),
            1 => {
                let push = Radial::new(near, 5.0, Impulse::Velocity(4.0), Falloff::Linear);
                audit.note("blasts", near);
                return drop(hit_react::blast(yard.stage.graph_mut(), &hit.radial(push)));
            }
            2..8 => hit.angular(Impulse::Velocity(self.vector(30.0))),
            8..16 => hit.linear(Impulse::Momentum(self.vector(30.0))).at(near),
            16..22 => hit
                .linear(Impulse::Velocity(self.vector(2.0)))
                .bone_data("no_arms"),
            _ if profile == "shove" => hit.linear(Impulse::Velocity(self.vector(9.0))),
            _ => hit.linear(Impulse::Velocity(self.vector(2.0))),
        };
        audit.note("hits_sent", (robot, &hit));
        drop(yard.stage.hit(robot, &hit));
    }

    fn command_robot(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let (robot, command) = (self.pick(&yard.robots), self.random.gen_range(0..10));
        audit.note("robot_commands", (robot, command));
        let script = yard.stage.script::<HitReact>(robot);
        match command {
            0..3 => drop(script.knock_down()),
            3 => script.hold_off("soak"),
            4..9 => script.release("soak"),
            _ if yard.robots[EXTRA..].contains(&robot) => {}
            _ => yard.stage.script::<Whalium>(robot).request_reset(),
        }
    }

    fn pin(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let (robot, role) = (
            self.pick(&yard.robots),
            self.pick(&[Role::HandL, Role::FootR, Role::Head]),
        );
        let near = yard.stage.position(robot) + Vec3::y() + self.vector(1.0);
        let pin = match self.random.gen_range(0..4) {
            0 => Some(Pin::to_point(role, near).max_force(self.pick(&[30.0, 900.0]))),
            1 => Some(Pin::to_bone(role, Role::HandR)),
            _ => None,
        };
        audit.note("pins", (robot, &pin));
        let script = yard.stage.script::<HitReact>(robot);
        drop(match pin {
            Some(pin) => script.pin(&pin),
            None => script.unpin(role),
        });
    }

    fn kill_or_revive(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let (robot, push) = (
            self.pick(&yard.robots),
            Impulse::Momentum(self.vector(150.0)),
        );
        let (command, time_scale) = (
            self.random.gen_range(0..10),
            self.pick(&[0.0, 0.2, 1.0, 3.0]),
        );
        audit.note("life_commands", (robot, command, push, time_scale));
        let script = yard.stage.script::<HitReact>(robot);
        match command {
            0..3 => drop(script.kill(&Hit::default().linear(push))),
            3..5 => {
                script.reset();
                audit.note("character_resets", robot);
            }
            5..8 => {
                if script.freeze().is_ok() {
                    audit.note("freezes", robot);
                }
            }
            8 => script.thaw(),
            _ => *script.time_scale = time_scale,
        }
    }

    /// Aims at one of the nearest props or robots, and pulls.
    fn grab(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let wearer = yard.walkers[self.random.gen_range(0..2)].wearer;
        let (stage, props) = (&yard.stage, yard.props());
        let pelvises = yard
            .robots
            .iter()
            .filter_map(|&r| stage.reacting(r).limbs().next());
        let places = pelvises.map(|limb| stage.drawn(limb.bone).translation.vector);
        let places = places.chain(props.iter().map(|&prop| stage.position(prop)));
        let mut ways: Vec<_> = places.map(|at| at - stage.position(wearer.glove)).collect();
        ways.sort_by(|a, b| a.norm().total_cmp(&b.norm()));
        let way = self.pick(&ways[..5]);
        audit.note("pulls", (wearer.glove, way));
        yard.stage.point(wearer, way);
        yard.stage.tell(wearer, GloveIntent::StartPull);
    }

    /// Takes a wearer to the door or the rope, and pulls it.
    fn work_mechanism(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let part = self.pick(&[DOOR, "Link 6", "Link 9"]);
        let Some((part, _)) = yard.stage.graph().find_by_name_from_root(part) else {
            return;
        };
        let place = flat(yard.stage.position(part) + self.vector(0.5)) - Vec3::z() * 1.5;
        audit.note("visits_to_mechanisms", (part, place));
        let wearer = yard.put_walker(self.random.gen_range(0..2), place);
        yard.stage.point(wearer, Vec3::z());
        yard.stage.tell(wearer, GloveIntent::Drop);
        yard.stage
            .tell(wearer, GloveIntent::Pull(part.to_variant()));
    }

    /// Puts a wearer on the lift, with any prop in its hand.
    fn ride_lift(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let (place, prop) = (
            yard.lift_top() + v(-2.0, 0.05, -2.0),
            self.pick(&yard.props()),
        );
        audit.note("lift_rides", (place, prop));
        let wearer = yard.put_walker(self.random.gen_range(0..2), place);
        yard.stage.point(wearer, Vec3::z());
        yard.stage.tell(wearer, GloveIntent::Grab(prop));
    }

    fn blast_props(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let centre = yard.stage.position(self.pick(&yard.props())) + self.vector(1.0);
        let blast = Blast::new(centre, 5.0, self.pick(&[30.0, 300.0]));
        let blast = self.pick(&[blast, blast.with_cover()]);
        if !whalium::blast(yard.stage.graph_mut(), &blast).is_empty() {
            audit.note("prop_blasts", blast);
        }
    }

    fn use_glove(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let wearer = yard.walkers[self.random.gen_range(0..2)].wearer;
        let intents = [
            GloveIntent::StopPull,
            GloveIntent::Drop,
            GloveIntent::StartCharge,
            GloveIntent::Throw,
            GloveIntent::Throw,
            GloveIntent::Push,
            GloveIntent::Turn(Quat::from_scaled_axis(self.vector(2.0))),
            GloveIntent::Reach(self.random.gen_range(-2.0..2.0)),
        ];
        let (intent, robot) = (self.pick(&intents), self.pick(&yard.robots));
        if intent == GloveIntent::Throw {
            let way = yard.stage.position(robot) - yard.stage.position(wearer.body);
            yard.stage.point(wearer, way + self.vector(0.3));
        }
        audit.note("glove_intents", (wearer.glove, intent));
        yard.stage.tell(wearer, intent);
    }

    fn use_pearl(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let walker = &yard.walkers[self.random.gen_range(0..2)];
        let throw = PearlIntent::Throw(self.vector(1.0) - Vec3::y() * 0.5);
        let (on, off) = (PearlIntent::Activate, PearlIntent::Deactivate);
        let intent = self.pick(&[throw, throw, on, on, off, PearlIntent::Recall]);
        let pearl = self.pick(&walker.pearls);
        audit.note("pearl_intents", (pearl, intent));
        yard.stage.script::<Pearl>(pearl).send(intent);
    }

    fn change_prop(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let (prop, change) = (self.pick(&yard.props()), self.random.gen_range(0..6));
        let mode = self.pick(&[
            Moveability::AlwaysMoveable,
            Moveability::NotPushableByCharacter,
            Moveability::Static,
            Moveability::StaticUntilInfluenced,
        ]);
        audit.note("prop_changes", (prop, change, mode));
        let script = yard.stage.script::<Whalium>(prop);
        match change {
            0 => *script.mass = self.pick(&MASSES),
            1 | 2 => script.request_reset(),
            _ => script.set_moveability(mode),
        }
    }

    /// A robot is replaced by the game. A required prop has to come back by itself.
    fn delete(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let index = self.random.gen_range(0..4 * yard.robots.len());
        let node = match yard.robots.get(index) {
            Some(&robot) => robot,
            None => self.pick(&yard.removable_props()).to_base(),
        };
        audit.note("deletions", (node, yard.stage.graph()[node].name()));
        yard.stage.graph_mut().remove_node(node);
        if let Some(robot) = yard.robots.get_mut(index) {
            *robot = add_robot(&mut yard.stage, index, yard.lift);
        }
    }

    fn walk(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let walker = &mut yard.walkers[self.random.gen_range(0..2)];
        let (x, z) = (
            self.random.gen_range(-8.0..8.0),
            self.random.gen_range(-5.0..45.0),
        );
        walker.goal = v(x, 0.0, z);
        audit.note("walks", (walker.wearer.body, walker.goal));
        if self.random.gen_bool(0.2) {
            yard.stage.graph_mut()[walker.wearer.body].set_position(walker.goal);
        }
    }

    fn restart_room(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let room = self.pick(&yard.rooms);
        audit.note("room_restarts", room);
        yard.stage.script::<StreamedRoom>(room).restart();
    }

    /// Reloaded at once, as the editor does. A game looks at the file by the wall clock, which
    /// no seed repeats.
    fn retune(&mut self, yard: &mut Yard, audit: &mut Audit) {
        let [hold, weight] = [2.0, 1.0].map(|most| self.random.gen_range(0.05..most));
        let muscles = self.pick(&["firm", "limp", "loose", "ringing", "soft"]);
        let limits = self.pick(&["None", "\"tight\""]);
        let text = format!(
            "(blend_hold_time: {hold}, max_blend_weight: {weight}, \
             physical_anim_profile: \"{muscles}\", constraint_profile: {limits})"
        );
        audit.note("profile_reloads", &text);
        assert_eq!(scratch_file("tuned.hitreact", &text), TUNED);
        let resources = &yard.stage.headless.engine.resource_manager;
        resource::reload_now::<Profile>(resources, TUNED.as_ref());
    }
}
