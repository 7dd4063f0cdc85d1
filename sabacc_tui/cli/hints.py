"""The command that asks the coach."""

from argparse import Namespace

from sabacc_tui.catalog import coach_for
from sabacc_tui.cli.output import say, say_json
from sabacc_tui.cli.reports import each_bout
from sabacc_tui.engine.bout import Bout, View
from sabacc_tui.engine.coach import Advice
from sabacc_tui.engine.steps import Play
from sabacc_tui.schema import BadFile
from sabacc_tui.text import counted

MOST_ROWS = 12


def hint(arguments: Namespace) -> int:
    return each_bout(arguments, _for_programs if arguments.json else _for_people)


def _ask(file: str, bout: Bout[View], shared: bool) -> tuple[int, Advice]:
    if shared:
        raise BadFile(file, "It is a shared table's, and a hint would give away a hand. Press h at the table instead.")
    if bout.result:
        raise BadFile(file, "It is finished, so there is no move to advise. Cut its steps back to a seat's move.")
    if not (seats := bout.waiting_for()):
        raise BadFile(file, "It waits for chance, not for a seat. Add that step, or cut back to a seat's move.")
    view = bout.view(seats[0])
    return seats[0], coach_for(view).advise(view)


def _for_programs(file: str, bout: Bout[View], shared: bool) -> None:
    seat, advice = _ask(file, bout, shared)
    moves = [{"move": str(Play(seat, move)), **odds} for move, odds in advice.odds.items()]
    say_json({"file": file, "seat": seat, "best": str(Play(seat, advice.best)), "why": advice.why, "moves": moves})


def _for_people(file: str, bout: Bout[View], shared: bool) -> None:
    seat, advice = _ask(file, bout, shared)
    say(f"{file}: {bout.setup.names[seat]}, in seat {seat}")
    say(f"  {advice.do}. {advice.why}")
    coach = coach_for(bout.view(seat))
    if coach.shows_step:
        say(f"  As a step: {Play(seat, advice.best)}")
    odds = advice.odds
    if not odds:
        return
    moves = sorted(odds, key=lambda move: (move != advice.best, -odds[move].get(coach.ranks_by, 0)))[:MOST_ROWS]
    width = max(len(str(move)) for move in moves)
    say(f"  {'Move':<{width}}" + "".join(f"{name.title():>9}" for name in odds[moves[0]]))
    for move in moves:
        say(f"  {move!s:<{width}}" + "".join(f"{chance:>9.1%}" for chance in odds[move].values()))
    if len(odds) > len(moves):
        say(f"  --json lists {counted(len(odds) - len(moves), 'more move')}.")
