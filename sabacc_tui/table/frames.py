"""What the table shows one person, and what they may do between bouts."""

from dataclasses import dataclass

from sabacc_tui.catalog import GAMES, game_for_trouble
from sabacc_tui.engine.bout import FEWEST_SEATS, Event, View
from sabacc_tui.engine.credits import in_chips
from sabacc_tui.engine.house_rules import HouseRules, brawl_stake
from sabacc_tui.engine.steps import Move
from sabacc_tui.model.night import Night, Player
from sabacc_tui.table.formats import Format

# Which question a move answers: the player's id, and how many they have answered before.
Ticket = tuple[str, int]


class NightMove(Move):
    """A move made between bouts."""


@dataclass(frozen=True, slots=True)
class NewHand(NightMove):
    raise_ante: bool = False


class BuyIn(NightMove): ...


class EndNight(NightMove): ...


@dataclass(frozen=True, slots=True)
class ChangeGame(NightMove):
    game: str


class Retort(NightMove):
    """An answer to trouble."""


class Throw(Retort): ...


class LetGo(Retort): ...


class Fight(Retort): ...


class BuyRound(Retort): ...


def stake_of(one: Player, other: Player, rules: HouseRules) -> int:
    return brawl_stake(rules, (one.credits, other.credits))


def price_of_a_round(stake: int) -> int:
    return in_chips(stake / 3)


@dataclass(frozen=True, slots=True, kw_only=True)
class NightView(Night):
    """The night as one player or a spectator has it, without its seed."""

    me: Player | None
    rules: HouseRules
    format: Format
    # Whether the next thing for them to do is to ask for a bout. A dealer names the ante in doing so.
    between: bool
    my_deal: bool
    # At a shared table: who has the say, who is being waited for, and who has dropped or quit and keeps a seat.
    moderator: Player | None
    asked: tuple[str, ...]
    absent: frozenset[str]

    @property
    def quarrel(self) -> tuple[Player, Player, int]:
        """The grudge's thrower and target, and what they would fight for."""
        assert self.grudge
        thrower, target = self.player(self.grudge.thrower), self.player(self.grudge.target)
        return thrower, target, stake_of(thrower, target, self.rules)

    @property
    def other_games(self) -> list[str]:
        """What the table could change to."""
        if self.format.house_picks_game or not GAMES[self.game].mixes:
            return []
        seats = len(self.seated)
        return [name for name, game in GAMES.items() if name != self.game and game.mixes and seats in game.seats]

    @property
    def standing(self) -> list[Player]:
        """Who the standings list: until a bout is over, a seat is still its old holder's."""
        if self.between or self.ended:
            return self.seated
        playing = [player for player in self.players if player.id in self.sitting]
        return [*playing, *(player for player in self.seated if player not in playing)][: len(self.seated)]

    @property
    def progress(self) -> str:
        return "" if self.ended else self.format.progress(self)

    @property
    def change_refusal(self) -> str | None:
        return self.format.change_refusal(self)

    @property
    def coach_refusal(self) -> str | None:
        return None if len(self.people) < 2 or self.allows_coach else "The coach isn't allowed at this table."

    @property
    def moderating_refusal(self) -> str | None:
        """Why this viewer can't now change the table's rules or take a seat from someone who is playing."""
        if self.moderator and self.moderator != self.me:
            return f"That is up to {self.moderator.name}."
        if self.change_refusal:
            return self.change_refusal
        if self.grudge or not self.between:
            return f"That has to wait until this {GAMES[self.game].bout} is over.{self._how_to_pause}"
        return None

    @property
    def _how_to_pause(self) -> str:
        return " First choose Pause in the menu." if self.room and self.room.slow and not self.between else ""

    def marked_name(self, player: Player) -> str:
        where = self.whereabouts(player)
        return f"{player.name} ({where})" if where else player.name

    def whereabouts(self, player: Player) -> str:
        """Why a person with a seat isn't playing, or nothing if they are."""
        if player.id in self.absent:
            return "gone"
        return "sitting out" if player.away else ""

    def refusal(self, move: NightMove) -> str | None:
        if self.ended:
            return "The night is over."
        if not self.me:
            return "You are only watching."
        if not self.between:
            bout = (game_for_trouble() if self.brawling else GAMES[self.game]).bout
            return f"Finish this {bout} first.{self._how_to_pause}"
        if self.grudge:
            answers = (Fight, BuyRound) if self.grudge.thrown else (Throw, LetGo)
            mine = self.grudge.asked == self.me.id and isinstance(move, answers)
            return None if mine else "There is trouble to settle first."
        match move:
            case Retort():
                return "Nobody has a grudge."
            case ChangeGame(game) if game not in self.other_games or not self.bouts:
                return "The table can't change to that game now."
            case ChangeGame() if self.moderator and self.moderator != self.me:
                return f"The game is up to {self.moderator.name}."
            case ChangeGame() | EndNight() if self.change_refusal:
                return self.change_refusal
            case NewHand() if sum(bool(player.credits) for player in self.seated) < FEWEST_SEATS:
                return "Only one seat has credits. Buy back in, or end the night."
            case NewHand() if not self.can_deal:
                return "The others are sitting out. Wait, or free a seat from the menu."
            case EndNight() if self.moderator and self.moderator != self.me:
                return f"Only {self.moderator.name} can end the night. You can leave the table."
            case NewHand(raise_ante=True) if not (self.my_deal and self.hands):
                return "Only the dealer can raise the ante."
            case BuyIn() if self.me.credits:
                return "You can buy back in only when you are broke."
            case BuyIn() if not self.rules.rebuys:
                return "The house rules allow no rebuys."
        return None


@dataclass(frozen=True, slots=True)
class Frame:
    """An event and the table just after it. With no event the table is at rest."""

    event: Event | None
    view: View
    night: NightView
    question: Ticket | None = None
    # At a shared keyboard: this frame is another player's, and secret.
    handover: bool = False

    def refusal(self, move: Move) -> str | None:
        return self.night.refusal(move) if isinstance(move, NightMove) else self.view.refusal(move)
