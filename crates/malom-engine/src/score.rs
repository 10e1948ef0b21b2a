//! A match's score, and how far it can be trusted.

use malom_db::Outcome;

/// Each end of the interval is wrong at most this often.
const RISK: f64 = 0.025;
/// The shares of its capital that a bettor stakes, times the root of the number of pairs. They suit
/// a pair's score with a standard deviation from 0.5 down to 0.05.
const STAKES: [f64; 4] = [3.0, 6.0, 12.0, 24.0];

/// The first player's share of the points, with a draw as half a win.
///
/// The interval holds the true share in at least 95% of matches, however few the games and even if
/// all end alike. The two games of a start count as one sample, since they are not independent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The share in this match, from 0 to 1.
    pub mean: f64,
    /// The lower end of the interval. Above 0.5, it shows the first player to be the stronger.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

/// The first player's results, as they come in.
#[derive(Default)]
pub(crate) struct Results {
    /// The number of pairs that gave 0, 1, 2, 3 and 4 half points.
    pairs: [u32; 5],
    unpaired: Option<usize>,
}

impl Results {
    pub(crate) fn add(&mut self, outcome: Outcome) {
        let halves = (outcome as i8 + 1) as usize;
        match self.unpaired.take() {
            Some(first) => self.pairs[first + halves] += 1,
            None => self.unpaired = Some(halves),
        }
    }

    /// A last game without its partner counts in the mean alone.
    pub(crate) fn score(&self) -> Score {
        let paired =
            self.pairs.iter().zip(0..).map(|(&pairs, halves)| f64::from(pairs) * f64::from(halves));
        let halves = paired.sum::<f64>() + self.unpaired.unwrap_or(0) as f64;
        let games = 2 * self.pairs.iter().sum::<u32>() + u32::from(self.unpaired.is_some());
        let mean = halves / 2.0 / f64::from(games);
        let mut mirrored = self.pairs;
        mirrored.reverse();
        Score { mean, low: lowest(self.pairs).min(mean), high: (1.0 - lowest(mirrored)).max(mean) }
    }
}

/// The least true share that these pairs do not refute.
///
/// A bettor stakes a fixed part of its capital on each pair, at odds that are fair if the true share
/// is `share`. If it is, then by Markov's inequality the capital grows to `1 / RISK` with a chance
/// of at most `RISK`. The same holds for the mean of several bettors.
fn lowest(pairs: [u32; 5]) -> f64 {
    let root = f64::from(pairs.iter().sum::<u32>()).sqrt();
    let capital = |share: f64, stake: f64| {
        let played = pairs.iter().zip(0..).filter(|(count, _)| **count > 0);
        let growth = |halves| (1.0 - stake + stake * f64::from(halves) / 4.0 / share).ln();
        played.map(|(&count, halves)| f64::from(count) * growth(halves)).sum::<f64>().exp()
    };
    let (mut refuted, mut possible) = (0.0, 1.0);
    for _ in 0..40 {
        let share = f64::midpoint(refuted, possible);
        let capitals = STAKES.map(|stake| capital(share, (stake / root).min(1.0)));
        let grown = capitals.iter().sum::<f64>() / STAKES.len() as f64 >= 1.0 / RISK;
        *if grown { &mut refuted } else { &mut possible } = share;
    }
    refuted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(pairs: [u32; 5]) -> Score {
        Results { pairs, unpaired: None }.score()
    }

    #[test]
    fn equal_results_leave_room_for_the_ones_not_seen() {
        // Fifty wins have a chance of RISK if one pair is won with this chance, and else lost.
        let edge = RISK.powf(1.0 / 50.0);
        let (won, drawn) = (score([0, 0, 0, 0, 50]), score([0, 0, 50, 0, 0]));
        assert!(won.high == 1.0 && (edge - 0.02..=edge).contains(&won.low), "{won:?}");
        assert!((edge / 2.0 - 0.01..=edge / 2.0).contains(&drawn.low), "{drawn:?}");
        assert_eq!((drawn.mean, drawn.high), (0.5, 1.0 - drawn.low));
    }

    #[test]
    fn a_pair_is_one_sample_and_an_odd_game_is_none() {
        let mut results = Results::default();
        results.add(Outcome::Win);
        assert_eq!(results.score(), Score { mean: 1.0, low: 0.0, high: 1.0 });
        results.add(Outcome::Loss);
        assert_eq!(results.score(), score([0, 0, 1, 0, 0]));
        // The same games, but the starts decide them in one match and the players in the other.
        assert!(score([0, 0, 100, 0, 0]).low > score([50, 0, 0, 0, 50]).low + 0.1);
    }

    #[test]
    fn the_interval_holds_the_true_share_and_narrows() {
        let mut rng = fastrand::Rng::with_seed(1);
        for odds in [[1, 0, 0, 0, 1], [0, 0, 49, 0, 1], [1, 0, 0, 0, 19], [1, 2, 9, 5, 3]] {
            let urn: Vec<usize> = (0..5).flat_map(|halves| vec![halves; odds[halves]]).collect();
            let truth = urn.iter().sum::<usize>() as f64 / 4.0 / urn.len() as f64;
            for length in [1, 5, 50, 2000] {
                let mut wrong = 0;
                for _ in 0..400 {
                    let mut pairs = [0; 5];
                    (0..length).for_each(|_| pairs[urn[rng.usize(..urn.len())]] += 1);
                    let Score { low, high, .. } = score(pairs);
                    wrong += u32::from(!(low..=high).contains(&truth));
                    assert!(high - low < 3.6 / f64::from(length).sqrt(), "{pairs:?}");
                }
                assert!(wrong <= 20, "{odds:?} over {length} pairs: {wrong}");
            }
        }
    }
}
