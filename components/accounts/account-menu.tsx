"use client";

import { ChevronDown, CircleUser, LogOut, Settings, UserCog } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { toastError } from "@/components/ui/toast";
import { signOut } from "@/lib/client/session";
import type { Actor } from "@/lib/model/actor";
import { ROLE_NAMES } from "./labels";

export function AccountMenu({ name, role }: Pick<Actor, "name" | "role">): ReactNode {
  const trigger = (
    <Button variant="ghost" aria-label="Account menu" className="px-2!">
      <CircleUser className="size-5!" />
      <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuLabel>
        <span className="text-ink block text-sm font-medium wrap-anywhere">{name}</span>
        {ROLE_NAMES[role]}
      </MenuLabel>
      <MenuSeparator />
      {role !== "visitor" && (
        <MenuItem href="/account">
          <UserCog /> Your account
        </MenuItem>
      )}
      {role === "admin" && (
        <MenuItem href="/admin/users">
          <Settings /> Administration
        </MenuItem>
      )}
      <MenuItem onSelect={() => void signOut().catch(toastError)}>
        <LogOut /> Sign out
      </MenuItem>
    </Menu>
  );
}
