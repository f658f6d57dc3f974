// Small helpers for the page's elements.
export const $ = (id) => document.getElementById(id);

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// A reply can come between the two clicks of a double click, and the second would then answer it.
export function ignoreRepeatedPresses() {
  let beganOnButton = false;
  const ignoreIf = (type, isRepeat) => {
    const ignore = (event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener(type, (event) => isRepeat(event) && ignore(event), { capture: true });
  };
  addEventListener("mousedown", ({ detail, target }) => detail === 1 && (beganOnButton = target.closest("button") !== null));
  // The second press would also move the focus, if the first has changed what lies under the pointer.
  for (const type of ["mousedown", "click"]) ignoreIf(type, ({ detail }) => detail > 1 && beganOnButton);
  ignoreIf("keydown", ({ repeat, key }) => repeat && key === "Enter");
}
