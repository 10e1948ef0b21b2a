//! The units of the work: sectors that share their planes, and what they are solved from.

use std::{collections::BTreeMap, fmt};

use malom_db::{Sector, Variant};

use super::{
    board::Goal,
    cpu::Vector,
    flights::FLYING_STONES,
    geometry::ALL_SQUARES,
    plane::{bytes_in_plane, pass_cost, row_of_counts},
};

/// Whether the side to move, and the other side, is down to the stones with which it flies.
pub(super) fn flies(sector: Sector) -> [bool; 2] {
    [0, 1].map(|side| u32::from(sector.on_board()[side] + sector.in_hand()[side]) == FLYING_STONES)
}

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

    /// In this order, a stage comes after all that it needs, and next to the one that its moves
    /// lead to. Of the two orders that do so, each game has the one that keeps fewer planes waiting.
    fn turn(self) -> impl Ord {
        let [mover, opponent] = self.in_hand;
        let (in_hand, total) = (mover + opponent, self.on_board + mover + opponent);
        let order =
            if self.variant == Variant::Lasker { [in_hand, total] } else { [total, in_hand] };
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
        [placed, placed.map(StageId::with_removal), moved.map(StageId::with_removal)]
            .into_iter()
            .flatten()
    }

    pub(super) fn has_flights(&self) -> bool {
        self.moving.iter().any(|&sector| flies(sector)[0])
    }

    /// The stones on the board in the largest plane that solving it takes.
    pub(super) fn most_stones(&self) -> u32 {
        self.id.after_placement().unwrap_or(self.id).stones()
    }

    /// About how long it takes to solve, in the unit of [`pass_cost`].
    pub(super) fn cost(&self) -> u64 {
        let passes = match self.id.in_hand {
            _ if self.moving.is_empty() => 6,
            [0, 0] => 45,
            _ => 20,
        };
        passes * pass_cost(self.id.stones())
    }

    /// A bit for each number of stones that the attacker has in a plane of this stage.
    pub(super) fn attacker_counts(&self, goal: Goal) -> u32 {
        let side = usize::from(!goal.colour());
        self.sectors.iter().map(|sector| 1 << sector.on_board()[side]).sum()
    }

    /// The colourings that belong to its sectors. All others are clear in a finished plane, which
    /// is also right for a side that is down to two stones.
    pub(super) fn colourings(&self, goal: Goal) -> Vec<Vector> {
        let counts = self.attacker_counts(goal);
        row_of_counts(self.id.stones(), |count| counts >> count & 1 == 1)
    }
}
