// Tones. Web Audio mixes on its own thread, so a long frame cannot make it crackle.
let audio = null;
function wakeAudio() {
  try {
    audio ??= new AudioContext({ latencyHint: "interactive" });
    if (audio.state !== "running") audio.resume().catch(() => {});
  } catch {
    // No audio device: the game plays silently.
  }
}

const panners = new Map();
function pannerAt(exact) {
  const pan = Math.round(exact * 10) / 10;
  if (!panners.has(pan)) {
    panners.set(pan, new StereoPannerNode(audio, { pan }));
    panners.get(pan).connect(audio.destination);
  }
  return panners.get(pan);
}

// Starting a tone takes time, so one that is not due yet waits for a frame with less to do.
const DUE_WITHIN_S = 0.04;
let waitingTones = [];

function play(percent, ...tones) {
  if (audio?.state !== "running") return;
  const now = audio.currentTime;
  waitingTones.push(...tones.map((tone) => ({ start: now + tone[6] / 1000, volume: percent / 100, tone })));
  startTones(false);
}

// For the same reason a few voices are made ahead.
const SPARE_VOICES = 4;
const voices = [];
function newVoice() {
  const [oscillator, envelope] = [audio.createOscillator(), audio.createGain()];
  oscillator.connect(envelope);
  return { oscillator, envelope };
}

function startTones(isQuiet) {
  if (isQuiet && audio?.state === "running" && voices.length < SPARE_VOICES) voices.push(newVoice());
  if (!waitingTones.length) return;
  const due = audio.currentTime + DUE_WITHIN_S;
  const tones = waitingTones;
  waitingTones = [];
  tones.forEach((each, index) => (each.start < due || (isQuiet && index < 2) ? startTone(each) : waitingTones.push(each)));
}

function startTone({ start, volume, tone: [hz, lengthMs, fullGain, type, glide, pan] }) {
  const gain = fullGain * volume;
  const end = start + lengthMs / 1000;
  const { oscillator, envelope } = voices.pop() ?? newVoice();
  oscillator.type = type;
  oscillator.frequency.value = hz;
  if (glide !== 1) oscillator.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(hz * glide, end);
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, start + 0.004);
  envelope.gain.exponentialRampToValueAtTime(gain / 1000, end);
  envelope.connect(pannerAt(pan));
  oscillator.start(start);
  oscillator.stop(end);
}
