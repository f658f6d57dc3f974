// The form. Every field comes from the format's shape, which the server describes.
import { capitalised, element, shortened } from "./editor-dom.js";
import { Marks } from "./editor-marks.js";
import { adopted, blankNode, fieldOf, isBlank, isTrue, textOf, Ways } from "./editor-nodes.js";
import { offerPlaceholders } from "./editor-placeholders.js";

const MAX_UNDOS = 100;
const LETTERS_IN_A_ROW = 60;
const spelling = (text) => text.toLowerCase().replace(/[-_]/g, " ");
const heading = (shape) => [
  element("b", {}, capitalised(shape.label)),
  shape.help && element("small", {}, ` ${shape.help}`),
];

export class FormView {
  #undos = [];
  #typedIn = null;
  #opened = new Set();

  // `besideStep` gives what else a step's card holds.
  constructor(place, shape, onEdit, besideStep) {
    Object.assign(this, { place, shape, onEdit, besideStep });
    this.marks = new Marks(place, () => this.root);
    place.addEventListener("change", () => this.#fillMenus());
    place.addEventListener("focusin", (event) => offerPlaceholders(place, this.root, event.target));
  }

  open(root, { undoable = false } = {}) {
    if (undoable) this.#remember();
    else this.#undos = [];
    this.root = adopted(root);
    this.ways = new Ways(this.root);
    this.#typedIn = null;
    this.marks.problems = [];
    this.#draw();
  }

  get content() {
    this.ways.write();
    return this.root;
  }

  get canUndo() {
    return this.#undos.length > 0;
  }

  undo() {
    this.root = JSON.parse(this.#undos.pop());
    this.ways = new Ways(this.root);
    this.#typedIn = null;
    this.#draw();
    this.onEdit();
  }

  show(problems) {
    this.marks.show(problems);
  }

  goTo(id) {
    this.marks.goTo(id);
  }

  placeOf(id) {
    return this.marks.placeOf(id);
  }

  #remember() {
    this.#undos = [...this.#undos.slice(1 - MAX_UNDOS), JSON.stringify(this.content)];
  }

  // Typing on in one field is one step to undo.
  #type(node, change) {
    if (this.#typedIn !== node) this.#remember();
    this.#typedIn = node;
    change();
    this.onEdit();
  }

  // `change` gives a selector for what is to have the focus.
  #rearrange(change) {
    this.#remember();
    this.#typedIn = null;
    const focus = change();
    this.#draw();
    this.place.querySelector(focus)?.focus();
    this.onEdit();
  }

  #draw() {
    const scrolled = scrollY;
    this.menus = [];
    this.place.replaceChildren(...this.#notes(this.root), ...this.#fields(this.root, this.shape));
    this.#fillMenus();
    this.show(this.marks.problems);
    scrollTo({ top: scrolled });
  }

