"""Prints the nanoseconds that tile-match-gym takes for a turn at 8 x 8, with 6 colours and no specials."""

import random
import time

import numpy as np
from tile_match_gym.board import Board, is_move_effective

TURNS = 1500


def play(board: Board, dice: random.Random) -> None:
    swaps = [
        pair for pair in board.action_to_coords if is_move_effective(board.board, *pair)
    ]
    cleared = board.move(*dice.choice(swaps))[0]
    assert cleared >= 3


def main() -> None:
    board = Board(8, 8, 6, [], [], np.random.default_rng(1))
    board.generate_board()
    dice = random.Random(1)
    # Neither the deal nor numba's compiling is timed.
    for _ in range(50):
        play(board, dice)
    began = time.perf_counter_ns()
    for _ in range(TURNS):
        play(board, dice)
    print((time.perf_counter_ns() - began) / TURNS)


main()
