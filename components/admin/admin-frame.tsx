import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";

const SECTIONS = ["users", "organisations", "settings", "audit"] as const;

export function AdminFrame({
  section,
  children,
}: {
  section: (typeof SECTIONS)[number];
  children: ReactNode;
}): ReactNode {
  const t = useTranslations();
  const tabs = SECTIONS.map((value) => ({
    value,
    label: t(`admin.sections.${value}`),
    href: `/admin/${value}`,
  }));
  return (
    <>
      <PageHeader title={t("signedIn.administration")} />
      <Tabs label={t("signedIn.administration")} tabs={tabs} value={section} className="-mt-3 mb-6" />
      {children}
    </>
  );
}
