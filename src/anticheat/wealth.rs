//! A game's evidence, as a gambler's wealth. Every bet is fair against an honest player, so it is 1 on average.

/// The share that is put in the bank at the first move, and likewise dealt out again. It then shrinks.
const FIRST_SHARE: f64 = 1.0 / 100.0;

/// A way to bet on a measure.
#[derive(Clone, Copy)]
pub struct Bet {
    /// How much wealth it is dealt, where the idle share is dealt 1.
    pub weight: f64,
    /// How much of its purse it bets on each move.
    pub stake: f64,
}

struct Purse {
    measure: usize,
    bet: Bet,
    /// Of the wealth.
    share: f64,
}

pub struct Wealth {
    purses: Vec<Purse>,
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

impl Wealth {
    /// Takes each measure's bets.
    pub fn new(measures: &[&[Bet]]) -> Self {
        let purses = measures.iter().enumerate().flat_map(|(measure, bets)| {
            bets.iter().map(move |&bet| Purse { measure, bet, share: 0.0 })
        });
        let mut wealth =
            Self { purses: purses.collect(), idle: 0.0, bank: 0.0, moves: 0, ln: 0.0, peak: 0.0 };
        wealth.deal_out(1.0);
        wealth
    }

    fn deal_out(&mut self, wealth: f64) {
        let each = wealth / (self.purses.iter().map(|purse| purse.bet.weight).sum::<f64>() + 1.0);
        self.purses.iter_mut().for_each(|purse| purse.share += each * purse.bet.weight);
        self.idle += each;
    }

    /// Takes each measure's e for one move.
    pub fn add(&mut self, factors: &[f64]) {
        for Purse { measure, bet: Bet { stake, .. }, share } in &mut self.purses {
            *share *= 1.0 - *stake + *stake * factors[*measure];
        }
        let in_play = self.purses.iter().map(|purse| purse.share).sum::<f64>() + self.idle;
        let wealth = in_play + self.bank;
        self.ln += wealth.ln();
        self.peak = self.peak.max(self.ln);

        let share = 1.0 / (1.0 / FIRST_SHARE + f64::from(self.moves));
        let kept = (1.0 - 2.0 * share) / wealth;
        self.purses.iter_mut().for_each(|purse| purse.share *= kept);
        self.idle *= kept;
        self.bank = (self.bank + share * in_play) / wealth;
        self.deal_out(share * in_play / wealth);
        self.moves += 1;
    }
}

#[test]
fn fair_bets_leave_the_wealth_at_one_on_average() {
    // Every outcome of six tosses, in which one measure pays double on heads and the other on tails.
    let bold = Bet { weight: 3.0, stake: 0.95 };
    let wealth = |tosses: u32| {
        let mut wealth = Wealth::new(&[&[bold], &[bold, Bet { weight: 1.0, stake: 0.5 }]]);
        (0..6).for_each(|toss| {
            wealth.add(if tosses >> toss & 1 == 1 { &[2.0, 0.0] } else { &[0.0, 2.0] })
        });
        wealth.ln.exp()
    };
    assert!(((0..64).map(wealth).sum::<f64>() / 64.0 - 1.0).abs() < 1e-12);
    assert!(wealth(0) > 5.0);
}
