import { Compass, Lock, Menu as MenuIcon, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Route, Switch, useLocation } from "wouter";
import { IconButton, LinkButton } from "../kit/button.js";
import { Logo } from "../kit/logo.js";
import { Page, Panel } from "../kit/page.js";
import { Empty } from "../kit/status.js";
import { useMe } from "../session/me.js";
import { Boundary } from "./boundary.js";
import { PageContent } from "./page-content.js";
import { ROUTES } from "./routes.js";
import { Sidebar } from "./sidebar.js";

const home = <LinkButton href="/">Go home</LinkButton>;

export function Shell(): ReactNode {
  const { workspace, permissions, role } = useMe();
  const [location] = useLocation();
  const [menuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const shown = useRef(location);
  // As after a real page load, the keyboard and the scroll start again at the top of the new page.
  useEffect(() => {
    if (shown.current === location) return;
    shown.current = location;
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [location]);

  const refused = (
    <Page title="No access">
      <Panel>
        <Empty icon={Lock} title={`The ${role} role cannot open this page`} action={home}>
          An owner of {workspace.name} can change your role.
        </Empty>
      </Panel>
    </Page>
  );
  return (
    <div className="shell" data-menu-open={menuOpen || undefined}>
      <a href="#main" className="button skip-link">
        Skip to the page
      </a>
      <header className="top-bar">
        <Logo />
        <strong className="grow truncate">{workspace.name}</strong>
        <IconButton
          icon={menuOpen ? X : MenuIcon}
          label="Menu"
          aria-expanded={menuOpen}
          aria-controls="sidebar"
          onClick={() => setMenuOpen(!menuOpen)}
        />
      </header>
      <Sidebar onNavigate={() => setMenuOpen(false)} />
      <main id="main" ref={main} tabIndex={-1}>
        <Switch>
          {ROUTES.map(({ path, needs, load }) => (
            <Route key={path} path={path}>
              <Boundary key={path}>
                {needs && !permissions.includes(needs) ? refused : <PageContent path={path} load={load} />}
              </Boundary>
            </Route>
          ))}
          <Route>
            <Page title="Not found">
              <Panel>
                <Empty icon={Compass} title="There is no page at this address" action={home} />
              </Panel>
            </Page>
          </Route>
        </Switch>
      </main>
    </div>
  );
}
