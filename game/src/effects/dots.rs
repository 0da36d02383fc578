//! Sparks, beads and motes, all drawn by one particle system.

use crate::{prelude::*, project};
use fyrox::{
    asset::manager::ResourceManager,
    material::{Material, MaterialResource},
    resource::texture::Texture,
    scene::{
        base::BaseBuilder,
        particle_system::{ParticleSystem, ParticleSystemBuilder, particle::Particle},
    },
};

struct Spark {
    position: Vec3,
    velocity: Vec3,
    colour: Color,
    /// At first, in metres.
    radius: f32,
    /// In seconds.
    life: f32,
    age: f32,
}

#[derive(Default)]
pub struct Dots {
    sparks: Vec<Spark>,
    /// What this tick draws.
    drawn: Vec<Particle>,
}

/// Direction `index` of `count` that cover a sphere evenly.
pub fn spread(index: usize, count: usize) -> Vec3 {
    let height = 1.0 - 2.0 * (index as f32 + 0.5) / count as f32;
    let (sin, cos) = (index as f32 * 2.399_963).sin_cos();
    Vec3::new(cos, 0.0, sin) * (1.0 - height * height).sqrt() + Vec3::y() * height
}

fn particle(position: Vec3, size: f32, colour: Color) -> Particle {
    Particle::default()
        .with_position(position)
        .with_size(size)
        .with_color(colour)
}

impl Dots {
    pub fn add_node(graph: &mut Graph, resources: &ResourceManager) -> Handle<ParticleSystem> {
        let mut material = Material::standard_particle_system();
        material.bind("diffuseTexture", resources.request::<Texture>(project::DOT));
        let base = BaseBuilder::new()
            .with_name("Dots")
            .with_frustum_culling(false);
        ParticleSystemBuilder::new(base.with_cast_shadows(false))
            .with_material(MaterialResource::new_embedded(material))
            .with_visible_distance(1e6)
            .with_playing(false)
            .build(graph)
    }

    /// Draws a dot for this tick. Its radius is in metres.
    pub fn dot(&mut self, position: Vec3, radius: f32, colour: Color) {
        self.drawn.push(particle(position, radius, colour));
    }

    /// Draws a level ring of `count` dots for this tick. Its radius and theirs are in metres.
    pub fn ring(&mut self, centre: Vec3, radius: f32, count: usize, bead: f32, colour: Color) {
        for index in 0..count {
            let (sin, cos) = (std::f32::consts::TAU * index as f32 / count as f32).sin_cos();
            self.dot(centre + Vec3::new(cos, 0.0, sin) * radius, bead, colour);
        }
    }

    /// Throws sparks every way, at up to `speed` m/s.
    pub fn burst(&mut self, position: Vec3, count: usize, speed: f32, colour: Color) {
        self.sparks.extend((0..count).map(|index| Spark {
            position,
            velocity: (spread(index, count) + Vec3::y() * 0.5)
                * speed
                * (0.5 + 0.125 * (index * 3 % 5) as f32),
            colour,
            radius: 0.09,
            life: 0.6,
            age: 0.0,
        }));
    }

    /// A ball of sparks some metres across.
    pub fn firework(&mut self, position: Vec3, colour: Color) {
        const COUNT: usize = 70;
        self.sparks.extend((0..COUNT).map(|index| Spark {
            position,
            velocity: spread(index, COUNT) * 11.0,
            colour,
            radius: 0.35,
            life: 1.4,
            age: 0.0,
        }));
    }

    /// A white disc that is gone in a moment, and large enough to see across a room.
    pub fn flash(&mut self, position: Vec3) {
        self.sparks.push(Spark {
            position,
            velocity: Vec3::zeros(),
            colour: Color::WHITE,
            radius: 0.7,
            life: 0.1,
            age: 0.0,
        });
    }

    /// Moves the sparks, and hands all that was drawn to the particle system.
    pub fn finish(&mut self, graph: &mut Graph, node: Handle<ParticleSystem>, dt: f32) {
        self.sparks.retain_mut(|spark| {
            spark.velocity = spark.velocity * (1.0 - chase(3.0, dt)) - Vec3::y() * 4.0 * dt;
            spark.position += spark.velocity * dt;
            spark.age += dt;
            spark.age < spark.life
        });
        let sparks = self.sparks.iter();
        self.drawn.extend(sparks.map(|spark| {
            particle(
                spark.position,
                spark.radius * (1.0 - spark.age / spark.life),
                spark.colour,
            )
        }));
        if let Ok(system) = graph.try_get_mut(node) {
            system.set_particles(std::mem::take(&mut self.drawn));
        }
    }
}
