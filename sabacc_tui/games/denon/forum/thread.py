"""A thread: what has been rolled and posted, what comes next, and who won. Field names are keys in its file."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from secrets import randbelow
from typing import Annotated, Literal, Self

from msgspec import Meta

from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.engine.bout import FEWEST_SEATS, MOST_SEATS, Seat, Section, Setup, Status
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Illegal, Play, Roll
from sabacc_tui.games.denon.rules.hand import DenonHand
from sabacc_tui.games.denon.rules.posts import Flash, Holding, Post
from sabacc_tui.games.denon.rules.rounds import CARD_DIE, DEAL_DICE, SHIFT_DIE, SKIFTER_DIE, History, dice_for, lead
from sabacc_tui.games.denon.rules.story import deal_line, lock_line, options_words, round_line
from sabacc_tui.text import capital, clean, listed, signed

SEAT = 1
MOST_OTHERS = 30
SCORE_HELP = "Type one player's name and final score, as in Vex 23, Vex -21 skifter, Vex out, or Red 5: 20."

_DEALT_FOR = ("your Core Value", "your first Special", "your second Special")
_ROLLED_FOR = {CARD_DIE: "the card", SKIFTER_DIE: "the Skifter", SHIFT_DIE: "the shift"}
_SCORE = re.compile(
    r"(?:final score for )?(?P<name>[^,:]+?)(?P<colon>\s*:\s*|[\s,]+)"
    r"(?:(?P<net>[-+−–]?[0-9]{1,3})(?P<skifter>[\s,]+(?:with )?(?:a )?skifter)?"
    r"|(?:is )?(?:out|caught|bombed(?: out)?))\.?",
    re.IGNORECASE,
)
# Unless a colon ends it, a name with one of these in it is more likely a score that would be misread.
_NOT_A_NAME = re.compile(r"(?:^|\s)(?:[-+−–]?[0-9]+|[-+−–]|skifter|out|caught|bombed)(?:\s|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Finish:
    """How a player's hand ended. One who was caught by the dice or bombed out has no net score."""

    name: str
    net: int | None = None
    skifter: bool = False

    @property
    def standing(self) -> Holding | None:
        held = Holding(self.net or 0, skifter=self.skifter)
        return held if self.net is not None and held.in_range else None

    def __str__(self) -> str:
        if not (held := self.standing):
            return f"{self.name}: {'out' if self.net is None else f'{signed(self.net)}, bombed out'}"
        return f"{self.name}: {signed(held.net)}{', with a Skifter' if self.skifter else ''}"


