"""The command that makes a deck to print."""

from argparse import Namespace
from pathlib import Path

from sabacc_tui.catalog import GAMES
from sabacc_tui.cli.output import say
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import cause, write_safely
from sabacc_tui.storage.house_rules import read_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.text import listed
from sabacc_tui.ui.printing.document import HOW_TO_PRINT, OPENING, document


def deck(arguments: Namespace) -> int:
    game, file = GAMES[arguments.game], arguments.out
    if not game.print_kit:
        names = listed((name for name, other in GAMES.items() if other.print_kit), "or")
        arguments.parser.error(f"{game.title} has no cards. Choose a game that has a deck: {names}")
    if file.is_dir():
        file /= f"{game.name}-deck.html"
    if file.suffix.lower() not in (".html", ".htm"):
        arguments.parser.error("--out must be a folder that exists, or end in .html. A browser can print that to PDF")
    rules = read_rules(arguments.rules) if arguments.rules else Profile.local().rules()
    try:
        if (replaced := file.exists()) and not _is_deck(file):
            raise BadFile(file, "It exists, and isn't a deck that Sabacc made. Move it, or give --out another name.")
        write_safely(file, document(game, rules))
    except OSError as error:
        raise BadFile(file, f"It can't be written: {cause(error)}. Give --out another place.") from None
    say(f"{'Replaced' if replaced else 'Wrote'} {file}. Open it in a browser.\n{HOW_TO_PRINT}")
    return 0


def _is_deck(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return stream.read(len(OPENING)) == OPENING.encode()
