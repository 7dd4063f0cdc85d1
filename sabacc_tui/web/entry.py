"""Which browser this is, and whether it may come in."""

import hmac
import logging
import re
import secrets
from collections.abc import Callable

from aiohttp import web

from sabacc_tui.server.limits import Refused
from sabacc_tui.server.people import BROWSER, KEY, People, code_in
from sabacc_tui.ssh.connection import TOO_MANY_PASSWORDS, WRONG_PASSWORD, AccessPolicy
from sabacc_tui.web.site import Site

YEAR = 365 * 24 * 60 * 60
_TOKEN = re.compile("[0-9a-f]{64}")
NOT_A_DEVICE_CODE = "That isn't a code from Add a device. One has five characters, a hyphen and five more."

log = logging.getLogger("sabacc")


class Entry:
    """A browser has a random token in one cookie. Once it has shown that it may come in, it has a pass in another."""

    def __init__(self, site: Site, people: People, policy: Callable[[], AccessPolicy]) -> None:
        self._site, self._people, self._policy = site, people, policy
        # With this prefix, a browser lets no other site of the domain set them.
        prefix = "__Host-" if site.https else ""
        self._token_cookie, self._pass_cookie = f"{prefix}sabacc", f"{prefix}sabacc-pass"

    @property
    def takes_password(self) -> bool:
        return self._site.https and bool(self._policy().password)

    def token_of(self, request: web.BaseRequest) -> str:
        token = request.cookies.get(self._token_cookie, "")
        return token if _TOKEN.fullmatch(token) else ""

    def _proof_of(self, request: web.BaseRequest) -> str:
        return self._people.hash(BROWSER, self.token_of(request).encode())

    def give_cookies(self, request: web.BaseRequest, response: web.Response, with_pass: bool = False) -> None:
        """Gives a new browser its token, and any other another year."""
        token = self.token_of(request) or secrets.token_hex(32)
        cookies = {self._token_cookie: token}
        if with_pass or self._has_pass(request):
            cookies[self._pass_cookie] = self._pass_for(token)
        for name, value in cookies.items():
            response.set_cookie(name, value, max_age=YEAR, httponly=True, samesite="Lax", secure=self._site.https)

    def _pass_for(self, token: str) -> str:
        """It stops working when the password changes."""
        return self._people.hash("pass", f"{token} {self._policy().password}".encode(errors="replace"))

    def _has_pass(self, request: web.BaseRequest) -> bool:
        given, wanted = request.cookies.get(self._pass_cookie, ""), self._pass_for(self.token_of(request))
        return bool(self._policy().password) and hmac.compare_digest(given.encode(errors="replace"), wanted.encode())

    def _has_listed_key(self, request: web.BaseRequest) -> bool:
        """Whether this browser is a device of someone whose SSH key could come in from here."""
        keys, people, peer = self._policy().keys, self._people, self._site.peer_of(request)
        owner = people.owner_of(self._proof_of(request))
        if not (keys and owner):
            return False
        usable = (listing.key for listing in keys.listings if listing.admits(listing.key, peer))
        return any(people.owner_of(people.hash(KEY, key.public_data)) == owner for key in usable)

    def admits(self, request: web.BaseRequest) -> bool:
        return self._policy().open or self._has_pass(request) or self._has_listed_key(request)

    def try_word(self, request: web.BaseRequest, word: str) -> bool:
        """Takes the password or a code from "Add a device". Returns whether a pass is due, or raises `Refused`."""
        people, address = self._people, self._site.address_of(request)
        if people.guesses[address].left < 1:
            raise Refused(TOO_MANY_PASSWORDS)
        if self.takes_password and self._policy().accepts(word):
            return True
        if not people.is_device_code(code := code_in(word)):
            people.guesses[address].spend()
            log.info("%s gave a wrong password or code.", address)
            raise Refused(WRONG_PASSWORD if self.takes_password else NOT_A_DEVICE_CODE)
        browser = self._proof_of(request)
        people.add_proof(people.identify_by_code(code, browser, address).id, browser)
        if self._has_listed_key(request):
            return False
        if not self._policy().password:
            raise Refused("That player has no SSH key that this server lets in. Ask the host to list one.")
        return True
