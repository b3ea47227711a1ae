"""A starter entry for a Connect-4 tournament, in the form of Kaggle's ConnectX. Check it with

    unriddle connect4 qualify starter.py

The board is a flat list, top row first: 0 is empty, and `observation.mark` (1 or 2) is yours.
"""

import random
from typing import Any


def agent(observation: Any, configuration: Any) -> int:
    """Plays any column that has room, counted from 0."""
    return random.choice([c for c in range(configuration.columns) if observation.board[c] == 0])
