// The learner's name, way of answering and settings. The server keeps a named learner's settings, and this browser
// an unnamed one's. Only those that were changed here are sent, so that a page never undoes another's.
import { $ } from "./talk-elements.js";
import { inBrowser } from "./talk-storage.js";

const TYPING_PAUSE_MS = 300;
const form = $("settings");
const fields = form.elements;
const selects = [...form.querySelectorAll("select")];
const defaults = Object.fromEntries(selects.map((select) => [select.name, select.querySelector("[selected]").value]));
let onServer = {};

export const preferences = {
  signedIn: form.dataset.learner ?? null,

  // Null for a learner who gives none.
  get name() {
    const name = (this.signedIn ?? fields.learner.value).trim();
    return name && name.toLowerCase() !== "guest" ? name : null;
  },

  get input() {
    return inBrowser.get("way of answering") ?? defaults.input;
  },

  set input(way) {
    inBrowser.set("way of answering", way);
  },

  get settings() {
    return { ...(this.name ? {} : inBrowser.get("unnamed settings")), ...inBrowser.get("changed settings") };
  },

  // A talk has begun with the settings, which is when the server stores them.
  noteUsed() {
    if (!this.name) inBrowser.set("unnamed settings", this.settings);
    inBrowser.set("changed settings", null);
  },
};

function show() {
  const values = { ...defaults, ...onServer, ...preferences.settings, input: preferences.input };
  for (const select of selects) {
    const value = String(values[select.name] ?? defaults[select.name]);
    // The terminal allows values between those on offer here.
    if (![...select.options].some((option) => option.value === value)) select.add(new Option(`${value} ${select.dataset.unit}`, value));
    select.value = value;
  }
  $("settings-now").textContent = selects.map((select) => `${select.dataset.short} ${select.selectedOptions[0].text}`).join(" · ");
}

async function lookUp() {
  const name = preferences.name;
  const reply = name && (await fetch(`/webhooks/uptake/settings?learner=${encodeURIComponent(name)}`).catch(() => null));
  const found = reply?.ok ? await reply.json() : {};
  if (name !== preferences.name) return;
  onServer = found;
  show();
}

let typingTimer;
form.onsubmit = (event) => event.preventDefault();
form.oninput = ({ target: { name, value } }) => {
  if (name === "learner") {
    inBrowser.set("name", value);
    clearTimeout(typingTimer);
    typingTimer = setTimeout(lookUp, TYPING_PAUSE_MS);
  } else if (name === "input") preferences.input = value;
  else inBrowser.set("changed settings", { ...inBrowser.get("changed settings"), [name]: value });
  show();
};

if (!preferences.signedIn) fields.learner.value ||= inBrowser.get("name") ?? "";
show();
lookUp();
