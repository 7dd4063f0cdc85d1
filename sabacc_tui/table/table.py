"""The table is the only authority: it asks the questions, checks the answers and lets chance fall."""

from collections import Counter
from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from random import Random

from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.catalog import GAMES, begin
from sabacc_tui.engine.bots import DEFAULT_LEVEL, Style
from sabacc_tui.engine.bout import FEWEST_SEATS, Bout, Event, Result, View
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.steps import Illegal, Move, Play
from sabacc_tui.model.night import Night, Phase, Player
from sabacc_tui.model.patrons import style_of
from sabacc_tui.model.talk import Talk
from sabacc_tui.storage.records import Record
from sabacc_tui.storage.saves import Save
from sabacc_tui.table import books, seating, trouble
from sabacc_tui.table.chance import bot_luck, resolve_chance
from sabacc_tui.table.formats import FixedLength, Format
from sabacc_tui.table.frames import (
    BuyIn,
    ChangeGame,
    EndNight,
    Frame,
    NewHand,
    NightMove,
    NightView,
    Retort,
    Ticket,
)
from sabacc_tui.table.knockout import Knockout

_PUBLIC = [field.name for field in fields(Night) if field.name != "seed"]
_OPEN, _FIXED_LENGTH, _KNOCKOUT = Format(), FixedLength(), Knockout()


def format_of(night: Night) -> Format:
    if night.knockout:
        return _KNOCKOUT
    return _FIXED_LENGTH if night.length else _OPEN


