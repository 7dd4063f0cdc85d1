"""The fence, who buys and sells tricks and charms between visits."""

from dataclasses import replace
from random import Random

from sabacc_tui.career.charm import Charm
from sabacc_tui.career.content import Content, Ware
from sabacc_tui.career.run import Run
from sabacc_tui.career.tricks import TRICKS, Trick
from sabacc_tui.engine.credits import in_chips
from sabacc_tui.engine.steps import Illegal

OFFERS = 3
# Each reroll costs this much more than the last.
REROLL = 15
# Prices rise by so many % for each marker that the player holds.
DEARER_A_LEG = 20


def is_open(run: Run) -> bool:
    return not run.end and bool(run.stops or not run.first)


def charms_of(run: Run, content: Content) -> list[Charm]:
    return [ware for ware in run.owned(content) if isinstance(ware, Charm)]


def restocked(run: Run, content: Content, gift: str = "") -> Run:
    """With new offers: a trick among them for a player who has none, and a beaten champion's besides."""
    gift = "" if gift in run.slots else gift
    wares = [key for key, ware in content.wares.items() if isinstance(ware, Trick) or ware.trophies <= run.trophies]
    wares = [key for key in wares if key not in (*run.slots, gift)]
    Random(f"{run.seed}:fence:{len(run.stops)}:{run.rerolls}").shuffle(wares)
    if not (gift or TRICKS.keys() & run.slots):
        wares.insert(0, wares.pop(next(place for place, key in enumerate(wares) if key in TRICKS)))
    stock = wares[:OFFERS]
    return replace(run, stock=(*stock, gift) if gift else tuple(stock), gift=gift)


def on_offer(run: Run, content: Content) -> list[Ware]:
    wares = content.wares
    return [wares[key] for key in run.stock if key in wares]


def price(run: Run, content: Content, ware: Ware) -> int:
    """A beaten champion's trick goes for half."""
    discount = min(sum(charm.discount for charm in charms_of(run, content)), 50)
    share = (100 + DEARER_A_LEG * run.leg + sum(heat.markup for heat in run.heats) - discount) / 100
    return in_chips(ware.price * share / (2 if ware.key == run.gift else 1))


def resale(ware: Ware) -> int:
    """Never more than the least that it can be bought for."""
    return in_chips(ware.price / 4)


def reroll_price(run: Run) -> int:
    return REROLL * (run.rerolls + 1)


def buying_refusal(run: Run, content: Content, ware: Ware) -> str | None:
    if not is_open(run) or ware.key not in run.stock:
        return "The fence doesn't have that now."
    if len(run.slots) >= run.as_played_by.slots:
        return "Your slots are full. Sell something first."
    cost = price(run, content, ware)
    return f"It costs {cost:,}, and you have {run.bankroll:,}." if cost > run.bankroll else None


def buy(run: Run, content: Content, ware: Ware) -> Run:
    if reason := buying_refusal(run, content, ware):
        raise Illegal(reason)
    run = run.dealt_with(f"Bought {ware.name}", -price(run, content, ware))
    return replace(run, slots=(*run.slots, ware.key), stock=tuple(key for key in run.stock if key != ware.key))


def sell(run: Run, content: Content, ware: Ware) -> Run:
    if not is_open(run) or ware.key not in run.slots:
        raise Illegal("You don't have that to sell.")
    run = run.dealt_with(f"Sold {ware.name}", resale(ware))
    return replace(run, slots=tuple(key for key in run.slots if key != ware.key))


def reroll_refusal(run: Run) -> str | None:
    if not is_open(run):
        return "The fence isn't here."
    return (
        f"It costs {reroll_price(run):,}, and you have {run.bankroll:,}." if reroll_price(run) > run.bankroll else None
    )


def reroll(run: Run, content: Content) -> Run:
    if reason := reroll_refusal(run):
        raise Illegal(reason)
    run = replace(run.dealt_with("A new look at the fence", -reroll_price(run)), rerolls=run.rerolls + 1)
    return restocked(run, content, run.gift if run.gift in run.stock else "")
