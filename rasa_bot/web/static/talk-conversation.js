// Whose turn it is. The server listens and decides; this follows it, and holds the microphone shut while the tutor speaks.
import { Sound } from "./sound.js";
import { forgetUnfinished, rememberTalk } from "./talk-chooser.js";
import { Connection } from "./talk-connection.js";
import { clearNotices, connectControls, notify, showState } from "./talk-controls.js";
import { $ } from "./talk-elements.js";
import { Microphone } from "./talk-microphone.js";
import { preferences } from "./talk-preferences.js";
import { inTab } from "./talk-storage.js";
import { showLive, showOpening, showReview, showSummary, showTurn } from "./talk-transcript.js";
import { Unsent } from "./talk-unsent.js";

const ECHO_MS = 250;
const ASK_AGAIN_MS = 3000;
// A connection can die without closing. Opening another is harmless, since a turn is never taken twice.
const NO_REPLY_MS = 30_000;
const LISTENING = ["listening", "waiting"];
const UNCONNECTED = ["starting", "offline", "refused", "elsewhere", "signed_out", "gone"];
let sound;

export class Conversation {
  #input = preferences.input;
  #connection = new Connection(this);
  #unsent = new Unsent();
  #phase;
  #timer;
  #speech = null;
  #opened = null;
  // The tutor's last turn that was shown, and the turns before it on a connection that has just opened.
  #last = null;
  #earlier = null;
  #wanted;
  #page;
  #microphone;

