"""The career in lines: the route, the way into each table, a visit's report, and the end of a run."""

from collections.abc import Iterator
from functools import partial
from inspect import isawaitable

from sabacc_tui.career import fence, progress
from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.file import Career
from sabacc_tui.career.keeping import Keeper
from sabacc_tui.career.route import offers
from sabacc_tui.career.run import CHARACTERS, HEATS, LEGS, End
from sabacc_tui.career.shelf import SHIP
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.visit import CHAMPION, Visit, is_one_bout
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.asking import Ask, Choice
from sabacc_tui.description.career import duel, files, route, story
from sabacc_tui.description.career.help import game_of, help_pages
from sabacc_tui.description.career.report import VisitReport
from sabacc_tui.description.career.shelf import next_unlock, past_words, ship_honours
from sabacc_tui.description.career.wares import fit_of_build
from sabacc_tui.description.speech import sentence
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.days import now_in
from sabacc_tui.plain.console import Console
from sabacc_tui.plain.fence import visit_fence
from sabacc_tui.plain.lesson import learn
from sabacc_tui.plain.rules import read_aloud
from sabacc_tui.plain.table import sit_down
from sabacc_tui.plain.visit import VisitLines
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.storage.records import TooNew
from sabacc_tui.storage.saves import InUse
from sabacc_tui.text import clean, counted, signed

_NOT_NOW = Choice("not now", False)


class _Left(Exception):
    """The player has left the career."""


def _leave() -> None:
    raise _Left


_LEAVE = Choice("leave the career", _leave)


def _sure(words: str, *choices: Choice) -> Ask:
    return Ask(words, [_NOT_NOW, *choices], strict=True)


def _entry(entry: story.Entry) -> str:
    parts = f" ({entry.parts})" if entry.parts else ""
    return f"{entry.words}{parts}{f': {signed(entry.credits)}' if entry.credits else ''}."


async def show_career(console: Console, seed: str | None = None) -> None:
    with console.reporting():
        try:
            await LineCareer(console).play(seed)
        except _Left:
            return


