import type { ReactNode } from "react";
import { Page } from "../../kit/page.js";
import { useMe } from "../../session/me.js";

export default function Home(): ReactNode {
  return <Page title="Home">{useMe().workspace.name}</Page>;
}
