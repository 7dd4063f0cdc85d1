// What the terminal's own script leaves undone: the size of letter, coming back, swipes, text, the title and copying.
"use strict";

// Columns, rows, and the smallest letter at which each of the game's layouts is worth having. The first that fits wins.
const LAYOUTS = [[120, 38, 13], [80, 24, 9], [45, 24, 4]];
const LARGEST_LETTER = 24;
// A window whose shorter side is under so many pixels is a phone's. Up to so many columns, the buttons are for thumbs.
const PHONE = 500, THUMB_COLUMNS = 79;
// In ms: between signs of life, and between tries to come back.
const PULSE = 5000, RETRY = 1500;
const PIXELS_A_SCROLL = 24;

const find = (selector) => document.querySelector(selector);
const terminal = find(".textual-terminal"), typing = find("#typing"), box = find("#typing input");
const byTouch = matchMedia("(pointer: coarse)").matches;
const invitation = location.pathname.match(/^\/join\/(\w+)/)?.[1] ?? "";
let socket, letter, ended = false, answered = true;

const onPhone = () => byTouch && Math.min(innerWidth, innerHeight) < PHONE;

function cellAt(size) {
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${size}px "Roboto Mono"`;
  const { width, fontBoundingBoxAscent, fontBoundingBoxDescent } = ruler.measureText("W");
  return { width, height: Math.ceil(fontBoundingBoxAscent + fontBoundingBoxDescent) };
}

function fits(size, columns, rows) {
  const cell = cellAt(size);
  return cell.width * columns <= innerWidth && cell.height * rows <= innerHeight;
}

function letterSize() {
  for (const [columns, rows, smallest] of LAYOUTS.slice(onPhone() ? -1 : 0)) {
    for (let size = LARGEST_LETTER; size >= smallest; size -= 0.25) {
      if (fits(size, columns, rows)) return size;
    }
  }
  return LAYOUTS.at(-1)[2];
}

const send = (kind, value) => socket?.send(JSON.stringify([kind, value]));

function notice(words, button = "") {
  find("#notice p").textContent = words;
  Object.assign(find("#notice button"), { textContent: button, hidden: !button });
  find("#notice").hidden = false;
  find("#notice button").focus();
  typing.hidden = true;
  document.title = "Sabacc";
}

function end(words, button = "") {
  if (ended) return;
  ended = true;
  socket.close();
  notice(button ? words : `${words}\n\nThis page comes back by itself.`, button);
  if (!button) setTimeout(comeBack, RETRY);
}

async function comeBack() {
  const answer = await fetch("/", { method: "HEAD", signal: AbortSignal.timeout(PULSE) }).catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(comeBack, RETRY);
}

const lost = () => end("The server can't be reached. Your seat is kept.");

// A lost network closes no socket, so the page asks, and gives up if it has had no answer by the next time.
function pulse() {
  if (!answered) lost();
  answered = false;
  send("ping", "");
}

function stopCopying() {
  find("#copying").hidden = true;
  find(".xterm textarea").focus();
}

function copySelection() {
  find("#copying textarea").select();
  const copied = document.execCommand("copy");
  if (copied) stopCopying();
  return copied;
}

const heard = {
  bye: ({ words, button }) => end(words, button),
  seated() {
    history.replaceState(null, "", "/");
    find("#to-lines").href = "/lines";
  },
  your_move(mine) {
    document.title = mine ? "Your move - Sabacc" : "Sabacc";
  },
  text(wanted) {
    typing.hidden = !(wanted && byTouch);
    if (typing.hidden) return box.blur();
    Object.assign(box, { value: wanted.value, maxLength: wanted.limit || 1000 });
    const screen = find(".xterm-screen").getBoundingClientRect();
    typing.style.top = wanted.down ? `${screen.top + wanted.down * screen.height - typing.offsetHeight}px` : "0";
    if (!wanted.value) box.focus();
  },
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Plain HTTP has no clipboard, and some browsers give it only during a tap.
      find("#copying").hidden = false;
      find("#copying textarea").value = text;
      if (!copySelection()) find("#copy").focus();
    }
  },
  download({ name, text }) {
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },
};

// The terminal keeps its socket to itself, so this shares it. It ignores the messages that it doesn't know.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(`${url}&${new URLSearchParams({ invitation, zone: Intl.DateTimeFormat().resolvedOptions().timeZone })}`);
    socket = this;
    this.addEventListener("close", lost);
    this.addEventListener("message", ({ data }) => {
      answered = true;
      if (typeof data === "string") {
        const [kind, value] = JSON.parse(data);
        heard[kind]?.(value);
      } else if (!ended) {
        find("#notice").hidden = true;
      }
    });
  }

  send(data) {
    if (this.readyState === WebSocket.OPEN) super.send(data);
  }
};

find("#notice button").onclick = () => location.reload();
find("#copy").onclick = copySelection;
find("#close").onclick = stopCopying;
find("#copying").onkeydown = ({ key }) => key === "Escape" && stopCopying();
box.oninput = () => send("text", box.value);
typing.onsubmit = (event) => {
  event.preventDefault();
  box.blur();
  send("stdin", "\r");
};

// A swipe is the mouse's wheel.
let swipedTo = 0;
terminal.addEventListener("touchstart", ({ touches }) => (swipedTo = touches[0].clientY), { passive: true });
terminal.addEventListener("touchmove", ({ touches }) => {
  const { clientX, clientY } = touches[0];
  while (touches.length === 1 && Math.abs(swipedTo - clientY) >= PIXELS_A_SCROLL) {
    const deltaY = Math.sign(swipedTo - clientY), deltaMode = WheelEvent.DOM_DELTA_LINE;
    find(".xterm").dispatchEvent(new WheelEvent("wheel", { deltaY, deltaMode, clientX, clientY }));
    swipedTo -= deltaY * PIXELS_A_SCROLL;
  }
}, { passive: true });

// The terminal can't change its letter, and a reload would leave a menu or a lesson. So that is done only for a
// window that no longer holds the smallest layout, or that could hold much larger letters, as when a phone is turned.
let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => {
    if (!letter || ended || document.activeElement === box) return;
    const turned = byTouch && letterSize() > 1.2 * letter;
    if (turned || (!fits(letter, ...LAYOUTS.at(-1)) && letterSize() < letter)) location.reload();
  }, 400);
});

const startTerminal = window.onload;
window.onload = async () => {
  // The terminal's script would act on a query, and chat apps add their own.
  history.replaceState(null, "", location.pathname);
  await document.fonts.load('16px "Roboto Mono"').catch(() => null);
  terminal.dataset.fontSize = letter = letterSize();
  if (onPhone()) {
    // The terminal rounds a cell down to the screen's own pixels.
    const width = Math.floor(cellAt(letter).width * devicePixelRatio) / devicePixelRatio;
    terminal.style.maxWidth = `${width * THUMB_COLUMNS}px`;
  }
  terminal.dataset.sessionWebsocketUrl = `${location.origin.replace("http", "ws")}/socket`;
  startTerminal();
  const keys = find(".xterm textarea");
  keys.inputMode = "none";
  keys.focus();
  setInterval(pulse, PULSE);
};
