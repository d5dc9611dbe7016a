import { useMutation, type UseMutationResult, useQueryClient } from "@tanstack/react-query";
import { useRef } from "react";

/**
 * A change made through the API. Whatever the page shows is read again before it counts as done, and it cannot
 * be asked for again until then. A failure is reported at once.
 */
export function useAction<Input = void, Reply = unknown>(
  send: (input: Input) => Promise<Reply>,
  handlers: { onSuccess?: (reply: Reply, input: Input) => void; onError?: (error: Error) => void } = {},
): UseMutationResult<Reply, Error, Input> {
  const client = useQueryClient();
  // `isPending` reaches the button a moment later than a second click or Enter can.
  const isUnderWay = useRef(false);
  const mutation = useMutation({
    mutationFn: send,
    ...handlers,
    async onSettled(_reply, error) {
      const reading = client.invalidateQueries();
      if (!error) await reading;
      isUnderWay.current = false;
    },
  });
  return {
    ...mutation,
    mutate(...input) {
      if (isUnderWay.current) return;
      isUnderWay.current = true;
      mutation.mutate(...input);
    },
  };
}
