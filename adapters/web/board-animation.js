// Animates the change from one picture to the next.

const MAX_FLASHES = 10;

/**
 * A picture's parts, their markup before any mark was added, and its animations, each by name.
 * @typedef {object} Snapshot
 * @property {Map<string, SVGGElement>} parts
 * @property {Map<string, string>} markup
 * @property {Map<string, SVGGElement>} animations
 */

/**
 * Plays each new animation, slides each part that has moved, and flashes each part that has changed.
 * @param {Snapshot} before
 * @param {Snapshot} after
 * @param {(name: string) => Element | undefined} addFlash
 */
export function animateChanges(before, after, addFlash) {
  const fresh = [...after.animations].filter(([name]) => !before.animations.has(name));
  for (const [, group] of fresh) play(group);
  const changed = [];
  for (const [name, part] of after.parts) {
    const [from, to] = [before.parts.get(name), part].map(
      (each) => each?.transform.baseVal[0]?.matrix,
    );
    if (from && to && (from.e !== to.e || from.f !== to.f)) {
      part.animate(
        { translate: [`${from.e - to.e}px ${from.f - to.f}px`, "0 0"] },
        { duration: 350, easing: "ease-out" },
      );
    } else if (before.markup.get(name) !== after.markup.get(name)) {
      if (!fresh.some(([, group]) => part.contains(group))) changed.push(name);
    }
  }
  if (changed.length > MAX_FLASHES) return;
  for (const flash of changed.map(addFlash))
    flash?.animate({ opacity: [1, 1, 0] }, 1400).addEventListener("finish", () => flash.remove());
}

/**
 * Plays the frames that `Picture.animation` wrote. The first frame holds until its time comes.
 * @param {SVGGElement} group
 */
function play(group) {
  const frames = (group.dataset.frames ?? "")
    .split(",")
    .map((frame) => frame.split(" ").map(Number));
  const [seconds] = frames[frames.length - 1];
  const keyframes = frames.map(([time, x, y, turn, scale, opacity]) => ({
    offset: time / seconds || 0,
    transform: `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})`,
    opacity,
  }));
  group.animate([{ ...keyframes[0], offset: 0 }, ...keyframes], seconds * 1000);
}
