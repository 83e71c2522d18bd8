import type { JSX } from "preact";

/** One of the app's messages. It quotes what was typed in backticks, and a page shows that as code. */
export function Message({ text }: { text: string }): JSX.Element {
  // Splitting on a group puts what it matches at the odd places.
  const parts = text.split(/`([^`]+)`/);
  return <>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}
