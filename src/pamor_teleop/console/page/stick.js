// The stick that drives the robot. It is a deadman: `value` is null unless a finger, a button or a key holds it.
const TRAVEL = 40; // px from where it was taken hold of, at full speed
const DEAD_ZONE = 0.2;
const KEYS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const share = (value) => Math.sign(value) * Math.max(0, (Math.min(Math.abs(value), 1) - DEAD_ZONE) / (1 - DEAD_ZONE));

export class Stick {
  value = null; // [ahead, left], each from -1 to 1
  #knob;
  #pushed;
  #released;
  #grip = null;
  #keys = new Set();

  // `pushed` hears that driving begins. `released` hears that it has ended, with the reason unless the operator ended it.
  constructor(base, pushed, released) {
    this.#knob = base.firstElementChild;
    [this.#pushed, this.#released] = [pushed, released];
    base.onpointerdown = (event) => {
      if (event.button !== 0 || this.#grip) return;
      base.setPointerCapture(event.pointerId);
      this.#grip = event;
    };
    base.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (pointerId !== this.#grip?.pointerId) return;
      this.#push((clientX - this.#grip.clientX) / TRAVEL, (clientY - this.#grip.clientY) / TRAVEL);
    };
    base.onkeydown = base.onkeyup = (event) => {
      if (event.metaKey) return this.release("Command was pressed"); // macOS then reports no key's release
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      if (event.repeat) return; // a key that is still down after a stop must not drive again
      this.#keys[event.type === "keydown" ? "add" : "delete"](event.key);
      if (!this.#keys.size) return this.release();
      this.#push(...[0, 1].map((axis) => [...this.#keys].reduce((sum, key) => sum + KEYS[key][axis], 0)));
    };
    base.onpointerup = () => this.release();
    base.onpointercancel = base.onlostpointercapture = () => this.release("the browser lost the pointer");
    base.onblur = () => this.release("it lost the focus");
    base.oncontextmenu = (event) => event.preventDefault();
    addEventListener("blur", () => this.release("the window lost the focus"));
    document.addEventListener("visibilitychange", () => this.release("the tab was hidden"));
  }

  // After this it does nothing until it is taken hold of again.
  release(reason) {
    if (this.value) this.#released(reason);
    this.value = this.#grip = null;
    this.#keys.clear();
    this.#knob.style.translate = "";
  }

  #push(right, down) {
    const value = [share(-down), share(-right)];
    if (!this.value && value.some(Boolean)) this.#pushed();
    if (this.value || value.some(Boolean)) this.value = value;
    const length = Math.max(Math.hypot(right, down), 1);
    this.#knob.style.translate = `${(70 * right) / length}% ${(70 * down) / length}%`;
  }
}
