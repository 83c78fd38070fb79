import { Component, type ReactNode } from "react";
import { Button } from "../kit/button.js";
import { Page } from "../kit/page.js";
import { Notice } from "../kit/status.js";

/** Keeps the navigation alive when a page fails, as it does when the server was upgraded under an open tab. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <Page title="This page could not be shown">
        <Notice
          tone="danger"
          action={
            <Button small onClick={() => location.reload()}>
              Reload
            </Button>
          }
        >
          {error.message}
        </Notice>
      </Page>
    );
  }
}
