//! The units of the work: sectors that share their planes, and what they are solved from.

use std::{collections::BTreeMap, fmt, iter};

use malom_db::{Sector, Variant};

use super::{
    board::Goal,
    cpu::Vector,
    geometry::ALL_SQUARES,
    plane::{bytes_in_plane, pass_cost, row_of_counts},
};

/// Names a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StageId {
    pub(super) variant: Variant,
    on_board: u8,
    /// Of the side to move, and of the other side.
    pub(super) in_hand: [u8; 2],
}

impl StageId {
    pub(super) fn of(sector: Sector) -> StageId {
        let on_board = sector.on_board().iter().sum();
        StageId { variant: sector.variant(), on_board, in_hand: sector.in_hand() }
    }

    /// The stones on the board.
    pub(super) fn stones(self) -> u32 {
        self.on_board.into()
    }

    pub(super) fn is_full_board(self) -> bool {
        self.stones() == ALL_SQUARES.count_ones()
    }

    /// Where a move with no removal leads.
    pub(super) fn after_move(self) -> StageId {
        StageId { in_hand: [self.in_hand[1], self.in_hand[0]], ..self }
    }

    /// Where a placement with no removal leads, if there is a stone to place.
    pub(super) fn after_placement(self) -> Option<StageId> {
        let in_hand = [self.in_hand[1], self.in_hand[0].checked_sub(1)?];
        Some(StageId { on_board: self.on_board + 1, in_hand, ..self })
    }

    /// Where a turn that would lead here leads if it removes a stone.
    pub(super) fn with_removal(self) -> StageId {
        StageId { on_board: self.on_board - 1, ..self }
    }

    pub(super) fn bytes_in_plane(self) -> u64 {
        bytes_in_plane(self.stones())
    }

    /// Its two planes, and two more for the search past a ban.
    pub(super) fn bytes_in_scratch(self) -> u64 {
        let is_searched = self.variant.switches().no_return && self.in_hand == [0, 0];
        self.bytes_in_plane() * if is_searched { 4 } else { 2 }
    }

    /// In this order, a stage comes after all that it needs, and next to the one that its moves
    /// lead to. Of the two orders that do so, each game has the one that keeps fewer planes waiting.
    fn turn(self) -> impl Ord {
        let [mover, opponent] = self.in_hand;
        let (in_hand, total) = (mover + opponent, self.on_board + mover + opponent);
        let order = if self.variant.switches().move_while_placing {
            [in_hand, total]
        } else {
            [total, in_hand]
        };
        (self.variant, order, mover.max(opponent), mover)
    }
}

impl fmt::Display for StageId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}_{}_{}", self.variant, self.on_board, self.in_hand[0], self.in_hand[1])
    }
}

/// The wanted sectors with as many stones on the board, and the same hands. They share their planes.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub(super) id: StageId,
    pub(super) sectors: Vec<Sector>,
    /// Those in which a stone may move.
    pub(super) moving: Vec<Sector>,
}

/// A stage, and the one that its moves lead to if that is another. They are solved together.
pub(super) type Group = Vec<Stage>;

impl Stage {
    /// In the order of solving.
    pub(super) fn groups_of(sectors: impl IntoIterator<Item = Sector>) -> Vec<Group> {
        let mut by_turn = BTreeMap::<_, Vec<_>>::new();
        for sector in sectors {
            by_turn.entry(StageId::of(sector).turn()).or_default().push(sector);
        }
        let stages = Vec::from_iter(by_turn.into_values().map(|sectors| Stage {
            id: StageId::of(sectors[0]),
            moving: sectors.iter().copied().filter(|&sector| sector.has_moves()).collect(),
            sectors,
        }));
        stages.chunk_by(|one, next| one.id.after_move() == next.id).map(Vec::from).collect()
    }

    /// The earlier stages whose planes it is solved from, as far as they exist.
    pub(super) fn sources(&self) -> impl Iterator<Item = StageId> {
        let placed = self.id.after_placement();
        let moved = (!self.moving.is_empty()).then(|| self.id.after_move());
        // Each mill may set a new ban, so the search past a ban may come to any smaller stage.
        let smaller = |id: &StageId| (id.on_board > 0).then(|| id.with_removal());
        let depth = if self.has_bans() { usize::MAX } else { 1 };
        let after_mills = iter::successors(moved.as_ref().and_then(smaller), smaller).take(depth);
        [placed, placed.map(StageId::with_removal)].into_iter().flatten().chain(after_mills)
    }

    /// Whether a mill may forbid its stone to move straight back.
    pub(super) fn has_bans(&self) -> bool {
        self.id.variant.switches().no_return && !self.moving.is_empty()
    }

    pub(super) fn has_a_limit(&self) -> bool {
        self.moving.iter().any(|sector| sector.move_limit().is_some())
    }

    pub(super) fn has_flights(&self) -> bool {
        self.moving.iter().any(|&sector| sector.flying()[0])
    }

    /// The stones on the board in the largest plane that solving it takes.
    pub(super) fn most_stones(&self) -> u32 {
        self.id.after_placement().unwrap_or(self.id).stones()
    }

    /// About how long it takes to solve, in the unit of [`pass_cost`].
    pub(super) fn cost(&self) -> u64 {
        let passes = match self.id.in_hand {
            _ if self.moving.is_empty() => 6,
            [0, 0] if self.has_bans() => 90,
            [0, 0] => 45,
            _ => 20,
        };
        passes * pass_cost(self.id.stones())
    }

    /// The colourings that belong to its sectors. All others are clear in a finished plane, which
    /// is also right for a side that is down to two stones.
    pub(super) fn colourings(&self, goal: Goal) -> Vec<Vector> {
        colourings_of(&self.sectors, goal)
    }
}

/// A bit for each number of stones that the attacker has in that goal's plane of these sectors.
pub(super) fn attacker_counts(sectors: &[Sector], goal: Goal) -> u32 {
    sectors.iter().map(|sector| 1 << goal.first(sector.on_board())[0]).sum()
}

/// Those of some sectors of one stage, in that goal's plane.
pub(super) fn colourings_of(sectors: &[Sector], goal: Goal) -> Vec<Vector> {
    let counts = attacker_counts(sectors, goal);
    row_of_counts(StageId::of(sectors[0]).stones(), |count| counts >> count & 1 == 1)
}
