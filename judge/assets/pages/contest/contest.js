// Keeps a page up to date. It asks for itself again, and swaps the parts marked data-live.
// Polling holds no connection open, so it works through any proxy and in any number of tabs.

(() => {
  'use strict';

  const PATIENCE = 10000;
  const SCROLL_PAUSE = 8000;
  const address = document.body.dataset.address || location.pathname + location.search;
  const liveParts = (page) => [...page.querySelectorAll('[data-live]')];
  const served = new Map(liveParts(document).map((part) => [part.id, part.outerHTML]));
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  let pollSeconds = Number(document.body.dataset.poll);
  let tag = '';
  let serverAhead = null;

  function isBeingWrittenIn(part) {
    const hasDraft = (field) => field.value !== field.defaultValue || field === document.activeElement;
    return [...part.querySelectorAll('form textarea')].some(hasDraft);
  }

  // The reports' script brings to life the replays that are in the page when it runs.
  function startReplays(part) {
    if (!part.querySelector('.player')) return;
    document.head.append(Object.assign(document.createElement('script'), { src: '/replay.js' }));
  }

  // Gives false if a part had to wait for its writer.
  function update(page) {
    let isComplete = true;
    for (const fresh of liveParts(page)) {
      const old = document.getElementById(fresh.id);
      if (!old || served.get(fresh.id) === fresh.outerHTML) continue;
      if (isBeingWrittenIn(old)) {
        isComplete = false;
      } else {
        served.set(fresh.id, fresh.outerHTML);
        old.replaceChildren(...fresh.childNodes);
        startReplays(old);
      }
    }
    return isComplete;
  }

  async function askForNews() {
    const headers = tag ? { 'If-None-Match': tag } : {};
    const response = await fetch(address, { headers, signal: AbortSignal.timeout(PATIENCE) });
    if (response.status >= 500) throw new Error(response.statusText);
    serverAhead = Number(response.headers.get('Server-Time')) - Date.now();
    if (response.status === 304) return;
    const page = new DOMParser().parseFromString(await response.text(), 'text/html');
    pollSeconds = Number(page.body.dataset.poll) || pollSeconds;
    tag = update(page) ? response.headers.get('ETag') : '';
    countDown();
  }

  async function follow() {
    for (;;) {
      if (!document.hidden) {
        const answered = await askForNews().then(() => true, () => false);
        document.getElementById('offline').hidden = answered;
      }
      // The spread keeps a room of screens from asking in step.
      await pause(pollSeconds * (600 + 400 * Math.random()));
    }
  }

  function countDown() {
    const time = document.querySelector('[data-countdown]');
    if (!time || serverAhead === null) return;
    const left = Math.max(0, Math.ceil((Date.parse(time.dateTime) - Date.now() - serverAhead) / 1000));
    const days = Math.floor(left / 86400);
    const clock = new Date(left * 1000).toISOString().slice(11, 19).replace(/^0/, '');
    time.textContent = `in ${days ? `${days} d ` : ''}${clock}`;
  }

  function complain(form, message) {
    const note = form.querySelector('[role=alert]') ?? form.appendChild(document.createElement('p'));
    Object.assign(note, { className: 'callout bad', textContent: message }).setAttribute('role', 'alert');
  }

  // Sent from here, a form that is refused keeps what was typed into it.
  async function send(form, button) {
    const fields = new FormData(form, button);
    const body = form.enctype === 'multipart/form-data' ? fields : new URLSearchParams(fields);
    form.inert = true;
    try {
      const headers = { Accept: 'application/json' };
      const response = await fetch(form.getAttribute('action'), { method: 'POST', headers, body });
      if (response.ok) return location.assign(response.url);
      const refusal = await response.json().catch(() => ({}));
      complain(form, refusal.error ?? `The server refused this (${response.status}).`);
    } catch {
      complain(form, 'This could not be sent. If you changed the file after choosing it, choose it again.');
    }
    form.inert = false;
  }

  document.addEventListener('submit', (event) => {
    const question = event.submitter?.dataset.confirm;
    if (question && !confirm(question)) return event.preventDefault();
    if (!('send' in event.target.dataset)) return;
    event.preventDefault();
    send(event.target, event.submitter);
  });

  function chooseView() {
    document.documentElement.classList.toggle('projector', location.hash === '#projector');
  }

  // A board that is taller than the screen is shown a screenful at a time.
  function turnPage() {
    if (location.hash !== '#projector') return;
    const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    scrollTo({ top: isAtEnd ? 0 : scrollY + innerHeight * 0.75, behavior: 'smooth' });
  }

  addEventListener('hashchange', chooseView);
  addEventListener('pageshow', () => [...document.forms].forEach((form) => { form.inert = false; }));
  setInterval(countDown, 250);
  setInterval(turnPage, SCROLL_PAUSE);
  chooseView();
  startReplays(document);
  follow();
})();
