// Turns a mouse or a finger on the board into the app's gestures.
//
// A mouse aims by hovering, and plays by clicking. A finger plays only by a tap that has not
// moved. Where the target is narrower than a finger, the first tap aims and a second confirms.

import type { Board, Hand, Target } from "../../view";
import { gesture, play } from "../connection";
import { isSame, isWithin, type Point } from "./targets";
import { geometryOf } from "./Thumbnail";

/** A pointer that has gone further than this, in CSS pixels, is sliding and not tapping. */
const SLOP = 12;
/** The narrowest column, in CSS pixels, that one tap plays in. */
const FINGER = 34;
/** How far above a finger a dragged wall is carried, in CSS pixels, so that it can be seen. */
const LIFT = 44;

/** A press this soon after a click on a button, in milliseconds, may be the rest of a double click. */
const DOUBLE_CLICK = 500;

/** The last click on a button, whose place a board may since have taken. */
let buttonClick: MouseEvent | undefined;
addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.closest("button:not(.stock)"))
    buttonClick = event;
});

function isSecondClick({ clientX, clientY, timeStamp }: PointerEvent): boolean {
  return (
    buttonClick !== undefined &&
    timeStamp - buttonClick.timeStamp < DOUBLE_CLICK &&
    Math.hypot(clientX - buttonClick.clientX, clientY - buttonClick.clientY) < SLOP
  );
}

interface Press {
  pointerId: number;
  start: Point;
  hasMoved: boolean;
  /** The seat whose stock it began on, if it did. */
  stock?: number;
}

export class Pointing {
  svg: SVGSVGElement | null = null;
  /** What can be played on, while a person may move. */
  table?: { board: Board; hand: Hand };
  private press?: Press;
  private aimed: Target | null = null;

  /** `onFinger` is told whether the last press was a finger's, which needs a button to confirm with. */
  constructor(private readonly onFinger: (isFinger: boolean) => void) {}

  down(event: PointerEvent, stock?: number): void {
    // A second finger cancels the first.
    this.press = undefined;
    if (!this.table || !event.isPrimary || event.button !== 0 || isSecondClick(event)) return;
    this.onFinger(isFinger(event));
    this.press = {
      pointerId: event.pointerId,
      start: [event.clientX, event.clientY],
      hasMoved: false,
      stock,
    };
    if (event.currentTarget instanceof Element)
      event.currentTarget.setPointerCapture(event.pointerId);
  }

  move(event: PointerEvent): void {
    const { press, table } = this;
    if (!table) return;
    if (
      press &&
      !press.hasMoved &&
      Math.hypot(event.clientX - press.start[0], event.clientY - press.start[1]) > SLOP
    ) {
      press.hasMoved = true;
      if (press.stock !== undefined && !table.hand.carries_wall)
        gesture({ Press: { Stock: press.stock } });
    }
    if (isFinger(event) && !press?.hasMoved) return;
    const target = this.targetOf(event, press);
    if (!isSame(target, this.aimed)) gesture({ Hover: target });
    this.aimed = target;
  }

  up(event: PointerEvent): void {
    const { press, table } = this;
    this.press = undefined;
    this.aimed = null;
    if (!table || press?.pointerId !== event.pointerId) return;
    const target = this.targetOf(event, press);
    const hasWall = press.stock !== undefined || table.hand.carries_wall;
    if (press.stock !== undefined && !press.hasMoved) {
      gesture({ Press: { Stock: press.stock } });
    } else if (!target) {
      if (hasWall) gesture("PutBack");
    } else if (isFinger(event)) {
      const isAimedAt = isSame(target, table.board.overlay.held?.at);
      const isSureTap = !press.hasMoved && (this.isWide(target) || isAimedAt);
      if (isSureTap) play({ Gesture: { Press: target } });
      else aim(target, table.hand);
    } else if (!press.hasMoved || hasWall || "Column" in target) {
      // A mouse plays with a click, or by letting go of a wall or a disc that it has dragged.
      play({ Gesture: { Press: target } });
    }
  }

  cancel(): void {
    this.press = undefined;
  }

  leave(event: PointerEvent): void {
    if (!this.table || isFinger(event)) return;
    this.aimed = null;
    gesture({ Hover: null });
  }

  /** Whether one tap plays there. */
  isWide(target: Target): boolean {
    return "Column" in target && (this.svg?.getScreenCTM()?.a ?? 0) >= FINGER;
  }

  private targetOf(event: PointerEvent, press?: Press): Target | null {
    const toScreen = this.svg?.getScreenCTM();
    if (!this.table || !toScreen) return null;
    const { board, hand } = this.table;
    const isDragged = press?.hasMoved && (press.stock !== undefined || hand.carries_wall);
    const lift = isDragged && isFinger(event) ? LIFT : 0;
    const { x, y } = new DOMPoint(event.clientX, event.clientY - lift).matrixTransform(
      toScreen.inverse(),
    );
    const { box, targetAt } = geometryOf(board);
    if (!isWithin([x, y], box(board, false))) return null;
    return targetAt(
      board,
      [x, y],
      isFinger(event),
      isDragged || (hand.carries_wall && !isFinger(event)),
    );
  }
}

function isFinger(event: PointerEvent): boolean {
  return event.pointerType !== "mouse";
}

/** Shows what a finger means. A wall is taken in hand, so that it can be turned or put back. */
function aim(target: Target, hand: Hand): void {
  if ("Square" in target && hand.carries_wall) gesture("PutBack");
  gesture({ Hover: target });
  if ("Groove" in target && !hand.carries_wall) gesture("Grab");
}
