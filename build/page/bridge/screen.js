// The canvas's size, pixel ratio and safe area, and the display's rate.
const safeArea = element("div", { id: "safe-area" });
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const MOST_STOCK_PIXELS = 4e6; // the stock runtime, which has a `config`, copies every frame whole
let deviceRatio = devicePixelRatio;
let ratio = deviceRatio;
let screenMayDiffer = false;
let lastScreen = "";

function measureScreen() {
  const box = canvas.getBoundingClientRect();
  ratio = deviceRatio = devicePixelRatio;
  if (window.config) ratio = Math.min(ratio, Math.sqrt(MOST_STOCK_PIXELS / (box.width * box.height)));
  const style = getComputedStyle(safeArea);
  const pixels = (length) => Math.round(length * ratio);
  const insets = ["Top", "Right", "Bottom", "Left"].map((side) => parseFloat(style["padding" + side]) || 0);
  const size = [box.width, box.height].map((length) => Math.max(1, pixels(length)));
  const measured = [size, ratio, insets.map(pixels), calm.matches];
  lastScreen = JSON.stringify(measured);
  return measured;
}

function reportScreen() {
  screenMayDiffer = false;
  const before = lastScreen;
  const measured = measureScreen();
  if (lastScreen !== before) tellNow("screen", ...measured);
}

const checkScreen = () => (screenMayDiffer = true);
new ResizeObserver(checkScreen).observe(canvas);
addEventListener("resize", checkScreen);
addEventListener("orientationchange", checkScreen);
calm.addEventListener("change", checkScreen);

// The game fits background work into the display's frame, so it needs to know its length.
let gaps = [];
let frameMs = 1000 / 60;
function measureRate(gapMs) {
  gaps.push(gapMs);
  if (gaps.length < 60) return;
  const median = Math.min(1000 / 60, Math.max(2, gaps.sort((a, b) => a - b)[30]));
  gaps = [];
  if (Math.abs(median - frameMs) > 1) tellNow("rate", (frameMs = median));
}
