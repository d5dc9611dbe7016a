import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { List } from "@/lib/model/paging";
import { Pagination } from "./pagination";
import { Loaded } from "./states";
import { Table, type TableProps } from "./table";

interface PagedTableProps<Row> extends Omit<TableProps<Row>, "rows" | "rowKey"> {
  query: UseQueryResult<List<Row>>;
  empty: ReactNode;
  limit: number;
  offset: number;
  onPage: (changes: { offset: number }) => void;
}

/** One page of an API list, in whichever state it is: loading, failed, empty or full. */
export function PagedTable<Row extends { id: string | number }>(props: PagedTableProps<Row>): ReactNode {
  const { query, empty, limit, offset, onPage, ...table } = props;
  return (
    <Loaded query={query}>
      {({ items, total }) => (
        <>
          {total === 0 && empty}
          {items.length > 0 && <Table {...table} rows={items} rowKey={({ id }) => id} />}
          <Pagination total={total} limit={limit} offset={offset} onChange={(to) => onPage({ offset: to })} />
        </>
      )}
    </Loaded>
  );
}
