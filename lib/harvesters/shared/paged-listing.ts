import { message, type Message } from "../../messages/message";
import type { ListingEnd } from "../harvester";

/**
 * Judges a listing that pages by position. A deletion at the source shifts a live record out of view, so
 * the listing proves absence only if it was read in one go while its total stood still.
 */
export class PagedListing {
  #total: number | undefined;
  #doubt: Message | undefined;

  constructor(resumed: boolean) {
    if (resumed) this.doubt(message("harvesters.paging.resumedByPosition"));
  }

  get total(): number | undefined {
    return this.#total;
  }

  noteTotal(total: number | undefined): void {
    if (total === undefined) return;
    if (this.#total !== undefined && total !== this.#total) {
      this.doubt(message("harvesters.paging.totalMoved", { from: this.#total, to: total }));
    }
    this.#total = total;
  }

  doubt(reason: Message): void {
    this.#doubt ??= reason;
  }

  end(changesOnly: boolean): ListingEnd {
    if (this.#doubt) return { coverage: "unproven", reason: this.#doubt };
    return { coverage: changesOnly ? "changes" : "complete" };
  }
}

export function countOf(text: string | undefined): number | undefined {
  return text && /^\d+$/.test(text) ? Number(text) : undefined;
}

/** A server's clock. One that names no zone could be a day out, and is not used. */
export function clockOf(text: string | undefined): Date | undefined {
  const time = new Date(text && /(?:Z|[+-]\d\d:\d\d)$/.test(text) ? text : NaN);
  return Number.isNaN(time.getTime()) ? undefined : time;
}
