// The microphone, which may be refused, left unanswered or unplugged, and can be asked for again.

// Noise suppression eats quiet word endings, which are just where the grammar is.
const WANTED = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };
const UNANSWERED_MS = 1500;
const PROBLEMS = {
  unanswered: "Your browser is asking whether the tutor may use the microphone.",
  unplugged: "The microphone has stopped.",
  NotAllowedError: "The microphone is not allowed. Allow it beside the page's address, then press “Use the microphone”.",
  NotFoundError: "No microphone was found. Plug one in, then press “Use the microphone”.",
  NotReadableError: "Another program is using the microphone. Close it, then press “Use the microphone”.",
};

export class Microphone {
  #stream = null;
  #source = null;
  #capture = null;
  #isWanted = false;

  // `onChange` is given what is wrong, or nothing.
  constructor(context, onChunk, onChange) {
    Object.assign(this, { context, onChunk, onChange });
    navigator.permissions?.query({ name: "microphone" }).then(
      (permission) => (permission.onchange = () => permission.state === "granted" && this.#isWanted && this.open()),
      () => {}, // Not every browser can say.
    );
  }

  get isOpen() {
    return this.#stream !== null;
  }

  async open() {
    this.#isWanted = true;
    if (this.isOpen) return;
    const unanswered = setTimeout(() => this.#report("unanswered"), UNANSWERED_MS);
    try {
      const capture = await (this.#capture ??= this.#makeCapture());
      const stream = await navigator.mediaDevices.getUserMedia({ audio: WANTED });
      // The answer may come after another request's, or after the talk.
      if (this.isOpen || !this.#isWanted) return stream.getTracks().forEach((track) => track.stop());
      this.#source = this.context.createMediaStreamSource(stream);
      this.#source.connect(capture);
      this.#stream = stream;
      stream.getAudioTracks()[0].onended = () => {
        this.#release();
        this.#report("unplugged");
      };
      // Browsers let a page make sound, untouched, while it has the microphone.
      this.context.resume();
      this.onChange();
    } catch (error) {
      this.#report(error.name);
    } finally {
      clearTimeout(unanswered);
    }
  }

  close() {
    this.#isWanted = false;
    this.#release();
  }

  async #makeCapture() {
    await this.context.audioWorklet.addModule("/static/capture.js").catch((error) => {
      this.#capture = null;
      throw error;
    });
    const capture = new AudioWorkletNode(this.context, "capture", { numberOfOutputs: 0 });
    capture.port.onmessage = ({ data }) => this.onChunk(data);
    return capture;
  }

  #release() {
    this.#stream?.getTracks().forEach((track) => track.stop());
    this.#source?.disconnect();
    this.#stream = this.#source = null;
  }

  #report(problem) {
    if (this.#isWanted && !this.isOpen) this.onChange(`${PROBLEMS[problem] ?? "The microphone cannot be used."} You can also type.`);
  }
}
