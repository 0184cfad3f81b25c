// A constructed style sheet needs no second request, and passes any content security policy.

/** @param {string} css */
export function styleSheet(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** The board and the name plates. Their page sets the colours, and `--tallest` for the board. */
export const GAME_STYLES = `
[data-player="1"] { --player: var(--one) }
[data-player="2"] { --player: var(--two) }
.name { display: inline-block; max-width: min(9.5em, 52vw); overflow: hidden; text-overflow: ellipsis; white-space: nowrap; vertical-align: bottom }
.unseen, p:empty { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }

.board-frame {
  justify-self: center; container-type: inline-size;
  width: min(100%, var(--tallest) * var(--columns) / var(--rows), 11rem * var(--columns));
  min-width: min(100%, 0.9rem * var(--columns));
}
.board { --cell: calc(100cqw / var(--columns)); width: 100%; table-layout: fixed; border-spacing: 0 }
.board td { padding: max(0.5px, var(--cell) * 0.025) }
.board :is(th, .corner) { padding: 0; color: var(--quiet); font: clamp(8px, var(--cell) * 0.35, 14px) / 1.4 system-ui, sans-serif; white-space: nowrap }
.board .corner { width: 1.5em }
.board button {
  position: relative; display: grid; place-content: center; width: 100%; aspect-ratio: 1; margin: 0; padding: 0; overflow: hidden;
  border: 1px solid color-mix(in srgb, var(--edge) 55%, var(--card)); border-radius: 10%; background: var(--card); color: var(--player);
  font: 700 calc(var(--cell) * 0.54 + 2px) / 1 system-ui, sans-serif; white-space: nowrap; touch-action: manipulation;
}
.board button:focus-visible { z-index: 1; outline-offset: 0 }
.board [aria-disabled="false"] { cursor: pointer }
.board .last-move { border: max(1.5px, var(--cell) * 0.02) solid var(--player); background: color-mix(in srgb, var(--player) 12%, var(--card)) }
.board .winning-line { border-color: var(--player); background: var(--player); color: var(--card) }
.board :is(.suggested, .aimed) { border: max(2px, var(--cell) * 0.025) dashed var(--mark); background: color-mix(in srgb, var(--mark) 18%, var(--card)) }
.board :is(.pending, .aimed)::before { content: attr(data-preview); opacity: 0.6 }
@media (hover: hover) { .board [aria-disabled="false"]:hover::before { content: attr(data-preview); opacity: 0.3 } }

.players { display: grid; grid-auto-columns: minmax(0, 1fr); grid-auto-flow: column; gap: 0.5rem; padding: 0 }
.player {
  display: grid; grid-template: "symbol name name" auto "symbol role clock" auto / 1.7rem minmax(0, 1fr) auto;
  align-content: center; align-items: center; column-gap: 0.35rem; height: 3rem; padding: 0 0.45rem;
  border: 2px solid var(--line); border-radius: 0.75rem; background: var(--card); line-height: 1.2;
}
.player:is([aria-current="true"], .winner) { border-color: var(--player); background: color-mix(in srgb, var(--player) 10%, var(--card)) }
.player.rated { grid-template-areas: "symbol name clock" "symbol role role" }
.player > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.symbol { grid-area: symbol; color: var(--player); font-size: 1.4rem; font-weight: 700; text-align: center; text-overflow: clip }
.player bdi { grid-area: name; justify-self: start; max-width: 100%; font-size: 0.95rem; font-weight: 600 }
.role { grid-area: role; color: var(--quiet); font-size: 0.75rem }
.countdown { grid-area: clock; font-size: 0.9rem; font-weight: 700; font-variant-numeric: tabular-nums }
.urgent { color: var(--bad) }
.offline .countdown { color: var(--quiet); font-weight: 400 }
@media (forced-colors: active) { .board .winning-line, .player[aria-current="true"] { border: 4px solid Highlight } }
`;

/** The element's defaults follow its page's `color-scheme`. */
export const ELEMENT_STYLES = `
:host { display: block; max-width: 36rem }
:host([hidden]), [hidden] { display: none !important }
* { box-sizing: border-box; margin: 0 }
.game {
  --card: var(--noughts-background, Canvas);
  --ink: var(--noughts-text, CanvasText);
  --one: var(--noughts-player-1, color-mix(in srgb, #1f6fe0 70%, var(--ink)));
  --two: var(--noughts-player-2, color-mix(in srgb, #e0500f 70%, var(--ink)));
  --bad: var(--noughts-error, color-mix(in srgb, #e5322a 70%, var(--ink)));
  --mark: var(--noughts-highlight, #b57c00);
  --edge: var(--noughts-border, #8b8f98);
  --line: color-mix(in srgb, var(--edge) 35%, var(--card));
  --quiet: color-mix(in srgb, var(--ink) 70%, var(--card));
  --tallest: var(--noughts-board-height, 70vh);
  position: relative; display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.5rem; background: var(--noughts-background); color: var(--ink);
}
[part=status] { font-size: 1.25em; font-weight: 700; outline: none }
[part=messages] { min-height: 2.75em }
[part=error] { color: var(--bad) }
[part=actions] { display: flex; flex-wrap: wrap; gap: 0.4rem }
[part=action] { flex: 1 0 auto; min-height: 2.75rem; border: 1px solid var(--edge); border-radius: 0.55rem; background: var(--card); color: inherit; font: inherit; cursor: pointer }
[part=action].primary { background: var(--one); color: var(--card) }
[part=action][aria-disabled]:not(.settling) { opacity: 0.5; cursor: default }
`;
