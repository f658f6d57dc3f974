// The panel under the talk: what the tutor is doing, notices, and the buttons.
import { $ } from "./talk-elements.js";

// For each state, its words, and those of the main button if it has one.
const STATES = {
  starting: ["One moment…"],
  speaking: ["The tutor is speaking"],
  ready: ["Your turn"],
  pushing: ["Your turn", "Speak"],
  unheard: ["Your turn", "Use the microphone"],
  "speaking-unheard": ["The tutor is speaking", "Use the microphone"],
  paused: ["The sound is off", "Turn it on"],
  listening: ["Listening", "I've finished"],
  waiting: ["Take your time", "I've finished"],
  thinking: ["The tutor is thinking"],
  busy: ["Waiting to speak"],
  offline: ["Connecting again…"],
  refused: ["Paused", "Try again"],
  elsewhere: ["Paused", "Go on here"],
  signed_out: ["Signed out", "Sign in again"],
  gone: ["Ended", "Start again"],
  done: ["Finished"],
};
const notices = new Map();

export function showState(state, { usesMicrophone, isConnected }) {
  const [words, action] = STATES[state];
  $("state").dataset.state = state;
  if ($("state").textContent !== words) $("state").textContent = words;
  $("act").textContent = action ?? "I've finished";
  $("act").hidden = !action && !usesMicrophone;
  // Not `disabled`, which would take the keyboard's focus away at every turn.
  $("act").setAttribute("aria-disabled", !action);
  for (const button of $("requests").children) button.setAttribute("aria-disabled", !isConnected || state === "thinking");
  $("live").classList.toggle("unsent", !isConnected);
  $("controls").hidden = state === "done";
}

// Each topic has one notice at most, and no text takes it away.
export function notify(topic, text = "") {
  if (text) notices.set(topic, text);
  else notices.delete(topic);
  $("use-push").hidden = !notices.has("noisy");
  const all = [...notices.values()].join("\n");
  if ($("notice").textContent !== all) $("notice").textContent = all;
}

export function clearNotices() {
  for (const topic of notices.keys()) notify(topic);
}

export function connectControls({ act, again, say, send, usePush }) {
  const actions = {
    act,
    "use-push": usePush,
    replay: () => again(false),
    slower: () => again(true),
    misheard: () => say("That's not what I said."),
    stop: () => say("I want to stop."),
  };
  for (const [id, action] of Object.entries(actions)) $(id).onclick = () => $(id).getAttribute("aria-disabled") === "true" || action();
  $("typing").onsubmit = (event) => {
    event.preventDefault();
    if ($("text").value.trim()) send($("text").value);
  };
}
