// Filters a board by the roster's columns. The choice is in the address, so it survives a reload.

(() => {
  'use strict';

  function filter() {
    const query = new URLSearchParams(location.search);
    const selects = [...document.querySelectorAll('[data-filter]')];
    for (const select of selects) select.value = query.get(select.name) ?? '';
    for (const row of document.querySelectorAll('.board tbody tr')) {
      const details = row.querySelectorAll('th span');
      row.hidden = selects.some(({ value, dataset }) => value && details[dataset.filter].textContent !== value);
    }
  }

  document.addEventListener('change', ({ target }) => {
    if (!target.matches('[data-filter]')) return;
    const address = new URL(location);
    if (target.value) address.searchParams.set(target.name, target.value);
    else address.searchParams.delete(target.name);
    history.replaceState(null, '', address);
    filter();
  });
  document.addEventListener('refreshed', filter);
  filter();
})();
