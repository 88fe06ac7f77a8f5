import { Markup } from "./markup.ts";

export const STYLE = new Markup(`
:root { color-scheme: light dark; --ink: #1c2330; --soft: #5a6475; --line: #dfe3ea; --page: #f6f7f9; --card: #fff; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6e9ef; --soft: #a0a9b8; --line: #2f3643; --page: #12161d; --card: #1a202a; }
}
* { box-sizing: border-box; }
body { max-width: 68rem; margin: 0 auto; padding: 2rem 1.25rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.6rem; }
h2 { margin: 1.75rem 0 .5rem; font-size: 1.05rem; }
p { margin: .25rem 0; }
code { font: .88em ui-monospace, monospace; }
.soft, h2 span, th { color: var(--soft); font-weight: 400; }
.A { --tone: #15753d; } .B { --tone: #0e7490; } .C { --tone: #946200; } .D { --tone: #b8480f; } .F { --tone: #c0262d; }
.ungraded { --tone: #6b7585; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(6rem, 1fr)); gap: .6rem; margin-top: 1.25rem; }
.tile, .list { background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.tile { padding: .5rem .8rem; border-top: 3px solid var(--tone); color: var(--soft); }
.tile b { display: block; color: var(--ink); font-size: 1.5rem; line-height: 1.2; }
.list > * + * { border-top: 1px solid var(--line); }
.row { display: grid; grid-template-columns: 1.7rem minmax(0, 2fr) minmax(0, 3fr); gap: .8rem; align-items: baseline;
  padding: .45rem .8rem; }
summary { cursor: pointer; }
summary:hover { background: var(--page); }
.badge { border-radius: 5px; background: var(--tone); color: #fff; font-weight: 600; text-align: center; }
.count { font-weight: 600; text-align: right; white-space: nowrap; }
.body { padding: .1rem .8rem .8rem 3.3rem; font-size: .93rem; }
.body > * { margin: .45rem 0; }
.group { margin: 0 0 .5rem 1.65rem; border-left: 3px solid var(--line); }
.finding { padding-left: .7rem; border-left: 3px solid var(--line); }
table { border-collapse: collapse; font-size: .88rem; }
th, td { padding: .1rem 1.4rem .1rem 0; text-align: left; vertical-align: top; }
@media (max-width: 40rem) {
  .row { grid-template-columns: 1.7rem minmax(0, 1fr); row-gap: 0; }
  .row > :last-child { grid-column: 2; }
  .body { padding-left: .8rem; }
  th, td { padding-right: .6rem; }
}
`);
