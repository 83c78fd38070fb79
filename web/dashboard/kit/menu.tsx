import { Content, Item, Portal, Root, Separator, Trigger } from "@radix-ui/react-dropdown-menu";
import { Check, Ellipsis, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./button.js";

export interface MenuItem {
  label: string;
  key?: string;
  icon?: LucideIcon;
  danger?: boolean;
  current?: boolean;
  /** Starts a new group. */
  divided?: boolean;
  onSelect(): void;
}

interface MenuProps {
  /** Names the button with three dots. */
  label?: string;
  /** `false` stands for an item that does not apply. */
  items: (MenuItem | false)[];
  /** The button that opens it, in place of three dots. */
  children?: ReactNode;
}

export function Menu({ label = "Actions", items, children }: MenuProps): ReactNode {
  const shown = items.filter((item) => item !== false);
  if (shown.length === 0) return null;
  return (
    <Root modal={false}>
      <Trigger asChild>{children ?? <IconButton icon={Ellipsis} label={label} />}</Trigger>
      <Portal>
        <Content className="menu" align={children ? "start" : "end"} sideOffset={4} collisionPadding={8}>
          {shown.map(({ label, key = label, icon: Icon, danger, current, divided, onSelect }, index) => [
            divided && index > 0 && <Separator key={`before ${key}`} className="menu-divider" />,
            // A dialog that this opens gives the focus back to where it was: by then, the menu's button.
            <Item
              key={key}
              className="menu-item"
              data-danger={danger}
              aria-current={current}
              onSelect={() => setTimeout(onSelect)}
            >
              {Icon && <Icon />}
              <span className="grow truncate">{label}</span>
              {current && <Check />}
            </Item>,
          ])}
        </Content>
      </Portal>
    </Root>
  );
}
