import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { CardPreview as Preview } from "../../../../../src/api/tools.js";
import { pathOf } from "../../../../../src/protocol/card-fields.js";
import { api } from "../../../api/client.js";
import { useSettled } from "../../../kit/filters.js";
import { CardView } from "../../../kit/rendered.js";
import type { Draft } from "../draft.js";

/** Built by the server and drawn by the widget's renderer, so it is what a visitor would see. */
export function CardPreview({ card, sample }: { card: Draft["card"]; sample: unknown }): ReactNode {
  const body = { card: useSettled(card, 120), sample };
  const { data, error } = useQuery({
    queryKey: ["/drafts/card", body],
    queryFn: ({ signal }) => api<Preview>("POST", "/drafts/card", { body, signal }),
    enabled: Boolean(body.card?.title),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const instead = !card?.title
    ? "Choose a title to see the card."
    : (error?.message ??
      (data &&
        `${pathOf(card.title) ? "The title is not" : "None of its paths is"} in this response, so there is no card.`));
  return (
    <figure className="card-preview" aria-label="Card preview">
      {card?.title && data?.card ? <CardView card={data.card} /> : <p className="muted">{instead}</p>}
    </figure>
  );
}
