
// Sorts and filters the teacher's table.
(() => {
  'use strict';
  const table = document.querySelector('#students');
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  const collator = new Intl.Collator(undefined, { numeric: true });

  // A missing score sorts below zero.
  const score = (text) => (Number.isNaN(Number(text)) ? -1 : Number(text));

  function sortBy(heading) {
    const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
    const compare = heading.matches('.number') ? (a, b) => score(a) - score(b) : collator.compare;
    const text = (row) => row.cells[heading.cellIndex].textContent;
    table.tBodies[0].append(...[...rows].sort((a, b) => sign * compare(text(a), text(b))));
    headings.forEach((other) => other.setAttribute('aria-sort', 'none'));
    heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
  }

  const search = document.querySelector('#search');
  const noted = document.querySelector('#noted');
  const unaccented = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

  function filter() {
    const wanted = unaccented(search.value.trim());
    for (const row of rows) {
      const lacksNote = noted.checked && !row.querySelector('.note');
      row.hidden = lacksNote || !unaccented(row.textContent).includes(wanted);
    }
    const shown = rows.filter((row) => !row.hidden).length;
    document.querySelector('#shown').textContent = shown < rows.length ? `${shown} of ${rows.length} shown` : '';
  }

  for (const heading of headings) {
    heading.querySelector('button').addEventListener('click', () => sortBy(heading));
  }
  document.querySelector('.filters').addEventListener('input', filter);
  document.querySelector('.filters').hidden = false;
})();
