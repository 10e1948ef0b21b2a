//! What only the inside shows: whole trees, their proofs, and the cache's entries.

use std::collections::HashSet;

use malom_db::{
    Color, Database, Position, Setup, Variant,
    search::{Rules, Verdict},
};
use malom_testkit::{position, random_position, random_sector, reference, sector};

use super::{
    cache::{Cache, MOST_TURNS},
    prior::Priors,
    state::{Key, State},
    tree::{Node, bounds},
    *,
};

fn rules(variant: Variant, limit: u32, endgame_limit: u32) -> Rules {
    let mut rules = Rules::of(variant);
    (rules.n_move_rule, rules.endgame_n_move_rule) = (limit, endgame_limit);
    rules.threefold_repetition_rule = true;
    rules
}

fn settings(simulations: u32) -> MctsSettings {
    MctsSettings { budget: Budget::Simulations(simulations), ..MctsSettings::default() }
}

/// A game of that sector which is not over, at any clock, and often with repetitions behind it.
fn random_game(from: &str, rules: &Rules, rng: &mut Rng) -> Game {
    loop {
        let clock = if rng.bool() { 0 } else { rng.u16(..rules.n_move_rule as u16) };
        let start = Setup { clock, ..random_position(sector(from), rng).setup() };
        let mut game = Game::new(Position::new(start).unwrap(), rules.limits());
        let mut moves: Vec<Turn> = Vec::new();
        for ply in 0..rng.usize(..9) {
            let quiet = game.position().turns().filter(|turn| turn.removal().is_none());
            let back =
                |earlier: usize| Some(Turn::moving(moves[earlier].to()?, moves[earlier].from()?));
            let turn =
                ply.checked_sub(2).map_or_else(|| rng.choice(quiet.collect::<Vec<_>>()), back);
            match turn.filter(|&turn| game.play(turn).is_ok()) {
                Some(turn) => moves.push(turn),
                None => break,
            }
        }
        if game.ending().is_none() {
            return game;
        }
    }
}

/// Searches even a root that the database would rank.
fn tree_of(searcher: &mut Mcts, game: &Game, seed: u64) -> Result<Vec<Node>, MctsError> {
    searcher.simulate(game, seed, Instant::now())?;
    Ok(searcher.workers[0].tree.nodes.clone())
}

fn assert_no_cache_changes_a_tree(database: &Database) {
    let mut rng = Rng::with_seed(1);
    let starts = ["std_1_1_8_8", "std_7_7_0_0", "std_4_4_0_0", "std_4_3_0_0", "std_3_3_0_0"];
    for from in starts.into_iter().chain(["lask_5_5_2_2", "mora_9_9_3_3"]) {
        let rules = rules(sector(from).variant(), 24, 16);
        let prober = Prober::new(database, &rules);
        let mut games: Vec<_> = (0..3).map(|_| random_game(from, &rules, &mut rng)).collect();
        if from == "std_4_4_0_0" {
            let both = ["a7,d7,g7,b2/a4,b6,d6,f2 w", "a7,d7,g7,b2/a4,b6,d6,f2 wx 24"];
            games.extend(both.map(|text| Game::new(position(text), rules.limits())));
        }
        let search_all = |cache, cache_kib, check_cache| {
            let settings = MctsSettings { cache, cache_kib, check_cache, ..settings(200) };
            let mut searcher = Mcts::new(&prober, &settings).unwrap();
            let both = |game| (tree_of(&mut searcher, game, 7), searcher.search(game, 7));
            (games.iter().map(both).collect::<Vec<_>>(), searcher.statistics())
        };
        let (expected, off) = search_all(false, 16, false);
        assert!(expected.iter().all(|(tree, decision)| tree.is_ok() && decision.is_ok()));
        assert_eq!((off.cache_hits, off.cache_misses, off.cache_bytes), (0, 0, 0));
        for (kib, checking) in [(16, false), (16, true), (8192, false), (8192, true)] {
            let (found, work) = search_all(true, kib, checking);
            assert!(found == expected, "{from} in {kib} KiB");
            assert!(work.cache_bytes <= kib as u64 * 1024);
            if from == "std_7_7_0_0" {
                assert!(work.cache_hits > 0 && (work.cache_evictions > 0) == (kib == 16));
            }
        }
    }
}

