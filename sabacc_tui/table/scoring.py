"""Keeping score across nights: what each person gains while a table is open goes to their accounts."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from sabacc_tui.model.night import Night, Player
from sabacc_tui.model.tallies import added, gained, is_best
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.statistics import Gain, Keeper
from sabacc_tui.table.books import with_player
from sabacc_tui.table.knockout import placed_entrants
from sabacc_tui.table.meetings import meetings
from sabacc_tui.table.table import Table

# Gains that wait for a full disk or a damaged file. Past this the oldest are lost.
MOST_UNWRITTEN = 2_000

log = logging.getLogger("sabacc")


def mark_of(night: Night) -> int:
    """How far a night has come. It rises at every point where credits can change hands."""
    stage = 3 if night.ended else int(night.grudge.thrown) if night.grudge else 2
    return 4 * len(night.finished) + stage


class Scorer:
    """It counts from where the table stands now, so a night's past never comes with it."""

    def __init__(
        self,
        table: Table,
        night_id: str,
        keepers: Callable[[str], Sequence[Keeper]],
        rate: Callable[[str, Sequence[Player]], object] | None = None,
    ) -> None:
        """`keepers` gives the accounts that a person's gains go to. `rate` takes a knockout's people, once placed."""
        self._rate, self._placed = rate, bool(placed_entrants(table.night))
        self._unrated: Sequence[Player] = ()
        self._table, self._id, self._keepers = table, night_id, keepers
        self._counted = table.night
        self._fresh: deque[tuple[str, Gain]] = deque()
        self._unwritten: deque[tuple[str, Gain]] = deque(maxlen=MOST_UNWRITTEN)

    def note(self) -> None:
        """Call this after every move. It touches no file."""
        self._count(self._table.night)
        if not self._placed and (people := placed_entrants(self._table.night)):
            self._placed, self._unrated = True, people

    def forfeit(self) -> None:
        """The table is closing for good. What is staked is lost, or walking out would undo a bad hand."""
        self.note()
        night, view = self._table.night, self._table.bout.view(None)
        if not night.settled:
            for seat, player in enumerate(map(night.player, night.sitting), 1):
                night = with_player(night, replace(player, credits=min(player.credits, view.credits(seat))))
            self._count(replace(night, ended=True))

    def _count(self, night: Night) -> None:
        if (mark := mark_of(night)) <= mark_of(self._counted):
            return
        earlier, self._counted = self._counted, night
        before = {player.id: player for player in (*earlier.players, *earlier.left)}
        for player in (*night.players, *night.left):
            if not player.bot and (gain := self._gain(player, before.get(player.id), mark)):
                seat = self._table.seat_of(player.id)
                view = self._table.bout.view(seat) if seat and night.finished != earlier.finished else None
                self._fresh.append((player.id, replace(gain, met=meetings(earlier, night, player.id, view))))

    def _gain(self, player: Player, before: Player | None, mark: int) -> Gain | None:
        table, night = self._table, self._table.night
        tally = gained(before.tally if before else {}, player.tally)
        net = player.net - (before.net if before else 0)
        if not (tally or net):
            return None
        game = table.bout.setup.game
        if game in tally and (result := table.bout.result) and (seat := table.seat_of(player.id)):
            # The night's own best may be from a past that isn't theirs, so a smaller one is read from the result.
            bests = {key: count for key, count in result.seats[seat].tally.items() if is_best(key)}
            tally = added(tally, {game: bests})
        return Gain(
            night=self._id,
            mark=mark,
            title=night.name,
            game=night.game,
            day=date.today().isoformat(),
            shared=bool(night.room),
            name=player.name,
            stack=table.rules.starting_credits,
            net=net,
            tally=tally,
        )

    def write(self, last: bool = False) -> None:
        """Only one thread at a time may call this. What can't be written is tried again with the next gain."""
        if self._rate and self._unrated:
            try:
                self._rate(self._id, self._unrated)
                self._unrated = ()
            except (BadFile, OSError) as error:
                log.debug("A rating is not kept yet: %s", error)
        if not (self._fresh or last):
            return
        while self._fresh:
            self._unwritten.append(self._fresh.popleft())
        people = dict.fromkeys(person for person, _ in self._unwritten)
        failed = {person for person in people if not self._write_for(person)}
        self._unwritten = deque((entry for entry in self._unwritten if entry[0] in failed), MOST_UNWRITTEN)

    def _write_for(self, person: str) -> bool:
        gains, written = [gain for owner, gain in self._unwritten if owner == person], True
        for keeper in self._keepers(person):
            try:
                keeper(gains)
            except (BadFile, OSError) as error:
                written = False
                if len(gains) == 1:
                    log.info("A score is not kept yet: %s", error)
        return written
