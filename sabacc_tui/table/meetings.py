"""What one person learns of the patrons as a night goes on, from the public ledger and their own seat's view."""

from dataclasses import replace

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bout import Occasion, Status, View
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.model.night import Night
from sabacc_tui.model.rivals import Counts, Rival

_WAGERS = (Occasion.BET, Occasion.RAISE, Occasion.ALL_IN)


def takings(before: Night, night: Night, person: str) -> dict[str, int]:
    """What a person has won from each other player, by id. Each loser pays the winners in proportion to their gains.

    What goes into the Sabacc pot, or comes out of it, is nobody's.
    """
    nets = {player.id: player.net for player in (*before.players, *before.left)}
    changes = {player.id: player.net - nets.get(player.id, 0) for player in (*night.players, *night.left)}
    gains, losses = (sum(max(sign * change, 0) for change in changes.values()) for sign in (1, -1))
    mine = changes[person]
    return {
        other: CHIP * round(mine * abs(change) / max(gains, losses) / CHIP)
        for other, change in changes.items()
        if mine * change < 0
    }


def meetings(before: Night, night: Night, person: str, view: View | None) -> dict[str, Rival]:
    """What has passed between the person and each patron since `before`. `view` is theirs, of a finished bout."""
    taken, seen = takings(before, night, person), _seen(view) if view else {}
    found = {}
    for player in night.players:
        seat = night.sitting.index(player.id) + 1 if player.id in night.sitting else 0
        if player.bot and (seat in seen or player.id in taken):
            rival, credits = seen.get(seat, Rival()), taken.get(player.id, 0)
            found[player.name] = replace(
                rival, counts=rival.counts._replace(won=max(credits, 0), lost=max(-credits, 0))
            )
    return found


def _seen(view: View) -> dict[int, Rival]:
    if not (view.seat and view.result) or view.result.seats[view.seat].status is Status.BROKE:
        return {}
    game, endings = GAMES[view.setup.game], view.result.seats
    others = {seat: one.status for seat, one in endings.items() if seat != view.seat and one.status is not Status.BROKE}
    if game.settles_trouble:
        lost = endings[view.seat].status is Status.WON
        return {seat: _brawl(status is Status.WON, lost) for seat, status in others.items()}
    stirred = filter(None, (event.occasion() for event in view.log))
    bettors, bluffs = {seat for seat, occasion in stirred if occasion in _WAGERS}, view.bluffs()
    return {
        seat: Rival(
            Counts(
                hands=1,
                pots=status is Status.WON,
                bombed=status is Status.BOMBED,
                caught=status is Status.CAUGHT,
                betting=view.HAS_BETTING,
                folded=status is Status.FOLDED,
                bet=seat in bettors,
                bluffed=seat in bluffs,
            ),
            (f"{game.short}: {bluffs[seat]}",) if seat in bluffs else (),
        )
        for seat, status in others.items()
    }


def _brawl(won: bool, lost: bool) -> Rival:
    counts = Counts(brawls=1, brawls_won=won, brawls_lost=lost)
    if not (won or lost):
        return Rival(counts)
    return Rival(counts, last_brawl="won" if won else "lost")
