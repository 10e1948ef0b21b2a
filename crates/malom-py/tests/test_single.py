"""One position or one game at a time."""

import csv
import doctest
import importlib.metadata
import os
import pickle
import shutil
from pathlib import Path

import mypy.api
import pytest

import malom

WON = "f6,g7,b2/b4,f2,d2 w"
ROOT = Path(__file__).parents[3]


def test_the_examples_of_the_manual_print_what_it_shows():
    page = (ROOT / "docs/python.md").read_text().replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert failed == 0 and tried > 10


def test_a_position_is_a_value():
    position = malom.Position(WON + " 4")
    assert pickle.loads(pickle.dumps(position)) == position == malom.Position(position.fen())
    assert len({position, malom.Position(WON + " 4"), malom.Position(WON)}) == 2
    assert (position.black, position.clock, position.in_hand) == (("b4", "f2", "d2"), 4, (0, 0))
    assert position.key == malom.Position("b4,f2,d2/f6,g7,b2 b").key != position.play("f6-a7").key
    assert "<svg" in position._repr_svg_() and len(malom.Position(variant="lask").turns()) == 24
    with pytest.raises(AttributeError):
        position.clock = 0

    mill = malom.Position("a7,d7,g4/a4,b6,d6 w").play("g4-g7")
    assert mill.removal_pending and mill.play("xa4").is_over
    assert malom.Position(mill.fen()) == mill


def test_the_three_kinds_of_failure_are_three_exceptions(tables, tmp_path):
    database = malom.open()
    with pytest.raises(malom.NotCoveredError, match="std_0_0_9_9 is not covered") as caught:
        database.probe("+9/+9 w")
    assert pickle.loads(pickle.dumps(caught.value)).sector == "std_0_0_9_9"
    assert database.get("+9/+9 w") is None
    for call in [database.probe, database.moves, database.line, database.review]:
        with pytest.raises(malom.InputError):
            call("a7/a7 w")

    folder = shutil.copytree(tables, tmp_path / "copy")
    (folder / "std_3_4_0_0.wdl").write_bytes(bytes(5000))
    with pytest.raises(malom.DamagedFileError, match=r"std_3_4_0_0\.wdl"):
        malom.open(folder).probe("a7,d7,g1/a4,b6,d6,f2 w")
    with pytest.raises(FileNotFoundError):
        malom.open(tmp_path / "absent")


def test_it_finds_the_folder_as_the_command_does_and_closes(tables, monkeypatch):
    placing = "a1,d1+1/b4,f6,e3 w"
    assert malom.solve("std_2_3_1_0", progress=False) == malom.data_folder()
    with malom.open() as database:
        assert (database.probe(placing).outcome, database.probe(placing).plies) == ("win", None)
    with pytest.raises(malom.InputError, match="closed"):
        database.probe(placing)
    monkeypatch.setenv("MALOM_DB", str(tables))
    assert malom.open().folders == [tables]


def test_distances_lines_and_puzzles_agree(tables):
    database = malom.open(tables)
    puzzles = database.puzzles(5, sectors="3v4", goal="win", length=(3, 15))
    assert len(puzzles) == 5
    for puzzle in puzzles:
        moves = database.moves(puzzle.position, distance=True)
        assert [move.turn for move in moves if move.outcome == "win"] == [puzzle.answer]
        assert (
            moves[0].to_removal
            == database.probe_distance(puzzle.position).to_removal
            == puzzle.length
        )
        line = database.line(puzzle.position)
        assert (line.turns[0], line.end, line.positions[-1].is_over) == (
            puzzle.answer,
            "game_over",
            True,
        )


def test_a_review_warns_of_what_it_passes_over():
    with pytest.warns(UserWarning, match="taken as a title"):
        [game] = malom.open().review("Club night\nf6-g1 b4-g4 b2-a1", position=WON)
    assert [turn.mistake for turn in game.turns] == ["slower", None, "blunder"]
    assert game.deciding_ply == 3 and malom.open().review(game.pgn)[0].turns == game.turns


def test_a_review_has_the_whole_tree_and_a_bad_game_spoils_no_other():
    lines = ["f6-a7!? {mine} (f6-g1) b4-d7 0:1", "f6-a7 zz", "f6-g1 f6-a1"]
    text = "".join(f'[White "Al"]\n[FEN "{WON}"]\n{turns}\n' for turns in lines)
    with pytest.warns(UserWarning, match="game [23]: line"):
        good, unreadable, illegal = malom.open().review(text)
    first = good.turns[0]
    assert (first.marks, first.comments, good.result) == (("!?",), ("mine",), "0-1")
    assert (first.variations[0][0].mistake, good.error) == ("slower", None)
    assert "zz" in unreadable.error and "f6-a1 is illegal" in illegal.error
    assert [turn.turn for turn in illegal.turns] == ["f6-g1"]


def test_other_rules_are_judged_only_if_that_is_asked_for():
    text = f'[Variant "Russian Mill"]\n[FEN "{WON}"]\nf6-a7'
    with pytest.raises(malom.InputError, match="Russian Mill"):
        malom.open().review(text)
    assert "is judged as std" in malom.open().review(text, variant="std")[0].summary


