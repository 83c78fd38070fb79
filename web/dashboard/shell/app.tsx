import { QueryClientProvider, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { type AroundNavHandler, Route, Router, Switch } from "wouter";
import type { Me } from "../../../src/api/members.js";
import { api } from "../api/client.js";
import { ApiError } from "../api/error.js";
import { queryClient } from "../api/queries.js";
import { whenFreeToLeave } from "../form/unsaved.js";
import { ConfirmDialog } from "../kit/confirm-dialog.js";
import { Loaded } from "../kit/loaded.js";
import { Toasts } from "../kit/toast.js";
import { Join } from "../session/join.js";
import { firstMe, MeContext, openWorkspace } from "../session/me.js";
import { Setup } from "../session/setup.js";
import { SignIn, SignInAgain } from "../session/sign-in.js";
import { Shell } from "./shell.js";

const guardUnsaved: AroundNavHandler = (navigate, to, options) => {
  if (new URL(to, location.href).pathname === location.pathname) navigate(to, options);
  else void whenFreeToLeave(() => navigate(to, options));
};

function Session(): ReactNode {
  const me = useQuery({
    queryKey: ["/me"],
    queryFn: ({ client, queryKey }) => (client.getQueryData(queryKey) ? api<Me>("GET", "/me") : firstMe()),
  });
  const removed = me.error instanceof ApiError && me.error.code === "not_a_member";
  useEffect(() => {
    if (removed) openWorkspace();
  }, [removed]);

  return (
    <Loaded query={me}>
      {(member) =>
        member ? (
          <MeContext value={member}>
            <Shell />
            <SignInAgain />
          </MeContext>
        ) : (
          <SignIn />
        )
      }
    </Loaded>
  );
}

export function App(): ReactNode {
  return (
    <QueryClientProvider client={queryClient}>
      <Router aroundNav={guardUnsaved}>
        <Switch>
          <Route path="/setup" component={Setup} />
          <Route path="/join" component={Join} />
          <Route component={Session} />
        </Switch>
      </Router>
      <ConfirmDialog />
      <Toasts />
    </QueryClientProvider>
  );
}
