"""How `sabacc admin` reaches a running server: a line of JSON each way, over a socket that only its owner can open."""

import asyncio
import json
import logging
import os
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, chdir, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

SOCKET = "admin.sock"
# Bytes in a socket's address, on the system that allows fewest.
LONGEST_ADDRESS = 103
WAIT_SECONDS = 30
# Bytes, with room for the id of every player.
LONGEST_REQUEST = 8_000_000

# A sentence, or the rows of a list.
Answer = str | list[dict[str, Any]]
Obey = Callable[[dict[str, Any]], Awaitable[Answer]]

log = logging.getLogger("sabacc")


class NotDone(Exception):
    """Why a command did nothing, in words for the host."""


@contextmanager
def _address(folder: Path) -> Iterator[str]:
    if len(os.fsencode(folder / SOCKET)) <= LONGEST_ADDRESS:
        yield str(folder / SOCKET)
    else:
        with chdir(folder):
            yield SOCKET


@asynccontextmanager
async def listening(folder: Path, obey: Obey) -> AsyncIterator[None]:
    """Answers the host's commands on a socket. The caller holds the folder's lock, so any old socket is stale."""
    if sys.platform == "win32":
        yield
        return
    file = folder / SOCKET
    file.unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX) as listener:
        with _address(folder) as address:
            listener.bind(address)
        try:
            file.chmod(0o600)
            with closing(await asyncio.start_unix_server(partial(_answer, obey), sock=listener, limit=LONGEST_REQUEST)):
                yield
        finally:
            file.unlink(missing_ok=True)


async def _answer(obey: Obey, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(OSError, ValueError):
        request = json.loads(await asyncio.wait_for(reader.readline(), WAIT_SECONDS))
        try:
            reply = {"answer": await obey(request)}
        except NotDone as refusal:
            reply = {"error": str(refusal)}
        except Exception:
            log.exception("A command of the host's failed.")
            reply = {"error": "The server hit a fault of its own, and goes on. Its log has the details."}
        writer.write(json.dumps(reply).encode() + b"\n")
        await writer.drain()


def ask(folder: Path, request: dict[str, Any], wait: float | None = WAIT_SECONDS) -> Answer:
    if sys.platform == "win32":
        raise NotDone("This needs Unix sockets, which Python lacks on Windows. Run the server in WSL.")
    try:
        with socket.socket(socket.AF_UNIX) as line:
            line.settimeout(wait)
            with _address(folder) as address:
                line.connect(address)
            line.sendall(json.dumps(request).encode() + b"\n")
            with line.makefile("rb") as stream:
                reply = json.loads(stream.readline())
    except (FileNotFoundError, ConnectionRefusedError):
        cure = "Start one with `sabacc serve`, or set SABACC_HOME as it is set for the server."
        raise NotDone(f"No server is running in {folder}. {cure}") from None
    except PermissionError:
        raise NotDone(f"The server in {folder} is another user's. Run this as that user.") from None
    except (TimeoutError, ConnectionError, ValueError):
        raise NotDone(f"The server in {folder} didn't answer. Look at its log, and try again.") from None
    if "error" in reply:
        raise NotDone(reply["error"])
    answer: Answer = reply["answer"]
    return answer
