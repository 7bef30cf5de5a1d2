// Choices that outlast a visit. Where the browser forbids storage, they last for this one.

const chosen = new Map();

export function preference(name) {
  try {
    return chosen.get(name) ?? localStorage.getItem(`ricochet.${name}`);
  } catch {
    return null;
  }
}

export function prefer(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(`ricochet.${name}`, value);
  } catch {
    // `chosen` has it.
  }
}
