let leaving = false;

/** A real page load, so that no patient data stays in memory. */
export function reloadAtRoot() {
  leaving = true;
  // The browser may keep this page for its Back button.
  document.body.hidden = true;
  window.addEventListener('pageshow', () => window.location.reload());
  window.location.assign('/');
}

/** The end of a session is not up for discussion: no "leave this page?" may hold it up. */
export const sessionIsEnding = () => leaving;
