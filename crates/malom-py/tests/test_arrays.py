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
                action = malom.action_numbers(rng.choice(turns))[0]
                found.append(found[-1].play(malom.action_name(action)))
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
        assert set(np.flatnonzero(mask)) == {malom.action_numbers(it)[0] for it in position.turns()}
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


def test_a_search_refuses_what_cannot_exist_and_says_why_it_ends_early(tables):
    database = malom.open(tables)
    with pytest.raises(malom.InputError, match=r"length: .* more than"):
        database.puzzles(1, length=(300, 400))
    with pytest.raises(malom.InputError, match="those sectors have no loss"):
        database.sample(1, sectors="3v4", outcomes="loss")
    with pytest.warns(UserWarning, match="were found: there are no more") as warned:
        assert len(database.sample(1000, sectors="3v3", outcomes="draw")[0]) == 269
    assert warned[0].filename == __file__


def test_a_row_never_drops_what_other_rules_need():
    assert len(malom.to_array(["a1,a4,d7/g1,g4,d1 w"], "limit-20")) == 1
    with pytest.raises(malom.InputError, match="no clock or ban"):
        malom.to_array(["a1,a4,d7/g1,g4,d1 w 5"], "limit-20")
    rows = malom.to_array(["a7,g7,b6,d6,f6/a1,g1,c3,e3 w"], "sanmill-morabaraba")
    with pytest.raises(malom.InputError, match="not d7-d6"):
        malom.next_positions(rows, [malom.action_number("d6-d7")], "sanmill-morabaraba")


def test_a_turn_of_two_actions_keeps_both():
    assert [malom.action_name(it) for it in malom.action_numbers("a4-b6xa7")] == ["a4-b6", "xa7"]
    with pytest.raises(malom.InputError, match="two actions"):
        malom.action_number("a4-b6xa7")


def test_the_memory_and_the_place_of_the_answers_change_nothing(
    tables, positions, tmp_path, capsys
):
    rows, small = malom.to_array(positions), malom.open(tables, memory=0)
    for name in ["outcomes", "distances", "action_outcomes", "best_actions"]:
        expected = getattr(malom.open(tables), name)(rows)
        out = np.memmap(tmp_path / name, expected.dtype, "w+", shape=expected.shape)
        assert getattr(small, name)(rows, out=out, progress=True) is out
        assert (out == expected).all() and f"{len(rows)}/{len(rows)}" in capsys.readouterr().err
    with pytest.raises(malom.InputError, match="out: it must be a writable int8 array"):
        small.outcomes(rows, out=np.zeros(len(rows)))
    with pytest.raises(malom.InputError, match=r"positions\[2000\]"):
        small.outcomes([[0, 0, 9, 9, 0, 0]] * 2000 + [[1, 1, 8, 8, 0, 0]])


def test_any_best_action_wins_a_won_ending_and_distances_count_down(tables):
    database, rng = malom.open(tables), np.random.default_rng(1)
    rows, _ = database.sample(20, sectors="3v4", outcomes="win", to_removal=(5, 99))
    for row, distance in zip(rows, database.distances(rows), strict=True):
        game = malom.Game(malom.Position.from_row(row))
        winner = game.position.side_to_move
        assert database.probe_distance(game.position).to_removal == distance
        while not game.is_over:
            game.push(rng.choice(np.flatnonzero(database.best_actions([game.row()]))))
        assert game.winner == winner and "x" in game.turns[distance - 1]
    drawn, _ = database.sample(1, outcomes="draw")
    start = malom.to_array(["startpos"])
    assert database.distances(np.vstack([drawn, start])).tolist() == [-1, malom.NOT_COVERED]
    assert not database.best_actions(start).any()


def test_samples_from_play_have_every_phase(small_game):
    rows, outcomes = small_game.sample(1500, play="beginner", seed=2)
    assert (small_game.outcomes(rows) == outcomes).all()
    assert set(malom.phases(rows, small_game.variant)) == {0, 1, 2}
    assert rows[:, 5].any() and (rows[:, 2] == 4).any()
    assert ((rows[:, 2:5] == [0, 0, 1]).all(axis=1)).any()


def test_the_symmetries_are_sixteen_and_keep_play(positions):
    rows = malom.to_array(positions)
    legal = malom.legal_actions(rows)
    places, actions = np.nonzero(legal)
    after, images = malom.next_positions(rows[places], actions), set()
    for symmetry in range(malom.SYMMETRIES):
        turned = malom.transform(rows, symmetry)
        image = malom.transform_actions(np.arange(malom.ACTIONS), symmetry)
        assert (malom.canonical_keys(turned) == malom.canonical_keys(rows)).all()
        assert (malom.legal_actions(turned)[:, image] == legal).all()
        played = malom.next_positions(turned[places], image[actions])
        assert (played == malom.transform(after, symmetry)).all()
        images.add(image.tobytes())
    assert len(images) == 16 and (malom.transform(rows, 0) == rows).all()
    assert (malom.transform(rows[5:7], [0, 9]) == [rows[5], malom.transform(rows, 9)[6]]).all()
    with pytest.raises(malom.InputError, match=r"symmetry: .*the most is 15"):
        malom.transform(rows, 16)


def test_planes_show_the_board_from_the_side_to_move():
    [planes] = malom.planes(malom.to_array(["a7,b2+5/g4+6 b"]))
    assert np.argwhere(planes[0]).tolist() == [[3, 6]]
    assert np.argwhere(planes[1]).tolist() == [[0, 0], [5, 1]]
    assert planes.sum(axis=(1, 2)).tolist() == [1, 2, 21, 6 * 24, 5 * 24, 0]
    with pytest.raises(malom.InputError, match=r"positions\[0\]"):
        malom.planes([[1, 1, 8, 8, 0, 0]])