@pytest.mark.reference
def test_the_golden_values():
    reference = Path(os.environ["MALOM_REFERENCE"])
    with (reference / "golden/values.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) > 10_000
    for variant in ["std", "lask", "mora"]:
        database = malom.open(reference / "malom", variant=variant)
        own = [row for row in rows if row["variant"] == variant]
        form = "{white}+{white_in_hand}/{black}+{black_in_hand} {side_to_move}"
        texts = [form.format(**row) for row in own]
        batch = database.outcomes(malom.to_array(texts, variant))
        for row, text, code in zip(own, texts, batch, strict=True):
            value = database.probe(text)
            assert value.outcome == row["outcome"] == ["draw", "win", "loss"][code]
            assert value.grade == int(row["absolute_value"])
            assert value.plies == (None if row["plies"] == "-" else int(row["plies"]))


def test_a_review_has_the_usual_limits_unless_they_are_changed():
    with malom.open() as database:
        start = "f6,g7,b2/b4,f2,d2 w 93"
        [game] = database.review("f6-g1", position=start)
        assert game.turns[0].mistake == "blunder" and "after 100 plies" in game.summary
        [game] = database.review("f6-g1", position=start, move_limit=None)
        assert game.turns[0].mistake == "slower" and "no move limit" in game.summary
        with pytest.raises(malom.InputError, match="repetitions"):
            database.review("f6-g1", position=start, repetitions=1)


def test_a_packed_file_answers_as_its_folder_does(tmp_path):
    folder = malom.solve("3v3", out=tmp_path / "small", variant="mora", progress=False)
    file = malom.pack(tmp_path / "mora.malom", folder=folder, variant="mora", progress=False)
    packed, tables = (malom.open(path, variant="mora") for path in (file, folder))
    assert packed.moves(WON, distance=True) == tables.moves(WON, distance=True)
    assert (len(packed.fingerprint), tables.fingerprint) == (64, None)
    assert pickle.loads(pickle.dumps(packed)).fingerprint == packed.fingerprint

    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(malom.DamagedFileError, match=r"mora\.malom: it is cut short"):
        malom.open(file)


def test_a_game_plays_takes_back_and_ends_by_repetition():
    game = malom.Game(WON, database=malom.open())
    for turn in ["f6-g1", "b4-g4", "g1-f6", "g4-b4"] * 3:
        if not game.is_over:
            game.push(turn)
    assert (game.ending, game.winner, game.legal_turns) == ("repetition", None, ())
    with pytest.raises(malom.InputError):
        game.push("f6-a7")
    last, copy = game.turns[-1], pickle.loads(pickle.dumps(game))
    assert (game.pop(), game.is_over, copy.is_over) == (last, False, True)
    assert [it.turn for it in malom.open().review(copy.pgn())[0].turns] == list(copy.turns)
    assert game._repr_svg_() != game.position._repr_svg_()

    game = malom.Game("a7,d7,g4/a4,b6,d6 w")
    game.push(malom.action_number("g4-g7"))
    assert game.legal_turns == ("xa4", "xb6", "xd6")
    game.push("xa4")
    assert (game.turns, game.winner, game.ending) == (("g4-g7xa4",), "white", "too_few_stones")


def test_results_pickle_and_a_blunder_has_its_reason():
    database = malom.open()
    text = f'[White "<b>Al"]\n[FEN "{WON}"]\nf6-g1 b4-g4 b2-a1'
    [review], report = database.review(text), database.report(text)
    blunder = review.turns[2]
    assert blunder.reason.text == database.reason(blunder.position, blunder.turn).text
    assert database.reason(WON, "f6-a7") is None
    assert {it.name: it.blunders for it in report.players}["<b>Al"] == 1
    assert "<svg" in review._repr_html_() and "<b>" not in review._repr_html_() + report.html
    results = [database.probe(WON), database.moves(WON)[0], database.line(WON), review, report]
    for result in [*results, database.puzzles(1)[0]]:
        copy = pickle.loads(pickle.dumps(result))
        assert copy == result and hash(copy) == hash(result) and repr(copy) == repr(result)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"outcomes": 1}, "outcomes: it must be a str or a list"),
        ({"outcomes": [1]}, r"outcomes\[0\]: it must be a str, not int"),
        ({"outcomes": "won"}, "win"),
        ({"phase": 2}, "phase: it must be a str"),
        ({"play": "master"}, "beginner"),
        ({"seed": 1.5}, "seed: it must be a whole number, not float"),
        ({"to_removal": 5}, "to_removal: it must be a pair"),
    ],
)
def test_a_wrong_argument_is_told_what_was_expected(arguments, message):
    with pytest.raises((TypeError, malom.InputError), match=message):
        malom.open().sample(1, **arguments)


def test_a_misspelt_outcome_fails_the_type_checker(tmp_path):
    program = 'import malom\nit = malom.open().probe("").outcome\nit == "win"\nit == "won"'
    printed, _, _ = mypy.api.run(["--strict", "--cache-dir", str(tmp_path), "-c", program])
    assert ":4: error: Non-overlapping" in printed and "Found 1 error" in printed


def test_the_version_is_that_of_the_wheel():
    assert malom.__version__ == importlib.metadata.version("malom")
