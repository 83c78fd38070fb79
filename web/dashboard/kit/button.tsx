import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";

interface Look {
  variant?: "primary" | "danger" | "quiet";
  small?: boolean;
  icon?: LucideIcon;
}

export type ButtonProps = Look & ComponentProps<"button"> & { busy?: boolean };

/** While busy it ignores clicks but keeps the focus, which `disabled` would drop. */
export function Button({ variant, small, icon: Icon, busy, children, onClick, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="button"
      data-variant={variant}
      data-small={small || undefined}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return <Button variant="quiet" small className="button icon-button" aria-label={label} title={label} {...rest} />;
}

export function LinkButton({
  variant,
  small,
  icon: Icon,
  href,
  children,
}: Look & { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} className="button" data-variant={variant} data-small={small || undefined}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
