#!/usr/bin/env python3
"""Labels Nine Men's Morris positions with their outcome, plies and best action.

Usage: label.py LIBRARY FOLDER POSITION...
A position is written "f6,g7,b2/b4,f2,d2 w", with +N after a side's squares for stones in hand.
"""

import ctypes
import os
import re
import sys

BITS = "a4 a7 d7 g7 g4 g1 d1 a1 b4 b6 d6 f6 f4 f2 d2 b2 c4 c5 d5 e5 e4 e3 d3 c3"
MASKS = {square: 1 << bit for bit, square in enumerate(BITS.split())}
POSITION = re.compile(r"([a-g1-7,]*)(?:\+(\d))?/([a-g1-7,]*)(?:\+(\d))? ([wb])(x?)")
OUTCOMES = {1: "win", 0: "draw", -1: "loss"}
PD_MOVE_SIZE = 6


def mask(squares: str) -> int:
    names = squares.split(",") if squares else []
    if len(MASKS.keys() & names) != len(names):
        raise ValueError(f"{squares} is not a list of different squares")
    return sum(MASKS[name] for name in names)


def arguments(position: str) -> list[int]:
    match = POSITION.fullmatch(position)
    if not match:
        raise ValueError('it is not like "f6,g7,b2/b4,f2,d2 w"')
    white, white_hand, black, black_hand, side, removal = match.groups("0")
    hands = [int(white_hand), int(black_hand)]
    return [mask(white), mask(black), *hands, side == "b", removal == "x"]


def label(library: ctypes.CDLL, position: str) -> str:
    parts = arguments(position)
    wdl, steps = ctypes.c_int(), ctypes.c_int()
    if not library.pd_evaluate(*parts, ctypes.byref(wdl), ctypes.byref(steps)):
        raise ValueError(library.pd_last_error().decode())
    # A position can have a value and no action: the game is over, or a later sector is missing.
    action = ctypes.create_string_buffer(b"-", PD_MOVE_SIZE)
    library.pd_best_move(*parts, action, len(action))
    return f"{position}\t{OUTCOMES[wdl.value]}\t{steps.value}\t{action.value.decode()}"


def main(library_path: str, folder: str, *positions: str) -> int:
    try:
        library = ctypes.CDLL(library_path)
    except OSError as error:
        sys.exit(str(error))
    library.pd_last_error.restype = ctypes.c_char_p
    if not library.pd_init_std(os.fsencode(folder)):
        sys.exit(library.pd_last_error().decode())
    status = 0
    for position in positions:
        try:
            print(label(library, position))
        except ValueError as error:
            print(f"{position}: {error}", file=sys.stderr)
            status = 1
    library.pd_deinit()
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[3:] else __doc__)
