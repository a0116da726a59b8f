// The valence-arousal plane, and the strip for dominance. In the SVGs they span -100 to 100, and y points down.
const SCALE = 100;
const KEY_STEP = 0.1;
const DETENT = 0.05; // a click this near the strip's middle means no dominance
const SETTLE_MS = 1000; // the eased affect catches up with a command within this
const TAP_SLOP = 12; // px
const LEVEL_SLOP = 18; // px up or down, within which a finger keeps level
const DRAG_DISTANCE = 44; // px sideways
const TRAIL_POINTS = 30;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
// Marked in this order, each where there is room for its name.
const MARKED = `neutral happy sad angry excited relaxed sleepy scared surprised bored calm depressed distressed
  miserable content tired proud annoyed nervous curious disappointed`.split(/\s+/);
const LABEL_ROOM = [38, 15];

const clip = (value, limit = 1) => Math.max(-limit, Math.min(limit, value));
const place = ([valence, arousal]) => [SCALE * valence, -SCALE * arousal];

export class AffectPad {
  #svg;
  #strip;
  #commanded = [0, 0, 0];
  #changedAt = -Infinity;
  #trail = [];

  constructor(svg, strip, command) {
    [this.#svg, this.#strip] = [svg, strip];
    const change = (values) => {
      this.#commanded = Object.assign([...this.#commanded], values).map((value) => clip(value));
      this.#changedAt = performance.now();
      command(...this.#commanded);
    };
    const stepped = (axis, steps) => this.#commanded[axis] + KEY_STEP * steps;
    onDrag(svg, (right, up) => change({ 0: right, 1: up }));
    onDrag(strip, (right) => change({ 2: Math.abs(right) < DETENT ? 0 : right }));
    onArrow(svg, (right, up) => change({ 0: stepped(0, right), 1: stepped(1, up) }));
    onArrow(strip, (right, up) => change({ 2: stepped(2, right + up) }));
  }

  mark(emotions) {
    const taken = [];
    for (const word of MARKED.filter((word) => word in emotions)) {
      const [x, y] = place(emotions[word]);
      if (taken.some(([u, v]) => Math.abs(u - x) < LABEL_ROOM[0] && Math.abs(v - y) < LABEL_ROOM[1])) continue;
      taken.push([x, y]);
      this.#add("circle", { cx: x, cy: y, r: 1.2 });
      this.#add("text", { x: clip(x, SCALE - 2 - 2 * word.length), y: y > 85 ? y - 5 : y + 9 }).textContent = word;
    }
  }

  show(commanded, executed) {
    if (commanded && performance.now() - this.#changedAt > SETTLE_MS) this.#commanded = commanded;
    this.#move("commanded", commanded);
    this.#move("executed", executed);
    this.#strip.ariaValueNow = this.#commanded[2].toFixed(2);
    const point = executed && String(place(executed.map((value) => clip(value))));
    if (!point) this.#trail = [];
    else if (point !== this.#trail.at(-1)) this.#trail = [...this.#trail, point].slice(-TRAIL_POINTS);
    this.#svg.getElementById("trail").setAttribute("points", this.#trail.join(" "));
  }

  #move(id, affect) {
    const [valence, arousal, dominance] = (affect ?? [0, 0, 0]).map((value) => clip(value));
    for (const [svg, point] of [[this.#svg, [valence, arousal]], [this.#strip, [dominance, 0]]]) {
      const marker = svg.querySelector(`.${id}`);
      marker.setAttribute("visibility", affect ? "visible" : "hidden");
      marker.setAttribute("transform", `translate(${place(point)})`);
    }
  }

  #add(tag, attributes) {
    const child = document.createElementNS(this.#svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
    return this.#svg.getElementById("marks").appendChild(child);
  }
}

function onDrag(svg, dragged) {
  const drag = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    dragged(x / SCALE, -y / SCALE);
  };
  let first, last, meaning; // the pointer's events, and what it means: a tap, undecided, a drag or a scroll
  svg.onpointerdown = (event) => {
    if (event.button !== 0 || first) return;
    svg.setPointerCapture(event.pointerId);
    first = last = event;
    meaning = event.pointerType === "mouse" ? "drag" : "tap";
    if (meaning === "drag") drag(event);
  };
  svg.onpointermove = (event) => {
    if (event.pointerId !== first?.pointerId) return;
    if (meaning === "tap" || meaning === "undecided") meaning = swipeMeaning(first, event) ?? meaning;
    if (meaning === "drag") drag(event);
    if (meaning !== "scroll") return;
    // The browser scrolls only for a swipe that sets out up or down. One that curves that way is scrolled here.
    svg.closest("aside").scrollBy(0, last.clientY - event.clientY);
    last = event;
  };
  svg.onpointerup = svg.onpointercancel = (event) => {
    if (event.pointerId !== first?.pointerId) return;
    if (meaning === "tap" && event.type === "pointerup") drag(event);
    first = null;
  };
}

// A thumb that scrolls often sets out sideways, so only one that keeps level for a good way means to drag.
function swipeMeaning(first, latest) {
  const [across, along] = [latest.clientX - first.clientX, latest.clientY - first.clientY].map(Math.abs);
  if (along > LEVEL_SLOP) return "scroll";
  if (across > DRAG_DISTANCE) return "drag";
  return Math.max(across, along) > TAP_SLOP ? "undecided" : null;
}

function onArrow(svg, pressed) {
  svg.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    pressed(...ARROWS[event.key]);
  };
}
