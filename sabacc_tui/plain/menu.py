"""The main menu in lines, with setting up a night, the house rules and the settings."""

from collections.abc import Awaitable, Callable
from functools import partial
from pkgutil import resolve_name

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.asking import Ask, Choice
from sabacc_tui.description.main_menu import main_menu
from sabacc_tui.description.night_form import NightForm
from sabacc_tui.description.rules_form import RulesForm
from sabacc_tui.description.speech import sentence
from sabacc_tui.plain.console import Console, Quit
from sabacc_tui.plain.forms import fill_in
from sabacc_tui.plain.saves import resume, show_saves
from sabacc_tui.plain.table import sit_down
from sabacc_tui.table.opening import Opened, open_new

WELCOME = "Sabacc. Type a number, or help."
# Start-up loads none of these.
_LATER = {"career": "career:show_career", "puzzles": "puzzles:show_puzzles", "learn": "lesson:offer_lessons"}


async def show_menu(console: Console, welcome: str = WELCOME) -> None:
    """Returns when the player goes back."""
    while True:
        latest = console.profile.saves.latest()
        actions: dict[str, Callable[[Console], Awaitable[object]]] = {
            **({"continue": partial(resume, entry=latest)} if latest else {}),
            **{key: partial(_later, name) for key, name in _LATER.items()},
            "new_game": new_game,
            "forum": forum,
            "saved_games": show_saves,
            "house_rules": edit_house_rules,
            "quit": _quit,
        }
        menu = {key: item for key, item in main_menu(console, latest).items() if key in actions}
        items = sorted(menu.items(), key=lambda item: not item[1].first)
        choices = [Choice(item.label, actions[key], about=item.detail) for key, item in items]
        if not (action := await console.ask(Ask(welcome, choices))):
            return
        with console.reporting():
            await action(console)
        welcome = "The menu."


async def _later(name: str, console: Console) -> None:
    await resolve_name(f"sabacc_tui.plain.{name}")(console)


async def _quit(console: Console) -> None:
    raise Quit


async def play(console: Console, opening: Callable[[], Opened]) -> None:
    """Goes straight to a table, and from there to the menu."""
    console.say("Type help at any time.")
    await sit_down(console, opening())
    await show_menu(console, "The menu.")


async def new_game(console: Console) -> None:
    form = NightForm(console)
    console.say(form.notice)
    # Lines can't hide a hand from a friend at the same keyboard.
    if await fill_in(console, "New game", form, left_out=("friends",)):
        console.say(*form.take_faults(), *map(sentence, form.summary))
        await sit_down(console, open_new(console.profile.saves, form.plan()))


async def edit_house_rules(console: Console) -> None:
    form, leaving = RulesForm(console.profile), [Choice("keep editing", False), Choice("throw them away", True)]
    while not await fill_in(console, "House rules", form):
        if form.rules == form.saved or await console.ask(Ask("You have changed the rules.", leaving)):
            return
    console.say(form.save())


async def forum(console: Console) -> None:
    await next(game.forum_in_lines for game in GAMES.values() if game.forum_in_lines)(console)
