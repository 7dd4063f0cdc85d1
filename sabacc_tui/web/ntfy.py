"""Publishing to an ntfy service."""

from http import HTTPStatus

import aiohttp
from yarl import URL

from sabacc_tui.server.notices import NotSent

ANSWER_SECONDS = 10.0


class Ntfy:
    def __init__(self, typed: str) -> None:
        """Players are shown the address, so one with a password or a token in it raises `ValueError`."""
        url = self.url = URL(typed.strip())
        if url.scheme not in ("http", "https") or not url.host or url.user or url.password or url.query or url.fragment:
            raise ValueError(typed)

    def address(self, topic: str) -> str:
        return str(self.url / topic)

    async def publish(self, topic: str, title: str, words: str, link: str) -> None:
        headers = {"Title": title, "Click": link} if link else {"Title": title}
        timeout, url = aiohttp.ClientTimeout(total=ANSWER_SECONDS), self.address(topic)
        try:
            post = aiohttp.request("POST", url, data=words, headers=headers, allow_redirects=False, timeout=timeout)
            async with post as answer:
                status = answer.status
        except aiohttp.ClientConnectorError:
            raise NotSent(f"{self.url} can't be reached", again=True) from None
        except (aiohttp.ClientError, TimeoutError):
            # It may have gone out all the same, and a second copy is worse than none.
            raise NotSent(f"{self.url} didn't answer", again=False) from None
        if status != HTTPStatus.OK:
            busy = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
            raise NotSent(f"{self.url} answered {status}", again=busy)
