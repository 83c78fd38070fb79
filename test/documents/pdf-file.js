/** A PDF whose pages are lists of `[text, type size, y, x]`, or of operators. A text in `<>` is hex, in the font `otherFont`. */
export function pdfFile(pages, { encrypted = false, otherFont = "", annotations = "" } = {}) {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, i) => `${5 + 2 * i} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    `<< /Filter /Standard /V 1 /R 2 /P -4 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >>`,
    ...pages.flatMap((lines, i) => {
      const drawing = lines
        .map(([text, size, y, x = 50]) =>
          !size
            ? text
            : text.startsWith("<")
              ? `BT /F2 ${size} Tf ${x} ${y} Td ${text} Tj ET`
              : `BT /F1 ${size} Tf ${x} ${y} Td (${text}) Tj ET`,
        )
        .join("\n");
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Annots [${annotations}] /Contents ${6 + 2 * i} 0 R /Resources << /Font << /F1 3 0 R /F2 << ${otherFont} >> >> >> >>`,
        `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `/Size ${objects.length + 1} /Root 1 0 R ${encrypted ? "/Encrypt 4 0 R /ID [<01> <01>]" : ""}`;
  return Buffer.from(`${file}${table}trailer\n<< ${trailer} >>\nstartxref\n${file.length}\n%%EOF`);
}
