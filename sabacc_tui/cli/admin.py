"""`sabacc admin`: send one command to the server on this machine and print its answer, or back its folder up."""

import sys
from argparse import Namespace
from typing import Any

from rich.cells import cell_len

from sabacc_tui.cli.output import complain, say, say_json
from sabacc_tui.server.admin_socket import Answer, NotDone, ask
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.folders import data_folder
from sabacc_tui.table.chat import REMARK_LENGTH
from sabacc_tui.text import clean, counted, listed, unjoined

MOST_NAMED = 5
EMPTY = {
    "who": "Nobody is connected.",
    "tables": "No table is open.",
    "bans": "Nobody is banned or muted.",
    "leaders": "The leaderboard is empty.",
}


def backup(arguments: Namespace) -> int:
    from sabacc_tui.server.backup import back_up

    try:
        back_up(data_folder() / "server", arguments.file)
    except OSError as error:
        complain(f"No backup was made, as {error.filename or arguments.file} can't be used: {cause(error)}.")
        return 1
    say(f"Wrote {arguments.file}. It holds the server's key and everyone's cards, so only you can read it.")
    return 0


def admin(arguments: Namespace) -> int:
    given = {key: value for key, value in vars(arguments).items() if value is not None}
    request = {key: value for key, value in given.items() if key not in ("run", "parser", "json")}
    if "words" in request:
        request["words"] = words = clean(" ".join(request["words"]), REMARK_LENGTH + 2)
        if len(words) > REMARK_LENGTH or (arguments.command == "notice" and not words):
            arguments.parser.error(f"A notice has 1 to {REMARK_LENGTH} characters")
    try:
        answer = _forget(arguments) if arguments.command == "forget" else ask(data_folder() / "server", request)
    except NotDone as refusal:
        complain(str(refusal))
        return 1
    if isinstance(answer, str):
        say(answer)
    elif arguments.json:
        for row in answer:
            say_json(row)
    else:
        say(_columns(answer) if answer else EMPTY[arguments.command])
    return 0


def _forget(arguments: Namespace) -> Answer:
    folder, unseen = data_folder() / "server", arguments.unseen
    found = ask(folder, {"command": "to_forget", "who": arguments.who, "unseen": unseen})
    assert isinstance(found, list)
    if not found:
        return f"Everyone has been here in the last {counted(unseen, 'day')}, so nobody is deleted."
    names = [f"{one['name']} ({one['id']})" for one in found[:MOST_NAMED]]
    if len(found) > MOST_NAMED:
        names.append(f"{len(found) - MOST_NAMED:,} more")
    say(f"This deletes {counted(len(found), 'player')} for good, with their seats, games and ratings: {listed(names)}.")
    if not arguments.yes:
        print("Delete them? [y/N] ", end="", flush=True)
        if not sys.stdin or sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise NotDone("Nobody was deleted. Answer y, or in a script add --yes.")
    return ask(folder, {"command": "forget", "people": [one["id"] for one in found], "unseen": unseen}, wait=None)


def _columns(rows: list[dict[str, Any]]) -> str:
    keys = [key for key in rows[0] if key != "table_id"]
    lines = [[key.upper() for key in keys], *([_cell(row[key]) for key in keys] for row in rows)]
    widths = [max(cell_len(unjoined(text)) for text in column) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(_padded, line, widths)).rstrip() for line in lines)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(unjoined(text)))


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value) or "-"
    if value is None or value is False:
        return "-"
    return "yes" if value is True else str(value)
