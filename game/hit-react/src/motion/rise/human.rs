//! How a person gets up: from the front by way of a kneel, and from the back by way of a squat.
//!
//! Places are in shares of its own legs and arms, so proportions take care of themselves.

use super::key::{Key, Sketch, Trunk, about};
use crate::skeleton::{Chain, Skeleton};
use knockabout_support::scene::space::{self, Pose, Vec3};

/// One person's limbs, by the part that each plays.
pub struct Parts<'a> {
    pub skeleton: &'a Skeleton,
    /// The leg that bears it first, and the arm on that side.
    pub lead: (&'a Chain, &'a Chain),
    pub rear: (&'a Chain, &'a Chain),
    /// The lead foot as it will stand, at the origin's depth.
    pub lead_foot: Pose,
}

fn trunk(pitch: f32, curl: f32, nod: f32) -> Trunk {
    Trunk {
        pitch,
        curl,
        nod,
        ..Trunk::default()
    }
}

fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

impl<'a> Parts<'a> {
    /// How far a chain's top is from the middle of the body, with its sign.
    fn across(&self, chain: &Chain) -> f32 {
        let x = |limb: usize| self.skeleton.limbs[limb].rest.translation.x;
        x(chain.upper) - x(0)
    }

    /// A foot on the floor, `z` ahead, with its toes `pitch` degrees down.
    fn foot(&self, leg: &Chain, z: f32, pitch: f32) -> Pose {
        let rotation = about(Vec3::x(), pitch) * self.skeleton.limbs[leg.end].rest.rotation;
        let x = self.across(leg) + 0.03 * leg.side * leg.length();
        Sketch::resting(self.skeleton, leg, at(x, 0.0, z), rotation)
    }

    /// The lead foot, `z` ahead.
    fn lead_foot(&self, z: f32) -> Pose {
        let leg = self.lead.0;
        let x = self.across(leg) + 0.09 * leg.side * leg.length();
        let height = self.lead_foot.translation.y;
        space::pose(at(x, height, z), self.lead_foot.rotation)
    }

    /// How far ahead the front of the lead foot is, with its ankle at `foot`.
    fn toes(&self, foot: &Pose) -> f32 {
        let limb = &self.skeleton.limbs[self.lead.0.end];
        foot.translation.z + limb.solid.radius.min(0.4 * self.lead.0.length())
    }

    /// Its knees stay at the origin.
    pub fn kneel_up(&self) -> Vec<Key> {
        let (skeleton, (lead, lead_arm), (rear, rear_arm)) = (self.skeleton, self.lead, self.rear);
        let ([thigh, calf], length, side) = (rear.lengths, rear.length(), lead.side);
        let knee = skeleton.limbs[rear.lower].thickness().min(0.3 * thigh);
        let heel = self.foot(rear, 0.0, 72.0).translation.y - knee;
        let behind = -(calf * calf - heel * heel).max(0.0).sqrt();
        let [lead_toe, rear_toe] = [lead, rear].map(|leg| self.foot(leg, behind, 72.0));
        let over_knees =
            |degrees: f32| at(0.0, knee, 0.0) + about(Vec3::x(), degrees) * Vec3::y() * thigh;
        let (down, forwards) = (at(0.0, -1.0, 0.4), at(0.25 * side, 0.4, 1.0));

        // On all fours, the arms' length says how far the back slopes.
        let top = |chain: &Chain| skeleton.limbs[chain.upper].rest.translation.y;
        let rise = 0.97 * rear_arm.length() - over_knees(0.0).y;
        let pitch = (rise / (top(rear_arm) - top(rear)))
            .clamp(-0.1, 0.6)
            .acos()
            .to_degrees();
        let mut fours = Sketch::trunk(skeleton, over_knees(-4.0), trunk(pitch, 12.0, -22.0));
        let ahead = fours.joint(rear_arm.upper).z + 0.05 * rear_arm.length();
        let plant = |sketch: &mut Sketch, arm: &Chain| {
            let spot = at(self.across(arm) + 0.2 * arm.side * arm.length(), 0.0, ahead);
            sketch.plant_hand(
                arm,
                spot,
                at(0.15 * arm.side, 0.0, 1.0),
                at(0.6 * arm.side, 0.3, -1.0),
            );
        };
        let mut prone = Sketch::trunk(skeleton, over_knees(68.0), trunk(80.0, -14.0, -18.0));
        for sketch in [&mut prone, &mut fours] {
            sketch
                .foot(lead, &lead_toe, down)
                .foot(rear, &rear_toe, down);
            plant(sketch, lead_arm);
            plant(sketch, rear_arm);
        }

        let planted = self.lead_foot(0.62 * thigh);
        let toes = self.toes(&planted);
        let turned = Trunk {
            twist: 14.0 * side,
            lean: -5.0 * side,
            ..trunk(pitch - 6.0, 22.0, -30.0)
        };
        let mut through = Sketch::trunk(skeleton, over_knees(-2.0), turned);
        through
            .foot(lead, &planted, at(0.5 * side, 0.4, 1.0))
            .foot(rear, &rear_toe, down);
        through.free_hand(lead_arm, [0.4, -0.55, 0.05]);
        plant(&mut through, rear_arm);

        let mut kneel = Sketch::balanced(skeleton, over_knees(4.0), trunk(36.0, 20.0, -22.0), toes);
        kneel
            .foot(lead, &planted, forwards)
            .foot(rear, &rear_toe, down);
        kneel
            .hand_on(lead_arm, lead, 0.7)
            .hand_on(rear_arm, lead, 0.8);

        let hips = at(
            0.04 * side * length,
            0.8 * length,
            planted.translation.z - 0.24 * length,
        );
        let mut push = Sketch::balanced(skeleton, hips, trunk(38.0, 16.0, -22.0), toes);
        push.foot(lead, &planted, forwards)
            .foot(rear, &rear_toe, down);
        push.hand_on(lead_arm, lead, 0.6)
            .free_hand(rear_arm, [0.2, -0.85, 0.15]);
        vec![
            prone.key(0.55).low(),
            fours.key(1.05).low(),
            through.key(1.5).low(),
            kneel.key(1.85).low(),
            push.key(2.25),
        ]
    }

