// The learner's page. Its address says what it shows, so that a reload, Back and a bookmark all work:
// the choice of role-plays, a talk (?talk=ID), or a talk that is about to begin (?roleplay=NAME, ?practise=ID).
import { onChoice, pointOut, showChooser } from "./talk-chooser.js";
import { Conversation } from "./talk-conversation.js";
import { $, ignoreRepeatedPresses } from "./talk-elements.js";
import { preferences } from "./talk-preferences.js";
import { markRehearsal } from "./talk-transcript.js";

function begin(wanted) {
  $("choose").hidden = true;
  $("talk").hidden = false;
  new Conversation(wanted, {
    onOpened(opened) {
      // An address that begins a talk is replaced, or going back to it would begin another.
      history[location.search ? "replaceState" : "pushState"](null, "", `/?talk=${encodeURIComponent(opened.talk)}`);
    },
    onRefused(why) {
      history.replaceState(null, "", "/");
      $("talk").hidden = true;
      showChooser(why);
    },
  });
}

function followAddress(asked) {
  const roleplay = asked.get("roleplay");
  if (asked.has("talk")) return begin({ resume: asked.get("talk") });
  if (asked.has("practise")) {
    const sentence = asked.has("sentence") ? Number(asked.get("sentence")) : null;
    return begin({ practise: { review: asked.get("practise"), sentence } });
  }
  if (roleplay && asked.has("rehearsal")) {
    markRehearsal(roleplay);
    return begin({ roleplay, rehearsal: true });
  }
  if (roleplay && preferences.signedIn) return begin({ roleplay });
  showChooser();
  // Whoever follows a link may not be the last person at this browser, so they see the name first.
  if (roleplay) pointOut(roleplay);
}

ignoreRepeatedPresses();
onChoice(begin);
addEventListener("popstate", () => location.reload());
// A page that comes back from the browser's cache has lost its connection, and may show a talk that has moved on.
addEventListener("pageshow", (event) => event.persisted && location.reload());
followAddress(new URLSearchParams(location.search));
