// Returns the type and box of each component in view. Runs in the rendered page.
(selectors) => {
  const LARGEST_ICON = 56, LEAST_HEADING = 19;
  const WHOLE = ["switch", "slider", "icon", "image"];
  const NEEDS_PAINT = ["button", "text_input", "text_area", "dropdown", "card"];
  const ruler = document.createElement("canvas").getContext("2d");
  const edges = (r) => [r.left, r.top, r.right, r.bottom];
  const boxOf = (element) => edges(element.getBoundingClientRect());
  const union = (boxes) => [0, 1, 2, 3].map((k) => Math[k < 2 ? "min" : "max"](...boxes.map((b) => b[k])));
  const meet = (a, b) => a.map((value, k) => Math[k < 2 ? "max" : "min"](value, b[k]));
  const area = (b) => Math.max(b[2] - b[0], 0) * Math.max(b[3] - b[1], 0);
  const middle = (b) => [(b[0] + b[2]) / 2, (b[1] + b[3]) / 2];
  const square = ([x, y], side) => [x - side / 2, y - side / 2, x + side / 2, y + side / 2];
  const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);
  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const isClear = (color) => /^rgba.*, 0\)$/.test(color);
  const view = [0, 0, innerWidth, innerHeight];
  const found = [], wholes = new Set();

  function add(type, box, element) {
    let seen = meet(box, view);
    for (let outer = element.parentElement; outer && outer !== document.body; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      if (style.overflowX !== "visible") seen = meet(seen, boxOf(outer));
      if (style.position === "fixed") break;
    }
    if (area(seen) < 12 || (area(seen) < 0.4 * area(box) && seen[3] - seen[1] < 40)) return;
    // Only its own parts may cover it, or for a small thing a sibling, such as a field's label.
    const own = seen[3] - seen[1] < LARGEST_ICON ? element.parentElement : element;
    if (own.contains(document.elementFromPoint(...middle(seen)))) found.push({ type, box: seen });
  }

  function isPainted(element) {
    const style = getComputedStyle(element);
    const isOutlined = parseFloat(style.borderBottomWidth) > 0 && !isClear(style.borderBottomColor);
    return isOutlined || !isClear(style.backgroundColor) || style.backgroundImage !== "none" || style.boxShadow !== "none";
  }

  function isGlyph(element) {
    const style = getComputedStyle(element), before = getComputedStyle(element, "::before");
    if (/icon/i.test(style.fontFamily) && element.textContent.trim()) return true;
    return /^"[\ue000-\uf8ff]"$/.test(before.content) && !element.textContent.trim();
  }

  function typeOf(element, box) {
    const named = Object.keys(selectors).find((type) => element.matches(selectors[type]));
    if (named) return NEEDS_PAINT.includes(named) && !isPainted(element) ? "" : named;
    const side = Math.max(box[2] - box[0], box[3] - box[1]);
    if (element.matches("svg")) return side > LARGEST_ICON ? "image" : "icon";
    if (element.matches("img, canvas")) return "image";
    const style = getComputedStyle(element);
    if (style.maskImage !== "none" || isGlyph(element)) return "icon";
    if (!/^url/.test(style.backgroundImage)) return "";
    if (side <= LARGEST_ICON) return "icon";
    return element.textContent.trim() ? "background_image" : "image";
  }

  // A font's line box can be half as tall again as its letters.
  function lines(node) {
    const range = document.createRange(), half = sizeOf(node.parentElement) * 0.58;
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    return [...range.getClientRects()]
      .filter((r) => r.width > 1)
      .map((r) => [r.left, (r.top + r.bottom) / 2 - half, r.right, (r.top + r.bottom) / 2 + half]);
  }

  function* textNodes(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode, parent = node.parentElement;
      const isDrawn = wholes.has(parent) || parent.closest("option, textarea, svg");
      if (node.data.trim() && !isDrawn && isShown(parent)) yield node;
    }
  }

  // What a field shows is in no text node.
  function addValue(field, [left, top, right, bottom]) {
    const text = field.selectedOptions?.[0]?.text ?? (field.value || field.placeholder);
    const style = getComputedStyle(field), size = sizeOf(field);
    if (!text || (!field.value && isClear(getComputedStyle(field, "::placeholder").color))) return;
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const padding = parseFloat(style.paddingLeft) + 1, room = right - left - 2 * padding;
    const width = ruler.measureText(text).width, isArea = field.matches("textarea");
    const pitch = parseFloat(style.lineHeight) || 1.2 * size;
    const x = field.matches("[type=submit], [type=button], [type=reset]") ? (left + right - width) / 2 : left + padding;
    const y = isArea ? top + parseFloat(style.paddingTop) + pitch / 2 : (top + bottom) / 2;
    const last = isArea ? y + pitch * Math.floor(width / room) : y;
    add("text", [x, y - size * 0.58, x + Math.min(width, room), Math.min(last + size * 0.58, bottom)], field);
  }

  // Libraries hide the real input, and draw a mark at the start of what holds it.
  function addChoice(input) {
    if (input.closest(".switch, .togglebutton, .weui-cell, .btn, .ui.toggle, .ui.slider")) return;
    const holder = input.closest(".form-check, .custom-control, .checkbox, label") ?? input;
    if (!isShown(holder)) return;
    const words = [...textNodes(holder)].flatMap(lines), whole = boxOf(holder);
    const drawn = square([whole[0] + 9, middle(words[0] ?? whole)[1]], 18);
    const mark = isShown(input) && area(boxOf(input)) > 50 ? boxOf(input) : drawn;
    add(input.type === "radio" ? "radio_button" : "checkbox", union([mark, ...words]), holder);
  }

  for (const element of document.body.querySelectorAll("*")) {
    if (element.matches("[type=checkbox], [type=radio]")) addChoice(element);
    let box = boxOf(element);
    if (element.ownerSVGElement || !area(meet(box, view)) || !isShown(element)) continue;
    const type = typeOf(element, box);
    if (WHOLE.includes(type)) wholes.add(element);
    if (type === "icon" && isGlyph(element)) box = square(middle(box), sizeOf(element) + 3);
    if (type === "divider") box = [box[0], box[1] - 3, box[2], box[3] + 3];
    if (type) add(type, box, element);
    if (element.matches("select, textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color])")) {
      addValue(element, box);
    }
  }

  // Runs of one block are one text, for as long as each starts where the last ended.
  const texts = [];
  for (const node of textNodes(document.body)) {
    let block = node.parentElement;
    while (getComputedStyle(block).display === "inline" && !isPainted(block)) block = block.parentElement;
    const boxes = lines(node), last = texts.at(-1), size = sizeOf(node.parentElement);
    if (!boxes.length) continue;
    const end = last?.block === block && last.boxes.at(-1);
    const follows = end && boxes[0][0] - end[2] < 0.7 * size && boxes[0][1] - end[3] < 0.7 * size;
    if (follows) last.boxes.push(...boxes);
    else texts.push({ block, boxes, size });
  }
  for (const { block, boxes, size } of texts) {
    const box = union(boxes), isHeading = block.matches("h1, h2, h3, h4, h5") && size >= LEAST_HEADING;
    add(isHeading ? "heading" : box[3] - box[1] > 1.8 * size ? "paragraph" : "text", box, block);
  }
  return found;
}