class LineCareer:
    """Each choice's answer is the function that carries it out."""

    def __init__(self, console: Console) -> None:
        self.console, self.keeper = console, Keeper(console.profile)
        # The career as it stood when it was last described.
        self._told: Career | None = None

    async def play(self, seed: str | None) -> None:
        await self._open(seed)
        self._say_notice(files.notice_of_seed(self.keeper.career.run, seed))
        self._say_notice(files.notice_of_files(self.keeper))
        while True:
            try:
                await self._go_on()
            except Illegal as refusal:
                self._say_notice((files.ANOTHER_WINDOW, str(refusal)))
                await self._open()

    def _say_notice(self, notice: tuple[str, str] | None) -> None:
        # It may name a file, which must be left as it is.
        for line in filter(None, ". ".join(notice or ()).splitlines()):
            self.console.quote(line)

    async def _open(self, seed: str | None = None) -> None:
        keeper = self.keeper
        try:
            settled = keeper.open(seed)
        except (InUse, TooNew):
            raise
        except BadFile as fault:
            words, label, career = files.mending(keeper, fault)
            self._say_notice((files.DAMAGED, words))
            if not await self.console.ask(_sure("", Choice(label, True))):
                raise _Left from None
            keeper.replace_damaged(career)
            settled = keeper.open(seed)
        if settled:
            self._report(VisitReport(keeper, settled))
            if fence.is_open(keeper.career.run):
                await self.console.ask(Ask("", [Choice("to the fence", True)]))
                await visit_fence(self.console, keeper)

    async def _go_on(self) -> None:
        career = self.keeper.career
        is_news, self._told = career != self._told, career
        if visit := career.visit:
            if not visit.takings or visit.save.record.steps:
                return await self._sit_down(None)
            ask = self._entrance(visit)
        elif career.run.end:
            if is_news:
                await self._tell_story()
            ask = self._after_the_end()
        else:
            if is_news:
                self._tell_standing()
            ask = self._route()
        answer = await self.console.ask(ask)
        if answer is None:
            raise _Left
        if answer and isawaitable(result := answer()):
            await result

    # Between visits.

    def _tell_standing(self) -> None:
        run, content = self.keeper.career.run, self.keeper.content
        kind = f"Daily run {run.daily}." if run.daily else f"Heat {run.heat}." * bool(run.heat)
        advice = "".join(phrase.text for phrase in route.advice(run, content))
        debt = "" if progress.debt_words(run) in advice else progress.debt_words(run)
        markers = f" and {run.leg} of {LEGS} markers" if run.stops else ""
        self.console.say(kind, f"You have {counted(run.bankroll, 'credit')}{markers}.", advice, debt)
        if run.leg == LEGS or (run.first and not run.stops):
            self.console.say(*(route.THE_FINAL if run.leg == LEGS else route.A_VISIT))

    def _route(self) -> Ask:
        keeper, run, content = self.keeper, self.keeper.career.run, self.keeper.content
        tables = offers(run, content)
        choices = [
            Choice(one.name, self._cantina(one), detail=f"{game_of(one)}, buy-in {one.buy_in:,}") for one in tables
        ]
        if loan := progress.loan_offered(run, content):
            borrow = Choice("borrow", partial(keeper.change_run, progress.borrow), detail=counted(loan, "credit"))
            choices.insert(0, Choice("see the loan shark", _sure(route.loan_words(run, loan), borrow)))
        if fence.is_open(run):
            choices.append(Choice("fence", partial(visit_fence, self.console, keeper)))
        choices.append(Choice("shelf", self._tell_shelf))
        choices.append(Choice("how a career works", partial(read_aloud, self.console, help_pages(run, tables[0]))))
        if run.begun or run.daily:
            choices.append(Choice("retire", _sure(route.RETIRING, Choice("retire", keeper.retire))))
        else:
            choices.append(Choice(route.ANOTHER_RUN.lower(), self._new_run()))
        return Ask("Where to?", [*choices, _LEAVE])

    def _terms(self, cantina: Cantina) -> Iterator[str]:
        run, content = self.keeper.career.run, self.keeper.content
        terms, met = Terms(run, content, cantina), run.goals_met(cantina.key)
        yield f"{cantina.name}. {cantina.about}"
        yield "{}: {}".format(*cantina.twist) if cantina.twist else ""
        yield cantina.champion.name + route.champion_words(run, cantina)
        yield "".join(phrase.text for phrase in duel.about_the_champion(terms))
        yield terms.known_tell and f"Tell: {terms.known_tell}"
        yield route.duel_stakes(run, content, cantina, aloud=True)
        yield f"Purse {cantina.purse:,}" if cantina.purse else ""
        for goal in cantina.goals:
            pay = f", for {goal.pays:,}" if goal.pays else ""
            yield f"Side goal: {goal.words}{', done' if goal.trophy in met else pay}"
        yield fit_of_build(run.owned(content), cantina).text

    def _cantina(self, cantina: Cantina) -> Ask:
        run, content, game = self.keeper.career.run, self.keeper.content, GAMES[cantina.games[0]]
        refusal, (_, stack) = progress.refusal(run, content, cantina), progress.buy_in(run, content, cantina)
        return _sure(
            " ".join(map(sentence, [*self._terms(cantina), refusal or ""])),
            Choice("sit down", partial(self._sit_down, cantina), refusal, detail=f"for {stack:,}"),
            Choice(f"learn {game.short}", partial(learn, self.console, game.name)),
            Choice("rules", partial(read_aloud, self.console, help_pages(run, cantina))),
        )

    def _tell_shelf(self) -> None:
        shelf, say = self.keeper.career.shelf, self.console.say
        say(
            f"Trophies: {len(shelf.trophies)}. Card backs: {len(shelf.backs)}.", next_unlock(shelf, self.keeper.content)
        )
        for earned, name, words in ship_honours(shelf):
            self.console.quote(f"{name}: {words}")
            if not (earned or shelf.ships):
                break
        say(*(f"{past_words(past)}, with {counted(past.markers, 'marker')}." for past in shelf.best))

    def _new_run(self) -> Ask:
        shelf, today = self.keeper.career.shelf, now_in(self.console.settings.time_zone).date().isoformat()
        choices = []
        for key, character in CHARACTERS.items():
            heats = [
                Choice(f"heat {heat}", partial(self._start, heat, key), shelf.heat_refusal(heat))
                for heat in range(len(HEATS) + 1)
            ]
            adds = (f"Heat {level} adds: {heat.words}" for level, heat in enumerate(HEATS[: shelf.top_heat], 1))
            if shelf.top_heat:
                ask = Ask(" ".join([character.about, *adds, "Start at which heat?"]), heats)
            else:
                ask = _sure(character.about, Choice("start", heats[0].then))
            choices.append(Choice(character.name, ask, shelf.character_refusal(key), character.about))
        daily = _sure(route.DAILY, Choice("start", partial(self._start, daily=today)))
        return Ask("A new run.", [*choices, Choice("daily run", daily, shelf.daily_refusal(today))])

    def _start(self, heat: int = 0, character: str = "drifter", daily: str = "") -> None:
        self.keeper.start_again(heat, character, daily)
        self._say_notice(files.notice_of_files(self.keeper))

    # A visit.

    async def _sit_down(self, cantina: Cantina | None) -> None:
        console = self.console
        opened, terms = self.keeper.sit_down(cantina, console.settings.name or NAMELESS)
        career = self.keeper.career
        if opened.resumed:
            assert career.visit
            where = f"the duel with {terms.cantina.champion.name}" if career.visit.takings else "the open table"
            console.say(f"{terms.cantina.name}: {where}.")
        if not await sit_down(console, opened, partial(VisitLines, terms, career, opened.resumed)):
            raise _Left
        await self._open()

    def _entrance(self, visit: Visit) -> Ask:
        terms, say = self.keeper.terms_of(visit), self.console.say
        name = terms.cantina.champion.name
        say(f"{duel.duel_title(terms)}. {name}: {duel.greeting(terms, self.keeper.career.shelf)}")
        if terms.champions_trick:
            say(*(phrase.text for phrase in duel.about_the_champion(terms)), duel.tell_words(terms), duel.ACCUSING)
        if not is_one_bout(terms.cantina):
            say(f"You have {visit.me.credits:,} and {name} has {visit.save.night.player(CHAMPION).credits:,}.")
        return Ask(duel.duel_rules(terms.cantina), [Choice("sit down", partial(self._sit_down, None)), _LEAVE])

    def _report(self, report: VisitReport) -> None:
        (title, verdict), champion, stop = report.verdict(), report.house.champion, report.stop
        parting = f"“{champion.loses if stop.ahead else champion.wins}”" if stop.played_out else ""
        self.console.say(sentence(title.text), verdict, parting)
        self.console.say(*map(_entry, report.accounts()), f"Bankroll {stop.bankroll:,}.")
        self.console.say(*(phrase.text for phrase in report.news()), report.new_back)

    # The end of a run.

    async def _tell_story(self) -> None:
        keeper, run = self.keeper, self.keeper.career.run
        if run.end is End.WON and not keeper.career.shelf.ship:
            await self._name_ship()
        self._told = career = keeper.career
        self.console.quote(". ".join(story.ending(run, keeper.content, career.shelf.ship)))
        self.console.say(story.highlights(run))
        self.console.say("\n".join(phrase.text for phrase in story.afterword(career, keeper.content)))

    async def _name_ship(self) -> None:
        name = self.keeper.career.shelf.ship or SHIP
        ask = Ask(f"{story.NAME_THE_SHIP} Type back for {name}.", read=lambda typed: clean(typed, story.SHIP_LENGTH))
        self.keeper.name_ship(await self.console.ask(ask) or name)

    def _after_the_end(self) -> Ask:
        run = self.keeper.career.run
        choices = [
            Choice("new run", self._new_run()),
            Choice("every credit", partial(self.console.say, "\n".join(map(_entry, story.accounts(run))))),
            Choice("shelf", self._tell_shelf),
        ]
        naming = [Choice("name the ship", self._name_ship)] if run.end is End.WON else []
        return Ask("What now?", [*choices, *naming, _LEAVE])
