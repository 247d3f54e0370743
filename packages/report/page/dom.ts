/** Text becomes text nodes, never markup. Absent children are left out. */
export type Child = Node | string | false | undefined;

function fill<Made extends Element>(made: Made, attributes: Record<string, string | number>, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function html(tag: string, attributes: Record<string, string | number> = {}, ...children: Child[]): HTMLElement {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const made = fill(document.createElement("button"), { type: "button", class: className }, children);
  made.addEventListener("click", onClick);
  return made;
}

export function byId<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}
