"""A night's format decides what follows a bout, who may join, and when it is over. Knockouts have their own file."""

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bout import Result
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.night import Night, Player, TableOptions
from sabacc_tui.table import books, seating
from sabacc_tui.text import counted


class Format:
    """An open night: people come and go, and it lasts until they end it or one seat has everything."""

    # Whether the house names the ante, so that nobody can raise it, and whether it says what is played.
    house_names_ante = house_picks_game = False
    allows_rebuys = True
    # Whether the credits on the table are the house's, so that statistics leave them out.
    house_stakes = False
    # Whether the order in which seats go out is worth telling.
    tells_places = True

    def title(self, night: Night) -> str:
        return GAMES[night.game].title

    def progress(self, night: Night) -> str:
        """How far a night with an end in sight has got."""
        return ""

    def lead(self, player: Player, credits: int) -> int:
        """What the standings go by, for a player who now has these credits."""
        return credits - player.bought

    def begin(self, night: Night) -> Night:
        return books.begin_bout(night)

    def after_bout(self, before: Night, night: Night, result: Result) -> Night:
        """What follows once a bout's result is in the ledger."""
        return night

    def refill(self, night: Night, rules: HouseRules) -> Night:
        """What becomes of broke bots' seats, in a night that goes on."""
        return seating.see_off_the_broke(night, rules.starting_credits)

    def is_played_out(self, night: Night) -> bool:
        return False

    def end(self, night: Night) -> Night:
        return books.end(night)

    def join_refusal(self, night: Night, person: str) -> str | None:
        return seating.refusal(night, person)

    def leave(self, night: Night, person: str, unstaked: int, rules: HouseRules) -> Night:
        """The night once a person has left a shared table, with these credits outside the pot."""
        return seating.leave(night, person, rules.starting_credits)

    def leaving_words(self, night: Night, person: Player) -> str:
        """What leaving a shared table would mean."""
        if night.ended or any(one != person for one in night.people):
            rest = "" if night.settled or not night.bouts else ", and the clock's moves finish your hand"
            return f"Your seat goes to a bot{rest}. Join again for the same credits."
        return "You are the last person here, so the table closes for good. To keep it for another day, just quit."

    def sitting_out_words(self, night: Night) -> str:
        return "Your seat and credits are kept."

    def room_refusal(self, room: TableOptions) -> str | None:
        """Why a shared table can't have these options."""
        return None

    def change_refusal(self, night: Night) -> str | None:
        """Why a shared table's opener must now leave its game, its seats and its end alone."""
        return None

    def rated_people(self, night: Night) -> list[Player]:
        """The people whose places are to be rated, once no more play can change their order."""
        return []


class FixedLength(Format):
    """A night that ends after `Night.length` hands."""

    def progress(self, night: Night) -> str:
        return f"{counted(night.length - night.hands, GAMES[night.game].bout)} left"

    def is_played_out(self, night: Night) -> bool:
        return night.length <= night.hands
