// The front page: what is due, the role-plays, practice, and the way back to a talk that was left.
import { $ } from "./talk-elements.js";
import { preferences } from "./talk-preferences.js";
import { inBrowser, inTab } from "./talk-storage.js";

const MAX_KNOWN_TALKS = 500;
const knownTalks = () => inBrowser.get("talks") ?? [];
const cards = [...document.querySelectorAll("[data-roleplay]")];

export function rememberTalk({ talk, title, rehearsal }) {
  if (rehearsal) return;
  inBrowser.set("talks", [...new Set([...knownTalks(), talk])].slice(-MAX_KNOWN_TALKS));
  inTab.set("unfinished", { talk, title, name: preferences.name });
}

export function forgetUnfinished(talk) {
  if (inTab.get("unfinished")?.talk === talk) inTab.set("unfinished", null);
}

function followName() {
  $("progress").href = preferences.signedIn || !preferences.name ? "/me" : `/me?learner=${encodeURIComponent(preferences.name)}`;
  const { title, name } = inTab.get("unfinished") ?? {};
  $("unfinished").hidden = name !== preferences.name;
  $("unfinished").textContent = `Go on with “${title}”`;
}

export function showChooser(notice = "") {
  $("choose").hidden = false;
  $("choose-notice").textContent = notice;
  if (notice) scrollTo(0, 0);
  followName();
}

export function pointOut(roleplay) {
  const card = cards.findLast((card) => card.dataset.roleplay === roleplay.toLowerCase());
  if (!card) return showChooser("There is no such role-play.");
  card.parentElement.prepend(card);
  card.classList.add("pointed-out");
  card.focus();
}

export function onChoice(begin) {
  for (const card of cards) card.onclick = () => begin({ roleplay: card.dataset.roleplay });
  $("practise").onclick = () => begin({ practise: { known_talks: knownTalks() } });
  $("unfinished").onclick = () => begin({ resume: inTab.get("unfinished").talk });
  $("settings").addEventListener("input", followName);
}
