import { useSearchParams } from 'react-router';

/** A list's filters and page. They live in the address, so that a view can be bookmarked and returned to. */
export function useUrlFilters<Filter extends string>(names: readonly Filter[]) {
  const [params, setParams] = useSearchParams();
  const get = (name: Filter) => params.get(name) ?? '';

  function change(name: Filter | 'page', value: string) {
    // From the window, not the last render: a delayed search must not undo a filter chosen meanwhile.
    const next = new URLSearchParams(window.location.search);
    next.delete('page');
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: name === 'search' });
  }

  return {
    get,
    set: (name: Filter, value: string) => change(name, value),
    any: names.some(get),
    clear: () => setParams({}),
    page: Math.max(1, Number.parseInt(params.get('page') ?? '', 10) || 1),
    setPage: (page: number) => change('page', page > 1 ? String(page) : ''),
  };
}

export type UrlFilters<Filter extends string> = ReturnType<typeof useUrlFilters<Filter>>;
