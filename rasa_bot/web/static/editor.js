// The teacher's editor: check, rehearse and save a role-play.
const $ = (id) => document.getElementById(id);
const source = $("source");
let saved = source.value;

async function post(action) {
  const { opened, version } = source.dataset;
  const body = JSON.stringify({ name: $("name").value, text: source.value, opened, version });
  let result;
  try {
    const response = await fetch(`/teacher/${action}`, { method: "POST", body });
    result = response.ok ? await response.json() : { verdict: await response.text() };
  } catch {
    result = { verdict: "The server is not answering. Your text is still here." };
  }
  $("verdict").textContent = result.verdict;
  $("problems").replaceChildren(...(result.problems ?? []).map(problemButton));
  $("paths").replaceChildren(...(result.picture ? [new DOMParser().parseFromString(result.picture, "image/svg+xml").documentElement] : []));
  return result;
}

function problemButton({ line, message, warning }) {
  const button = document.createElement("button");
  button.className = warning ? "warning" : "";
  button.textContent = `Line ${line}: ${message}`;
  button.onclick = () => {
    const lines = source.value.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    source.focus();
    source.setSelectionRange(end - (lines[line - 1] ?? "").length, end);
    source.scrollTop = (source.scrollHeight * (line - 6)) / lines.length;
  };
  return button;
}

$("check").onclick = () => post("check");
$("save").onclick = async () => {
  const text = source.value;
  const result = await post("save");
  if (!result.version) return;
  saved = text;
  Object.assign(source.dataset, { opened: result.name, version: result.version });
  history.replaceState(null, "", `?name=${encodeURIComponent(result.name)}`);
};
$("rehearse").onclick = async () => {
  if (!(await post("check")).picture) return;
  // The new tab starts with a copy of this tab's storage.
  sessionStorage.setItem("talk", JSON.stringify({ opening: { roleplay: $("name").value, draft: source.value }, input: "type" }));
  open("/");
  sessionStorage.removeItem("talk");
};
addEventListener("beforeunload", (event) => source.value !== saved && event.preventDefault());
post("check");
