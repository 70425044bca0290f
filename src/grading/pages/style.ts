const LIGHT = `color-scheme: light; --page: #f6f7f9; --card: #fff; --text: #1c2230; --soft: #566074; --line: #d9dde5;
  --accent: #2456c4; --good: #14682f; --bad: #b02318; --warn: #7d5200; --marked: #c55a00;`;
const DARK = `color-scheme: dark; --page: #16181d; --card: #1f232a; --text: #e6e9ef; --soft: #a5aebe; --line: #39404c;
  --accent: #8ab0ff; --good: #6fd38d; --bad: #ff968c; --warn: #ecc05f; --marked: #ffb454;`;

/** A page follows the system's theme or, in VS Code, the editor's. */
export const COMMON_STYLE = `
:root { ${LIGHT} }
@media screen and (prefers-color-scheme: dark) { :root { ${DARK} } }
body.vscode-dark, body.vscode-high-contrast { ${DARK} }
body.vscode-light, body.vscode-high-contrast-light { ${LIGHT} }
* { box-sizing: border-box; }
body { min-height: 100vh; margin: 0; padding: 0; background: var(--page); color: var(--text); font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 62rem; margin: auto; padding: 2rem 1rem 3rem; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 1.9rem; line-height: 1.2; }
h2 { margin: 2.2rem 0 .7rem; font-size: 1.35rem; }
h3 { margin: 0; font-size: 1.15rem; }
p { margin: .5rem 0; }
a { color: var(--accent); }
summary { cursor: pointer; color: var(--accent); }
details { margin-top: .7rem; overflow-x: auto; }
.player iframe { width: 100%; height: min(52rem, 94vh); margin-top: .5rem; border: 1px solid var(--soft); box-sizing: border-box; }
.soft, small, figcaption { color: var(--soft); }
.good { color: var(--good); } .bad { color: var(--bad); } .warn { color: var(--warn); }
.card { margin: 1rem 0; padding: 1.1rem 1.25rem; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.head { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline; justify-content: space-between; }
.head h2 { margin: 0; }
h2 small { margin-left: .4rem; font-size: 1rem; font-weight: 400; }
.card p + h3 { margin-top: 1.2rem; font-size: 1rem; }
.lead { font-size: 1.1rem; font-weight: 600; }
.aside { padding-left: .8rem; border-left: 3px solid var(--accent); }
.aside.warning { border-color: var(--warn); }
.blocks { display: flex; flex-wrap: wrap; gap: .7rem; margin: .7rem 0; }
figure { display: flex; flex: 1 1 auto; flex-direction: column; min-width: 8rem; max-width: 100%; margin: 0; }
figcaption { font-size: .85rem; }
pre { flex: 1; margin: 0; padding: .55rem .75rem; background: var(--page); border: 1px solid var(--line); border-radius: 6px;
  font: .95rem/1.4 ui-monospace, Consolas, monospace; white-space: pre-wrap; }
pre.source { padding: .55rem 0; white-space: pre; overflow-x: auto; tab-size: 4; }
.source .number { display: inline-block; width: 3.2em; padding-right: 1em; text-align: right; color: var(--soft); user-select: none; }
.source mark { color: inherit; background: color-mix(in srgb, var(--marked) 22%, transparent); text-decoration: underline 2px var(--marked); text-underline-offset: 3px; }
.source .evidence { display: block; margin: .2rem .75rem .4rem 3.2em; padding-left: .6rem; border-left: 3px solid var(--marked); font: .95rem/1.4 system-ui, sans-serif; white-space: normal; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: baseline; }
tbody th { font-weight: 400; }
tbody tr:last-child > * { border: 0; }
.tight { white-space: nowrap; }
.head > * { min-width: 0; }
.drawn { --paper: var(--card); --ink: var(--text); --soft-ink: var(--soft); --rule: var(--line); --wash: var(--page); --main: var(--accent); --active: var(--marked); margin: .7rem 0; print-color-adjust: exact; }
.drawn > * { --line: color-mix(in srgb, var(--text) 45%, var(--card)); margin-top: .5rem; }
.drawn .remark { color: var(--soft); }
.charted { display: flex; flex-wrap: wrap; align-items: start; gap: 0 2rem; overflow-x: auto; }
.charted svg { display: block; min-width: var(--least); max-width: 100%; }
@media (width < 480px) { main { padding: 1rem .5rem; } .card { padding: .8rem .7rem; } h1 { font-size: 1.5rem; } th, td { padding-inline: .35rem; } }
@media print {
  :root { --page: #fff; }
  body { min-height: 0; font-size: 10.5pt; }
  main { max-width: none; padding: 0; }
  h2, h3, .head, .lead { break-after: avoid; }
  tr, figure, .drawn { break-inside: avoid; }
  a { color: inherit; text-decoration: none; }
  details:not([open]) { display: none; }
  .charted svg { min-width: 0; }
}
`;

export const REPORT_STYLE = `${COMMON_STYLE}
nav { display: flex; flex-wrap: wrap; gap: 0 1.2rem; }
.overview { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 0 1rem; }
.overview .card { margin: 0 0 1rem; }
.spread { display: flex; gap: .4rem; height: 11rem; margin: .5rem 0 0; padding: 0; list-style: none; }
.spread li { display: flex; flex: 1; flex-direction: column; justify-content: end; text-align: center; white-space: nowrap; }
.spread i { flex: none; align-self: center; width: min(100%, 4.5rem); background: var(--accent); border-radius: 4px 4px 0 0; }
.spread b { border-top: 1px solid var(--soft); }
.bar { display: block; min-width: 4rem; height: .6rem; background: var(--line); border-radius: 4px; overflow: hidden; }
.bar i { display: block; height: 100%; background: var(--accent); }
.spread i, .bar, .bar i { print-color-adjust: exact; }
.scroll { position: relative; overflow-x: auto; overflow-wrap: break-word; }
.mistake { break-inside: avoid; }
.mistake pre { font-size: 1.05rem; }
td small { display: block; max-width: 20rem; }
@media screen { td small:not(:has(a)) { min-width: 11rem; } }
[data-mistake] button { padding: .25rem .7rem; border: 1px solid var(--accent); border-radius: 6px; background: none; color: var(--accent); font: inherit; cursor: pointer; }
th button { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer; white-space: nowrap; }
th button::after { content: " ↕" / ""; color: var(--soft); }
[aria-sort=ascending] button::after { content: " ↑" / ""; color: var(--accent); }
[aria-sort=descending] button::after { content: " ↓" / ""; color: var(--accent); }
.play > a { display: inline-block; margin-right: .6rem; padding: .6rem 1.1rem; border-radius: 6px; background: var(--accent); color: var(--card); font-weight: 600; text-decoration: none; }
.play > a::before { content: "▶ " / ""; }
@media print { nav, .play, th button::after { display: none; } .scroll { overflow: visible; } #marks { break-before: page; } }
`;
