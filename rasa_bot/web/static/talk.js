// The learner's page. The server listens and decides; this shows what it says, and holds the microphone shut
// while the tutor speaks.
import { Sound } from "./sound.js";

const ECHO_MS = 250;
const RECONNECT_MS = 2000;
const MAX_KNOWN_TALKS = 500;
const STATES = {
  starting: "One moment…",
  listening: "Listening",
  waiting: "Take your time",
  speaking: "The tutor is speaking",
  ready: "Your turn",
  offline: "Connecting again…",
  done: "Finished",
};
const $ = (id) => document.getElementById(id);
const settings = $("settings");

let socket, sound, opening, input, lastSpeech, state, done, isPractice;

const knownTalks = () => JSON.parse(localStorage.getItem("talks")) ?? [];

function setState(next) {
  state = next;
  $("state").dataset.state = next;
  $("state").textContent = STATES[next];
  const pushes = input === "push" && next === "ready";
  $("finished").textContent = pushes ? "Speak" : "I've finished";
  $("finished").hidden = input === "type";
  // Not `disabled`, which would take the keyboard's focus away at every turn.
  $("finished").style.opacity = pushes || isListening() ? 1 : 0.5;
}

const isListening = () => state === "listening" || state === "waiting";

function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(message instanceof ArrayBuffer ? message : JSON.stringify(message));
  return true;
}

function showWords(element, pieces) {
  element.replaceChildren(...pieces.flatMap(([text, mark]) => {
    const word = document.createElement(mark === "reparandum" ? "s" : "span");
    word.className = mark;
    word.textContent = text;
    return [word, " "];
  }));
  $("scroller").scrollTop = $("scroller").scrollHeight;
}

function addLine(className, pieces) {
  const line = $("lines").appendChild(document.createElement("p"));
  line.className = `line ${className}`;
  showWords(line, pieces);
}

// The review takes the page's address, so that a reload shows it again.
async function showReview() {
  const address = `/review/${opening.resume}`;
  history.replaceState(null, "", address);
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  $("review").replaceChildren(...(page.getElementById("review")?.children ?? []));
  $("summary").scrollIntoView();
}

function showGoals(met) {
  for (const item of $("goals").children) item.className = met.includes(item.textContent) ? "met" : "";
}

function showTurn(turn) {
  showGoals(turn.goals_met);
  $("live").replaceChildren();
  if (turn.heard) addLine("you", turn.heard.length ? turn.heard : [["(nothing heard)", "edit"]]);
  if (turn.say) addLine(`tutor ${turn.move}`, [[turn.say, ""]]);
  done = turn.done;
  if (done) {
    sessionStorage.removeItem("talk");
    sound.closeMicrophone();
    $("summary-text").textContent = turn.summary;
    $("summary").hidden = false;
    $("controls").hidden = true;
    $("summary").focus();
    if (turn.left === "switch") location.assign("/");
    else if (!isPractice) showReview();
  }
}

function listen() {
  send({ type: "listen" });
  setState("listening");
}

function learnersTurn() {
  if (done) setState("done");
  else if (input === "speak") listen();
  else setState("ready");
}

async function speak(wav) {
  lastSpeech = wav;
  setState("speaking");
  if (!(await sound.play(wav))) return;
  setTimeout(() => state === "speaking" && lastSpeech === wav && learnersTurn(), ECHO_MS);
}

