// Returns each visible component's type, box and words. Runs in the rendered page.
() => {
  const page = document.querySelector(".w-page");
  const overlay = page.querySelector(".w-scrim");
  const ruler = document.createElement("canvas").getContext("2d");
  const edges = (r) => [r.left, r.top, r.right, r.bottom];
  const union = (boxes) => [0, 1, 2, 3].map((k) => Math[k < 2 ? "min" : "max"](...boxes.map((b) => b[k])));
  const area = (b) => Math.max(b[2] - b[0], 0) * Math.max(b[3] - b[1], 0);
  const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);
  const found = [];

  function add(type, box, element, text = "") {
    if (overlay && !overlay.contains(element) && type !== "status_bar") return;
    let seen = box;
    for (let outer = element; outer !== document.body; outer = outer.parentElement) {
      if (getComputedStyle(outer).overflowX === "visible") continue;
      const limit = edges(outer.getBoundingClientRect());
      seen = seen.map((value, k) => Math[k < 2 ? "max" : "min"](value, limit[k]));
    }
    const isHolder = element.childElementCount > 1 && seen[3] - seen[1] > 40;
    if (area(seen) > area(box) * (isHolder ? 0 : 0.4)) {
      found.push({ type, box: seen, text: area(seen) > area(box) * 0.98 ? text : "" });
    }
  }

  // A font's line box can be half as tall again as its letters.
  function lines(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    const half = sizeOf(node.parentElement) * 0.58;
    return [...range.getClientRects()]
      .filter((r) => r.width > 1)
      .map((r) => [r.left, (r.top + r.bottom) / 2 - half, r.right, (r.top + r.bottom) / 2 + half]);
  }

  function textNodes(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) if (walker.currentNode.data.trim()) nodes.push(walker.currentNode);
    return nodes;
  }

  function content(element) {
    const marks = [...element.querySelectorAll("input, i, svg > g")].map((e) => edges(e.getBoundingClientRect()));
    return union([...marks, ...textNodes(element).flatMap(lines)].filter(area));
  }

  // What a field shows is in no text node.
  function addValue(field) {
    const text = field.value || field.placeholder;
    const style = getComputedStyle(field);
    const [left, top, right, bottom] = edges(field.getBoundingClientRect());
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const width = ruler.measureText(text).width;
    const size = sizeOf(field);
    const x = style.direction === "rtl"
      ? right - parseFloat(style.paddingRight) - 1 - width
      : left + parseFloat(style.paddingLeft) + 1;
    const y = field.tagName === "TEXTAREA" ? top + parseFloat(style.paddingTop) + size * 0.75 : (top + bottom) / 2;
    if (text) add("text", [x, y - size * 0.58, x + width, y + size * 0.58], field, text);
  }

  for (const element of page.querySelectorAll("[data-t]")) {
    const type = element.dataset.t;
    if (element.parentElement.closest("[data-whole]")) continue;
    let box = "fit" in element.dataset ? content(element) : edges(element.getBoundingClientRect());
    if (type === "icon") box = edges(element.firstChild.getBoundingClientRect()).map((v, k) => v + (k < 2 ? -2 : 2));
    if (type === "divider") box = [box[0], box[1] - 3, box[2], box[3] + 3];
    add(type, box, type === "divider" ? element.parentElement : element);
    if (["text_input", "text_area", "dropdown"].includes(type)) addValue(element);
  }
  for (const node of textNodes(page)) {
    const boxes = lines(node);
    const parent = node.parentElement;
    if (!boxes.length || parent.closest("[data-whole], option")) continue;
    const type = parent.dataset.as ?? (boxes.length > 1 ? "paragraph" : "text");
    add(type, union(boxes), parent, node.data.trim());
  }
  return found;
}
