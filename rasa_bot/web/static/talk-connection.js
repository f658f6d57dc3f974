// The WebSocket. It connects again by itself for as long as that can help, and says so when it cannot.
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 5000;
const EXPLAINED_AFTER_TRIES = 4;

export class Connection {
  #socket;
  #timer;
  #failures = 0;

  // `listener` has startMessage(), onMessage(message), onSpeech(wav), onDropped(explanation) and onSignedOut().
  constructor(listener) {
    this.listener = listener;
  }

  open() {
    this.close();
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/webhooks/uptake/talk`));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.send({ type: "start", ...this.listener.startMessage() });
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      if (data instanceof ArrayBuffer) this.listener.onSpeech(data);
      else this.listener.onMessage(JSON.parse(data));
    };
    socket.onclose = () => this.reopen();
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message instanceof ArrayBuffer ? message : JSON.stringify(message));
  }

  async reopen() {
    this.close();
    this.listener.onDropped("");
    const wait = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
    // A browser never says why a WebSocket was turned away, but a plain request is turned away for the same reasons.
    const reply = await fetch("/webhooks/uptake/settings", { signal: AbortSignal.timeout(LONGEST_WAIT_MS) }).catch(() => null);
    if (reply?.status === 401) return this.listener.onSignedOut();
    if (this.#failures >= EXPLAINED_AFTER_TRIES) {
      this.listener.onDropped(
        reply?.ok
          ? "This network or browser blocks the connection that a talk needs (a WebSocket). Please tell your teacher."
          : "The tutor cannot be reached. Your talk is kept, and this page will keep trying.",
      );
    }
    // Not all at once, when a whole class has lost the same server.
    this.#timer = setTimeout(() => this.open(), wait * (0.75 + Math.random() / 2));
  }
}