    /// Its seat stays at the origin, and the rear arm props it up.
    pub fn squat_up(&self) -> Vec<Key> {
        let (skeleton, (lead, free), (rear, prop)) = (self.skeleton, self.lead, self.rear);
        let (length, side) = (lead.length(), prop.side);
        let (planted, other) = (
            self.lead_foot(0.46 * length),
            self.foot(rear, 0.4 * length, 0.0),
        );
        let towards_hand = |lean: f32, twist: f32, trunk: Trunk| Trunk {
            lean: lean * side,
            twist: twist * side,
            ..trunk
        };
        let sketch = |up: f32, ahead: f32, trunk: Trunk| {
            let hips = at(0.2 * side * up.min(0.5 - up).max(0.0), up, ahead) * length;
            let mut sketch = Sketch::balanced(skeleton, hips, trunk, self.toes(&planted));
            sketch.foot(lead, &planted, at(0.3 * lead.side, 0.7, 0.7));
            sketch.foot(rear, &other, at(0.45 * rear.side, 0.7, 0.7));
            sketch
        };
        let spot = at(
            self.across(prop) + 0.3 * side * prop.length(),
            0.0,
            -0.03 * length,
        );
        let (fingers, elbow) = (at(0.8 * side, 0.0, 0.6), |up: f32| at(0.3 * side, up, -1.0));

        let mut raised = sketch(0.1, 0.0, towards_hand(4.0, 16.0, trunk(-54.0, 28.0, 28.0)));
        raised.foot(
            lead,
            &self.lead_foot(0.66 * length),
            at(0.2 * lead.side, 1.0, 0.2),
        );
        raised
            .plant_hand(prop, spot, fingers, elbow(-0.6))
            .free_hand(free, [-0.1, 0.05, 0.8]);
        let mut sitting = sketch(0.1, 0.0, towards_hand(10.0, 18.0, trunk(-2.0, 34.0, 5.0)));
        sitting
            .plant_hand(prop, spot, fingers, elbow(0.0))
            .free_hand(free, [0.05, -0.2, 0.88]);
        let mut lifted = sketch(
            0.25,
            0.14,
            towards_hand(26.0, 22.0, trunk(22.0, 36.0, -12.0)),
        );
        lifted
            .plant_hand(prop, spot, fingers, elbow(0.9))
            .free_hand(free, [0.15, -0.3, 0.85]);
        let mut squat = sketch(0.45, 0.22, towards_hand(8.0, 5.0, trunk(46.0, 24.0, -28.0)));
        squat
            .free_hand(prop, [0.3, -0.8, 0.1])
            .hand_on(free, lead, 0.85);
        let mut half = sketch(0.84, 0.27, trunk(30.0, 14.0, -18.0));
        half.free_hand(prop, [0.2, -0.85, 0.15])
            .hand_on(free, lead, 0.55);
        vec![
            raised.key(0.55).low(),
            sitting.key(1.0).low(),
            lifted.key(1.35),
            squat.key(1.7),
            half.key(2.15),
        ]
    }

    /// Halfway through a roll, on its side with its arms and knees drawn in.
    pub fn on_side(&self) -> Sketch<'a> {
        let mut sketch = Sketch::trunk(
            self.skeleton,
            Vec3::y() * self.skeleton.reach,
            trunk(0.0, 20.0, 10.0),
        );
        for (leg, arm) in [self.lead, self.rear] {
            let ankle = sketch.joint(leg.upper) + at(0.0, -0.85, 0.1) * leg.length();
            sketch.posing().aim(leg, ankle, Vec3::z());
            sketch.free_hand(arm, [-0.15, 0.1, 0.45]);
        }
        sketch
    }
}
