"""A game's help pages, read out one at a time."""

import re
from collections.abc import Mapping, Sequence

from sabacc_tui.description.asking import Ask, Choice
from sabacc_tui.description.speech import sentence
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.plain.console import Console

# The pages show what a suit or a card looks like beside its name, and a token's short name after its meaning.
_MARK = re.compile(r", marked [★✕]| ?\(?[▲▼●■◆✶]\)?| \?(?=:)|(?<=\.) \(\w+\+?\)$")
# A term this short, or one of these, is a key on the screens.
_LONGEST_KEY, _KEYS = 1, ("space", "tab", "enter")
_OF_THE_SCREEN = ("Keys", "Map")


async def read_rules_aloud(console: Console, game: str, rules: HouseRules) -> None:
    from sabacc_tui.ui.play.layout import ui_of

    pages = ui_of(game).help_pages(rules)
    await read_aloud(console, {title: page for title, page in pages.items() if title not in _OF_THE_SCREEN})


async def read_aloud(console: Console, pages: Mapping[str, Sequence[object]]) -> None:
    ask, again = (
        Ask("Read which page? Enter lists them, and back returns.", [Choice(title, title) for title in pages]),
        False,
    )
    while title := await console.ask(ask, briefly=again):
        again = True
        for block in pages[title]:
            if isinstance(block, str):
                console.say(sentence(_MARK.sub("", block.removeprefix("# "))))
            elif (
                isinstance(block, tuple)
                and (len(block[0]) > _LONGEST_KEY or block[0].isdigit())
                and block[0] not in _KEYS
            ):
                console.say(sentence(_MARK.sub("", f"{block[0]}: {block[1]}")))
    console.say(str(console.asking or ""))
