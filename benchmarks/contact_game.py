"""The duel in contact as an OpenSpiel game, with each turn's dice as one chance node."""

from collections import defaultdict

import pyspiel

from matrixc.fight.odds.hit_table import hit_table

_TYPE = pyspiel.GameType(
    short_name="fight_dice_contact",
    long_name="Fight Dice in contact",
    dynamics=pyspiel.GameType.Dynamics.SIMULTANEOUS,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)
_BASE = 64


class ContactGame(pyspiel.Game):
    def __init__(self, pool):
        info = pyspiel.GameInfo(
            num_distinct_actions=pool + 1,
            max_chance_outcomes=_BASE**2,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=10_000,
        )
        super().__init__(_TYPE, info, {})
        self.pool = pool
        self.hits = hit_table(pool).tolist()

    def new_initial_state(self):
        return _State(self, (self.pool, self.pool))


class _State(pyspiel.State):
    def __init__(self, game, pools, attacks=None):
        super().__init__(game)
        self.pools, self.attacks = pools, attacks

    def __str__(self):
        return f"{self.pools} {self.attacks}" if self.attacks else str(self.pools)

    def clone(self):
        # The default pickles the state and its history, which would be most of the peer's time.
        return _State(self.get_game(), self.pools, self.attacks)

    def child(self, action):
        return _State(self.get_game(), divmod(action, _BASE))

    def current_player(self):
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.attacks else pyspiel.PlayerId.SIMULTANEOUS

    def is_terminal(self):
        return 0 in self.pools

    def returns(self):
        first = (self.pools[1] == 0) - (self.pools[0] == 0)
        return [first, -first]

    def chance_outcomes(self):
        hits, chances = self.get_game().hits, defaultdict(float)
        for order in (1, -1):
            (p, q), (a, b) = self.pools[::order], self.attacks[::order]
            for dealt, first in enumerate(hits[a][q - b]):
                for taken, second in enumerate(hits[max(0, b - dealt)][p - a] if first else ()):
                    if second:
                        one, other = (max(0, p - taken), max(0, q - dealt))[::order]
                        chances[one * _BASE + other] += first * second / 2
        return sorted(chances.items())

    def _legal_actions(self, player):
        return list(range(self.pools[player] + 1))

    def _apply_actions(self, actions):
        self.attacks = tuple(actions)
