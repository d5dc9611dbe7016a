import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { SearchBox } from "@/components/ui/search-box";
import { formatTime } from "@/lib/client/format";
import type { JobDetail } from "@/lib/model/job";

export function JobLog({ job: { id, log } }: { job: JobDetail }): ReactNode {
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
      title="Log"
      description="Times are in UTC."
      actions={
        <>
          <SearchBox label="Filter the log" className="w-44" value={wanted} onChange={setWanted} />
          <Button onClick={download}>
            <Download /> Download
          </Button>
        </>
      }
    >
      <CodeBlock>
        {shown.map(({ at, message }) => `${formatTime(at)}  ${message}`).join("\n") || "No line matches."}
      </CodeBlock>
    </Card>
  );
}
