import { createHash } from "node:crypto";

/** A `multipart/form-data` body of plain fields (RFC 7578). The same fields always give the same bytes. */
export function multipartBody(fields: [name: string, value: string][]): { body: string; contentType: string } {
  // No value can hold its own digest, so none can end its part and add a field.
  const boundary = createHash("sha256").update(JSON.stringify(fields)).digest("hex").slice(0, 40);
  const parts = fields.map(([name, value]) => {
    const disposition = `Content-Disposition: form-data; name="${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
    return `--${boundary}\r\n${disposition}\r\n\r\n${value}\r\n`;
  });
  return { body: `${parts.join("")}--${boundary}--\r\n`, contentType: `multipart/form-data; boundary=${boundary}` };
}
