/** When the focused element is removed, gives the focus to its nearest ancestor, so that Tab goes on from there. */
export function keepFocus(): void {
  let path: EventTarget[] = [];
  addEventListener("focusin", (event) => {
    path = event.composedPath();
  });
  new MutationObserver(() => {
    const nearest = path.find((each) => each instanceof HTMLElement && each.isConnected);
    if (document.activeElement !== document.body || nearest === path[0] || !(nearest instanceof HTMLElement)) return;
    nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
