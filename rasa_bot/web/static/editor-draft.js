// Saving the draft. Until the server has an edit, the browser keeps a copy, which the next visit sends.
const SAVE_AFTER_MS = 600;
const RETRY_MS = 4000;
const GIVE_UP_MS = 60000;
const IN_OUR_WORDS = {
  0: "The tutor's server cannot be reached.",
  401: "You are signed out.",
  413: "This role-play is too large.",
};

export class Refusal extends Error {
  constructor(status, text) {
    super(IN_OUR_WORDS[status] ?? text ?? `The server answered with error ${status}.`);
    this.status = status;
  }
}

export class Draft {
  state = null;
  refusal = null;
  #edits = 0;
  #savedEdits = 0;
  #timer;
  #queue = Promise.resolve();

  // `content` gives what is being edited. `onChange` is called whenever there is something new to show.
  constructor(name, content, onChange) {
    Object.assign(this, { content, onChange });
    this.address = `/teacher/roleplays/${encodeURIComponent(name)}/editor`;
    this.copyName = `uptake-unsaved:${name.toLowerCase()}`;
  }

  get isSaved() {
    return this.#edits === this.#savedEdits;
  }

  async ask(action, body) {
    const options = body && { method: "POST", body: JSON.stringify(body) };
    let reply, text;
    try {
      reply = await fetch(`${this.address}/${action}`, { ...options, signal: AbortSignal.timeout(GIVE_UP_MS) });
      text = await reply.text();
    } catch {
      throw new Refusal(0);
    }
    const type = reply.headers.get("Content-Type") ?? "";
    if (reply.ok && type.includes("json")) return JSON.parse(text);
    // A page of HTML, such as a proxy's, is not shown.
    throw new Refusal(reply.status, type.startsWith("text/plain") ? text : undefined);
  }

  // One change at a time, so that each starts from the revision that the one before it made.
  inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  edited() {
    this.#edits++;
    this.#keepCopy();
    clearTimeout(this.#timer);
    // After a clash, the teacher chooses what is saved.
    if (![404, 409].includes(this.refusal?.status)) this.#timer = setTimeout(() => this.save(), SAVE_AFTER_MS);
    this.onChange();
  }

  // Whether everything is saved.
  save({ overNewer = false } = {}) {
    clearTimeout(this.#timer);
    return this.inTurn(async () => {
      try {
        while (!this.isSaved) {
          const edits = this.#edits;
          this.state = await this.ask("draft", {
            content: this.content(),
            seen: overNewer ? null : this.state.revision,
          });
          this.#savedEdits = edits;
          overNewer = false;
          this.#keepCopy();
        }
        this.refusal = null;
      } catch (refusal) {
        this.refusal = refusal;
        if ([0, 401].includes(refusal.status) || refusal.status >= 500)
          this.#timer = setTimeout(() => this.save(), RETRY_MS);
      }
      this.onChange();
      return this.isSaved;
    });
  }

  // The edits here give way to what the server has.
  take(state) {
    Object.assign(this, { state, refusal: null });
    if (this.isSaved) return;
    this.#savedEdits = this.#edits;
    this.#keepCopy();
  }

  // Sends what an earlier visit left unsaved. False if there was newer work: it is then among the versions.
  async sendLeftOver() {
    const left = this.#stored((storage) => storage.getItem(this.copyName));
    if (!left) return true;
    let clashed = false;
    try {
      await this.ask("draft", JSON.parse(left));
    } catch (refusal) {
      if (refusal.status !== 409) return true;
      clashed = true;
    }
    this.#stored((storage) => storage.removeItem(this.copyName));
    return !clashed;
  }

  #keepCopy() {
    this.#stored((storage) => {
      if (this.isSaved) storage.removeItem(this.copyName);
      else storage.setItem(this.copyName, JSON.stringify({ content: this.content(), seen: this.state.revision }));
    });
  }

  #stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // The browser's storage is full or forbidden. Leaving the page still asks first.
    }
  }
}
