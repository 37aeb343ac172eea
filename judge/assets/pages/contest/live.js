// Keeps a page up to date. It asks for itself again, and swaps the parts marked data-live.
// Polling holds no connection open, so it works through any proxy and in any number of tabs.

(() => {
  'use strict';

  const PATIENCE = 10000;
  // A hidden tab asks less often, and only to show news in its title.
  const HIDDEN_SLOWDOWN = 4;
  const own = document.body.dataset;
  const address = () => own.address || location.pathname + location.search;
  const liveParts = (page) => [...page.querySelectorAll('[data-live]')];
  const served = new Map(liveParts(document).map((part) => [part.id, part.outerHTML]));
  let tag = '';
  let serverAhead = null;

  // The reports' script brings to life the replays that are in the page when it runs.
  function startReplays(part) {
    if (!part.querySelector('.player')) return;
    document.head.append(Object.assign(document.createElement('script'), { src: '/replay.js' }));
  }

  function swap(old, fresh) {
    const places = [...old.querySelectorAll('.scroll')].map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
    served.set(fresh.id, fresh.outerHTML);
    old.replaceChildren(...fresh.childNodes);
    startReplays(old);
    old.querySelectorAll('.scroll').forEach((box, index) => box.scrollTo(...places[index] ?? [0, 0]));
  }

  // Gives false if a part had to wait for its writer.
  function update(page) {
    const pairs = liveParts(page).map((fresh) => [document.getElementById(fresh.id), fresh]);
    const changed = pairs.filter(([old, fresh]) => old && served.get(fresh.id) !== fresh.outerHTML);
    const free = changed.filter(([old]) => !old.querySelector('textarea:focus, form[inert]'));
    free.forEach(([old, fresh]) => swap(old, fresh));
    if (free.length) document.dispatchEvent(new Event('refreshed'));
    return free.length === changed.length;
  }

  async function askForNews() {
    const asked = address();
    const headers = tag ? { 'If-None-Match': tag } : {};
    const response = await fetch(asked, { headers, signal: AbortSignal.timeout(PATIENCE) });
    if (response.status >= 500) throw new Error(response.statusText);
    serverAhead = Number(response.headers.get('Server-Time')) - Date.now();
    if (response.status === 304) return;
    // A download that was refused has become available.
    if (!response.headers.get('Content-Type').startsWith('text/html')) return location.replace('/');
    const page = new DOMParser().parseFromString(await response.text(), 'text/html');
    if (asked !== address()) return;
    const fresh = page.body.dataset;
    const lapsed = document.getElementById('lapsed');
    lapsed.hidden = !own.reader || Boolean(fresh.reader);
    lapsed.querySelector('a').search = new URLSearchParams({ next: location.pathname + location.search });
    tag = '';
    if (!lapsed.hidden && !document.querySelector('.board')) return;
    const isSending = document.querySelector('form[inert]');
    if (lapsed.hidden && !isSending && (fresh.reader !== own.reader || fresh.view !== own.view)) return location.reload();
    if (fresh.stage !== own.stage) document.getElementById('stage').replaceChildren(dismissible(fresh.stage, 'fair'));
    Object.assign(own, { stage: fresh.stage, poll: fresh.poll });
    document.title = [/^\(\d+\) /.exec(page.title)?.[0], document.title.replace(/^\(\d+\) /, '')].join('');
    if (update(page)) tag = response.headers.get('ETag');
    countDown();
  }

  async function refresh() {
    document.getElementById('offline').hidden = await askForNews().then(() => true, () => false);
  }

  async function follow() {
    for (;;) {
      if (!document.hidden || own.reader) await refresh();
      // The spread keeps a room of screens from asking in step.
      await pause(own.poll * (600 + 400 * Math.random()) * (document.hidden ? HIDDEN_SLOWDOWN : 1));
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

  document.addEventListener('stale', refresh);
  document.addEventListener('visibilitychange', () => document.hidden || refresh());
  setInterval(countDown, 250);
  startReplays(document);
  follow();
})();