#[test]
fn the_cache_on_off_or_tiny_gives_the_same_tree_and_turn() {
    assert_no_cache_changes_a_tree(&Database::embedded());
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_same_holds_with_uncertain_verdicts_and_covered_placements() {
    assert_no_cache_changes_a_tree(&reference::database());
}

/// Checks proofs with the referee and the database's own search, which know the whole history.
struct Audit<'a> {
    prober: &'a Prober,
    nodes: &'a [Node],
    /// Draws by repetition, other ends of the game, exact leaves, half-proven leaves, and proofs
    /// from children.
    seen: &'a mut [u32; 5],
}

impl Audit<'_> {
    fn check(&mut self, at: usize, game: &Game) {
        let (node, position) = (self.nodes[at], &game.position());
        if !node.examined {
            return assert_eq!((node.at_least, node.at_most), (Outcome::Loss, Outcome::Win));
        }
        if let Some(outcome) =
            game.ending().map(|ending| ending.outcome_for(position.side_to_move()))
        {
            let by_repetition =
                position.outcome().is_none() && game.limits().plies_left(position) != Some(0);
            self.seen[usize::from(!by_repetition)] += 1;
            return assert_eq!((node.proven(), node.children().len()), (Some(outcome), 0));
        }
        let children = &self.nodes[node.children()];
        let [mut at_least, mut at_most] = [Outcome::Loss, Outcome::Win];
        if !children.is_empty() {
            assert!(children.iter().map(|child| child.turn).eq(position.turns()));
            at_least = children.iter().map(|child| -child.at_most).max().unwrap();
            at_most = children.iter().map(|child| -child.at_least).max().unwrap();
            self.seen[4] += u32::from(at_least == at_most);
        }
        assert!(node.at_least >= at_least && node.at_most <= at_most, "a proof stopped rising");
        let probed = self.prober.probe(position).filter(|_| at != ROOT);
        if (node.at_least, node.at_most) != (at_least, at_most) {
            let mut wdl = probed.expect("a bound has no ground");
            if node.plies > 0 && node.proven().is_some() && game.recorded().count() > 4 {
                let ranking = self.prober.rank_after(position, &Vec::from_iter(game.recorded()));
                wdl = ranking.and_then(|turns| turns[0].verdict).map_or(wdl, Verdict::wdl);
            }
            let [least, most] = bounds(wdl);
            assert!(node.at_least <= least.max(at_least), "{position}: {node:?}");
            assert!(node.at_most >= most.min(at_most), "{position}: {node:?}");
            self.seen[2 + usize::from(node.proven().is_none())] += 1;
        }
        if let Some(outcome) =
            probed.filter(|_| position.setup().clock < 2).and_then(|wdl| wdl.certain())
        {
            assert_eq!((node.proven(), children.len()), (Some(outcome), 0), "{position}");
        }
        for child in node.children() {
            self.check(child, &after(game, self.nodes[child].turn).unwrap());
        }
    }
}

fn audit(database: &Database, rules: &Rules, starts: &[&str], games: u64) -> [u32; 5] {
    let (prober, mut rng, mut seen) = (Prober::new(database, rules), Rng::with_seed(2), [0; 5]);
    let mut searcher = Mcts::new(&prober, &settings(400)).unwrap();
    for (from, seed) in starts.iter().flat_map(|from| (0..games).map(move |seed| (from, seed))) {
        let game = random_game(from, rules, &mut rng);
        let nodes = &tree_of(&mut searcher, &game, seed).unwrap();
        Audit { prober: &prober, nodes, seen: &mut seen }.check(ROOT, &game);
    }
    seen
}

