"""Learn five generated levels by Q-learning, then play each one. It needs the extra `gym`."""

from collections import defaultdict

import gymnasium
import numpy as np

env = gymnasium.make("ricochet.gym:Ricochet-v0", moves=(4, 8), count=5, seed=1)
# Every move costs, so a value of 0 is hopeful: the best-looking move is one not yet tried.
values = defaultdict(lambda: np.zeros(env.action_space.n))


def row_of(observation, info):
    """The values of the actions in a state, with those that are no move ruled out."""
    row = values[info["puzzle"], observation["robots"].tobytes()]
    row[info["action_mask"] == 0] = -np.inf
    return row


def play(level):
    observation, info = env.reset(options={"puzzle": level})
    row, moves, solved, cut_off = row_of(observation, info), 0, False, False
    while not (solved or cut_off):
        action = row.argmax()
        observation, reward, solved, cut_off, info = env.step(action)
        following = row_of(observation, info)
        row[action] = reward + (0 if solved else following.max())
        row, moves = following, moves + 1
    return moves, info["par"]


for level in range(5):
    tries = [play(level) for _ in range(50)]
    (first, _), (last, par) = tries[0], tries[-1]
    print(f"level {level}: {first} moves at first, {last} after 50 tries, par {par}")
