import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";

interface ShownOnceProps {
  title: string;
  secret: string;
  onClose: () => void;
  children: ReactNode;
}

/** For a token, link or key that the portal can never show again. */
export function ShownOnce({ title, secret, onClose, children }: ShownOnceProps): ReactNode {
  const t = useTranslations();
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="space-y-4">
        <p className="wrap-anywhere">
          {children} {t("staff.shownOnce")}
        </p>
        <CodeBlock>{secret}</CodeBlock>
        <div className="flex justify-end gap-2">
          <CopyButton text={secret} />
          <Button size="sm" variant="primary" onClick={onClose}>
            {t("staff.done")}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
