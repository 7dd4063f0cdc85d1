"""The pages: each sheet's fronts and then its backs, and last the rules, where they can't upset that pairing."""

from collections.abc import Sequence
from html import escape
from itertools import product, starmap
from pathlib import Path

from sabacc_tui.engine.game import Game
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.text import counted, spanned
from sabacc_tui.ui.play.help import house_rules_page
from sabacc_tui.ui.printing.cards import back_svg, front_svg
from sabacc_tui.ui.printing.kit import Front, Kit
from sabacc_tui.ui.widgets.help import Block

# How a file that we wrote begins.
OPENING = '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="sabacc deck">'
HOW_TO_PRINT = "Print on A4 or Letter, at 100% with no margins, on both sides, flipped on the long edge."
# A poker card, in millimetres. Three high leave only 6.35 above and below on Letter, so cards share their cuts.
WIDTH, HEIGHT = 63.5, 88.9
ACROSS, PER_SHEET = 3, 9


def document(game: Game, house: HouseRules) -> str:
    assert game.deck and game.print_kit
    kit = game.print_kit(house)
    assert isinstance(kit, Kit)
    cards = [*map(kit.front, game.deck()), *kit.tokens]
    backs = list(dict.fromkeys(card.back for card in cards))
    sheets = [cards[first : first + PER_SHEET] for first in range(0, len(cards), PER_SHEET)]
    pages = []
    for number, sheet in enumerate(sheets, 1):
        label = f"{game.title} · sheet {number} of {len(sheets)}"
        pages.append(_side([front_svg(card) for card in sheet], label, flipped=False))
        pages.append(_side([f'<use href="#back{backs.index(card.back)}"/>' for card in sheet], label, flipped=True))
    shapes = "".join(f'<g id="back{number}">{back_svg(back)}</g>' for number, back in enumerate(backs))
    return f"""{OPENING}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(game.title)}: a deck to print</title>
<style>{Path(__file__).with_name("style.css").read_text(encoding="utf-8")}</style>
<aside><b>{escape(game.title)}: {counted(len(sheets), "sheet")} of cards, and the rules.</b> {HOW_TO_PRINT}
Try pages 1 and 2 first: a card is {WIDTH} by {HEIGHT} mm. Cut from the front, through the crosses.</aside>
<svg class="shapes"><defs>{shapes}</defs></svg>
{"".join(pages)}{_rules(game, house, kit, cards)}</html>
"""


def _side(cards: Sequence[str], label: str, flipped: bool) -> str:
    """One side of a sheet, centred so that left and right change places on any paper."""
    drawn, crosses = [], set[str]()
    for place, card in enumerate(cards):
        row, column = divmod(place, ACROSS)
        x, y = (1 - column if flipped else column - 1) * WIDTH, (row - 1) * HEIGHT
        drawn.append(f'<g class="card" transform="translate({x:g} {y:g})">{card}</g>\n')
        # Each reaches into the cards' edges too, for printers that leave Letter's top and bottom blank.
        corners = product((x - WIDTH / 2, x + WIDTH / 2), (y - HEIGHT / 2, y + HEIGHT / 2))
        crosses |= {f"M{across:g} {down:g}m-3 0h6m-3-3v6" for across, down in corners}
    # A mark on the back would show on the card if the printer is slightly out.
    marks = f'<path class="cuts" d="{"".join(sorted(crosses))}"/>'
    marks += f'<text class="label" transform="rotate(-90)" y="-97">{escape(label)}</text>'
    sheet = f'<svg viewBox="-100 -137 200 274">{"".join(drawn)}{"" if flipped else marks}</svg>'
    return f'<section class="side">{sheet}</section>\n'


def _rules(game: Game, house: HouseRules, kit: Kit, cards: Sequence[Front]) -> str:
    stakes = ["starting_credits", *(["starting_ante", "bet_limit"] if game.dealer_names_ante else []), "rebuys"]
    titles = [rule.title for rule in (*game.rules.declared().values(), *map(house.declared().__getitem__, stakes))]
    # Only the values, since a rule's meaning also tells of choices that aren't in force.
    rows = house_rules_page(house, game.rules)
    in_force = [(title, words.partition(". ")[0]) for title, words in rows if title in titles]
    play, *others = [(title, page) for title, page in kit.help_pages.items() if title not in ("Keys", "House rules")]
    parts = [("How to play", play[1]), *others]
    fan = "".join(
        f'<g transform="rotate({turn} 0 130)"><rect x="-32" y="-44" width="64" height="88" rx="4"/>{card}</g>'
        for turn, card in ((-16, '<use href="#back0"/>'), (0, front_svg(cards[2])), (16, front_svg(cards[-1])))
    )
    about = f"{spanned(game.seats)} players · {counted(len(cards) - len(kit.tokens), 'card')}"
    return (
        f'<section class="rules"><header><div><h1>{escape(game.title)}</h1><p>{escape(game.pitch)}<p>{about}</div>'
        f'<svg viewBox="-84 -50 168 110">{fan}</svg></header>{_part("At the table", kit.needs)}'
        f"<main>{''.join(starmap(_part, parts))}</main>"
        f"<footer>{_part('House rules', in_force)}</footer></section>"
    )


def _part(title: str, blocks: Sequence[Block]) -> str:
    return f"<article><h2>{escape(title)}</h2>{''.join(map(_block, blocks))}</article>\n"


def _block(block: Block) -> str:
    """Leaves out what is for the screen: pictures, and keys, which are the terms in lower case."""
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    if isinstance(block, tuple) and not block[0].islower():
        return f"<dl><dt>{escape(block[0])}</dt><dd>{escape(block[1])}</dd></dl>"
    return ""
