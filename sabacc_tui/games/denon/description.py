"""The Denon table as plain data. A post is put together in a draft, so it lists no choices."""

from sabacc_tui.cardkit.stakes import SABACC, Awarded
from sabacc_tui.description.table import (
    FACE_DOWN,
    CardDescription,
    HandDescription,
    Motion,
    Notice,
    Phrase,
    PotDescription,
    SeatDescription,
    ShowdownDescription,
    ShownHand,
    TableDescription,
    Tone,
    Transfer,
    VerdictLine,
)
from sabacc_tui.description.viewpoint import Viewpoint, asking
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.posts import Holding
from sabacc_tui.games.denon.rules.rounds import DEAL_DICE
from sabacc_tui.games.denon.rules.view import DenonView
from sabacc_tui.games.denon.words import ADVICE
from sabacc_tui.text import signed

_POT, _AIM = "Pot", "Finish nearest to 23 or -23."
_OUT = {Status.BOMBED: "Beyond 23: you have bombed.", Status.CAUGHT: "Your Skifter was seen: you are out."}


def describe_table(at: Viewpoint[DenonView]) -> TableDescription:
    view, seats = at.view, {seat: _seat(at, seat) for seat in at.view.setup.names}
    all_done, this_round = len(view.done) == len(view.order), "Flash Round" if view.flashing else "Thunder Round"
    phase = this_round if view.history and not view.history.done else ""
    status = (
        f"Hand {view.setup.hand}",
        "Outcome" if all_done else phase,
        f"Pot {view.pot:,}" if view.pot else "",
        "Denon",
    )
    rivals = set(view.order) - {view.seat}
    ready = Phrase(_AIM, Tone.QUIET, brief=f"{len(rivals & view.done)} of {len(rivals)} ready")
    advice = "Tap what to lock: a shift erases the rest." if view.flashing else ADVICE[False]
    return TableDescription(
        status=[Phrase(part) for part in status if part],
        seats=seats,
        middle=[PotDescription(_POT, view.pot, view.stake or 1), Notice([ready])],
        hand=_hand(view),
        prompt=asking(f"{this_round}.", advice),
        showdown=_showdown(at, seats, all_done),
        motion=_motion(at),
    )


def _cards(held: Holding) -> list[CardDescription]:
    core = CardDescription(f"Core Value {held.core}", held.core)
    return [core, *(CardDescription(special.title, special) for special in held.specials)]


def _seat(at: Viewpoint[DenonView], seat: int) -> SeatDescription:
    view = at.view
    if seat in view.shown:
        hand = shown_hand(view, seat)
        score, fate = f"★ {hand.score}" if view.statuses[seat] is Status.WON else hand.score, hand.words
        brief = f"{score} out" if fate.tone is Tone.BAD else score
        if view.statuses[seat] is Status.CAUGHT:
            brief = fate.text
        return at.seat(seat, hand.cards, Phrase(f"{score} {fate.text}".strip(), fate.tone, brief))
    if seat not in view.order:
        return at.seat(seat, [], Phrase("broke", Tone.QUIET), out=True)
    if not view.stake:
        return at.seat(seat, [], Phrase())
    caption = Phrase("ready") if seat in view.done else Phrase("rolling", Tone.QUIET)
    return at.seat(seat, [FACE_DOWN] * len(DEAL_DICE), caption)


def _hand(view: DenonView) -> HandDescription:
    if not view.history:
        return HandDescription()
    held, status = view.history.holding, view.history.status
    tone = Tone.NOTABLE if held.in_range and status is Status.IN else Tone.BAD
    return HandDescription(_cards(held), held.net, Phrase(_OUT.get(status, "You are ready."), tone), SABACC)


def shown_hand(view: DenonView, seat: int) -> ShownHand:
    held, status = view.shown[seat].holding, view.statuses[seat]
    words = Phrase("wins", Tone.NOTABLE) if status is Status.WON else Phrase()
    return ShownHand(seat, _cards(held), signed(held.net), Phrase(status, Tone.BAD) if status in _OUT else words)


def _showdown(at: Viewpoint[DenonView], seats: dict[int, SeatDescription], all_done: bool) -> ShowdownDescription:
    view = at.view
    winners = [seat for seat in view.shown if view.statuses[seat] is Status.WON]
    latest = [event.seat for event in view.log if isinstance(event, events.Shown | events.Exposed)]
    seat = view.seat if view.seat in winners else next(reversed(winners or latest), None)
    title = Phrase("Outcome" if all_done else "Denon")
    if winners:
        title = at.winners_title(at.awards[0].shares)
    elif view.result:
        title = Phrase("No winner", Tone.QUIET)
    news = [event for event in view.log if isinstance(event, events.Exposed | events.StakesBack)]
    verdict = at.verdict() or [VerdictLine(Phrase(event.tell(at.voice), Tone.BAD)) for event in news[-1:]]
    if not seat:
        waiting = "Everyone rolls in secret." if view.stake else _AIM
        verdict = [VerdictLine(Phrase("Worst hand first." if all_done else waiting, Tone.QUIET))]
    return ShowdownDescription(seats, title, shown_hand(view, seat) if seat else None, winners, verdict)


def _motion(at: Viewpoint[DenonView]) -> Motion:
    match at.frame.event:
        case events.Done(seat):
            return Motion(rattling=seat)
        case events.Shown(seat):
            return Motion(turning=shown_hand(at.view, seat))
        case Awarded(shares=shares):
            return Motion([Transfer(_POT, seat, share) for seat, share in shares.items()])
    return Motion()
