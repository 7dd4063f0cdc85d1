"""Visitors to the web port, for tests and benchmarks: one that speaks as the page does, and real Chromium."""

import asyncio
import base64
import json
import shutil
import time

import aiohttp
from selenium import webdriver

from tests.ssh.client import HOST, Client


class Tab(Client):
    """A page's socket. `told` has the latest value of each kind of message."""

    def __init__(self, socket, size):
        super().__init__(socket, size)
        self.told, self._sending = {}, set()
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.connection:
            if message.type is aiohttp.WSMsgType.BINARY:
                self.data_received(message.data, None)
            elif message.type is aiohttp.WSMsgType.TEXT:
                self.told.update([json.loads(message.data)])
        self.closed.set()

    def tell(self, *message):
        self._sending.add(task := asyncio.create_task(self.connection.send_json(message)))
        task.add_done_callback(self._sending.discard)

    def send(self, data):
        self.tell("stdin", data)

    async def last_words(self, timeout=10):
        await asyncio.wait_for(self.closed.wait(), timeout)
        return self.told["bye"]["words"]


class Browser:
    """It keeps cookies itself, since aiohttp's jar would send no Secure one over loopback."""

    def __init__(self, port, headers=None):
        self.link, self.cookies = f"http://{HOST}:{port}", {}
        self.headers = {"Origin": self.link} | (headers or {})
        self._http = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar(), auto_decompress=False)

    def _headers(self, more):
        return self.headers | {"Cookie": "; ".join(map("=".join, self.cookies.items()))} | more

    async def get(self, path="/", word=None, **headers):
        """With a `word`, it sends the form."""
        method, form = ("GET", None) if word is None else ("POST", {"word": word})
        options = {"data": form, "headers": self._headers(headers), "allow_redirects": False}
        async with self._http.request(method, self.link + path, **options) as response:
            body = await response.read()
            response.words = "" if "Content-Encoding" in response.headers else body.decode()
        self.cookies |= {name: cookie.value for name, cookie in response.cookies.items()}
        return response

    async def socket(self, size=(80, 24), headers=None, **query):
        query |= {"width": size[0], "height": size[1]}
        link = f"{self.link}/socket"
        return Tab(await self._http.ws_connect(link, params=query, headers=self._headers(headers or {})), size)

    async def open(self, size=(80, 24), **query):
        await self.get()
        return await self.socket(size, **query)

    async def close(self):
        await self._http.close()


class Chromium:
    """The terminal is a canvas, so its words are read from the frames that Chromium logs as they arrive."""

    def __init__(self, folder, phone=None):
        options = webdriver.ChromeOptions()
        options.binary_location, options.accept_insecure_certs = shutil.which("chromium"), True
        for flag in (
            *("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu", "--window-size=1366,900"),
            *("--disable-background-networking", "--no-proxy-server", f"--user-data-dir={folder}"),
            f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}",
        ):
            options.add_argument(flag)
        if phone:
            # Emulation alone tells a canvas the wrong size.
            options.add_argument("--force-device-scale-factor=2")
            metrics = {"width": phone[0], "height": phone[1], "pixelRatio": 2, "touch": True}
            options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
        options.set_capability("goog:loggingPrefs", {"performance": "ALL"})
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
        self.phone, self.terminal, self.asked, self.loaded = phone, Client(None, (80, 24)), [], 0

    async def go(self, link):
        await asyncio.to_thread(self.driver.get, link)

    async def run(self, script):
        return await asyncio.to_thread(self.driver.execute_script, script)

    async def command(self, name, **values):
        return await asyncio.to_thread(self.driver.execute_cdp_cmd, name, values)

    async def text(self):
        for entry in await asyncio.to_thread(self.driver.get_log, "performance"):
            self._note(**json.loads(entry["message"])["message"])
        return self.terminal.text

    def _note(self, method, params):
        if method == "Network.requestWillBeSent" and params["documentURL"].startswith("http"):
            self.asked.append(params["request"]["url"])
        elif method == "Network.dataReceived":
            self.loaded += params["encodedDataLength"]
        elif method == "Network.webSocketCreated":
            self.terminal = Client(None, (320, 100))
        elif method == "Network.webSocketFrameReceived" and params["response"]["opcode"] == 2:
            self.terminal.raw += base64.b64decode(params["response"]["payloadData"])
        elif method == "Network.webSocketFrameSent" and '"resize"' in params["response"]["payloadData"]:
            self.size = tuple(json.loads(params["response"]["payloadData"])[1].values())

    async def until(self, script, timeout=30):
        deadline = time.monotonic() + timeout
        while not (result := await self.run(f"return {script}")):
            assert time.monotonic() < deadline, script
            await asyncio.sleep(0.1)
        return result

    async def sees(self, words, timeout=30):
        deadline = time.monotonic() + timeout
        while words not in (text := await self.text()):
            assert time.monotonic() < deadline, f"{words!r} never showed on:\n{text.rstrip()}"
            await asyncio.sleep(0.1)
        return text

    async def _box_of(self, selector):
        return await self.until(f"document.querySelector('{selector}:not([hidden])')?.getBoundingClientRect().toJSON()")

    async def tap(self, words, text=""):
        """Taps the last place where they show, since buttons are at the foot."""
        lines = (text or await self.sees(words)).split("\n")
        row = max(row for row, line in enumerate(lines) if words in line)
        column, box = lines[row].index(words) + len(words) / 2, await self._box_of(".xterm-screen")
        await self._tap(box, column / self.size[0], (row + 0.5) / self.size[1])

    async def tap_element(self, selector):
        await self._tap(await self._box_of(selector), 0.5, 0.5)

    async def _tap(self, box, across, down):
        place = {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}
        if self.phone:
            await self.command("Input.dispatchTouchEvent", type="touchStart", touchPoints=[place])
            await self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        else:
            for kind in ("mousePressed", "mouseReleased"):
                await self.command("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    async def swipe_up(self):
        for step, y in enumerate(range(400, 100, -30)):
            kind = "touchMove" if step else "touchStart"
            await self.command("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": 200, "y": y}])
        await self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
