//! Seeded games under seeded limits: the referee against a plain one, and the ranker's promises.

use std::collections::HashMap;

use fastrand::Rng;
use malom_db::{
    Color, Database, Detail, Ending, Game, Limits, Outcome, Position, Ranking, Sector, Setup, Turn,
    Wdl,
};
use malom_testkit::random_position;

/// It keeps its own clock and its own counts, and asks the library only for the legal turns.
struct PlainReferee {
    limits: Limits,
    quiet_plies: u32,
    seen: HashMap<([u32; 2], Color), u32>,
}

impl PlainReferee {
    fn after(&mut self, turn: Turn, position: &Position) -> Option<Ending> {
        let Setup { stones, in_hand, side_to_move: mover, .. } = position.setup();
        let on_board = stones.map(u32::count_ones);
        let mut times = 0;
        if turn.from().is_some() && turn.removal().is_none() {
            self.quiet_plies += 1;
            times = *self.seen.entry((stones, mover)).and_modify(|times| *times += 1).or_insert(1);
        } else {
            self.quiet_plies = 0;
            self.seen.clear();
        }
        let mut limit = self.limits.plies.unwrap_or(u32::MAX);
        if self.limits.plies.is_some() && on_board.contains(&3) {
            limit = limit.min(self.limits.endgame_plies.unwrap_or(u32::MAX));
        }
        if on_board[mover as usize] + u32::from(in_hand[mover as usize]) < 3 {
            Some(Ending::TooFewStones(mover))
        } else if Some(times) == self.limits.repetitions {
            Some(Ending::Repetition)
        } else if self.quiet_plies >= limit {
            Some(Ending::MoveLimit)
        } else {
            position.turns().next().is_none().then_some(Ending::Blocked(mover))
        }
    }
}

fn random_limits(rng: &mut Rng) -> Limits {
    Limits {
        plies: (rng.u8(..3) > 0).then(|| rng.u32(4..40)),
        endgame_plies: (rng.u8(..4) == 0).then(|| rng.u32(4..20)),
        repetitions: (rng.u8(..5) > 0).then(|| rng.u32(2..=3)),
    }
}

/// Mostly one that takes some winning, and often with the clock running.
fn random_start(
    database: &Database,
    sectors: &[Sector],
    limits: Limits,
    rng: &mut Rng,
) -> Position {
    let sector = sectors[rng.usize(..sectors.len())];
    loop {
        let board = random_position(sector, rng);
        let value = database.evaluate_with_distance(&board).unwrap().known().unwrap();
        let plies = value.to_removal().or(value.value().and_then(|value| value.plies()));
        if board.outcome().is_none() && (plies > Some(3) || rng.u16(..400) == 0) {
            let left =
                limits.plies_left(&board).filter(|_| sector.in_hand() == [0, 0] && rng.bool());
            let clock = left.map_or(0, |left| rng.u32(..left) as u16);
            return Position::new(Setup { clock, ..board.setup() }).unwrap();
        }
    }
}

/// Takes back the player's last move if it can, and otherwise keeps the outcome without limits. The
/// first is the best, so that a winner who comes back to the start has a repetition in the way.
fn dithering_turn(database: &Database, game: &Game, rng: &mut Rng) -> Turn {
    let last = game.turns().iter().nth_back(1).map(|&(turn, _)| turn);
    let back = last.and_then(|last| Some(Turn::moving(last.to()?, last.from()?)));
    if let Some(back) = game.position().turns().find(|&turn| Some(turn) == back) {
        return back;
    }
    let detail = if game.turns().is_empty() { Detail::BEST } else { Detail::OUTCOMES };
    let ranking = database.rank(&Game::new(game.position(), Limits::NONE), detail).unwrap();
    let mut turns = Vec::from_iter(ranking.best());
    if turns.iter().any(|turn| !turn.restarts_the_clock()) {
        turns.retain(|turn| !turn.restarts_the_clock());
    }
    turns[rng.usize(..turns.len())]
}

fn best_of(ranking: &Ranking) -> Vec<String> {
    let mut best = Vec::from_iter(ranking.best().map(|turn| turn.to_string()));
    best.sort();
    best
}

