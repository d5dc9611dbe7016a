/** Apart from the schemas, so that the sign-in pages can state it without loading zod. */
export const MIN_PASSWORD_LENGTH = 8;
