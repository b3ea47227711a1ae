//! experiment
use super::bits::Bits;
use super::layout::Step;
use super::side::Game;
use crate::shape::MAX_HOLES;

pub type Cost = i32;
pub fn knob(i: usize) -> f64 {
    static K: std::sync::OnceLock<Vec<f64>> = std::sync::OnceLock::new();
    K.get_or_init(|| {
        std::env::var("K")
            .unwrap_or("4,12,0,1,16,2,0,0,0,0,0".into())
            .split(',')
            .map(|x| x.parse().unwrap())
            .chain([0.0; 10])
            .collect()
    })[i]
}

#[derive(Clone, Copy)]
struct Change<B> {
    fixed: Cost,
    from: B,
    over: B,
    to: B,
}

pub struct Score<B> {
    weights: [Cost; MAX_HOLES],
    neighbours: [B; MAX_HOLES],
    bond: Cost,
    changes: Vec<[Change<B>; 2]>,
}

pub fn occupancy<B: Bits>(game: &Game<'_, B>, positions: &[B], flip: bool) -> [f64; MAX_HOLES] {
    let mut counts = [0u32; MAX_HOLES];
    let mut n = 0;
    for &p in positions.iter().step_by(positions.len() / 256 + 1) {
        n += 1;
        for b in (if flip { game.layout.complement(p) } else { p }).ones() {
            counts[b as usize] += 1;
        }
    }
    std::array::from_fn(|b| {
        if b >= B::WIDTH as usize {
            0.0
        } else {
            let (s, k) = game
                .symmetries
                .orbit(B::bit(b as u32))
                .filter(|&x| x != B::NONE)
                .fold((0, 0), |(s, k), x| (s + counts[x.lowest() as usize], k + 1));
            (s as f64) / (k * n).max(1) as f64
        }
    })
}

impl<B: Bits> Score<B> {
    pub fn new(game: &Game<'_, B>, target: &[B], extra: &[f64; MAX_HOLES]) -> Self {
        let layout = &game.layout;
        let shape = layout.shape();
        let n = shape.holes().len();
        let mut neighbours = [B::NONE; MAX_HOLES];
        let mut overs = [0; MAX_HOLES];
        for t in shape.triples() {
            let [a, b, c] = t.map(|h| layout.bit(h));
            overs[b as usize] += 1;
            for (x, y) in [(a, b), (b, a), (b, c), (c, b)] {
                neighbours[x as usize] = neighbours[x as usize] | B::bit(y);
            }
        }
        let occ = occupancy(game, target, true);
        let d2 = |a: usize, b: usize| {
            let (r, c) = shape.holes()[a].offset_from(shape.holes()[b]);
            (r * r + c * c - if shape.lattice().axes().len() == 3 { r * c } else { 0 }) as f64
        };
        let total: f64 = (0..n).map(|h| occ[layout.bit(h) as usize]).sum();
        let edge = knob(0);
        let axes = shape.lattice().axes().len() as f64;
        let mut weights = [0; MAX_HOLES];
        for h in 0..n {
            let b = layout.bit(h) as usize;
            let f = occ[b];
            let centre: f64 = (0..n).map(|o| d2(h, o)).sum::<f64>() / n as f64;
            let togoal: f64 =
                (0..n).map(|o| d2(h, o) * occ[layout.bit(o) as usize]).sum::<f64>() / total;
            let deg = neighbours[b].count() as f64;
            weights[b] = (edge * (deg + knob(6) * (2.0 * axes - deg))
                - knob(1) * ((f + 0.02) / (1.02 - f)).ln()
                + knob(2) * centre
                + knob(7) * togoal
                + knob(8) * (overs[b] == 0) as u8 as f64
                + extra[b])
                .round() as Cost;
        }
        let bond = 2 * edge as Cost;
        let changes = shape
            .triples()
            .iter()
            .map(|t| {
                let [a, b, c] = t.map(|h| layout.bit(h) as usize);
                [(a, c), (c, a)].map(|(from, to)| Change {
                    fixed: weights[to] - weights[from] - weights[b] + bond,
                    from: neighbours[from],
                    over: neighbours[b] & !B::bit(to as u32),
                    to: neighbours[to],
                })
            })
            .collect();
        Self { weights, neighbours, bond, changes }
    }

    pub fn cost(&self, position: B) -> Cost {
        position
            .ones()
            .map(|b| {
                self.weights[b as usize]
                    - self.bond / 2 * (self.neighbours[b as usize] & position).count() as Cost
            })
            .sum()
    }

    #[inline(always)]
    pub fn change(&self, step: Step<B>) -> Cost {
        let c = &self.changes[step.triple][usize::from(step.is_backwards)];
        let k = |m: B| (m & step.child).count() as Cost;
        c.fixed + self.bond * (k(c.from) + k(c.over) - k(c.to))
    }
}
