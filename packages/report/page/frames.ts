import type { PageFrame, PagePicture, PageTarget } from "./data.ts";

export interface Frame extends PageFrame {
  title: string;
  picture: () => PagePicture;
}

export interface Row {
  frame: Frame;
  target: PageTarget;
}

export function readFrames(): Frame[] {
  return Array.from(document.querySelectorAll("script.frame"), (element) => {
    const frame: PageFrame = JSON.parse(element.textContent);
    const title = frame.frame === undefined ? frame.file : `${frame.file} · frame ${frame.frame}`;
    return { ...frame, title, picture: () => JSON.parse(element.nextElementSibling?.textContent ?? "") };
  });
}

export function rowsOf(frame: Frame): Row[] {
  return frame.targets.map((target) => ({ frame, target }));
}