  #fields(record, shape) {
    const shown = [];
    const folded = [];
    for (const [key, own] of Object.entries(shape.fields)) {
      const node = fieldOf(record, shape, key);
      if (own.usual && own.offered) shown.push(this.#field(node, own));
      else if (!isBlank(node)) shown.push(this.#field(node, own));
      else if (own.offered && shape !== this.shape) folded.push([node, own]);
    }
    if (!folded.length) return shown;
    const names = folded.map(([, own]) => own.short || own.label.toLowerCase()).join(", ");
    const fields = element(
      "div.fields",
      {},
      folded.map(([node, own]) => this.#field(node, own)),
    );
    return [...shown, this.#fold("details", record, `More: ${names}`, fields)];
  }

  #fold(tag, node, summary, ...content) {
    const ontoggle = (event) => this.#opened[event.target.open ? "add" : "delete"](node.id);
    return element(tag, { open: this.#opened.has(node.id), ontoggle }, element("summary", {}, summary), ...content);
  }

  #field(node, shape) {
    const holds = { "data-node": node.id };
    if (shape.kind === "table") return this.#table(node, shape);
    if (shape.kind === "list") {
      const tag = shape.item.kind === "record" ? "fieldset.records" : "fieldset";
      return element(tag, holds, element("legend", {}, heading(shape)), this.#notes(node), this.#list(node, shape));
    }
    const title = element("span", {}, heading(shape));
    const control = this.#control(node, shape, shape.label);
    const label =
      shape.kind === "flag" ? element("label.tick", {}, control, title) : element("label", {}, title, control);
    return element("div", holds, label, this.#notes(node));
  }

  #notes(node) {
    const text = [...(node.above ?? []), node.note ?? "", ...(node.below ?? [])]
      .map((own) => own.replace(/^\s*#+/, ""))
      .join(" ")
      .trim();
    const remove = () => {
      Object.assign(node, { above: node.above?.filter((own) => !own) ?? [], note: "", below: [] });
      return `[data-node="${node.id}"] :is(input, textarea, select)`;
    };
    const button = element(
      "button",
      { type: "button", "aria-label": "Remove this note", onclick: () => this.#rearrange(remove) },
      "×",
    );
    return text ? [element("div.own-note", {}, `Note: ${text}`, element("span.tools", {}, button))] : [];
  }

  #control(node, shape, label) {
    const named = { "aria-label": capitalised(label) };
    const set = (text) =>
      this.#type(node, () => Object.assign(node, { text, enclosed: Boolean(node.enclosed && node.text && text) }));
    if (shape.kind === "flag") {
      const onchange = (event) => set(event.target.checked ? "true" : "");
      return element("input", { ...named, type: "checkbox", checked: isTrue(node.text), onchange });
    }
    if (shape.holds === "step") return this.#stepMenu(node, named);
    if (shape.options.length) {
      const chosen = shape.options.find((own) => spelling(own) === spelling(node.text || shape.default));
      const options = shape.options.map((own) => new Option(own, own, false, own === chosen));
      const other = !chosen && new Option(node.text || "Choose…", node.text, false, true);
      return element("select", { ...named, onchange: (event) => set(event.target.value) }, other, options);
    }
    const typed = {
      ...named,
      value: node.text,
      autocomplete: "off",
      maxLength: 2000,
      oninput: (event) => set(event.target.value),
    };
    if (shape.holds === "word")
      return element("input", shape.suggestions.length ? { ...typed, list: this.#suggestions(shape) } : typed);
    const onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing) event.preventDefault();
    };
    const rows = Math.ceil(node.text.length / LETTERS_IN_A_ROW) || 1;
    return element("textarea", { ...typed, rows, onkeydown, "data-holds": shape.holds });
  }

  #suggestions(shape) {
    const id = `suggestions-${shape.label.replaceAll(" ", "-")}`;
    if (!document.getElementById(id))
      document.body.append(
        element(
          "datalist",
          { id },
          shape.suggestions.map((own) => new Option(own)),
        ),
      );
    return id;
  }

  #stepMenu(node, named) {
    const menu = element("select", named);
    menu.onchange = () =>
      this.#type(menu, () =>
        this.ways.point(
          node,
          this.ways.steps.find((step) => step.id === +menu.value),
        ),
      );
    this.menus.push([menu, node]);
    return menu;
  }

  #fillMenus() {
    const labels = this.ways.steps.map((step, at) => [
      step,
      `Step ${at + 1}: ${shortened(textOf(step, "say") || textOf(step, "name"))}`,
    ]);
    this.ways.write();
    for (const [menu, node] of this.menus) {
      const target = this.ways.targetOf(node);
      const own = this.ways.steps.find((step) => this.place.querySelector(`[data-node="${step.id}"]`).contains(menu));
      const options = labels.map(
        ([step, label]) => new Option(step === own ? "Stay at this step" : label, step.id, false, step === target),
      );
      const lost = node.text && !target ? [new Option(`${node.text} (not there)`, "lost", false, true)] : [];
      const followsStep = !own?.children.includes(node) && own && textOf(own, "next");
      menu.replaceChildren(
        new Option(followsStep ? "Where this step goes" : "The following step", ""),
        ...options,
        ...lost,
      );
    }
  }

  #list(node, shape) {
    const each = shape.item;
    if (each.options.length) return this.#ticks(node, each);
    if (each.kind === "text" && !node.children.length) node.children.push(blankNode(each));
    const rows = node.children.map((child, at) =>
      each.kind === "record" ? this.#record(node, each, at) : this.#item(node, each, at),
    );
    return [...rows, this.#adder(node, each)];
  }

  #ticks(node, each) {
    const others = node.children.map((child) => child.text).filter((text) => !each.options.includes(spelling(text)));
    const ticks = [...each.options, ...others].map((option) => {
      const isIt = (child) => spelling(child.text) === spelling(option);
      const onchange = (event) =>
        this.#type(event.target, () => {
          node.children = node.children.filter((child) => !isIt(child));
          if (event.target.checked) node.children.push(adopted({ text: option }));
          if (node.children.length === 1) node.enclosed = true;
        });
      const tick = element("input", { type: "checkbox", checked: node.children.some(isIt), onchange });
      return element("label.tick", {}, tick, element("span", {}, option));
    });
    return element("div.ticks", {}, ticks);
  }

  #insert(list, at, nodes) {
    list.children.splice(at, 0, ...nodes);
    return `[data-node="${nodes.at(-1).id}"] :is(input, textarea)`;
  }

  #adder(list, each) {
    const onclick = () =>
      this.#rearrange(() => {
        // A new step goes before the one that ends the role-play.
        const last = list.children.at(-1);
        const beforeEnd = list.key === "steps" && last && isTrue(textOf(last, "end"));
        const added = { ...blankNode(each), above: list.key === "steps" && last?.above?.includes("") ? [""] : [] };
        return this.#insert(list, list.children.length - Boolean(beforeEnd), [added]);
      });
    const article = /^[aeiou]/.test(each.label) ? "an" : "a";
    return element("button.add", { type: "button", onclick, "data-adds": list.id }, `Add ${article} ${each.label}`);
  }

  #tools(list, at, name) {
    const node = list.children[at];
    const move = (by) => () => {
      list.children.splice(at + by, 0, ...list.children.splice(at, 1));
      const isLast = !list.children[at + 2 * by];
      return `[data-tool="${node.id} ${by < 0 === isLast ? "↓" : "↑"}"]`;
    };
    const remove = () => (list.children.splice(at, 1), `[data-adds="${list.id}"]`);
    const button = (sign, label, change, disabled = false) => {
      // The second of a double click would land on whatever has moved into this place.
      const onclick = (event) => (sign === "×" && event.detail > 1) || this.#rearrange(change);
      return element(
        "button",
        { type: "button", title: label, "aria-label": label, "data-tool": `${node.id} ${sign}`, disabled, onclick },
        sign,
      );
    };
    return element(
      "span.tools",
      {},
      button("↑", `Move ${name} up`, move(-1), at === 0),
      button("↓", `Move ${name} down`, move(1), at === list.children.length - 1),
      button("×", `Remove ${name}`, remove),
    );
  }

  #item(list, each, at) {
    const node = list.children[at];
    const name = `${each.label} ${at + 1}`;
    const control = this.#control(node, each, name);
    control.placeholder = `One ${each.label}`;
    control.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (node.text.trim()) this.#rearrange(() => this.#insert(list, at + 1, [blankNode(each)]));
    };
    control.onpaste = (event) => {
      const lines = event.clipboardData
        .getData("text")
        .split(/[\r\n]+/)
        .filter((line) => line.trim());
      if (lines.length < 2) return;
      event.preventDefault();
      const nodes = lines.map((line) => adopted({ text: line.replace(/^\s*([-•*–]|\d+[.)])\s+/, "").trim() }));
      this.#rearrange(() => {
        const focus = this.#insert(list, at + 1, nodes);
        if (!node.text.trim()) list.children.splice(at, 1);
        return focus;
      });
    };
    return element(
      "div",
      { "data-node": node.id },
      element("div.item", {}, control, this.#tools(list, at, name)),
      this.#notes(node),
    );
  }

  #record(list, each, at) {
    const node = list.children[at];
    const name = `${each.label} ${at + 1}`;
    const top = element("div.record-top", {}, element("h3", {}, capitalised(name)), this.#tools(list, at, name));
    const beside = list.key === "steps" && this.besideStep(node, at);
    const fields = element("div.fields", {}, this.#fields(node, each), beside);
    const about = { "data-node": node.id, "data-place": name, role: "group", "aria-label": capitalised(name) };
    return element("div.record.card", about, top, this.#notes(node), fields);
  }

  #table(node, shape) {
    const each = shape.item;
    const rows = node.children.map((entry, at) => {
      const name = `${each.label} ${at + 1}`;
      // A choice is seen as {drink} in the lines, so its name is often typed that way too.
      const oninput = ({ target }) => this.#type(target, () => (entry.key = target.value.replace(/[{}]/g, "")));
      const key = element("input", {
        value: entry.key,
        placeholder: `The ${each.label}'s name`,
        "aria-label": capitalised(name),
        maxLength: 200,
        oninput,
      });
      const value = each.kind === "list" ? this.#list(entry, each) : this.#control(entry, each, each.help);
      if (each.kind !== "list") Object.assign(value, { placeholder: each.help });
      if (each.holds === "prose") key.placeholder = `The ${each.label}`;
      const row = element("div.item", {}, key, this.#tools(node, at, name));
      return element(
        "div.entry",
        { "data-node": entry.id, role: "group", "aria-label": capitalised(name) },
        row,
        element("div.value", {}, value),
        this.#notes(entry),
      );
    });
    const names = shortened(
      node.children
        .map((entry) => entry.key)
        .filter(Boolean)
        .join(", "),
      60,
    );
    const summary = [element("b", {}, shape.label), names && `: ${names}`];
    const fold = this.#fold(
      "details.card",
      node,
      summary,
      element("small", {}, shape.help),
      this.#notes(node),
      element("div", {}, rows),
      this.#adder(node, each),
    );
    Object.assign(fold.dataset, { node: node.id, place: shape.label });
    return fold;
  }
}
