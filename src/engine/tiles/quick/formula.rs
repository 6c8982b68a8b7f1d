//! The part of the beam's evaluation that is a formula. A tile that is far away counts for more
//! than several that are near, and so does one at the rim, where there is less room to turn.
//!
//! Each number has one value that suits boards of up to 10 a side and leans toward another as the
//! side grows. `libm` gives the same bits on every platform.

use libm::{exp, pow, sqrt};

pub struct Formula {
    /// How far toward the second values, from 0 to 1.
    largeness: f64,
}

impl Formula {
    pub fn for_side(longer: usize) -> Self {
        Self { largeness: ((longer as f64 - 10.0) / 8.5).clamp(0.0, 0.75) }
    }

    fn between(&self, small: f64, large: f64) -> f64 {
        small + self.largeness * (large - small)
    }

    /// The cost of a tile that is `x` rows and `y` columns from home.
    pub fn distance(&self, x: f64, y: f64) -> f64 {
        if x + y == 0.0 {
            return 0.0;
        }
        let power = self.between(2.0, 2.45);
        self.between(0.0, 2.9) + self.between(2.5, 3.8) * (x + y)
            - self.between(1.5, 2.8) * sqrt(x * x + y * y)
            + self.between(0.6, 1.3) * (pow(x, power) + pow(y, power))
            - self.between(0.25, 0.2) * x * y
    }

    /// The weight of a cell, before all are scaled to a mean of 1. `place` and `blank_home` are a row
    /// and a column, each from 0 to 1.
    pub fn weight(&self, place: [f64; 2], blank_home: [f64; 2]) -> f64 {
        let [a, b] = place.map(|along| (2.0 * along - 1.0).abs());
        let [u, v] = [0, 1].map(|axis| (place[axis] - blank_home[axis]).abs());
        let edges = f64::from(u8::from(a == 1.0) + u8::from(b == 1.0));
        let toward_rim =
            self.between(0.375, 0.9) * (a * a + b * b) + self.between(0.65, 1.3) * a.max(b);
        let from_blank = self.largeness * (0.55 * u.max(v) - 0.175 * (u + v));
        exp(toward_rim + self.between(0.15, 0.1) * edges + from_blank)
    }

    /// How far a tile is weighted by its cell, rather than by its home.
    pub fn cell_share(&self) -> f64 {
        self.between(0.35, 0.1)
    }

    /// The cost of two tiles in their home line in the wrong order is the mean of this over the line.
    pub fn conflict(&self, weight: f64) -> f64 {
        self.between(3.93, 6.93) * pow(weight, self.between(0.5, 1.1))
    }

    pub fn blank(&self, weight: f64) -> f64 {
        self.between(0.0, 8.0) * libm::log(weight)
    }

    /// What the fitted terms are multiplied by on a cell of this weight.
    pub fn term_weight(&self, weight: f64) -> f64 {
        pow(weight, self.between(0.0, 0.9))
    }

    /// And everywhere: for sides, corners, sides in the goal, and the blank.
    pub fn term_scales(&self) -> [f64; 4] {
        [3.6, 1.9, 2.4, 2.0].map(|large| self.between(1.0, large))
    }

    /// How much of its handicap the best position with the blank on each cell is forgiven.
    pub fn spread(&self) -> f64 {
        self.between(0.4, 0.9)
    }
}
