//! The Adam optimiser (Kingma and Ba, 2015).

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
/// Keeps an idle weight's moments from zero, and from subnormal numbers.
const EPSILON: f32 = 1e-12;

#[derive(Default)]
pub struct Adam {
    /// The moving averages of each weight's gradient and of its square.
    moments: Vec<[f32; 2]>,
    steps: i32,
}

impl Adam {
    /// Turns a gradient into the step to take along it at a learning rate of 1.
    pub fn step(&mut self, gradient: &mut [f32]) {
        self.moments.resize(gradient.len(), [0.0; 2]);
        self.steps += 1;
        let bias_correction =
            (1.0 - BETA_2.powi(self.steps)).sqrt() / (1.0 - BETA_1.powi(self.steps));
        for (slope, [mean, square]) in gradient.iter_mut().zip(&mut self.moments) {
            *mean = BETA_1 * *mean + (1.0 - BETA_1) * *slope + EPSILON;
            *square = BETA_2 * *square + (1.0 - BETA_2) * *slope * *slope + EPSILON;
            *slope = bias_correction * *mean / square.sqrt();
        }
    }
}
