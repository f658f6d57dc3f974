// The editor's page: the two views of one draft, what is known about it, and publishing.
import { $, element, worded } from "./editor-dom.js";
import { Draft } from "./editor-draft.js";
import { FormView } from "./editor-form.js";
import { itemsOf } from "./editor-nodes.js";
import { TextView } from "./editor-text.js";
import { answersAt, trial } from "./editor-trial.js";

const CHECK_AFTER_MS = 800;
const { name, shape } = $("editor").dataset;
const draft = new Draft(name, () => view.content, showState);
const text = new TextView($("text"), $("numbers"), edited);
const form = new FormView($("form"), JSON.parse(shape), edited, (step, at) =>
  trial(
    form.root,
    step,
    (said) => tryTurn(at, said),
    (...given) => addTried(at, ...given),
  ),
);
let view = form;
let problems = [];
let notice = [];
let checkTimer;
let isChecking = false;
let changes = 0;
let isBusy = false;

const button = (label, onclick) => element("button", { onclick }, label);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function waysOut({ status }) {
  if (status === 401) return [element("a", { href: "/teacher", target: "_blank" }, "Sign in again, in a new tab")];
  const keep = button("Keep mine", () => draft.save({ overNewer: true }));
  if (status === 409)
    return [
      " The one you don't choose is kept among the earlier versions.",
      button("Load the newer one", loadNewer),
      keep,
    ];
  return status === 404 ? [keep] : [];
}

function showState() {
  const { state, refusal, isSaved } = draft;
  if (state) {
    const forLearners = state.published
      ? "Learners get the earlier version until you publish."
      : "Learners don't see it until you publish.";
    const saved = state.drafted ? `Draft saved. ${forLearners}` : "Published. Learners get this version.";
    $("saving").textContent = isSaved ? saved : refusal ? "Not saved." : "Saving…";
  }
  $("saving").classList.toggle("unsaved", !isSaved);
  $("undo").disabled = !view.canUndo;
  $("undo").hidden = view === text;
  // Drawn again only when it changes, so that its buttons keep the focus.
  const content = element(
    "div",
    {},
    refusal ? [`Not saved. ${refusal.message}`, ...waysOut(refusal)] : notice.map((own) => (own.call ? own() : own)),
  );
  if (content.textContent !== $("refusal").textContent) $("refusal").replaceChildren(...content.childNodes);
}

// A part that is a function makes a button or a link.
function tell(...parts) {
  notice = parts;
  showState();
}

function edited() {
  notice = [];
  changes++;
  $("news")?.remove();
  draft.edited();
  clearTimeout(checkTimer);
  checkTimer = setTimeout(check, CHECK_AFTER_MS);
}

function showProblems(checked) {
  problems = checked.problems.sort((a, b) => a.warning - b.warning);
  const errors = problems.filter((own) => !own.warning).length;
  const ready = problems.length ? `It can be played, but see ${counted(problems.length, "warning")}` : "Ready to play";
  $("verdict").textContent = errors ? `${counted(errors, "problem")} to mend before it can be played` : ready;
  view.show(problems);
  const listed = problems.map(({ at, message, warning }) => {
    const place = view.placeOf(at);
    return element(
      warning ? "button.warning" : "button",
      { onclick: () => view.goTo(at) },
      place && element("b", {}, `${place}: `),
      worded(message),
    );
  });
  $("findings").replaceChildren(...listed);
  // The server has escaped the teacher's text in the picture.
  if (checked.paths) $("flowchart").innerHTML = checked.paths;
  $("flowchart").classList.toggle("stale", !checked.paths);
}

// One check at a time. What comes back for an earlier edit is not shown.
async function check() {
  if (isChecking) return;
  isChecking = true;
  const asked = changes;
  try {
    const checked = await draft.ask("check", { content: view.content });
    if (asked === changes) showProblems(checked);
  } catch (refusal) {
    $("verdict").textContent = `Not checked. ${refusal.message}`;
  }
  isChecking = false;
  if (asked !== changes) check();
}

function open(state, wanted, options) {
  const whyText = typeof state.form === "string" ? state.form : "";
  view = whyText ? text : wanted;
  changes++;
  draft.take(state);
  $("why-text").textContent = whyText;
  $("why-text").hidden = !whyText;
  $("form").hidden = view !== form;
  $("text-view").hidden = view !== text;
  $("as-form").ariaPressed = view === form;
  $("as-text").ariaPressed = view === text;
  $("findings").replaceChildren();
  view.open(view === form ? state.form : state.text, options);
  showState();
  check();
}

