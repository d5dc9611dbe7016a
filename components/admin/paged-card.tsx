"use client";

import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Pagination } from "@/components/ui/pagination";
import { Loaded } from "@/components/ui/states";
import { api, type Query } from "@/lib/client/api";
import type { List } from "@/lib/model/paging";

const LIMIT = 50;

/** Invalidate `["admin"]` after any change: users, organisations and the log all mention each other. */
export function useAdminList<Page>(path: string, filters: Query): UseQueryResult<Page> {
  return useQuery({
    queryKey: ["admin", path, filters],
    queryFn: ({ signal }) => api.get<Page>(path, { limit: LIMIT, ...filters }, signal),
    placeholderData: keepPreviousData,
  });
}

interface PagedCardProps<Item> {
  query: UseQueryResult<List<Item>>;
  offset: number;
  onPage: (change: { offset: number }) => void;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

export function PagedCard<Item>({ query, offset, onPage, empty, children }: PagedCardProps<Item>): ReactNode {
  return (
    <Card flush>
      <Loaded query={query}>
        {({ items, total }) =>
          total === 0 ? (
            empty
          ) : (
            <>
              {children(items)}
              <Pagination
                total={total}
                limit={LIMIT}
                offset={offset}
                onChange={(offset) => onPage({ offset })}
              />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
