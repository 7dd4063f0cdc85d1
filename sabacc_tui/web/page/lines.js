// Line mode's page: what the server says is added to the log, and each answer is sent as a line.
"use strict";

// In ms, between signs of life.
const PULSE = 5000;

const log = document.querySelector("#log"), box = document.querySelector("#answer");
const invitation = location.pathname.match(/\/join\/(\w+)/)?.[1] ?? "";
const query = new URLSearchParams({ lines: 1, invitation, zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?${query}`);
let ended = false, answered = true;

function add(words, looks = {}) {
  for (const line of words.split("\n").filter(Boolean)) {
    log.append(Object.assign(document.createElement("p"), { textContent: line }, looks));
  }
  log.scrollTop = log.scrollHeight;
}

function end(words) {
  if (ended) return;
  ended = true;
  socket.close();
  add(`${words}\nPress Enter to connect again.`);
}

const lost = () => end("The server can't be reached. Your seat is kept.");
const send = (kind, value) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify([kind, value]));

socket.binaryType = "arraybuffer";
socket.onclose = lost;
socket.onmessage = ({ data }) => {
  answered = true;
  if (typeof data !== "string") return add(new TextDecoder().decode(data));
  const [kind, value] = JSON.parse(data);
  if (kind === "bye") end(value.words);
  // Or coming back would seat someone who has left.
  if (kind === "seated") history.replaceState(null, "", "/lines");
};

box.form.onsubmit = (event) => {
  event.preventDefault();
  if (ended) return location.reload();
  // A screen reader has already said it, as it was typed.
  add(`> ${box.value}`, { className: "typed", ariaHidden: "true" });
  send("line", box.value);
  box.value = "";
};

// A lost network closes no socket.
setInterval(() => {
  if (!answered) lost();
  answered = false;
  send("ping", "");
}, PULSE);
