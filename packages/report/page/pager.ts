import { button, byId, html } from "./dom.ts";
import { whole } from "./format.ts";

/** Shows a section's items a page at a time, so that the document stays small however many there are. */
export function pagedList<Item>(id: string, size: number, draw: (item: Item) => Node): (items: Item[]) => void {
  const section = byId(id);
  const [list, pager] = [section.querySelector(".items"), section.querySelector(".pager")];
  const position = html("span", { "aria-live": "polite" });
  let items: Item[] = [];
  let first = 0;

  const turns = Object.entries<() => number>({
    "« First page": () => 0,
    "‹ Previous page": () => first - size,
    "› Next page": () => first + size,
    "» Last page": () => size * Math.floor((items.length - 1) / size),
  }).map(([caption, start]) => {
    const control = button("turn", () => show(start()), caption[0]);
    control.ariaLabel = caption.slice(2);
    return { control, start };
  });
  pager?.append(position, ...turns.map(({ control }) => control));

  function show(start: number): void {
    first = start;
    const shown = items.slice(first, first + size);
    list?.replaceChildren(...shown.map(draw));
    const range = `${whole(first + 1)}–${whole(first + shown.length)} of ${whole(items.length)}`;
    position.textContent = shown.length > 0 ? range : "None";
    for (const { control, start: to } of turns) {
      control.hidden = items.length <= size;
      control.disabled = to() === first || to() < 0 || to() >= items.length;
    }
  }

  return (next) => {
    items = next;
    show(0);
  };
}
