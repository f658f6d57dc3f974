// "Try an answer", beside each step.
import { element, shortened } from "./editor-dom.js";
import { isTrue, itemsOf, textOf } from "./editor-nodes.js";

// The answers that fit at a step, each with the server's name for it and its label.
export const answersAt = (root, step) => [
  ...itemsOf(step, "answers").map((answer, at) => [`${at + 1}`, answer, `Answer ${at + 1}`]),
  ...itemsOf(root, "anytime").map((answer, at) => [`anytime ${at + 1}`, answer, "At any time"]),
];

function adding(answers, tried, add) {
  const options = answers.flatMap(([name, answer, label]) => {
    const example = itemsOf(answer, "examples").find((own) => own.text.trim());
    return example ? [new Option(`${label}: ${shortened(example.text)}`, name, false, name === tried.answer)] : [];
  });
  const isKnown = options.some((option) => option.selected);
  const menu = element(
    "select",
    { "aria-label": "The answer to add it to" },
    options,
    new Option("A new answer", "new", false, !isKnown),
  );
  return element(
    "div.row",
    {},
    element("button", { type: "button", onclick: () => add(menu.value) }, "Add as an example of"),
    menu,
  );
}

// `ask` tries a text, and `add` makes it an example of an answer.
export function trial(root, step, ask, add) {
  if (isTrue(textOf(step, "end"))) return null;
  const box = element("input", {
    autocomplete: "off",
    required: true,
    maxLength: 1000,
    placeholder: "What a learner might say",
  });
  const result = element("div.tried", { role: "status" });
  let latest;
  async function onsubmit(event) {
    event.preventDefault();
    const text = (latest = box.value);
    result.replaceChildren(element("p.soft", {}, "Trying…"));
    try {
      const tried = await ask(text);
      if (text !== latest) return;
      result.replaceChildren(
        element("p", {}, element("b", {}, "Understood: "), tried.means),
        element("p", {}, element("b", {}, "The tutor says: "), tried.say),
        tried.faulty
          ? element("p.soft", {}, "The tutor finds an error. An example is never corrected, so add only good English.")
          : "",
        adding(answersAt(root, step), tried, (answer) => add(text, answer)),
      );
    } catch (refusal) {
      result.replaceChildren(element("p.notice", {}, refusal.message));
    }
  }
  const label = element("label.grows", {}, element("b", {}, "Try an answer"), box);
  return element("form.trial", { onsubmit }, element("div.row", {}, label, element("button", {}, "Try")), result);
}
