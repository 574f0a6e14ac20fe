//! A game's evidence, as a gambler's wealth. The gambler starts with 1 and bets on each move's e-values.
//! Every bet is fair against an honest player, so the wealth stays 1 on average.

/// After the first move, this share of the wealth in play is banked, and as much is dealt out afresh
/// to the purses. The share shrinks with each later move.
const FIRST_SHARE: f64 = 1.0 / 100.0;

/// A way to bet on an e-value.
#[derive(Clone, Copy)]
pub struct Bet {
    /// How much wealth its purse is dealt, where the idle share is dealt 1.
    pub weight: f64,
    /// How much of its purse it bets on each move.
    pub stake: f64,
}

struct Purse {
    /// The index of the e-value that it bets on.
    e_value: usize,
    bet: Bet,
    /// Its share of the wealth.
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
}

impl Wealth {
    /// Takes the bets on each e-value.
    pub fn new(bets_by_e_value: &[&[Bet]]) -> Self {
        let purses = bets_by_e_value.iter().enumerate().flat_map(|(e_value, bets)| {
            bets.iter().map(move |&bet| Purse { e_value, bet, share: 0.0 })
        });
        let mut wealth = Self { purses: purses.collect(), idle: 0.0, bank: 0.0, moves: 0, ln: 0.0 };
        wealth.deal_out(1.0);
        wealth
    }

    fn deal_out(&mut self, wealth: f64) {
        let each = wealth / (self.purses.iter().map(|purse| purse.bet.weight).sum::<f64>() + 1.0);
        self.purses.iter_mut().for_each(|purse| purse.share += each * purse.bet.weight);
        self.idle += each;
    }

    /// Settles the bets on one move.
    pub fn add(&mut self, e_values: &[f64]) {
        for Purse { e_value, bet: Bet { stake, .. }, share } in &mut self.purses {
            *share *= 1.0 - *stake + *stake * e_values[*e_value];
        }
        let in_play = self.purses.iter().map(|purse| purse.share).sum::<f64>() + self.idle;
        let wealth = in_play + self.bank;
        self.ln += wealth.ln();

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
    // Every outcome of six tosses, in which one e-value pays double on heads and the other on tails.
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
