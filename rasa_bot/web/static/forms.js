// The few things that the plain pages cannot do by themselves.
const DOUBLE_CLICK_MS = 2000;
const sentAt = new WeakMap();

addEventListener("submit", (event) => {
  if (event.timeStamp - (sentAt.get(event.target) ?? -Infinity) < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});
for (const button of document.querySelectorAll("[data-print]")) button.onclick = () => print();
for (const button of document.querySelectorAll("[data-back]")) button.onclick = () => history.back();
