// Ties the page's controls to the console node's WebSocket. Users' text is only ever set as textContent.
import { Catalogue, MOVES, PLACES } from "./catalogue.js";
import { AffectPad } from "./pad.js";
import { Stick } from "./stick.js";
import { Viewer } from "./viewer.js";

const FRAME_MS = 33;
const RETRY_MS = 1000;
const SILENCE_MS = 1000;
const STALL_MS = 400; // between frames, after which the stick is let go
const CONFIRM_MS = 3000;
const EXPLAIN_MS = 5000; // for which the page says why the stick let go
const AIM_MS = 2000; // for which a clicked place is repeated; the robot keeps to it for 2 s more
const HEARTBEAT_MS = 250;
const PAGE = `console-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`; // owns the requests that are made here
const NOT_CONNECTED = "Not connected: the buttons do nothing, and STOP acts only when the link returns.";
const OFFLINE = { state: "disconnected", notices: [NOT_CONNECTED], results: [] };
const NARROW = matchMedia("(max-width: 900px)");

const element = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const create = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
const pad = new AffectPad(element("pad"), element("dominance"), (...mood) => command("affect", ...mood));
const stick = new Stick(element("stick"), () => command("resume"), stopDriving);
const viewer = new Viewer(element("view"), aimAt);
const catalogue = new Catalogue(element("actions"), element("groups"), element("prompt"), (name, group) =>
  ask(group === MOVES ? "move" : group === PLACES ? "go" : "perform", name),
);
const stops = { pressed: 0, delivered: 0 };
const drawn = {};
let socket, silence, disarming, vocabulary, aim, explanation;
let shown = OFFLINE;
let heartbeatAt = Infinity; // none is due until a request has been made

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

// No command may act later, by surprise. The node drops one that arrives long after the frame that it names.
function command(...words) {
  if (shown !== OFFLINE) send({ seen: shown.clock, page: PAGE, command: words });
}

function ask(kind, text) {
  heartbeatAt = Math.min(heartbeatAt, performance.now());
  command(kind, text, element("queue").checked);
}

function aimAt(place, { offsetX, offsetY }) {
  if (!element("click").value || shown === OFFLINE) return;
  aim = { words: [element("click").value, ...place], until: performance.now() + AIM_MS };
  command(...aim.words);
  element("target").style.translate = `${offsetX}px ${offsetY + element("view").offsetTop}px`;
  element("target").animate({ opacity: [1, 1, 0] }, 2 * AIM_MS);
}

// These go out only in answer to a frame, so they end by themselves when the link or the page stalls.
function steer() {
  const [ahead, left] = stick.value ?? [];
  if (stick.value) command("drive", ahead, ...(element("sideways").checked ? [left, 0] : [0, left]));
  if (performance.now() < aim?.until) command(...aim.words);
  if (performance.now() < heartbeatAt) return;
  heartbeatAt = performance.now() + HEARTBEAT_MS;
  send(["heartbeat", PAGE]);
}

function stopDriving(reason) {
  send(["drive", 0, 0, 0]); // as a stop, it is never late
  const text = `The stick let go, as ${reason}. Take hold of it again to drive.`;
  explanation = reason && { text, until: performance.now() + EXPLAIN_MS };
}

function letGo(reason) {
  stick.release(reason);
  aim = null;
}

// A stop acts however late it is. If the connection breaks before it is delivered, the next one carries it.
function stop() {
  stops.pressed += 1;
  send(["request", "hold"]);
  letGo();
}

function connect() {
  const own = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  let stopsBeforeLook, heardAt;
  const look = () => {
    if (own.readyState !== WebSocket.OPEN) return;
    stopsBeforeLook = stops.pressed;
    send(["look"]);
    silence = setTimeout(show, SILENCE_MS, OFFLINE);
  };
  own.onopen = () => {
    if (stops.delivered < stops.pressed) send(["request", "hold"]);
    look();
  };
  own.onmessage = ({ data }) => {
    clearTimeout(silence);
    stops.delivered = stopsBeforeLook;
    if (!(performance.now() - heardAt < STALL_MS)) letGo(`the page had no update for ${STALL_MS / 1000} s`);
    heardAt = performance.now();
    show(JSON.parse(data));
    steer();
    setTimeout(look, FRAME_MS);
  };
  own.onclose = () => {
    clearTimeout(silence);
    show(OFFLINE);
    setTimeout(connect, RETRY_MS);
  };
  socket = own;
}

function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function coordinates(affect) {
  return affect?.map((value) => (value <= -0.005 ? "−" : "+") + Math.abs(value).toFixed(2)).join(" ") ?? "–";
}

