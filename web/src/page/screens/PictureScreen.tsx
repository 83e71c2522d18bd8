import type { JSX } from "preact";

import type { Picture, Preview, View } from "../../view";
import { named, trigger } from "../actions";
import { Buttons } from "../components/ActionButton";
import { Sheet } from "../components/Chrome";
import { FormRow } from "../components/FormRow";
import { NoticeLine } from "../components/Message";
import { Turning } from "../components/Turning";

export function PictureScreen({ view, picture }: { view: View; picture: Picture }): JSX.Element {
  const { preview, remark } = picture;
  // The app disables the tab that is on show.
  const tabs = view.actions.filter((action) => action.group === "Tabs");
  return (
    <Sheet view={view} name="picture">
      <nav class="tabs" aria-label="Kinds of picture">
        {tabs.map((tab) => (
          <button
            key={tab.id}
            data-action={tab.id}
            aria-current={!tab.is_enabled}
            onClick={() => tab.is_enabled && trigger(tab)}
          >
            {tab.label}
          </button>
        ))}
      </nav>
      <div class={preview?.is_transparent ? "preview transparent" : "preview"}>
        {preview ? (
          <Drawn preview={preview} label={`The ${picture.kind.toLowerCase()}`} view={view} />
        ) : (
          !remark && <p class="loading">Drawing…</p>
        )}
      </div>
      <div class="card form">
        <div role="status">{remark && <NoticeLine notice={remark} />}</div>
        {picture.rows.map((row) => (
          <FormRow key={row.label} row={row} />
        ))}
        <Buttons actions={named(view, ["generate"])} />
      </div>
    </Sheet>
  );
}

function Drawn({
  preview,
  label,
  view,
}: {
  preview: Preview;
  label: string;
  view: View;
}): JSX.Element {
  const { png, animation, is_pixel_art } = preview;
  const source = `data:image/png;base64,${png}`;
  return animation ? (
    <Turning sheet={source} animation={animation} label={label} hasMotion={view.settings.motion} />
  ) : (
    <img class={is_pixel_art ? "pixel-art" : undefined} src={source} alt={label} />
  );
}
