//! The search past a ban, for the positions that [whole rows](super::bans) leave open.

use malom_db::{Outcome, Position, Setup, Square, Turn, Variant, tables::layout::squares};

use super::{
    board::{Board, Goal},
    cpu::Cpu,
    late,
    plane::{bit, word_of},
    scratch::Mapped,
    stage::StageId,
};

/// A solved stage that a search may come to. Each pair is in the order of [`Goal::BOTH`].
pub(super) struct Lower {
    pub(super) planes: [Mapped; 2],
    /// Where the side to move surely reaches its goal, whichever move it is banned from. Elsewhere it
    /// needs a shuttle, unless the other side has a ban, or a side has three stones and the clock counts.
    pub(super) answered: [Mapped; 2],
}

pub(super) struct BanSearch<'a, C> {
    pub(super) cpu: C,
    /// That of the first shuttle.
    pub(super) stage: StageId,
    /// The smaller stages, the largest first.
    pub(super) below: &'a [Lower],
}

#[inline(always)]
fn mask(square: Option<Square>) -> u32 {
    square.map_or(0, Square::mask)
}

/// How many moves lead from one mill of `stones` into another, on one of the `open` squares.
#[inline(always)]
fn shuttle_count(variant: Variant, stones: u32, open: u32) -> u32 {
    let targets = |from| open & variant.neighbours(from) & variant.mill_points(stones ^ from);
    squares(stones & variant.mill_points(stones)).map(|from| targets(from).count_ones()).sum()
}

#[inline(always)]
fn board_of(position: &Position, goal: Goal) -> Board {
    let Setup { stones, side_to_move, .. } = position.setup();
    Board {
        occupied: stones[0] | stones[1],
        attacker: stones[side_to_move as usize ^ goal as usize],
    }
}

/// The board after a turn of the side that has this goal.
#[inline(always)]
fn after(board: Board, goal: Goal, turn: Turn) -> Board {
    board
        .toggled(goal, mask(turn.from()) | mask(turn.to()))
        .toggled(goal.other(), mask(turn.removal()))
}

#[inline(always)]
fn has_three_stones(board: Board) -> bool {
    Goal::BOTH.into_iter().any(|side| board.stones(side).count_ones() == 3)
}

/// Whether that side's one shuttle is the banned one, whatever the reply, and no reply sets a ban or
/// starts a clock. A reply may open any square, also by taking a stone from a mill if it may.
#[inline(always)]
fn has_no_other_shuttle(variant: Variant, board: Board, goal: Goal) -> bool {
    let own = board.stones(goal);
    let is_protecting = own & !variant.mill_points(own) != 0 && !variant.switches().take_any;
    shuttle_count(variant, own, if is_protecting { !own } else { u32::MAX }) == 1
        && shuttle_count(variant, board.stones(goal.other()), !board.occupied) == 0
        && !has_three_stones(board)
}

#[inline(always)]
fn shuttles(position: &Position, stones: u32) -> impl Iterator<Item = Turn> {
    let in_mills = position.variant().mill_points(stones);
    position
        .turns()
        .filter(move |turn| turn.removal().is_some() && mask(turn.from()) & in_mills != 0)
}

