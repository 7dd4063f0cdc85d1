"""A career's table in lines: the open table and the duel, with tricks, accusing, the coach and the side goals."""

import asyncio
import re
from dataclasses import replace

from sabacc_tui.career import coach
from sabacc_tui.career.cheating import Accuse, AskCoach, CharmsPaid, Offer, TakeOption, VisitNews
from sabacc_tui.career.file import Career
from sabacc_tui.career.frames import VisitFrame
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.tricks import SLEEVE
from sabacc_tui.career.visit import CHAMPION, PLAYER
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.asking import Ask, Choice, Command
from sabacc_tui.description.career import visit as words
from sabacc_tui.description.career.barkeep import Barkeep, Pointers
from sabacc_tui.description.career.help import help_pages
from sabacc_tui.description.lines import CardLines
from sabacc_tui.description.speech import sentence
from sabacc_tui.description.table import TableDescription
from sabacc_tui.model.night import Note
from sabacc_tui.plain.console import Console
from sabacc_tui.plain.narration import lines_of
from sabacc_tui.plain.rules import read_aloud
from sabacc_tui.plain.table import LineTable
from sabacc_tui.table.frames import EndNight, Frame
from sabacc_tui.table.host import FrameSource

_POINTERS = Pointers(
    "Between hands you hear both whole stacks. During one, type table for what is dealt in, and at risk.",
    "Type tricks to hear about your trick. {how} Suspicion is your risk of being caught.",
    "by typing accuse",
)
_NO_TRICKS = "You have no tricks."
# A tip may name a key of the screens.
_KEY = re.compile(r" with [b-z](?=[,.])")


