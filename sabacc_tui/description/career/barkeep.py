"""What a visit's table teaches: a cantina's tips, and each thing that a first run brings in."""

from typing import NamedTuple

from sabacc_tui.career.file import Career
from sabacc_tui.career.frames import VisitFrame
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.tricks import SECOND_DEAL
from sabacc_tui.career.visit import (
    Visit,
)

BARKEEP = "A word from the barkeep"


class Pointers(NamedTuple):
    """The part of each lesson that depends on how the game is being played."""

    stacks: str
    # With {how}, for how the player's trick is used.
    tricks: str
    accuse: str


class Barkeep:
    def __init__(self, terms: Terms, career: Career, resumed: bool, pointers: Pointers) -> None:
        visit = career.visit
        assert visit
        # A cantina teaches until its champion has once been beaten.
        self._tips = () if visit.takings or terms.cantina.key in career.shelf.backs else terms.cantina.tips
        self._taught = visit.save.night.hands if resumed else -1
        self._lessons = _lessons(terms, visit, pointers)

    def about_charms(self) -> str:
        return self._lessons.pop("charms", "")

    def next_word(self, frame: VisitFrame) -> str:
        night = frame.night
        if night.between:
            return ""
        if self._taught < night.hands < len(self._tips):
            self._taught = night.hands
            return self._tips[night.hands]
        due = {
            "stacks": bool(night.cap),
            "accusing": bool(frame.gestures) and not frame.accusing_refusal,
            "tricks": any(not held.refusal for held in frame.tricks),
        }
        return self._lessons.pop(next((topic for topic in self._lessons if due.get(topic)), ""), "")


def _lessons(terms: Terms, visit: Visit, pointers: Pointers) -> dict[str, str]:
    """What a first run has yet to teach, by topic."""
    run, cheating, champion = terms.run, visit.cheating, terms.cantina.champion.name
    earlier = [dealing.words for dealing in run.dealings if dealing.after < len(run.stops)]
    known = {
        "stacks": visit.save.night.hands or any(stop.duel_hands for stop in run.stops),
        "tricks": cheating.rolls or any(stop.tricks for stop in run.stops),
        "accusing": cheating.accused or any(stop.cheated for stop in run.stops),
        "charms": cheating.house_paid
        or any(words.endswith(charm.name) for words in earlier for charm in terms.charms if charm.pays),
    }
    how = "Arm it, then draw or roll." if SECOND_DEAL in terms.tricks else "Use it before you move."
    lessons = {
        "stacks": pointers.stacks,
        "tricks": pointers.tricks.format(how=how),
        "accusing": f"That may be a habit, or {champion}'s tell for cheating. You can accuse once, {pointers.accuse}.",
        "charms": "Charms work by themselves, and add up.",
    }
    return {topic: words for topic, words in lessons.items() if run.first and not known[topic]}
