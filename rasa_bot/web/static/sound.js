// The browser's loudspeaker. After a reload, or a phone call, it stays off until the page is touched.
const WAKING_MS = 1000;

export class Sound {
  context = new AudioContext();
  #playing = null;

  constructor() {
    for (const event of ["click", "keydown"]) addEventListener(event, () => this.context.resume());
  }

  // An iPhone's would mute the tutor.
  overrideSilentSwitch(usesMicrophone) {
    if (navigator.audioSession) navigator.audioSession.type = usesMicrophone ? "play-and-record" : "playback";
  }

  get isOn() {
    return this.context.state === "running";
  }

  // Resolves when the sound has been heard, has been stopped, or cannot be played.
  async play(wav) {
    this.stop();
    const source = (this.#playing = this.context.createBufferSource());
    await Promise.race([this.context.resume(), new Promise((resolve) => setTimeout(resolve, WAKING_MS))]);
    source.buffer = await this.context.decodeAudioData(wav).catch(() => null);
    if (this.#playing !== source || !this.isOn || !source.buffer) return;
    source.connect(this.context.destination);
    source.start();
    await new Promise((resolve) => (source.onended = resolve));
  }

  stop() {
    if (this.#playing?.onended) this.#playing.stop();
    this.#playing = null;
  }
}
