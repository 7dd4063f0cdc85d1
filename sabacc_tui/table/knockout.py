"""A knockout: equal stacks, no rebuys, an ante that doubles, and a place for each seat as it goes out."""

from collections.abc import Mapping
from dataclasses import replace

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bout import Result
from sabacc_tui.engine.credits import MOST_CREDITS
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.night import HANDS_AN_ANTE, Night, Note, Player, TableOptions
from sabacc_tui.table import books
from sabacc_tui.table.formats import Format
from sabacc_tui.text import ordinal


def _place(night: Night, standing: Mapping[str, int], lowest: int) -> Night:
    """Give out the places up from `lowest`, the better for the more credits. Equals share one."""
    for player, credits in standing.items():
        place = lowest - sum(other <= credits for other in standing.values()) + 1
        night = books.with_player(night, replace(night.player(player), place=place))
    return night


def _still_in(night: Night) -> list[Player]:
    return [player for player in night.seated if not player.place]


def _noted_out(night: Night, player: Player) -> Night:
    place = ordinal(player.place)
    return books.noted(night, books.note_about(lambda voice: f"{voice.does(1, 'finish')} {place}.", player))


class Knockout(Format):
    house_names_ante, allows_rebuys = True, False
    hands_an_ante = HANDS_AN_ANTE

    def title(self, night: Night) -> str:
        return f"{super().title(night)} knockout"

    def progress(self, night: Night) -> str:
        stake, _ = GAMES[night.game].knockout_stake(night.ante)
        return f"{len(_still_in(night))} left, {stake} rises in {self.hands_an_ante - night.hands % self.hands_an_ante}"

    def lead(self, player: Player, credits: int) -> int:
        """What the standings go by: credits alone, whatever each seat brought."""
        return credits

    def begin(self, night: Night) -> Night:
        if not night.bouts:
            entrants = tuple(person.id for person in night.people)
            night = replace(night, entrants=entrants, yet_to_move=entrants if night.room else ())
        return super().begin(night)

    def after_bout(self, before: Night, night: Night, result: Result) -> Night:
        """Place those whom the bout has left with nothing, and name the next ante."""
        still_in = _still_in(night)
        out = {player.id: before.player(player.id).credits for player in still_in if not player.credits}
        night = _place(night, out, lowest=len(still_in))
        for player in map(night.player, out if self.tells_places else ()):
            night = _noted_out(night, player)
        doubles = night.hands > before.hands and not night.hands % self.hands_an_ante
        if doubles and len(_still_in(night)) > 1 and 2 * night.ante <= MOST_CREDITS:
            stake, credits = GAMES[night.game].knockout_stake(2 * night.ante)
            night = books.noted(replace(night, ante=2 * night.ante), Note(f"The {stake} doubles to {credits:,}."))
        return night

    def refill(self, night: Night, rules: HouseRules) -> Night:
        return night

    def is_played_out(self, night: Night) -> bool:
        return len(_still_in(night)) < 2

    def end(self, night: Night) -> Night:
        still_in = _still_in(night := super().end(night))
        return _place(night, {player.id: player.credits for player in still_in}, lowest=len(still_in))

    def join_refusal(self, night: Night, person: str) -> str | None:
        if night.entrants:
            return "This knockout has begun, so nobody can join. You can watch."
        return super().join_refusal(night, person)

    def leave(self, night: Night, person: str, unstaked: int, rules: HouseRules) -> Night:
        """The night once a person has left. If it has begun, they take the lowest open place and a bot plays on."""
        if not night.entrants:
            return super().leave(night, person, unstaked, rules)
        player = night.player(person)
        place = player.place or len(_still_in(night))
        return books.with_player(
            night, replace(player, bot=night.bot_level, away=False, place=place, left_with=unstaked)
        )

    def leaving_words(self, night: Night, person: Player) -> str:
        if self.change_refusal(night) and not person.place:
            return (
                "You take the lowest place that is open, and can't come back. If you quit instead, your seat is kept."
            )
        if night.entrants:
            return "Nobody can join a knockout again. If you are the last person here, the table closes."
        return super().leaving_words(night, person)

    def sitting_out_words(self, night: Night) -> str:
        stake, _ = GAMES[night.game].knockout_stake(night.ante)
        return f"You still pay the {stake}."

    def room_refusal(self, room: TableOptions) -> str | None:
        return "A knockout is rated, so it has a clock and no coach." if room.coach or not room.clock else None

    def change_refusal(self, night: Night) -> str | None:
        if night.room and night.bouts and sum(not person.place for person in night.people) > 1:
            return "A knockout is played out as it began. You can leave the table, and take the lowest place."
        return None

    def rated_people(self, night: Night) -> list[Player]:
        """The people to rate, once at most one is still in (with place 0). Only those who have played count."""
        entrants = [night.player(person) for person in night.entrants]
        if not (night.rated and night.hands) or sum(not person.place for person in entrants) > 1:
            return []
        people = [person for person in entrants if person.id not in night.yet_to_move]
        return people if len(people) > 1 else []
