// A board that fills the screen: it turns its own pages, or follows the reveal's keys.

(() => {
  'use strict';

  const PAGE_PAUSE = 8000;
  const MOVES = { ' ': 1, ArrowRight: 1, ArrowUp: 1, PageDown: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: -1, Backspace: -1 };
  const isReveal = document.body.dataset.view === 'reveal';
  const table = () => document.querySelector('.standings .scroll');

  function chooseView() {
    document.documentElement.classList.toggle('projector', isReveal || (location.hash === '#projector' && Boolean(table())));
  }

  function turnPage() {
    const box = location.hash === '#projector' && table();
    if (!box) return;
    const isAtEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
    box.scrollTo({ top: isAtEnd ? 0 : box.scrollTop + box.clientHeight * 0.75, behavior: 'smooth' });
  }

  function move(steps) {
    const shown = Number(document.getElementById('steps').dataset.step);
    const asked = Number(new URLSearchParams(location.search).get('step'));
    const isOver = !document.querySelector('[data-move="1"]');
    history.replaceState(null, '', `?step=${Math.max(0, (isOver ? Math.min(shown, asked) : asked) + steps)}`);
    document.dispatchEvent(new Event('stale'));
  }

  function showCurrent() {
    (document.querySelector('.current') ?? document.querySelector('.board tbody tr'))?.scrollIntoView({ block: 'center' });
  }

  addEventListener('hashchange', chooseView);
  setInterval(turnPage, PAGE_PAUSE);
  chooseView();
  if (!isReveal) return;
  document.addEventListener('keydown', (event) => {
    if (!MOVES[event.key] || event.altKey || event.target.matches('button')) return;
    event.preventDefault();
    if (!event.repeat) move(MOVES[event.key]);
  });
  document.addEventListener('click', (event) => {
    if (!event.target.dataset.move) return;
    event.preventDefault();
    move(Number(event.target.dataset.move));
  });
  document.addEventListener('refreshed', showCurrent);
  showCurrent();
})();
