export const audit = {
  notFound: "That entry does not exist.",
} as const;
