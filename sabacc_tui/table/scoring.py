"""Keeping score across nights: what each person gains while a table is open goes to their accounts."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from sabacc_tui.model.night import Night, Phase, Player
from sabacc_tui.model.tallies import added, gained, is_best
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.statistics import Keeper, ScoreChange
from sabacc_tui.table.meetings import meetings
from sabacc_tui.table.table import Table

# Gains that wait for a full disk or a damaged file. Past this the oldest are lost.
MOST_UNWRITTEN = 2_000

# What may follow a bout, in order. Statistics store marks, so these numbers are a file format.
_STAGES = _GRUDGE, _DRINK_THROWN, _CALM, _ENDED = range(4)

log = logging.getLogger("sabacc")


def mark_of(night: Night) -> int:
    """How far a night has come. It rises at every point where credits can change hands."""
    if night.phase is Phase.OVER:
        stage = _ENDED
    elif night.grudge:
        stage = _DRINK_THROWN if night.grudge.thrown else _GRUDGE
    else:
        stage = _CALM
    return len(_STAGES) * len(night.finished) + stage


def forfeited(table: Table) -> Night:
    """The night as it closes for good. What is staked is lost, or walking out would undo a bad hand."""
    players = tuple(replace(player, credits=table.unstaked(player.id)) for player in table.night.players)
    return replace(table.night, players=players, ended=True)


class Scorer:
    """Counts each person's gains and writes them to their account. It starts from now, leaving out a night's past."""

    def __init__(self, table: Table, night_id: str, keeper: Callable[[str], Keeper | None]) -> None:
        """`keeper` gives the account that a person's gains go to."""
        self._table, self._id, self._keeper = table, night_id, keeper
        self._counted = table.night
        self._fresh: deque[tuple[str, ScoreChange]] = deque()
        self._unwritten: deque[tuple[str, ScoreChange]] = deque(maxlen=MOST_UNWRITTEN)
        # Why the disk refused the latest gains, if it did.
        self.error = ""

    def note(self) -> None:
        """Counts the gains since the last call, and touches no file. Call it after every move."""
        self._count(self._table.night)

    def forfeit(self) -> None:
        self.note()
        self._count(forfeited(self._table))

    def _count(self, night: Night) -> None:
        if (mark := mark_of(night)) <= mark_of(self._counted):
            return
        earlier, self._counted = self._counted, night
        before = {player.id: player for player in (*earlier.players, *earlier.left)}
        for player in night.people_ever:
            if gain := self._gain(player, before.get(player.id), mark):
                seat = self._table.seat_of(player.id)
                view = self._table.bout.view(seat) if seat and night.finished != earlier.finished else None
                # The house's chips are nobody's winnings.
                since = night if self._table.format.house_stakes else earlier
                self._fresh.append((player.id, replace(gain, met=meetings(since, night, player.id, view))))

    def _gain(self, player: Player, before: Player | None, mark: int) -> ScoreChange | None:
        table, night = self._table, self._table.night
        tally = gained(before.tally if before else {}, player.tally)
        net = 0 if table.format.house_stakes else player.own_net - (before.own_net if before else 0)
        if not (tally or net):
            return None
        game = table.bout.setup.game
        if (
            game in tally
            and player.left_with is None
            and (result := table.bout.result)
            and (seat := table.seat_of(player.id))
        ):
            # The night's own best may be from a past that isn't theirs, so a smaller one is read from the result.
            bests = {key: count for key, count in result.seats[seat].tally.items() if is_best(key)}
            tally = added(tally, {game: bests})
        if table.format.house_stakes:
            tally = {name: {key: one[key] for key in one if not is_best(key)} for name, one in tally.items()}
        return ScoreChange(
            night=self._id,
            mark=mark,
            title=night.name,
            game=night.game,
            shared=bool(night.room),
            net=net,
            tally=tally,
        )

    def write(self, last: bool = False) -> None:
        """Writes the gains, from one thread at a time. A damaged file is tried again with the next gain."""
        if not (self._fresh or self.error or last):
            return
        while self._fresh:
            self._unwritten.append(self._fresh.popleft())
        errors = {person: self._write_for(person) for person in dict(self._unwritten)}
        self._unwritten = deque((entry for entry in self._unwritten if errors[entry[0]]), MOST_UNWRITTEN)
        self.error = next((cause(error) for error in errors.values() if isinstance(error, OSError)), "")

    def _write_for(self, person: str) -> BadFile | OSError | None:
        gains = [gain for owner, gain in self._unwritten if owner == person]
        try:
            if keeper := self._keeper(person):
                keeper(gains)
        except (BadFile, OSError) as error:
            if len(gains) == 1 and not self.error:
                log.info("A score is not kept yet: %s", error)
            return error
        return None
