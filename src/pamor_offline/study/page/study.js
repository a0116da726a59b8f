// The server says which stimulus is due, so a reload or a new connection only has to ask again.
const RETRY_MS = 1000;
const REPLY_MS = 5000;
const DOUBLE_TAP_MS = 600;
const OTHER_STUDY = "Another study has taken this address.";
const element = (id) => document.getElementById(id);
const [video, sheet, form] = ["video", "sheet", "trial"].map(element);

let socket, patience;
let rater = sessionStorage.getItem("rater");
let study = sessionStorage.getItem("study"); // the one that the rater began
let trial = null; // the server's question, with the words chosen so far and whether the stimulus has been seen
let unanswered = null; // the request that awaits its reply

function connect() {
  socket = new WebSocket(new URL("socket", location).href.replace(/^http/, "ws"));
  socket.onopen = () => {
    if (rater) send(unanswered ?? ["next", rater]); // an answer that is sent twice counts once
    else notify("");
    refresh();
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => reconnect("The study cannot be reached.");
}

// The socket is abandoned, as closing one on a dead link can take minutes.
function reconnect(reason) {
  clearTimeout(patience);
  socket.onmessage = socket.onclose = null;
  socket.close();
  const saved = unanswered?.[0] === "answer" ? "This answer may not be saved yet" : "Your earlier answers are saved";
  notify(`${reason} ${saved}, and this page keeps trying.`);
  refresh();
  setTimeout(connect, RETRY_MS);
}

function send(request) {
  unanswered = request;
  socket.send(JSON.stringify(request));
  clearTimeout(patience);
  patience = setTimeout(reconnect, REPLY_MS, "The study does not reply.");
  refresh();
}

function receive(reply) {
  clearTimeout(patience);
  if (study && reply.study !== study) {
    if (trial) return reconnect(`${OTHER_STUDY} To join that one, choose Change rater.`);
    reply = { error: `${OTHER_STUDY} Enter your code only if you mean to join that one.` };
  }
  unanswered = null;
  notify(reply.error ?? reply.notice ?? "");
  if (reply.error) {
    if (!trial) leave();
  } else if (rater) {
    sessionStorage.setItem("rater", rater);
    sessionStorage.setItem("study", (study = reply.study));
    const place = reply.stimulus ? `${reply.done + 1} of ${reply.total}` : "finished";
    element("progress").textContent = `${reply.rater}: ${place}`;
    show(reply.stimulus ? "trial" : "thanks");
    if (reply.stimulus !== trial?.stimulus) begin(reply);
    if (trial.stimulus && !trial.isLoaded) load();
  }
  refresh();
}

function begin(question) {
  trial = { ...question, choices: [], isLoaded: false, isSeen: false };
  form.reset();
  URL.revokeObjectURL(video.src);
  video.removeAttribute("src");
  video.load();
  element("words").replaceChildren(...question.words.map(wordButton));
  scrollTo(0, 0);
  // The second half of a double tap on Next would land on whatever has come under the finger.
  document.body.style.pointerEvents = "none";
  setTimeout(() => (document.body.style.pointerEvents = ""), DOUBLE_TAP_MS);
}

// A video is fetched whole before it plays, since a stall would change the movement that is being rated.
async function load() {
  const loading = trial;
  const address = `stimuli/${trial.stimulus}`;
  const isSheet = address.endsWith(".png");
  sheet.hidden = !isSheet;
  video.hidden = element("play").hidden = isSheet;
  try {
    if (isSheet) {
      sheet.src = address;
      await sheet.decode();
      loading.isSeen = true;
    } else {
      const response = await fetch(address);
      if (!response.ok) throw new Error(await response.text());
      const clip = await response.blob();
      if (loading !== trial) return;
      video.src = URL.createObjectURL(clip);
      play();
    }
    loading.isLoaded = true;
  } catch (error) {
    if (loading === trial) notify(`The clip did not load (${error.message}). Reload the page to try again.`);
  }
  refresh();
}

function play() {
  video.currentTime = 0;
  video.play().catch(refresh); // a browser that saves power waits for the button
}

function wordButton(word) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: word });
  button.onclick = () => {
    const others = trial.choices.filter((chosen) => chosen !== word);
    trial.choices = others.length < trial.choices.length ? others : [...others, word];
    refresh();
  };
  return button;
}

function refresh() {
  const isOpen = socket.readyState === WebSocket.OPEN;
  element("welcome").querySelector("button").disabled = !isOpen;
  if (!trial) return;
  const isFull = trial.choices.length === trial.ranks;
  for (const button of element("words").children) {
    const rank = trial.choices.indexOf(button.textContent) + 1;
    if (rank) button.dataset.rank = rank;
    else delete button.dataset.rank;
    button.setAttribute("aria-pressed", rank > 0);
    button.disabled = isFull && !rank;
  }
  const missing = [
    [trial.isSeen, "Watch the clip to its end."],
    [isFull, "Choose three words."],
    [form.elements.naturalness.value, "Say how natural it looks."],
  ].find(([isGiven]) => !isGiven);
  element("missing").textContent = missing?.[1] ?? "";
  element("play").textContent = video.played.length ? "Play again" : "Play";
  element("next").disabled = Boolean(missing) || Boolean(unanswered) || !isOpen;
}

function show(id) {
  for (const part of ["welcome", "trial", "thanks"]) element(part).hidden = part !== id;
  element("who").hidden = id === "welcome";
}

function notify(text) {
  element("notice").textContent = text;
}

function leave() {
  for (const name of ["rater", "study"]) sessionStorage.removeItem(name);
  rater = study = trial = unanswered = null;
  video.pause();
  show("welcome");
}

element("welcome").onsubmit = (event) => {
  event.preventDefault();
  rater = element("rater").value;
  event.target.reset();
  send(["next", rater]);
};
form.onsubmit = (event) => {
  event.preventDefault();
  const { stimulus, choices } = trial;
  const naturalness = Number(form.elements.naturalness.value);
  send(["answer", { rater, stimulus, choices, naturalness, comment: element("comment").value }]);
};
form.onchange = video.onplaying = refresh;
video.onended = () => {
  if (trial) trial.isSeen = true;
  refresh();
};
video.onerror = () => notify("This browser cannot play the clip. Try another browser.");
element("play").onclick = () => {
  video.scrollIntoView({ block: "nearest" });
  play();
};
element("leave").onclick = leave;

if (!rater) show("welcome");
connect();
refresh();
