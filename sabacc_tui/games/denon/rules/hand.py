"""A hand of Denon Rules, from the stake to the outcome."""

from collections import deque

from sabacc_tui.cardkit.stakes import SABACC, Ante, Anted, Awarded, dealt_in, split
from sabacc_tui.cardkit.tallies import SABACCS, hand_tally
from sabacc_tui.engine.bout import Bout, Ending, Result, Setup, Status
from sabacc_tui.engine.steps import Chance, Die, Luck, Move, Play, Roll
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.posts import Post, parse_move
from sabacc_tui.games.denon.rules.rounds import DEAL_DICE, History, dice_for, resolve
from sabacc_tui.games.denon.rules.view import DenonView
from sabacc_tui.text import signed


class DenonHand(Bout[DenonView]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.order = dealt_in(setup)
        self.stacks = {number: seat.credits for number, seat in enumerate(setup.seats, 1)}
        # As everybody knows them: a seat that goes out says so only at the outcome.
        self.statuses = {seat: Status.IN if seat in self.order else Status.BROKE for seat in self.stacks}
        self.histories: dict[int, History] = {}
        self.shown: dict[int, History] = {}
        self.done: frozenset[int] = frozenset()
        self.ante = self.stake = self.pot = 0
        self._due: deque[Die] = deque()
        self._rolls: list[int] = []
        self._post: Post | None = None
        self._poster = 0

    def chance(self) -> Chance | None:
        return self._due[0] if self._due else None

    def report(self) -> dict[str, object]:
        hidden = {seat: history.status for seat, history in self.histories.items() if not self.result}
        return {
            "hand_pot": self.pot,
            "sabacc_pot": self.setup.sabacc_pot,
            "credits": list(self.stacks.values()),
            "totals": [self.histories[seat].holding.net if seat in self.histories else 0 for seat in self.stacks],
            "statuses": list((self.statuses | hidden).values()),
        }

    def public_report(self) -> dict[str, object]:
        totals = [self.shown[seat].holding.net if seat in self.shown else None for seat in self.stacks]
        return self.report() | {"totals": totals, "statuses": list(self.statuses.values())}

    def steps_seen_by(self, seat: int) -> list[str]:
        # Even the number of a rival's posts and rolls is secret, so they are left out.
        steps, history = self.steps[:1], self.histories.get(seat)
        if history:
            steps += map(Roll, history.dealt)
            for played in history.rounds:
                steps += [Play(seat, played.post), *(Roll(face) for _, face, _ in played.rolls())]
        return list(map(str, steps))

    def waiting_for(self) -> tuple[int, ...]:
        # Nobody waits for anybody: one seat's post leaves the question to the others open.
        if self._in_step and self._poster:
            return tuple(seat for seat in self._to_move() if seat != self._poster)
        return super().waiting_for()

    def _to_move(self) -> tuple[int, ...]:
        if not self.stake:
            return (self.setup.dealer,)
        return () if self._due else tuple(sorted(set(self.order) - self.done))

    def _view(self, seat: int | None) -> DenonView:
        return DenonView(
            seat=seat,
            setup=self.setup,
            log=self.log(seat),
            waiting_for=self.waiting_for(),
            result=self.result,
            order=self.order,
            stacks=dict(self.stacks),
            stake=self.stake,
            pot=self.pot,
            history=self.histories.get(seat or 0),
            done=self.done,
            shown=dict(self.shown),
            statuses=dict(self.statuses),
        )

    _parse_move = staticmethod(parse_move)

    def _play(self, seat: int, move: Move) -> None:
        if isinstance(move, Ante):
            self.ante = move.amount
            self.stake = min(move.amount, *(self.stacks[other] for other in self.order))
            for other in self.order:
                self._pay(other, -self.stake)
                self._due.extend(Die(sides, other) for sides in DEAL_DICE)
            self._announce(Anted(seat, move.amount, move.amount > self.setup.ante))
        elif isinstance(move, Post):
            self._post, self._poster = move, seat
            self._due.extend(Die(sides, seat) for sides in dice_for(move))
            if not self._due:
                self._rolled(seat)

    def _fall(self, luck: Luck) -> None:
        assert isinstance(luck, Roll)
        seat = self._due.popleft().seat
        self._rolls.append(luck.face)
        if not self._due or self._due[0].seat != seat:
            self._rolled(seat)

    def _rolled(self, seat: int) -> None:
        rolls, self._rolls = tuple(self._rolls), []
        if not self._post:
            self.histories[seat] = History(rolls)
            self._announce(events.Dealt(seat, self.histories[seat].holding))
            return
        history = self.histories[seat]
        played = resolve(history.holding, self._post, rolls)
        history = self.histories[seat] = History(history.dealt, (*history.rounds, played))
        self._announce(events.Posted(seat, played))
        if history.done:
            self.done |= {seat}
            self._announce(events.Done(seat))
            if len(self.done) == len(self.order):
                self._outcome()

    def _pay(self, seat: int, amount: int) -> None:
        self.stacks[seat] += amount
        self.pot -= amount

    def _outcome(self) -> None:
        for seat in sorted(self.order, key=lambda seat: self.histories[seat].merit):
            self.shown[seat], self.statuses[seat] = self.histories[seat], self.histories[seat].status
            self._announce(events.Shown(seat, self.histories[seat]))
        while len(leaders := self._leaders()) > 1 and (cheats := [s for s in leaders if self.shown[s].holding.skifter]):
            for seat in cheats:
                self.statuses[seat] = Status.CAUGHT
                self._announce(events.Exposed(seat))
        pot, why = self.pot, self._why(leaders)
        shares = split(pot, leaders or self.order)
        for seat in self.order:
            self._pay(seat, shares.get(seat, 0))
            if self.statuses[seat] is Status.IN:
                self.statuses[seat] = Status.WON if seat in leaders else Status.LOST
        self._announce(Awarded("the pot", pot, shares, why) if leaders else events.StakesBack())
        endings = {seat: self._ending(seat, shares[seat] if seat in leaders else 0) for seat in self.stacks}
        self.result = Result(endings, self.ante, self.setup.sabacc_pot)

    def _standing(self) -> dict[int, int]:
        return {seat: self.shown[seat].holding.net for seat in self.order if self.statuses[seat] is Status.IN}

    def _leaders(self) -> list[int]:
        standing = self._standing()
        lead = max(map(abs, standing.values()), default=0)
        return [seat for seat, net in standing.items() if abs(net) == lead]

    def _why(self, leaders: list[int]) -> str:
        standing = self._standing()
        if len(leaders) != 1:
            return f"they tie at {max(map(abs, standing.values()), default=0)}"
        best = signed(standing.pop(leaders[0]))
        if len(standing) + 1 < len(self.order):
            return f"{best} is the {'best' if standing else 'only'} hand left standing"
        return f"{best} is nearer to 23 or -23 than {signed(max(standing.values(), key=abs))}"

    def _ending(self, seat: int, won: int) -> Ending:
        status = self.statuses[seat]
        if status is Status.BROKE:
            return Ending(0, status, "sat out")
        net = self.histories[seat].holding.net
        verb = {Status.WON: f"won {won} with", Status.LOST: "lost with"}.get(status, f"{status} at")
        tally = hand_tally(status, won)
        if won and abs(net) == SABACC:
            tally[SABACCS.key] = 1
        if won and self.histories[seat].holding.skifter:
            tally["skifted"] = 1
        return Ending(self.stacks[seat], status, f"{verb} {signed(net)}", won=won, tally=tally)
