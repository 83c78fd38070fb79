import "../tools.css";
import { FileJson, LayoutTemplate, PencilLine, SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useParams } from "wouter";
import { Page } from "../../../kit/page.js";
import { NEW_TOOL } from "../handover.js";
import { PlanNotice, useCanAddTools } from "../plan-notice.js";
import { FromCurl } from "./from-curl.js";
import { FromOpenApi } from "./from-openapi.js";
import { FromTemplate } from "./from-template.js";

const WAYS = [
  {
    way: "curl",
    icon: SquareTerminal,
    title: "Paste a cURL command",
    about: "From your API's docs, or your browser's network tab.",
    Content: FromCurl,
  },
  {
    way: "openapi",
    icon: FileJson,
    title: "Import from OpenAPI",
    about: "Search a document, and tick the operations that you want.",
    Content: FromOpenApi,
  },
  {
    way: "template",
    icon: LayoutTemplate,
    title: "Start from a template",
    about: "Lookups, bookings and tickets, or Shopify, Stripe and WooCommerce.",
    Content: FromTemplate,
  },
  { way: "form", icon: PencilLine, title: "Start from blank", about: "A name, a description and a URL are enough." },
];

export default function NewTool(): ReactNode {
  const params = useParams();
  const canAdd = useCanAddTools();
  const chosen = WAYS.find(({ way }) => way === params.way);
  if (canAdd && chosen?.Content) {
    return (
      <Page title={chosen.title} description={chosen.about} width="narrow" back={{ href: NEW_TOOL, label: "New tool" }}>
        <chosen.Content />
      </Page>
    );
  }
  return (
    <Page
      title="New tool"
      description="However you start, you can change everything afterwards."
      width="narrow"
      back={{ href: "/tools", label: "Tools" }}
    >
      <PlanNotice />
      {canAdd && (
        <div className="tiles">
          {WAYS.map(({ way, icon: Icon, title, about }) => (
            <Link key={way} href={`${NEW_TOOL}/${way}`} className="panel tile">
              <span className="icon-tile">
                <Icon />
              </span>
              <strong>{title}</strong>
              <span className="muted">{about}</span>
            </Link>
          ))}
        </div>
      )}
    </Page>
  );
}
