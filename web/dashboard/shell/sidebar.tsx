import { ChevronsUpDown, LogOut, Monitor, Moon, Plus, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import { useAction } from "../api/queries.js";
import { whenFreeToLeave } from "../form/unsaved.js";
import { sentenceCase } from "../kit/format.js";
import { Logo } from "../kit/logo.js";
import { Menu } from "../kit/menu.js";
import { Badge } from "../kit/status.js";
import { openWorkspace, signOut, useMe } from "../session/me.js";
import { useWaitingRequests } from "../session/waiting-requests.js";
import { NewWorkspace } from "./new-workspace.js";
import { NAV_GROUPS, ROUTES } from "./routes.js";
import { chooseTheme, theme } from "./theme.js";

export function Sidebar({ onNavigate }: { onNavigate(): void }): ReactNode {
  const { permissions } = useMe();
  const [location] = useLocation();
  const waiting = useWaitingRequests();
  const links = ROUTES.flatMap(({ path, needs, nav }) =>
    nav && (!needs || permissions.includes(needs)) ? [{ group: "", ...nav, href: path.replace(/\/[:*].*/, "") }] : [],
  );
  const current = links
    .filter(({ href }) => location === href || location.startsWith(`${href}/`))
    .sort((one, other) => other.href.length - one.href.length)[0];

  return (
    <aside className="sidebar" id="sidebar" aria-label="Sidebar">
      <WorkspaceMenu />
      <nav aria-label="Pages">
        {NAV_GROUPS.map((name) => {
          const group = links.filter(({ group }) => group === name);
          return (
            <div key={name}>
              {name && group.length > 0 && <p className="nav-group">{name}</p>}
              {group.map(({ href, label, icon: Icon }) => (
                <Link
                  key={href}
                  href={href}
                  className="nav-link"
                  aria-current={href === current?.href ? "page" : undefined}
                  onClick={onNavigate}
                >
                  <Icon />
                  {label}
                  {href === "/inbox" && waiting > 0 && (
                    <Badge tone="warning">
                      {waiting.toLocaleString()}
                      <span className="visually-hidden"> to approve</span>
                    </Badge>
                  )}
                </Link>
              ))}
            </div>
          );
        })}
      </nav>
      <AccountMenu />
    </aside>
  );
}

function WorkspaceMenu(): ReactNode {
  const { workspace, workspaces } = useMe();
  const [creating, setCreating] = useState(false);
  const others = workspaces.map(({ id, name }) => ({
    key: id,
    label: name,
    current: id === workspace.id,
    onSelect: () => whenFreeToLeave(() => openWorkspace(id)),
  }));
  const create = { label: "New workspace", icon: Plus, divided: true, onSelect: () => setCreating(true) };
  return (
    <>
      <Menu items={[...others, create]}>
        <button type="button" className="switcher">
          <Logo />
          <span className="visually-hidden">Workspace:</span>
          <strong className="grow truncate">{workspace.name}</strong>
          <ChevronsUpDown />
        </button>
      </Menu>
      {creating && <NewWorkspace onClose={() => setCreating(false)} />}
    </>
  );
}

const THEMES = [
  { key: "system", label: "Match the system", icon: Monitor },
  { key: "light", label: "Light", icon: Sun },
  { key: "dark", label: "Dark", icon: Moon },
];

function AccountMenu(): ReactNode {
  const { name, role } = useMe();
  const chosen = theme.useValue();
  const leave = useAction(() => whenFreeToLeave(signOut));
  const themes = THEMES.map((each) => ({
    ...each,
    current: each.key === chosen,
    onSelect: () => chooseTheme(each.key),
  }));
  return (
    <Menu items={[...themes, { label: "Sign out", icon: LogOut, divided: true, onSelect: leave.run }]}>
      <button type="button" className="switcher">
        <span className="avatar" aria-hidden>
          {[...name][0]?.toUpperCase()}
        </span>
        <span className="visually-hidden">Account:</span>
        <span className="grow">
          <strong className="truncate">{name}</strong>
          <span className="hint">{sentenceCase(role)}</span>
        </span>
        <ChevronsUpDown />
      </button>
    </Menu>
  );
}
