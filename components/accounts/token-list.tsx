import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";
import { RelativeTime } from "@/components/ui/relative-time";
import type { TokenView } from "@/lib/model/account/account";

export function TokenList({ tokens }: { tokens: TokenView[] }): ReactNode {
  const t = useTranslations();
  return (
    <ul className="bg-sunken space-y-2 rounded-md p-3 text-sm">
      {tokens.map(({ id, name, createdAt, lastUsedAt }) => (
        <li key={id}>
          <p className="font-medium wrap-anywhere">{name}</p>
          <p className="text-muted text-[0.8125rem]">
            {t.rich("signIn.tokens.dates", {
              isUsed: String(Boolean(lastUsedAt)),
              created: () => <RelativeTime time={createdAt} />,
              used: () => <RelativeTime time={lastUsedAt} />,
            })}
          </p>
        </li>
      ))}
    </ul>
  );
}

/** For a form that sets a password. */
export function RevokeTokensField({ tokens }: { tokens: TokenView[] }): ReactNode {
  const t = useTranslations();
  if (tokens.length === 0) return null;
  return (
    <div className="space-y-2">
      <CheckboxField
        label={t("signIn.tokens.revoke")}
        name="revokeTokens"
        defaultChecked
        hint={t("signIn.tokens.revokeHint")}
      />
      <TokenList tokens={tokens} />
    </div>
  );
}

/** Only unticking keeps tokens. A form that listed none still revokes any that were made after it loaded. */
export function revokesTokens(form: HTMLFormElement): boolean {
  const box = form.elements.namedItem("revokeTokens");
  return !(box instanceof HTMLInputElement) || box.checked;
}
