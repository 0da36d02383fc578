// Drives dist/web in headless Chromium. `prove` runs it, with the page's address and a folder for screenshots.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const [address, executablePath, folder] = process.argv.slice(2);
const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"];
const browser = await chromium.launch({ executablePath, args });
const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
page.setDefaultTimeout(600_000);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("console", (message) => /\[(ERROR|WARNING)\]|panicked/.test(message.text()) && faults.push(message.text()));

async function until(what, isSo) {
  for (const start = Date.now(); !(await isSo()); await page.waitForTimeout(500)) {
    assert(Date.now() - start < 240_000, `${what} did not happen; the page said: ${faults.join("\n")}`);
  }
  console.log(`prove: ${what}`);
}

// Waits until the picture has these words.
const shows = (name, words) =>
  until(`the ${name} is drawn`, async () => {
    const path = `${folder}/${name.replace(" ", "-")}.png`;
    await page.screenshot({ path });
    const text = execFileSync("tesseract", [path, "-", "--psm", "11"], { stdio: ["ignore", "pipe", "ignore"] });
    return text.includes(words) && !text.includes("Loading");
  });
const stored = (name) => page.evaluate((key) => localStorage.getItem(key) ?? "", `knockabout/${name}.ron`);
const isLocked = () => page.evaluate(() => document.pointerLockElement !== null);
const press = async (...keys) => {
  for (const key of keys) await page.keyboard.press(key, { delay: 300 });
};

async function open(flags = "") {
  await page.goto(address + flags);
  await page.getByRole("button", { name: "Start" }).click();
}

await page.goto(address);
await page.evaluate(() => localStorage.setItem("knockabout/settings.ron", "(quality: Low)"));
await open();
await shows("title screen", "The range");
assert.deepEqual(await page.locator("canvas").evaluate(({ width, height }) => [width, height]), [960, 540]);

await press("ArrowDown", "ArrowDown", "Enter", "ArrowRight");
await until("a setting is stored", async () => /sensitivity: 1\.[1-9]/.test(await stored("settings")));

await open("?room=2");
await until("a save is stored", async () => (await stored("save")).includes("reached: 2"));
await until("a click locks the pointer", async () => (await page.mouse.click(480, 270), isLocked()));
await page.waitForTimeout(3000);
await page.screenshot({ path: `${folder}/room.png` });
await page.evaluate(() => document.exitPointerLock());
await shows("pause menu", "Restart room");

await open();
await shows("saved game", "New game");

await page.setViewportSize({ width: 480, height: 270 });
await page.goto(`${address}?autoplay&ticks-per-frame=30`);
await page.locator("pre").waitFor();
const report = await page.locator("pre").textContent();
console.log(report);
assert.match(report, /exit[^]*\nfinished$/);
assert.deepEqual(faults, []);
await browser.close();
console.log("prove: passed");
