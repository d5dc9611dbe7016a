import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "bg-accent text-on-accent hover:bg-accent-hover border-transparent",
  secondary: "bg-surface text-ink hover:bg-sunken border-line-strong/50 shadow-card",
  ghost: "hover:bg-current/10 border-transparent",
  danger: "bg-danger text-surface hover:bg-danger/90 border-transparent",
};

const SIZES = { md: "min-h-9 px-3.5 text-sm", sm: "min-h-8 px-2.5 text-[0.8125rem]", icon: "size-9" };

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  /** An "icon" button needs an `aria-label`. */
  size?: keyof typeof SIZES;
  className?: string;
}

/** For elements that only look like a button, such as a download link. */
export function buttonClass({ variant = "secondary", size = "md", className }: ButtonLook = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap transition-colors disabled:opacity-50 [&_svg]:size-4 [&_svg]:shrink-0",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

type ButtonProps = ComponentProps<"button"> &
  ButtonLook & {
    busy?: boolean;
    /** Quick clicks each count, as on "Next". */
    repeats?: boolean;
  };

export function Button({
  variant,
  size,
  className,
  busy,
  repeats,
  disabled,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={buttonClass({ variant, size, className: clsx(className, busy && "[&>svg+svg]:hidden") })}
      disabled={disabled || busy}
      data-once={repeats ? undefined : ""}
      {...rest}
    >
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}

export function LinkButton({
  variant,
  size,
  className,
  ...rest
}: ComponentProps<typeof Link> & ButtonLook): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...rest} />;
}
