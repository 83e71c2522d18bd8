// What every screen has: its heading, and the place for its messages.

import type { ComponentChildren, JSX } from "preact";

import type { Notice, View } from "../../view";
import { dialog } from "../dialogs/state";
import { reloadLatest } from "../offline";
import { ActionButton } from "./ActionButton";
import { Icon } from "./Icon";
import { Message, NoticeLine } from "./Message";

export function MenuButton(): JSX.Element {
  return (
    <button
      class="bare"
      aria-label="Menu"
      title="Menu"
      aria-haspopup="dialog"
      onClick={() => dialog.set({ kind: "menu" })}
    >
      <Icon name="more" />
    </button>
  );
}

export function Header({ view }: { view: View }): JSX.Element {
  const leave = view.actions.find((action) => action.group === "Leave");
  return (
    <header class="header">
      {leave && <ActionButton action={leave} isBare />}
      <h1 tabIndex={-1}>{view.title}</h1>
      <MenuButton />
    </header>
  );
}

/** What the app has to say, or else `fallback`, and any warning that games are not being saved. */
export function Messages({
  view,
  fallback,
}: {
  view: View;
  fallback?: Notice | null;
}): JSX.Element {
  const working = view.is_working ? { text: "Working…", is_error: false } : null;
  const notice = working ?? view.notice ?? fallback;
  return (
    <div class="messages" role="status">
      {notice && <NoticeLine notice={notice} />}
      {view.trouble && (
        <p class="notice wary">
          <Message text={view.trouble.text} />
        </p>
      )}
      {view.trouble?.is_outdated && (
        <button class="primary" onClick={() => void reloadLatest()}>
          Reload
        </button>
      )}
      {view.warning && (
        <p class="notice wary">
          <Message text={view.warning} />
        </p>
      )}
    </div>
  );
}

/** A screen that scrolls. */
export function Sheet({
  view,
  name,
  children,
}: {
  view: View;
  name: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <main class={`sheet ${name}`}>
      <Header view={view} />
      {children}
      <Messages view={view} />
    </main>
  );
}