const HANDLERS = {
  opened(message) {
    opening = { ...opening, resume: message.talk };
    sessionStorage.setItem("talk", JSON.stringify({ opening, input }));
    $("title").textContent = message.title;
    $("setting").textContent = message.setting;
    $("lines").replaceChildren();
    $("goals").replaceChildren(...message.goals.map((goal) => Object.assign(document.createElement("li"), { textContent: goal })));
    isPractice = message.practice;
    $("back").hidden = !opening.practise?.review;
    $("back").href = `/review/${encodeURIComponent(opening.practise?.review)}`;
    localStorage.setItem("talks", JSON.stringify([...new Set([...knownTalks(), message.talk])].slice(-MAX_KNOWN_TALKS)));
    localStorage.setItem("input", input);
    message.earlier.forEach(showTurn);
  },
  hearing(message) {
    if (!isListening()) return;
    setState(message.state);
    showWords($("live"), message.words);
  },
  turn(message) {
    showTurn(message);
    setState("speaking");
  },
  silent() {
    learnersTurn();
  },
  notice(message) {
    $("notice").textContent = message.text;
  },
  refused(message) {
    socket.onclose = null;
    sessionStorage.removeItem("talk");
    sound.closeMicrophone();
    $("talk").hidden = true;
    $("choose").hidden = false;
    $("choose-notice").textContent = message.text;
  },
};

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/webhooks/uptake/talk`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => send({ type: "start", ...opening, rate: input === "type" ? null : sound.context.sampleRate, push_to_talk: input === "push" });
  socket.onmessage = ({ data }) => {
    if (data instanceof ArrayBuffer) return speak(data);
    const message = JSON.parse(data);
    HANDLERS[message.type](message);
  };
  socket.onclose = () => {
    if (done) return;
    setState("offline");
    setTimeout(connect, RECONNECT_MS);
  };
}

function typeInstead(why) {
  input = "type";
  $("notice").textContent = `${why} You can type your turns.`;
  if (isListening()) setState("ready");
}

async function start(wanted, how) {
  [opening, input] = [wanted, how];
  sound ??= new Sound();
  $("choose").hidden = true;
  $("talk").hidden = false;
  setState("starting");
  if (input !== "type") {
    await sound
      .openMicrophone((chunk) => isListening() && send(chunk), () => typeInstead("The microphone has stopped."))
      .catch(() => typeInstead("The microphone cannot be used. Allow it in your browser, and load the page again."));
  }
  $(input === "type" ? "text" : "finished").focus();
  connect();
}

function say(text) {
  if (state === "starting" || !send({ type: "text", text })) return false;
  sound.stop();
  $("notice").textContent = "";
  return true;
}

function again(slower) {
  sound.stop();
  if (send({ type: "again", slower })) setState("speaking");
}

function startWithSettings(wanted) {
  if (!$("talk").hidden) return; // The second click of a double click.
  const { learner, input: how, ...changes } = Object.fromEntries([...new FormData(settings)].filter(([, value]) => value.trim()));
  start({ ...wanted, learner, settings: changes }, how);
}

settings.onsubmit = (event) => event.preventDefault();
for (const button of document.querySelectorAll("[data-roleplay]")) {
  button.onclick = () => startWithSettings({ roleplay: button.dataset.roleplay });
}
$("practise").onclick = () => startWithSettings({ practise: { known_talks: knownTalks() } });
$("finished").onclick = () => (isListening() ? send({ type: "finished" }) : state === "ready" && listen());
$("replay").onclick = () => again(false);
$("slower").onclick = () => again(true);
$("misheard").onclick = () => say("That's not what I said.");
$("typing").onsubmit = (event) => {
  event.preventDefault();
  if ($("text").value.trim() && say($("text").value)) $("text").value = "";
};
for (const link of document.querySelectorAll('a[href="/"]')) link.onclick = () => sessionStorage.removeItem("talk");
// After a reload, a browser allows sound only once the page has been touched.
for (const event of ["pointerdown", "keydown"]) addEventListener(event, () => sound?.context.resume());

const unfinished = JSON.parse(sessionStorage.getItem("talk"));
const asked = new URLSearchParams(location.search);
if (asked.has("practise")) {
  history.replaceState(null, "", "/");
  const sentence = asked.has("sentence") ? Number(asked.get("sentence")) : null;
  start({ practise: { review: asked.get("practise"), sentence } }, localStorage.getItem("input") ?? "speak");
} else if (unfinished) start(unfinished.opening, unfinished.input);
