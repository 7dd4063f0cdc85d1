"""A finished hand as a forum post."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules.posts import Flash, Holding
from sabacc_tui.games.denon.rules.rounds import DEAL_DICE, History, deal
from sabacc_tui.games.denon.rules.view import DenonView
from sabacc_tui.text import signed


class Markup(NamedTuple):
    suffix: str
    escape: Callable[[str], str]
    bold: str
    item: str
    items: str


MARKUPS = {
    "Markdown": Markup("md", lambda name: re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", name), "**{}**", "- {}", "\n{}"),
    # BBCode has no escape that every forum honours, so brackets become their full-width twins.
    "BBCode": Markup(
        "txt",
        lambda name: name.translate(str.maketrans("[]<>", "［］＜＞")),
        "[b]{}[/b]",
        "[*]{}",
        "[list]\n{}\n[/list]",
    ),
}


def _held(holding: Holding) -> str:
    return f"{holding}. Net score {signed(holding.net)}."


def _rounds(history: History) -> list[str]:
    rolls = ", ".join(f"d{sides} = {face}" for sides, face in zip(DEAL_DICE, history.dealt, strict=True))
    lines = [f"Deal: {rolls}. {_held(deal(history.dealt))}"]
    for played in history.rounds:
        post = played.post
        lock = f"InterField: {post.locked}. " if isinstance(post, Flash) else ""
        rolls = ", ".join(f"d{sides} = {face} ({what})" for sides, face, what in played.rolls())
        lines.append(f"{played.name} Round: {lock}{rolls or 'No rolls'}. {_held(played.after)}")
    return lines


def forum_post(view: DenonView, markup: Markup) -> str:
    assert view.result
    blocks = [markup.bold.format(f"Sabacc, Denon Rules: hand {view.setup.hand}, stake {view.stake}")]
    for seat in view.order:
        history, ending = view.shown[seat], view.result.seats[seat]
        tie = " (the tie exposed a Skifter)" if ending.status is Status.CAUGHT and history.status is Status.IN else ""
        title = markup.bold.format(f"{markup.escape(view.setup.names[seat])}: {ending.summary}{tie}")
        blocks.append(f"{title}\n" + markup.items.format("\n".join(map(markup.item.format, _rounds(history)))))
    return "\n\n".join(blocks) + "\n"
