"""Denon Rules in lines: a post is put together by a few short questions."""

from dataclasses import replace
from functools import partial

from sabacc_tui.description.asking import Ask, Choice
from sabacc_tui.description.lines import CardLines
from sabacc_tui.description.speech import sentence
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.games.denon.description import describe_table
from sabacc_tui.games.denon.rules.posts import Flash, Holding, Post, Thunder
from sabacc_tui.games.denon.rules.story import options_words
from sabacc_tui.games.denon.rules.view import OPTIONS, DenonView, lockable
from sabacc_tui.games.denon.words import ADVICE, SKIFTER_RISK
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import listed, percent


class DenonLines(CardLines):
    def advice(self, frame: Frame) -> str:
        assert isinstance(frame.view, DenonView)
        return f"{ADVICE[True]} {SKIFTER_RISK}" if frame.view.flashing else ""

    def held(self, frame: Frame) -> tuple[object, str]:
        """Adds nothing, since each of the player's events gives the net score."""
        return None, ""

    def standing(self, frame: Frame) -> str:
        return "" if frame.view.my_move else super().standing(frame).lower()

    def ask(self, frame: Frame) -> Ask:
        view = frame.view
        assert isinstance(view, DenonView) and view.history
        if not view.flashing:
            return _options(frame, Thunder(), self.lead(frame))
        held = view.history.holding
        locks = {"everything": Flash(core=held.core, specials=held.specials), "nothing": Flash()}
        choices = [Choice(f"lock {name}", _options(frame, post)) for name, post in locks.items()]
        some = Ask(f"Lock how much of your Core Value? 0 to {held.core}.", read=partial(_specials, frame, held))
        odds = partial(_odds, frame, {f"Locking {name}, with no options": post for name, post in locks.items()})
        return Ask(self.lead(frame), [*choices, Choice("lock some", some)], odds=odds)


def _specials(frame: Frame, held: Holding, typed: str) -> Ask:
    if typed not in map(str, range(held.core + 1)):
        raise Illegal(f"Type a number from 0 to {held.core}.")
    names = {listed(one.title for one in pick) or "neither": pick for pick in lockable(held)}
    return Ask(
        "Lock which Specials?",
        [Choice(name, _options(frame, Flash(core=int(typed), specials=pick))) for name, pick in names.items()],
    )


def _options(frame: Frame, post: Post, words: str = "Options?") -> Ask:
    posts = {options_words(one): one for one in (replace(post, card=card, skifter=by) for card, by in OPTIONS)}
    choices, odds = [Choice(name, one) for name, one in posts.items()], partial(_odds, frame, posts)
    cheating = Ask("Which?", [choice for choice in choices if choice.then.skifter], odds=odds)
    return Ask(words, [*(one for one in choices if not one.then.skifter), Choice("a Skifter", cheating)], odds=odds)


def _odds(frame: Frame, posts: dict[str, Post]) -> str:
    from sabacc_tui.games.denon.bots.coach import plain_odds, prospects

    assert isinstance(frame.view, DenonView)
    lines, coached = [], not frame.night.coach_refusal
    for name, post in posts.items():
        odds = (prospects if coached else plain_odds)(frame.view, post)
        chances = {"win": odds.pot, "Sabacc": odds.sabacc, "bomb": odds.bomb, "caught": odds.caught + odds.tie}
        figures = ", ".join(f"{fate} {percent(chance)}" for fate, chance in chances.items() if chance)
        lines.append(sentence(f"{name}: {figures or 'no risk'}"))
    return "\n".join(lines)


LINES = DenonLines(describe_table)
