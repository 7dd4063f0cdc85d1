"""The house rules in force. Their limits and explanations are in `storage.house_rules`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class HouseRules:
    hand_size: int = 2
    bomb_out_penalty: str = "ante"
    shift_die: int = 6
    shift_on: tuple[int, ...] = (1, 2)
    shift_timing: str = "after-draw"
    call_turn: int = 5
    max_turns: int = 12
    bet_limit: int = 0
    starting_ante: int = 3
    sabacc_ante: int = 0
    starting_credits: int = 300
    rebuys: bool = True
    crowd: int = 20
    tension: int = 1
    brawls: str = "ask"
    brawl_stake: int = 30

    @property
    def shift_chance(self) -> float:
        """The chance of a shift in one turn, exact for `after-draw` and close for `any-time`."""
        return len(self.shift_on) / self.shift_die

    @property
    def shifts_any_time(self) -> bool:
        return self.shift_timing == "any-time"
