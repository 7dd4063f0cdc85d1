"""`sabacc admin`: send one command to the server on this machine, and print its answer."""

import sys
from argparse import Namespace
from typing import Any

from rich.cells import cell_len, set_cell_size

from sabacc_tui.cli.output import complain, say, say_json
from sabacc_tui.ssh.admin_socket import NotDone, ask
from sabacc_tui.storage.folders import data_folder
from sabacc_tui.table.chat import REMARK_LENGTH
from sabacc_tui.text import clean

EMPTY = {
    "who": "Nobody is connected.",
    "tables": "No table is open.",
    "bans": "Nobody is banned or muted.",
    "leaders": "The leaderboard is empty.",
}


def admin(arguments: Namespace) -> int:
    if sys.platform == "win32":
        complain("This needs Unix sockets, which Python lacks on Windows. Run the server in WSL.")
        return 1
    request = {key: value for key, value in vars(arguments).items() if key not in ("run", "parser", "json")}
    if "words" in request:
        request["words"] = words = clean(" ".join(request["words"]), REMARK_LENGTH + 2)
        if len(words) > REMARK_LENGTH or (arguments.command == "notice" and not words):
            arguments.parser.error(f"A notice has 1 to {REMARK_LENGTH} characters")
    try:
        answer = ask(data_folder() / "server", request)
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


def _columns(rows: list[dict[str, Any]]) -> str:
    keys = [key for key in rows[0] if key != "table_id"]
    lines = [[key.upper() for key in keys], *([_cell(row[key]) for key in keys] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(set_cell_size, line, widths)).rstrip() for line in lines)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value) or "-"
    if value is None or value is False:
        return "-"
    return "yes" if value is True else str(value)
