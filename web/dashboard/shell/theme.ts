import { createStore } from "../kit/store.js";

export const theme = createStore(localStorage.getItem("theme") ?? "system");
document.documentElement.dataset.theme = theme.get();

export function chooseTheme(name: string): void {
  theme.set(name);
  localStorage.setItem("theme", name);
  document.documentElement.dataset.theme = name;
}
