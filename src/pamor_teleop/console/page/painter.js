// The worker that draws the G1, its ghost and Reachy with WebGL 2. The meshes' layout is described in meshes.py.
// Without a GPU a picture blocks its thread for a long time, so that must not be the thread of the controls.
import { FLOOR, Look, ROBOT } from "./shaders.js";

const VERTEX_BYTES = 32;
const POLL_MS = 4;
const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|software|basic render/i;

// The processor draws too slowly for fine meshes, smooth edges, shadows, or more pixels than the page's layout has.
const isPlain = drawsInSoftware();
let gl, programs;
let meshes = {}; // by name. One that could not be loaded has a problem in place of its triangles

// It is given the canvas once, and then pictures. It answers each with what is wrong, and whether a robot shows.
onmessage = async ({ data: { canvas, picture } }) => {
  if (canvas) return adopt(canvas);
  postMessage(await paint(picture).catch((error) => ({ problem: error.message })));
};

function drawsInSoftware() {
  const probe = new OffscreenCanvas(1, 1).getContext("webgl2");
  const names = probe?.getExtension("WEBGL_debug_renderer_info");
  return Boolean(names) && SOFTWARE_RENDERERS.test(probe.getParameter(names.UNMASKED_RENDERER_WEBGL));
}

function adopt(canvas) {
  gl = canvas.getContext("webgl2", { antialias: !isPlain });
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks the browser to restore it
    [programs, meshes] = [null, {}];
  });
}

async function load(name) {
  const response = await fetch(`${name}${isPlain && name === "robot" ? "-coarse" : ""}.bin`);
  return response.ok ? upload(gl, await response.arrayBuffer()) : { problem: await response.text() };
}

async function paint({ size, pixelRatio, figures, ghost, view }) {
  if (!gl) throw new Error("This browser has no WebGL 2.");
  if (gl.isContextLost()) throw new Error("The browser has reset its graphics.");
  programs ??= prepare(gl);
  const heard = Object.entries(figures).filter(([, links]) => links);
  for (const [name] of heard) meshes[name] ??= await load(name);
  const present = heard.filter(([name]) => meshes[name].array);

  const [width, height] = size.map((length) => Math.round(length * (isPlain ? 1 : pixelRatio)));
  if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
  gl.viewport(0, 0, width, height);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  if (present.length) draw(present, meshes.robot?.array && ghost, view);
  await finished();
  return { problem: heard.map(([name]) => meshes[name].problem).find(Boolean), hasRobot: present.length > 0 };
}

async function finished() {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
  gl.deleteSync(fence);
}

function draw(present, ghost, { eye, focus, lens, shift }) {
  const use = (program) => {
    const uniform = (name) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.uniform3fv(uniform("eye"), eye);
    gl.uniform3fv(uniform("focus"), focus);
    gl.uniform2fv(uniform("lens"), lens);
    return uniform;
  };

  use(programs.floor);
  gl.disable(gl.DEPTH_TEST);
  gl.bindVertexArray(null);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);

  const uniform = use(programs.robot);
  const figure = (name, links, look, offset = [0, 0, 0]) => {
    gl.bindVertexArray(meshes[name].array);
    gl.uniformMatrix4fv(uniform("links"), false, links);
    gl.uniform3fv(uniform("shift"), offset);
    gl.uniform1i(uniform("look"), look);
    gl.drawElements(gl.TRIANGLES, meshes[name].corners, gl.UNSIGNED_INT, 0);
  };
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.LESS);
  if (!isPlain) for (const each of present) figure(...each, Look.shadow);
  gl.clear(gl.DEPTH_BUFFER_BIT);
  for (const each of present) figure(...each, Look.solid);
  if (!ghost) return;
  gl.colorMask(false, false, false, false); // depth first, so that only the ghost's nearest surface shows
  figure("robot", ghost, Look.ghost, shift);
  gl.colorMask(true, true, true, true);
  gl.depthFunc(gl.LEQUAL);
  figure("robot", ghost, Look.ghost, shift);
}

function prepare(gl) {
  gl.enable(gl.CULL_FACE); // thinning can lay a shell's inside onto its outside
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  return { robot: compile(gl, ROBOT), floor: compile(gl, FLOOR) };
}

function upload(gl, packed) {
  const vertexBytes = new Uint32Array(packed, 0, 1)[0] * VERTEX_BYTES;
  const corners = new Uint32Array(packed, 4 + vertexBytes);
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Uint8Array(packed, 4, vertexBytes), gl.STATIC_DRAW);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, corners, gl.STATIC_DRAW);
  [3, 3, 2].forEach((size, attribute) => {
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribPointer(attribute, size, gl.FLOAT, false, VERTEX_BYTES, 12 * attribute);
  });
  return { array, corners: corners.length };
}

function compile(gl, sources) {
  const program = gl.createProgram();
  [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((kind, stage) => {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, sources[stage]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}