// Rebuilding a list on every frame would lose a click that is under way.
function onChange(name, value, draw) {
  const text = JSON.stringify(value);
  if (drawn[name] !== text) draw(...value);
  drawn[name] = text;
}

function listResults(...rows) {
  const items = rows.map(([status, text, detail]) => {
    const item = create("li", text);
    item.dataset.status = status;
    item.prepend(create("b", status));
    item.append(create("small", detail));
    return item;
  });
  element("results").replaceChildren(...items);
}

function listEntries(moves, places, isReachyAlone) {
  const actions = Object.entries(vocabulary.actions).map(([name, phrases]) => [name, "actions", phrases]);
  const reachys = moves.split(",").filter(Boolean).map((name) => [name.trim(), MOVES, []]);
  const goals = JSON.parse(places).map((name) => [name, PLACES, [`go to ${name}`]]);
  catalogue.set(isReachyAlone ? reachys : [...actions, ...vocabulary.gestures, ...goals, ...reachys]);
  document.body.classList.toggle("reachy-alone", isReachyAlone);
  if (isReachyAlone && element("click").value) element("click").value = "look at";
}

function show(frame) {
  if (frame.state !== shown.state) letGo(frame === OFFLINE ? "the link failed" : "the tracker changed its state");
  shown = frame;
  document.body.classList.toggle("offline", frame === OFFLINE);
  for (const button of all("#damp, form button")) button.disabled = frame === OFFLINE;
  write("state", (element("state").dataset.state = frame.state ?? "no tracker"));
  write("action", frame.action ?? "");
  const explained = !stick.value && performance.now() < explanation?.until ? [explanation.text] : [];
  write("notices", [...explained, ...frame.notices.map((notice) => catalogue.agreeWith(notice))].join("\n"));
  write("commanded-text", coordinates(frame.commanded));
  write("executed-text", coordinates(frame.executed));
  write("view-note", frame.robot || frame.reachy ? viewer.problem : "No robot is heard");
  for (const button of all("[data-from]")) button.disabled = !button.dataset.from.split(" ").includes(frame.state);
  const results = frame.results.map(([status, text, detail]) => [status, text, catalogue.agreeWith(detail)]);
  onChange("results", results, listResults);
  const entries = [frame.moves, frame.places, frame.state === "Reachy"];
  if (vocabulary && frame !== OFFLINE) onChange("entries", entries, listEntries);
  catalogue.mark(frame.action, frame === OFFLINE);
  pad.show(frame.commanded, frame.executed);
  viewer.show(frame, element("ghost").value);
}

async function downloadVocabulary() {
  for (;;) {
    try {
      return await (await fetch("vocabulary.json")).json();
    } catch {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

// A finger slips easily, so on a touch screen Damp takes a second tap.
function damp(needsConfirming) {
  const { classList, disabled } = element("damp");
  if (disabled) return;
  if (!needsConfirming || !classList.toggle("armed")) return command("request", "damp");
  clearTimeout(disarming);
  disarming = setTimeout(() => classList.remove("armed"), CONFIRM_MS);
}

// A browser sends no click for a finger that slides or is not alone, and no pointer event while another one scrolls.
function onTouch(button, touched) {
  button.addEventListener("touchstart", (event) => {
    if (event.cancelable) event.preventDefault(); // or a click would repeat it
    touched([...event.touches].filter(({ target }) => button.contains(target)).length);
  });
}

// The stops are wired first, so that they work whatever fails to load.
connect();
onTouch(element("stop"), stop);
element("stop").onmousedown = stop;
element("stop").onclick = ({ detail: mouseClicks }) => mouseClicks || stop(); // from the keyboard
onTouch(element("damp"), (fingers) => fingers === 1 && damp(true)); // a palm is not two taps
element("damp").onclick = () => damp(NARROW.matches);
element("sideways").onchange = () => element("stick").focus(); // which the arrow keys need
for (const button of all("[data-request]")) button.onclick = () => command("request", button.dataset.request);
// A button that kept the focus would be pressed again by a later Space or Enter.
addEventListener("click", ({ target }) => target.closest("footer button")?.blur());
addEventListener("keydown", ({ key, repeat }) => key === "Escape" && !repeat && stop());
for (const form of all("form")) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const input = form.querySelector("input");
    (form.dataset.send === "emotion" ? command : ask)(form.dataset.send, input.value);
    input.select();
  };
}

vocabulary = await downloadVocabulary();
write("robot", vocabulary.robot);
pad.mark(vocabulary.emotions);
element("emotions").append(...Object.keys(vocabulary.emotions).map((word) => new Option(word)));
