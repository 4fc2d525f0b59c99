// Keeps the parts of a page that are marked data-live up to date, and sends its buttons' requests.
import {merge} from './merge.js';

const LEAST_PAUSE_MILLIS = 2000;
const LONGEST_PAUSE_MILLIS = 10000;

/** A long page is slow to make and to lay out, so it is asked for less often. */
const PAUSE_PER_MILLI_SPENT = 10;

/** A page that has not been refreshed for this long says so. */
const STALL_MILLIS = 4000;

/** A request that takes this long is given up, and made again. */
const TIMEOUT_MILLIS = 10000;

let lastRefresh = new Date();
let lastRequest = 0;

function tell(text) {
  const notice = document.getElementById('notice');
  if (notice.textContent !== text) {
    notice.textContent = text;
  }
}

function tellStale(reason) {
  tell(`This page is stale: it is from ${lastRefresh.toISOString().slice(11, 19)} UTC. ${reason}`);
}

/** Returns whether the page is now up to date. */
async function refresh() {
  const request = ++lastRequest;
  const silence = 'The server does not answer.';
  const stall = setTimeout(() => request === lastRequest && tellStale(silence), STALL_MILLIS);
  const reply = await send(location.pathname + location.search, {});
  clearTimeout(stall);
  if (request !== lastRequest) {
    return false;
  }
  if (!reply) {
    tellStale(silence);
  } else if (reply.status === 404) {
    tellStale('What it shows is no longer on the server.');
  } else if (reply.status === 401) {
    tellStale('Your login has expired; reload the page.');
  } else if (!reply.ok) {
    tellStale(`The server answers with status ${reply.status}.`);
  } else if (merge(new DOMParser().parseFromString(reply.text, 'text/html'))) {
    lastRefresh = new Date();
    tell('');
    return true;
  } else {
    tellStale('The server answers with another page; reload this one.');
  }
  return false;
}

/** Returns null if no whole answer comes in time. */
async function send(path, options) {
  try {
    const response = await fetch(location.origin + path, {...options, signal: AbortSignal.timeout(TIMEOUT_MILLIS)});
    return {ok: response.ok, status: response.status, text: await response.text()};
  } catch {
    return null;
  }
}

async function keepRefreshing() {
  const start = performance.now();
  let pause = 0;
  try {
    if (!document.hidden && await refresh()) {
      pause = Math.min(LONGEST_PAUSE_MILLIS, PAUSE_PER_MILLI_SPENT * (performance.now() - start));
    }
  } finally {
    setTimeout(keepRefreshing, Math.max(LEAST_PAUSE_MILLIS, pause));
  }
}

async function press({post, question, then}) {
  if (!confirm(question)) {
    return;
  }
  const reply = await send(post, {method: 'POST', headers: {'X-XSRF-Header': 'true'}});
  if (!reply || !(reply.ok || reply.status === 404)) {
    alert(reply ? reply.text : 'The server does not answer.');
  } else if (then) {
    location.assign(then);
  } else {
    await refresh();
  }
}

document.addEventListener('click', event => {
  const button = event.target.closest('button[data-post]');
  if (button) {
    press({...button.dataset});
  }
});

document.getElementById('filter')?.addEventListener('input', event => {
  const wanted = event.target.value.trim().toLowerCase();
  for (const row of document.querySelectorAll('.settings tr:not(.empty)')) {
    row.hidden = !row.textContent.toLowerCase().includes(wanted);
  }
});

if (document.querySelector('main:not([data-error])')) {
  document.addEventListener('visibilitychange', () => document.hidden || refresh());
  setTimeout(keepRefreshing, LEAST_PAUSE_MILLIS);
}
