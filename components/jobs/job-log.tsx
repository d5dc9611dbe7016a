import { Download } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { SearchBox } from "@/components/ui/search-box";
import { useFormat } from "@/lib/client/format";
import type { JobDetail } from "@/lib/model/job/job";

export function JobLog({ job: { id, log } }: { job: JobDetail }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const [wanted, setWanted] = useState("");
  if (log.length === 0) return null;

  const shown = log.filter(({ message }) => message.toLowerCase().includes(wanted.toLowerCase()));

  function download(): void {
    const href = URL.createObjectURL(new Blob(log.map(({ at, message }) => `${at} ${message}\n`)));
    Object.assign(document.createElement("a"), { href, download: `job-${id}.log` }).click();
    URL.revokeObjectURL(href);
  }

  return (
    <Card
      title={t("staff.log")}
      description={t("jobs.log.description")}
      actions={
        <>
          <SearchBox label={t("jobs.log.filter")} className="w-44" value={wanted} onChange={setWanted} />
          <Button onClick={download}>
            <Download /> {t("common.download")}
          </Button>
        </>
      }
    >
      <CodeBlock>
        {shown.map(({ at, message }) => `${format.time(at)}  ${message}`).join("\n") || t("jobs.log.noMatch")}
      </CodeBlock>
    </Card>
  );
}
