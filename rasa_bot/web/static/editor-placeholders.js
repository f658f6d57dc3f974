// While a spoken line is being written, a button for each choice and detail puts it in.
import { element } from "./editor-dom.js";
import { itemsOf } from "./editor-nodes.js";

export function offerPlaceholders(place, root, control) {
  place.querySelector(".chips")?.remove();
  if (control.dataset.holds !== "spoken") return;
  const names = ["choices", "details"]
    .flatMap((key) => itemsOf(root, key))
    .map((entry) => entry.key.trim())
    .filter(Boolean);
  const chips = names.map((name) => {
    const onclick = () => {
      control.setRangeText(`{${name}}`, control.selectionStart, control.selectionEnd, "end");
      control.dispatchEvent(new Event("input"));
    };
    return element("button", { type: "button", tabIndex: -1, onclick }, `{${name}}`);
  });
  // The line keeps the focus.
  const onmousedown = (event) => event.preventDefault();
  if (chips.length) place.append(element("div.chips", { onmousedown }, element("small", {}, "Put in:"), chips));
}
