"""Kessel in lines, where cards have their names in place of marks."""

from dataclasses import replace

from sabacc_tui.description.asking import Ask, Choice, Command, picking
from sabacc_tui.description.lines import CardLines, checked
from sabacc_tui.description.speech import sentence
from sabacc_tui.description.table import MoveChoice
from sabacc_tui.games.kessel import words
from sabacc_tui.games.kessel.choosing import offer
from sabacc_tui.games.kessel.description import describe_table
from sabacc_tui.games.kessel.rules.cards import Deck
from sabacc_tui.games.kessel.rules.steps import Choose, Draw, Keep, Pick, PileMove, Take
from sabacc_tui.games.kessel.rules.tokens import MEANINGS
from sabacc_tui.games.kessel.rules.view import KesselView, Phase
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import counted, listed


class KesselLines(CardLines):
    KINDS = {"t": "token"}

    def lead(self, frame: Frame) -> str:
        view = frame.view
        assert isinstance(view, KesselView)
        *_, lead, advice = (phrase.text for phrase in self.described(frame).prompt)
        if view.drawn:
            old = next(card for card in view.cards if card.deck is view.drawn.deck)
            return f"Keep it in place of your {old.name}? {advice}"
        if view.phase is Phase.MOVE:
            return f"{lead} You have {counted(view.me.stock, 'chip')}."
        return lead if view.phase is Phase.CHOOSE else f"{lead} {advice}"

    def advice(self, frame: Frame) -> str:
        return "" if frame.refusal(Draw(Deck.SAND)) else super().advice(frame)

    def odds(self, frame: Frame) -> str:
        choices = self.described(frame, odds=True).choices
        piles = [one for one in choices if isinstance(one.move, PileMove) and one.detail]
        lines = [f"{self.choice(frame, one).label}: you end with a {one.detail} of the time" for one in piles]
        return "\n".join(map(sentence, [f"As it is: {self.standing(frame) or 'no hand'}", *lines]))

    def ask(self, frame: Frame) -> Ask:
        view = frame.view
        assert isinstance(view, KesselView)
        if view.phase is not Phase.CHOOSE:
            return super().ask(frame)
        choosing = offer(view)
        tokens = [token for token, _ in choosing.offered]
        names = [token.label for token in tokens]
        others = picking("Which?", names, lambda places: checked(frame, Choose.of([tokens[at] for at in places])))
        usual = Choice(f"take {listed(token.label for token in choosing.ticked)}", choosing.move)
        return Ask(
            f"{self.lead(frame)} Type tokens to hear what each does.", [usual, Choice("pick", others)], strict=True
        )

    def choice(self, frame: Frame, choice: MoveChoice) -> Choice:
        view = frame.view
        assert isinstance(view, KesselView)
        match choice.move:
            case Take(deck):
                choice = choice._replace(label=f"Take {listed(card.name for card in view.discards[deck][-1:]) or deck}")
            case Keep():
                choice = choice._replace(label="Keep it")
            case Pick(face) if view.phase is Phase.REVEAL:
                makes = words.hand_name(view.ranking, view.picking(face)).text
                return replace(super().choice(frame, choice), detail=f"for {makes}")
        return super().choice(frame, choice)

    def hand(self, frame: Frame) -> str:
        assert isinstance(frame.view, KesselView)
        return super().hand(frame) + (f" You have drawn a {frame.view.drawn.name}." if frame.view.drawn else "")

    def pots(self, frame: Frame) -> str:
        view = frame.view
        assert isinstance(view, KesselView)
        return f"Prize {view.hand_pot:,}." + (
            f" You have staked {counted(view.me.pot, 'chip')}." if view.playing else ""
        )

    def commands(self, frame: Frame) -> dict[str, Command]:
        view = frame.view
        assert isinstance(view, KesselView)
        held = {token for place in view.places.values() for token in place.tokens} or MEANINGS
        meanings = "\n".join(f"{token.label}: {meaning}" for token, meaning in MEANINGS.items() if token in held)
        return super().commands(frame) | {"tokens": Command("what each token does", lambda _: meanings)}


LINES = KesselLines(describe_table)
