//! A game's evidence, as a gambler's wealth. Every bet is fair against an honest player, so it is 1 on average.

/// How much of its purse a suspicion bets on each move: on one who cheats at nearly all, or at some.
const STAKES: [f64; 2] = [0.95, 0.5];
/// The share that is put in the bank at the first move, and likewise dealt out again. It then shrinks.
const FIRST_SHARE: f64 = 1.0 / 100.0;

pub struct Tally {
    /// The shares of the wealth that each suspicion holds: one for each measure and stake.
    purses: Vec<[f64; STAKES.len()]>,
    /// The share that waits for a cheat to begin.
    idle: f64,
    /// The share that is never bet again, so that honest moves cannot wash out those before them.
    bank: f64,
    moves: u32,
    /// The natural logarithm of the wealth.
    pub ln: f64,
    /// The most that `ln` has been.
    pub peak: f64,
}

impl Tally {
    pub fn new(measures: usize) -> Self {
        let mut tally = Self {
            purses: vec![[0.0; _]; measures],
            idle: 0.0,
            bank: 0.0,
            moves: 0,
            ln: 0.0,
            peak: 0.0,
        };
        tally.deal_out(1.0);
        tally
    }

    fn deal_out(&mut self, wealth: f64) {
        let each = wealth / (self.purses.len() * STAKES.len() + 1) as f64;
        self.purses.as_flattened_mut().iter_mut().for_each(|purse| *purse += each);
        self.idle += each;
    }

    /// Takes each measure's e for one move.
    pub fn add(&mut self, factors: &[f64]) {
        for (purses, factor) in self.purses.iter_mut().zip(factors) {
            for (purse, stake) in purses.iter_mut().zip(STAKES) {
                *purse *= 1.0 - stake + stake * factor;
            }
        }
        let in_play = self.purses.as_flattened().iter().sum::<f64>() + self.idle;
        let wealth = in_play + self.bank;
        self.ln += wealth.ln();
        self.peak = self.peak.max(self.ln);

        let share = 1.0 / (1.0 / FIRST_SHARE + f64::from(self.moves));
        let kept = (1.0 - 2.0 * share) / wealth;
        self.purses.as_flattened_mut().iter_mut().for_each(|purse| *purse *= kept);
        self.idle *= kept;
        self.bank = (self.bank + share * in_play) / wealth;
        self.deal_out(share * in_play / wealth);
        self.moves += 1;
    }
}

#[test]
fn fair_bets_leave_the_wealth_at_one_on_average() {
    // Every outcome of six tosses, in which one measure pays double on heads and the other on tails.
    let wealth = |tosses: u32| {
        let mut tally = Tally::new(2);
        (0..6).for_each(|toss| {
            tally.add(if tosses >> toss & 1 == 1 { &[2.0, 0.0] } else { &[0.0, 2.0] })
        });
        tally.ln.exp()
    };
    assert!(((0..64).map(wealth).sum::<f64>() / 64.0 - 1.0).abs() < 1e-12);
    assert!(wealth(0) > 5.0);
}
