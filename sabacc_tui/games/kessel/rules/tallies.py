"""What is counted for a player of Kessel."""

from sabacc_tui.engine.game import Tally, TallyKind

GAMES = Tally("kessel_games", "Kessel games", TallyKind.BOUTS)
GAMES_WON = Tally("kessel_won", "Kessel games won", out_of=GAMES.key)
ROUNDS = Tally("kessel_rounds", "Kessel rounds", repeats=True)
ROUNDS_WON = Tally("kessel_rounds_won", "Rounds won", out_of=ROUNDS.key, repeats=True)
PURES = Tally("kessel_pure", "Sylop pairs", repeats=True)


def of_round(won: bool, pure: bool) -> dict[str, int]:
    return {ROUNDS.key: 1, ROUNDS_WON.key: int(won), PURES.key: int(pure)}