impl<C: Cpu> BanSearch<'_, C> {
    /// After each of the board's shuttles, some reply is known to leave no good turn but a shuttle.
    /// That settles it where there is no other.
    #[inline(always)]
    pub(super) fn by_a_shuttle(&self, board: Board, goal: Goal) -> bool {
        let variant = self.stage.variant;
        let stones = [goal, goal.other()].map(|side| board.stones(side));
        let position = Position::new(Setup { variant, stones, ..Setup::default() });
        let position = position.expect("it is of a sector");
        let is_open = |&turn: &Turn| !has_no_other_shuttle(variant, after(board, goal, turn), goal);
        self.by_one_of(shuttles(&position, stones[0]).filter(is_open), &position, goal)
    }

    /// Whether one of these shuttles reaches the goal. Their memory is fetched together.
    #[inline(always)]
    fn by_one_of(
        &self,
        shuttles: impl Iterator<Item = Turn>,
        position: &Position,
        goal: Goal,
    ) -> bool {
        let mut listed = Vec::new();
        for turn in shuttles {
            let board = after(board_of(position, goal), goal, turn);
            let (row, colouring) = board.place();
            let row = self.stage_of(board).planes[goal.other() as usize].row(row);
            self.cpu.prefetch(word_of(row, colouring));
            listed.push(turn);
        }
        listed.into_iter().any(|turn| self.reaches_by(position, turn, goal))
    }

    #[inline(never)]
    fn reaches_by(&self, position: &Position, turn: Turn, goal: Goal) -> bool {
        self.cpu.run(
            #[inline(always)]
            || !self.reaches(&position.play(turn).expect("it is legal"), goal.other()),
        )
    }

    #[inline(always)]
    fn stage_of(&self, board: Board) -> &Lower {
        &self.below[(self.stage.stones() - board.occupied.count_ones() - 1) as usize]
    }

    #[inline(always)]
    fn reaches(&self, position: &Position, goal: Goal) -> bool {
        if let Some(outcome) = position.outcome() {
            return outcome >= goal.first([Outcome::Win, Outcome::Draw])[0];
        }
        let Setup { side_to_move, clock, bans, .. } = position.setup();
        let [is_banned, other_is_banned] =
            [side_to_move, !side_to_move].map(|side| bans[side as usize].is_some());
        let board = board_of(position, goal);
        let (stage, (row, colouring)) = (self.stage_of(board), board.place());
        let needs_a_shuttle = is_banned && !other_is_banned && !has_three_stones(board);
        if is_banned && bit(stage.answered[goal as usize].row(row), colouring) {
            return true;
        }
        if needs_a_shuttle
            && shuttle_count(self.stage.variant, board.stones(goal), !board.occupied) == 1
        {
            return false;
        }
        let plane = &stage.planes[goal as usize];
        let mut is_reached = bit(plane.row(row), colouring);
        if clock > 0 && is_reached == (goal == Goal::Win) && has_three_stones(board) {
            is_reached ^= late::is_too_late(plane.late(), row, colouring, clock);
        }
        // A ban can only hurt the side that has it.
        if !is_reached {
            other_is_banned && self.by_a_reply(position, board, goal)
        } else if needs_a_shuttle {
            self.by_one_of(shuttles(position, board.stones(goal)), position, goal)
        } else {
            !is_banned || position.turns().any(|turn| self.reaches_by(position, turn, goal))
        }
    }

    /// Most replies to a shuttle are answered. Their memory is fetched together.
    #[inline(always)]
    fn by_a_reply(&self, position: &Position, board: Board, goal: Goal) -> bool {
        let mut replies = Vec::with_capacity(64);
        for turn in position.turns() {
            let board = after(board, goal, turn);
            let (row, colouring) = board.place();
            let row = self.stage_of(board).answered[goal.other() as usize].row(row);
            self.cpu.prefetch(word_of(row, colouring));
            replies.push((turn, row, colouring));
        }
        replies
            .into_iter()
            .any(|(turn, row, at)| !bit(row, at) && self.reaches_by(position, turn, goal))
    }
}

#[cfg(test)]
#[test]
fn a_stone_that_is_taken_from_a_mill_may_open_a_shuttle() {
    let variant = "std+stones-12".parse().unwrap();
    let is_alone = |own: &str| {
        let position = Position::parse(variant, &format!("{own}/e3,e5,d3,g1 w")).unwrap();
        has_no_other_shuttle(variant, board_of(&position, Goal::Win), Goal::Win)
    };
    // Only d7-d6 is one now. But all stand in mills, and if a4 or b4 is taken, the other can go there.
    let in_mills = "a7,d7,g7,a4,a1,b6,b4,b2,f6,f4,f2";
    assert!(!is_alone(in_mills) && is_alone(&format!("{in_mills},c5")));
}
