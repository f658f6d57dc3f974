// Problems, each shown at its field in the form.
import { capitalised, element, worded } from "./editor-dom.js";
import { walk } from "./editor-nodes.js";

export class Marks {
  problems = [];

  constructor(place, root) {
    Object.assign(this, { place, root });
  }

  show(problems) {
    this.problems = problems;
    this.place.querySelectorAll(".problem").forEach((old) => old.remove());
    for (const old of this.place.querySelectorAll("[aria-describedby]")) {
      old.removeAttribute("aria-invalid");
      old.removeAttribute("aria-describedby");
    }
    problems.forEach(({ at, message, warning }, number) => {
      const holder = this.#holderOf(at);
      if (!holder) return;
      const shown = element(warning ? "p.problem.warning" : "p.problem", { id: `problem-${number}` }, worded(message));
      if (holder.matches(".record")) return holder.querySelector(".record-top").after(shown);
      holder.append(shown);
      const control = holder.querySelector("input, textarea, select");
      control?.setAttribute("aria-describedby", shown.id);
      if (!warning) control?.setAttribute("aria-invalid", true);
      if (!warning) this.#unfold(holder);
    });
  }

  goTo(id) {
    const holder = this.#holderOf(id);
    if (!holder) return;
    this.#unfold(holder);
    holder.querySelector("input, textarea, select")?.focus({ preventScroll: true });
    holder.scrollIntoView({ block: holder.matches(".record") ? "start" : "center" });
  }

  // Such as "Step 2, answer 1".
  placeOf(id) {
    const names = [];
    for (let up = this.#holderOf(id); (up = up?.closest("[data-place]")); up = up.parentElement)
      names.unshift(up.dataset.place);
    return capitalised(names.join(", "));
  }

  #holderOf(id) {
    const parent = () => [...walk(this.root())].find((node) => node.children.some((child) => child.id === id));
    return id ? (this.place.querySelector(`[data-node="${id}"]`) ?? this.#holderOf(parent()?.id)) : null;
  }

  #unfold(holder) {
    for (let up = holder; (up = up.closest("details")); up = up.parentElement) up.open = true;
  }
}
