export const STYLE = `
@page { size: A4; margin: 16mm 15mm 18mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt sans-serif; color: #5b6472; } }
* { box-sizing: border-box; print-color-adjust: exact; }
html { color-scheme: light; background: #fff; }
body { max-width: 190mm; margin: 0 auto; padding: 10mm 5mm; color: #1b1f27; font: 9.5pt/1.45 system-ui, sans-serif; overflow-wrap: break-word; }
@media print { body { max-width: none; padding: 0; } }
h1 { margin: 0; font-size: 19pt; line-height: 1.2; }
h2 { margin: 20pt 0 7pt; padding-bottom: 3pt; border-bottom: 1px solid #c5cad3; font-size: 13pt; }
h3 { margin: 12pt 0 4pt; font-size: 10pt; }
h2, h3, .lead { break-after: avoid; }
p { margin: 5pt 0; }
table { width: 100%; margin: 6pt 0; border-collapse: collapse; font-size: 8.5pt; }
th, td { padding: 3pt 5pt; border-bottom: 1px solid #e3e6eb; text-align: left; vertical-align: top; font-variant-numeric: tabular-nums; }
th { background: #f2f4f7; font-weight: 600; }
td:not(:has(code)) { max-width: 75mm; }
.number { text-align: right; }
td.number { white-space: nowrap; }
tr, figure, .notice { break-inside: avoid; }
dl + dl { margin-top: -4pt; }
dl { display: grid; grid-template-columns: 52mm minmax(0, 1fr); gap: 2pt 8pt; margin: 6pt 0; }
dt, .remark, figcaption { color: #5b6472; }
dd { margin: 0; }
code, pre { font: 7.5pt/1.35 ui-monospace, monospace; }
code { white-space: nowrap; }
pre { margin: 4pt 0; padding: 6pt; background: #f6f7f9; white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 2; }
.added { color: #116329; }
.removed { color: #b42318; }
.notes { padding: 0; background: none; font: inherit; }
.notice { padding: 5pt 8pt; border-left: 3pt solid; }
.ok { border-color: #1a7f37; background: #ebf7ee; }
.warning { border-color: #b76e00; background: #fff6e0; }
.error { border-color: #b42318; background: #fdeceb; }
figure { margin: 8pt 0; }
figcaption { font-size: 8.5pt; text-align: center; }
img, svg { display: block; width: 100%; }
svg text { fill: #5b6472; font-size: 11px; }
svg line { stroke: #e3e6eb; }
svg polyline { fill: none; stroke: #2563c9; stroke-width: 1.5; }
svg rect, svg circle { fill: #2563c9; }
svg .flagged { fill: #b42318; }
`;
