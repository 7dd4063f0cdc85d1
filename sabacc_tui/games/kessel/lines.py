"""Kessel in lines, where cards have their names in place of marks."""

from sabacc_tui.description.asking import Ask, Choice, Command, picking
from sabacc_tui.description.lines import CardLines, checked
from sabacc_tui.description.table import MoveChoice
from sabacc_tui.games.kessel import words
from sabacc_tui.games.kessel.choosing import offer
from sabacc_tui.games.kessel.description import describe_table
from sabacc_tui.games.kessel.rules.steps import Choose, Keep, Pick, Take
from sabacc_tui.games.kessel.rules.tokens import MEANINGS
from sabacc_tui.games.kessel.rules.view import KesselView, Phase
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import counted, listed


class KesselLines(CardLines):
    KINDS = {"t": "token"}

    def lead(self, frame: Frame) -> str:
        view = frame.view
        assert isinstance(view, KesselView)
        if view.drawn:
            return self.described(frame).prompt[-1].text
        lead = self.described(frame).prompt[-2].text
        return f"{lead} {counted(view.me.stock, 'chip')}." if view.phase is Phase.MOVE else lead

    def advice(self, frame: Frame) -> str:
        assert isinstance(frame.view, KesselView)
        return "" if frame.view.drawn or frame.view.phase is Phase.CHOOSE else super().advice(frame)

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
                choice = choice._replace(
                    label=f"{choice.label}, for {words.hand_name(view.ranking, view.picking(face)).text}"
                )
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
