// Copies HTML onto a canvas whose text is centred.

type Brush = CanvasRenderingContext2D;

/** The only gradient is the legend's, with even stops from the bottom up. */
function fillOf(brush: Brush, style: CSSStyleDeclaration, box: DOMRect) {
  const stops = style.backgroundImage.match(/rgb\([^)]*\)/g);
  if (!stops) return style.backgroundColor;
  const gradient = brush.createLinearGradient(0, box.bottom, 0, box.top);
  stops.forEach((stop, index) => gradient.addColorStop(index / (stops.length - 1), stop));
  return gradient;
}

export function paintBox(brush: Brush, element: Element, style: CSSStyleDeclaration) {
  const box = element.getBoundingClientRect();
  brush.beginPath();
  brush.roundRect(box.x, box.y, box.width, box.height, parseFloat(style.borderTopLeftRadius));
  brush.fillStyle = fillOf(brush, style, box);
  brush.fill();
  const border = parseFloat(style.borderLeftWidth);
  if (border === 0) return;
  // A dark rim, as on screen, keeps a white ring visible on a pale model.
  const rims = style.boxShadow === 'none' ? [] : [{ color: 'black', width: border + 2 }];
  for (const { color, width } of [...rims, { color: style.borderLeftColor, width: border }]) {
    brush.strokeStyle = color;
    brush.lineWidth = width;
    brush.stroke();
  }
}

/** Letter by letter, which follows the page's own line breaks. */
function paintText(brush: Brush, text: Text, style: CSSStyleDeclaration) {
  brush.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  brush.fillStyle = style.color;
  const range = document.createRange();
  let offset = 0;
  for (const letter of text.data) {
    range.setStart(text, offset);
    offset += letter.length;
    range.setEnd(text, offset);
    const { x, y, width } = range.getBoundingClientRect();
    brush.fillText(letter, x + width / 2, y + brush.measureText(letter).fontBoundingBoxAscent);
  }
}

export function paintElement(brush: Brush, element: Element) {
  if (element.matches('button, svg')) return;
  const style = getComputedStyle(element);
  paintBox(brush, element, style);
  for (const child of element.childNodes) {
    if (child instanceof Text) paintText(brush, child, style);
    if (child instanceof Element) paintElement(brush, child);
  }
}
