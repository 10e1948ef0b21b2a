"""Batches, against single calls."""

import random

import numpy as np
import pytest

import malom

CODES = {"win": 1, "draw": 0, "loss": -1}


@pytest.fixture(scope="module")
def positions():
    """Random play, an action at a time: some are over, pending a removal, or not covered."""
    rng, found = random.Random(1), []
    for start in ["+9/+9 w", "a1,d1,c5+1/a7,d7,e3+1 w"] * 12:
        found.append(malom.Position(start))
        for _ in range(40):
            if turns := found[-1].turns():
                found.append(
                    found[-1].play(malom.action_name(malom.action_number(rng.choice(turns))))
                )
    assert any(it.is_over for it in found) and any(it.removal_pending for it in found)
    return found


def code(database, position):
    value = database.get(position)
    return malom.NOT_COVERED if value is None else CODES[value.outcome]


def test_batches_equal_single_calls(tables, positions):
    database, rows = malom.open(tables), malom.to_array(positions)
    outcomes, values = database.outcomes(rows), database.action_outcomes(rows)
    assert outcomes.tolist() == [code(database, position) for position in positions]
    assert set(outcomes) == {1, 0, -1, malom.NOT_COVERED}
    assert malom.canonical_keys(rows).tolist() == [position.key for position in positions]

    legal = malom.legal_actions(rows)
    assert (legal == (values != malom.ILLEGAL)).all()
    for position, mask in zip(positions, legal, strict=True):
        assert set(np.flatnonzero(mask)) == {malom.action_number(it) for it in position.turns()}
    places, actions = np.nonzero(legal)
    for place, action, row in zip(
        places, actions, malom.next_positions(rows[places], actions), strict=True
    ):
        after = positions[place].play(malom.action_name(action))
        assert after.row() == row.tolist() == malom.Position.from_row(row).row()
        expected = code(database, after)
        is_own = after.removal_pending or expected == malom.NOT_COVERED
        assert values[place, action] == (expected if is_own else -expected)


def test_the_numbering_is_the_documented_one():
    names = {0: "a4", 23: "c3", 24 + 24 * 7 + 0: "a1-a4", 600 + 3: "xg7"}
    assert {number: malom.action_name(number) for number in names} == names


def test_any_layout_and_integer_type_gives_the_same(tables, positions):
    database, rows = malom.open(tables), malom.to_array(positions)
    unaligned = np.frombuffer(b"x" + rows.tobytes(), np.uint32, offset=1).reshape(-1, 6)
    forms = [
        np.asfortranarray(rows),
        np.repeat(rows, 2, axis=1)[:, ::2],
        rows[::-1].copy()[::-1],
        unaligned,
        rows.tolist(),
    ]
    for form in forms + [rows.astype(kind) for kind in ["i4", "i8", "u8", ">u4"]]:
        assert (database.outcomes(form) == database.outcomes(rows)).all()
    assert database.outcomes([]).shape == (0,) and database.action_outcomes(rows[:0]).shape == (
        0,
        624,
    )


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (np.zeros((2, 6)), "whole numbers"),
        (np.zeros((6, 2), int), "shape"),
        ([[0, 0, 9, 9, 0, 0], [0]], "positions: "),
        ([[-1, 0, 9, 9, 0, 0]], "negative"),
        ([[1 << 32, 0, 9, 9, 0, 0]], "too large"),
        ([[0, 0, 256 + 9, 9, 0, 0]], "too many"),
        ([[0, 0, 9, 9, 2, 0]], "0 or 1"),
        ([[0, 0, 9, 9, 0, 0]] * 2000 + [[1, 1, 8, 8, 0, 0]], r"positions\[2000\]: .*overlap"),
    ],
)
def test_a_bad_array_is_refused_with_its_cause(given, cause):
    with pytest.raises(malom.InputError, match=cause):
        malom.open().outcomes(given)


def test_an_illegal_action_is_named():
    for actions, cause in [
        ([30], r"actions\[0\]: .*illegal"),
        ([624], "0 to 623"),
        ([1, 2], "shape"),
    ]:
        with pytest.raises(malom.InputError, match=cause):
            malom.next_positions(malom.to_array(["+9/+9 w"]), actions)


def test_a_balanced_sample_is_seeded_and_rightly_labelled(tables):
    database = malom.open(tables)
    rows, outcomes = database.sample(900, balanced=True, seed=3)
    assert np.bincount(outcomes + 1).tolist() == [300] * 3
    assert (database.outcomes(rows) == outcomes).all() and len(
        set(malom.canonical_keys(rows))
    ) == 900
    assert (database.sample(900, balanced=True, seed=3)[0] == rows).all()
    with pytest.warns(UserWarning, match="only 269"):
        database.sample(1000, sectors="3v3", outcomes="draw")


def test_a_search_refuses_what_cannot_exist_and_says_why_it_ends_early(tables):
    database = malom.open(tables)
    with pytest.raises(malom.InputError, match=r"length: .* more than"):
        database.puzzles(1, length=(300, 400))
    with pytest.raises(malom.InputError, match="those sectors have no loss"):
        database.sample(1, sectors="3v4", outcomes="loss")
    with pytest.warns(UserWarning, match="were found: there are no more") as warned:
        assert 1 < len(database.puzzles(1000, sectors="3v3", goal="draw")) <= 269
    assert warned[0].filename == __file__


def test_a_row_never_drops_what_other_rules_need():
    assert len(malom.to_array(["a1,a4,d7/g1,g4,d1 w"], "limit-20")) == 1
    with pytest.raises(malom.InputError, match="no clock or ban"):
        malom.to_array(["a1,a4,d7/g1,g4,d1 w 5"], "limit-20")
    rows = malom.to_array(["a7,g7,b6,d6,f6/a1,g1,c3,e3 w"], "sanmill-morabaraba")
    with pytest.raises(malom.InputError, match="not d7-d6"):
        malom.next_positions(rows, [malom.action_number("d6-d7")], "sanmill-morabaraba")
