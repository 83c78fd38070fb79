import type { ReactNode } from "react";
import { useParams } from "wouter";
import type { ToolView } from "../../../../../src/api/tools.js";
import { path } from "../../../api/client.js";
import { useApi } from "../../../api/queries.js";
import { Loaded, Skeleton } from "../../../kit/loaded.js";
import { Page } from "../../../kit/page.js";
import Editor from "./editor.js";

export default function StoredTool(): ReactNode {
  const { name = "" } = useParams();
  const tool = useApi<ToolView>(path`/tools/${name}`);
  if (tool.data) return <Editor key={name} stored={tool.data} />;
  if (!tool.error) return <Skeleton />;
  return (
    <Page title={name} back={{ href: "/tools", label: "Tools" }}>
      <Loaded query={tool}>{() => null}</Loaded>
    </Page>
  );
}
