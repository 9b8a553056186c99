/** Turns off all logging, that of libraries too: whatever they print may hold patient data. */
export function silenceConsole(target: object = console) {
  for (const [name, member] of Object.entries(target)) {
    // Unlike the logging methods, these hand something back that tools rely on.
    if (typeof member === 'function' && name !== 'createTask' && name !== 'context') {
      Reflect.set(target, name, () => undefined);
    }
  }
}
