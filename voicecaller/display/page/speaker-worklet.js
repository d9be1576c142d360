// Runs on the browser's sound thread. It plays the caller's clips, and reports each block of the
// microphone beside what was played meanwhile. audio/browser.py describes the messages.

const FULL_SCALE = 32768;
const QUANTUM = 128;
const BLOCK = QUANTUM * Math.ceil((0.02 * sampleRate) / QUANTUM);

class Duplex extends AudioWorkletProcessor {
  constructor() {
    super();
    this.pieces = [];
    this.at = 0;
    this.finished = 0;
    this.startBlock();
    this.port.onmessage = ({ data }) => this.obey(data);
  }

  obey(order) {
    if (typeof order !== "string") {
      const finished = new DataView(order).getUint32(0, true);
      this.pieces.push({ finished, samples: new Int16Array(order, 4) });
      return;
    }
    if (this.pieces.length) this.finished = this.pieces[this.pieces.length - 1].finished;
    if (order === "reset") this.finished = 0; // A caller that has restarted counts from 1 again.
    this.pieces = [];
    this.at = 0;
  }

  startBlock() {
    this.block = new ArrayBuffer(4 + 4 * BLOCK);
    this.pairs = new Int16Array(this.block, 4);
    this.filled = 0;
  }

  nextSample() {
    while (this.pieces.length && this.at >= this.pieces[0].samples.length) {
      this.finished = this.pieces.shift().finished;
      this.at = 0;
    }
    return this.pieces.length ? this.pieces[0].samples[this.at++] : 0;
  }

  process([[microphone]], [[loudspeaker]]) {
    for (let i = 0; i < loudspeaker.length; i++) {
      const played = this.nextSample();
      const heard = microphone ? Math.round(microphone[i] * FULL_SCALE) : 0;
      loudspeaker[i] = played / FULL_SCALE;
      this.pairs[this.filled++] = Math.max(-FULL_SCALE, Math.min(FULL_SCALE - 1, heard));
      this.pairs[this.filled++] = played;
      if (this.filled === this.pairs.length) {
        new DataView(this.block).setUint32(0, this.finished, true);
        this.port.postMessage(this.block, [this.block]);
        this.startBlock();
      }
    }
    return true;
  }
}

registerProcessor("duplex", Duplex);
