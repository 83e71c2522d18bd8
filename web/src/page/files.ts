// Files and text on their way in: by the picker, by a drop and by a paste.

import type { FilePurpose } from "../view";
import { urlOf } from "./addresses";
import { connection, currentFrame, isSettled, request, send } from "./connection";
import { dialog } from "./dialogs/state";

/** The most that the app reads of any file. A larger one is refused before it fills the memory. */
const LIMIT_MIB = 256;

export function pickFiles(purpose: FilePurpose): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = purpose === "Import" || purpose === "Sprite";
  input.onchange = () => void sendFiles(purpose, [...(input.files ?? [])]);
  input.click();
}

/**
 * Waits until the app has finished with the last file, as it takes one at a time. That includes any
 * question about the file, which the next file would dismiss.
 */
function whenIdle(): Promise<void> {
  return new Promise((resolve) => {
    const stop = connection.watch(() => {
      const view = currentFrame()?.view;
      if (!isSettled() || view?.is_working || view?.question) return;
      stop();
      resolve();
    });
  });
}

async function sendFiles(purpose: FilePurpose, files: File[]): Promise<void> {
  const screen = currentFrame()?.view.screen;
  const isForGrid = screen && "Picture" in screen && screen.Picture.kind === "Grid";
  for (const file of files) {
    if (file.size > LIMIT_MIB << 20) {
      refuse(file, `it is larger than the limit of ${LIMIT_MIB} MiB`);
      continue;
    }
    const buffer = await file.arrayBuffer().catch(() => undefined);
    if (!buffer) {
      refuse(file, "it cannot be read, or is a folder");
      continue;
    }
    const bytes = new Uint8Array(buffer);
    if (isForGrid) typeDisks(new TextDecoder().decode(bytes));
    else request({ kind: "file", purpose, name: file.name === "-" ? "file" : file.name, bytes });
    await whenIdle();
  }
}

function refuse(file: File, reason: string): void {
  dialog.set({ kind: "message", text: `Sorry, ${file.name} was not opened: ${reason}.` });
}

function typeDisks(text: string): void {
  send({ Type: [{ Picture: "Disks" }, text] });
}

/** Takes what has been dropped or pasted. Several games are imported, since only one can be shown. */
function take(data: DataTransfer | null): void {
  const screen = currentFrame()?.view.screen;
  if (!data || !screen) return;
  const picture = "Picture" in screen ? screen.Picture.kind : undefined;
  const files = [...data.files];
  const text = data.getData("text/plain");
  if (files.length > 0)
    void sendFiles(picture === "Scene" || files.length === 1 ? "Load" : "Import", files);
  else if (picture === "Grid") typeDisks(text);
  else pasteText(text);
}

/** Opens a game, a position, or a link to a screen of this site on any host. */
export function pasteText(text: string): void {
  // A game on a server is played on the page that its link names, which that server allows.
  const [seat, page] = /(https?:\/\/[^#\s]+)#\/play\/[^\s'"<>]+/.exec(text) ?? [];
  if (seat && page !== urlOf("") && !/^\s*[[{]/.test(text)) return location.assign(seat);
  const address = /^https?:\/\/[^#\s]+#\/(\S*)$/.exec(text.trim())?.[1];
  send(address === undefined ? { Paste: text } : { Visit: address });
}

export function isTextField(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

export function acceptDropsAndPastes(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (isTextField(event.target) && event.dataTransfer?.files.length === 0) return;
    event.preventDefault();
    take(event.dataTransfer);
  });
  document.addEventListener("paste", (event) => {
    if (!isTextField(event.target)) take(event.clipboardData);
  });
}
