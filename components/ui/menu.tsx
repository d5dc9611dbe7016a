"use client";

import clsx from "clsx";
import { Ellipsis } from "lucide-react";
import { useTranslations } from "next-intl";
import Link from "next/link";
import * as DropdownMenu from "radix-ui/dropdown-menu";
import type { ReactElement, ReactNode } from "react";
import { Button } from "./button";

interface MenuProps {
  /** Names the default "…" button. */
  label?: string;
  /** A button of your own. */
  trigger?: ReactElement;
  children: ReactNode;
}

export function Menu({ label, trigger, children }: MenuProps): ReactNode {
  const t = useTranslations();
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {trigger ?? (
          <Button variant="ghost" size="icon" aria-label={label ?? t("common.moreActions")}>
            <Ellipsis />
          </Button>
        )}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className="bg-surface text-ink shadow-float z-40 max-h-(--radix-dropdown-menu-content-available-height) max-w-[calc(100vw-1rem)] min-w-48 overflow-y-auto rounded-lg border p-1 text-sm"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  href?: string;
  onSelect?: () => void;
  danger?: boolean;
  disabled?: boolean;
  children: ReactNode;
}

/** The item is about to vanish, and a dialog that it opens needs somewhere to return the focus to. */
function focusTrigger(item: HTMLElement): void {
  document.getElementById(item.closest("[role=menu]")?.getAttribute("aria-labelledby") ?? "")?.focus();
}

export function MenuItem({ href, onSelect, danger, disabled, children }: MenuItemProps): ReactNode {
  return (
    <DropdownMenu.Item
      asChild={href !== undefined}
      onSelect={({ currentTarget }) => {
        focusTrigger(currentTarget as HTMLElement);
        onSelect?.();
      }}
      disabled={disabled}
      className={clsx(
        "data-highlighted:bg-sunken flex cursor-pointer items-center gap-2 rounded-md px-2.5 py-2 -outline-offset-2 data-disabled:cursor-default data-disabled:opacity-50 [&_svg]:size-4 [&_svg]:shrink-0",
        danger ? "text-danger" : "[&_svg]:text-muted",
      )}
    >
      {href === undefined ? (
        children
      ) : (
        <Link href={href} prefetch={false}>
          {children}
        </Link>
      )}
    </DropdownMenu.Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <DropdownMenu.Label className="text-muted px-2.5 py-1.5 text-xs">{children}</DropdownMenu.Label>;
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="bg-line my-1 h-px" />;
}
