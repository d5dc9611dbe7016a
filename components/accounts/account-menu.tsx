"use client";

import { ChevronDown, CircleUser, LogOut, Settings, UserCog } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/permissions";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { toastError } from "@/components/ui/toast";
import { signOut } from "@/lib/client/session";
import type { Actor } from "@/lib/model/account/actor";

export function AccountMenu({ name, role }: Pick<Actor, "name" | "role">): ReactNode {
  const t = useTranslations();
  const can = useCan();
  const trigger = (
    <Button variant="ghost" aria-label={t("signedIn.accountMenu")} className="px-2!">
      <CircleUser className="size-5!" />
      <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuLabel>
        <span className="text-ink block text-sm font-medium wrap-anywhere">{name}</span>
        {t(`signedIn.roles.${role}`)}
      </MenuLabel>
      <MenuSeparator />
      {can("account.use") && (
        <MenuItem href="/account">
          <UserCog /> {t("signedIn.yourAccount")}
        </MenuItem>
      )}
      {can("people.manage") && (
        <MenuItem href="/admin/users">
          <Settings /> {t("signedIn.administration")}
        </MenuItem>
      )}
      <MenuItem onSelect={() => void signOut().catch(toastError)}>
        <LogOut /> {t("signedIn.signOut")}
      </MenuItem>
    </Menu>
  );
}