/// The least that the side to move is sure of.
fn promised(wdl: Wdl) -> Outcome {
    match wdl {
        Wdl::Win => Outcome::Win,
        Wdl::WinOrDraw | Wdl::Draw => Outcome::Draw,
        Wdl::LossOrDraw | Wdl::Loss => Outcome::Loss,
    }
}

/// How often each kind of game came up, so that a test can see that none is left out.
#[derive(Debug, Default)]
pub struct Seen {
    pub promises_of_a_win: u32,
    pub wins_round_a_repetition: u32,
    pub saved_by_the_limit: u32,
    pub saved_by_repetition: u32,
}

impl Seen {
    pub fn has_every_kind(&self) -> bool {
        let kinds = [
            self.promises_of_a_win,
            self.wins_round_a_repetition,
            self.saved_by_the_limit,
            self.saved_by_repetition,
        ];
        kinds.iter().all(|&times| times > 0)
    }
}

/// Both sides dither at first. Then one follows the ranker, and the other does as it likes.
pub fn play_seeded_games(database: &Database, sectors: &[Sector], games: u64) -> Seen {
    let mut seen = Seen::default();
    for seed in 0..games {
        let rng = &mut Rng::with_seed(seed);
        let limits = random_limits(rng);
        let start = random_start(database, sectors, limits, rng);
        let mut game = Game::new(start, limits);
        let follower = if rng.u8(..4) > 0 { start.side_to_move() } else { !start.side_to_move() };
        let mut plain =
            PlainReferee { limits, quiet_plies: start.setup().clock.into(), seen: HashMap::new() };
        let to_the_brink = limits.repetitions.map(|times| 4 * (times as usize - 1));
        let dithering = to_the_brink.filter(|_| rng.bool()).unwrap_or_else(|| rng.usize(..10));
        let mut floor = Outcome::Loss;
        while game.ending().is_none() && game.turns().len() < 150 {
            let context = format!("seed {seed}: {game:?}");
            let ranking = database.rank(&game, Detail::BEST).unwrap();
            let value = ranking.value().known().unwrap();
            let best = Vec::from_iter(ranking.best());
            let turn = if game.turns().len() < dithering {
                dithering_turn(database, &game, rng)
            } else if game.position().side_to_move() == follower {
                assert!(promised(value.wdl()) >= floor, "{context}");
                let mut every_turn = Detail::DISTANCES;
                every_turn.grades = false;
                let all = database.rank(&game, every_turn).unwrap();
                assert_eq!(best_of(&all), best_of(&ranking), "{context}");
                assert_eq!(all.value().known().unwrap().wdl(), value.wdl(), "{context}");

                let quickest = Vec::from_iter(
                    database.evaluate_turns_with_distance(&game.position()).unwrap().best(),
                );
                let is_in_the_way = all.turns().iter().any(|it| {
                    quickest.contains(&it.turn)
                        && it.value.known().unwrap().drawn_by() == Some(Ending::Repetition)
                });
                seen.wins_round_a_repetition +=
                    u32::from(is_in_the_way && value.outcome() == Outcome::Win);
                seen.promises_of_a_win +=
                    u32::from(value.wdl() == Wdl::Win && floor < Outcome::Win);
                seen.saved_by_the_limit += u32::from(value.drawn_by() == Some(Ending::MoveLimit));
                seen.saved_by_repetition += u32::from(value.drawn_by() == Some(Ending::Repetition));
                floor = promised(value.wdl());
                best[rng.usize(..best.len())]
            } else if rng.u8(..3) == 0 {
                dithering_turn(database, &game, rng)
            } else {
                best[rng.usize(..best.len())]
            };
            game.play(turn).unwrap();
            assert_eq!(game.ending(), plain.after(turn, &game.position()), "{context} {turn}");
        }
        // Only a drawn game with no limit goes on for so long.
        let result = game.ending().map_or(Outcome::Draw, |ending| ending.outcome_for(follower));
        assert!(result >= floor, "seed {seed}: {game:?}");
    }
    seen
}
