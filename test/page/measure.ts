/** Runs in a page. Lists what is too small, overlaps, is cut off or cannot be reached. */
export async function faultsOnPage({ leastText, hasTouch, isWhole, scrollsFindings }) {
  // A drawing reacts to its observers, which a busy machine may call several frames late.
  let isChanging = true;
  const changes = new MutationObserver(() => (isChanging = true));
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  while (isChanging) {
    isChanging = false;
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) =>
      new IntersectionObserver((_, observer) => resolve(observer.disconnect())).observe(
        document.body,
      ),
    );
    await new Promise(requestAnimationFrame);
  }
  changes.disconnect();
  const faults = [];
  const boxOf = (element) => element.getBoundingClientRect();
  const nameOf = (element) =>
    `"${element.getAttribute('aria-label') ?? element.textContent.slice(0, 30)}"`;
  const shown = (selector, root = document) =>
    [...root.querySelectorAll(selector)].filter(
      (element) =>
        element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
        boxOf(element).width > 0,
    );
  const overlap = (a, b, slackX, slackY) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > slackX &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slackY;
  const holds = (outer, inner) =>
    inner.left > outer.left - 1 &&
    inner.right < outer.right + 1 &&
    inner.top > outer.top - 1 &&
    inner.bottom < outer.bottom + 1;

  let drawnTexts = 0;
  for (const picture of shown('svg.picture, .figures svg[role=img]')) {
    const frame = boxOf(picture);
    const canvas = picture.closest('.canvas');
    const goesOn =
      picture.dataset.more ||
      canvas?.scrollWidth > canvas?.clientWidth ||
      canvas?.scrollHeight > canvas?.clientHeight;
    if (goesOn && isWhole) faults.push('the drawing is cropped');
    if (canvas && frame.height > innerHeight + 1)
      faults.push('the drawing is taller than the screen');
    const stage = boxOf(picture.closest('.stage, figure, .figures'));
    if (isWhole && !holds(stage, frame)) faults.push('the drawing goes past its stage');
    const texts = shown('text', picture).map((text) => ({ text, box: boxOf(text) }));
    for (const [at, { text, box }] of texts.entries()) {
      if (goesOn && !overlap(frame, box, 1, 1)) continue;
      drawnTexts++;
      const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
      if (size < leastText - 0.05) faults.push(`${nameOf(text)} is ${size.toFixed(1)} px`);
      if (!holds(frame, box)) faults.push(`${nameOf(text)} is cut off`);
      const body = text.closest('.node, .disk')?.querySelector('.body, rect, circle');
      if (body && box.width > boxOf(body).width) faults.push(`${nameOf(text)} overflows its box`);
      // A line's box is taller than its letters.
      for (const other of texts.slice(0, at))
        if (overlap(box, other.box, 0.5, size / 4))
          faults.push(`${nameOf(text)} overlaps ${nameOf(other.text)}`);
    }
  }
  // No edge may run through the label of another.
  for (const label of shown('.weight, .label')) {
    const box = boxOf(label.querySelector('text'));
    const lines = shown('.edge .line, .wire:not(.residual) .line').filter((line) => {
      if (!overlap(box, boxOf(line), -1, -1)) return false;
      const toScreen = line.getScreenCTM();
      const length = line.getTotalLength();
      for (let along = 0; along < length; along += 3) {
        const { x, y } = DOMPoint.fromPoint(line.getPointAtLength(along)).matrixTransform(toScreen);
        if (
          x > box.left &&
          x < box.right &&
          y > box.top + box.height / 5 &&
          y < box.bottom - box.height / 5
        )
          return true;
      }
      return false;
    });
    if (lines.length > 1) faults.push(`${nameOf(label.querySelector('text'))} is on a crossing`);
  }
  for (const element of shown('main *:not(svg *, sup, sup *, .codicon)')) {
    if (![...element.childNodes].some((node) => node instanceof Text && node.data.trim())) continue;
    const size = parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom;
    if (size < leastText - 0.05) faults.push(`${nameOf(element)} is ${size.toFixed(1)} px`);
  }
  for (const text of shown('.pseudocode li, .panel > .remark')) {
    const frame = boxOf(text.closest('.pseudocode, .panel'));
    if (overlap(frame, boxOf(text), 1, 1) && !holds(frame, boxOf(text)))
      faults.push(`${nameOf(text)} is cut off`);
  }
  const line = document.querySelector('[aria-current=step]');
  if (line && !holds(boxOf(line.closest('.pseudocode')), boxOf(line)))
    faults.push('the current line is out of view');
  if (drawnTexts + shown('.wiring').length === 0) faults.push('nothing is drawn');
  for (const findings of isWhole && !scrollsFindings ? shown('.findings') : [])
    if (findings.scrollHeight > findings.clientHeight + 1) faults.push('the findings are cut off');

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push('the page scrolls sideways');
  for (const part of shown('.stage, .tools, .console, .heading, .data, .data:has(.chips) *')) {
    const isCut = part.scrollWidth > part.clientWidth + 1;
    const isTooTall =
      part.matches('.tools, .data:has(.chips)') && part.scrollHeight > part.clientHeight + 1;
    if ((isCut && part.clientWidth > 0) || isTooTall) faults.push(`.${part.className} is cut off`);
  }
  const blocks = shown('.canvas, .legend, .pseudocode, .data, .tools, .chains, .sections');
  for (const [at, block] of blocks.entries())
    for (const other of blocks.slice(0, at))
      if (overlap(boxOf(block), boxOf(other), 1, 1))
        faults.push(`.${block.className} overlaps .${other.className}`);
  for (const control of shown('.console button'))
    if (boxOf(control).bottom > innerHeight + 1)
      faults.push(`${nameOf(control)} is below the screen`);

  if (hasTouch) {
    for (const target of shown(
      'button, select, input:not([type=checkbox]), .check, .target, .slot, .row[role]',
    )) {
      const { width, height } = boxOf(target);
      // Twelve holes side by side cannot each have 44 px of a phone. 24 px is the least that WCAG 2.2 allows.
      const least = target.closest('svg') ? 24 : 44;
      if (Math.min(width, height) < least - 0.1)
        faults.push(`${nameOf(target)} is ${width} by ${height}`);
    }
    for (const field of shown('input[type=text], input[type=search], select'))
      if (parseFloat(getComputedStyle(field).fontSize) < 16)
        faults.push(`${nameOf(field)} has small type`);
    const hint = /Click|\bAlt\b|arrows/.exec(document.querySelector('.console')?.textContent);
    if (hint) faults.push(`a hint says "${hint}"`);
  }

  const scrolled = [...document.querySelectorAll('html, main, .stage, .list, .findings')].map(
    (each) => [each, each.scrollTop],
  );
  for (const control of shown(':is(button, select, input):not(.list *)')) {
    control.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = boxOf(control);
    if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
      faults.push(`${nameOf(control)} cannot be reached`);
  }
  for (const [element, top] of scrolled) element.scrollTop = top;
  return faults;
}
