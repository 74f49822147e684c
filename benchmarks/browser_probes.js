// Runs in the page before its own scripts, for browser.py.
window.probe = (() => {
  const KEY_CODES = {ArrowLeft: 37, ArrowRight: 39, ArrowDown: 40};
  const send = (code, down) => dispatchEvent(
    new KeyboardEvent(down ? "keydown" : "keyup", {code, key: code, keyCode: KEY_CODES[code]}));
  const takeTurn = () => JSON.parse(runPython("next_turn()")).forEach((change) => send(...change));

  // Whatever waits for a frame goes on in a task of its own, so that it is not timed with it.
  let framesLeft = 0;
  let wake;
  const waitFrames = (count) => new Promise((resolve) => { [framesLeft, wake] = [count, resolve]; });
  let afterFrame = () => {};
  const requestFrame = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => requestFrame((time) => {
    callback(time);
    afterFrame();
    if (--framesLeft === 0) setTimeout(wake);
  });

  let copies = 0;
  const {putImageData} = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...details) {
    copies++;
    putImageData.apply(this, details);
  };

  // The time from the start of navigation to the first frame that is drawn after a key.
  const answered = new Promise((resolve) => addEventListener("gameready", async () => {
    const bytes = performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0);
    const before = copies;
    send("ArrowDown", true);
    send("ArrowDown", false);
    afterFrame = () => copies > before && resolve({ms: performance.now(), bytes});
  }));

  async function play(frames, framesPerTurn) {
    if (!framesPerTurn) return waitFrames(frames);
    for (let frame = 0; frame < frames; frame += framesPerTurn) {
      await waitFrames(framesPerTurn);
      takeTurn();
    }
  }

  // Steps the game by hand, on a clock that jumps ahead.
  let skippedMs = 0;
  function hurry(seconds, stepMs, hasPlayer) {
    const now = Performance.prototype.now.bind(performance);
    performance.now = () => now() + skippedMs;
    Object.defineProperty(Event.prototype, "timeStamp", {get: performance.now, configurable: true});
    for (let step = 0; step < (seconds * 1000) / stepMs; step++) {
      if (hasPlayer) takeTurn();
      skippedMs += stepMs;
      stepGame();
    }
  }

  // For each real key from now on, notes whether the box differs by the end of the next frame.
  const keysAnswered = [];
  function watch(box) {
    const pixels = () => new Uint32Array(canvas.getContext("2d").getImageData(...box).data.buffer);
    onKey = () => {
      const before = pixels();
      afterFrame = () => {
        keysAnswered.push(pixels().some((pixel, index) => pixel !== before[index]));
        afterFrame = () => {};
      };
    };
  }
  let onKey = () => {};
  addEventListener("keydown", () => onKey(), true);

  return {answered, play, hurry, watch, keysAnswered};
})();
