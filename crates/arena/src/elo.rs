//! Elo ratings from all the games at once, by the model of Bradley and Terry.
//!
//! A draw is half a win. Each player also has one imagined draw against an average opponent, which
//! keeps a perfect score finite. Newton's method finds the likeliest ratings, and the inverse of the
//! same matrix gives their variance.

/// Elo points for each unit of the logarithm of the odds.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// The standard errors on either side of a 95% interval.
const SPREAD: f64 = 1.96;
const MOST_ROUNDS: usize = 50;

/// Each player's rating above the mean, and half the width of its interval. `cross` holds the points
/// of each against each, and the games that they played.
pub(crate) fn ratings(cross: &[Vec<(f64, usize)>]) -> Vec<(f64, f64)> {
    let count = cross.len();
    let (mut strengths, mut variances) = (vec![0.0_f64; count], Vec::new());
    for _ in 0..MOST_ROUNDS {
        let (mut surplus, mut information) = (vec![0.0; count], vec![vec![0.0; count]; count]);
        for (one, row) in cross.iter().enumerate() {
            let real = row
                .iter()
                .enumerate()
                .map(|(other, &(points, games))| (Some(other), points, games as f64));
            for (other, points, games) in real.chain([(None, 0.5, 1.0)]) {
                let chance =
                    1.0 / (1.0 + (other.map_or(0.0, |it| strengths[it]) - strengths[one]).exp());
                let weight = games * chance * (1.0 - chance);
                surplus[one] += points - games * chance;
                information[one][one] += weight;
                other.inspect(|&other| information[one][other] -= weight);
            }
        }
        variances = inverse(information);
        let mut moved = 0.0_f64;
        for (strength, row) in strengths.iter_mut().zip(&variances) {
            let step: f64 = row.iter().zip(&surplus).map(|(one, other)| one * other).sum();
            *strength += step.clamp(-1.0, 1.0);
            moved = moved.max(step.abs());
        }
        if moved < 1e-6 {
            break;
        }
    }
    let mean = |values: &[f64]| values.iter().sum::<f64>() / count as f64;
    let with_mean: Vec<f64> = variances.iter().map(|row| mean(row)).collect();
    let (average, of_mean) = (mean(&strengths), mean(&with_mean));
    let rating = |one: usize| {
        let variance = variances[one][one] - 2.0 * with_mean[one] + of_mean;
        (SCALE * (strengths[one] - average), SCALE * SPREAD * variance.max(0.0).sqrt())
    };
    (0..count).map(rating).collect()
}

/// Gauss and Jordan's method, in place. The matrix is positive definite, so no rows need swapping.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut own = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut own[pivot], 1.0);
        own.iter_mut().for_each(|value| *value /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&own).for_each(|(value, own)| *value -= factor * own);
        }
        matrix[pivot] = own;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        let found = ratings(&[vec![(0.0, 0), (7500.0, 10_000)], vec![(2500.0, 10_000), (0.0, 0)]]);
        assert!(
            (found[0].0 - found[1].0 - 190.85).abs() < 0.1
                && (found[0].0 + found[1].0).abs() < 1e-6
        );
        // The difference has the variance 1 / (n p q), and each is half of it from the mean.
        let expected = 1.96 * 173.72 / (10_000.0_f64 * 0.75 * 0.25).sqrt() / 2.0;
        assert!((found[0].1 - expected).abs() < 0.01, "{found:?}");
    }

    #[test]
    fn perfect_scores_are_finite_and_in_order() {
        let against = |one: usize, other: usize| {
            if one == other { (0.0, 0) } else { (f64::from(u8::from(one < other)) * 20.0, 20) }
        };
        let cross: Vec<Vec<_>> =
            (0..6).map(|one| (0..6).map(|other| against(one, other)).collect()).collect();
        let found = ratings(&cross);
        assert!(
            found.windows(2).all(|pair| pair[0].0 > pair[1].0 + 100.0) && found[0].0 < 3000.0,
            "{found:?}"
        );
    }
}
