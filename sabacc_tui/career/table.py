"""A visit's table. Tricks live here, above the bout: they choose how its luck falls, and it never knows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.career import aftermath, champion, tricks
from sabacc_tui.career import cheating as news
from sabacc_tui.career.charm import Charm, lit_by, payments
from sabacc_tui.career.cheating import Accuse, AskCoach, TakeOption, ThisHand, UseTrick, VisitMove
from sabacc_tui.career.frames import HeldTrick, VisitFrame
from sabacc_tui.career.glimpses import Glimpses, appraise
from sabacc_tui.career.offers import Choices, magnet_choices, second_deal_choices, sleeve_choices
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.tricks import MAGNET, MARKED_DECK, MIRROR, SECOND_DEAL, SLEEVE, Trick
from sabacc_tui.career.visit import CHAMPION, PLAYER, Visit, format_of, is_one_bout
from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.appraisal import Appraisal
from sabacc_tui.engine.bout import Bout, Event, Foresight, Result, Status, View
from sabacc_tui.engine.credits import MOST_CREDITS
from sabacc_tui.engine.game import Game
from sabacc_tui.engine.steps import Chance, Die, Illegal, Move
from sabacc_tui.model.night import Grudge, Night, Note
from sabacc_tui.table import books
from sabacc_tui.table.chance import bot_luck, fated_way
from sabacc_tui.table.frames import Frame, NightMove, Throw, Ticket
from sabacc_tui.table.table import Table
from sabacc_tui.text import listed


class VisitTable(Table):
    def __init__(self, terms: Terms, visit: Visit, night: Night, bout: Bout[View]) -> None:
        super().__init__(night, bout, format_of(terms.cantina, visit))
        self.terms, self._visit, self.cheating = terms, visit, visit.cheating
        self.in_duel = bool(visit.takings)
        # What a trick is asking. It isn't saved, since the same luck asks it again.
        self._choices: Choices | None = None
        self._foreseen: tuple[object, dict[Move, Appraisal]] = None, {}

    def visit(self) -> Visit:
        return replace(self._visit, save=self.save(), cheating=self.cheating)

    @property
    def hand(self) -> ThisHand:
        return self.cheating.hand

    @property
    def game(self) -> Game:
        return GAMES[self.bout.setup.game]

    @property
    def _seat(self) -> int:
        return self.night.sitting.index(PLAYER) + 1

    @property
    def _position(self) -> str:
        return f"{self.in_duel} {self.night.bouts} {len(self.bout.steps)} {len(self.hand.declined)}"

    def _change(self, **changes: Any) -> None:
        self.cheating = replace(self.cheating, **changes)

    def _change_hand(self, **changes: Any) -> None:
        self._change(hand=replace(self.hand, **changes))

    def _suspect(self, more: int) -> None:
        least = self.terms.run.as_played_by.least_suspicion
        self._change(suspicion=min(max(self.cheating.suspicion + more, least), 100))

    def _tell(self, event: news.VisitNews) -> None:
        self.night = books.noted(self.night, Note(event.tell(self.bout.view(self._seat).voice)))
        if self.on_event:
            self.on_event(event)

    def _can_use(self, trick: Trick) -> bool:
        owned = trick in self.terms.tricks and trick.key not in self.cheating.lost
        return owned and not self.night.brawling and trick.works_in(self.game)

    # What the player is shown.

    def waiting_for(self) -> list[str]:
        return [PLAYER] if self._choices else super().waiting_for()

    def frame(self, player: str | None, event: Event | None = None) -> Frame:
        frame, cheating, limit = super().frame(player, event), self.cheating, self.terms.hints
        if player != PLAYER:
            return frame
        view, marked, mirrored = frame.view, self._marked_cards(), self._mirrored()
        if marked or mirrored:
            view = replace(view, foresight=Foresight(tuple(marked), tuple(mirrored.cards) if mirrored else ()))
        return VisitFrame(
            frame.event,
            view,
            frame.night,
            # More follows such news, so an answer to it could be an answer to a question not yet seen.
            None if isinstance(event, news.VisitNews) and not isinstance(event, news.Fidgeted) else frame.question,
            in_duel=self.in_duel,
            suspicion=cheating.suspicion,
            fine=self._players_fine * self.bout.setup.ante,
            alibis=self.terms.alibis - cheating.excused,
            tricks=[self._held(trick, view) for trick in self.terms.tricks],
            offer=self._choices.offer if self._choices and not event else None,
            foreseen=self._foresee(view, marked) if marked and view.my_move and not event else {},
            mirrored=mirrored,
            gestures=() if self.night.brawling else self.hand.gestures,
            tell=self.terms.known_tell,
            accusing_refusal=self._accusing_refusal(),
            hints_left=None if limit is None else max(limit - cheating.hints, 0),
            hinted=cheating.hinted == self._position,
        )

    def _held(self, trick: Trick, view: View) -> HeldTrick:
        cards = {SLEEVE: self._sleeve, MARKED_DECK: self._marked_cards}.get(trick, list)()
        armed = trick is SECOND_DEAL and self.hand.armed and not self.hand.over
        return HeldTrick(trick, self._trick_refusal(trick, view), self._can_use(trick), armed, cards)

    def _trick_refusal(self, trick: Trick, view: View) -> str | None:
        if trick.key in self.cheating.lost:
            return "You were caught at that, so it is lost for this visit."
        if not self._can_use(trick):
            return f"It is no use in {self.game.title}."
        if trick.offered:
            return "You are asked whenever it would help."
        if not view.my_move or self.hand.over or not self.bout.chances_fallen:
            return "Wait for your move in a hand."
        if trick is SECOND_DEAL and self.hand.marked:
            return "Your next card is already marked."
        if trick is MARKED_DECK and not any(self.bout.decks_to_draw_from()):
            return "The deck is empty."
        return "It has nothing new to show." if trick is MIRROR and self._mirrored() else None

    def _accusing_refusal(self) -> str | None:
        if not (self.in_duel and self.terms.champions_trick):
            return "Only a champion with a trick can be accused, in the duel."
        if self.cheating.accused:
            return "You can accuse only once a duel."
        return "Not now." if self.night.brawling or self.night.grudge or self.night.ended else None

    def _sleeve(self) -> list[Any]:
        return [card for card in self.terms.sleeve(self.game) if str(card) not in self.cheating.spent]

    def _marked_cards(self) -> list[Any]:
        if not self.hand.marked or self.hand.over:
            return []
        left = {str(card): card for deck in self.bout.decks_to_draw_from() for card in deck}
        return [left[name] for name in self.hand.marked if name in left]

    def _mirrored(self) -> Appraisal | None:
        """The hand that a Mirror showed, until anything could have changed it."""
        if self.hand.mirrored and not self.hand.over and self.hand.mirrored[1] == len(self.bout.steps):
            return appraise(self.bout.view(self.hand.mirrored[0]))
        return None

    def _foresee(self, view: View, marked: list[Any]) -> dict[Move, Appraisal]:
        if self._foreseen[0] != (self._position, marked):
            glimpses = Glimpses(self.bout, self._seed, self._seat)
            tried = ((move, glimpses.of_card(card, move)) for move in view.moves() for card in marked)
            self._foreseen = (self._position, marked), {move: glimpse.appraisal for move, glimpse in tried if glimpse}
        return self._foreseen[1]

    # The player's moves.

    def play(self, player: str, move: Move, question: Ticket | None) -> bool:
        if question is None or question != self.question(player):
            return False
        if not isinstance(move, VisitMove):
            if not (isinstance(move, NightMove) or self.hand.over or self.frame(player).refusal(move)):
                self._change_hand(moved=tuple(sorted({*self.hand.moved, player})))
            return super().play(player, move, question)
        if reason := self.frame(player).refusal(move):
            raise Illegal(reason)
        self._answers[player] += 1
        match move:
            case AskCoach() if self.cheating.hinted != self._position:
                self._change(hints=self.cheating.hints + 1, hinted=self._position)
            case UseTrick(key):
                self._use(tricks.TRICKS[key])
            case TakeOption(place):
                self._take(place)
            case Accuse():
                self._accuse()
        self.advance()
        return True

    def _fine(self, antes: int) -> int:
        """A duel of one bout is decided before anything could be paid."""
        return 0 if self.in_duel and is_one_bout(self.terms.cantina) else antes

    @property
    def _players_fine(self) -> int:
        return 0 if self.terms.guarded else self._fine(tricks.FINE)

    def _gets_away_with(self, trick: Trick, doomed: bool = False) -> bool:
        """Roll against suspicion. A trick that is `doomed` is seen whatever the roll."""
        before = self.cheating
        roll = Random(f"{self.night.seed}:suspicion:{before.rolls}").randint(1, 100)
        seen = doomed or roll <= before.suspicion
        excused = seen and not doomed and before.excused < self.terms.alibis
        caught, fine = seen and not excused, self._players_fine
        self._change(rolls=before.rolls + 1, excused=before.excused + excused)
        self._change_hand(used=(*self.hand.used, trick.key))
        self._suspect(self.terms.stir(trick))
        if caught:
            self._change(caught=before.caught + 1, lost=(*before.lost, trick.key), owes=before.owes + fine)
            self._change(drink=before.drink or not before.caught)
        self._tell(news.Risked(trick, roll, before.suspicion, caught, excused, fine * self.bout.setup.ante * caught))
        return not caught

    def _use(self, trick: Trick) -> None:
        if trick is SECOND_DEAL:
            self._change_hand(armed=not self.hand.armed)
        elif not self._gets_away_with(trick):
            return
        elif trick is MARKED_DECK:
            luck = Random(f"{self._seed}:marked:{self.cheating.rolls}")
            cards = [luck.choice(deck) for deck in self.bout.decks_to_draw_from() if deck]
            self._change_hand(marked=tuple(map(str, cards)), armed=False)
            self._tell(news.Peeked(trick, f"your next card is {listed((card.title for card in cards), 'or')}.", cards))
        else:
            hands = {seat: appraise(self.bout.view(seat)) for seat in self.bout.seats_in_play() if seat != self._seat}
            seat = max(hands, key=lambda seat: hands[seat].worth)
            self._change_hand(mirrored=(seat, len(self.bout.steps)))
            self._tell(
                news.Peeked(trick, f"{self.night.player_at(seat).name} has {hands[seat].words}.", hands[seat].cards)
            )

    def _take(self, place: int) -> None:
        choices, self._choices = self._choices, None
        assert choices
        trick, option, ways = choices.offer.trick, choices.offer.options[place], choices.ways[place]
        self._change_hand(declined=(*self.hand.declined, trick.key))
        if trick is SECOND_DEAL:
            self._change_hand(armed=False)
        if trick is SLEEVE and option.risky:
            self._change(spent=(*self.cheating.spent, str(option.card)))
        if ways is not None or option.risky:
            if option.risky and not self._gets_away_with(trick, doomed=ways is None):
                return
            self._change_hand(ways=ways, declined=(SLEEVE.key, SECOND_DEAL.key, *self.hand.declined))

    def _accuse(self) -> None:
        accused, rightly = self.terms.cantina.champion, self.hand.champion_cheated
        fine = self._fine(tricks.FINE if rightly else tricks.SLANDER_FINE)
        self._change(accused=True, exposed=rightly)
        if rightly:
            self._change(owed=fine)
        else:
            self._change(owes=self.cheating.owes + fine)
            self._suspect(tricks.SLANDER)
        self._change(caught_by_tell=rightly and self.terms.gestures[0] in self.hand.gestures)
        reply = accused.exposed if rightly else accused.wronged
        self._tell(news.Accused(accused.name, rightly, fine * self.bout.setup.ante, reply))
        if self.night.settled:
            self._pay_fines()
            self._end_if_decided()

    # How luck falls.

    def _let_luck_fall(self) -> None:
        while not (self.bout.result or self._choices) and (chance := self.bout.chance()):
            if self.night.brawling:
                self.bout.fall(fated_way(self.bout, chance, self._seed))
                continue
            self._notice_a_new_hand()
            if not self.hand.ways:
                self._change_hand(declined=())
                self._decide_the_ways(chance)
            self._choices = self._trick_choices(chance)
            if not self._choices:
                ways = self.hand.ways
                self._change_hand(ways=())
                for way in ways:
                    self.bout.fall(way)

    def _notice_a_new_hand(self) -> None:
        if self.hand.id != (id := f"{self.in_duel} {self.night.bouts} {self.bout.deals}"):
            self._close_hand()
            self._change(hand=ThisHand(id))

    def _close_hand(self) -> None:
        if self.hand.id and not self.hand.over:
            # Kessel's deal of tokens is no hand, and nobody moves in it.
            self._suspect(-tricks.COOLING if self.hand.moved and not self.hand.used else 0)
            self._change_hand(over=True)

    def _decide_the_ways(self, chance: Chance) -> None:
        """As the seed has it, unless a Marked deck keeps the card or the champion bends it."""
        way, names, marked = fated_way(self.bout, chance, self._seed), [*map(str, chance.deck)], self.hand.marked
        kept = [names.index(name) for name in marked if name in names]
        if kept and chance.seat == self._seat:
            self._change_hand(marked=tuple(name for name in marked if name != names[kept[0]]))
            self._change_hand(ways=(kept[0],), declined=(SLEEVE.key, SECOND_DEAL.key))
            return
        if way in kept:
            way = (way + 1) % chance.ways
        self._change_hand(ways=(way,))
        seat, before = self.seat_of(CHAMPION), self.hand
        if self.in_duel and seat and self.terms.champions_trick and not self.cheating.exposed:
            hand = champion.at_chance(self.terms, before, Glimpses(self.bout, self._seed, seat), chance, way, kept)
            cheated = hand.champion_cheated and not before.champion_cheated
            self._change(hand=hand, champions_uses=self.cheating.champions_uses + cheated)
            if hand.gestures != before.gestures and self.on_event:
                self.on_event(news.Fidgeted())

    def _trick_choices(self, chance: Chance) -> Choices | None:
        """What the player's tricks can make of the luck that is due, one trick after another."""
        hand, mine = self.hand, chance.seat == self._seat and PLAYER in self.hand.moved
        ready = [
            trick for trick in (SLEEVE, SECOND_DEAL, MAGNET) if trick.key not in hand.declined and self._can_use(trick)
        ]
        glimpses = Glimpses(self.bout, self._seed, self._seat)
        sleeved = SLEEVE in ready and chance.deck and SLEEVE.key not in hand.used
        armed = SECOND_DEAL in ready and hand.armed and (chance.deck or isinstance(chance, Die))
        # Of several cards in a row, a trick takes the last, when the others are known.
        if mine and (sleeved or armed) and not glimpses.of(hand.ways).more_cards:
            if sleeved and (choices := sleeve_choices(glimpses, chance, self._sleeve())):
                return choices
            if armed:
                fan = second_deal_choices(glimpses, chance, hand.ways[0], tricks.PICKS + self.terms.extra_picks)
                # It stays armed past a die that can change nothing.
                matters = chance.deck or len({one.appraisal[:2] for one in fan.offer.options if one.appraisal}) > 1
                if matters and self._has_second_dealt():
                    return fan
        if MAGNET in ready and isinstance(chance, Die) and chance.seat in (0, self._seat):
            if self._seat not in self.bout.seats_in_play():
                return None
            throw = glimpses.of(self.hand.ways)
            self._change_hand(ways=throw.ways)
            return magnet_choices(glimpses, throw)
        return None

    def _has_second_dealt(self) -> bool:
        """Roll for an armed Second deal, unless that was done before the player quit with its fan open."""
        if self.hand.fanned != len(self.bout.steps):
            self._change_hand(fanned=len(self.bout.steps), armed=self._gets_away_with(SECOND_DEAL))
        return self.hand.armed

    # What follows a hand.

    def _settled(self, result: Result) -> Night:
        before, night, ending = self.night, super()._settled(result), result.seats[self._seat]
        won = ending.status is Status.WON
        if night.brawling:
            rival = next(night.player(other).name for other in night.sitting if other != PLAYER)
            if won:
                self._visit = replace(self._visit, beat=(*self._visit.beat, rival))
            elif any(one.status is Status.WON for one in result.seats.values()):
                self._visit = replace(self._visit, beaten_by=(*self._visit.beaten_by, rival))
            return night
        facts = aftermath.facts_of(self.bout.view(self._seat), before, self.cheating)
        lit = lit_by(self.terms.charms, self.game, facts)
        self._change(won_last_hand=won)
        self._close_hand()
        self._suspect(-sum(charm.cools for charm in lit))
        self.night = night
        self._pay_fines()
        self._pay_for(lit, self.rules.starting_ante)
        night, self.night = self.night, before
        return night

    def _pay_fines(self) -> None:
        before, had, rival = self.cheating, self.night.player(PLAYER).credits, aftermath.chief_rival(self.night)
        self.night = aftermath.fined(self.night, (before.owed - before.owes) * self.bout.setup.ante)
        self._change(owed=0, owes=0)
        if gain := self.night.player(PLAYER).credits - had:
            self._change(fines_paid=before.fines_paid + max(-gain, 0))
            self._change(fines_received=before.fines_received + max(gain, 0))
            self._tell(news.Fined(rival.name, gain, ruinous=gain in (-had, rival.credits)))

    def _pay_for(self, lit: list[Charm], ante: int) -> None:
        """The house pays nothing to a player who is cleaned out, or with some charms they could never lose."""
        me = self.night.player(PLAYER)
        if 0 < me.credits < MOST_CREDITS and (paid := payments(lit, ante, most=MOST_CREDITS - me.credits)):
            self.night = aftermath.with_credits(self.night, me, paid[-1].total)
            self._change(house_paid=self.cheating.house_paid + paid[-1].total)
            self._tell(news.CharmsPaid(paid))

    def _with_trouble(self, result: Result) -> Night:
        """The first catch of a visit brings a drink. In a duel nothing else does."""
        night, drink = self.night, self.cheating.drink
        self._change(drink=False)
        thrower = aftermath.chief_rival(night)
        if drink and self.rules.brawls == "ask" and thrower.credits and night.player(PLAYER).credits:
            return replace(night, grudge=Grudge(thrower.id, PLAYER, "cheat"), last_trouble=night.hands)
        return night if self.in_duel else super()._with_trouble(result)

    def bot_task(self, player: str) -> Callable[[], Move]:
        grudge, seat = self.night.grudge, self.seat_of(player)
        if grudge:
            throws = grudge.why == "cheat" and not grudge.thrown and player != PLAYER
            return Throw if throws else super().bot_task(player)
        view = self.bout.view(seat)
        # Any champion thinks hard about an all-in, or shoving every hand would beat them.
        if player == CHAMPION and seat and isinstance(view, BettingView) and view.to_see and not view.most_bet:
            return partial(self.game.bots()["master"], view, bot_luck(self.bout, self._seed, seat))
        return super().bot_task(player)
