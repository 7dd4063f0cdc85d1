"""What a player is told at a visit's table: the side goals, their tricks, accusing and challenging."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sabacc_tui.career import progress
from sabacc_tui.career.cantina import Goal
from sabacc_tui.career.cheating import LuckOption, Offer, UseTrick
from sabacc_tui.career.frames import HeldTrick, VisitFrame
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.tricks import COOLING, FINE, PICKS, SECOND_DEAL, SLANDER, SLANDER_FINE
from sabacc_tui.career.visit import (
    PLAYER,
    SWING,
    Visit,
    counts_of,
    is_one_bout,
)
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.career.duel import duel_antes, duel_rules, tell_words
from sabacc_tui.description.table import DiceDescription, Phrase, TableDescription, Tone
from sabacc_tui.table.frames import NightView
from sabacc_tui.text import counted, listed

SLEEVE_WARNING = "If it has left the deck, you are caught."


class Goals:
    """The visit's side goals, judged from what the player has been shown."""

    def __init__(self, terms: Terms, visit: Visit) -> None:
        self.goals, self.takings = terms.cantina.goals, visit.takings
        self._met_before = terms.run.goals_met(terms.cantina.key)

    def met(self, night: NightView) -> list[Goal]:
        counts, over = counts_of(night.player(PLAYER), self.takings), bool(self.takings and night.ended)
        return [goal for goal in self.goals if goal.trophy in self._met_before or goal.is_met(counts, over)]

    def lines(self, night: NightView) -> Iterator[tuple[bool, str]]:
        """Whether each is met, and how it stands."""
        counts, met = counts_of(night.player(PLAYER), self.takings), self.met(night)
        for goal in self.goals:
            so_far = f" ({counts.get(goal.tally, 0):,} so far)" if goal.least > 1 or goal.most is not None else ""
            pay = f", +{goal.pays:,}" if goal.pays else ""
            yield (True, f"{goal.words}: done") if goal in met else (False, f"{goal.words}{so_far}{pay}")

    def newly_met(self, before: NightView, night: NightView) -> list[Goal]:
        return [goal for goal in self.met(night) if goal not in self.met(before)]


def aim_words(terms: Terms) -> str:
    cantina, prize = terms.cantina, "ship" if terms.is_final else "marker"
    lines = [f"Beat {terms.cantina.champion.name} in the duel to win the {prize}. {duel_rules(cantina)}\n"]
    if cantina.twist:
        lines.append("{}: {}\n".format(*cantina.twist))
    return "\n".join(lines)


def _about(terms: Terms, held: HeldTrick) -> str:
    if held.cards and held.usable:
        return f"{listed(card.title for card in held.cards)}. {held.refusal or ''}".strip()
    if held.trick is SECOND_DEAL and not held.refusal:
        return f"Your next card or die is your pick of {PICKS + terms.extra_picks}."
    return held.refusal or held.trick.about


def tricks_words(terms: Terms, frame: VisitFrame) -> str:
    alibi = f" You have {counted(frame.alibis, 'alibi')}." if frame.alibis else ""
    pay = f"pay {frame.fine:,} and " if frame.fine else ""
    lines = [f"If caught, you {pay}lose that trick for this visit.{alibi}\n"]
    lines += [
        f"{held.trick.name} (+{terms.stir(held.trick)} suspicion): {_about(terms, held)}" for held in frame.tricks
    ]
    return "\n".join([*lines, f"\nA hand with no trick takes {COOLING} off suspicion."])


def trick_moves(frame: VisitFrame) -> dict[UseTrick, str]:
    """Those that can be made now, with their labels."""
    return {
        UseTrick(trick.key): f"Call off the {trick.name}" if armed else f"{trick.name}: {frame.suspicion}% caught"
        for trick, refusal, _, armed, _ in frame.tricks
        if not refusal
    }


def printed_on_dice(table: TableDescription) -> Sequence[Sequence[Phrase]]:
    return next((piece.printed for piece in table.middle if isinstance(piece, DiceDescription)), ())


def faces_of(option: LuckOption, table: TableDescription) -> list[str]:
    printed = printed_on_dice(table)
    return [printed[at][face - 1].text if printed else str(face) for at, (face, _) in enumerate(option.dice)]


def as_printed(offer: Offer, table: TableDescription) -> Offer:
    """The offer, with dice called by what is printed on them."""
    if not (printed_on_dice(table) and offer.options[0].dice):
        return offer
    seen, options = faces_of(offer.options[0], table), list(offer.options)
    for place, option in enumerate(options):
        if (die := option.changed) is not None:
            options[place] = replace(option, label=f"Flip the {seen[die]} to {faces_of(option, table)[die]}")
    return Offer(offer.trick, f"You see {listed(seen)}, just before the others do.", options)


def gesture_words(terms: Terms, frame: VisitFrame, gestures: Sequence[str]) -> str:
    champion = terms.cantina.champion.name
    return f"{champion} {frame.tell}: the tell!" if frame.tell in gestures else f"{champion} {listed(gestures)}"


def accusing_words(terms: Terms, frame: VisitFrame) -> str:
    name, trick = terms.cantina.champion.name, terms.champions_trick
    assert trick
    seen = f"In this hand, {name} {listed(frame.gestures)}." if frame.gestures else "You have seen nothing odd."
    paid = "" if is_one_bout(terms.cantina) else f"you are paid {FINE * frame.view.setup.ante:,} and "
    pay = f"you pay {SLANDER_FINE * frame.view.setup.ante:,} and " if paid else ""
    return (
        f"{seen} {tell_words(terms)}\n\n"
        f"If {name} has used the {trick.name} in this hand, {paid}the cheating stops. "
        f"If not, {pay}your suspicion rises by {SLANDER}. You can accuse only once."
    )


def antes_now(terms: Terms, frame: VisitFrame) -> str:
    """The duel's stacks, if the player were to challenge now."""
    me = frame.night.player(PLAYER)
    if frame.in_duel or is_one_bout(terms.cantina):
        return ""
    return "{} antes v {}".format(*duel_antes(terms, me.bought, me.credits))


def challenge_words(terms: Terms, frame: VisitFrame) -> str:
    night, suspicion = frame.night, frame.suspicion
    left = counted(night.length - night.hands, f"more {GAMES[night.game].bout}")
    words = f"You leave the open table with {night.player(PLAYER).credits:,}, and pass up {left}."
    if antes := antes_now(terms, frame):
        words += f" The duel would be {antes}. Each tenth of the buy-in that you win or lose here is an ante"
        words += f", up to {SWING}."
    if suspicion:
        words += f" Suspicion of {suspicion}% follows you into the duel."
    return words


def furniture_words(terms: Terms) -> str:
    return f"If you lose, the furniture is {progress.furniture_at(terms.cantina):,} more."


def closing_words(terms: Terms, frame: VisitFrame) -> Phrase:
    champion, credits = terms.cantina.champion.name, frame.night.player(PLAYER).credits
    if not credits:
        return Phrase(f"{champion} wins the duel." if frame.in_duel else "You are cleaned out: no duel.", Tone.BAD)
    if frame.in_duel:
        return Phrase(f"You have beaten {champion}!", Tone.GOOD)
    return Phrase(f"The open table breaks up, and you have {credits:,}.", Tone.NOTABLE)
