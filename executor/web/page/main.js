// Loads the game behind a progress bar, and starts it. The address may hold the desktop's flags:
// ?autoplay&room=2&ticks-per-frame=4
import init, { Running } from "./game.js";
import size from "./size.js";

const [cover, bar, button, words] = ["main", "progress", "button", "pre"].map((tag) => document.querySelector(tag));
const flags = new URLSearchParams(location.search);

function say(text) {
  words.textContent = text;
  cover.hidden = words.hidden = false;
  bar.hidden = button.hidden = true;
  document.exitPointerLock();
}

function number(flag, most) {
  if (!flags.has(flag)) return undefined;
  const value = Number(flags.get(flag));
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new Error(`"${flag}" in the address is "${flags.get(flag)}"; use a whole number from 1 to ${most}`);
}

async function download() {
  const response = await fetch("game_bg.wasm");
  if (!response.ok) throw new Error(`game_bg.wasm did not load (${response.status}); serve the whole folder`);
  // A server that compresses the file gives another length.
  bar.max = size;
  const counter = new TransformStream({
    transform(chunk, stream) {
      bar.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

// The engine follows the canvas's size on the page, but never gives it that many pixels.
function fitCanvas() {
  const fit = new ResizeObserver(([{ target, contentRect, devicePixelContentBoxSize }]) => {
    const exact = devicePixelContentBoxSize?.[0];
    target.width = exact?.inlineSize ?? Math.round(contentRect.width * devicePixelRatio);
    target.height = exact?.blockSize ?? Math.round(contentRect.height * devicePixelRatio);
  });
  new MutationObserver(() => {
    const canvas = document.querySelector("canvas");
    if (!canvas) return;
    fit.observe(canvas);
    canvas.focus();
  }).observe(document.body, { childList: true });
}

async function start() {
  const [room, ticksPerFrame] = [number("room", 1000), number("ticks-per-frame", 600)];
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("The game needs WebGL 2; turn on hardware acceleration, or try another browser");
  }
  await init({ module_or_path: download() });
  // A browser plays sound only after a click.
  if (!flags.has("autoplay")) {
    bar.hidden = true;
    button.hidden = false;
    button.focus();
    await new Promise((clicked) => button.addEventListener("click", clicked));
  }
  cover.hidden = true;
  fitCanvas();
  const game = new Running(flags.has("autoplay"), room, ticksPerFrame);
  const watch = setInterval(() => {
    const ending = game.ending();
    if (ending === undefined) return;
    clearInterval(watch);
    say(ending);
  }, 250);
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) say("The game has crashed; the browser's console says why. Reload to go on.");
});
start().catch((error) => say(error.message));
