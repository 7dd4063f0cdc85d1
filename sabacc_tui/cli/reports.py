"""The commands that print what is in files."""

import json
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from sabacc_tui.catalog import GAMES
from sabacc_tui.cli.output import complain, say, say_json
from sabacc_tui.engine.bout import Bout, View
from sabacc_tui.model.house_rules import by_owner, flattened
from sabacc_tui.model.posts import MARKUPS, Markup, heading, story, told
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.folders import typed_path
from sabacc_tui.storage.house_rules import read_rules
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.records import BadStep, record_from
from sabacc_tui.table.outside import is_shared, read_outside, replayed
from sabacc_tui.table.standing import standing


def saves(arguments: Namespace) -> int:
    entries = Profile.local().saves.entries()
    for entry in entries:
        save = entry.save or entry.previous
        game = save.night.game if save else None
        if arguments.json:
            line = {"name": entry.name, "file": str(entry.file), "game": game}
            say_json(line | ({"error": " ".join(entry.fault.faults)} if entry.fault else {}))
        else:
            title = GAMES[game].title if game else "?"
            date = f"{entry.modified:%Y-%m-%d %H:%M}" if entry.modified else "?"
            say(f"{entry.name:<20} {title:<12} {date:<16}  {standing(entry)}")
    if not entries and not arguments.json:
        say("You have no saved games. Start one with `sabacc play`.")
    return 0


def rules(arguments: Namespace) -> int:
    named = arguments.file or arguments.named
    in_force = read_rules(named) if named else Profile.local().rules()
    if arguments.json:
        say_json(flattened(in_force))
        return 0
    file = named or Profile.local().rules_file
    say(f"# From {file}" if file.exists() else f"# The defaults. To change them, write {file}")
    for key, value in flattened(in_force).items():
        say(f"{key} = {json.dumps(value)}")
    for owned in by_owner(in_force):
        if remark := owned.remark():
            say(f"# {remark}")
    return 0


def each_bout(arguments: Namespace, report: Callable[[str, Bout[View], bool], None]) -> int:
    """Replay each file and report on it, saying whether it is a shared table's. A bad one doesn't stop the rest."""
    status = 0
    for file in arguments.files:
        try:
            path = typed_path(file)
            document = read_outside(path)
            shared = is_shared(document)
            report(file, replayed(record_from(document, path), file, shared), shared)
        except BadFile as fault:
            status = 1
            if arguments.json:
                step = {"step": fault.number} if isinstance(fault, BadStep) else {}
                say_json({"file": file, "error": " ".join(fault.faults), **step})
            else:
                complain(str(fault))
    return status


def replay(arguments: Namespace) -> int:
    if arguments.format in MARKUPS:
        if arguments.json:
            arguments.parser.error("--format and --json don't go together. Leave out one")
        return each_bout(arguments, partial(_post, MARKUPS[arguments.format]))
    return each_bout(arguments, _position if arguments.json else _story)


def _position(file: str, bout: Bout[View], shared: bool) -> None:
    report = bout.public_report() if shared else bout.report()
    say_json({"file": file, "finished": bool(bout.result), "waiting_for": bout.waiting_for(), **report})


def _story(file: str, bout: Bout[View], shared: bool) -> None:
    say(f"{file}: {heading(bout.setup)}{', as a spectator saw it' if shared else ''}")
    for line in told(bout.view(None), bout.log(None) if shared else bout.events):
        say(f"  {line}")


def _post(markup: Markup, file: str, bout: Bout[View], shared: bool) -> None:
    say(markup.post(story(bout.view(None), None if shared else bout.events)))
