// Ties the page's controls to the console node's WebSocket. Users' text is only ever set as textContent.
import { AffectPad } from "./pad.js";
import { Viewer } from "./viewer.js";

const FRAME_MS = 33;
const RETRY_MS = 1000;
const SILENCE_MS = 3000;
const NOT_CONNECTED = "The console is not connected, so its buttons do nothing, STOP included.";
const OFFLINE = { state: "disconnected", notices: [NOT_CONNECTED] };

const element = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const pad = new AffectPad(element("pad"), (valence, arousal) => send("affect", valence, arousal));
let socket, viewer, silence;
let viewProblem = "Loading the robot…";

// Commands are dropped while the socket is down: none may act later, by surprise.
function send(...command) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
}

function connect() {
  const own = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  const look = () => {
    if (own.readyState !== WebSocket.OPEN) return;
    send("look");
    silence = setTimeout(show, SILENCE_MS, OFFLINE);
  };
  own.onopen = look;
  own.onmessage = ({ data }) => {
    clearTimeout(silence);
    show(JSON.parse(data));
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

function show(frame) {
  document.body.classList.toggle("offline", frame === OFFLINE);
  write("state", (element("state").dataset.state = frame.state ?? "no tracker"));
  write("action", frame.action ?? "");
  write("notices", frame.notices.join("\n"));
  write("commanded-text", coordinates(frame.commanded));
  write("executed-text", coordinates(frame.executed));
  write("view-note", viewProblem || (frame.robot ? "" : "No robot is heard"));
  for (const button of all("[data-from]")) button.disabled = !button.dataset.from.split(" ").includes(frame.state);
  for (const button of all("#actions button")) button.ariaPressed = button.textContent === frame.action;
  pad.show(frame.commanded, frame.executed);
  viewer?.show(frame.robot, frame.ghost, element("ghost").value);
}

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// The stops are wired first, so that they work whatever fails to load.
connect();
for (const button of all("[data-request]")) {
  button.onclick = () => {
    send("request", button.dataset.request);
    button.blur(); // or a later Space would press it again
  };
}
addEventListener("keydown", ({ key, repeat }) => key === "Escape" && !repeat && send("request", "hold"));
for (const form of all("form")) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const input = form.querySelector("input");
    send(form.dataset.send, input.value);
    input.select();
  };
}

const { actions, emotions, robot } = await (await download("vocabulary.json")).json();
write("robot", robot);
pad.mark(emotions);
element("emotions").append(...Object.keys(emotions).map((word) => new Option(word)));
for (const action of actions) {
  const button = element("actions").appendChild(document.createElement("button"));
  button.textContent = action;
  button.onclick = () => send("text", action);
}

try {
  viewer = new Viewer(element("view"), await (await download("robot.bin")).arrayBuffer());
  viewProblem = "";
} catch (error) {
  viewProblem = `No 3D view. ${error.message}`;
}
