// Draws a talk: its goals, its lines, and at the end its summary and review.
import { $, element } from "./talk-elements.js";

const scrollDown = () => ($("scroller").scrollTop = $("scroller").scrollHeight);
// The room for the lines changes with a notice, or with a phone's keyboard.
new ResizeObserver(() => $("summary").hidden && scrollDown()).observe($("scroller"));

function words(pieces) {
  return pieces.flatMap(([text, mark]) => [element(mark === "reparandum" ? "s" : "span", { className: mark, textContent: text }), " "]);
}

function addLine(className, ...content) {
  $("lines").appendChild(element("p", { className })).append(...content);
}

export function markRehearsal(roleplay) {
  $("rehearsal").hidden = false;
  $("to-editor").href = roleplay ? `/teacher/roleplays/${encodeURIComponent(roleplay)}` : "/teacher/roleplays";
  $("rehearse-again").hidden = !roleplay;
  $("rehearse-again").href = `/?roleplay=${encodeURIComponent(roleplay)}&rehearsal=1`;
}

export function showOpening({ title, setting, goals, learner, roleplay, rehearsal, practice }) {
  document.title = `${rehearsal ? "Rehearsal: " : ""}${title} · Uptake`;
  $("title").textContent = title;
  $("setting").textContent = setting;
  $("speaker").textContent = rehearsal ? "" : learner;
  $("goals").replaceChildren(...goals.map((goal) => element("li", { textContent: goal })));
  $("lines").replaceChildren();
  if (rehearsal) markRehearsal(practice ? null : roleplay);
}

export function showTurn({ heard, say, move, goals_met }) {
  if (heard) addLine("line you", ...words(heard.length ? heard : [["(nothing heard)", "edit"]]));
  for (const item of $("goals").children) {
    const met = goals_met.includes(item.textContent);
    // On a small screen the list has scrolled away by now.
    if (met && !item.className) addLine("ticked", item.textContent);
    item.className = met ? "met" : "";
  }
  if (say) addLine(`line tutor ${move}`, say);
  scrollDown();
}

// The turn that is being spoken, or that waits for its reply.
export function showLive(pieces) {
  $("live").replaceChildren(...words(pieces));
  if (pieces.length) scrollDown();
}

export function showSummary(summary, backTo) {
  $("summary-text").textContent = summary;
  $("back").hidden = !backTo;
  $("back").href = `/review/${encodeURIComponent(backTo)}`;
  $("summary").hidden = false;
  $("summary").focus();
}

export async function showReview(talk) {
  const address = `/review/${encodeURIComponent(talk)}`;
  const text = await fetch(address).then((reply) => reply.text(), () => "");
  const review = new DOMParser().parseFromString(text, "text/html").getElementById("review");
  $("review").replaceChildren(...(review?.children ?? [element("a", { href: address, textContent: "Open the review" })]));
  [...$("lines").querySelectorAll(".tutor")].at(-1).scrollIntoView();
}
