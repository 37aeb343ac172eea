
// Sorts and filters the teacher's table. The address holds the choice, so Back and reload keep it.
(() => {
  'use strict';
  const table = document.querySelector('#students');
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  const search = document.querySelector('#search');
  const noted = document.querySelector('#noted');
  const inOrder = new Intl.Collator(undefined, { numeric: true });
  const sameLetter = new Intl.Collator('en', { sensitivity: 'base' });
  const LETTERS = [...'abcdefghijklmnopqrstuvwxyz', 'ss', 'ae', 'oe'];

  // Łukasz as lukasz, and O'Neil as oneil.
  const plainLetter = (letter) => LETTERS.find((plain) => sameLetter.compare(plain, letter) === 0) ?? letter;
  const plain = (text) => text.toLowerCase().normalize('NFD').replace(/[\p{M}'’]/gu, '')
    .replace(/ı/g, 'i').replace(/[^\0-\x7f]/gu, plainLetter);
  const texts = new Map(rows.map((row) => [row, plain([...row.cells].map((cell) => cell.textContent).join(' '))]));

  // A missing score sorts below zero.
  const score = (text) => (Number.isNaN(parseFloat(text)) ? -1 : parseFloat(text));

  function sort(column, sign) {
    const heading = headings[column];
    headings.forEach((other) => other.setAttribute('aria-sort', 'none'));
    if (!heading) return;
    const compare = heading.matches('.number') ? (a, b) => score(a) - score(b) : inOrder.compare;
    const text = (row) => row.cells[column].textContent;
    table.tBodies[0].append(...rows.toSorted((a, b) => sign * compare(text(a), text(b))));
    heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
  }

  function filter() {
    const words = plain(search.value).split(/[\s,]+/).filter(Boolean);
    for (const row of rows) {
      row.hidden = (noted.checked && !row.matches('.noted')) || !words.every((word) => texts.get(row).includes(word));
    }
    const isFiltered = noted.checked || words.length > 0;
    const shown = rows.filter((row) => !row.hidden).length;
    document.querySelector('#shown').textContent = isFiltered ? `${shown} of ${rows.length} shown` : '';
    document.querySelector('.whole-class').hidden = isFiltered;
  }

  const chosen = () => new URLSearchParams(location.hash.slice(1));

  function remember(changes) {
    const all = Object.entries({ ...Object.fromEntries(chosen()), ...changes });
    history.replaceState(null, '', `#${new URLSearchParams(all.filter(([, value]) => value))}`);
  }

  function restore() {
    const choice = chosen();
    search.value = choice.get('find') ?? '';
    noted.checked = choice.has('noted');
    sort(choice.get('sort'), choice.has('down') ? -1 : 1);
    filter();
  }

  for (const heading of headings) {
    heading.querySelector('button').addEventListener('click', () => {
      remember({ sort: String(heading.cellIndex), down: heading.getAttribute('aria-sort') === 'ascending' });
      restore();
    });
  }
  document.querySelector('.filters').addEventListener('input', () => {
    remember({ find: search.value, noted: noted.checked });
    filter();
  });
  document.querySelector('.filters').hidden = false;
  restore();
  // A browser puts back the fields' values only after this script has run.
  addEventListener('pageshow', restore);
  addEventListener('hashchange', restore);
})();
