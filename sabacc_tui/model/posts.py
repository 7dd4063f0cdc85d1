"""A bout's story, and any such text as a post in a forum's markup."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bout import Event, Section, Setup, View
from sabacc_tui.engine.voice import Voice
from sabacc_tui.text import listed

# Marks that format anywhere, marks that make a link or an emoji when joined to what follows, and a list's beginning.
_MARKDOWN = re.compile(r"[\\`*_\[\]{}<>~|#&@$^]|[:=](?=\S)|\.(?=[^\W\d])|^[-+](?!\d)")
# BBCode has no escape that every forum honours, so brackets become their full-width twins.
_BRACKETS = str.maketrans("[]<>", "［］＜＞")


class Markup(NamedTuple):
    name: str
    suffix: str
    escape: Callable[[str], str]
    bold: str
    item: str
    items: str

    def post(self, sections: Iterable[Section]) -> str:
        """Every word is escaped, since a name can stand anywhere in a sentence."""
        blocks = []
        for title, lines in sections:
            items = "\n".join(self.item.format(self.escape(line)) for line in lines)
            blocks.append(self.bold.format(self.escape(title)) + (self.items.format(items) if lines else ""))
        return "\n\n".join(blocks) + "\n"


def _escape_markdown(text: str) -> str:
    return re.sub(r"^(\d+)([.)])(?= )", r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text))


MARKUPS = {
    "markdown": Markup("Markdown", "md", _escape_markdown, "**{}**", "- {}", "\n\n{}"),
    "bbcode": Markup(
        "BBCode", "txt", lambda text: text.translate(_BRACKETS), "[b]{}[/b]", "[*]{}", "\n[list]\n{}\n[/list]"
    ),
}


def heading(setup: Setup) -> str:
    game = GAMES[setup.game]
    return f"{game.title}, {f'at {setup.venue.name}' if setup.venue else f'{game.bout} {setup.hand}'}"


def told(view: View, events: Iterable[Event]) -> list[str]:
    """A sentence for each event, and one for where that leaves the bout."""
    voice = Voice(view.setup.names)
    lines = [line for event in events if (line := event.tell(voice))]
    if not view.result:
        return [*lines, f"Waiting for {listed(map(voice.who, view.waiting_for)) or 'chance'}."]
    credits = (f"{voice.who(seat)} {ending.credits}" for seat, ending in view.result.seats.items())
    pot = f" Sabacc pot: {view.result.sabacc_pot}." if GAMES[view.setup.game].mixes else ""
    return [*lines, f"Credits: {', '.join(credits)}.{pot}"]


def story(view: View, events: Sequence[Event] | None = None) -> list[Section]:
    """A bout as its view's seat saw it, or from these events."""
    seen_by = f", as {view.setup.names[view.seat]} saw it" if view.seat else ""
    return view.own_story() or [Section(heading(view.setup) + seen_by, told(view, events or view.log))]
