// Whether the studio is light or dark. Until it is switched, it follows the system.
const root = document.documentElement;

export function restoreScheme() {
  const scheme = localStorage.getItem("theme");
  if (scheme) root.dataset.theme = scheme;
}

export function switchScheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}
