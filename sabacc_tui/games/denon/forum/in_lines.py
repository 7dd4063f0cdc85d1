"""Forum threads in line mode."""

from pathlib import Path

from sabacc_tui.description.asking import Ask, Choice, Command
from sabacc_tui.games.denon.forum.files import SavedThread, read_thread, start_thread, thread_files
from sabacc_tui.games.denon.forum.form import ABOUT, ThreadForm
from sabacc_tui.games.denon.forum.frames import frames_of
from sabacc_tui.games.denon.forum.thread import SCORE_HELP, Thread
from sabacc_tui.games.denon.lines import LINES
from sabacc_tui.games.denon.rules.posts import Post
from sabacc_tui.model.posts import MARKUPS
from sabacc_tui.plain.console import Console
from sabacc_tui.plain.forms import fill_in


async def show_threads(console: Console) -> None:
    choices = []
    for file in thread_files(console.profile):
        with console.reporting():
            choices.append(Choice(read_thread(file).title, file))
    chosen = await console.ask(Ask("Forum threads.", [*choices, Choice("a new thread", True)])) if choices else True
    if isinstance(chosen, Path):
        await _play(console, SavedThread(chosen, read_thread(chosen)))
    elif chosen and await fill_in(console, ABOUT.rstrip("."), form := ThreadForm(console.settings.name)):
        await _play(console, start_thread(console.profile, Thread(**form.values)))


async def _play(console: Console, saved: SavedThread) -> None:
    posted = None
    while True:
        thread = saved.thread
        commands = {"undo": Command("taking back the last step", lambda _: saved.thread.taken_back())}
        if thread.post and thread.post != posted:
            console.say("Your post, to paste:")
            console.quote(MARKUPS[thread.markup].post(posted := thread.post))
        if thread.dice:
            commands["roll"] = Command("having the die rolled here", lambda _: saved.thread.rolled_here())
            ask = Ask(f"{thread.stage} Type what it shows, or roll.", read=thread.rolling)
        elif thread.done:
            ask = Ask(f"{SCORE_HELP} Or type back.", read=thread.scoring)
        else:
            console.say(LINES.hand(frame := frames_of(thread)[-1]))
            commands["odds"] = Command("the chances", lambda _: console.odds())
            ask = LINES.ask(frame)
        if (answer := await console.ask(ask, commands)) is None:
            return
        saved.change(thread.posting(answer) if isinstance(answer, Post) else answer)
