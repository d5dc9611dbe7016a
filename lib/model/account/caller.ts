/** Whose request this is. */
export interface Caller {
  /** A signed-in person, whatever their tokens and addresses; otherwise an address. */
  client: string;
  /** Aborts when the caller has gone. */
  signal?: AbortSignal;
}
