import type { JSX } from "preact";

import type { Frame } from "../../protocol";
import type { Group } from "../../view";
import { labelOf, named, trigger } from "../actions";
import { urlOf } from "../addresses";
import { Icon } from "../components/Icon";
import { send } from "../connection";
import { isSoundOn } from "../sound";
import { useStore } from "../store";
import { Modal } from "./Modal";
import { closeDialog, dialog } from "./state";

const GROUPS: Group[] = ["Main", "Secondary", "Hand", "File", "Unlisted"];

/** Whatever can be done and has no button on the screen, and the preferences. */
export function Menu({ frame: { view, location } }: { frame: Frame }): JSX.Element {
  const hasSound = useStore(isSoundOn);
  const { link } = location;
  const { settings } = view;
  const grouped = GROUPS.flatMap((group) => view.actions.filter((one) => one.group === group));
  // A phone has no room for a game's list of moves, so looking back begins here.
  const lookBack = named(view, ["previous-move"]).map((step) => ({ ...step, label: "Look back" }));
  const actions = [...grouped, ...lookBack].filter(
    (action) => action.is_enabled && !document.querySelector(`main [data-action="${action.id}"]`),
  );
  return (
    <Modal title="Menu">
      <div class="menu">
        {link !== null && (
          <button
            onClick={() =>
              dialog.set({
                kind: "copy",
                title: "A link that holds this",
                text: urlOf(link),
                isLink: true,
              })
            }
          >
            <Icon name="link" />
            <span>Share a link</span>
          </button>
        )}
        {actions.map((action) => (
          <button
            key={action.id}
            onClick={() => {
              closeDialog();
              trigger(action);
            }}
          >
            <Icon name={action.id} />
            <span>{labelOf(action)}</span>
            {action.shortcut && /\w/.test(action.shortcut) && (
              <kbd aria-hidden="true">{action.shortcut}</kbd>
            )}
          </button>
        ))}
      </div>
      {("Game" in view.screen || "Study" in view.screen) && (
        <small class="keys">On the board, arrow keys aim and Enter plays.</small>
      )}
      <div class="switches">
        <label class="switch">
          <input type="checkbox" checked={hasSound} onChange={() => isSoundOn.set(!hasSound)} />
          Sound
        </label>
        <label class="switch">
          <input
            type="checkbox"
            checked={settings.motion}
            onChange={() => send({ Set: { ...settings, motion: !settings.motion } })}
          />
          Motion
        </label>
      </div>
      <a class="notices" href="third-party.txt" target="_blank">
        Third-party licences
      </a>
    </Modal>
  );
}