class VisitLines(LineTable):
    frame: VisitFrame

    def __init__(self, terms: Terms, career: Career, resumed: bool, console: Console, source: FrameSource) -> None:
        super().__init__(console, source)
        assert career.visit
        self.terms, self.champion = terms, terms.cantina.champion.name
        self.goals, self.barkeep = words.Goals(terms, career.visit), Barkeep(terms, career, resumed, _POINTERS)
        # What the player has been told so far.
        self._before, self._suspicion, self._game = replace(self.frame, gestures=()), 0, ""

    def hear(self, frame: Frame) -> None:
        before, self._before, add = self._before, self.frame, self.narrator.add
        super().hear(frame)
        if len(set(self.terms.cantina.games)) > 1 and self._game != frame.view.setup.game:
            self._game = frame.view.setup.game
            add("" if frame.night.brawling else f"The game is {GAMES[self._game].title}.")
        # The night's notes tell a visit's news, but never the same words twice.
        if (
            isinstance(frame.event, VisitNews)
            and Note(news := frame.event.tell(frame.view.voice)) in before.night.notes
        ):
            add(news)
        if isinstance(frame.event, CharmsPaid):
            add(self.barkeep.about_charms())
        if gestures := [gesture for gesture in self.frame.gestures if gesture not in before.gestures]:
            add(sentence(words.gesture_words(self.terms, self.frame, gestures)))
        add(*(f"Trophy! {goal.trophy}: {goal.words}." for goal in self.goals.newly_met(before.night, frame.night)))

    async def ask(self) -> object:
        frame = self.frame
        if frame.suspicion != self._suspicion:
            self._suspicion = frame.suspicion
            self.narrator.add(f"Suspicion {frame.suspicion}%.")
        self.say_news()
        if frame.night.brawling:
            return await super().ask()
        if not frame.offer and (word := self.barkeep.next_word(frame)):
            self.console.say("Barkeep:", _KEY.sub("", word))
        # As on the screens, a hint that has been paid for goes on until the hand moves.
        advised = self._advised and self._advised[0] == frame.question
        if frame.hinted and not (advised or frame.refusal(AskCoach())):
            self.console.say(await self._advice())
        return await self.console.ask(self.question(), self.commands(), briefly=isinstance(self._typed, AskCoach))

    def question(self) -> Ask:
        frame = self.frame
        if frame.offer:
            return self._offer(frame.offer)
        usual = super().question()
        if frame.night.brawling:
            return usual
        return replace(
            usual,
            words=" ".join([usual.words, self._aside()]),
            choices=[*usual.choices, *self._tricks(), *self._accusing()],
        )

    def _aside(self) -> str:
        """What a career adds to the usual question."""
        frame, night = self.frame, self.frame.night
        if night.grudge:
            return words.furniture_words(self.terms)
        if night.between and night.cap:
            return f"{self.champion} has {night.player(CHAMPION).credits:,}."
        if any(held.armed for held in frame.tricks):
            return "Your trick is armed."
        if not frame.foreseen:
            return ""
        made = ((one.label, frame.foreseen.get(one.move)) for one in self._described().choices if not one.refusal)
        return " ".join(f"{label} makes {appraisal.words}." for label, appraisal in made if appraisal)

    def _described(self) -> TableDescription:
        lines = lines_of(self.frame)
        assert isinstance(lines, CardLines)
        return lines.described(self.frame)

    def _offer(self, offer: Offer) -> Ask:
        offer, choices = words.as_printed(offer, self._described()), []
        for place, option in enumerate(offer.options):
            made = f"for {option.appraisal.words}" if option.appraisal else ""
            risk = f"{self.frame.suspicion}% caught" if option.risky else ""
            choices.append(Choice(option.label, TakeOption(place), detail=": ".join(filter(None, (made, risk)))))
        warning = words.SLEEVE_WARNING if offer.trick is SLEEVE else ""
        return Ask(f"{offer.trick.name}. {offer.question} {warning}", choices, strict=True)

    def _tricks(self) -> list[Choice]:
        labels = {move: label.partition(": ") for move, label in words.trick_moves(self.frame).items()}
        uses = [Choice(name, move, detail=risk) for move, (name, _, risk) in labels.items()]
        typed_in_full = [replace(use, label=f"use {use.label}", listed=False) for use in uses]
        return [Choice("use a trick", Ask("Which? Or type back.", uses)), *typed_in_full] if uses else []

    def _accusing(self) -> list[Choice]:
        if not (self.frame.in_duel and self.terms.champions_trick):
            return []
        label = f"accuse {self.champion}"
        answers = [Choice("say nothing", False), Choice(label, Accuse())]
        sure = Ask(words.accusing_words(self.terms, self.frame), answers, strict=True)
        return [Choice(label, sure, self.frame.refusal(Accuse()), listed=bool(self.frame.gestures))]

    def ending(self) -> Choice:
        label = f"challenge {self.champion}"
        answers = [Choice("play on", False), Choice(label, EndNight())]
        sure = Ask(words.challenge_words(self.terms, self.frame).replace(" v ", " against "), answers, strict=True)
        return Choice(label, sure, self.frame.refusal(EndNight()))

    def close(self) -> None:
        """A challenge has said how the player stands, and a visit's report is about to."""
        if not (self.frame.in_duel or self._typed == EndNight()) and self.frame.night.player(PLAYER).credits:
            self.console.say(words.closing_words(self.terms, self.frame).text)

    def commands(self) -> dict[str, Command]:
        pages = help_pages(self.terms.run, self.terms.cantina)
        commands = {
            "goals": Command("the duel's rules and your side goals", lambda _: self._goals()),
            "career": Command("how a career works", lambda _: read_aloud(self.console, pages)),
            "tricks": Command("your tricks and suspicion" if self.frame.tricks else "", lambda _: self._about_tricks()),
        }
        if not words.trick_moves(self.frame):
            refusals = dict.fromkeys(held.refusal for held in self.frame.tricks)
            commands["use"] = Command("", lambda _: " ".join(filter(None, refusals)) or _NO_TRICKS)
        return commands | super().commands()

    def _goals(self) -> str:
        goals = (sentence(line) for _, line in self.goals.lines(self.frame.night))
        return "\n".join([words.aim_words(self.terms), *goals])

    def _about_tricks(self) -> str:
        frame = self.frame
        if not frame.tricks:
            return _NO_TRICKS
        mirrored = f"\nThe best rival has {frame.mirrored.words}." if frame.mirrored else ""
        return f"Suspicion {frame.suspicion}%. {words.tricks_words(self.terms, frame)}{mirrored}"

    async def hint(self) -> object:
        """Asking is a move, so that the table counts it."""
        if self.frame.night.brawling:
            return await super().hint()
        if refusal := self.frame.refusal(AskCoach()):
            return refusal
        return await self._advice() if self.frame.hinted else AskCoach()

    async def _advice(self) -> str:
        frame = self.frame
        advice = await asyncio.to_thread(coach.advise, frame)
        if frame.offer and isinstance(advice.best, TakeOption):
            options = words.as_printed(frame.offer, self._described()).options
            advice = replace(advice, do=options[advice.best.place].label)
        return self.advise(advice) + ("" if frame.hints_left is None else f" Hints left: {frame.hints_left}.")
