import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";

const SECTIONS = { users: "Users", organisations: "Organisations", settings: "Settings", audit: "Audit log" };

export function AdminFrame({
  section,
  children,
}: {
  section: keyof typeof SECTIONS;
  children: ReactNode;
}): ReactNode {
  const tabs = Object.entries(SECTIONS).map(([value, label]) => ({ value, label, href: `/admin/${value}` }));
  return (
    <>
      <PageHeader title="Administration" />
      <Tabs label="Administration" tabs={tabs} value={section} className="-mt-3 mb-6" />
      {children}
    </>
  );
}
