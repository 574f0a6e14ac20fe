//! Linear regression that keeps to a guess, except where the samples clearly say otherwise (adaptive ridge regression).

/// How often the penalties are set from the last solution.
const ROUNDS: u32 = 3;
const FIRST_PENALTY: f64 = 10.0;

/// How much it takes to leave the guess.
#[derive(Clone, Copy)]
pub struct Doubt {
    /// The higher it is, the more standard errors a change needs to survive.
    pub strength: f64,
    /// Changes smaller than this are all doubted alike.
    pub small: f64,
}

/// The samples of a regression, as the sums of the products of their features. The first feature must be 1.
pub struct LeastSquares {
    guess: Vec<f32>,
    /// The upper triangle of a square matrix, row by row.
    products: Vec<f64>,
}

impl LeastSquares {
    pub fn new(guess: Vec<f32>) -> Self {
        Self { products: vec![0.0; guess.len().pow(2)], guess }
    }

    pub fn add(&mut self, features: &[f32], weight: f32) {
        let rows = self.products.chunks_exact_mut(features.len()).zip(features).enumerate();
        for (index, (row, &own)) in rows.filter(|(_, (_, own))| **own != 0.0) {
            let own = f64::from(weight * own);
            for (product, &other) in row[index..].iter_mut().zip(&features[index..]) {
                *product += own * f64::from(other);
            }
        }
    }

    /// The coefficients that best give each target from its features. `samples` are those that were added, each with
    /// its weight and its target.
    pub fn solve<'a>(
        &self,
        samples: impl Iterator<Item = (&'a [f32], f32, f32)>,
        Doubt { strength, small }: Doubt,
    ) -> Vec<f32> {
        let (mut sums, mut squares, mut count) = (vec![0.0; self.guess.len()], 0.0, 1.0);
        for (features, weight, target) in samples {
            let miss = f64::from(target - dot(&self.guess, features));
            let weighted = f64::from(weight) * miss;
            sums.iter_mut().zip(features).for_each(|(sum, &own)| *sum += weighted * f64::from(own));
            (squares, count) = (squares + weighted * miss, count + 1.0);
        }
        let mut changes = self.changes(&sums, &|_| FIRST_PENALTY);
        let explained: f64 = changes.iter().zip(&sums).map(|(change, sum)| change * sum).sum();
        let noise = ((squares - explained) / count).max(0.01);
        for _ in 0..ROUNDS {
            changes = self.changes(&sums, &|index| {
                strength * noise / (changes[index].powi(2) + small * small)
            });
        }
        self.guess.iter().zip(changes).map(|(guess, change)| guess + change as f32).collect()
    }

    /// How far each coefficient is from its guess, if the square of that costs its `penalty`.
    fn changes(&self, sums: &[f64], penalty: &dyn Fn(usize) -> f64) -> Vec<f64> {
        let (size, mut matrix, mut sums) = (sums.len(), self.products.clone(), sums.to_vec());
        matrix[0] += 1e-3;
        (1..size).for_each(|index| matrix[index * size + index] += penalty(index));
        // Gaussian elimination. The matrix is symmetric and positive definite, so it needs no pivoting.
        for pivot in 0..size {
            for row in pivot + 1..size {
                let factor = matrix[pivot * size + row] / matrix[pivot * size + pivot];
                if factor != 0.0 {
                    for col in row..size {
                        matrix[row * size + col] -= factor * matrix[pivot * size + col];
                    }
                    sums[row] -= factor * sums[pivot];
                }
            }
        }
        for row in (0..size).rev() {
            let known: f64 = (row + 1..size).map(|col| matrix[row * size + col] * sums[col]).sum();
            sums[row] = (sums[row] - known) / matrix[row * size + row];
        }
        sums
    }
}

#[inline]
pub fn dot(coefficients: &[f32], features: &[f32]) -> f32 {
    coefficients.iter().zip(features).map(|(one, other)| one * other).sum()
}

#[test]
fn it_finds_what_the_samples_show_and_keeps_the_guess_for_the_rest() {
    let rows = Vec::from_iter((0..300).map(|n| [1.0, (n % 7) as f32, (n % 5 + n % 7) as f32, 0.0]));
    let mut regression = LeastSquares::new(vec![0.0, 1.0, 1.0, 9.0]);
    rows.iter().for_each(|row| regression.add(row, 2.0));
    let truth = [4.0, -2.0, 0.5, 9.0];
    let samples = rows.iter().map(|row| (&row[..], 2.0, dot(&truth, row)));
    let found = regression.solve(samples, Doubt { strength: 1.0, small: 0.1 });
    assert!(
        found.iter().zip(truth).all(|(found, truth)| (found - truth).abs() < 0.02),
        "{found:?}"
    );
}
