import { useMutation, type UseMutationResult, useQueryClient } from "@tanstack/react-query";

/** A change made through the API. Whatever the page shows is read again before it counts as done. */
export function useAction<Input = void, Reply = unknown>(
  send: (input: Input) => Promise<Reply>,
  handlers: { onSuccess?: (reply: Reply, input: Input) => void; onError?: (error: Error) => void } = {},
): UseMutationResult<Reply, Error, Input> {
  const client = useQueryClient();
  return useMutation({ mutationFn: send, onSettled: () => client.invalidateQueries(), ...handlers });
}
