// Ignores the second half of a double click or tap where it would do harm: on a button
// that is drastic or has `data-once`, or on whatever lies there now that the first half
// has taken its own target away, such as a cell under a dialog.

const DOUBLE_MS = 500;
const [MOUSE_PIXELS, FINGER_PIXELS] = [5, 30];

/** @type {{x: number, y: number, target: Element} | undefined} */
let first;
let when = 0;
let stray = false;

/** @param {PointerEvent} event */
function isStray({ x, y, pointerType, timeStamp }) {
  if (!first || timeStamp - when > DOUBLE_MS) return false;
  const reach = pointerType === "mouse" ? MOUSE_PIXELS : FINGER_PIXELS;
  const near = Math.hypot(x - first.x, y - first.y) <= reach;
  const stays = first.target.contains(document.elementFromPoint(first.x, first.y));
  return near && (!stays || first.target.matches(".drastic, [data-once]"));
}

/** @param {MouseEvent} event */
function sift(event) {
  const { type, target, x, y } = event;
  if (type === "pointerdown" && target instanceof Element) {
    stray = isStray(/** @type {PointerEvent} */ (event));
    if (!stray) first = { x, y, target };
    when = event.timeStamp;
  }
  // A click with no count comes from the keyboard.
  if (!stray || (type === "click" && !event.detail)) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) {
  addEventListener(type, sift, true);
}