@dataclass(frozen=True)
class Thread:
    name: str
    # What tells it from the character's other threads.
    topic: str = ""
    # Only the chances of winning depend on this.
    players: Annotated[int, Meta(ge=FEWEST_SEATS, le=MOST_SEATS)] = 4
    markup: Literal["markdown", "bbcode"] = "bbcode"
    # The character's own rolls and posts, as a record words them.
    steps: tuple[str, ...] = ()
    others: Annotated[tuple[Finish, ...], Meta(max_length=MOST_OTHERS)] = ()

    @property
    def title(self) -> str:
        return f"{self.name}: {self.topic}" if self.topic else self.name

    @cached_property
    def hand(self) -> DenonHand:
        """The steps played by the game's own rules, or `Illegal`. The other seats are unseen stand-ins."""
        rules = HouseRules()
        seats = (Seat(self.name, rules.starting_credits),) * self.players
        hand = DenonHand(Setup("denon", seats, self.players, rules.starting_ante, rules))
        hand.apply(Play(self.players, Ante(rules.starting_ante)))
        for step in map(hand.parse, self.steps):
            if (isinstance(step, Play) and step.seat != SEAT) or SEAT in hand.done:
                raise Illegal(f"`{step}` isn't one of seat {SEAT}'s rolls or posts.")
            hand.apply(step)
            while (chance := hand.chance()) and chance.seat != SEAT:
                hand.apply(Roll(1))
        return hand

    @property
    def history(self) -> History | None:
        return self.hand.histories.get(SEAT)

    @property
    def done(self) -> bool:
        return bool(self.history and self.history.done)

    @property
    def pending(self) -> Post | None:
        """The post whose dice are being rolled."""
        moves = [step.move for step in self.hand.steps if isinstance(step, Play)]
        return moves[-1] if self.hand.chance() and isinstance(moves[-1], Post) else None

    @property
    def dice(self) -> list[tuple[int, str, int]]:
        """The dice that are being rolled: each one's sides, what it is for, and its face, or 0 if it is to come."""
        if not self.hand.chance():
            return []
        if post := self.pending:
            dice = [(sides, _ROLLED_FOR[sides]) for sides in dice_for(post)]
        else:
            dice = list(zip(DEAL_DICE, _DEALT_FOR, strict=True))
        faces: list[int] = []
        for step in self.hand.steps:
            faces = [*faces, step.face] if isinstance(step, Roll) else []
        return [(*die, face) for die, face in zip(dice, [*faces, 0, 0, 0], strict=False)]

    @property
    def stage(self) -> str:
        """What there is to do next."""
        if to_roll := [(sides, use) for sides, use, face in self.dice if not face]:
            return "Roll a d{} for {}.".format(*to_roll[0])
        if not self.done:
            return f"Write your {'Flash' if self.hand.view(SEAT).flashing else 'Thunder'} post."
        return self.verdict[-1] if self.others else "Add the others' final scores, to see who won."

    def _with(self, step: Play | Roll) -> Self:
        if reason := self.hand.refusal(step):
            raise Illegal(reason)
        return replace(self, steps=(*self.steps, str(step)))

    def posting(self, post: Post) -> Self:
        return self._with(Play(SEAT, post))

    def rolling(self, typed: str) -> Self:
        """The thread after one roll or several, such as "12, 1, 5". If any is wrong, none is taken."""
        faces, thread = typed.replace(",", " ").split(), self
        if not (faces and all(re.fullmatch("[0-9]{1,4}", face) for face in faces)):
            raise Illegal("Type the number that the die shows, such as 4.")
        for face in faces:
            if not thread.hand.chance():
                raise Illegal("That is more rolls than are due.")
            thread = thread._with(Roll(int(face)))
        return thread

    def rolled_here(self) -> Self:
        chance = self.hand.chance()
        assert chance
        return self._with(Roll(randbelow(chance.ways) + 1))

    def scoring(self, typed: str) -> Self:
        """The thread with another player's final score, in place of any that they had."""
        if not ((found := _SCORE.fullmatch(typed.strip())) and (name := clean(found["name"]))):
            raise Illegal(SCORE_HELP)
        if _NOT_A_NAME.search(name) and ":" not in found["colon"]:
            raise Illegal(SCORE_HELP)
        net = int(re.sub("[−–]", "-", found["net"])) if found["net"] else None
        if name.casefold() == self.name.casefold():
            raise Illegal("That is your own character, whose score is known. Type another player's.")
        if len(self.others) == MOST_OTHERS:
            raise Illegal(f"A thread keeps {MOST_OTHERS} scores. Take one back first.")
        return replace(self, others=(*self.others, Finish(name, net, bool(found["skifter"]))))

    def taken_back(self) -> Self:
        return replace(self, others=self.others[:-1]) if self.others else replace(self, steps=self.steps[:-1])

    @property
    def finishes(self) -> list[Finish]:
        assert self.history
        latest = {one.name.casefold(): one for one in self.others}
        held, still_in = self.history.holding, self.history.status is Status.IN
        return [Finish(self.name, held.net if still_in else None, held.skifter), *latest.values()]

    @property
    def verdict(self) -> list[str]:
        """Who is caught on a tie, and then who has won."""
        finishes = self.finishes
        standing = {place: held for place, one in enumerate(finishes) if (held := one.standing)}
        leaders, exposed = lead(standing)
        lines = [f"The tie exposes {finishes[place].name}'s Skifter: caught!" for place in exposed]
        if not leaders:
            return [*lines, "Nobody is left standing, so nobody wins."]
        names, net = listed(finishes[place].name for place in leaders), standing[leaders[0]].net
        if len(leaders) > 1:
            return [*lines, f"{names} tie at {abs(net)}, and split the pot."]
        return [*lines, f"{names} wins with {signed(net)}."]

    @property
    def post(self) -> list[Section]:
        """What there is to paste now: a round's post while its dice are due, and at last the result."""
        history, post = self.history, self.pending
        if not history or not (post or history.done):
            return []
        so_far = round_line(history.rounds[-1]) if history.rounds else deal_line(history)
        if post:
            rolls = listed(f"a d{sides} for {use}" for sides, use, _ in self.dice)
            lock = [lock_line(post)] if isinstance(post, Flash) else []
            lines = [so_far, *lock, f"Options: {options_words(post)}.", f"To roll: {rolls}."]
            return [Section(f"{self.name}: {type(post).__name__} Round", lines)]
        last = history.rounds[-1]
        if last.rolls():
            title, lines = "result", [so_far]
        else:
            # With no dice to wait for, the Thunder post is also the result.
            title, lines = "Thunder Round", [round_line(history.rounds[0]), "Options: none."]
        mine, *others = self.finishes
        final = f"Final score for {mine}." if mine.standing else f"{capital(last.status.value)}, and out."
        outcome = [Section("Outcome", [*map(str, (mine, *others)), *self.verdict])] if others else []
        return [Section(f"{self.name}: {title}", [*lines, final]), *outcome]
