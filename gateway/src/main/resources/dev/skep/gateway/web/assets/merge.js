// Brings the live parts of the page up to date without disturbing its reader. A node that is still
// wanted stays, and so do its focus, its selection and its scroll position.

const BUTTON = 'button[data-post]';

/** Where the mouse is, or null while it is outside the page. */
let pointer = null;

/** A button that has slid under a resting pointer. It is hidden until the pointer moves. */
let intruder = null;

function notePointer(event) {
  if (pointer?.x !== event.clientX || pointer?.y !== event.clientY) {
    pointer = event.pointerType === 'touch' ? null : {x: event.clientX, y: event.clientY};
    showIntruder();
  }
}

document.addEventListener('pointerover', notePointer);
document.addEventListener('pointermove', notePointer);
document.documentElement.addEventListener('pointerleave', () => {
  pointer = null;
  showIntruder();
});

function showIntruder() {
  intruder?.classList.remove('intruder');
  intruder = null;
}

function underPointer(selector) {
  return pointer && document.elementFromPoint(pointer.x, pointer.y)?.closest(selector);
}

function isSelected(node) {
  const selection = getSelection();
  return !selection.isCollapsed && selection.containsNode(node, true);
}

function rowOf(page, key) {
  return page.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

function update(node, fresh, page) {
  if (node.isEqualNode(fresh)) {
    return;
  }
  if (node.nodeName !== fresh.nodeName || node.dataset?.post !== fresh.dataset?.post) {
    if (!isSelected(node)) {
      node.replaceWith(fresh.cloneNode(true));
    }
  } else if (node.nodeType !== Node.ELEMENT_NODE) {
    if (!isSelected(node)) {
      node.nodeValue = fresh.nodeValue;
    }
  } else {
    updateAttributes(node, fresh);
    const isList = [node, fresh].some(part => part.querySelector(':scope > [data-key]'));
    (isList ? updateRows : updateChildren)(node, fresh, page);
  }
}

function updateAttributes(node, fresh) {
  node.getAttributeNames().filter(name => !fresh.hasAttribute(name)).forEach(name => node.removeAttribute(name));
  for (const {name, value} of fresh.attributes) {
    if (node.getAttribute(name) !== value) {
      node.setAttribute(name, value);
    }
  }
}

function updateChildren(node, fresh, page) {
  const children = [...node.childNodes];
  children.slice(fresh.childNodes.length).filter(child => !isSelected(child)).forEach(child => child.remove());
  fresh.childNodes.forEach((child, index) =>
    index < children.length ? update(children[index], child, page) : node.append(child.cloneNode(true)));
}

/**
 * Matches rows by their keys. While the pointer is on one of a list's buttons, or some of its text
 * is selected, its rows keep their places and new ones go to its end.
 */
function updateRows(list, fresh, page) {
  const isHeld = list.contains(underPointer('td.action')) || list.matches(':active') || isSelected(list);
  const keyOf = row => row.dataset.key ?? '';
  const wanted = new Map([...fresh.children].map(row => [keyOf(row), row]));
  const present = new Map();
  for (const row of [...list.children]) {
    const key = keyOf(row);
    if (wanted.has(key) || (isHeld && key)) {
      present.set(key, row);
      updateRow(row, wanted.get(key) ?? rowOf(page, key), page);
    } else {
      row.remove();
    }
  }
  let place = isHeld ? null : list.firstElementChild;
  for (const [key, freshRow] of wanted) {
    const row = present.get(key);
    if (row && row === place) {
      place = place.nextElementSibling;
    } else if (!isHeld || (!row && (key || !present.size))) {
      list.insertBefore(row ?? freshRow.cloneNode(true), place);
    }
  }
}

/** A row that is held after the server has dropped it is greyed, and has no button. */
function updateRow(row, fresh, page) {
  if (fresh) {
    update(row, fresh, page);
  } else {
    row.classList.add('gone');
    row.querySelector(BUTTON)?.remove();
  }
}

/** Returns the action that gives the focus back, if its element is moved or removed meanwhile. */
function rememberFocus() {
  const focused = document.activeElement;
  const key = focused.closest('[data-key]')?.dataset.key;
  const part = focused.closest('[data-live]');
  return () => {
    if (part && document.activeElement === document.body) {
      const heir = focused.isConnected ? focused : key && rowOf(document, key)?.querySelector('a');
      (heir || document.querySelector('main')).focus({preventScroll: true});
    }
  };
}

/** Returns false, and changes nothing, if the fresh page is not a version of this one. */
export function merge(page) {
  const parts = [...document.querySelectorAll('[data-live]')];
  if (!parts.every(part => page.getElementById(part.id))) {
    return false;
  }
  const aimedAt = underPointer(BUTTON)?.dataset.post;
  const restoreFocus = rememberFocus();
  showIntruder();
  parts.forEach(part => update(part, page.getElementById(part.id), page));
  restoreFocus();
  const button = underPointer(BUTTON);
  if (button && button.dataset.post !== aimedAt && button !== document.activeElement) {
    intruder = button;
    intruder.classList.add('intruder');
  }
  return true;
}