  constructor(wanted, page) {
    [this.#wanted, this.#page] = [wanted, page];
    sound ??= new Sound();
    sound.overrideSilentSwitch(this.#input !== "type");
    sound.context.onstatechange = () => this.#enter(this.#phase);
    this.#microphone = new Microphone(
      sound.context,
      (chunk) => LISTENING.includes(this.#phase) && this.#connection.send(chunk),
      (problem) => {
        notify("microphone", problem);
        this.#enter(this.#phase);
      },
    );
    connectControls({
      act: () => this.#act(),
      again: (slower) => this.#again(slower),
      say: (text) => this.#say(text),
      send: (text) => this.#say(text) && this.#unsent.emptyBox(),
      usePush: () => this.#usePush(),
    });
    if (wanted.resume) this.#unsent.belongsTo(wanted.resume);
    this.#connect();
    $(this.#input === "type" ? "text" : "act").focus();
  }

  get #canListen() {
    return this.#microphone.isOpen && sound.isOn;
  }

  // The phase, or what stands between the learner and speaking.
  get #state() {
    const [phase, isSpeaking] = [this.#phase, this.#phase === "speaking"];
    if (this.#input === "type" || !(isSpeaking || phase === "ready")) return phase;
    if (!this.#microphone.isOpen) return isSpeaking ? "speaking-unheard" : "unheard";
    if (!sound.isOn) return "paused";
    return isSpeaking ? phase : "pushing";
  }

  #enter(phase) {
    if (phase !== this.#phase) clearTimeout(this.#timer);
    if (phase !== "speaking") this.#speech = null;
    this.#phase = phase;
    if (phase === "ready" && this.#input === "speak" && this.#canListen) return this.#listen();
    if (LISTENING.includes(phase) && !this.#canListen) {
      this.#keepSpokenWords();
      return this.#enter("ready");
    }
    showState(this.#state, { usesMicrophone: this.#input !== "type", isConnected: !UNCONNECTED.includes(phase) });
  }

  #later(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #connect() {
    clearNotices();
    this.#enter("starting");
    this.#connection.open();
  }

  #disconnect(phase, why) {
    this.#connection.close();
    this.#microphone.close();
    sound.stop();
    clearNotices();
    notify("connection", why);
    this.#enter(phase);
  }

  // What the learner does.

  #act() {
    const state = this.#state;
    if (LISTENING.includes(state)) this.#awaitReply({ type: "finished" });
    else if (state === "pushing") this.#listen();
    else if (state.endsWith("unheard")) this.#microphone.open();
    else if (state === "paused" && this.#phase === "ready") this.#again(false);
    else if (state === "refused" || state === "elsewhere") this.#connect();
    else if (state === "signed_out") location.reload();
    else if (state === "gone") location.assign("/");
  }

  // The server learns the way of answering when a connection opens.
  #usePush() {
    this.#input = preferences.input = "push";
    this.#connect();
    $("act").focus();
  }

  #listen() {
    this.#connection.send({ type: "listen" });
    this.#enter("listening");
  }

  #again(slower) {
    this.#keepSpokenWords();
    this.#enter("speaking");
    this.#speech = null;
    clearTimeout(this.#timer);
    sound.stop();
    this.#connection.send({ type: "again", slower });
  }

  // Whether the turn was taken from the learner. One waits at a time, since a second would answer an unseen line.
  #say(text) {
    if (!this.#last || this.#unsent.isTyped || ["thinking", "gone"].includes(this.#phase)) return false;
    notify("turn");
    this.#unsent.hold({ after: this.#last.number, text, spoken: false });
    this.#sendTyped();
    return true;
  }

  #sendTyped() {
    const { after, text } = this.#unsent.turn;
    showLive([[text, ""]]);
    if (!UNCONNECTED.includes(this.#phase)) this.#awaitReply({ type: "text", text, after });
  }

  #awaitReply(message) {
    sound.stop();
    this.#connection.send(message);
    this.#enter("thinking");
    this.#later(NO_REPLY_MS, () => this.#connection.reopen());
  }

  #returnWords(why) {
    this.#unsent.returnToBox();
    showLive([]);
    notify("turn", why);
  }

  // They are not sent for the learner, since they may be cut short or misheard.
  #keepSpokenWords() {
    if (this.#unsent.turn?.spoken) this.#returnWords("Your turn was cut off. Say it again, or send it from the box.");
  }

  // What the connection reports.

  startMessage() {
    const talk = this.#opened ? { resume: this.#opened.talk } : this.#wanted;
    const rate = this.#input === "type" ? null : sound.context.sampleRate;
    return { ...talk, learner: preferences.name, settings: preferences.settings, rate, push_to_talk: this.#input === "push" };
  }

  onDropped(explanation) {
    if (this.#phase === "done") return;
    sound.stop();
    if (explanation) notify("connection", explanation);
    this.#enter("offline");
  }

  onSignedOut() {
    this.#disconnect("signed_out", "Your code has changed or run out. Sign in again to go on: your talk is kept.");
  }

  async onSpeech(wav) {
    if (this.#phase === "done") {
      this.#connection.close();
      if (wav) sound.play(wav);
    }
    if (this.#phase !== "speaking") return;
    if (!wav) return this.#speech || this.#enter("ready");
    this.#speech = wav;
    await sound.play(wav);
    if (this.#speech === wav) this.#later(ECHO_MS, () => this.#enter("ready"));
  }

  onMessage(message) {
    if (message.type === "opened") this.#onOpened(message);
    else if (message.type === "turn") this.#onTurn(message);
    else if (message.type === "silent") this.onSpeech(null);
    else if (message.type === "hearing") this.#onHearing(message);
    else if (message.type === "notice") this.#onNotice(message);
    else if (message.type === "refused") this.#onRefused(message);
  }

  #onOpened(opened) {
    if (!this.#opened) {
      if (this.#wanted.practise?.review) inTab.set(`review before ${opened.talk}`, this.#wanted.practise.review);
      else if (!this.#wanted.resume && !opened.rehearsal) preferences.noteUsed();
      this.#unsent.belongsTo(opened.talk);
      this.#page.onOpened(opened);
    }
    [this.#opened, this.#earlier] = [opened, opened.earlier];
    rememberTalk(opened);
    notify("connection");
  }

  #onTurn(turn) {
    const earlier = this.#earlier;
    [this.#last, this.#earlier] = [turn, null];
    if (earlier) showOpening(this.#opened);
    const turns = [...(earlier ?? []), turn];
    const fate = this.#unsent.turn ? this.#unsent.fate(turns) : "stored";
    showLive([]);
    turns.forEach(showTurn);
    for (const topic of ["late", "busy", "turn"]) notify(topic);
    if (fate === "stored") this.#unsent.hold(null);
    if (turn.done) return this.#finish(turn, !earlier);
    if (earlier && this.#input !== "type") this.#microphone.open();
    this.#enter("speaking");
    if (fate === "overtaken") this.#returnWords("The talk had already gone on, so your last turn was not sent.");
    else if (this.#unsent.isTyped) this.#sendTyped();
    else this.#keepSpokenWords();
  }

  #finish({ summary, left }, justNow) {
    const { talk, practice, rehearsal } = this.#opened;
    forgetUnfinished(talk);
    this.#microphone.close();
    clearNotices();
    this.#enter("done");
    showSummary(summary, inTab.get(`review before ${talk}`));
    if (left === "switch" && justNow && !rehearsal) location.assign("/");
    else if (!practice) showReview(talk);
  }

  #onHearing({ state, words }) {
    if (this.#unsent.isTyped || ![...LISTENING, "busy", "thinking"].includes(this.#phase)) return;
    const text = words.map(([word]) => word).join(" ");
    this.#unsent.hold(text ? { after: this.#last.number, text, spoken: true } : null);
    showLive(words);
    notify("busy");
    if (this.#phase !== "thinking") this.#enter(state);
  }

  #onNotice({ reason, text }) {
    if (reason === "not_taken") return this.#onNotTaken(text);
    notify(reason, text);
    if (reason !== "busy" || this.#unsent.isTyped || this.#phase === "speaking") return;
    if (this.#input === "push") return this.#enter("ready");
    this.#enter("busy");
    this.#later(ASK_AGAIN_MS, () => this.#connection.send({ type: "listen" }));
  }

  #onNotTaken(why) {
    if (!this.#unsent.isTyped) return;
    this.#returnWords(why);
    this.#enter("ready");
  }

  #onRefused({ reason, text }) {
    if (reason === "gone") forgetUnfinished(this.#opened?.talk ?? this.#wanted.resume);
    this.#disconnect(UNCONNECTED.includes(reason) ? reason : "refused", text);
    // With no talk to keep, the learner chooses again. A teacher mends the draft, and tries again from here.
    const nothingToKeep = !this.#opened && (reason === "gone" || !this.#wanted.resume);
    if (nothingToKeep && !this.#wanted.rehearsal) this.#page.onRefused(text);
  }
}