#[test]
fn every_proof_holds_under_the_limit_and_repetitions() {
    let starts = ["std_3_3_0_0", "std_4_3_0_0", "std_3_4_0_0", "std_4_4_0_0", "std_8_8_0_0"];
    for limit in [14, 100] {
        let seen = audit(&Database::embedded(), &rules(Variant::Standard, limit, 0), &starts, 60);
        assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn an_uncertain_verdict_proves_only_one_bound() {
    let starts = ["std_3_4_0_0", "std_4_3_0_0", "std_4_4_0_0", "std_5_3_0_0"];
    for (limit, endgame_limit) in [(8, 0), (30, 5)] {
        let rules = rules(Variant::Standard, limit, endgame_limit);
        let seen = audit(&reference::database(), &rules, &starts, 200);
        assert!(seen[3] > 100, "{seen:?}");
    }
}

#[test]
fn a_proven_node_is_not_searched_again() {
    let (rules, mut rng) = (rules(Variant::Standard, 100, 0), Rng::with_seed(3));
    let (prober, mut proven) = (Prober::new(&Database::embedded(), &rules), 0);
    for _ in 0..60 {
        let game = random_game("std_4_3_0_0", &rules, &mut rng);
        // With one seed, the shorter search is the beginning of the longer.
        let [early, late] = [500, 1500].map(|count| {
            tree_of(&mut Mcts::new(&prober, &settings(count)).unwrap(), &game, 1).unwrap()
        });
        for (node, later) in early.iter().zip(&late).filter(|(node, _)| node.proven().is_some()) {
            assert_eq!(node.children(), later.children());
            assert_eq!(early[node.children()], late[node.children()]);
            // A draw's value is read again, and nothing below it.
            assert!(node.visits == later.visits || node.proven() == Some(Outcome::Draw));
            proven += usize::from(!node.children().is_empty());
        }
    }
    assert!(proven > 100, "{proven}");
}

#[test]
fn a_rollout_stops_at_a_covered_position_with_its_value_under_the_limit() {
    let rules = rules(Variant::Standard, 100, 0);
    let prober = Prober::new(&Database::embedded(), &rules);
    let (mut worker, mut rng) = (Worker::new(&prober, &settings(1)).unwrap(), Rng::with_seed(4));
    let mut roll_out = |text| {
        worker.roll_out(State::new(position(text), &rules.limits()), &rules.limits(), rng.u64(..))
    };
    // A win in 7 plies. One entry of the cache serves all the clocks.
    let clocks = ["f6,g7,b2/b4,f2,d2 w 94", "f6,g7,b2/b4,f2,d2 w", "f6,g7,b2/b4,f2,d2 w 93"];
    assert_eq!([0, 1, 2, 0].map(|place| roll_out(clocks[place])), [0.0, 1.0, 1.0, 0.0]);
    // Each removal leads to 3v3, in which Black closes a mill at once. No guess is worth -1.
    assert!((0..20).all(|_| roll_out("a7,d7,g7/b2,d2,c3,d3 wx") == -1.0));
}

#[test]
fn a_state_reached_again_is_not_expanded_again() {
    let game = Game::new(Position::start(Variant::Standard), malom_db::Limits::NONE);
    let roomy = MctsSettings { cache: true, cache_kib: 8192, ..settings(1000) };
    let mut searcher = Mcts::new(&Prober::default(), &roomy).unwrap();
    let [first, second] =
        [0; 2].map(|_| searcher.search(&game, 1).map(|_| searcher.statistics()).unwrap());
    let entries = &searcher.workers[0].walker.cache.entries;
    let distinct: HashSet<_> = entries.iter().map(|entry| entry.position).collect();
    assert_eq!((distinct.len() as u64, first.cache_evictions), (first.cache_misses, 0));
    assert_eq!((second.cache_misses, second.cache_bytes), (first.cache_misses, first.cache_bytes));
    assert_eq!(second.cache_hits, 2 * first.cache_hits + first.cache_misses);
}

#[test]
fn the_checking_mode_finds_a_wrong_entry_in_each_part() {
    type Damage = fn(&mut Cache);
    let damages: [(&str, Damage); 4] = [
        ("turns", |cache| cache.edges[1].turn = cache.edges[0].turn),
        ("priors", |cache| cache.edges[0].running_weight += 1),
        ("probes", |cache| cache.entries[1].known = Some(Some(state::Known::DRAW))),
        ("transitions", |cache| cache.edges[1].next = cache.edges[0].next),
    ];
    let game = Game::new(position("a7,d7,g4,b2/a4,b6,d6,f2 b"), malom_db::Limits::NONE);
    for (damaged, damage) in damages {
        let [checked, unchecked] = [true, false].map(|check_cache| {
            let settings = MctsSettings { cache: true, check_cache, ..settings(1) };
            let mut searcher = Mcts::new(&Prober::default(), &settings).unwrap();
            let sound = searcher.search(&game, 1).unwrap();
            damage(&mut searcher.workers[0].walker.cache);
            searcher.search(&game, 1).map(|_| sound)
        });
        assert!(matches!(checked, Err(MctsError::CacheMismatch { part, .. }) if part == damaged));
        assert!(unchecked.is_ok());
    }
}

#[test]
fn the_key_tells_apart_all_but_the_clock() {
    let base =
        Setup { variant: Variant::Morabaraba, ..position("a7,d7,g7+2/a4,b6,d6+2 w").setup() };
    let mut setups = vec![
        Setup { removal_pending: true, ..base },
        Setup { side_to_move: Color::Black, ..base },
        Setup { stones: [base.stones[1], base.stones[0]], ..base },
    ];
    for hands in 0..13 * 13 {
        for stones in [base.stones, [0, 0], [1, 1 << 23], [1 << 23, 1]] {
            setups.push(Setup { stones, in_hand: [hands / 13, hands % 13], ..base });
        }
    }
    let positions: HashSet<_> = setups.into_iter().flat_map(Position::new).collect();
    let keys: std::collections::BTreeSet<_> = positions.iter().map(Key::of).collect();
    assert!(keys.len() > 500 && keys.len() == positions.len());
    let later = Position::new(Setup { clock: 50, ..base }).unwrap();
    assert_eq!(Key::of(&later), Key::of(&Position::new(base).unwrap()));
}

#[test]
fn priors_favour_mills_and_blocks_and_leave_no_turn_out() {
    let at = position("a7,d7,g4,b4,f4/a1,d1,d2,b6,d6,e4 w");
    let falling = |at: Position, turns: &[&str]| {
        let weights = turns.iter().map(|turn| Priors::of(&at).weight(turn.parse().unwrap()));
        weights.is_sorted_by(|one, next| one > next)
    };
    // No black stone can slide to g1 or f6, so neither needs a block.
    assert!(falling(at, &["g4-g7xa1", "g4-g1"]) && !falling(at, &["f4-f6", "b4-c4"]));
    assert!(falling(position("a7,d7+7/a1,d1,b6+6 w"), &["g1", "c4"]));
    assert!(falling(
        position("a7,d7,g4,b4/a1,d1,e3 w"),
        &["g4-g1", "g4-g7xa1", "g4-g7xe3", "b4-c4"]
    ));
    assert!(falling(position("a7,d7,g1,b4/a1,d1,e3 w"), &["b4-c4", "g1-g4"]));

    let mut rng = Rng::with_seed(5);
    for &variant in Variant::ALL.repeat(3000).iter() {
        let at = random_position(random_sector(variant, &mut rng), &mut rng);
        let weights: Vec<_> = at.turns().map(|turn| Priors::of(&at).weight(turn)).collect();
        assert!(weights.len() <= MOST_TURNS, "{at}");
        let sum = weights.iter().try_fold(0, |sum: u16, &weight| sum.checked_add(weight));
        assert!(sum.is_some() && !weights.contains(&0), "{at}");
    }
}
