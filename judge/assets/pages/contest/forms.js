// Sends forms without leaving the page, and keeps what is typed until it has arrived.

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function dismissible(message, tone) {
  const note = Object.assign(document.createElement('div'), { className: `callout dismissible ${tone}`, role: 'alert' });
  const button = Object.assign(document.createElement('button'), { type: 'button', textContent: '×', ariaLabel: 'Dismiss' });
  button.addEventListener('click', () => note.remove());
  note.append(Object.assign(document.createElement('p'), { textContent: message }), button);
  return note;
}

(() => {
  'use strict';

  const ATTEMPTS = 3;
  const PATIENCE = 70000;
  const DRAFTED = '[data-send] textarea, #submit select';

  // A tab's own storage, which ends with the tab. A browser may forbid it, or it may be full.
  const memory = new Map();
  const nameOf = (form, field) => [document.body.dataset.reader, location.pathname, form.getAttribute('action'), field].join(' ');
  function recall(name) {
    try { return memory.get(name) ?? sessionStorage.getItem(name); } catch { return null; }
  }
  function keep(name, value) {
    memory.set(name, value);
    try {
      if (value === null) sessionStorage.removeItem(name);
      else sessionStorage.setItem(name, value);
    } catch { /* It is then kept until the page is left. */ }
  }

  function restoreDrafts() {
    for (const field of document.querySelectorAll(DRAFTED)) {
      const draft = recall(nameOf(field.form, field.name));
      const isOffered = field.options ? [...field.options].some(({ value }) => value === draft) : true;
      if (!draft || !isOffered || field === document.activeElement) continue;
      field.value = draft;
      if (!field.options && !field.form.elements.file?.value) field.closest('details')?.setAttribute('open', '');
    }
  }

  // Of a file and pasted code, the later one is meant.
  function noteEdit({ target: field, type }) {
    if (field.matches(DRAFTED)) keep(nameOf(field.form, field.name), field.value);
    if (field.name === 'source' && type === 'input') field.form.elements.file.value = '';
    if (field.name === 'file' && field.value) field.form.elements.source?.closest('details').removeAttribute('open');
  }

  function complain(form, message) {
    form.querySelector('[role=alert]')?.remove();
    form.appendChild(dismissible(message, 'bad')).scrollIntoView({ block: 'nearest' });
  }

  async function post(form, fields) {
    const body = form.enctype === 'multipart/form-data' ? fields : new URLSearchParams(fields);
    const attempts = 'repeatable' in form.dataset ? ATTEMPTS : 1;
    for (let attempt = 1; ; attempt++) {
      const signal = AbortSignal.timeout(PATIENCE);
      const request = { method: 'POST', headers: { Accept: 'application/json' }, body, signal };
      const response = await fetch(form.getAttribute('action'), request).catch(() => null);
      const isLost = !response || [502, 504].includes(response.status);
      if (!isLost) return response;
      if (attempt === attempts) return null;
      await pause(1000 * attempt);
    }
  }

  // Gives why it was not taken, or else goes on to the next page.
  async function send(form, fields) {
    const files = fields.getAll('file').filter((file) => file.name);
    const unreadable = () => 'The file has changed since you chose it. Choose it again.';
    const stale = await Promise.all(files.map((file) => file.slice(0, 1).arrayBuffer())).then(() => null, unreadable);
    if (stale) return stale;
    if (files.length) fields.delete('source');
    // The server takes the same content under the same key only once.
    const key = nameOf(form, 'key');
    if ('repeatable' in form.dataset) {
      keep(key, recall(key) ?? crypto.getRandomValues(new Uint32Array(4)).join('-'));
      fields.set('key', recall(key));
    }
    const response = await post(form, fields);
    if (!response) {
      return fields.has('key')
        ? 'The server did not answer. Send it again: if it has arrived, it will not count twice.'
        : 'The server did not answer. Reload the page to see whether this has arrived.';
    }
    if (!response.ok) return (await response.json().catch(() => ({}))).error ?? `The server refused this (${response.status}).`;
    keep(key, null);
    // Code stays, to be mended and sent again.
    if (!fields.has('key')) form.querySelectorAll('textarea').forEach((field) => keep(nameOf(form, field.name), null));
    location.assign(response.url);
    return null;
  }

  async function sendQuietly(form, button) {
    await post(form, new FormData(form, button));
    document.dispatchEvent(new Event('stale'));
  }

  document.addEventListener('submit', async (event) => {
    const { target: form, submitter } = event;
    const question = submitter?.dataset.confirm;
    if (form.inert || (question && !confirm(question))) return event.preventDefault();
    if (!form.matches('[data-send], [data-quiet]')) return;
    event.preventDefault();
    if ('quiet' in form.dataset) return sendQuietly(form, submitter);
    const fields = new FormData(form, submitter);
    form.inert = true;
    const refusal = await send(form, fields);
    if (!refusal) return;
    form.inert = false;
    complain(form, refusal);
  });

  function markSeen() {
    if (!document.hidden) document.querySelectorAll('[data-on-sight]').forEach((form) => sendQuietly(form));
  }

  // A slip's QR code carries the token. It is not sent unasked, as a link may be a rival's.
  function takeToken() {
    const field = document.querySelector('[name=token]');
    if (!field || location.pathname !== '/sign-in' || !location.hash) return;
    field.value = location.hash.slice(1);
    history.replaceState(null, '', location.pathname);
  }

  for (const edit of ['input', 'change']) document.addEventListener(edit, noteEdit);
  addEventListener('hashchange', takeToken);
  addEventListener('pageshow', () => [...document.forms].forEach((form) => { form.inert = false; }));
  document.addEventListener('visibilitychange', markSeen);
  for (const follow of [restoreDrafts, markSeen]) document.addEventListener('refreshed', follow);
  [restoreDrafts, markSeen, takeToken].forEach((begin) => begin());
})();
