// The socket that carries the sound, which mends itself.

import { openSocket } from "./connection.js";

const SILENCE_MS = 4000; // The caller sends a pulse every second.
const RETRY_MS = 500;
const PAGE = crypto.getRandomValues(new Uint32Array(2)).join("-");

function dial(isTapped) {
  const socket = openSocket(`sound?page=${PAGE}${isTapped ? "&take" : ""}`);
  socket.binaryType = "arraybuffer";
  return socket;
}

/** Tell the caller why there is no sound. It pays no heed while another page is the speaker. */
export function report(trouble, socket = dial(false)) {
  const tell = () => socket.send(JSON.stringify({ trouble }));
  if (socket.readyState === WebSocket.OPEN) tell();
  else socket.onopen = tell;
}

export class Line {
  /** `onState` gets "connected", "lost" or "taken". Only a tap takes over from another page. */
  constructor({ rate, isTapped, onOrder, onState }) {
    Object.assign(this, { rate, isTapped, onOrder, onState });
    this.open();
  }

  open() {
    this.socket = dial(this.isTapped);
    this.socket.onopen = () => {
      this.isTapped = false;
      this.socket.send(JSON.stringify({ rate: this.rate }));
      this.onState("connected");
    };
    this.socket.onmessage = ({ data }) => {
      this.watch();
      if (data === "taken") this.onState("taken");
      else if (data !== "pulse") this.onOrder(data);
    };
    this.socket.onclose = () => this.retry();
    this.watch();
  }

  // Lost Wi-Fi closes nothing, so silence is the only sign of it.
  watch() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), SILENCE_MS);
  }

  retry() {
    this.abandon();
    this.socket.close();
    this.timer = setTimeout(() => this.open(), RETRY_MS);
    this.onState("lost");
  }

  abandon() {
    clearTimeout(this.timer);
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.onOrder("reset");
  }

  send(block) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(block);
  }

  /** The caller hangs up once it has been told why. */
  close(trouble) {
    this.abandon();
    report(trouble, this.socket);
  }
}
