//! The enemies: damage by body part, death, and a pool from which their posts are manned again.

use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use hit_react::{EventKind, Hit, HitReact, HitReactEvent, Role};

const FULL_HEALTH: f32 = 160.0;

#[derive(Clone, Debug, Default, Visit, Reflect)]
pub struct Post {
    pub place: Vector3<f32>,
    pub enemy: Handle<Node>,
    health: f32,
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2ce0")]
#[visit(optional)]
pub struct Squad {
    pub posts: Vec<Post>,
    /// Disabled characters, the longest there first.
    pool: Vec<Handle<Node>>,
    pub respawns: u32,
}

/// Damage for each N·s.
fn damage_rate(role: Role) -> f32 {
    match role {
        Role::Head | Role::Neck => 6.0,
        Role::Pelvis | Role::Spine | Role::Chest => 1.0,
        _ => 0.6,
    }
}

impl Squad {
    pub fn new(places: &[Vector3<f32>], pool: Vec<Handle<Node>>) -> Self {
        let posts = places.iter().map(|&place| Post {
            place,
            ..Post::default()
        });
        Self {
            posts: posts.collect(),
            pool,
            respawns: 0,
        }
    }

    /// Takes a character from the pool, however it lay when it went in.
    fn man(&mut self, graph: &mut Graph, post: usize) -> GameResult {
        let post = &mut self.posts[post];
        (post.enemy, post.health) = (self.pool.remove(0), FULL_HEALTH);
        graph[post.enemy].set_position(post.place);
        graph[post.enemy].set_enabled(true);
        graph.try_get_script_of_mut::<HitReact>(post.enemy)?.reset();
        println!("  {} takes a post", graph[post.enemy].name());
        Ok(())
    }

    fn hear(&mut self, graph: &mut Graph, post: usize, event: &EventKind) -> GameResult {
        let Post { enemy, health, .. } = &mut self.posts[post];
        let name = graph[*enemy].name_owned();
        let script = graph.try_get_script_of_mut::<HitReact>(*enemy)?;
        match event {
            EventKind::Struck { role, momentum, .. } if !script.is_dead() => {
                *health -= momentum.norm() * damage_rate(*role);
                println!("  {name} is struck in the {role}: health {health:.0}");
                if *health <= 0.0 {
                    // The fall takes the latest hits with it, so this one needs no push.
                    println!("  {name}: {:?}", script.kill(&Hit::default()));
                }
            }
            EventKind::Landed { speed, .. } => println!("  {name} lands at {speed:.1} m/s"),
            EventKind::GotUp => println!("  {name} is on its feet"),
            EventKind::CameToRest | EventKind::FellOutOfWorld if script.is_dead() => {
                println!("  {name} goes back to the pool");
                graph[*enemy].set_enabled(false);
                self.pool.push(*enemy);
                self.respawns += 1;
                self.man(graph, post)?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl ScriptTrait for Squad {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher
            .subscribe_to::<HitReactEvent>(ctx.handle);
        (0..self.posts.len()).try_for_each(|post| self.man(&mut ctx.scene.graph, post))
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(event) = message.downcast_ref::<HitReactEvent>()
            && let Some(post) = self
                .posts
                .iter()
                .position(|post| post.enemy == event.character)
        {
            self.hear(&mut ctx.scene.graph, post, &event.kind)?;
        }
        Ok(())
    }
}
