import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { DescriptionList } from "@/components/ui/description-list";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { useSeen } from "@/lib/client/use-seen";
import type { HeldVersion, TableVersion, TableView } from "@/lib/model/table/table";
import { truncate } from "@/lib/model/text/clean-text";

interface Props {
  table: TableView;
  current: TableVersion;
  held: HeldVersion;
}

export function HeldNotice(props: Props): ReactNode {
  const t = useTranslations();
  const { current, held } = props;
  const [isAccepting, setAccepting] = useState(false);
  return (
    <>
      <Notice
        quiet
        tone="warning"
        title={held.reason}
        actions={
          <Button size="sm" onClick={() => setAccepting(true)}>
            {t("datastore.held.review")}
          </Button>
        }
      >
        {t.rich("datastore.held.tableKept", { time: () => <RelativeTime time={current.importedAt} /> })}{" "}
        {held.acceptedAfter && t("datastore.held.acceptedByItself")}
      </Notice>
      {isAccepting && <AcceptDialog {...props} onClose={() => setAccepting(false)} />}
    </>
  );
}

function AcceptDialog({ table, current, held, onClose }: Props & { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const seen = useSeen(table.etag);
  async function accept(): Promise<void> {
    await api.post("/tables/accept", { ids: [table.id] }, seen);
    toast(t("datastore.held.accepted", { title: table.title }));
  }

  return (
    <Confirm
      title={t("datastore.held.acceptQuestion", { title: table.title })}
      confirmLabel={t("datastore.held.acceptIt")}
      danger
      onConfirm={accept}
      onClose={onClose}
    >
      <DescriptionList
        items={[
          [t("datastore.held.tableNow"), <Shape key="current" version={current} />],
          [t("datastore.held.newVersion"), <Shape key="held" version={held} />],
        ]}
      />
      <p>{t("datastore.held.acceptEffect")}</p>
    </Confirm>
  );
}

function Shape({ version: { rows, columns } }: { version: TableVersion }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  return (
    <>
      {t("datastore.held.shape", { rows, columns: columns.length })}
      <span className="text-muted block wrap-anywhere">
        {truncate(format.list(columns.map(({ header, name }) => header || name)), 300)}
      </span>
    </>
  );
}
