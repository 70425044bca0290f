/** What the style sheets say about a picture, which a file on its own has to carry itself. */
const PAINT = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-opacity',
  'stroke-dasharray',
  'stroke-linecap',
  'stroke-linejoin',
  'opacity',
  'font-family',
  'font-size',
  'font-weight',
  'text-anchor',
];

const NOT_FOR_A_FILE = /^(class|style|role|tabindex|aria-.*|data-.*)$/;

/** The drawings on the stage, one above another, as a standalone SVG in the colours of the current theme. */
export function pictureAsSvg(title: string): string | undefined {
  const pictures = [...document.querySelectorAll<SVGSVGElement>('svg.picture')];
  if (pictures.length === 0) return undefined;
  let width = 0;
  let height = 0;
  const parts = pictures.map((picture) => {
    for (const animation of picture.getAnimations({ subtree: true })) animation.finish();
    const copy = standalone(picture)!;
    const { whole } = picture.dataset;
    const box = picture.viewBox.baseVal;
    const [across, down] = whole?.split(' ').map(Number) ?? [box.width, box.height];
    if (whole) copy.firstElementChild?.removeAttribute('transform');
    copy.removeAttribute('viewBox');
    withAttributes(copy, { y: height, width: across, height: down });
    width = Math.max(width, across);
    height += down;
    return copy;
  });

  const make = (tag: string): Element => document.createElementNS(pictures[0].namespaceURI, tag);
  const fill = getComputedStyle(document.body).backgroundColor;
  const file = withAttributes(make('svg'), { width, height, viewBox: `0 0 ${width} ${height}` });
  file.append(
    Object.assign(make('title'), { textContent: title }),
    withAttributes(make('rect'), { width, height, fill }),
    ...parts,
  );
  return new XMLSerializer().serializeToString(file);
}

function withAttributes(element: Element, attributes: Record<string, string | number>): Element {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

function standalone(element: Element): Element | undefined {
  const style = getComputedStyle(element);
  if (style.opacity === '0') return undefined;
  const copy = document.createElementNS(element.namespaceURI, element.tagName);
  for (const { name, value } of element.attributes) {
    if (!NOT_FOR_A_FILE.test(name)) copy.setAttribute(name, value);
  }
  for (const property of PAINT)
    copy.setAttribute(property, portable(style.getPropertyValue(property)));
  for (const child of element.childNodes) {
    const copied = child instanceof Element ? standalone(child) : child.cloneNode();
    if (copied) copy.append(copied);
  }
  return copy;
}

/** Slide and drawing programs know neither `color(srgb …)`, which mixed colours compute to, nor `rgba`. */
function portable(value: string): string {
  const mixed = /^color\(srgb (\S+) (\S+) ([^ )]+)/.exec(value);
  if (mixed)
    return `rgb(${mixed
      .slice(1)
      .map((part) => Math.round(Number(part) * 255))
      .join(', ')})`;
  return value === 'rgba(0, 0, 0, 0)' ? 'none' : value;
}
