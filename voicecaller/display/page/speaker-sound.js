// This device's microphone and loudspeaker.

// The browser's own echo canceller and gain control would remove a shout made over the caller.
const UNTREATED = { echoCancellation: false, autoGainControl: false, noiseSuppression: false };

/** Make it during a tap, or the browser will not let it sound. */
export class Sound {
  constructor({ onBlock, onChange }) {
    this.onBlock = onBlock;
    this.onChange = onChange;
    this.context = new AudioContext();
    this.context.onstatechange = onChange;
    this.context.resume();
  }

  async open() {
    await this.context.audioWorklet.addModule("speaker-worklet.js");
    const mono = { channelCount: 1, channelCountMode: "explicit", outputChannelCount: [1] };
    this.duplex = new AudioWorkletNode(this.context, "duplex", mono);
    this.duplex.port.onmessage = ({ data }) => this.onBlock(data);
    this.duplex.connect(this.context.destination);
    await this.listen();
  }

  async listen() {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: UNTREATED });
    const [track] = stream.getAudioTracks();
    if (this.context.state === "closed") return track.stop();
    if (this.track) this.track.stop();
    this.track = track;
    track.onended = track.onmute = track.onunmute = this.onChange;
    this.source = this.context.createMediaStreamSource(stream);
    this.source.connect(this.duplex);
  }

  /** Why sound is not flowing, if it is not. */
  get trouble() {
    if (this.track.readyState === "ended" || this.track.muted) return "missing";
    return this.context.state === "running" ? null : "suspended";
  }

  /** A locked screen or a telephone call may have taken either direction away. */
  async revive() {
    this.context.resume();
    if (this.track.readyState === "ended") await this.listen();
  }

  /** A piece of a clip, "hush" or "reset". */
  obey(order) {
    this.duplex.port.postMessage(order);
  }

  close() {
    this.context.onstatechange = null;
    if (this.track) this.track.stop();
    this.context.close();
  }
}
