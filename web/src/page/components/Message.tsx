import type { JSX } from "preact";

import type { Notice } from "../../view";

/** One of the app's messages. It quotes what was typed in backticks, and a page shows that as code. */
export function Message({ text }: { text: string }): JSX.Element {
  // Splitting on a group puts what it matches at the odd places.
  const parts = text.split(/`([^`]+)`/);
  return <>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

export function NoticeLine({ notice }: { notice: Notice }): JSX.Element {
  return (
    <p class={notice.is_error ? "notice bad" : "notice"}>
      <Message text={notice.text} />
    </p>
  );
}
