import type { ReactNode } from "react";
import { Page } from "../../../kit/page.js";
import { useMe } from "../../../session/me.js";

export default function Tools(): ReactNode {
  return <Page title="Tools">{useMe().workspace.name}</Page>;
}
