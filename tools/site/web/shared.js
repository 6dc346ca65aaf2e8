// The page that a playground's link leads to. It keeps nothing, so the visitor's own play is safe.
import { make, say } from "../../../aoc_helpers/player/web/dom.js";
import { mountInPage } from "../../../aoc_helpers/player/web/page.js";

export const linkTo = (fragment) => new URL(`shared.html#${fragment}`, location).href;

export async function openShared(element, python) {
  addEventListener("hashchange", () => location.reload());
  const shared = location.hash.slice(1), status = make("p", "notice", { role: "status" });
  element.append(status);
  const opening = await python.ask({ shared }, (words) => say(status, words));
  if (opening.error) return say(status, opening.error);
  const box = make("div", "aoc-player"), ask = (question, tell) => python.ask({ shared, question }, tell);
  status.replaceWith(box);
  await mountInPage(box, { opening, ask, linkTo });
}
