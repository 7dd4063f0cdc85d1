"""The commands and their flags."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable
from datetime import date
from typing import Any, NoReturn

from sabacc_tui import __version__
from sabacc_tui.catalog import GAMES, GameField, usual_game
from sabacc_tui.cli.output import complain
from sabacc_tui.engine.bots import LEVELS
from sabacc_tui.engine.bout import FEWEST_SEATS, MOST_SEATS
from sabacc_tui.model.night import LONGEST_NIGHT
from sabacc_tui.model.posts import MARKUPS
from sabacc_tui.schema import ChoiceField, Field, IntField, Invalid, NameField, quoted
from sabacc_tui.storage.folders import typed_path
from sabacc_tui.text import counted, listed

MOST_HANDS = 1_000_000
MOST_CONNECTIONS = 10_000
LONGEST_WARNING = 3600
PLAIN = "With a screen reader, run sabacc --plain, which plays in lines of text."


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message.rstrip('.')}{'' if message.endswith('?') else '.'} See `{self.prog} --help`.")
        raise SystemExit(2)

    def format_help(self) -> str:
        # First, so that a screen reader comes to it before the usage.
        return f"{PLAIN}\n\n{super().format_help()}" if self.prog == "sabacc" else super().format_help()


def _checked(kind: Field) -> Callable[[str], Any]:
    def read(word: str) -> Any:
        try:
            return kind.read(word, "it")
        except Invalid as invalid:
            raise ArgumentTypeError(invalid.faults[0]) from None

    return read


def _day(word: str) -> date:
    try:
        return date.fromisoformat(word.strip())
    except ValueError:
        raise ArgumentTypeError(f"{quoted(word)} is no date. Write it as in 2031-05-04") from None


def _add_plain(parser: ArgumentParser) -> None:
    words = "play in lines of text, or on screens; the choice is remembered"
    parser.add_argument("--plain", action=BooleanOptionalAction, default=SUPPRESS, help=words)


def parser() -> Parser:
    top = Parser(
        prog="sabacc",
        description="A night of Sabacc in a cantina. With no command, it opens the menu.",
        epilog="SABACC_HOME moves all your files into one folder.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"sabacc {__version__}")
    top.set_defaults(run="screens:menu", plain=None)
    _add_plain(top)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, module: str, summary: str, json: bool = False) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=f"{module}:{name}", parser=sub)
        if module == "screens":
            _add_plain(sub)
        if json:
            sub.add_argument("--json", action="store_true", help="print JSON, for programs")
        return sub

    def add_game(sub: ArgumentParser) -> None:
        game = _checked(GameField(GAMES))
        sub.add_argument("game", nargs="?", default=usual_game().name, type=game, metavar="GAME", help=", ".join(GAMES))

    play = command("play", "screens", "go straight to a new game")
    add_game(play)
    seats = _checked(IntField(FEWEST_SEATS, MOST_SEATS))
    play.add_argument(
        "--players", type=seats, metavar="N", help="seats at the table, yours included (default 5, or the game's usual)"
    )
    play.add_argument("--bots", type=_checked(ChoiceField(LEVELS)), metavar="LEVEL", help=", ".join(LEVELS))
    play.add_argument("--name", type=_checked(NameField()), help="your name at the table")
    play.add_argument("--seed", metavar="TEXT", help="the same text gives the same luck")
    play.add_argument("--rules", type=typed_path, metavar="FILE", help="house rules to use in place of yours")
    ending = play.add_mutually_exclusive_group()
    hands = _checked(IntField(1, LONGEST_NIGHT))
    ending.add_argument("--hands", type=hands, default=0, metavar="N", help="end the night after so many hands")
    ending.add_argument("--knockout", action="store_true", help="no rebuys, an ante that doubles, and one winner")

    resume = command("resume", "screens", "go straight to a saved game")
    resume.add_argument("save", nargs="?", metavar="NAME or FILE", help="by default, the latest")

    learn = command("learn", "screens", "take a short lesson in a game")
    add_game(learn)

    career = command("career", "screens", "go straight to your career's map, or to the visit in progress")
    career.add_argument("--seed", metavar="TEXT", help="for a new run: the same text gives the same luck")
    career.add_argument(
        "--check", type=typed_path, metavar="FILE", help="check a cantina's or a charm's file, and play nothing"
    )

    puzzle = command("puzzle", "screens", "try the puzzle of the day")
    puzzle.add_argument("--date", type=_day, metavar="YYYY-MM-DD", help="another day's (default today's)")

    command("forum", "screens", "play your side of a hand of Denon Rules in a forum thread")

    watch = command("watch", "screens", "step through a record on the game's own screens")
    watch.add_argument("file", metavar="FILE", help="a record, a save, or a name that resume knows")

    command("saves", "reports", "list your saved games", json=True)

    rules = command("rules", "reports", "check house rules and print those in force", json=True)
    rules.add_argument("named", nargs="?", type=typed_path, metavar="FILE", help="the same as --file")
    rules.add_argument("--file", "--rules", type=typed_path, help="a file to check in place of yours")

    replay = command("replay", "reports", "tell the story of records or saves", json=True)
    replay.add_argument("files", nargs="+", metavar="FILE")
    formats = _checked(ChoiceField(("text", *MARKUPS)))
    replay.add_argument("--format", type=formats, default="text", help=f"{listed(MARKUPS, 'or')}, for a forum post")

    hint = command("hint", "hints", "advise the first seat that a record waits for", json=True)
    hint.add_argument("files", nargs="+", metavar="FILE")

    simulate = command("simulate", "simulating", "play bots against each other, and see who wins", json=True)
    add_game(simulate)
    names = f"{FEWEST_SEATS} to {MOST_SEATS} bots, one name a seat (default %(default)s)"
    simulate.add_argument("--bots", default="regular,novice", metavar="A,B,...", help=names)
    usual = listed(dict.fromkeys(counted(game.trial_bouts, game.bout) for game in GAMES.values()), "or")
    hands, limit = _checked(IntField(1, MOST_HANDS)), f"1 to {MOST_HANDS:,} (default {usual})"
    simulate.add_argument("--hands", type=hands, metavar="N", help=limit)
    simulate.add_argument("--seed", metavar="TEXT", help="the same text gives the same result")
    simulate.add_argument("--rules", type=typed_path, metavar="FILE", help="house rules to use in place of yours")
    simulate.add_argument("--records", type=typed_path, metavar="DIR", help="keep each bout as a file in this folder")
    simulate.add_argument("--replace", action="store_true", help="first delete an earlier run's records from DIR")

    deck = command("deck", "printing", "make a deck to print and cut out, with a page of rules")
    add_game(deck)
    deck.add_argument("--out", type=typed_path, default=".", metavar="FILE", help="by default, GAME-deck.html")
    deck.add_argument("--rules", type=typed_path, metavar="FILE", help="house rules to use in place of yours")

    serve = command("serve", "serving", "host shared tables, over SSH and for browsers")
    serve.epilog = "SABACC_PASSWORD sets a password without a file, where no other user can read the environment."
    where = "the address to listen on; 0.0.0.0 lets other machines in (default %(default)s)"
    serve.add_argument("--host", default="127.0.0.1", help=where)
    port, count = _checked(IntField(0, 65535)), _checked(IntField(1, MOST_CONNECTIONS))
    serve.add_argument("--port", type=port, default=2323, help="0 picks a free one (default %(default)s)")
    serve.add_argument("--web-port", type=port, metavar="PORT", help="also serve browsers, on this port")
    serve.add_argument("--web-host", metavar="HOST", help="their address to listen on (default --host, or loopback)")
    serve.add_argument("--public-url", metavar="URL", help="the link that friends open, such as https://example.org")
    serve.add_argument(
        "--trusted-proxy", action="append", default=[], metavar="ADDRESS", help="an HTTPS proxy that isn't on loopback"
    )
    serve.add_argument("--notify-url", metavar="URL", help="an ntfy service, to tell phones of moves at slow tables")
    serve.add_argument("--rules", type=typed_path, metavar="FILE", help="the tables' house rules, in place of yours")
    serve.add_argument(
        "--authorized-keys", type=typed_path, metavar="FILE", help="let in only the public keys in this file"
    )
    serve.add_argument(
        "--password-file", type=typed_path, metavar="FILE", help="ask for the password on its first line"
    )
    serve.add_argument("--max-connections", type=count, metavar="N", help="connections in all (default 200)")
    serve.add_argument("--max-per-address", type=count, metavar="N", help="from one other machine (default 20)")

    _add_admin(command("admin", "admin", "look after the server that is running on this machine"))
    return top


def _add_admin(admin: ArgumentParser) -> None:
    admin.epilog = "WHO and TABLE are a name, an id, or the start of an id. Set SABACC_HOME as it is for the server."
    commands = admin.add_subparsers(title="commands", metavar="COMMAND", dest="command", required=True)

    def command(name: str, summary: str) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(parser=sub)
        return sub

    for name, summary in {
        "who": "list who is connected, and at which table",
        "tables": "list the tables",
        "bans": "list who is banned or muted",
    }.items():
        command(name, summary).add_argument("--json", action="store_true", help="print JSON, for programs")
    leaders, number = command("leaders", "list who is on the leaderboard"), _checked(IntField(1, 100_000))
    leaders.add_argument("--json", action="store_true", help="print JSON, for programs")
    leaders.add_argument("--season", type=number, metavar="N", help="an earlier season's, counted from 1")
    command("season", "put the leaderboard away, where it can still be read, and start a new one")
    command("notice", "tell everyone something").add_argument("words", nargs="+", metavar="WORDS")
    for name, summary in {
        "mute": "stop someone from chatting",
        "unmute": "let them chat again",
        "kick": "disconnect someone, who may come back",
        "ban": "disconnect someone, free their seat and keep them out",
        "unban": "let them in again",
        "unrank": "delete someone's rating and stacks won this season",
        "recover": "print a new way in for a player who has lost theirs",
    }.items():
        command(name, summary).add_argument("who", metavar="WHO", help="a name, an id, or the start of an id")
    forget = command("forget", "delete players and all that they have stored, after asking")
    whom = forget.add_mutually_exclusive_group(required=True)
    whom.add_argument("who", nargs="?", metavar="WHO", help="a name, an id, or the start of an id")
    whom.add_argument("--unseen", type=number, metavar="DAYS", help="everyone who hasn't been here for so long")
    forget.add_argument("--yes", action="store_true", help="don't ask")
    command("close", "close a table for good").add_argument("table", metavar="TABLE", help="its name, id or code")
    backup = command("backup", "copy the server's whole folder into a private .tar.gz, running or not")
    backup.add_argument("file", type=typed_path, metavar="FILE", help="a new file, outside that folder")
    backup.set_defaults(run="admin:backup")
    command("reload", "read the files of keys and of the password again")
    stop = command("stop", "warn everyone, and then stop the server")
    stop.add_argument("words", nargs="*", metavar="WORDS", help="to add to the warning")
    seconds, limit = _checked(IntField(0, LONGEST_WARNING)), f"0 to {LONGEST_WARNING} (default %(default)s)"
    stop.add_argument("--in", dest="seconds", type=seconds, default=60, metavar="SECONDS", help=limit)
    stop.add_argument("--cancel", action="store_true", help="stay open after all")
