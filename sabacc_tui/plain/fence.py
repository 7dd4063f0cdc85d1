"""The fence in lines. Each purchase or sale is described, and then asked again."""

from dataclasses import replace
from functools import partial

from sabacc_tui.career import fence, progress
from sabacc_tui.career.content import Ware
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.description.asking import Ask, Choice
from sabacc_tui.description.career.fence import NAME, SOLD_OUT, Stall
from sabacc_tui.description.career.help import game_of
from sabacc_tui.description.career.wares import kind_of, works_at
from sabacc_tui.plain.console import Console
from sabacc_tui.text import counted, listed

_NOT_NOW = Choice("not now", False)
_LEAVE = object()


def _spending(stall: Stall, words: str, spend: Choice) -> Ask:
    refusal, warning = spend.refusal, ""
    if not refusal:
        after = spend.then(stall.run, stall.content)
        refusal, warning = stall.refusal(after), stall.warning(after)
    return Ask(f"{words} {refusal or warning}", [_NOT_NOW, replace(spend, refusal=refusal)], strict=True)


def _about(stall: Stall, ware: Ware) -> str:
    idle = [table.name for table in stall.tables if not works_at(ware, table)]
    notes = "".join(phrase.text for phrase in stall.notes(ware, in_full=False))
    return notes + (f" No use at {listed(idle, 'or')}." if idle else "")


def _choices(stall: Stall) -> list[Choice]:
    run, choices = stall.run, [Choice("to the route", _LEAVE)]
    for ware in stall.stock:
        price, refusal = f"for {stall.price(ware):,}", fence.buying_refusal(run, stall.content, ware)
        sure = _spending(
            stall, _about(stall, ware), Choice("buy", partial(fence.buy, ware=ware), refusal, detail=price)
        )
        choices.append(Choice(f"buy {ware.name}", sure, about=ware.about, detail=price))
    for ware in stall.owned:
        sell = Choice("sell", partial(fence.sell, ware=ware), detail=f"for {fence.resale(ware):,}")
        choices.append(Choice(f"sell {ware.name}", Ask(_about(stall, ware), [_NOT_NOW, sell], strict=True)))
    reroll = Choice("reroll", fence.reroll, fence.reroll_refusal(run), detail=f"for {fence.reroll_price(run):,}")
    return [*choices, Choice(reroll.label, _spending(stall, "New offers?", reroll), detail=reroll.detail)]


async def visit_fence(console: Console, keeper: Keeper) -> None:
    stall, described = Stall(keeper.career.run, keeper.content), set[str]()
    tables = (
        f"{table.name}, {game_of(table)}, buy-in {progress.needed_for(stall.run, stall.content, table):,}"
        for table in stall.tables
    )
    console.say(f"{NAME}, the fence: “{stall.greeting()}” Next is {'; or '.join(tables)}.")
    while True:
        run = stall.run
        for ware in stall.stock:
            if ware.key not in described:
                described.add(ware.key)
                console.say(f"{ware.name}, a {kind_of(ware)}{' at half price' * (ware.key == run.gift)}: {ware.about}")
        free = counted(run.as_played_by.slots - len(run.slots), "free slot")
        words = f"{'' if stall.stock else SOLD_OUT} You have {run.bankroll:,}, and {free}."
        if (change := await console.ask(Ask(words, _choices(stall)))) in (None, _LEAVE):
            return
        if change:
            keeper.change_run(change)
            stall = Stall(keeper.career.run, keeper.content)
            console.say(f"{stall.run.dealings[-1].words}.")
