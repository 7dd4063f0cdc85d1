"""A brawl as a bout: its script, its views and its result."""

from sabacc_tui.engine.bout import Bout, Ending, Result, Script, Setup, Status
from sabacc_tui.engine.house_rules import brawl_stake
from sabacc_tui.engine.steps import Illegal, Play
from sabacc_tui.games.brawl.rules import events, steps
from sabacc_tui.games.brawl.rules.arena import Arena
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import SEATS, Fight, rival
from sabacc_tui.games.brawl.rules.ground import ground_of
from sabacc_tui.games.brawl.rules.house_rules import BrawlRules
from sabacc_tui.games.brawl.rules.referee import Over, Referee
from sabacc_tui.games.brawl.rules.rounds import fight_on
from sabacc_tui.games.brawl.rules.setting_up import SHORT_ROUNDS, set_up, set_up_short
from sabacc_tui.games.brawl.rules.squares import name
from sabacc_tui.games.brawl.rules.view import BrawlView


class Brawl(Bout[BrawlView]):
    def __init__(self, setup: Setup, fight: Fight | None = None) -> None:
        """Starts a brawl, or goes on from a `fight`, which must be between rounds or between activations."""
        super().__init__(setup)
        if len(setup.seats) != len(SEATS):
            raise Illegal("A brawl is for exactly two seats.")
        if not isinstance(setup.venue, Arena):
            raise Illegal("A brawl needs a map and a roster.")
        self.arena, self.rules = setup.venue, setup.rules.of(BrawlRules)
        self.stake = brawl_stake(setup.rules, (seat.credits for seat in setup.seats))
        self.fight = fight.copy() if fight else Fight(ground_of(self.arena.map))
        self.fight.last_round = (
            min(self.rules.brawl_rounds, SHORT_ROUNDS) if self.arena.short else self.rules.brawl_rounds
        )
        self.winner = 0
        self._start(self._brawl(Referee(self.fight, self._announce), fresh=not fight))

    def _brawl(self, referee: Referee, fresh: bool) -> Script[None]:
        try:
            if fresh and self.arena.short:
                yield from set_up_short(referee, self.arena, self.setup.names)
            elif fresh:
                yield from set_up(referee, self.arena, self.rules.crowd)
            yield from fight_on(referee, self.arena, self.rules.tension)
        except Over as why:
            self._finish(str(why))

    def report(self) -> dict[str, object]:
        pieces = self.fight.on(self.fight.taken)
        return {
            "round": self.fight.round,
            "points": list(self.fight.points.values()),
            "credits": [self.view(None).credits(seat) for seat in SEATS],
            "figures": [[piece.figure.id, piece.side, name(piece.square), piece.hit_points] for piece in pieces],
        }

    def public_report(self) -> dict[str, object]:
        return self.report()

    def steps_seen_by(self, seat: int) -> list[str]:
        seen = list(map(str, self.steps))
        last = self.steps[-1] if self.view(seat).secret else None
        if isinstance(last, Play) and isinstance(last.move, steps.Pick) and last.seat != seat:
            seen[-1] = f"{last.seat} pick ?"
        return seen

    def score(self, seat: int) -> float:
        """The share of a win."""
        return float(seat == self.winner) if self.winner else 0.5

    def event_counts(self) -> dict[str, int]:
        rolled = [event.confusion for event in self.events if isinstance(event, events.RoundBegan)]
        return {confusion.title: rolled.count(confusion) for confusion in Confusion}

    def _view(self, seat: int | None) -> BrawlView:
        return BrawlView(
            seat=seat,
            setup=self.setup,
            log=self.log(seat),
            waiting_for=self.waiting_for(),
            result=self.result,
            fight=self.fight.copy(),
            question=self._question,
            stake=self.stake,
        )

    _parse_move = staticmethod(steps.parse_move)
    _parse_luck = staticmethod(steps.parse_luck)

    def _finish(self, why: str) -> None:
        points, sides = self.fight.points, self.fight.sides
        health = dict.fromkeys(SEATS, 0) | {one.side: one.hit_points for one in self.fight.on(self.fight.leaders)}
        marks = {seat: (health[seat] > 0, points[seat], health[seat], bool(sides[seat])) for seat in SEATS}
        floored = self.arena.short and not all(health.values())
        self.winner = 0 if marks[1] == marks[2] else max(SEATS, key=marks.__getitem__)
        endings = {}
        for seat, player in zip(SEATS, self.setup.seats, strict=True):
            won, lost = seat == self.winner, rival(seat) == self.winner
            verb = "drew"
            if self.winner:
                verb = "won" if won else "lost"
            summary = f"{verb} a brawl, {points[seat]} to {points[rival(seat)]}"
            if floored:
                summary = f"{verb} a brawl by a knockout"
            credits = player.credits + self.stake * (won - lost)
            tally = {"brawls": 1, "brawls_won": int(won)}
            endings[seat] = Ending(credits, Status.WON if won else Status.LOST, summary, self.stake * won, tally)
        self.result = Result(endings, self.setup.ante, self.setup.sabacc_pot)
        self._announce(events.Ended(why, self.winner, tuple(points.values()), self.stake, floored))
