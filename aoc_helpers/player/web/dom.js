// Text is only ever appended as text, never parsed as HTML.
export function make(tag, className, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), { className }, properties);
  element.append(...children);
  return element;
}
export const button = (text, onclick) => make("button", "", { type: "button", title: text, onclick }, text);
// The page's style draws the symbol, so that the name is all the text that the button has.
export function symbolButton(symbol, name, onclick) {
  const element = make("button", "", { type: "button", title: name, ariaLabel: name, onclick });
  element.dataset.symbol = symbol;
  return element;
}
export const menu = (name, options, onchange) =>
  make("select", "", { ariaLabel: name, title: name, onchange }, ...options.map((o) => new Option(...o)));
export const labelled = (text, control) => make("label", "", {}, text, control);
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
export const pretty = (number) => number.toLocaleString("en");
export const bytes = (base64) => Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));

export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
