"""The brawl in lines: every question, and every order, by name and with no picture of the room."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sabacc_tui.description.asking import Ask, Choice, Command, Later, Unclear
from sabacc_tui.description.lines import FOR_ME, GameLines
from sabacc_tui.description.speech import sentence
from sabacc_tui.engine.coach import Advice
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.games.brawl import words
from sabacc_tui.games.brawl.orders import Orders
from sabacc_tui.games.brawl.rules.arena import Figure
from sabacc_tui.games.brawl.rules.attacks import BRIBE_CHANCE
from sabacc_tui.games.brawl.rules.events import Placed, called, marked
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Piece, rival
from sabacc_tui.games.brawl.rules.questions import Picking, Placing, Recalling, Summoning
from sabacc_tui.games.brawl.rules.squares import Square, Squares, at, each, has, name, named
from sabacc_tui.games.brawl.rules.steps import Act, Action, Pick, Place, Scatter
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.games.brawl.threats import attackers
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import counted, listed, percent

# A longer list of choices goes on under "more", and more figures than this are counted and not named.
MOST_LISTED, MOST_NAMED = 5, 3
# The square of a figure that has yet to come in.
OUTSIDE = -1
# The words to type for a choice, what is said after them, and its answer.
Entry = tuple[str, str, Any]
_ATTACKING = (
    "A gawker or an ally that you attack and don't fell joins your rival. "
    "Odds of 65% for 10 of 40 mean a 65% chance of 10 damage, to a target with 40 hit points."
)
# In words, so that a count isn't heard as a choice's number.
_COUNTS = {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five"}


def _paged(entries: Sequence[Entry]) -> list[Choice]:
    """The first few as choices. Any of them can be typed by its words."""
    shown = entries if len(entries) <= MOST_LISTED + 1 else entries[:MOST_LISTED]
    choices = [Choice(label, then, detail=detail) for label, detail, then in shown]
    if rest := entries[len(shown) :]:
        choices.append(Choice("more", Later(lambda: Ask("Which?", _paged(rest)))))
    return choices + [Choice(label, then, listed=False) for label, _, then in rest]


def _troopers(group: Sequence[Figure]) -> str:
    troopers = listed(counted(group.count(kind), kind.name) for kind in dict.fromkeys(group))
    return "call " + " ".join(_COUNTS.get(word, word) for word in troopers.split())


class Room:
    """Who stands where, as one seat is told it."""

    def __init__(self, frame: Frame) -> None:
        assert isinstance(frame.view, BrawlView)
        self.view, self.voice, self.fight = frame.view, frame.view.voice, frame.view.fight
        self.ground, self.mine = self.fight.ground, frame.view.seat or 1

    def who(self, piece: Piece) -> str:
        return called(marked(piece), self.voice)

    def several(self, pieces: Iterable[Piece]) -> str:
        return listed(map(self.who, pieces))

    def nearest_first(self, squares: Squares, to: Square) -> list[Piece]:
        return sorted(self.fight.on(squares), key=lambda piece: self.ground.distance(to, piece.square))

    def danger(self, piece: Piece, square: Square, most: int = MOST_NAMED) -> str:
        enemies = attackers(self.fight, piece, square)
        who = f"{len(enemies)} enemies" if len(enemies) > most else self.several(enemies) or "no enemy"
        return sentence(f"{who} could reach {'you' if self.who(piece) == 'you' else 'it'} there")

    def lead(self) -> str:
        ours, theirs = (self.fight.points[seat] for seat in (self.mine, rival(self.mine)))
        leader = self.voice.whom(self.mine if ours > theirs else rival(self.mine))
        return f"{ours} all" if ours == theirs else f"{max(ours, theirs)} to {min(ours, theirs)} for {leader}"

    def score(self) -> str:
        fight = self.fight
        if not fight.round:
            return "The brawl is being set up."
        return f"Round {fight.round}{f' of {fight.last_round}' if fight.leaders else ''}, {self.lead()}."

    def squad(self, side: int) -> str:
        members = (
            f"{self.who(one)}{'' if side == TROOPERS else f' on {name(one.square)}'}, {one.hit_points} hit points"
            + ("" if one.acted else ", yet to act")
            for one in self.fight.on(self.fight.sides[side])
        )
        return " ".join(map(sentence, members))

    def everyone(self) -> str:
        gawkers = listed(f"{one.figure.name} on {name(one.square)}" for one in self.fight.on(self.fight.sides[GAWKERS]))
        squads = map(self.squad, (self.mine, rival(self.mine), TROOPERS))
        return "\n".join([self.score(), *squads, gawkers and f"Gawkers: {gawkers}."])

    def look(self, typed: str) -> str:
        ground, typed = self.ground, typed.lower().removeprefix("at ")
        if not typed:
            last = name(at(ground.width - 1, ground.height - 1))
            return f"{ground.map.name} runs from a1 to {last}. Type look and a name or a square, or table for everyone."
        if not re.fullmatch(r"[a-z]\d+", typed):
            names = [Choice(self.who(one), one, listed=False) for one in self.fight.pieces.values()]
            names += [Choice(one.figure.name, one, listed=False) for one in self.offered()]
            try:
                return self.about(Ask("", names).answer("you" if typed == "me" else typed))
            except Unclear:
                return "That isn't one figure's name, or a square. Type table for everyone."
        if piece := self.fight.pieces.get(square := named(typed)):
            return self.about(piece)
        return f"Nobody is on {self.place(square)}." if has(ground.open, square) else f"Nobody can stand on {typed}."

    def place(self, square: Square, but: Square = OUTSIDE) -> str:
        """A square with who is beside it, or else who is nearest."""
        others = [one for one in self.nearest_first(self.fight.taken, square) if one.square not in (square, but)]
        near = [f"{self.ground.distance(square, one.square)} from {self.who(one)}" for one in others[:1]]
        if beside := [one for one in others if has(self.ground.adjacent[square], one.square)]:
            near = [f"beside {self.several(beside)}"]
        return ", ".join([name(square), *["on furniture"] * has(self.ground.low, square), *near])

    def about(self, piece: Piece) -> str:
        figure, inside = piece.figure, piece.square != OUTSIDE
        parts = (
            f"{called(piece, self.voice)} on {self.place(piece.square)}" if inside else figure.name,
            f"{'leader' if figure.leader else f'worth {figure.cost}'}, {piece.hit_points} hit points",
            f"Attack {figure.attack}, Damage {figure.damage}, Defense {figure.defense}",
            *(f"{ability}: {words.ABILITIES[ability]}" for ability in figure.abilities),
            self.danger(piece, piece.square, len(self.fight.pieces)) if piece.side != GAWKERS else "",
        )
        return " ".join(map(sentence, parts))

    def places(self, squares: Squares) -> list[Choice]:
        """The open square nearest to each figure, the rival's first. Any other can be typed."""
        pieces = sorted(self.fight.pieces.values(), key=lambda one: (one.side != rival(self.mine), not one.side))
        near = (min(each(squares), key=partial(self.ground.distance, one.square)) for one in pieces)
        shown = list(dict.fromkeys([*near, *each(squares)[:MOST_LISTED]]))
        others = [Choice(name(square), Place(square), listed=False) for square in each(squares) if square not in shown]
        return _paged([(name(one), self.place(one).partition(", ")[2], Place(one)) for one in shown]) + others

    def choices(self) -> list[Choice]:
        """The answers to any question but an activation."""
        view, pieces = self.view, self.fight.pieces
        moves = view.moves()
        match view.question:
            case Placing(squares=squares):
                return self.places(squares)
            case Picking():
                picks = sorted(
                    (pieces[one.square] for one in moves if isinstance(one, Pick)), key=lambda one: -one.figure.cost
                )
                return _paged([(one.figure.name, f"worth {one.figure.cost}", Pick(one.square)) for one in picks])
            case Recalling(fallen=fallen):
                backs = zip(fallen, moves, strict=True)
                return _paged([(one.piece.figure.name, counted(one.points, "point"), move) for one, move in backs])
        labels = [label[0].lower() + label[1:] for label in words.choices(view, _troopers)]
        return _paged([(label, "", move) for label, move in zip(labels, moves, strict=True)])

    def offered(self) -> list[Piece]:
        """The figures that the question offers, and that aren't in the room."""
        figures: Iterable[Figure] = ()
        match self.view.question:
            case Placing(figure=figure):
                figures = [figure]
            case Recalling(fallen=fallen):
                figures = [one.piece.figure for one in fallen]
            case Summoning(groups=groups):
                figures = dict.fromkeys(figure for group in groups for figure in group)
        return [Piece(figure, GAWKERS, OUTSIDE, figure.hit_points) for figure in figures]


