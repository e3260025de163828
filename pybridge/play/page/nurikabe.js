// Nurikabe's two tabs, each of which can hand its puzzle to the other.

import { unmarked } from "../../nurikabe/_page/board.js";
import { Playing } from "./nurikabe-playing.js";
import { Setting } from "./nurikabe-setting.js";

/** @param {string} title */
export function views(title) {
  const playing = new Playing(title, () => handOver(playing, setting));
  const setting = new Setting(`Set ${title}`, () => handOver(setting, playing));
  return [playing, setting];
}

/**
 * @param {Playing | Setting} from
 * @param {Playing | Setting} to
 */
function handOver(from, to) {
  to.open(unmarked(from.work.now));
  location.hash = to.name;
}