class Table:
    def __init__(self, night: Night, bout: Bout[View], format: Format | None = None) -> None:
        self.night, self.format = night, format or format_of(night)
        self.on_event: Callable[[Event], None] | None = None
        self.unarchived: dict[int, Save] = {}
        # At a shared table: since when each seated person has had no screen, and whose hand a bot is finishing.
        self.absent: dict[str, float] = {}
        self.played_for: set[str] = set()
        self._answers: Counter[str] = Counter()
        self._ready: dict[str, NewHand] = {}
        self._set_bout(bout)

    @property
    def rules(self) -> HouseRules:
        return self.bout.setup.rules

    def save(self) -> Save:
        return Save(Record.of(self.bout), self.night)

    def seat_of(self, player: str | None) -> int | None:
        return self.night.seat_of(player)

    def unstaked(self, player: str) -> int:
        """A player's credits, less what they have staked on a bout that is under way."""
        credits, seat = self.night.player(player).credits, self.seat_of(player)
        return min(credits, self.bout.view(None).credits(seat)) if seat and not self.night.settled else credits

    def waiting_for(self) -> list[str]:
        match self.night.phase:
            case Phase.PLAYING:
                return [self.night.sitting[seat - 1] for seat in self.bout.waiting_for()]
            case Phase.GRUDGE:
                assert self.night.grudge
                return [self.night.grudge.asked]
            case Phase.OVER:
                return []
        # Those who are out of a knockout hold nobody up, unless they are all that is left to watch it.
        people = [person for person in self._people_here() if not person.place] or self._people_here()
        return [person.id for person in people if person.id not in self._ready]

    def _people_here(self) -> list[Player]:
        return [person for person in self.night.people if person.here]

    @property
    def moderator(self) -> str | None:
        """Who has the say over the table, if it isn't everybody's."""
        return None

    def question(self, player: str | None) -> Ticket | None:
        """The question that the table is asking this player, if it is asking one."""
        return (player, self._answers[player]) if player is not None and player in self.waiting_for() else None

    def frame(self, player: str | None, event: Event | None = None) -> Frame:
        seat = self.seat_of(player)
        view, night = self.bout.view(seat), self._night_view(player)
        if self.night.settled and not view.result:
            # Nothing has been dealt, or today's rules don't allow the bout that was.
            view = replace(view, waiting_for=())
        question = self.question(player) if night.me and night.me.here else None
        return Frame(event and event.seen_by(seat), view, night, question)

    def play(self, player: str, move: Move, question: Ticket | None) -> bool:
        """Make a move. An answer to a question that is no longer being asked does nothing."""
        # Whoever has the say may end the night even after saying that they are ready.
        unasked = isinstance(move, EndNight) and player == self.moderator and self.night.settled
        if not unasked and (question is None or question != self.question(player)):
            return False
        if reason := self.frame(player).refusal(move):
            raise Illegal(reason)
        if self.night.settled and not isinstance(move, NightMove):
            raise Illegal("Nothing has been dealt yet.")
        self._answers[player] += 1
        if isinstance(move, NightMove):
            self._between_bouts(player, move)
        else:
            self.bout.apply(Play(self.night.sitting.index(player) + 1, move))
        self.advance()
        return True

    def bot_to_move(self) -> str | None:
        """A bot, or a person who isn't here to move."""
        asked = map(self.night.player, self.waiting_for())
        return next((player.id for player in asked if player.bot or not player.here), None)

    def bot_task(self, player: str) -> Callable[[], Move]:
        """A bot's thinking, which holds only its view and so can run anywhere. For a person it risks nothing."""
        if grudge := self.night.grudge:
            return partial(trouble.decide, self.night, grudge, Random(f"{self._seed}:trouble:{grudge.thrown}"))
        if self.night.settled:
            return NewHand
        seat, level = self.night.sitting.index(player) + 1, self.night.player(player).bot
        view = self.bout.view(seat)
        if not (level or player in self.played_for) and (safe := view.safe_move()):
            return lambda: safe
        style = style_of(self.night.player(player).name) if level else Style.PLAIN
        bot = GAMES[view.setup.game].bots()[level or DEFAULT_LEVEL]
        return partial(bot, view, bot_luck(self.bout, self._seed, seat), style)

    def _deal_if_all_are_ready(self) -> None:
        if not self.night.can_deal:
            self._ready.clear()
        elif self._ready and self.night.awaits_deal and not self.waiting_for():
            self._begin_bout(self.format.begin(self._after_talk()))
            self.advance()

    def _after_talk(self) -> Night:
        """The night with the finished bout's talk marked as said. Do this only as that bout leaves the table."""
        night = self.night
        talk = Talk(self.bout.setup, list(map(night.player, night.sitting)), night.said)
        return replace(night, said=talk.through(self.bout.log(None), self.bout.result))

    def _begin_bout(self, night: Night) -> None:
        self.night = seating.clear_seats(night)
        setup = self.bout.setup
        venue = setup.venue if books.game_on_table(night).name == setup.game else None
        self._set_bout(begin(books.setup_for(self.night, self.rules, venue)))

    def advance(self) -> None:
        """Do all that needs nobody's decision."""
        if self.night.settled:
            return
        self._name_the_ante()
        self._let_luck_fall()
        if result := self.bout.result:
            self.night = self.format.after_bout(self.night, self._settled(result), result)
            # Without the seed, so that showing somebody a past hand tells them nothing of the next.
            self.unarchived[self.night.bouts] = Save(Record.of(self.bout), replace(self.night, seed="withheld"))
            if GAMES[self.bout.setup.game].stirs_trouble:
                self.night = self._with_trouble(result)
            self._end_if_decided()

    def _let_luck_fall(self) -> None:
        resolve_chance(self.bout, self._seed)

    def _settled(self, result: Result) -> Night:
        return books.settle(self.night, self.bout.setup.game, result)

    def _with_trouble(self, result: Result) -> Night:
        return trouble.find_grudge(self.night, self.bout.setup, result)

    def _end_if_decided(self) -> None:
        if not self.night.awaits_deal:
            return
        if not self.format.is_played_out(self.night):
            self.night = night = self.format.refill(self.night, self.rules)
            may_rebuy = self.rules.rebuys and any(not person.credits for person in night.people)
            if may_rebuy or len(books.solvent(night)) >= FEWEST_SEATS:
                return
        self._end()

    def _end(self) -> None:
        self.night = self.format.end(replace(self.night, settled=True))

    @property
    def _seed(self) -> str:
        return f"{self.night.seed}:{self.night.bouts}"

    def _set_bout(self, bout: Bout[View]) -> None:
        self.bout = bout
        bout.on_event = lambda event: self.on_event(event) if self.on_event else None

    def _antes(self) -> list[Move]:
        if self.bout.steps or self.night.settled or not GAMES[self.bout.setup.game].dealer_names_ante:
            return []
        antes: list[Move] = [move for move in self.bout.view(self.bout.setup.dealer).moves() if isinstance(move, Ante)]
        return antes[:1] if self.format.house_names_ante else antes

    def _name_the_ante(self) -> None:
        """Plays the ante that the dealer named in asking for the hand, or the only one, as in the first hand."""
        ready, antes = self._ready.get(self.night.dealer), self._antes()
        if antes and (ready or len(antes) == 1):
            self.bout.apply(Play(self.bout.setup.dealer, antes[-1 if ready and ready.raise_ante else 0]))
        self._ready.clear()

    def _between_bouts(self, player: str, move: NightMove) -> None:
        match move:
            case BuyIn():
                self.night = books.buy_in(self.night, self.night.player(player), self.rules.starting_credits)
                self._end_if_decided()
            case ChangeGame(game):
                caller, title = self.night.player(player), GAMES[game].title
                note = books.note_about(lambda voice: f"{voice.does(1, 'call')} for {title}.", caller)
                self.night = books.noted(replace(self.night, game=game), note)
            case Retort():
                self._retort(move)
            case EndNight():
                self._end()
            case NewHand():
                self._ready[player] = move
                self._deal_if_all_are_ready()

    def _retort(self, retort: Retort) -> None:
        assert self.night.grudge
        night = trouble.answer(self.night, self.night.grudge, retort, self.rules)
        if night.brawling:
            self._begin_bout(replace(night, said=self._after_talk().said))
        else:
            self.night = night
            self._end_if_decided()

    def _night_view(self, player: str | None) -> NightView:
        night, moderator = self.night, self.moderator
        deals = player == (books.next_dealer(night).id if night.settled else night.dealer)
        return NightView(
            **{name: getattr(night, name) for name in _PUBLIC},
            seed="",
            me=next((other for other in night.players if other.id == player), None),
            rules=self.rules,
            format=self.format,
            between=night.settled or (deals and bool(self._antes())),
            my_deal=deals and GAMES[night.game].dealer_names_ante and not self.format.house_names_ante,
            moderator=night.player(moderator) if moderator else None,
            asked=tuple(self.waiting_for()),
            absent=frozenset(self.absent),
        )
