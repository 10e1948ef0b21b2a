//! A player's report in words. The terminal and the page have the same ones.

use super::{Opening, Player, Results};
use crate::words::counted;

/// So many games are named.
const NAMED: usize = 10;

impl Player {
    /// The results, the share of good turns and the wins that got away, a sentence each. They have none of
    /// the user's text.
    pub fn sentences(&self) -> Vec<String> {
        let (Results { wins, draws, losses, unfinished }, totals) =
            (self.results, self.totals.totals);
        let games = counted(self.totals.games, "game", "games");
        let rest =
            if unfinished > 0 { format!(", {unfinished} with no result") } else { String::new() };
        let mut sentences =
            vec![format!("{games}: {wins} won, {draws} drawn, {losses} lost{rest}.")];
        let Some(kept) = self.kept else {
            sentences.push("No turn is covered.".to_owned());
            return sentences;
        };
        // Rounding up would call a player with a blunder perfect.
        let (share, judged) =
            ((1000.0 * kept).floor() / 10.0, counted(totals.judged, "turn", "turns"));
        sentences.push(format!("Of {judged} judged, {share:.1}% kept the outcome."));
        if totals.judged < totals.turns {
            let others = counted(totals.turns - totals.judged, "turn is", "turns are");
            sentences.push(format!("{others} not covered."));
        }
        if totals.blunders > 0 {
            sentences.push(format!(
                "{}: {} and {}.",
                counted(totals.blunders, "blunder", "blunders"),
                counted(self.oversights, "oversight", "oversights"),
                counted(totals.blunders - self.oversights, "deep error", "deep errors")
            ));
        }
        if self.games_with_a_win > 0 {
            let named = Vec::from_iter(self.not_converted.iter().take(NAMED).map(u64::to_string));
            let which = match self.not_converted.len() {
                0 => String::new(),
                1 => format!(": game {}", named[0]),
                2..=NAMED => format!(": games {}", named.join(", ")),
                all => format!(": games {} and {} more", named.join(", "), all - NAMED),
            };
            sentences.push(format!(
                "A won position in {}, of which {} got away{which}.",
                counted(self.games_with_a_win, "game", "games"),
                self.not_converted.len()
            ));
        }
        sentences
    }

    /// Each list that has a row: its heading, and its rows of a name and a count.
    pub fn lists(&self) -> Vec<(&'static str, Vec<[String; 2]>)> {
        let phases = self.phases.iter().map(|(phase, tally)| {
            let turns = counted(tally.judged, "turn", "turns");
            [phase.to_string(), format!("{} in {turns}", tally.blunders)]
        });
        let reasons = self.commonest_reasons().into_iter();
        let reasons = reasons.map(|(kind, count)| [kind.in_words().to_owned(), count.to_string()]);
        let openings = self.openings().into_iter().map(|it| [it.name(), it.count_in_words()]);
        let mut lists = vec![
            ("Blunders by phase", phases.collect::<Vec<_>>()),
            ("Blunders by reason", reasons.collect()),
            ("Openings that go wrong while placing", openings.collect()),
        ];
        lists.retain(|(_, rows)| !rows.is_empty());
        lists
    }
}

impl Opening {
    pub(super) fn name(&self) -> String {
        format!("{}, as {:?}", self.turns, self.side)
    }

    fn count_in_words(&self) -> String {
        format!("{} of {}", self.went_wrong, counted(self.games, "game", "games"))
    }
}
