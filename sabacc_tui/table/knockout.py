"""A knockout: equal stacks, no rebuys, an ante that doubles, and a place for each seat as it goes out."""

from collections.abc import Mapping
from dataclasses import replace

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.credits import MOST_CREDITS
from sabacc_tui.model.night import HANDS_AN_ANTE, Night, Note, Player
from sabacc_tui.table import books
from sabacc_tui.text import ordinal


def _place(night: Night, standing: Mapping[str, int], lowest: int) -> Night:
    """Give out the places up from `lowest`, the better for the more credits. Equals share one."""
    for player, credits in standing.items():
        place = lowest - sum(other <= credits for other in standing.values()) + 1
        night = books.with_player(night, replace(night.player(player), place=place))
    return night


def _still_in(night: Night) -> list[Player]:
    return [player for player in night.seated if not player.place]


def after_bout(before: Night, night: Night) -> Night:
    """Place those whom a bout has left with nothing, and name the next ante."""
    still_in = _still_in(night)
    out = {player.id: before.player(player.id).credits for player in still_in if not player.credits}
    night = _place(night, out, lowest=len(still_in))
    for player in map(night.player, out):
        night = _noted_out(night, player)
    doubles = night.hands > before.hands and not night.hands % HANDS_AN_ANTE
    if doubles and not is_decided(night) and 2 * night.ante <= MOST_CREDITS:
        stake, credits = GAMES[night.game].knockout_stake(2 * night.ante)
        night = books.noted(replace(night, ante=2 * night.ante), Note(f"The {stake} doubles to {credits:,}."))
    return night


def _noted_out(night: Night, player: Player) -> Night:
    place = ordinal(player.place)
    return books.noted(night, books.note_about(lambda voice: f"{voice.does(1, 'finish')} {place}.", player))


def resign(night: Night, player_id: str, level: str, unstaked: int) -> Night:
    """Whoever leaves takes the lowest place that is open, and a bot plays out their credits."""
    player = night.player(player_id)
    place = player.place or len(_still_in(night))
    return books.with_player(night, replace(player, bot=level, away=False, place=place, left_with=unstaked))


def is_decided(night: Night) -> bool:
    return night.knockout and len(_still_in(night)) < 2


def place_the_rest(night: Night) -> Night:
    still_in = _still_in(night)
    return _place(night, {player.id: player.credits for player in still_in}, lowest=len(still_in))


def rated_people(night: Night) -> list[Player]:
    """The people who have played in it, once no more play can change their order. One who is still in has place 0."""
    entrants = [night.player(person) for person in night.entrants]
    if not (night.rated and night.hands) or sum(not person.place for person in entrants) > 1:
        return []
    people = [person for person in entrants if person.id not in night.yet_to_move]
    return people if len(people) > 1 else []
