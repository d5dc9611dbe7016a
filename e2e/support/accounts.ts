export const ADMIN = { email: "admin@example.org", password: "a long test password" };
