//! The steps of a run. Each skips the pieces that an earlier run has left.

use std::{collections::BTreeMap, path::Path};

use malom_db::{
    Database,
    tables::layout::packed::{Front, Network, Vectors},
};
use rayon::prelude::*;

use super::{
    assemble::{assemble, publish},
    encode::Encoder,
    gather::Gatherer,
    gathering_cost,
    keys::{Keys, Summary},
    learner::plain_output,
    plan::{LadderId, Planned},
    train::{lessons, pays_for_a_head, train},
    work::Work,
};
use crate::{
    Error,
    game::{cpu::Cpu, geometry::Geometry, plane::Pool, sweep::Sweeper, watch::Watch},
};

/// Those that ask a question.
pub(super) type Ladders = BTreeMap<LadderId, Summary>;

/// The names of a ladder's front and of its blocks.
pub(super) fn ladder_pieces(id: LadderId) -> [String; 2] {
    ["front", "blocks"].map(|part| format!("{id}.{part}"))
}

fn head_piece(id: LadderId) -> String {
    format!("{id}.head")
}

/// The time of gathering, of training, of encoding and of the last check.
pub(super) fn step_costs(plan: &[Planned]) -> [u64; 4] {
    let gathering: u64 = plan.iter().flat_map(Planned::ladders).map(gathering_cost).sum();
    [10, 45, 40, 1].map(|tenths| gathering * tenths / 10)
}

pub(super) struct Run<'a> {
    pub(super) tables: &'a Database,
    pub(super) plan: &'a [Planned],
    pub(super) largest_plane: u64,
    pub(super) vectors: Vectors,
    pub(super) work: &'a Work,
    pub(super) watch: Watch<'a>,
}

impl Run<'_> {
    pub(super) fn all_steps(&self, cpu: impl Cpu, file: &Path) -> Result<(), Error> {
        let [gathering, training, encoding, checking] = step_costs(self.plan);
        self.watch.begin_part(gathering);
        let ladders = self.gather(cpu)?;
        self.watch.begin_part(training);
        let networks = self.train(cpu, &ladders, training)?;
        self.watch.begin_part(encoding);
        self.encode(cpu, &ladders, &networks, encoding)?;
        self.watch.begin_part(checking);
        let bytes = assemble(self.plan, &networks, &ladders, self.work)?;
        publish(&bytes, file, (self.tables, self.plan), self.work, &self.watch)?;
        self.watch.begin_part(0);
        Ok(())
    }

    fn keys(&self, id: LadderId) -> Result<Keys, Error> {
        Ok(Keys::new(id, self.work.load(&Keys::piece_name(id))?))
    }

    fn gather(&self, cpu: impl Cpu) -> Result<Ladders, Error> {
        let Run { tables, plan, work, watch, .. } = self;
        let all = Vec::from_iter(plan.iter().flat_map(Planned::ladders));
        let is_missing = |id: &LadderId| work.find(&Keys::piece_name(*id)).is_none();
        let wanted = Vec::from_iter(all.iter().copied().filter(is_missing));
        let (geometry, pool) =
            (Geometry::of(plan[0].sector.variant()), Pool::new(self.largest_plane));
        let sweeper = Sweeper { cpu, geometry: &geometry, pool: &pool, watch };
        Gatherer { sweeper, tables, work, plan, wanted: &wanted }.gather()?;
        drop(pool);

        let summaries = all.par_iter().map(|&id| Ok((id, self.keys(id)?.summary)));
        let mut ladders = summaries.collect::<Result<Ladders, Error>>()?;
        ladders.retain(|_, summary| !summary.answers.is_empty());
        Ok(ladders)
    }

    /// Returns the bytes of each network. Their heads become pieces.
    fn train(&self, cpu: impl Cpu, ladders: &Ladders, cost: u64) -> Result<Vec<Vec<u8>>, Error> {
        let mut families = BTreeMap::<_, (u64, Vec<_>)>::new();
        for (&id, summary) in ladders.iter().filter(|(_, summary)| pays_for_a_head(summary)) {
            let (surprises, members) = families.entry(id.family()).or_default();
            *surprises += summary.surprises();
            members.push(id);
        }
        let with_lessons = |(surprises, members)| (lessons(surprises), members);
        let families = Vec::from_iter(families.into_values().map(with_lessons));
        let all_lessons: u64 = families.iter().map(|(lessons, _)| lessons).sum();

        let name = |number: u8| format!("{number}.network");
        // One thread trains a network, or its lessons would come in a different order each time.
        families.iter().zip(0..).par_bridge().try_for_each(|((lessons, members), number)| {
            let mut pieces = members.iter().copied().map(head_piece).chain([name(number)]);
            if pieces.all(|piece| self.work.find(&piece).is_some()) {
                return Ok(());
            }
            let keys = members.iter().map(|&id| self.keys(id)).collect::<Result<Vec<_>, _>>()?;
            let cost = share_of(cost, *lessons, all_lessons);
            let (network, fronts) = train(cpu, (number, &keys), &self.watch, cost)?;
            for (&id, front) in members.iter().zip(fronts) {
                self.work.save(&head_piece(id), &front.to_bytes())?;
            }
            self.work.save(&name(number), &network)
        })?;
        (0..families.len() as u8).map(|number| self.work.load(&name(number))).collect()
    }

    fn encode(
        &self,
        cpu: impl Cpu,
        ladders: &Ladders,
        networks: &[Vec<u8>],
        cost: u64,
    ) -> Result<(), Error> {
        let read = |bytes: &Vec<u8>| Network::read(self.plan[0].sector.variant(), bytes);
        let networks =
            Option::<Vec<_>>::from_iter(networks.iter().map(read)).expect("they are ours");
        let key_count = |summary: &Summary| summary.answers[0].iter().sum::<u64>();
        let all_keys = ladders.values().map(key_count).sum();
        for (&id, summary) in ladders {
            let (names, cost) = (ladder_pieces(id), share_of(cost, key_count(summary), all_keys));
            if names.iter().all(|name| self.work.find(name).is_some()) {
                self.watch.advance(cost);
                continue;
            }
            let front = match self.work.find(&head_piece(id)) {
                Some(bytes) => Front::read(&bytes).expect("it is ours"),
                None => Front {
                    head: None,
                    outputs: summary.answers.iter().copied().map(plain_output).collect(),
                    spans: Vec::new(),
                },
            };
            let encoder = Encoder {
                keys: &self.keys(id)?,
                front,
                networks: &networks,
                vectors: self.vectors,
            };
            for (name, bytes) in names.iter().zip(encoder.encode(cpu, &self.watch, cost)?) {
                self.work.save(name, &bytes)?;
            }
            self.watch.table_written();
        }
        Ok(())
    }
}

fn share_of(cost: u64, part: u64, whole: u64) -> u64 {
    (u128::from(cost) * u128::from(part) / u128::from(whole.max(1))) as u64
}
