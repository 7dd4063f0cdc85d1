"""Notices for a player's phone that it is their move at a slow table."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Container
from contextlib import suppress
from contextvars import Context
from typing import NamedTuple, Protocol

from sabacc_tui.server.database import Database
from sabacc_tui.text import time_left

# The share of the clock that is left when the reminder goes.
REMIND_AT = 1 / 5
# Seconds that the service is left alone after a failure.
REST_SECONDS = 300.0
# How many of a question's notices have gone.
_NONE, _FIRST, _BOTH = range(3)

log = logging.getLogger("sabacc")


class NotSent(Exception):
    def __init__(self, why: str, again: bool) -> None:
        super().__init__(why)
        # Whether it is worth another try.
        self.again = again


class NoticeService(Protocol):
    def address(self, topic: str) -> str:
        """What a player subscribes to."""

    async def publish(self, topic: str, title: str, words: str, link: str) -> None:
        """Sends one notice, or raises `NotSent`."""


class _Notice(NamedTuple):
    table_id: str
    player: str
    asked: str
    topic: str
    table: str
    seconds_left: float
    is_reminder: bool


class Notices:
    def __init__(
        self, service: NoticeService, database: Database, now: Callable[[], float], present: Container[str], link: str
    ) -> None:
        """A tap on a notice leads to `link`, if there is one."""
        self._service, self._database, self._now, self._present = service, database, now, present
        self._link = link
        self._sending: asyncio.Task[None] | None = None
        self._rest_until = 0.0

    def address_of(self, person: str) -> str:
        """What a person subscribes to, or nothing while their notices are off."""
        topic = self._database.value("SELECT topic FROM topics WHERE player = ?", person)
        return self._service.address(topic) if topic else ""

    def turn(self, person: str, on: bool) -> None:
        """Turns a person's notices off, or on under a new topic."""
        with self._database.transaction():
            self._database.run("DELETE FROM topics WHERE player = ?", person)
            if on:
                self._database.run("INSERT INTO topics VALUES (?, ?)", person, f"sabacc-{secrets.token_hex(10)}")

    def send_what_is_due(self) -> None:
        if (not self._sending or self._sending.done()) and self._next():
            self._sending = asyncio.create_task(self._send_all(), context=Context())

    async def close(self) -> None:
        if self._sending:
            self._sending.cancel()
            await asyncio.wait([self._sending])

    def _next(self) -> _Notice | None:
        """The most pressing notice. They are read from the books each time, so none is sent once it is stale."""
        if (now := self._now()) < self._rest_until:
            return None
        query = f"""SELECT table_id, player, asked, topic, name, due - ?1, due - ?1 <= slow_clock * ?2 AS is_reminder
            FROM topics JOIN slow_seats USING (player) JOIN tables ON id = table_id
            WHERE due > ?1 AND (told = {_NONE} AND NOT saw_question OR told < {_BOTH} AND is_reminder) ORDER BY due"""
        notices = (_Notice(*row) for row in self._database.rows(query, now, REMIND_AT))
        return next((one for one in notices if one.is_reminder or one.player not in self._present), None)

    async def _send_all(self) -> None:
        # Without the books, the same notice would go again and again.
        with suppress(OSError):
            while notice := self._next():
                self._mark(notice, _BOTH if notice.is_reminder else _FIRST)
                await self._send(notice)

    def _mark(self, notice: _Notice, told: int) -> None:
        statement = "UPDATE slow_seats SET told = ? WHERE table_id = ? AND player = ? AND asked = ?"
        with self._database.transaction():
            self._database.run(statement, told, notice.table_id, notice.player, notice.asked)

    async def _send(self, notice: _Notice) -> None:
        title = "Sabacc: time is running out" if notice.is_reminder else "Sabacc: your move"
        # People's text goes in the words alone, where it is only ever text.
        words = f"{notice.table}: {time_left(notice.seconds_left)} left."
        try:
            await self._service.publish(notice.topic, title, words, self._link)
        except NotSent as fault:
            log.warning("A notice wasn't sent: %s. Notices wait for %s.", fault, time_left(REST_SECONDS))
            self._rest_until = self._now() + REST_SECONDS
            if fault.again:
                self._mark(notice, _NONE)
