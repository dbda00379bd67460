// Restyles, rewords and scrolls the open page, and waits until it is drawn.
([style, words, scrolled]) => {
  document.adoptedStyleSheets = [new CSSStyleSheet()];
  document.adoptedStyleSheets[0].replaceSync(style);
  const each = (selector, choices, change) =>
    document.querySelectorAll(selector).forEach((e, k) => change(e, choices[k % choices.length]));
  const reword = (element, text) => {
    const node = [...element.childNodes].findLast((n) => n.nodeType === 3 && n.data.trim());
    if (node && text) node.data = ` ${text}`;
  };
  each("input:is([type=text], [type=email], [type=search])", words.values, (e, v) => (e.value = v));
  each("[placeholder]", words.prompts, (e, v) => (e.placeholder = v));
  each("textarea", words.passages, (e, v) => (e.value = v));
  each(".btn, .ui.button, .uk-button, .weui-btn", words.actions, reword);
  each(".card-header, .card-header > strong, .nav-link, .sidebar .title", words.titles, reword);
  for (const icon of document.querySelectorAll(".la")) icon.className = icon.className.replace(/\bla\b/g, "fa");
  const scroller = document.querySelector("body > .page") ?? document.scrollingElement;
  scroller.scrollTop = scrolled * (scroller.scrollHeight - innerHeight);
  return document.fonts.ready.then(() => new Promise(requestAnimationFrame));
}
