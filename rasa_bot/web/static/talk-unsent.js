// Words that the server has not stored yet: what is in the text box, and a turn whose reply has not come.
// The tab keeps both, so that neither a reload nor a lost connection loses them.
import { $ } from "./talk-elements.js";
import { inTab } from "./talk-storage.js";

const letters = (text) => text.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export class Unsent {
  #key = null;
  // { after, text, spoken }, where `after` is the number of the tutor's turn that it answers.
  turn = null;

  constructor() {
    $("text").value = "";
    $("text").oninput = () => this.#save();
  }

  belongsTo(talk) {
    if (this.#key) return;
    this.#key = `unsent ${talk}`;
    const kept = inTab.get(this.#key);
    if (kept) [$("text").value, this.turn] = [kept.draft, kept.turn];
    this.#save();
  }

  get isTyped() {
    return Boolean(this.turn && !this.turn.spoken);
  }

  hold(turn) {
    this.turn = turn;
    this.#save();
  }

  emptyBox() {
    $("text").value = "";
    this.#save();
  }

  returnToBox() {
    if (this.turn) $("text").value = `${this.turn.text} ${$("text").value}`.trim();
    this.hold(null);
  }

  // What became of the held turn, given all the stored ones: "stored", "missing", or "overtaken" by another turn.
  fate(turns) {
    const reply = turns.find((turn) => turn.number === this.turn.after + 1);
    if (!reply) return "missing";
    const same = letters(reply.heard.map(([text]) => text).join(" ")) === letters(this.turn.text);
    return same || this.turn.spoken ? "stored" : "overtaken";
  }

  #save() {
    const draft = $("text").value;
    if (this.#key) inTab.set(this.#key, draft || this.turn ? { draft, turn: this.turn } : null);
  }
}
