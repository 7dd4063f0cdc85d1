"""A hand in the words that a forum thread uses."""

from collections.abc import Mapping, Sequence

from sabacc_tui.engine.bout import Ending, Section, Setup, Status
from sabacc_tui.games.denon.rules.posts import Flash, Holding, Post
from sabacc_tui.games.denon.rules.rounds import DEAL_DICE, History, Round, deal
from sabacc_tui.text import listed, signed

_CARDS = {"core": "a card for the Core Value", "special": "a card for one more Special"}


def _held(holding: Holding) -> str:
    return f"{holding}. Net score {signed(holding.net)}."


def deal_line(history: History) -> str:
    rolls = ", ".join(f"d{sides} = {face}" for sides, face in zip(DEAL_DICE, history.dealt, strict=True))
    return f"Deal: {rolls}. {_held(deal(history.dealt))}"


def lock_line(post: Flash) -> str:
    return f"InterField: {post.locked if post.core or post.specials else 'nothing'}."


def options_words(post: Post) -> str:
    options = [_CARDS.get(post.card, ""), f"a {post.skifter:+} Skifter" if post.skifter else ""]
    return listed(filter(None, options)) or "none"


def round_line(played: Round) -> str:
    lock = f"{lock_line(played.post)} " if isinstance(played.post, Flash) else ""
    rolls = ", ".join(f"d{sides} = {face} ({what})" for sides, face, what in played.rolls())
    return f"{played.name} Round: {lock}{rolls or 'No rolls'}. {_held(played.after)}"


def seat_by_seat(
    setup: Setup, stake: int, order: Sequence[int], shown: Mapping[int, History], endings: Mapping[int, Ending]
) -> list[Section]:
    sections = [Section(f"Sabacc, Denon Rules: hand {setup.hand}, stake {stake}", ())]
    for seat in order:
        history, ending = shown[seat], endings[seat]
        tie = " (the tie exposed a Skifter)" if ending.status is Status.CAUGHT and history.status is Status.IN else ""
        lines = [deal_line(history), *map(round_line, history.rounds)]
        sections.append(Section(f"{setup.names[seat]}: {ending.summary}{tie}", lines))
    return sections
