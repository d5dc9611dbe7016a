const LONGEST_NAME = 95;

/** The name that CKAN gives a title in its URLs. It is empty for a title with no Latin letters. */
export function ckanName(title: string): string {
  return title
    .normalize("NFD")
    .toLowerCase()
    .replace(/[ .:/]/g, "-")
    .replace(/[^\w-]/g, "")
    .replace(/-{2,}/g, "-")
    .replace(/^-|-$/g, "")
    .slice(0, LONGEST_NAME);
}
