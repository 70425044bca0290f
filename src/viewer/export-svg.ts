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

/** The picture on the stage as a standalone SVG, in the colours of the current theme. */
export function pictureAsSvg(title: string): string | undefined {
  const picture = document.querySelector<SVGSVGElement>('svg.picture');
  if (!picture) return undefined;
  for (const animation of picture.getAnimations({ subtree: true })) animation.finish();

  const copy = standalone(picture)!;
  const [width, height] = [picture.width.baseVal.value, picture.height.baseVal.value];
  if (!copy.hasAttribute('viewBox')) copy.setAttribute('viewBox', `0 0 ${width} ${height}`);
  const caption = document.createElementNS(picture.namespaceURI, 'title');
  caption.textContent = title;
  const backdrop = document.createElementNS(picture.namespaceURI, 'rect');
  const fill = getComputedStyle(document.body).backgroundColor;
  for (const [name, value] of Object.entries({ width: '100%', height: '100%', fill })) {
    backdrop.setAttribute(name, value);
  }
  copy.prepend(caption, backdrop);
  return new XMLSerializer().serializeToString(copy);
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
