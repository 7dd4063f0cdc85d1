"""Opening a page over a file of totals, which may be damaged."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from sabacc_tui.storage.accounts import Account, NoSpare
from sabacc_tui.ui.base import BaseApp, Item, nothing
from sabacc_tui.ui.widgets.page import Page


def show_totals(app: BaseApp, account: Account[Any], page: Callable[[], Page[None]]) -> None:
    with app.reporting("This can't be opened"):
        try:
            damage = account.damage()
        except NoSpare as fault:
            afresh = Item("Start afresh", partial(_start_afresh, app, account, page))
            app.ask(f"{account.file.name} is damaged", fault.offer, [Item("Not now", nothing), afresh])
            return
        if damage:
            with suppress(OSError):
                account.write()
        screen = page()
        screen.notice = damage
        app.push_screen(screen)


def _start_afresh(app: BaseApp, account: Account[Any], page: Callable[[], Page[None]]) -> None:
    with app.reporting("It can't be replaced"):
        account.start_afresh()
        show_totals(app, account, page)