class Order:
    """The questions that put together one figure's order, from where it stands or from a `spot` to walk to first."""

    def __init__(self, room: Room, square: Square, spot: Square | None = None) -> None:
        self.room, self.orders = room, Orders(room.view, square)
        self.activation = room.view.activations[square]
        self.piece = self.activation.piece
        self.orders.choose(square)
        self.orders.walk_to(spot)

    def deed(self, act: Act) -> str:
        target = self.room.fight.pieces[act.target]
        punch = act.action is Action.ATTACK and target.side == self.piece.side
        return f"{'sucker punch' if punch else act.action} {self.room.who(target).removeprefix('the ')}"

    def odds(self, act: Act) -> str:
        if act.action is Action.GRENADE:
            return words.BLAST
        if act.action is Action.BRIBE:
            return percent(BRIBE_CHANCE)
        blow = self.activation.blow(act.intent)
        if self.activation.converts(blow.target):
            return f"{percent(blow.chance)} to win it over"
        prize = "and win" if blow.target.figure.leader else f"for {counted(blow.target.figure.cost, 'point')}"
        if blow.target.side == self.piece.side or self.piece.side == TROOPERS:
            prize = ""
        if blow.damage() >= blow.target.hit_points:
            return f"{percent(blow.chance)} to fell {prize}".strip()
        return f"{words.odds(blow)} of {blow.target.hit_points}"

    def entry(self, act: Act, then: object) -> Entry:
        notes = ["keeping the move"] * (act.action is Action.JAB) + ["provokes"] * bool(self.orders.provoked(act))
        return self.deed(act), ", ".join([self.odds(act), *notes]), then

    def acts(self) -> list[Act]:
        """The best way to each deed. Those that provoke come late, and those that hurt one's own squad last."""
        orders, ours = self.orders, self.room.fight.sides[self.room.mine]
        acts = (act for target in orders.targets for action in Action if (act := orders.attack(action, target)))
        return sorted(acts, key=lambda act: (has(ours, act.target), bool(orders.provoked(act))))

    def provokes(self, act: Act) -> str:
        blows = [f"{self.room.who(blow.attacker)}, {words.odds(blow)}" for _, blow in self.orders.provoked(act)]
        return f"The walk provokes {'; and '.join(blows)}." if blows else ""

    def targets(self) -> str:
        told = []
        for act in self.acts():
            blow = self.activation.blow(act.intent) if act.action in (Action.ATTACK, Action.JAB) else None
            notes = [self.odds(act), *([f"from {name(act.end)}"] if act.path else [])]
            if blow and not self.activation.converts(blow.target):
                notes += [bonus.name for bonus in blow.bonuses] + ["in cover"] * blow.cover
                notes += [f"fells {percent(blow.fells)}"] * (0 < blow.fells < blow.chance - 1e-9)
            told.append(f"{sentence(self.deed(act))[:-1]}: {', '.join(notes)}. {self.provokes(act)}")
        return "\n".join(told) or "Nobody is in reach."

    def ask(self, *more: Choice) -> Ask:
        room, activation, piece = self.room, self.activation, self.piece
        deeds = _paged([self.entry(act, Later(partial(self._strike, act))) for act in self.acts()])
        stay = Choice("end" if activation.rest else "wait", self.orders.ending, activation.duty or None)
        moves = [*self._steps("approach", 1), *self._steps("retreat from", -1)]
        if spots := [one for one in each(activation.reach.within(activation.run)) if not activation.duty]:
            example = min(spots, key=partial(room.ground.distance, piece.square))
            which = f"Which square within {activation.run} of {name(piece.square)}, such as {name(example)}?"
            moves.append(Choice("go to a square", Ask(which, read=lambda typed: self._walk(named(typed.lower())))))
        beside = room.several(activation.reach.adjacent_threats())
        state = f"{room.who(piece)}, {piece.hit_points} hit points{beside and f', beside {beside}'}"
        if activation.rest:
            state = f"{room.who(piece)} may still {listed(['attack'] * bool(deeds) + ['move'] * bool(moves), 'or')}"
        duty = activation.duty and f" Must attack{'' if piece.side == TROOPERS else ' a gawker'}."
        return Ask(sentence(state) + duty, [stay, *deeds, *moves, *more], strict=True, odds=self.targets)

    def _steps(self, verb: str, sign: int) -> list[Choice]:
        """For each figure, the walk that ends nearest to it, or with a `sign` of -1 the furthest safe one."""
        room, activation, here = self.room, self.activation, self.piece.square
        stops, safe, entries = each(activation.stops()), activation.reach.safe(activation.run), list[Entry]()
        enemies = room.fight.enemies(self.piece.side)
        others = room.nearest_first(room.fight.taken ^ 1 << here, here)
        for other in sorted(others, key=lambda one: not has(enemies, one.square)):
            near = room.ground.adjacent[other.square]
            gaps = {stop: sign * (0 if has(near, stop) else room.ground.distance(other.square, stop)) for stop in stops}
            if better := [stop for stop in stops if gaps[stop] < gaps[here]]:
                spot = min((not has(safe, one), gaps[one], room.ground.distance(here, one), one) for one in better)[-1]
                away = f"{room.ground.distance(here, other.square)} away"
                entries.append((room.who(other), away, Later(partial(self._walk, spot))))
        whole = [Choice(f"{verb} {who}", then, listed=False) for who, _, then in entries]
        return [Choice(verb.split()[0], Ask(f"{verb.capitalize()} whom?", _paged(entries))), *whole] if entries else []

    def _warning(self, act: Act, *choices: Choice) -> Ask:
        place = name(act.end) if act.action else self.room.place(act.end, act.square)
        warning = f"That ends on {place}. {self.provokes(act)} {self.room.danger(self.piece, act.end)}"
        choices = Choice("think again", False), Choice("go ahead", act), *choices
        return Ask(warning, choices, strict=True, odds=self.targets)

    def _strike(self, act: Act) -> Act | Ask:
        """The order, after a warning if its walk provokes, or brings more enemies within reach than its target."""
        before, after = (
            {one.square for one in attackers(self.room.fight, self.piece, at)} for at in (act.square, act.end)
        )
        risky = self.orders.provoked(act) or after - before - {act.target}
        return self._warning(act) if risky else act

    def _walk(self, spot: Square) -> Act | Ask:
        """The order, after a warning if there is any danger, or anyone to attack from there."""
        if not self.orders.walk(spot):
            why = "too far, or the way is blocked" if has(self.room.ground.open, spot) else "no place to stand"
            if other := self.room.fight.pieces.get(spot):
                why = f"taken by {self.room.who(other)}"
            walk_from = f"The walk is from {name(self.piece.square)}, up to {self.activation.run} squares"
            raise Illegal(f"{name(spot)} is {why}. {walk_from}, and a diagonal counts as 2.")
        there = Order(self.room, self.piece.square, spot)
        walk, deeds = there.orders.ending, _paged([there.entry(act, act) for act in there.acts()])
        if deeds or there.provokes(walk) or attackers(self.room.fight, self.piece, spot):
            return there._warning(walk, *deeds)
        return walk