// Runs an action once everything is saved. Nothing can be typed meanwhile, and a second click does nothing.
async function whenSaved(refused, action) {
  if (isBusy || !draft.state) return;
  isBusy = $("editor").inert = true;
  let failure;
  try {
    if (await draft.save()) await draft.inTurn(action);
  } catch (refusal) {
    failure = refusal;
  }
  isBusy = $("editor").inert = false;
  if (!failure) return;
  tell(`${refused} ${failure.message}`, ...(failure.status === 401 ? [() => waysOut(failure)[0]] : []));
  if (failure.status === 422) {
    await draft.ask("check", { content: view.content }).then(showProblems, () => {});
    view.goTo(problems[0]?.at);
  }
  return failure;
}

async function loadNewer() {
  // This puts the latest edits here among the versions.
  await draft.save();
  if (draft.refusal && draft.refusal.status !== 409) return;
  await draft.ask("state").then(
    (state) => open(state, view),
    (refusal) => tell(refusal.message),
  );
}

async function publish(overChangedFile) {
  const failure = await whenSaved("Not published.", async () => {
    draft.state = await draft.ask("publish", { seen: draft.state.revision, over_changed_file: overChangedFile });
    $("news")?.remove();
    tell();
  });
  if (failure?.status === 412)
    tell(...notice, " It will be kept among the earlier versions.", () => button("Publish mine", () => publish(true)));
}

async function tryTurn(step, said) {
  if (!(await draft.save())) throw draft.refusal;
  return draft.ask("try", { step, text: said });
}

async function addTried(step, said, answer) {
  let added;
  await whenSaved("Not added.", async () => {
    const state = await draft.ask("add-tried", { step, text: said, answer, seen: draft.state.revision });
    open(state, form, { undoable: true });
    const here = itemsOf(form.root, "steps")[step];
    added =
      answersAt(form.root, here).find(([name]) => name === answer)?.[1] ??
      itemsOf(here, "answers").findLast((own) => itemsOf(own, "examples")[0].text);
  });
  if (added) form.goTo(itemsOf(added, "examples").at(-1).id);
}

// Coming back to a page that has no edits of its own shows what was saved elsewhere meanwhile.
async function refresh() {
  if (document.hidden || isBusy || !draft.state) return;
  if (!draft.isSaved) return [0, 401].includes(draft.refusal?.status) && draft.save();
  await draft.inTurn(async () => {
    const asked = changes;
    const state = await draft.ask("state").catch(() => null);
    if (!state || asked !== changes || !draft.isSaved) return;
    if (state.revision !== draft.state.revision) open(state, view);
    else draft.take(state);
    showState();
  });
}

function switchTo(wanted) {
  if (view === wanted) return;
  whenSaved("The view was not changed.", async () => {
    const state = await draft.ask("state");
    open(state, wanted);
    tell(view === wanted ? "" : state.form);
  });
}

$("as-form").onclick = () => switchTo(form);
$("as-text").onclick = () => switchTo(text);
$("undo").onclick = () => isBusy || form.undo();
$("publish").onclick = () => publish(false);
$("rehearse").onclick = () =>
  whenSaved("It cannot be rehearsed.", async () => {
    await draft.ask("playable", {});
    location.assign(`/?roleplay=${encodeURIComponent(name)}&rehearsal=1`);
  });
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  draft.save();
});
addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]:not([target])");
  if (!link || draft.isSaved || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await draft.save();
  location.assign(link.href);
});
addEventListener("beforeunload", (event) => draft.isSaved || event.preventDefault());
addEventListener("pageshow", refresh);
document.addEventListener("visibilitychange", refresh);

history.replaceState(null, "", location.pathname);
try {
  const wasTaken = await draft.sendLeftOver();
  open(await draft.ask("state"), form);
  for (const id of ["as-form", "as-text", "rehearse", "publish"]) $(id).disabled = false;
  if (!wasTaken) tell("Some edits from your last visit met newer ones. They are among the earlier versions.");
} catch (refusal) {
  tell(`Not opened. ${refusal.message}`);
}
