// Building elements. Text always goes in as text.
export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  made.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (/^(aria-|data-|role$|list$)/.test(key)) made.setAttribute(key, value);
    else made[key] = value;
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const shortened = (text, letters = 45) => (text.length > letters ? `${text.slice(0, letters - 1)}…` : text);

// The server's messages mark the teacher's own words with backticks.
export function worded(message) {
  return capitalised(message)
    .split("`")
    .map((part, at) => (at % 2 ? element("code", {}, part) : part));
}
