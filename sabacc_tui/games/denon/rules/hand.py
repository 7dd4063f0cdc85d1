"""A hand of Denon Rules, from the stake to the outcome."""

from collections.abc import Sequence

from sabacc_tui.cardkit.stakes import SABACC, Anted, Awarded, dealt_in, split
from sabacc_tui.cardkit.tallies import SABACCS, hand_tally
from sabacc_tui.engine.bout import Bout, Ending, Question, Result, Script, Setup, Status
from sabacc_tui.engine.steps import Die, Play, Roll
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.posts import Post, parse_move
from sabacc_tui.games.denon.rules.rounds import DEAL_DICE, History, dice_for, lead, resolve
from sabacc_tui.games.denon.rules.view import DenonView
from sabacc_tui.text import signed


def _roll(seat: int, dice: Sequence[int]) -> Script[tuple[int, ...]]:
    faces = []
    for sides in dice:
        faces.append((yield Die(sides, seat)).face)
    return tuple(faces)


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
        self._start(self._hand())

    def seats_in_play(self) -> Sequence[int]:
        return self.order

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

    def _hand(self) -> Script[None]:
        self.ante = (yield self.setup.dealer).amount
        self.stake = min(self.ante, *(self.stacks[seat] for seat in self.order))
        for seat in self.order:
            self._pay(seat, -self.stake)
        self._announce(Anted(self.setup.dealer, self.ante, self.ante > self.setup.ante))
        for seat in self.order:
            self.histories[seat] = History((yield from _roll(seat, DEAL_DICE)))
            self._announce(events.Dealt(seat, self.histories[seat].holding))
        while posting := tuple(sorted(set(self.order) - self.done)):
            play = yield Question(posting)
            rolls = yield from _roll(play.seat, dice_for(play.move))
            # Nobody waits for anybody: one seat's post leaves the question to the others open.
            self._waiting = tuple(seat for seat in posting if seat != play.seat)
            self._post(play.seat, play.move, rolls)
        self._outcome()

    def _post(self, seat: int, post: Post, rolls: Sequence[int]) -> None:
        history = self.histories[seat]
        played = resolve(history.holding, post, rolls)
        history = self.histories[seat] = History(history.dealt, (*history.rounds, played))
        self._announce(events.Posted(seat, played))
        if history.done:
            self.done |= {seat}
            self._announce(events.Done(seat))

    def _pay(self, seat: int, amount: int) -> None:
        self.stacks[seat] += amount
        self.pot -= amount

    def _outcome(self) -> None:
        for seat in sorted(self.order, key=lambda seat: self.histories[seat].merit):
            self.shown[seat], self.statuses[seat] = self.histories[seat], self.histories[seat].status
            self._announce(events.Shown(seat, self.histories[seat]))
        leaders, exposed = lead({seat: self.shown[seat].holding for seat in self._standing()})
        for seat in exposed:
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

    def _why(self, leaders: list[int]) -> str:
        standing = self._standing()
        if len(leaders) != 1:
            return f"it is a tie at {max(map(abs, standing.values()), default=0)}"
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
