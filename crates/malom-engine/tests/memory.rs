//! The tree search's allocations. They are counted over all threads, so this program has one test.

use std::alloc::System;

use malom_db::{
    Database, Game,
    search::{Prober, Rules},
};
use malom_engine::{Budget, Mcts, MctsSettings, MctsStatistics};
use malom_testkit::position;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, Stats, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Everything from making a searcher to its decision. Nothing freed is taken off.
fn cost(prober: &Prober, game: &Game, settings: &MctsSettings) -> (Stats, MctsStatistics) {
    let region = Region::new(ALLOCATOR);
    let mut searcher = Mcts::new(prober, settings).unwrap();
    searcher.search(game, 1).unwrap();
    (region.change(), searcher.statistics())
}

#[test]
fn simulations_allocate_nothing_and_ten_times_as_many_stay_within_the_bound() {
    let mut rules = Rules::default();
    (rules.n_move_rule, rules.threefold_repetition_rule) = (100, true);
    let prober = Prober::new(&Database::embedded(), &rules);
    prober.preload().unwrap();
    let usual = MctsSettings::default();
    let Budget::Simulations(simulations) = usual.budget else { panic!("the default is a count") };
    let mut cramped = usual.clone();
    (cramped.tree_kib, cramped.cache_kib, cramped.cache) = (32, 16, true);
    let mut parallel = cramped.clone();
    (parallel.threads, parallel.check_cache) = (3, true);
    let mut uncached = cramped.clone();
    uncached.cache = false;

    for root in ["+9/+9 w", "a7,d7,g4,b2,c4,e3/a4,b6,d6,f2,d1,e5 b", "a7,d6,g4/a4,b6,d2,f2 w"] {
        let game = Game::new(position(root), rules.limits());
        // The first probe builds the index, and the first thread sets up the runtime.
        cost(&prober, &game, &parallel);
        for settings in [&usual, &cramped, &parallel, &uncached] {
            let [(few, _), (many, work)] = [1, 10 * simulations].map(|count| {
                let mut settings = settings.clone();
                settings.budget = Budget::Simulations(count);
                cost(&prober, &game, &settings)
            });
            assert_eq!(work.simulations, u64::from(10 * simulations), "{root}");
            let asked =
                |stats: Stats| (stats.allocations, stats.reallocations, stats.bytes_allocated);
            assert_eq!(asked(many), asked(few), "{root}: {settings:?}");
            let (bytes, bound) = (many.bytes_allocated as u64, settings.memory_bound());
            assert!(
                (work.tree_bytes + work.cache_bytes..=bound).contains(&bytes),
                "{bytes} of {bound}"
            );
            if settings.tree_kib == 32 {
                assert!(work.tree_bytes > 31 * 1024 * settings.threads as u64, "{work:?}");
                assert_eq!(work.cache_evictions > 0, settings.cache);
            }
        }
    }
}