class BrawlLines(GameLines):
    def ask(self, frame: Frame) -> Ask:
        room = Room(frame)
        view, coach = room.view, Choice("play for me", FOR_ME, frame.night.coach_refusal or None)

        def order(square: Square) -> Ask:
            return Order(room, square).ask(coach)

        if len(view.activations) == 1:
            return order(next(iter(view.activations)))
        if view.activations:
            entries = []
            for one in sorted(view.activations.values(), key=lambda one: one.piece.side == TROOPERS):
                who, able = room.who(one.piece).removeprefix("your "), "can attack" if one.action_intents() else ""
                entries.append((who, able, Later(partial(order, one.piece.square))))
            return Ask("Who acts?", [*_paged(entries), coach])
        ask = Ask(words.asked(view), [*room.choices(), coach])
        if room.fight.round:
            return ask
        if any(isinstance(event, Placed) and event.piece.side == view.seat for event in view.log):
            return replace(ask, choices=[Choice("quick set-up", Scatter()), *ask.choices])
        return Ask("Ready?", [Choice("quick set-up", Scatter()), Choice("place by hand", ask)])

    def advice(self, frame: Frame) -> str:
        room = Room(frame)
        goal = "Fell figures to score what they are worth, and most points wins."
        if room.fight.leaders:
            them = room.voice.whom(rival(room.mine))
            goal = f"Fell {them} to win, or lead on points after round {room.fight.last_round}."
        return f"{words.stakes(room.view)} {goal} {_ATTACKING} Type squad, look, targets or score at any time."

    def advised(self, frame: Frame, advice: Advice) -> str:
        room, move = Room(frame), advice.best
        if isinstance(move, Place):
            return f"Choose {room.place(move.square)}"
        if not isinstance(move, Act):
            return advice.do
        order = Order(room, move.square)
        steps = [f"go to {name(move.end)}"] * bool(move.path) + ([order.deed(move)] if move.action else [])
        return f"{room.who(order.piece)} should {listed(steps) or 'stay put'}"

    def held(self, frame: Frame) -> tuple[object, str]:
        room = Room(frame)
        return (
            (tuple(room.fight.points.values()), f"making it {room.lead()}")
            if any(room.fight.points.values())
            else (None, "")
        )

    def joined(self, last: str, words: str) -> str:
        """Makes one sentence of a walk and the walker's deed, and of a squad's members."""
        if walk := re.fullmatch(r"(.+) moves? to (\w+)\.", last):
            walker = re.sub(r" on \w+$", f" on {walk[2]}", walk[1])
            if re.match(rf"{re.escape(walker)} (hit|miss|shoot|throw)(?!.*free attack)", words):
                return f"{last[:-1]} and{words.removeprefix(walker)}"
        if (squad := re.match(r"(You have|[^.]+ has) ", last)) and words.startswith(squad[0]):
            return f"{last[:-1].replace(' and ', ', ')} and {words.removeprefix(squad[0])}"
        return ""

    def where(self, frame: Frame) -> str:
        room = Room(frame)
        return f"{room.score()} {room.squad(room.mine)}" if room.fight.round else ""

    def commands(self, frame: Frame) -> dict[str, Command]:
        room = Room(frame)

        def targets(_: str) -> str:
            told = (
                f"{sentence(room.who(one.piece))} {Order(room, square).targets()}"
                for square, one in room.view.activations.items()
            )
            return "\n".join(line.replace("\n", " ") for line in told) or "None of your figures can act just now."

        squad = Command("your figures", lambda _: room.squad(room.mine) or "Your squad is empty.")
        return {
            "squad": squad,
            "hand": squad._replace(about=""),
            "pot": Command("the stake", lambda _: words.stakes(room.view)),
            "look": Command("a figure or a square that you name", room.look),
            "targets": Command("who is in reach, with the odds", targets, gives_odds=True),
            "odds": Command("", targets),
            "score": Command("the round and the points", lambda _: room.score()),
            "table": Command("everyone in the room", lambda _: room.everyone()),
        }


LINES = BrawlLines()
