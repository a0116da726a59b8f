// The 3D view: what to draw, and when. painter.js draws it, in a worker.
import { Camera } from "./camera.js";
import { LINKS } from "./shaders.js";

const PELVIS = 16 * (LINKS - 1);
const GHOST_GAP = 0.95; // m
const SLOW_MS = 30; // a picture that takes longer is drawn by the processor, which the robot may need too
const LONGEST_REST_MS = 1000;

export class Viewer {
  problem = "Loading the robot…"; // why a robot is not drawn
  #canvas;
  #camera;
  #painter = null;
  #shown = ""; // the last picture, so that a still scene is not drawn again
  #hasRobot = false;
  #isBusy = false;

  // `clicked` hears of the place that was clicked, in the world.
  constructor(canvas, clicked) {
    this.#canvas = canvas;
    this.#camera = new Camera(canvas, (...click) => this.#hasRobot && clicked(...click));
  }

  // Each figure is its links' transforms, or null. `placement` is beside, over or hidden.
  show({ robot, ghost, reachy }, placement) {
    const base = robot ? robot.slice(PELVIS) : reachy;
    if (this.#isBusy || !(base || this.#hasRobot)) return;
    if (!robot || placement === "hidden") ghost = null;
    const view = base && this.#camera.follow(base, ghost && placement === "beside" ? GHOST_GAP : 0);
    const size = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    const picture = { size, pixelRatio: devicePixelRatio, figures: { robot, reachy }, ghost, view };
    if (JSON.stringify(picture) !== this.#shown) this.#paint(picture);
  }

  async #paint(picture) {
    const startedAt = performance.now();
    this.#isBusy = true;
    const { problem, hasRobot } = await this.#ask(picture).catch(({ message }) => ({ problem: message }));
    this.problem = problem ? `No 3D view. ${problem}` : "";
    this.#shown = problem ? "" : JSON.stringify(picture);
    this.#hasRobot = hasRobot;
    // After a slow picture it rests for as long again.
    const took = problem && !hasRobot ? LONGEST_REST_MS : performance.now() - startedAt;
    setTimeout(() => (this.#isBusy = false), took > SLOW_MS ? Math.min(took, LONGEST_REST_MS) : 0);
  }

  #ask(picture) {
    return new Promise((resolve) => {
      this.#painter ??= startPainter(this.#canvas);
      this.#painter.onmessage = ({ data }) => resolve(data);
      this.#painter.onerror = () => resolve({ problem: "Its script did not start. Reload the page to try again." });
      this.#painter.postMessage({ picture });
    });
  }
}

function startPainter(element) {
  const canvas = element.transferControlToOffscreen();
  const painter = new Worker("painter.js", { type: "module" });
  painter.postMessage({ canvas }, [canvas]);
  return painter;
}
