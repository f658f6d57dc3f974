// The file's parts as the form holds them. The server leaves out of the file whatever is empty here.
const KINDS = { record: "mapping", table: "mapping", list: "list" };
let lastId = 0;

export function adopted(node) {
  node.id = ++lastId;
  node.text ??= "";
  node.key ??= "";
  (node.children ??= []).forEach(adopted);
  return node;
}

export const blankNode = (shape, key = "") => adopted({ kind: KINDS[shape.kind] ?? "text", key });
export const childOf = (node, key) => node.children.find((child) => child.key === key);
export const textOf = (node, key) => childOf(node, key)?.text.trim() ?? "";
export const itemsOf = (node, key) => childOf(node, key)?.children ?? [];
export const isBlank = (node) => !node.text.trim() && node.children.every((own) => !own.key && isBlank(own));
export const isTrue = (text) => !/^(|false|no|off)$/i.test(text);

export function* walk(node) {
  yield node;
  for (const child of node.children) yield* walk(child);
}

// A record's field. A missing one is put in where the format has it.
export function fieldOf(record, shape, key) {
  if (!childOf(record, key)) {
    const earlier = Object.keys(shape.fields).slice(0, Object.keys(shape.fields).indexOf(key));
    const at = record.children.findLastIndex((child) => earlier.includes(child.key));
    record.children.splice(at + 1, 0, blankNode(shape.fields[key], key));
  }
  return childOf(record, key);
}

// The file names a step by its name or number. The form holds the step itself, so that it may be moved and renamed.
export class Ways {
  #targets = new Map();

  constructor(root) {
    this.root = root;
    for (const next of this.steps
      .flatMap((step) => [step, ...itemsOf(step, "answers")])
      .map((own) => childOf(own, "next"))) {
      if (next && this.#named(next.text)) this.#targets.set(next, this.#named(next.text));
    }
  }

  get steps() {
    return itemsOf(this.root, "steps");
  }

  #named(text) {
    const name = text.trim().toLowerCase();
    const found = name && this.steps.find((step) => textOf(step, "name").toLowerCase() === name);
    return found || (/^\d+$/.test(name) ? this.steps[name - 1] : undefined);
  }

  targetOf(next) {
    return this.steps.includes(this.#targets.get(next)) ? this.#targets.get(next) : undefined;
  }

  point(next, step) {
    if (step) this.#targets.set(next, step);
    else this.#targets.delete(next);
    next.text = "";
    this.write();
  }

  write() {
    for (const [next, step] of this.#targets) {
      const number = this.steps.indexOf(step) + 1;
      if (this.#named(next.text) === step) continue;
      // A removed step's number would now lead to another step.
      if (!number) next.text = "a removed step";
      else next.text = textOf(step, "name") || String(number);
    }
  }
}
